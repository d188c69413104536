"""A metric, as it is defined on sums of quantities, and the names that metrics go by."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace

from ballast.experiments.running.rows import COUNTER
from ballast.experiments.schema import figures
from ballast.sim.errors import unknown
from ballast.sim.game import Metric
from ballast.sim.keys.values import fold
from ballast.sim.seating import Seating

SHARE, TURNS, MINUTES, COUNT, POINTS = "share", "turns", "minutes", "count", "points"
WIN_RATE, MEAN_POINTS, SPREAD = "win_rate", "mean_points", "points_spread"


@dataclass(frozen=True)
class Measure:
    """A metric: `scale` times the sum of the quantities `of` and `less` over that of `per`, or a quantile of length."""

    name: str
    label: str
    meaning: str
    unit: str
    of: tuple[str, ...] = ()
    per: tuple[str, ...] = ("games",)
    scale: float = 1.0
    parts: int = 1  # of a win or a point, in which its quantities are counted
    less: tuple[str, ...] = ()  # these are taken away
    pending: str = "unfinished"  # the games that a score leaves out
    whose: str = ""  # of a result: "first_player", "side_2", "bot_1" or "faction.NAME"
    rivals: bool | None = None  # whether it needs rival teams, or needs there to be none
    optional: bool = False  # it gives way to a metric of the game's that has its name
    quantile: float | None = None
    score: bool = False  # a result of the finished games, which the unfinished ones could change
    sides: int = 0  # the fewest sides with which it has a meaning
    common: bool = True  # every game has it
    change: bool = False  # it is a difference, so a share's is in points
    at_most: float | None = None  # above this it is a fault of the game
    declared: str = ""  # the game's name for it, if it is the game's own

    @property
    def is_length(self) -> bool:
        return self.common and (self.of == (TURNS,) or self.quantile is not None)

    @property
    def is_signed(self) -> bool:
        return self.change or self.unit == POINTS

    def within(self, numbers: Iterable[float]) -> list[float]:
        """These numbers, kept to what it can be."""
        most = 1.0 if self.unit == SHARE else math.inf
        return [min(max(each, -most if self.is_signed else 0.0), most) for each in numbers]

    def applies(self, seating: Seating) -> bool:
        room = seating.places if self.whose.startswith("bot_") else seating.scoring.sides
        return self.sides <= room and self.rivals in (None, seating.scoring.has_rivals)

    def described(self) -> figures.Metric:
        return figures.Metric(**{each.name: getattr(self, each.name) for each in fields(figures.Metric)})


def result_name(whose: str, kind: str) -> str:
    """The metric of someone's `score`, `points` or `edge`."""
    return f"{whose}{'.' if whose.startswith('faction.') else '_'}{kind}"


def judged_on(whose: str, for_points: bool, idle: Collection[str]) -> str:
    """The metric that says whether someone is ahead. It is the edge only where the plain result has no fixed even."""
    edge = result_name(whose, "edge")
    return result_name(whose, "points" if for_points else "score") if edge in idle else edge


def own_measure(metric: Metric, counters: Collection[str] = ()) -> Measure:
    """A name in `of` or `per` is the game's counter if it has one so named, and otherwise one of our sums."""
    unit = SHARE if metric.share else COUNT
    label = f"share of {metric.label}" if metric.share and " that " in metric.label else metric.label
    of, per = (tuple(COUNTER * (name in counters) + name for name in names) for names in (metric.of, metric.per))
    measure = Measure(metric.name, label, metric.meaning, unit, of, per or ("games",), common=False)
    return replace(measure, declared=metric.name, at_most=metric.at_most)


def find_measure(measures: Mapping[str, Measure], name: str) -> Measure:
    found = measures.get(name) or next((each for each in measures.values() if fold(each.name) == fold(name)), None)
    if found:
        return found
    error = unknown("metric", name, measures)
    if fold(name).startswith("ban."):
        raise type(error)(f"{error} A ban can be a target of `tune`. To measure it, use `audit --only cards`.")
    needs_pace = fold(name).startswith(MINUTES)
    raise type(error)(
        f"{error} {'Minutes need a pace (--pace).' if needs_pace else '`ballast metrics GAME` lists all.'}"
    )
