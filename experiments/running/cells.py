"""A study's cells: each checked, numbered and keyed by its content before any game is played."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ballast.experiments.running.cautions import Cautions
from ballast.experiments.running.map_cautions import MapCautions
from ballast.experiments.studies.grid import describe
from ballast.experiments.studies.study import Layer, Study
from ballast.sim.errors import InputError, within
from ballast.sim.game import Metric
from ballast.sim.keys.overlay import from_tree, lay, read_layer
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import sides_alike
from ballast.sim.plain import PlainGame
from ballast.sim.result import Scoring
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import entrants, players_of

if TYPE_CHECKING:
    from ballast.experiments.running.tutor import Tutor

MAIN, SECOND = "main", "second_opinion"
_OTHER_RULES = (
    "was trained for other rules than some that it plays here, so it may play those badly. "
    "With --bot trained, each variant gets a bot of its own."
)


@dataclass(frozen=True, kw_only=True)
class Cell:
    """One variant of the rules played by one line-up of bots."""

    bots: tuple[str, ...]  # one for every side, or one for each team or side
    params: Layer = field(default_factory=dict)  # what sets it apart, for people
    changes: Layer = field(default_factory=dict)  # what is laid over the study's rules
    rotate: bool = True
    deals: int = 0  # the space of seeds; cells in different spaces share no luck
    twice: bool = False  # plays each deal more than once, at any table
    earlier: bool = False  # starts from the rules under `against` instead
    role: str = MAIN  # what it is played for


@dataclass(frozen=True, eq=False)
class Entry:
    """A cell that has been checked, with a bot for each place. It keeps no rules, as a study may have 100,000."""

    index: int
    cell: Cell
    key: str
    seating: Seating
    alike: bool  # the sides play by the same rules from like positions
    metrics: tuple[Metric, ...]
    trainings: int = 0  # that share its games, where a bot is to be trained

    @property
    def block_size(self) -> int:
        return self.seating.block_size

    @property
    def scoring(self) -> Scoring:
        return self.seating.scoring

    @property
    def sides(self) -> int:
        return self.scoring.sides

    @property
    def first(self) -> int | None:
        """The side that always starts."""
        return self.seating.first

    @property
    def even(self) -> bool:
        """Whether every side's score is fair by construction, given bots that rotate or are the same."""
        return self.alike and self.first is None

    @property
    def mirror(self) -> bool:
        return len(set(self.cell.bots)) == 1

    @property
    def fair(self) -> float:
        """An even share of the wins."""
        return 1 / len(self.scoring.teams)

    @property
    def telling_sides(self) -> list[int]:
        """A side of each team, from 1, but for the second of two, whose result follows from the first's."""
        sides = self.scoring.first_sides
        return sides if len(sides) > 2 else sides[:-1]

    @property
    def name(self) -> str:
        return describe(self.cell.params)

    def blocks_for(self, games: int) -> int:
        return -(-games // self.block_size)


def rules_tree(study: Study, changes: Layer, earlier: bool = False) -> dict[str, Any]:
    model = study.played.rules
    base = study.against if earlier and study.against is not None else study.rules
    return lay(model, base, read_layer(model, changes, study.documents()))


def rules_of(study: Study, changes: Layer | None = None, earlier: bool = False) -> Rules:
    rules: Rules = from_tree(study.played.rules, rules_tree(study, changes or {}, earlier))
    return rules


class Cells:
    """The cells of one run, and what their rows and figures must have room for."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.entries: list[Entry] = []
        self.counters: dict[str, None] = {}
        self.metrics: dict[str, Metric] = {}
        self.scorings: dict[Scoring, None] = {}
        self.warnings: dict[str, None] = {}
        self.plain: dict[str, None] = {}  # the game or the bots that are in plain Python
        self.tutor: Tutor | None = None  # once a series that needs one is played
        self._cautions = Cautions(self.warnings)
        self._map_cautions = MapCautions(study.played, self.warnings)
        self._by_content: dict[str, Entry] = {}
        self._metric_lists: dict[tuple[Metric, ...], tuple[Metric, ...]] = {}

    @property
    def sides(self) -> int:
        return max(each.sides for each in self.scorings)

    def add(self, cell: Cell, share: bool = False) -> Entry:
        """Check a cell and give it the next number. With `share`, one of the same content serves in its place."""
        entry = self.check(cell)
        if share and entry.key in self._by_content:
            return self._by_content[entry.key]
        self.entries.append(entry)
        self._by_content.setdefault(entry.key, entry)
        return entry

    def check(self, cell: Cell) -> Entry:
        """Raise InputError if the cell cannot be played. Either way it is not added, but room is made for its like."""
        study, game = self.study, self.study.played
        with within(f"With {describe(cell.params)}" if cell.params else ""):
            tree = rules_tree(study, cell.changes, cell.earlier)
            rules = from_tree(game.rules, tree)
            cell = replace(cell, bots=_line_up(cell.bots, game.scoring(rules)))
            seating = Seating.of(game, rules, len(cell.bots), cell.rotate, cell.twice)
            line_up = entrants(study.origin, cell.bots, tuple(study.files.items()))
            players_of(line_up, rules, seating)
        plain = [each.bot.name for each in line_up if each.is_plain]
        self.plain |= dict.fromkeys([study.game] if isinstance(game, PlainGame) else plain)
        metrics = tuple(game.metrics(rules))
        if metrics not in self._metric_lists:
            self.metrics = self.metrics | {metric.name: metric for metric in metrics if metric.name not in self.metrics}
        self.counters |= dict.fromkeys(game.counters(np.zeros(0, game.counts), rules))
        self.scorings[seating.scoring] = None
        self._cautions.take(describe(cell.params) if cell.params else "", rules.warnings(), cell.role == MAIN)
        if cell.role == MAIN:
            self._map_cautions.take(describe(cell.params) if cell.params else "", _digest(tree), rules)
            self.warnings |= dict.fromkeys(self._seat_warnings(cell, rules, tree))
            strangers = (each for each in line_up if each.trained and not each.trained.is_for(rules))
            self.warnings |= dict.fromkeys(f"{each.spec} {_OTHER_RULES}" for each in strangers)
        content = [study.game, tree, [(each.bot.name, repr(each.options)) for each in line_up], cell.rotate]
        content += ["twice"] * cell.twice
        key = _digest([*content, study.seed, cell.deals])
        metrics = self._metric_lists.setdefault(metrics, metrics)
        trainings = max(each.trainings for each in line_up)
        return Entry(len(self.entries), cell, key, seating, sides_alike(rules), metrics, trainings)

    def seeds(self, entry: Entry) -> Seeds:
        return Seeds(self.study.seed, entry.cell.deals)

    def _seat_warnings(self, cell: Cell, rules: Rules, tree: dict[str, Any]) -> list[str]:
        if len(set(cell.bots)) == 1 or not cell.rotate or rules.is_even() or not _has_values(tree.get("sides")):
            return []
        return [
            "The bots change sides from game to game, so each gets the `sides` rules equally often. "
            "To keep a handicap with one bot, use --seats fixed."
        ]


def found_by_content(entry: Entry, numbers: dict[str, int]) -> Entry:
    """With the number that a store has for its content, or else the next one, which is added to `numbers`."""
    return replace(entry, index=numbers.setdefault(entry.key, max(numbers.values(), default=-1) + 1))


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def _has_values(tree: Any) -> bool:
    return any(_has_values(each) for each in tree.values()) if isinstance(tree, dict) else tree is not None


def _line_up(bots: tuple[str, ...], scoring: Scoring) -> tuple[str, ...]:
    sides, teams = scoring.sides, len(scoring.teams)
    if len(bots) not in (1, teams, sides):
        per_team = f", one for each of the {teams} teams," * (1 < teams < sides) or ","
        raise InputError(
            f"bots names {len(bots)} bots for {sides} sides. Give one for all sides{per_team} or one for each."
        )
    return bots * teams if len(bots) == 1 else bots
