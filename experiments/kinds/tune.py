"""A tuning of keys: which numbers should be printed?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.say import phrases
from ballast.experiments.kinds.tuner import Tuner
from ballast.experiments.running.cells import rules_of
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Influence, Tuning
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.changes import Difference, differences
from ballast.experiments.studies.study import Study
from ballast.experiments.tuning import steering
from ballast.experiments.tuning.answer import answer
from ballast.experiments.tuning.choices import Choices
from ballast.experiments.tuning.dials import dials_of
from ballast.experiments.tuning.finals import Finalist
from ballast.experiments.tuning.roll_call import RollCall
from ballast.experiments.tuning.search import Search
from ballast.experiments.tuning.space import Point, Space
from ballast.experiments.tuning.steering import Steering
from ballast.sim.errors import InputError
from ballast.sim.keys.labels import the

DEFAULT_TRIALS = 200
_COUNTLESS = 10**100  # rule sets; the number for a long list of cards could be too long for JSON's readers
_SCOUTS = 40


class Tune(Tuner[Space, Search | Steering]):
    def __init__(self, study: Study) -> None:
        if study.lock or study.sides:
            raise InputError("lock goes with --edit map=N, and sides with --draw map=WIDTHxHEIGHT. Neither is given.")
        if not study.targets:
            raise InputError("There is nothing to aim at. Give a target, as in --target first_player_score=48%..52%.")
        space = Space(study)
        super().__init__(study, space, _samples(space, study.trials or DEFAULT_TRIALS))
        self.dials = dials_of(space.axes, self.probes[0].cards, self.bans) if self.bans.cards else {}
        if self.dials and self.for_panel:
            raise InputError("aim cannot be panel where cards are tuned by their bans: that search follows one bot.")
        self.trials = study.trials or (steering.TRIALS if self.dials else DEFAULT_TRIALS)
        self.question = f"Which values of {phrases.listed([the(axis.label) for axis in space.axes])} meet the targets?"

    def course(self, choices: Choices) -> Search | Steering:
        course = self.trials, self.study.seed, choices
        return Steering(self.race, self.dials, *course) if self.dials else Search(self.race, *course)

    def changes_at(self, point: Point) -> Sequence[Difference]:
        changed = rules_of(self.study, self.space.cell_at(point, self.fresh).changes)
        return differences(rules_of(self.study), changed, self.space.implied)

    def said(self, best: Finalist, panel: Sequence[str]) -> Finding:
        return answer(best, self.present, len(self.race.tried), panel)

    def roll_call(self, told: Sequence[Judgement]) -> RollCall:
        return RollCall.of(told, self.best(), self.bans, self.dials, self.space.axes)

    def completed(self, tuning: Tuning, measurer: Measurer) -> Tuning:
        keys = sorted(zip(self.space.axes, self.search.influence(), strict=False), key=lambda pair: -pair[1])
        return replace(
            tuning,
            space=len(self.space.listed) if self.space.listed is not None else min(self.space.size, _COUNTLESS),
            keys=[Influence(key=axis.name, label=axis.label, share=share) for axis, share in keys],
        )


def _samples(space: Space, trials: int) -> list[Point]:
    if space.listed and len(space.listed) <= trials:
        return space.listed
    random, sizes = np.random.default_rng(0), [len(axis) for axis in space.axes]
    tries = [space.home, *(tuple(random.integers(sizes).tolist()) for _ in range(_SCOUTS))]
    return [space.nearest(point, random) for point in tries]
