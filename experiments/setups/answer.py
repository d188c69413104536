"""The finals in words: what the mix scores, what a rival can do about it, and whether one layout is enough."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.schema.findings import Finding, Opinion
from ballast.experiments.schema.setups import TOPIC
from ballast.experiments.setups.arena import Rival
from ballast.experiments.setups.finals import Finals, Test
from ballast.experiments.statistics.estimates import MANY_UNFINISHED, Case
from ballast.experiments.statistics.measures import SHARE

EVEN = 0.5


def findings(finals: Finals, judged: Mapping[Test, Judgement]) -> list[Finding]:
    told = [(Test.USUAL, _Telling.usual), (Test.REPLY, _Telling.known)]
    told += [(Test.SINGLE, _Telling.single), (Test.TRAIT, _Telling.trait)]
    return [tell(_Telling(finals, judged)) for test, tell in told if test in judged]


def _way(judged: Judgement) -> int:
    """1 or -1 if the score is shown to be over or under even."""
    return 0 if judged.own != "established" else 1 if judged.value > EVEN else -1


@dataclass
class _Telling:
    """One finding."""

    finals: Finals
    judged: Mapping[Test, Judgement]
    evidence: Evidence = field(default_factory=Evidence)
    quoted: list[Test] = field(default_factory=list)

    def usual(self) -> Finding:
        judged, size, bot = self.judged[Test.USUAL], len(self.finals.mix), self.finals.bot
        what = f"A mix of {size} layouts, chosen by a die," if size > 1 else "A single layout, as no mix did better,"
        verb = {1: "beats", 0: "is not shown to beat", -1: "loses to"}[_way(judged)]
        score = self._score(Test.USUAL)
        point = f"{what} {verb} {bot}’s own set-up: it scores {score} on fresh games, with {bot} playing both."
        views = [f"{self.evidence.of(judged.effect).view(each)} with {each.bot}" for each in judged.views]
        doubt = "It depends on the players: it" if judged.holds is False else "It"
        others = f"{doubt} scores {phrases.listed(views)} playing both." if views else ""
        return self._finding(Test.USUAL, "mix", [point, others])

    def known(self) -> Finding:
        finals, way = self.finals, _way(self.judged[Test.REPLY])
        verb = {1: "still loses to", 0: "is not shown to beat", -1: "can beat"}[way]
        parts = [
            f"A rival that knows the habit, and plays as {finals.bot} does, {verb} the mix.",
            f"The mix scores {self._score(Test.REPLY)} against the best reply found, {self._rival(Test.REPLY)}.",
            "No mix can do better than even there, as a rival could copy it." * (way < 1),
            f"If the rival knows the habit but keeps its own set-up, the mix scores {self._score(Test.KNOWN)}.",
        ]
        if Test.STYLED in self.judged:
            style, score = finals.meetings[Test.STYLED][1].bot, self._score(Test.STYLED)
            parts += [f"If it may choose its style too, it plays as {style} does, and the mix scores {score}."]
        return self._finding(Test.REPLY, "rival", parts)

    def single(self) -> Finding:
        way, file = _way(self.judged[Test.SINGLE]), self.finals.file_of(self.finals.meetings[Test.SINGLE][0])
        opening = {
            1: "One layout beats even the best reply that was found",
            0: "No one layout is shown to beat everything",
            -1: "No one layout that was found beats everything",
        }[way]
        score, rival = self._score(Test.SINGLE), self._rival(Test.SINGLE)
        point = f"{opening}. The best single one, {file}, scores {score} against the best reply found, {rival}."
        return self._finding(Test.SINGLE, "single", [point], problem=way > 0, good=way < 0)

    def trait(self) -> Finding:
        drafter, way = self.finals.drafter, _way(self.judged[Test.TRAIT])
        trait = f"{drafter.trait} ({drafter.trait_means})"
        opening = {
            1: f"{phrases.capital(trait)} beats even the best reply that was found without one.",
            0: f"{phrases.capital(trait)} is not shown to beat everything.",
            -1: f"No layout that was found with {trait} beats everything.",
        }[way]
        file = self.finals.file_of(self.finals.meetings[Test.TRAIT][0])
        parts = [
            opening,
            f"The best with one, {file}, scores {self._score(Test.TRAIT)} against the best reply found",
            f"without one, {self._rival(Test.TRAIT)}.",
        ]
        return self._finding(Test.TRAIT, drafter.trait, parts, problem=way > 0, good=way < 0)

    def _score(self, test: Test) -> str:
        self.quoted.append(test)
        return self.evidence.of(self.judged[test].effect).own(self.judged[test], self.finals.label(test))

    def _rival(self, test: Test) -> str:
        rival: Rival = self.finals.meetings[test][1]
        knowing = (
            f"played knowing {self.finals.drafter.known}"
            if rival.knows
            else "which did best without using what it knows"
        )
        return f"{self.finals.file_of(rival.mix)}, {knowing}"

    def _unfinished(self, test: Test) -> str:
        """Where they could matter, what the score would be with none of them won."""
        estimate = self.judged[test].effect.estimate
        share = max(self.judged[each].effect.estimate.unfinished for each in self.quoted)
        text = self.evidence.fact("Unfinished", phrases.unfinished_aside(share, several=len(self.quoted) > 1))
        if estimate.unfinished <= MANY_UNFINISHED:
            return text if share >= phrases.SHOWN_UNFINISHED or test is Test.USUAL else ""
        least, most = (phrases.amount(estimate.cases[case], SHARE, 0) for case in (Case.LEAST, Case.MOST))
        ends = self.evidence.fact("With those all lost, or all won", f"{least} to {most}")
        return f"{text} With those all lost, or all won, the first score would run from {ends}."

    def _finding(
        self, test: Test, subject: str, parts: Sequence[str], problem: bool = False, good: bool = False
    ) -> Finding:
        judged, text = self.judged[test], phrases.sentences(*parts, self._unfinished(test))
        opinions = [Opinion(bot=each.bot, agrees=each.agrees).at(each.value, *each.ends) for each in judged.views]
        found = Finding(
            topic=TOPIC, subject=subject, metric=judged.effect.measure.name, status=judged.status, text=text,
            established=judged.status == "established", problem=problem, good=good, holds=judged.holds,
            opinions=opinions, second_opinion=next(iter(opinions), None), unfinished=judged.effect.estimate.unfinished,
            cells=[entry.index for each in self.quoted for entry in self.judged[each].effect.entries],
            evidence=self.evidence.written(),
        )  # fmt: skip
        return found.at(judged.value, *judged.ends)
