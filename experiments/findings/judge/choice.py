"""What a study should lead on to: the questions that it left open, and the variant that did best."""

import math
import re
from collections.abc import Sequence
from typing import Literal

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.order import Order
from ballast.experiments.findings.judge.targets import shortfall
from ballast.experiments.findings.measure.effects import BreakEven, Tier
from ballast.experiments.findings.measure.scope import SHARE_MARGIN, Scope, even_of
from ballast.experiments.findings.measure.series import EARLY_ENDINGS, MANY_DRAWS
from ballast.experiments.running.cells import Entry, rules_of
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.samples import Figures
from ballast.experiments.studies.changes import play_alike
from ballast.experiments.studies.study import Study

Reason = Literal["targets", "even", "faults", "present"]

_LOOKED_AT = 50  # of the variants that are as sound as the best, in the search for the present rules


def open_questions(order: Order) -> list[Judgement]:
    """Of what was asked. A key is open only if nothing at all is known of it, not for the noise in one score."""
    lines = {each.effect.subject: each for each in reversed(order.first) if each.effect.topic == "effect"}
    asked = [each for each in order.first if each.effect.tier == Tier.ASKED or each in lines.values()]
    return [each for each in asked if each.status == "uncertain"]


def best_series(scope: Scope, judged: Sequence[Judgement], study: Study) -> tuple[Entry, Reason]:
    """The one that does best on the targets, or that lies at a break-even point, and of those the soundest.

    The present rules win a tie.
    """
    readings: dict[Entry, list[Judgement]] = {entry: [] for entry in scope.entries}
    for each in judged:
        if each.verdict:
            readings[each.effect.entries[0]].append(each)
    ranks = {entry: _rank_on_targets(some) for entry, some in readings.items()}
    least = min(ranks.values())
    best = [entry for entry in scope.entries if ranks[entry] == least]
    points = [each.effect for each in judged if isinstance(each.effect, BreakEven)]
    even = [each.entries[each.nearest] for each in points if abs(each.estimate.value - each.null) <= each.margin]
    entries = best if len(best) < len(scope.entries) else even or best
    faults = _faults(scope, entries)
    entries = sorted(entries, key=faults.__getitem__)
    if len(entries) < len(scope.entries):
        return entries[0], "targets" if len(best) < len(scope.entries) else "even"
    tied = [entry for entry in entries[:_LOOKED_AT] if faults[entry][0] == faults[entries[0]][0]]
    present = [each for each in tied if play_alike(study.played, rules_of(study), rules_of(study, each.cell.changes))]
    return (present[0], "present") if present else (entries[0], "faults")


def _rank_on_targets(readings: Sequence[Judgement]) -> tuple[int, int, float]:
    """The fewest figures outside their targets, then the most that are surely inside, then the nearest."""
    gaps = [shortfall(each) for each in readings]
    return sum(gap > 0 for gap in gaps), -sum(each.verdict == "met" for each in readings), sum(gaps)


def _faults(scope: Scope, entries: Sequence[Entry]) -> dict[Entry, tuple[float, float]]:
    """How far each is surely off, for the bot that finds it worst; then how far off it looks to the study's own.

    Waste that every variant has does not choose among them.
    """
    series = {entry: [some.kept([entry])[0] for some in (scope.main, *scope.others([entry]))] for entry in entries}
    ceilings = {"unfinished_rate": MANY_UNFINISHED, "first_round_rate": EARLY_ENDINGS, "draw_rate": MANY_DRAWS}
    waste = {name: each.at_most for name, each in scope.measures.items() if each.at_most is not None}
    if not all(any(own.value(name) > most for name, most in waste.items()) for own, *_ in series.values()):
        ceilings |= waste
    return {
        entry: (
            max(_distance(scope, each, ceilings, surely=True) for each in all_),
            _distance(scope, all_[0], ceilings, surely=False),
        )
        for entry, all_ in series.items()
    }


def _distance(scope: Scope, figures: Figures, ceilings: dict[str, float], surely: bool) -> float:
    """The sum over the kinds of fault. A point of score counts for more where there are more sides to share them."""
    entry, worst = figures.entry, dict[str, float]()
    faults = [(name.partition(".")[0], name, 0.0, most, 1.0) for name, most in ceilings.items()]
    for whose in _contenders(scope, entry):
        name = figures.name_of(whose)
        size = scope.margin_for(name) / SHARE_MARGIN if scope.for_points else 1.0
        even, room = even_of(entry, name), SHARE_MARGIN * size * surely
        faults.append((re.split("[._]", whose)[0], name, even - room, even + room, 0.5 / entry.fair / size))
    for kind, name, least, most, scale in faults:
        low, high = figures.ends(name, sure=False) if surely else (figures.value(name),) * 2
        if math.isfinite(low + high):
            worst[kind] = max(worst.get(kind, 0.0), scale * (low - most), scale * (least - high))
    return sum(worst.values())


def _contenders(scope: Scope, entry: Entry) -> list[str]:
    """Those whose results should be even."""
    if not entry.scoring.has_rivals:
        return []
    factions = scope.main.measurer.store.schema.factions if entry.seating.dealt else ()
    sides = [*["first_player"] * scope.has_starter, *(f"side_{side}" for side in entry.scoring.first_sides)]
    return [*(sides if entry.mirror else ["bot_1"]), *(f"faction.{name}" for name in factions)]
