"""What a study should lead on to: the questions that it left open, and the variant that did best."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.order import Order
from ballast.experiments.findings.measure.effects import Tier
from ballast.experiments.findings.measure.scope import SHARE_MARGIN, Scope
from ballast.experiments.findings.measure.series import EARLY_ENDINGS
from ballast.experiments.running.cells import Entry, rules_of
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.samples import Figures
from ballast.experiments.studies.changes import play_alike
from ballast.experiments.studies.study import Study

_LOOKED_AT = 50  # of the variants that are as sound as the best, in the search for the present rules


def open_questions(order: Order) -> list[Judgement]:
    """Of what was asked. A key is open only if nothing at all is known of it, not for the noise in one score."""
    asked = [each for each in order.first if each.effect.tier == Tier.ASKED or each.effect.topic == "effect"]
    return [each for each in asked if each.status == "uncertain"]


def best_series(
    scope: Scope, judged: Sequence[Judgement], study: Study
) -> tuple[Entry, Literal["targets", "faults", "present"]]:
    """The one that meets most targets, and of those the soundest. The present rules win a tie."""
    met = Counter[Entry]()
    for each in judged:
        if each.verdict:
            met[each.effect.entries[0]] += {"met": 1, "undecided": 0, "missed": -1}[each.verdict]
    most = max(met[entry] for entry in scope.entries)
    entries = [entry for entry in scope.entries if met[entry] == most]
    faults = {entry: _faults(scope, entry) for entry in entries}
    entries.sort(key=faults.__getitem__)
    if len(entries) < len(scope.entries):
        return entries[0], "targets"
    tied = [entry for entry in entries[:_LOOKED_AT] if faults[entry][0] == 0]
    present = [each for each in tied if play_alike(study.played, rules_of(study), rules_of(study, each.cell.changes))]
    return (present[0], "present") if present else (entries[0], "faults")


def _faults(scope: Scope, entry: Entry) -> tuple[float, float]:
    """How far it is surely off, for the bot that finds it worst; then how far off it looks to the study's own."""
    series = [some.kept([entry])[0] for some in (scope.main, *scope.others([entry]))]
    return max(_distance(scope, each, surely=True) for each in series), _distance(scope, series[0], surely=False)


def _distance(scope: Scope, figures: Figures, surely: bool) -> float:
    entry, room = figures.entry, SHARE_MARGIN * surely
    scores = ["first_player_score", *(f"side_{side + 1}_score" for side in range(entry.sides))]
    ranges = dict.fromkeys(scores if entry.mirror else ["bot_1_score"], (entry.fair - room, entry.fair + room))
    ranges |= {"unfinished_rate": (0.0, MANY_UNFINISHED), "first_round_rate": (0.0, EARLY_ENDINGS)}
    ranges |= {name: (0.0, each.at_most) for name, each in scope.measures.items() if each.at_most is not None}
    worst: dict[str, float] = {}  # of each family
    for name, (least, most) in ranges.items():
        low, high = figures.ends(name, sure=False) if surely else (figures.value(name),) * 2
        family = "side" if name.startswith("side_") else name.partition(".")[0]
        if math.isfinite(low + high):
            worst[family] = max(worst.get(family, 0.0), low - most, least - high)
    return sum(worst.values())
