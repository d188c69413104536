"""Of one kind of figure in several series, the worst: to the study's own bots if they find a fault, or else to any."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence

from ballast.experiments.findings.measure.effects import Level, Peer, Tier
from ballast.experiments.findings.measure.scope import Scope, even_of, line_up
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.samples import Figures
from ballast.experiments.studies.grid import describe

_PEERS = 8  # of the figures that reach farthest, one of which sets a bound on all
_ROUGHLY_EVEN = 3  # margins


def worst(
    scope: Scope,
    topic: str,
    subject: str | None,
    among: Sequence[tuple[Entry, str]],
    ceiling: Callable[[Entry], float] | float | None = None,
) -> Iterator[Level]:
    """The figure that is most surely off the mark, or if none is, the one that could be farthest off.

    The mark is a ceiling, or else an even score.
    """

    def null(entry: Entry, name: str) -> float:
        return even_of(entry, name) if ceiling is None else ceiling(entry) if callable(ceiling) else ceiling

    def distance(figures: Figures, name: str) -> tuple[float, float]:
        ends = (figures[name].value if math.isnan(end) else end for end in figures.ends(name, sure=False))
        low, high = (end - null(figures.entry, name) for end in ends)
        return (max(low, -high, 0), max(high, -low)) if ceiling is None else (max(low, 0), high)

    def harm(own: Figures, name: str) -> tuple[float, float]:
        """Other bots' figures count only where they are surely off by more than the margin."""
        theirs = (distance(each.kept([own.entry])[0], name)[0] for each in scope.others([own.entry]))
        surely, at_most = distance(own, name)
        return max([surely, *(each for each in theirs if each > scope.margin_for(name))]), at_most

    def reach(figures: Figures, name: str) -> float:
        low, high = (end - null(figures.entry, name) for end in figures.ends(name, scope.measures[name].score))
        return math.inf if math.isnan(low) else max(high, -low) if ceiling is None else high

    def looks_sound(figures: Figures, name: str, surely: float, at_most: float) -> bool:
        """In bounds, and not so roughly known that it could be far out of them."""
        gap, room = figures.value(name) - null(figures.entry, name), scope.margin_for(name, null(figures.entry, name))
        if ceiling is None:
            return max(surely, abs(gap)) <= room and at_most <= _ROUGHLY_EVEN * room
        return max(surely, gap) <= 0 and at_most <= room

    series = scope.main.kept([entry for entry, _ in among])
    known = [(each, name) for each, (_, name) in zip(series, among, strict=True) if math.isfinite(each.value(name))]
    if not known:
        return
    harms = [harm(*pair) for pair in known]
    own = [distance(*pair) for pair in known]
    telling = own if max(own)[0] > (scope.margin_for(known[0][1]) if ceiling is None else 0.0) else harms
    figures, metric = known[telling.index(max(telling))]
    margin = scope.margin_for(metric) if ceiling is None else 0.0
    off = {
        each.entry for (each, name), reached in zip(known, harms, strict=True) if not looks_sound(each, name, *reached)
    }
    entry, measure = figures.entry, scope.measures[metric]
    lone = {each for each in scope.entries if not each.scoring.has_rivals}  # which can be neither even nor uneven
    every = dict.fromkeys(each.entry for each, _ in known)
    farthest = heapq.nlargest(_PEERS, known, key=lambda pair: reach(*pair))
    yield Level(
        topic=topic, subject=subject, measure=measure, estimate=next(scope.main.samples([entry]))[metric],
        players="" if scope.bots_differ else line_up(entry),
        tier=Tier.MAIN, margin=margin, null=null(entry, metric), side=int(ceiling is not None),
        picked_from=len(known), among=len(every), place=scope.place_of(entry),
        sound=_spared(scope, off | lone if ceiling is None else off), change=measure.change,
        entries=[entry], read=lambda samples: samples[0][metric],
        opinions=scope.opinions([entry], lambda samples: samples[0][metric]),
        peers=[Peer(each[name], null(each.entry, name), margin, measure.score) for each, name in farthest],
    )  # fmt: skip


def _spared(scope: Scope, off: set[Entry]) -> list[str]:
    """The other series. Where those are all that have some value of a key, that value stands for them."""
    groups: dict[str, list[Entry]] = {}
    for entry in scope.entries:
        for key, value in entry.cell.params.items() if len(entry.cell.params) > 1 else ():
            groups.setdefault(describe({key: value}), []).append(entry)
    whole = {name: some for name, some in groups.items() if len(some) > 1 and off.isdisjoint(some)}
    told = off.union(*whole.values())
    return [*(f"all with {name}" for name in whole), *(scope.place_of(e) for e in scope.entries if e not in told)]
