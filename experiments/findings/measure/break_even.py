"""Scores along a key that is a number, where they lie on both sides of even."""

from collections import defaultdict
from collections.abc import Iterator

from ballast.experiments.findings.measure.effects import BreakEven, Tier
from ballast.experiments.findings.measure.scope import Scope, even_of
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.measures import SHARE
from ballast.experiments.studies.grid import Axis, describe
from ballast.sim.compile.records import Array

MOST_LINES = 12  # of one key, each with the other keys held still


def break_evens(scope: Scope, axes: list[Axis], points: Array) -> Iterator[BreakEven]:
    measure = scope.measures[scope.balance]
    has_even = measure.unit == SHARE or measure.less or (measure.whose and scope.name_of(measure.whose) == measure.name)
    if not (measure.score and has_even and scope.has_rivals) or measure.rivals is False or scope.is_fixed(measure.name):
        return
    for index, axis in enumerate(axes):
        numbers = axis.numbers
        if numbers is None or len(points) > MOST_LINES * len(axis):
            continue
        lines: dict[tuple[int, ...], list[tuple[float, Entry]]] = defaultdict(list)
        for point, entry in zip(points.tolist(), scope.entries, strict=True):
            lines[(*point[:index], *point[index + 1 :])].append((numbers[point[index]], entry))
        for line in lines.values():
            if len({entry.scoring for _, entry in line}) == 1 and len(lines) <= MOST_LINES:
                yield from _along(scope, axis, sorted(line, key=lambda pair: pair[0]), len(points) * len(axes))


def _along(scope: Scope, axis: Axis, line: list[tuple[float, Entry]], tests: int) -> Iterator[BreakEven]:
    """Only where the score is clearly below even at one value and clearly above it at another."""
    name, fair = scope.balance, even_of(line[0][1], scope.balance)
    series = scope.main.kept([entry for _, entry in line])
    known = [(place, each) for (place, _), each in zip(line, series, strict=True) if each[name].known]
    ends = [each.ends(name, sure=True) for _, each in known]
    if not (any(low > fair for low, _ in ends) and any(high < fair for _, high in ends)):
        return
    entries, scores = [each.entry for _, each in known], [each[name] for _, each in known]
    others = describe({key: each for key, each in entries[0].cell.params.items() if key not in axis.params[0]})
    yield BreakEven(
        topic="break_even", subject=axis.name, measure=scope.measures[name], players=scope.main.name, null=fair,
        estimate=min(scores, key=lambda each: abs(each.value - fair)), tier=Tier.ASKED, margin=scope.margin_for(name),
        change=scope.measures[name].change, picked_from=tests,
        place=others and f"with {others}", entries=entries, axis=axis, scores=scores,
        places=[place for place, _ in known],
        again={some.name: [each[name] for each in some.kept(entries)] for some in scope.others(entries)},
    )  # fmt: skip
