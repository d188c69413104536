"""A card's own varied number, and where to turn it next from what its ban has been at each value."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.findings.measure.targets import bounds
from ballast.experiments.studies.grid import Axis
from ballast.experiments.tuning.bans import FEW_CARDS, Bans
from ballast.experiments.tuning.candidates import half_width, outside
from ballast.sim.cards import CardSet
from ballast.sim.errors import InputError
from ballast.sim.keys.card import key_name

_FIRST_STEP = 10  # a range has at most about so many steps of the size of the first
_LONGEST_STEP = 3  # times the step before


@dataclass
class Dial:
    """A place on it is a value's rank, from the lowest."""

    axis: int
    numbers: Sequence[float]  # in rising order
    is_cost: bool
    seen: dict[int, Reading] = field(default_factory=dict)  # the latest at each place
    spent: bool = False  # no place is left that could bring the ban into its range

    def onward(self, at: int, home: int, allows: Callable[[int], bool]) -> int:
        """The next place for a card that is out of its range. If there is no new one, the best that it has had."""
        side = _side(self.seen[at])
        for easing in self._easings():
            start, ahead = self._ahead(at, side * easing)
            steps = self._stride(start, ahead, easing)
            if (place := next(filter(allows, [*reversed(ahead[:steps]), *ahead[steps:]]), None)) is not None:
                return place
        best = self._best(home)
        self.spent = not _is_in(self.seen[best])
        return best

    def homeward(self, at: int, home: int) -> int:
        """For a card that is in its range: halfway back over the places that a long step passed."""
        behind = [place for place in self.seen if place != at and min(at, home) <= place <= max(at, home)]
        nearest = min(behind, key=lambda place: abs(place - at), default=at)
        return at + int((nearest - at) / 2)

    def _easings(self) -> list[int]:
        """1 if a higher number lowers the ban. Until play shows otherwise, more is taken to make a card stronger."""
        if self.is_cost:
            return [1]
        lowest, highest = self.seen[min(self.seen)], self.seen[max(self.seen)]
        fall = lowest.estimate.value - highest.estimate.value
        return [1 if fall > 0 else -1] if abs(fall) > math.hypot(half_width(lowest), half_width(highest)) else [-1, 1]

    def _ahead(self, at: int, way: int) -> tuple[int, list[int]]:
        """The last place that way at which the card is known to miss as it does here, and the new places after it."""
        start, ahead = at, []
        for place in range(at + way, len(self.numbers) if way > 0 else -1, way):
            if place not in self.seen:
                ahead.append(place)
            elif _is_in(self.seen[place]) or _side(self.seen[place]) != _side(self.seen[at]):
                break
            else:
                start, ahead = place, []
        return start, ahead

    def _stride(self, start: int, ahead: list[int], easing: int) -> int:
        """How many places to go: as far as a line through the two nearest figures says."""
        other = min(self.seen.keys() - {start}, key=lambda place: (abs(place - start), place), default=None)
        if other is None:
            return max(1, len(self.numbers) // _FIRST_STEP)
        here, last = self.numbers[start], abs(other - start)
        fall = (self.seen[start].estimate.value - self.seen[other].estimate.value) / (self.numbers[other] - here)
        if fall * easing <= 0:
            return 2 * last
        distance = miss_of(self.seen[start]) / abs(fall)
        return min(1 + sum(abs(self.numbers[place] - here) < distance for place in ahead), _LONGEST_STEP * last)

    def _best(self, home: int) -> int:
        """The least change that is in the range, or else that is not clearly worse than another."""
        least = min(self.seen.values(), key=miss_of)
        near = [place for place, each in self.seen.items() if not is_nearer(least, each)]
        return min([place for place in self.seen if _is_in(self.seen[place])] or near, key=lambda at: abs(at - home))


def dials_of(axes: Sequence[Axis], cards: CardSet, bans: Bans) -> dict[str, list[Dial]]:
    """Each ban's dials, its cost first. There are none where the usual search is the one to use.

    That is so for a few cards among keys that are no card's, or beside targets of other kinds.
    """
    banned, others = bans.cards, len(bans.targets) > len(bans.cards)
    by_key = {key_name(card.name): card.name for card in (*cards.cards, *banned.values())}
    owners, metrics = [_owner(axis, by_key) for axis in axes], {card.name: name for name, card in banned.items()}
    dials: dict[str, list[Dial]] = {}
    for index, (axis, owner) in enumerate(zip(axes, owners, strict=True)):
        if name := metrics.get(owner or ""):
            dial = Dial(index, sorted(axis.numbers or ()), axis.name == banned[name].cost_key)
            dials.setdefault(name, []).insert(0 if dial.is_cost else len(axes), dial)
    strays = [axis.name for axis, owner in zip(axes, owners, strict=True) if owner is None]
    if not dials or ((strays or others) and len({*owners} - {None}) <= FEW_CARDS):
        return {}
    if strays:
        raise InputError(
            f"{strays[0]} is not a number of one {cards.noun}, so it cannot be tuned along with so many of them. "
            "Fix it with --set, or tune it in a run of its own."
        )
    return dials


def _owner(axis: Axis, cards: Mapping[str, str]) -> str | None:
    """The card whose number it is, as in `cards.mill.cost` or `costs.mill`."""
    parts = [key.split(".")[1:][-2:] for key in axis.changes[0]]
    owners = {next((cards[name] for name in map(key_name, some) if name in cards), None) for some in parts}
    return owners.pop() if len(owners) == 1 and axis.numbers else None


def _is_in(reading: Reading) -> bool:
    return standing(reading) == "met"


def _side(reading: Reading) -> int:
    """1 if the figure should fall, and -1 if it should rise."""
    low, high = bounds(reading.target)
    return 1 if high - reading.estimate.value < reading.estimate.value - low else -1


def is_nearer(one: Reading, other: Reading) -> bool:
    """To its range, and clearly so."""
    return miss_of(other) - miss_of(one) > math.hypot(half_width(one), half_width(other))


def miss_of(reading: Reading) -> float:
    """How far the figure is from lying well within its range."""
    return max(0.0, outside(reading) + reading.margin / 2)
