"""The metrics of a run: those that every game has, and the game's own beside them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ballast.experiments.running.rows import POINT
from ballast.experiments.statistics.measures import (
    COUNT,
    MEAN_POINTS,
    MINUTES,
    POINTS,
    SHARE,
    SPREAD,
    TURNS,
    WIN_RATE,
    Measure,
    own_measure,
    result_name,
)
from ballast.sim.engine.compiled_loop import STAGES
from ballast.sim.game import AnyGame, Metric
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.result import WHOLE, Scoring

OWN = "game."  # before a game's own metric, if its name is one of ours
# An audit's metrics, and the columns of `summary.csv` that stand beside the metrics.
_BESIDE = re.compile(r"skill|dominance|luck|cell|role|bots|games|draws|unfinished|(side|bot)_\d+_wins")


def measures_of(
    game: AnyGame[Any], scorings: Collection[Scoring], own: Iterable[Metric], pace: float | None
) -> dict[str, Measure]:
    """Every metric by name, in the order in which they are shown."""
    declared, rivals = {metric.name: metric for metric in own}, {None, *(each.has_rivals for each in scorings)}
    names, common = _own_names(game, declared, rivals), _common(game, max(each.sides for each in scorings), pace)
    kept = {each.name: each for each in common if each.rivals in rivals and each.name not in names.values()}
    return kept | {name: replace(own_measure(declared[given]), name=name) for given, name in names.items()}


def _common(game: AnyGame[Any], sides: int, pace: float | None) -> list[Measure]:
    return [*_results(game, sides), *_endings(game), *_lengths(pace), *_drama()]


def _own_names(game: AnyGame[Any], declared: Collection[str], rivals: Collection[bool | None]) -> dict[str, str]:
    """What each of a game's metrics goes by. It is the same in any study, with or without a pace."""
    kept = (each for each in _common(game, MAX_SIDES, 1.0) if each.rivals in rivals and not each.optional)
    ours = {each.name + end for each in kept for end in ("", "_low", "_high")}
    ours |= {f"reliance.{verb}" for verb in game.verbs} | {f"worth.{gift.name}" for gift in game.gifts(game.rules(), 0)}
    names = {}
    for given in declared:
        name = given
        while name in ours or _BESIDE.fullmatch(name) or (name != given and name in declared):
            name = OWN + name
        names[given] = name
    return names


def _results(game: AnyGame[Any], sides: int) -> Iterator[Measure]:
    for_points, people = game.scored_by == "points", _people(game, sides)
    meaning = "The share of finished games that the table wins."
    yield Measure(
        WIN_RATE,
        "table’s win rate",
        meaning,
        SHARE,
        ("side_1_share",),
        ("finished",),
        parts=WHOLE,
        score=True,
        rivals=False,
    )
    yield from (_result(*each, in_points=False, edge=False) for each in people)
    if game.has_points:
        yield from (replace(_result(*each, in_points=True, edge=False), optional=not for_points) for each in people)
        points = partial(Measure, unit=POINTS, per=("pointed",), parts=POINT, optional=not for_points)
        meaning = "A side’s final points, on average over all sides."
        yield points(MEAN_POINTS, "mean of all sides’ points", meaning, of=("mean_points",), score=True)
        meaning = "How far a side’s final points lie from the mean of its table, on average."
        yield points(SPREAD, "spread of points at a table", meaning, of=("spread",), rivals=True)
    yield from (_result(*each, in_points=for_points, edge=True) for each in people)


def _people(game: AnyGame[Any], sides: int) -> list[tuple[str, str, str, int]]:
    """Those who have results: a key, a name, who that is, and the fewest sides with which there is one."""
    people = [("first_player", "first player", "the side that started", 0)]
    people += [(f"side_{n}", f"side {n}", f"side {n}", n) for n in range(1, sides + 1)]
    people += [(f"bot_{n}", f"bot {n}", f"bot {n} of the line-up", n) for n in range(1, sides + 1)]
    return people + [(f"faction.{name}", name, f"the faction {name}", 0) for name in factions_of(game.rules)]


