"""Trying candidates. All start with few games, and only those that could still meet the targets get more."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from ballast.experiments.running.cells import Cell, Cells
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.ranges import Target
from ballast.experiments.tuning.candidates import Candidate, Gaps, StandIns, half_width, outside
from ballast.experiments.tuning.space import AnySpace, Point
from ballast.sim.errors import InputError

TRIAL = "trial"
FRESH_DEALS = 1  # the space of seeds that is kept for the finalists
# The blocks at each stage, and how far outside its targets a candidate may then be, in half-widths of its intervals.
STAGES = ((32, 1.0), (128, 1.0), (512, 0.7), (2048, 0.3), (8192, 0.0))
PLATEAU_STAGES = 2


S = TypeVar("S", bound=AnySpace)


class Race(Generic[S]):
    def __init__(
        self,
        experimenter: Experimenter,
        cells: Cells,
        base: Cell,
        space: S,
        targets: Sequence[Target],
        measures: Mapping[str, Measure],
        panel: StandIns | None = None,
    ) -> None:
        """`panel` holds the further bots for which a candidate must meet the targets."""
        self.panel = panel or {}
        self.gaps: Gaps = {}
        self.experimenter, self.cells, self.base, self.space = experimenter, cells, base, space
        self.targets, self.measures = targets, measures
        self.probed = [target.metric for target in targets if target.metric not in experimenter.measurer.measures]
        self.tried: dict[Point, Candidate] = {}
        self.skipped: dict[Point, str] = {}  # those that are no legal rule set, and why
        self.most = 0  # the candidates that a search means to try, for telling how far it is
        self.standing: set[Point] = set()  # those that went through every stage they needed

    def __len__(self) -> int:
        return len(self.tried) + len(self.skipped)

    def __contains__(self, point: Point) -> bool:
        return point in self.tried or point in self.skipped

    def run(self, points: Iterable[Point], stages: int = len(STAGES)) -> None:
        self.experimenter.runner.watcher.search(len(self), self.most)
        going = [point for point in dict.fromkeys(points) if point not in self and self._enter(point)]
        for stage, (blocks, slack) in enumerate(STAGES[:stages]):
            self.look(going, blocks, slack)
            going = [point for point in going if self.tried[point].is_within(slack)]
            done = {point for point in going if stage and self._is_settled(self.tried[point])}
            self.standing |= {point for point in done if self.tried[point].is_within(0)}
            # A larger change than one that surely meets the targets is not worth more games.
            enough = min((self.space.change(point) for point in self.sure()), default=float("inf"))
            going = [
                point for point in going if point not in done and (not stage or self.space.change(point) <= enough)
            ]
        self.gaps = {bot: self._gaps_of(bot) for bot in self.panel}

    def look(self, points: Sequence[Point], blocks: int, slack: float) -> None:
        """Read these candidates at so many blocks. One that is farther out than `slack` is spared the panel."""
        self._play([self.tried[point] for point in points], blocks)
        self._ask_panel([self.tried[point] for point in points], blocks, slack)

    def _gaps_of(self, bot: str) -> dict[Target, float]:
        seen = defaultdict(list)
        for each in (each for each in self.tried.values() if bot in each.others):
            for own, theirs in zip(each.readings, each.others[bot].readings, strict=True):
                if own.estimate.known and theirs.estimate.known:
                    seen[own.target].append(theirs.estimate.value - own.estimate.value)
        return {target: statistics.median(gaps) for target, gaps in seen.items()}

    def _play(self, candidates: Sequence[Candidate], blocks: int) -> None:
        self.experimenter.ensure({entry: blocks for each in candidates for entry in each.entries})
        for each in candidates:
            each.read(self.experimenter.measurer, self.targets, self.measures, blocks)

    def _ask_panel(self, candidates: Sequence[Candidate], blocks: int, slack: float) -> None:
        """Each bot plays only the candidates that those before it have not ruled out."""
        left = {each: each.readings for each in candidates}
        for bot, stand_in in self.panel.items():
            going = [each for each in left if all(outside(one) <= slack * half_width(one) for one in left[each])]
            for each in going:
                each.bring_in(self.cells, bot, stand_in)
            self._play([each.others[bot] for each in going], blocks)
            left = {each: each.readings_of(each.others[bot]) for each in going}

    def admits(self, point: Point) -> bool:
        """Enter it with no games, if it is new, and say whether it is a legal rule set."""
        if point not in self:
            self.experimenter.runner.watcher.search(len(self), self.most)
            self._enter(point)
        return point in self.tried

    def is_legal(self, point: Point) -> bool:
        try:
            self.cells.check(self._cell(point))
        except InputError:
            return False
        return True

    def sure(self) -> list[Point]:
        return sorted(point for point in self.standing if self.tried[point].meets())

    def _is_settled(self, candidate: Candidate) -> bool:
        return candidate.meets() or candidate.is_sharp()

    def _cell(self, point: Point) -> Cell:
        # Each has luck of its own. If they shared it, one run of bad luck could put out every good candidate.
        deals = FRESH_DEALS + 1 + len(self)
        return replace(self.space.cell_at(point, self.base), role=TRIAL, deals=deals)

    def _enter(self, point: Point) -> bool:
        try:
            self.tried[point] = Candidate.place(self.cells, self._cell(point), self.probed)
        except InputError as error:
            self.skipped[point] = str(error)
        return point in self.tried
