"""Which of many cards a tuning tells of: those that it changed or that still miss. The rest get one sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.targets import shortfall
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.findings.say.findings import remark
from ballast.experiments.schema.findings import Finding
from ballast.experiments.studies.grid import Axis
from ballast.experiments.tuning.bans import Bans
from ballast.experiments.tuning.dials import Dial
from ballast.experiments.tuning.finals import Finalist

_MOST_FIRST = 5  # cards on the first screen
_MOST_NAMED = 6


@dataclass
class RollCall:
    cell: int
    first: list[Judgement]
    later: list[Judgement] = field(default_factory=list)
    quiet: list[Judgement] = field(default_factory=list)  # unchanged, and in range
    names: Mapping[str, str] = field(default_factory=dict)
    stuck: list[str] = field(default_factory=list)  # cards that no value brought into range

    @classmethod
    def of(
        cls,
        judged: Sequence[Judgement],
        best: Finalist,
        bans: Bans,
        dials: Mapping[str, Sequence[Dial]],
        axes: Sequence[Axis],
    ) -> "RollCall":
        keys = {each.key for each in best.changes}
        changed = {name for name, some in dials.items() if any(keys & axes[e.axis].changes[0].keys() for e in some)}
        roll, told = cls(best.candidate.own.index, [], names=bans.many), list[Judgement]()
        for each in judged:
            name = each.effect.measure.name
            is_news = each.verdict != "met" or name in changed
            (roll.first if name not in bans.many else told if is_news else roll.quiet).append(each)
            if each.standing != "met" and name in dials and all(dial.spent for dial in dials[name]):
                roll.stuck.append(bans.cards[name].name)
        told.sort(key=lambda each: (each.verdict != "missed", -shortfall(each), _metric(each) not in changed))
        roll.first, roll.later = [*told[:_MOST_FIRST], *roll.first], told[_MOST_FIRST:]
        return roll

    def summed_up(self) -> list[Finding]:
        evidence, parts = Evidence(), []
        for verdict, lead in (("met", "Also changed, and now in range"), ("missed", "Also out of range"),
                              ("undecided", "Also not shown to be in range")):  # fmt: skip
            if some := [self.names[_metric(each)] for each in self.later if each.verdict == verdict]:
                parts.append(f"{lead}: {evidence.fact(lead, phrases.listed(some, _MOST_NAMED))}.")
        if self.quiet:
            count = evidence.fact("In range with no change of their own", f"{len(self.quiet):,}")
            other = " other" * (len(self.quiet) < len(self.names))
            bans = f"The{other} {count} bans are" if len(self.quiet) > 1 else f"The{other} ban is"
            parts.append(f"{bans} in range, with no change of {'their' if len(self.quiet) > 1 else 'its'} own.")
        if self.stuck:
            stuck = evidence.fact("Not mended by any value", phrases.listed(self.stuck, _MOST_NAMED, "or"))
            parts.append(f"No value was found that brings {stuck} into range. Allow others, or widen the target.")
        return [replace(remark("bans", " ".join(parts), [self.cell]), evidence=evidence.written())] if parts else []


def _metric(judged: Judgement) -> str:
    return judged.effect.measure.name
