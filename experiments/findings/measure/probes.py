"""Figures that take series of their own to measure. An audit reports them, and a tuning can aim at them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ballast.experiments.findings.measure.effects import Read
from ballast.experiments.findings.measure.league import (
    League,
    duel_cells,
    duel_measure,
    duel_score,
    league_cells,
    stored_score,
)
from ballast.experiments.running.cells import Cell, Entry, rules_of
from ballast.experiments.schema.summary import Score
from ballast.experiments.statistics.estimates import Estimate, mean_of
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import POINTS, SHARE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.study import Study
from ballast.sim.cards import Listed
from ballast.sim.game import Gift
from ballast.sim.keys.sides import sides_alike
from ballast.sim.plain import bar_to_search
from ballast.strategies.catalogue import default_bot, with_option
from ballast.strategies.forbidding import as_forbidden

BAN = "ban."  # before a card's name


@dataclass(frozen=True)
class Probe:
    measure: Measure
    cells: Sequence[Cell]
    read: Read  # from the samples of those series
    label: str = ""  # what is given or forbidden
    personal: bool = False  # the study's own bot plays it, so another bot would give another figure
    # 1 or -1 where the figure is side 1's gain or loss, and `read` takes its result to be even without the change.
    one_sided: int = 0

    def against(self, samples: Sequence[Sample], usual: Sample) -> Estimate:
        """The figure, taking nothing on trust: `usual` is the series without the gift."""
        if not self.one_sided:
            return self.read(samples)
        return (samples[0].result("side_1") - usual.result("side_1")) * self.one_sided


@dataclass(frozen=True)
class Placed:
    """A probe whose series have their numbers."""

    probe: Probe
    entries: Sequence[Entry]

    def read(self, measurer: Measurer) -> Estimate:
        return self.probe.read(list(measurer.samples(self.entries)))

    def score(self, measurer: Measurer) -> Score:
        return stored_score(self.read(measurer), self.entries)


class Probes:
    """The probes of one series' rules and bot."""

    def __init__(self, study: Study, base: Cell) -> None:
        self.study, self.base, self.bot = study, base, base.bots[0]
        self.rules = rules_of(study, base.changes)
        self.scoring = scoring = study.played.scoring(self.rules)
        self.even = (sides_alike(self.rules) and self.rules.first is None) or not scoring.has_rivals
        self.fair = 0.0 if scoring.for_points else 1 / len(scoring.teams)
        self._points = "points" if scoring.for_points else f"points of {'score' if scoring.has_rivals else 'win rate'}"

    def _measure(self, name: str, label: str, meaning: str, change: bool) -> Measure:
        unit = POINTS if self.scoring.for_points else SHARE
        return Measure(name, label, meaning, unit, score=True, common=False, change=change)

    def all(self) -> dict[str, Probe]:
        probes = [*self.worths(), *self.reliances(), self.skill(), self.dominance()]
        return {probe.measure.name: probe for probe in probes if probe}

    def _each_side(self, offer: Callable[..., Sequence[Gift]]) -> list[list[Gift]]:
        """For each thing that every team can be given, each team's gift. Where sides are even, the first's will do."""
        teams = self.scoring.teams[: 1 if self.even else None]
        offers = [{gift.name: gift for gift in offer(self.rules, team[0])} for team in teams]
        return [[each[name] for each in offers] for name in offers[0] if all(name in each for each in offers)]

    def _given(self, gift: Gift, role: str) -> Cell:
        changes = dict(gift.changes)
        return replace(self.base, params=self.base.params | changes, changes=self.base.changes | changes, role=role)

    def worths(self) -> list[Probe]:
        """The score that a gift adds, over the sides. Their scores without it average to fair by construction."""
        probes = []
        for gifts in self._each_side(self.study.played.gifts):
            name, label = gifts[0].name, gifts[0].label
            meaning = f"The {self._points} that a side gains from {label}, which the others do not get."
            measure = self._measure(f"worth.{name}", f"worth of {label}", meaning, change=True)
            cells = [replace(self._given(gift, "worth"), bots=(self.bot,)) for gift in gifts]
            probes.append(Probe(measure, cells, self._gain, label, personal=True, one_sided=int(self.even)))
        return probes

    def reliances(self) -> list[Probe]:
        probes = []
        for verb in self.study.played.verbs:
            meaning = f"The {self._points} that a bot loses when it alone may not {verb}."
            measure = self._measure(f"reliance.{verb}", f"reliance on “{verb}”", meaning, change=True)
            bots = (with_option(self.bot, "forbid", verb), *[self.bot] * (len(self.scoring.teams) - 1))
            cell = replace(self.base, bots=bots, rotate=True, role="reliance")
            probes.append(
                Probe(measure, [cell], self._loss, verb, personal=True, one_sided=-(not self.scoring.has_rivals))
            )
        return probes

    def ban(self, cards: Sequence[Listed], bot: str | None = None) -> Probe:
        """Against a table of the usual bot. `bot` is the one that is banned, if it is another."""
        label = " and ".join(card.name for card in cards)
        meaning = f"The {self._points} that a side loses when it alone may not use {label}."
        measure = self._measure(f"{BAN}{label}", f"ban of {label}", meaning, change=True)
        if cards[0].without:
            gift = Gift(label, label, {key: to for e in cards if e.without for key, to in e.without(0).items()})
            cell = replace(self._given(gift, "ban"), bots=(self.bot,))
            return Probe(measure, [cell], self._lack, label, personal=True, one_sided=-1)
        banned = with_option(bot or self.bot, "forbid", as_forbidden(card.name for card in cards))
        cell = replace(self.base, bots=(banned, *[self.bot] * (len(self.scoring.teams) - 1)), rotate=True, role="ban")
        return Probe(measure, [cell], self._loss, label, personal=True, one_sided=-(not self.scoring.has_rivals))

    def _lack(self, samples: Sequence[Sample]) -> Estimate:
        return self._gain(samples) * -1

    def _gain(self, samples: Sequence[Sample]) -> Estimate:
        return _own_score(samples) - self.fair

    def _loss(self, samples: Sequence[Sample]) -> Estimate:
        return samples[0].result("bot_1") * -1 + self.fair

    def ladder(self) -> list[str]:
        """Bots from the weakest up."""
        levels = list(self.study.roster.levels)
        if not levels and self.bot != "random":
            levels = [with_option(self.bot, "blunder", "0.3"), self.bot]
        searches = self.study.search or not (levels or bar_to_search(self.study.played, self.rules))
        return ["random", *levels, *(["search"] if searches else [])]

    def duel(self, one: str, other: str) -> Probe:
        scale = duel_measure(self.scoring)
        label, even = f"{scale.label} of {one} against {other}", "0" if scale.change else "a half"
        measure = self._measure(
            "skill", label, f"The {label}; {even} means that skill makes no difference.", scale.change
        )
        return Probe(measure, duel_cells(replace(self.base, role="skill"), one, other, self.scoring), duel_score)

    def novice_and_expert(self) -> tuple[str, str]:
        ladder = [bot for bot in self.ladder() if bot != "search"]
        return (ladder[1], ladder[-1]) if len(ladder) > 2 else (self.ladder()[0], self.ladder()[-1])

    def skill(self) -> Probe | None:
        novice, expert = self.novice_and_expert()
        return self.duel(expert, novice) if expert != novice else None

    def handicaps(self) -> list[Probe]:
        """A novice's score, with each help, among experts."""
        (novice, expert), probes = self.novice_and_expert(), []
        for gifts in self._each_side(self.study.played.handicaps) if self.scoring.has_rivals else ():
            cells = [
                replace(
                    self._given(gift, "handicap"),
                    bots=tuple(novice if seat == side else expert for seat in range(len(self.scoring.teams))),
                    rotate=False,
                )
                for side, gift in enumerate(gifts)
            ]
            measure = self._measure(
                "handicap", f"score of {novice}", f"The score of {novice} with a help.", self.scoring.for_points
            )
            probes.append(Probe(measure, cells, _own_score, gifts[0].label))
        return probes

    def rivals(self) -> list[str]:
        roster = self.study.roster
        return list(dict.fromkeys([*roster.styles, default_bot(roster), *(["search"] if self.study.search else [])]))

    def dominance(self) -> Probe | None:
        styles, bots = self.study.roster.styles, self.rivals()
        if not styles or len(bots) < 2:
            return None

        def read(samples: Sequence[Sample]) -> Estimate:
            league = League(bots, samples)
            return league.score(*league.strongest(styles))

        scale = duel_measure(self.scoring)
        even = "0" if scale.change else "a half"
        meaning = f"The strongest style’s {scale.label} in its worst meeting; above {even}, it beats every other bot."
        measure = self._measure("dominance", f"strongest style’s worst {scale.label}", meaning, scale.change)
        return Probe(measure, league_cells(replace(self.base, role="dominance"), bots, self.scoring), read)


def _own_score(samples: Sequence[Sample]) -> Estimate:
    """The mean result of the team that each series favours: the first in the first series, and so on."""
    sides = samples[0].entry.scoring.first_sides
    return mean_of([sample.result(f"side_{side}") for side, sample in zip(sides, samples, strict=False)])
