"""The trained bots of a study: which each series needs, which neighbour each starts from, and keeping them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ballast.experiments.running.cells import MAIN, Cells, Entry, rules_tree
from ballast.experiments.running.tasks import Taught
from ballast.experiments.studies.study import Study
from ballast.sim.inputs.writing import Held, write_whole
from ballast.sim.keys.params import flat, listings_of
from ballast.strategies.catalogue import Entrant, entrants, name_in, split_spec
from ballast.strategies.training.arena import Arena
from ballast.strategies.training.options import FOR_PLAY
from ballast.strategies.training.orders import Grade, Order, recipe_of
from ballast.strategies.training.school import SUFFIX, School
from ballast.strategies.training.trained import Trained

FOLDER = "bots"
_BORROWING = ("lever", "handicap", "lack")  # many brief series, which are played by the nearest bot as it is
# The trials of an audit of cards. A bot that started from a neighbour would go on valuing a card at its old price.
_OF_CARDS = ("cards", "ban")


@dataclass
class Class:
    """The trainings of one bot for one rule set. The first of them is graded."""

    spec: str
    keys: dict[str, Any]  # the rules, as dotted keys
    neighbour: "Class | None"
    orders: list[Order] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)  # the run's own series that it plays


class Tutor:
    """What is trained follows from the order in which series are asked for, and never from what is stored."""

    def __init__(self, cells: Cells, school: School, folder: Path) -> None:
        self._cells, self._school, self._folder = cells, school, folder
        self._classes: dict[str, dict[str, Class]] = {}  # by recipe and by rules
        self._seated: dict[str, dict[str, list[Order]]] = {}  # by a series' key and by spec
        self.unkept: dict[str, str] = {}  # the bots whose files were held, by their places in the results folder

    @property
    def classes(self) -> list[Class]:
        """Those whose trainings are all over."""
        found = (each for some in self._classes.values() for each in some.values())
        return [each for each in found if all(order.key in self._school.ready for order in each.orders)]

    @property
    def seated(self) -> int:
        """The number of series that have their bots."""
        return len(self._seated)

    def prepare(self, entries: Iterable[Entry]) -> None:
        """Train what these series lack."""
        study, wanted = self._cells.study, list[Order]()
        fresh: dict[str, dict[str, list[Order]]] = {}
        for entry in (each for each in entries if each.trainings and each.key not in self._seated):
            line_up = entrants(study.origin, entry.cell.bots, tuple(study.files.items()))
            seated = {each.spec: self._orders(study, entry, each) for each in line_up if each.needs_training}
            fresh[entry.key] = seated
            wanted += (order for some in seated.values() for order in some)
        self._school.ensure(wanted)
        self._seated |= fresh
        for order in wanted:
            self._keep(f"{order.key}{SUFFIX}", self._school.ready[order.key].text)

    def _keep(self, name: str, text: str) -> None:
        path = self._folder / name
        self._folder.mkdir(exist_ok=True)
        with suppress(OSError):
            if path.read_bytes() == text.encode():
                return
        try:
            write_whole(path, text)
        except Held:
            self.unkept[f"{FOLDER}/{name}"] = text

    def taught(self, entry: Entry) -> Taught:
        seated = self._seated.get(entry.key, {})
        return {spec: [self._school.ready[order.key] for order in orders] for spec, orders in seated.items()}

    def files(self, entry: Entry) -> dict[str, list[str]]:
        """Where the series' bots are in the results folder."""
        seated = self._seated.get(entry.key, {})
        return {spec: [f"{FOLDER}/{order.key}{SUFFIX}" for order in orders] for spec, orders in seated.items()}

    def first_of(self, found: Class) -> Trained:
        return self._school.ready[found.orders[0].key]

    def graded(self, entry: Entry, spec: str) -> Trained | None:
        return self._school.ready.get(self._seated[entry.key][spec][0].key) if entry.key in self._seated else None

    def _orders(self, study: Study, entry: Entry, entrant: Entrant) -> list[Order]:
        tree = rules_tree(study, entry.cell.changes, entry.cell.earlier)
        is_listed = entry.index < len(self._cells.entries) and self._cells.entries[entry.index] is entry
        is_trial = not is_listed and entry.cell.role in _OF_CARDS
        found = self._class(study, tree, entrant, entry.cell.role in _BORROWING, afresh=is_trial)
        self._fill(study, found, tree, entrant, entrant.trainings, entry.cell.role == MAIN, not is_trial)
        if is_listed:
            found.cells.append(entry.index)
        return found.orders[: entrant.trainings]

    def _class(
        self, study: Study, tree: dict[str, Any], entrant: Entrant, borrows: bool, afresh: bool = False
    ) -> Class:
        known, keys = self._classes.setdefault(repr(recipe_of(entrant)), {}), flat(tree)
        if (name := json.dumps(tree)) in known:
            return known[name]
        if afresh:
            return known.setdefault(name, Class(_trained_as(entrant), keys, None))
        keys |= {key: frozenset(keys[key].splitlines()) for key in listings_of(study.played.rules)}
        nearest = min(reversed(known.values()), key=lambda each: _distance(keys, each.keys), default=None)
        return nearest if borrows and nearest else known.setdefault(name, Class(_trained_as(entrant), keys, nearest))

    def _fill(
        self,
        study: Study,
        found: Class,
        tree: dict[str, Any],
        entrant: Entrant,
        count: int,
        own: bool,
        graded: bool = True,
    ) -> None:
        """`search` is slow, so only the first bot that the study itself names is graded against it."""
        tree = found.orders[0].arena.tree if found.orders else tree
        arena = Arena(study.origin, tree, study.files_of(entrant.spec))
        for number in range(len(found.orders), count):
            target, near = None, found.neighbour.orders if found.neighbour else []
            if entrant.target and entrant.target.needs_training:
                beaten = self._class(study, tree, entrant.target, False)
                self._fill(study, beaten, tree, entrant.target, entrant.target.trainings, False)
                target = beaten.orders[number % entrant.target.trainings]
            searches = own and not near and vars(entrant.options)["effort"] >= 1
            grade = Grade.NONE if number or not graded else Grade.WITH_SEARCH if searches else Grade.USUAL
            neighbour = near[number] if number < len(near) else None
            found.orders.append(Order(arena, entrant.spec, study.seed, number, neighbour, target, grade))


def _trained_as(entrant: Entrant) -> str:
    """Its spec without the options that are only for play. Its grades are those of its top level, without blunders."""
    kept = [f"{key}={value}" for key, value in split_spec(entrant.spec)[1].items() if key not in FOR_PLAY]
    return f"{name_in(entrant.spec)}:{','.join(kept)}".removesuffix(":")


def _distance(one: dict[str, Any], other: dict[str, Any]) -> float:
    """A key that differs counts for 1, or for less if it holds two numbers that are near each other."""

    def gap(first: Any, second: Any) -> float:
        if first == second:
            return 0.0
        if isinstance(first, frozenset):  # the rows of a card list, of which each counts as a key
            return len(first ^ second) / 2
        are_numbers = type(first) in (int, float) and type(second) in (int, float)
        return float(abs(first - second) / (abs(first) + abs(second))) if are_numbers else 1.0

    return sum(gap(one.get(key), other.get(key)) for key in sorted(one.keys() | other.keys()))
