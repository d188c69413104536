"""The metrics of a run: those that every game has, and the game's own, each defined on sums of quantities."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from ballast.experiments.running.rows import COUNTER
from ballast.experiments.schema import figures
from ballast.sim.errors import unknown
from ballast.sim.game import Metric, Outline
from ballast.sim.keys.values import fold
from ballast.sim.protocol import MAX_SIDES

SHARE, TURNS, MINUTES, COUNT = "share", "turns", "minutes", "count"
COMEBACK = 10  # how far behind a winner must have been, in hundredths of the game's scale of standing

OWN = "game."  # before a game's own metric, if its name is one of ours
# An audit's metrics, and the columns of `summary.csv` that stand beside the metrics.
_BESIDE = re.compile(r"skill|dominance|luck|cell|role|bots|games|draws|unfinished|(side|bot)_\d+_wins")


@dataclass(frozen=True)
class Measure:
    """A metric: `scale` times the sum of the quantities in `of` over that of `per`, or a quantile of length."""

    name: str
    label: str
    meaning: str
    unit: str
    of: tuple[str, ...] = ()
    per: tuple[str, ...] = ("games",)
    scale: float = 1.0
    quantile: float | None = None
    score: bool = False  # a share of the finished games, which the unfinished ones could change
    sides: int = 0  # the fewest sides with which it has a meaning
    common: bool = True  # every game has it
    change: bool = False  # it is a difference, so a share's is in points
    at_most: float | None = None  # above this it is a fault of the game
    declared: str = ""  # the game's name for it, if it is the game's own

    @property
    def is_length(self) -> bool:
        return self.common and (self.of == (TURNS,) or self.quantile is not None)

    def described(self) -> figures.Metric:
        return figures.Metric(**{each.name: getattr(self, each.name) for each in fields(figures.Metric)})


def measures_of(game: Outline[Any], sides: int, own: Iterable[Metric], pace: float | None) -> dict[str, Measure]:
    """Every metric by name, in the order in which they are shown."""
    declared = {metric.name: metric for metric in own}
    common = {measure.name: measure for measure in _common(game, sides, pace)}
    return common | {
        name: replace(own_measure(declared[given]), name=name) for given, name in _own_names(game, declared).items()
    }


def own_measure(metric: Metric, counters: Collection[str] = ()) -> Measure:
    """A name in `of` or `per` is the game's counter if it has one so named, and otherwise one of our sums."""
    unit = SHARE if metric.share else COUNT
    label = f"share of {metric.label}" if metric.share and " that " in metric.label else metric.label
    of, per = (tuple(COUNTER * (name in counters) + name for name in names) for names in (metric.of, metric.per))
    measure = Measure(metric.name, label, metric.meaning, unit, of, per or ("games",), common=False)
    return replace(measure, declared=metric.name, at_most=metric.at_most)


def _common(game: Outline[Any], sides: int, pace: float | None) -> list[Measure]:
    return [*_scores(sides), *_endings(game), *_lengths(pace), *_drama()]


def _own_names(game: Outline[Any], declared: Collection[str]) -> dict[str, str]:
    """What each of a game's metrics goes by. It is the same in any study, with or without a pace."""
    ours = {each.name + end for each in _common(game, MAX_SIDES, 1.0) for end in ("", "_low", "_high")}
    ours |= {f"reliance.{verb}" for verb in game.verbs} | {f"worth.{gift.name}" for gift in game.gifts(game.rules(), 0)}
    names = {}
    for given in declared:
        name = given
        while name in ours or _BESIDE.fullmatch(name) or (name != given and name in declared):
            name = OWN + name
        names[given] = name
    return names


def find_measure(measures: Mapping[str, Measure], name: str) -> Measure:
    found = measures.get(name) or next((each for each in measures.values() if fold(each.name) == fold(name)), None)
    if found:
        return found
    error = unknown("metric", name, measures)
    needs_pace = fold(name).startswith(MINUTES)
    raise type(error)(
        f"{error} {'Minutes need a pace (--pace).' if needs_pace else '`ballast metrics GAME` lists all.'}"
    )


def _scores(sides: int) -> Iterator[Measure]:
    whose = [("first_player", "first player’s score", "the side that started", 0)]
    whose += [(f"side_{n}", f"side {n}’s score", f"side {n}", n) for n in range(1, sides + 1)]
    whose += [(f"bot_{n}", f"bot {n}’s score", f"bot {n} of the line-up", n) for n in range(1, sides + 1)]
    for name, label, who, least in whose:
        meaning = f"The share of finished games won by {who}, a draw split evenly."
        yield Measure(
            f"{name}_score", label, meaning, SHARE, (f"{name}_points",), ("finished",), score=True, sides=least
        )


def _endings(game: Outline[Any]) -> Iterator[Measure]:
    yield Measure("draw_rate", "share of games drawn", "Draws, out of all games.", SHARE, ("draws",))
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
    yield Measure("lead_changes", "number of lead changes", meaning, COUNT, ("lead_changes",))
    meaning = "Wins by a side that had been clearly behind, out of all wins."
    yield Measure("comeback_rate", "share of wins that are comebacks", meaning, SHARE, ("comebacks",), ("wins",))
    meaning = "The score of the side that made the first kill, in finished games that have one."
    label = "score after drawing first blood"
    yield Measure("first_blood_score", label, meaning, SHARE, ("first_blood_points",), ("bloodied",), score=True)
