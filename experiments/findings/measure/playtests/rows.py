"""A group's games as rows like the bots', so that each metric means the same of both."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.logs.logged import Logged
from ballast.experiments.running.rows import POINT, POINTED, WINNERS, Schema, column_of
from ballast.experiments.schema.playtests import PEOPLE
from ballast.experiments.statistics.few_games import Few, by_game, sums_by_game
from ballast.experiments.statistics.measures import MINUTES, POINTS, SHARE, TURNS, Measure, result_name
from ballast.experiments.statistics.metric_list import measures_of
from ballast.sim.game import AnyGame
from ballast.sim.protocol import Outcome
from ballast.sim.result import Scoring
from ballast.sim.table_record import RESIGNED

WHOSE = "people"
_OF_RECORDS = ("contact_turn", "first_blood_score")
_LENGTH = Measure(MINUTES, "mean length in minutes", "The mean time that a whole game took at a table.", MINUTES)


def is_resigned(game: Logged) -> bool:
    return game.reason == RESIGNED or bool(game.record and game.record.resigned)


def is_abandoned(game: Logged) -> bool:
    """People stopped it. One that a limit of the rules cut off has that as its reason, as the bots' do."""
    return game.outcome == "unfinished" and game.reason in (None, RESIGNED)


def is_whole(game: Logged) -> bool:
    return not is_resigned(game) and not is_abandoned(game)


@dataclass(frozen=True)
class Figured:
    measure: Measure
    few: Few


def figures_of(game: AnyGame[Any], group: Group) -> dict[str, Figured]:
    """Each metric that any of the games can give, from those that can."""
    scoring, rules = group.version.scoring, group.version.rules
    games = [_seated(each, scoring) for each in group.games]
    counters = game.counters(np.zeros(0, game.counts), rules)
    schema = replace(Schema.of(game, scoring.sides, counters, 1), has_points=True)
    rows = [_row(game, group, each, schema) for each in games]
    matrix = np.array([[row.get(name, 0) for name in schema.columns] for row in rows], np.int64)
    sums, found = sums_by_game(matrix, schema, scoring), {}
    for measure in _measures(game, group):
        telling = np.array([_tells(measure, each, group) for each in games])
        if measure is _LENGTH:
            few = Few.of(np.array([each.minutes or 0.0 for each in games]), telling.astype(float))
        else:
            few = by_game(sums, measure, telling)
        if few.games:
            found[measure.name] = Figured(measure, few)
    return found


def _measures(game: AnyGame[Any], group: Group) -> Iterator[Measure]:
    """Against a bot, a side's or the starter's result would only tell of who sat there."""
    scoring = group.version.scoring
    usual = measures_of(game, [scoring], game.metrics(group.version.rules), None)
    if scoring.has_rivals and (places := [place for place, bot in enumerate(group.line_up, 1) if bot is None]):
        yield from filter(None, (_of_people(usual, kind, places) for kind in ("score", "points", "edge")))
    for name, measure in usual.items():
        is_personal = bool(measure.whose) or name == "first_blood_score"
        lacks_starter = measure.whose == "first_player" and not game.has_starter
        if not (measure.whose.startswith("bot_") or lacks_starter or (is_personal and group.company != PEOPLE)):
            yield measure
        if name == TURNS:
            yield _LENGTH


def _of_people(usual: Mapping[str, Measure], kind: str, places: list[int]) -> Measure | None:
    """The mean over the places of the line-up that people took."""
    if not (one := usual.get(result_name("bot_1", kind))):
        return None
    of = tuple(name for place in places for name in usual[result_name(f"bot_{place}", kind)].of)
    return replace(
        one, name=result_name(WHOSE, kind), label=one.label.replace("bot 1", WHOSE), whose=WHOSE, of=of,
        meaning=one.meaning.replace("bot 1 of the line-up", "a person"), less=one.less * len(places),
        scale=1 / len(places),
    )  # fmt: skip


def _tells(measure: Measure, game: Logged, group: Group) -> bool:
    """Whether a game's log has all that the metric needs."""
    name, whose = measure.name, measure.whose
    if not measure.common or name in _OF_RECORDS:
        return bool(game.record) and is_whole(game)
    if name == TURNS:
        return is_whole(game) and game.turns is not None
    if name == MINUTES:
        return is_whole(game) and game.minutes is not None and not game.record
    if name.startswith("ending."):
        return is_whole(game) and game.reason is not None
    if name == "unfinished_rate":
        return game.outcome is not None
    if name in ("draw_rate", "loss_rate"):
        if game.outcome == "loss" and game.reason == RESIGNED and group.version.scoring.has_rivals:
            return False  # it tells only that the people lost, and not how the bots would have ended it
        return game.outcome is not None and not is_abandoned(game)
    if not measure.score or name.startswith("leader."):
        return False
    if measure.unit == POINTS and (not game.points or not is_whole(game)):
        return False
    if measure.unit == SHARE and game.outcome is None:
        return False
    if whose == WHOSE:
        return bool(game.seats)
    if whose == "first_player":
        return game.first is not None
    return game.has_sides if whose.startswith("side_") else bool(game.factions) if "." in whose else True


def _seated(game: Logged, scoring: Scoring) -> Logged:
    """Where a log only tells its players apart, the winners are given the sides of a team of their size."""
    if game.has_sides or not (scoring.has_partners and scoring.has_rivals):
        return game
    team = next((team for team in scoring.teams if len(team) == len(game.winners)), None)
    if team is None:
        return replace(game, points=None, outcome=None if game.winners else game.outcome, winners=())
    sides = range(1, scoring.sides + 1)
    given = sorted(sides, key=lambda side: side not in game.winners)
    seat = dict(zip(given, sorted(sides, key=lambda side: side - 1 not in team), strict=True))
    factions = game.factions and tuple(game.factions[side - 1] for side in sorted(sides, key=seat.__getitem__))
    winners, first = tuple(seat[side] for side in game.winners), game.first and seat[game.first]
    return replace(game, winners=winners, first=first, points=None, factions=factions)


def _row(game: AnyGame[Any], group: Group, logged: Logged, schema: Schema) -> dict[str, int]:
    bits = sum(1 << side - 1 for side in set(logged.winners))
    row = {
        "first": logged.first or 0,
        "outcome": Outcome[logged.outcome.upper()] if logged.outcome else 0,
        "reason": schema.reasons.index(logged.reason) if logged.reason in schema.reasons else -1,
        "turns": logged.turns or 0,
        WINNERS: int(group.version.scoring.with_partners[bits]),
        POINTED: bool(logged.points),
    }
    row |= {name: round(points * POINT) for name, points in zip(schema.points, logged.points or (), strict=False)}
    for name, faction in zip(schema.seated, logged.factions or (), strict=False):
        row[name] = schema.factions.index(faction) + 1 if faction in schema.factions else 0
    row |= {schema.places[side]: place for place, side in enumerate(group.sides_by_place(logged), 1)}
    if logged.record:
        match = logged.record.follow(game)[0]
        counters = game.counters(np.array([match.tally["counts"]], game.counts), match.rules)
        row |= {column_of(name): int(values[0]) for name, values in counters.items()}
        row |= {"contact_turn": int(match.tally["contact_turn"]), "first_blood": int(match.tally["first_blood"]) + 1}
    return row