def _result(whose: str, name: str, who: str, sides: int, in_points: bool, edge: bool) -> Measure:
    """A faction's figures count only the games that it was in, so it has sums of its own for all of them."""
    own = f"{whose}." if whose.startswith("faction.") else ""
    if in_points:
        kind, of, per, even, parts, unit = "points", "team_" * edge + "points", "pointed", "even_points", POINT, POINTS
        meaning = f"The final points of {who}, on average"
        meaning += " over its team, less the mean of all teams at its table." if edge else "."
    else:
        kind, of, per, even, parts, unit = "score", "share", "finished", "even_share", WHOLE, SHARE
        meaning = f"The share of finished games won by {who}, a draw or a shared win split evenly"
        meaning += ", less an even share." if edge else "."
    label = f"{name}’s {'edge over even' if edge else kind}"
    if own:
        label = f"{'edge over even' if edge else kind} of {name}"
    return Measure(
        result_name(whose, "edge" if edge else kind), label, meaning, unit, (result_name(whose, of),), (own + per,),
        parts=parts, less=(own + even,) * edge, pending=f"{own}unfinished", whose=whose, rivals=edge or None,
        score=True, sides=sides, change=edge,
    )  # fmt: skip


def _endings(game: AnyGame[Any]) -> Iterator[Measure]:
    yield Measure("draw_rate", "share of games drawn", "Draws, out of all games.", SHARE, ("draws",))
    meaning = "Games that every side lost, out of all games."
    yield Measure("loss_rate", "share of games lost by all", meaning, SHARE, ("losses",), optional=True)
    meaning = "Games cut off by a simulation limit, out of all games."
    yield Measure("unfinished_rate", "share of games left unfinished", meaning, SHARE, ("unfinished",))
    for reason, meaning in game.reasons.items():
        label = f"share of games that end by “{reason.replace('_', ' ')}”"
        yield Measure(f"ending.{reason}", label, f"Out of all games. {meaning}", SHARE, (f"ending.{reason}",))


def _lengths(pace: float | None) -> Iterator[Measure]:
    for unit, scale in [(TURNS, 1.0)] + ([(MINUTES, pace / 60)] if pace else []):
        suffix = " in minutes" if unit == MINUTES else ""
        meaning = f"The mean length of a game in {unit}, all sides’ turns together. Unfinished games count as cut off."
        yield Measure(unit, f"mean length{suffix}", meaning, unit, ("turns",), scale=scale)
        meaning = f"Half of all games last at most this many {unit}."
        yield Measure(f"{unit}_median", f"median length{suffix}", meaning, unit, scale=scale, quantile=0.5)
        meaning = f"Nine games in ten last at most this many {unit}."
        yield Measure(f"{unit}_p90", f"length of a long game{suffix}", meaning, unit, scale=scale, quantile=0.9)
    meaning = "Games that are won or drawn before any side has had a second turn, out of all games."
    yield Measure("first_round_rate", "share of games over in the first round", meaning, SHARE, ("first_round",))


def _drama() -> Iterator[Measure]:
    meaning = "The mean turn of the first attack or shot, in games that have one."
    yield Measure("contact_turn", "time to first contact", meaning, TURNS, ("contact_turn",), ("contacts",))
    meaning = "How often in a game the lead passes to another side, judged on public facts."
    yield Measure("lead_changes", "number of lead changes", meaning, COUNT, ("lead_changes",), rivals=True)
    meaning = "Wins by a side that had been clearly behind, out of all wins."
    yield Measure(
        "comeback_rate", "share of wins that are comebacks", meaning, SHARE, ("comebacks",), ("wins",), rivals=True
    )
    meaning = "The score of the side that made the first kill, in finished games that have one."
    label = "score after drawing first blood"
    yield Measure(
        "first_blood_score", label, meaning, SHARE, ("first_blood_share",), ("bloodied",), parts=WHOLE, score=True
    )
    for stage in STAGES:
        name, label = f"leader.{stage}", f"score of the leader {stage}% of the way through"
        meaning = f"The score of the side that led after {stage}% of a game’s turns, where one did and not all lost."
        yield Measure(
            name, label, meaning, SHARE, (f"{name}_share",), (f"{name}_games",), parts=WHOLE, score=True, rivals=True
        )
