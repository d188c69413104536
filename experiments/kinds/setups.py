"""A search for set-ups: how should I lay out my pieces?"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ballast.experiments.findings.judge.budget import judge
from ballast.experiments.findings.judge.judgement import Judgement, stated_ends
from ballast.experiments.findings.measure.effects import Effect, Opinion, Tier
from ballast.experiments.findings.measure.league import duel_measure
from ballast.experiments.findings.measure.scope import SHARE_MARGIN
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.running.cells import MAIN, SECOND, Cell, Entry, rules_of
from ballast.experiments.running.rows import Schema
from ballast.experiments.schema.setups import TOPIC, Meeting, SetUps
from ballast.experiments.setups import answer
from ballast.experiments.setups.arena import Arena
from ballast.experiments.setups.finals import MIX, TITLES, Finals, Test
from ballast.experiments.setups.search import Search
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError
from ballast.sim.keys.params import fields_of
from ballast.strategies.catalogue import split_spec, with_option
from ballast.strategies.drafting import FACES, DraftingRoster

DEFAULT_TRIALS = 400
_PART_FOR_OTHERS = 2  # other bots play one game in so many


class Setups(Kind):
    """`games` is for the finals only, so that more can be added without changing the search."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if not isinstance(study.roster, DraftingRoster):
            raise InputError(
                f"{study.played.title} offers no set-ups to search: its bots take no drawn layout. "
                "To compare ways of playing it, use a tournament."
            )
        self.drafter, self.bot = study.roster.drafter(rules_of(study)), self.bots[0]
        self._check_bots()
        self.usual = self.cells.add(self.cell(role="baseline"))
        drawn = self.drafter.spell([(self.drafter.draw(Random(0)), range(1, FACES + 1))])
        self.settle([self.cells.check(Cell(bots=(with_option(self.bot, self.drafter.own_option, drawn), self.bot)))])
        self._drop_seat_advice()
        read = {value for spec in (self.bot, study.second_opinion or "") for value in split_spec(spec)[1].values()}
        self._prefix = next(p for n in range(len(read) + 1) for p in ["new-" * n] if not read & self._files(p))
        self._found: tuple[Finals, Arena] | None = None
        self._entries: dict[Test, Entry] = {}
        self._others: dict[str, Entry] = {}
        self.question = "How should I set up, against a rival that knows my habits?"

    def _check_bots(self) -> None:
        if len(set(self.bots)) > 1:
            raise InputError("A search for set-ups takes one bot, which plays both sides. Give --bot once.")
        for spec in (self.bot, *(each.for_(self.bot) for each in self.panel.members if self.panel.asked)):
            if not self._takes_layouts(spec):
                able = ", ".join(bot.name for bot in self.study.roster.bots if self._takes_layouts(bot.name))
                raise InputError(f"{spec} cannot set up by a layout. Choose a bot that can: {able}.")

    def _drop_seat_advice(self) -> None:
        """Each side has layouts of its own here, so changing sides is what is meant."""
        for warning in [each for each in self.cells.warnings if "--seats" in each]:
            del self.cells.warnings[warning]

    def _takes_layouts(self, spec: str) -> bool:
        options = fields_of(self.study.entrant(spec).bot.options)
        return self.drafter.own_option in options and self.drafter.knowing_option in options

    @staticmethod
    def _files(prefix: str) -> set[str]:
        return {prefix + name for name in (MIX, *TITLES)}

    def may_change(self, key: str) -> bool:
        """The layouts that are found join the study's files, so that their games replay."""
        return key.startswith("files.") and key.removeprefix("files.") in self._files(self._prefix)

    def schema(self) -> Schema:
        return replace(super().schema(), stride=1 + len(Test) + len(self.panel.members))

    def shown(self) -> Sequence[Entry]:
        return [entry for entry in self.cells.entries if entry.cell.role == MAIN]

    def play(self, experimenter: Experimenter) -> None:
        study, arena = self.study, Arena(self.cells, experimenter, self.drafter, self.bot)
        styles = [each for each in study.roster.styles if each != study.entrant(self.bot).bot.name]
        search = Search(arena, study.trials or DEFAULT_TRIALS, study.seed)
        finals = Finals.found_by(
            search, self.drafter, self.bot, list(filter(self._takes_layouts, styles)), self._prefix
        )
        study.files.update(finals.played_files())
        for test in finals.meetings:
            role = MAIN if test in (Test.USUAL, Test.REPLY) else TOPIC
            self._entries[test] = self.cells.add(Cell(bots=finals.bots(test), role=role), share=True)
        for member in self.panel.members:
            if self._takes_layouts(bot := member.for_(self.bot)):
                bots = with_option(bot, self.drafter.own_option, finals.file_of(finals.mix)), self._as_usual(bot)
                self._others[member.name] = self.cells.add(Cell(bots=bots, role=SECOND))
        self._drop_seat_advice()
        fewer = -(-self.games // (1 if self.panel.asked else _PART_FOR_OTHERS))
        experimenter.play(
            dict.fromkeys([self.usual, *self._others.values()], fewer)
            | dict.fromkeys(self._entries.values(), self.games)
        )
        self._found = finals, arena

    def _as_usual(self, other: str) -> str:
        """If the study's bot has a layout, that is the set-up to beat for the other bots too."""
        own = split_spec(self.bot)[1].get(self.drafter.own_option)
        return with_option(other, self.drafter.own_option, own) if own else other

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        if not self._found:
            return Conclusion()
        (finals, arena), effects = self._found, {test: self._effect(test, measurer) for test in self._entries}
        by_effect = {id(each.effect): each for each in judge(effects.values())}
        judged = {test: by_effect.get(id(each)) or _unknown(each) for test, each in effects.items()}
        meetings = [
            Meeting(
                label=finals.label(test), cell=self._entries[test].index, unfinished=each.effect.estimate.unfinished
            ).at(each.value, *each.ends)
            for test, each in judged.items()
        ]
        section = SetUps(
            file=finals.file_of(finals.mix), mix=finals.in_the_mix(), others=finals.others(), meetings=meetings,
            legend=dict(self.drafter.legend()), secrets=list(self.drafter.secrets()), tried=arena.layouts,
            games=arena.games,
        )  # fmt: skip
        found = answer.findings(finals, judged)
        open_ones = [each for each in [judged[Test.USUAL]] if each.status == "uncertain"]
        step = steps.with_more_games(self.study, self.games, open_ones, folder) or self._step(section.file, folder)
        return Conclusion(found, len(found), step, {TOPIC: section}, files=finals.files())

    def _effect(self, test: Test, measurer: Measurer) -> Effect:
        entry, others = self._entries[test], self._others if test is Test.USUAL else {}
        opinions = [Opinion(bot, measurer.sample(each).result("bot_1"), [each]) for bot, each in others.items()]
        return Effect(
            topic=TOPIC, subject=test.name, measure=duel_measure(entry.scoring), players=self.bot, null=answer.EVEN,
            estimate=measurer.sample(entry).result("bot_1"), margin=SHARE_MARGIN, entries=[entry],
            tier=Tier.ASKED if test is Test.USUAL else Tier.MAIN,
            opinions=[each for each in opinions if each.estimate.known],
        )  # fmt: skip

    def _step(self, file: str, folder: str) -> steps.Step:
        if "," in folder:  # a bot's options cannot hold one
            return steps.audit(self.study, "Look for faults in the rules.", folder, {})
        bots = with_option(self.bot, self.drafter.own_option, f"{folder}/{file}"), self.bot
        step = steps.on_rules(self.study, "Check the mix on other seeds.", "sweep", folder, {}, bots)
        return replace(step, arguments=(*step.arguments, "--seed", str(self.study.seed ^ 3)))


def _unknown(effect: Effect) -> Judgement:
    """Of a meeting in which no game ended."""
    return Judgement(effect, "uncertain", effect.estimate.value, stated_ends(effect, effect.estimate, effect.level))
