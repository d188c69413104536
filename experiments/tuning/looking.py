"""One candidate's targets, each played for alone, so that only those near an edge get many games."""

from collections import defaultdict
from collections.abc import Sequence

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.tuning.candidates import Candidate, half_width, is_sharp, outside
from ballast.experiments.tuning.racing import STAGES, Race
from ballast.experiments.tuning.space import Space

GAMES = (250, 1000, 4000, 16_000)  # at each look
_LITTLE_GAIN = 0.8  # an interval that keeps this much of its width from look to look is not for games to narrow


class Looks:
    def __init__(self, race: Race[Space], candidate: Candidate) -> None:
        self._race, self._candidate = race, candidate
        self._targets = {each.metric: each for each in race.targets}
        self._taken: dict[str, int] = defaultdict(int)
        self._settled: set[str] = set()
        self.readings: dict[str, Reading] = {}

    def take(self, metrics: Sequence[str], most: int) -> None:
        """Up to so many looks at each, as long as it is open."""
        candidate, experimenter = self._candidate, self._race.experimenter
        for look, games in enumerate(GAMES[:most]):
            if not (going := [name for name in metrics if self._taken[name] == look and name not in self._settled]):
                continue
            blocks = max(candidate.own.blocks_for(games), STAGES[0][0] * (look + 1))
            experimenter.ensure({entry: blocks for name in going for entry in candidate.series_for(name)})
            targets = [self._targets[name] for name in going]
            found = candidate.figures(experimenter.measurer, targets, self._race.measures, blocks)
            for name, reading in zip(going, found, strict=True):
                stalls = look > 0 and half_width(reading) >= _LITTLE_GAIN * half_width(self.readings[name])
                self.readings[name], self._taken[name] = reading, look + 1
                if stalls or is_sharp(reading) or self.misses(name):
                    self._settled.add(name)

    def misses(self, metric: str) -> bool:
        """Clearly, allowing for the number of targets, or else most likely, where more games would tell no more."""
        reading = self.readings[metric]
        is_likely = metric in self._settled and reading.estimate.known and outside(reading) > half_width(reading) / 2
        return is_likely or standing(reading, ALPHA / len(self._targets)) == "missed"
