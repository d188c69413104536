"""What a summary says of the bots that a study trained."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ballast.experiments.findings.say.training import grades
from ballast.experiments.kinds.base import Kind
from ballast.experiments.running.cells import MAIN
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Score, Training
from ballast.experiments.statistics.grades import Grades
from ballast.strategies.training.options import LEVELS

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trial

_MOST_FINDINGS = 12  # past this, only the bots that have learnt little get one


def trainings_of(kind: Kind) -> Iterator[tuple[Training, Finding | None]]:
    """For each bot and rule set that has series in the summary. A rival's finding is the audit's own."""
    tutor, entries = kind.cells.tutor, kind.cells.entries
    for number, each in enumerate(each for each in (tutor.classes if tutor else ()) if each.cells):
        assert tutor
        cells = sorted(set(each.cells), key=lambda cell: (entries[cell].cell.role != MAIN, cell))
        first = entries[cells[0]]
        graded = Grades(tutor.first_of(each), first.scoring)
        written = Training(
            bot=each.spec, cells=cells, base=graded.trained.base, learnt=not graded.outdone_by(),
            trainings=len(each.orders), metric=graded.measure.described(), even=graded.even,
            scores=[_written(graded, trial) for trial in graded.final],
            curve=[_written(graded, trial) for trial in graded.curve], shares=list(LEVELS),
        )  # fmt: skip
        is_own = first.cell.role == MAIN
        is_told = (is_own or not (graded.trained.against or number)) and (number < _MOST_FINDINGS or not written.learnt)
        place = f"with {first.name}" if first.cell.params else ""
        yield written, grades(each.spec, graded, place, cells[:1]) if is_told else None


def _written(graded: Grades, trial: "Trial") -> Score:
    score = graded.score(trial)
    return Score(unfinished=trial.unfinished, against=trial.against).at(score.value, *score.interval())
