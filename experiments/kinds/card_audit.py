"""The audit's topic `cards`: which card is broken, and what should it cost?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.judge.cards import charges
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.cards.claims import suspicions
from ballast.experiments.findings.measure.cards.inquiry import Inquiry
from ballast.experiments.findings.measure.cards.prices import Pricer
from ballast.experiments.findings.measure.cards.trials import ROLE, Trials
from ballast.experiments.findings.measure.effects import Effect
from ballast.experiments.findings.measure.probes import Probes
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.findings.measure.topics import Topic
from ballast.experiments.findings.say.card_table import card_table, first_figures, summing_up
from ballast.experiments.findings.say.cards import CardVoice
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measures import TURNS, Measure
from ballast.experiments.statistics.usage import Usage
from ballast.experiments.studies.card_sheets import sheets_with
from ballast.experiments.studies.study import DEFAULT_EFFORT, DEFAULT_GAMES, Study
from ballast.sim.cards import Listed
from ballast.sim.engine.card_sets import cards_of
from ballast.sim.errors import InputError
from ballast.sim.game import Game
from ballast.sim.keys.card import MOST_KINDS
from ballast.strategies.catalogue import with_option
from ballast.strategies.training.options import LEVELS, TrainedOptions

_EFFORT = 0.5
_FIRST_EFFORT, _WORTH_A_FIRST_LOOK, _FIRST_GAMES = 0.06, 0.3, 500
_MOST_LEADING = 10
_SLOPPY = "0.3"  # the blunders of the weaker player, where a game has no levels


def with_effort_for_cards(study: Study) -> Study:
    """An audit of cards alone trains new bots for each round of prices, so by default it trains each less."""
    return study.model_copy(update={"effort": _EFFORT}) if study.effort is None else study


def card_player(study: Study, usual: str) -> str:
    """Which cards are worth having must not rest on a bot that nobody chose and that cannot adapt."""
    trained = study.trained()
    if study.bots or not trained or study.entrant(usual).needs_training:
        return usual
    base = study.entrant(trained).base
    return usual if base and base.plays_as(study.entrant(usual)) else trained


class Cards(Topic):
    def plan(self) -> None:
        study = self.cells.study
        self.bot = card_player(study, self.probes.bot)
        self.base = replace(self.probes.base, bots=(self.bot,), rotate=True, role=ROLE)
        self.entries = [self.cells.add(self.base, share=True)]
        self.cards = cards_of(study.played, self.probes.rules)
        if not 0 < len(self.cards.cards) <= MOST_KINDS:
            raise InputError(
                f"only: cards takes a game with 1 to {MOST_KINDS:,} {self.cards.noun}s, and this one has "
                f"{len(self.cards.cards):,}. The topic reliance measures each verb."
            )
        self._probes = Probes(study, self.base)
        self._inquiry: Inquiry | None = None
        self._pricer: Pricer | None = None

    def first_look(self, experimenter: Experimenter) -> None:
        """Before a long training, a short one."""
        entrant = self.cells.study.entrant(self.bot)
        if entrant.needs_training and vars(entrant.options)["effort"] >= _WORTH_A_FIRST_LOOK and not entrant.target:
            quick = with_option(with_option(self.bot, "effort", f"{_FIRST_EFFORT:g}"), "trainings", "1")
            entry = self.cells.check(replace(self.base, bots=(quick,)))
            if text := first_figures(Usage.of(experimenter.runner, entry, _FIRST_GAMES, self.cards.by_name, {})):
                experimenter.runner.watcher.first_figures(text)

    def inquire(self, experimenter: Experimenter, scope: Scope) -> None:
        study, own = self.cells.study, experimenter.measurer.sample(self.entries[0])
        trials = Trials(self.cells, experimenter, DEFAULT_EFFORT if study.effort is None else study.effort)
        margin = self.margin(scope.scaled_to([own]))
        inquiry = Inquiry(
            trials, self.base, self.cards, study.games or DEFAULT_GAMES, margin, isinstance(study.played, Game)
        )
        inquiry.count(self._weaker(), own.totals[TURNS] / own.games)
        inquiry.screen()
        inquiry.retest()
        self._inquiry = inquiry

    def _weaker(self) -> list[str]:
        study = self.cells.study
        if study.entrant(self.bot).bot.options is TrainedOptions:
            return [with_option(self.bot, "level", str(level)) for level in range(1, len(LEVELS))]
        if study.is_random(self.bot):
            return []
        levels = [each for each in study.roster.levels if not study.entrant(each).plays_as(study.entrant(self.bot))]
        return levels[:1] or [with_option(self.bot, "blunder", _SLOPPY)]

    def _ban(self, name: str) -> Measure:
        return self._probes.ban([Listed(name)]).measure

    def effects(self, scope: Scope) -> Iterator[Effect]:
        return suspicions(self._inquiry, self._ban) if self._inquiry else iter(())

    def price(self, judged: Sequence[Judgement]) -> None:
        if self._inquiry and self.cards.meant_level:
            needs_training = self.cells.study.entrant(self.bot).needs_training
            named = charges(judged)
            faults = {name: each.fault for name, each in named.items() if each.leads}
            pricer = Pricer(
                self._inquiry, faults, named, with_option(self.bot, "trainings", "1") if needs_training else self.bot
            )
            pricer.run()
            self._pricer = pricer

    def add_to(self, conclusion: Conclusion, judged: Sequence[Judgement], folder: str) -> None:
        """Its faults go after the audit's other problems, and the rest of what leads after the audit's own."""
        if not (inquiry := self._inquiry):
            return
        pricings = {each.card.name: each for each in self._pricer.pricings} if self._pricer else {}
        voice = CardVoice(inquiry, self._ban, charges(judged), judged, pricings)
        found = [voice.finding(name) for name in dict.fromkeys([*voice.charges, *inquiry.screened])]
        first = [each for each in found if each.status != "measured"][:_MOST_LEADING]
        leading = [*conclusion.findings[: conclusion.leading], *first, summing_up(voice)]
        rest = [*conclusion.findings[conclusion.leading :], *(each for each in found if each not in first)]
        conclusion.findings = [*sorted(leading, key=lambda each: (not each.problem, not each.good)), *rest]
        conclusion.leading, sheets = len(leading), dict[str, bytes]()
        fair = {name: each.best for name, each in pricings.items() if each.final and each.final.in_line}
        if self._pricer and fair:
            study, changes = self.cells.study, self._pricer.changes(fair)
            sheets, notes = sheets_with(study, changes, folder)
            conclusion.files = {**conclusion.files, **sheets}
            conclusion.notes += notes
            step = steps.on_rules(study, "Check the cards at those costs.", "audit", folder, changes, study.bots[:1])
            conclusion.step = replace(step, arguments=(*step.arguments, "--only", ROLE))
        conclusion.sections["cards"] = card_table(voice, list(sheets))
