"""Figures that take series of their own to measure. An audit reports them, and a tuning can aim at them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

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
from ballast.experiments.statistics.estimates import Case, Estimate, mean_of
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import POINTS, SHARE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.changes import play_alike
from ballast.experiments.studies.study import Study
from ballast.sim.cards import CardSet, Listed
from ballast.sim.engine.card_sets import cards_of, find_card
from ballast.sim.errors import InputError
from ballast.sim.game import Gift
from ballast.sim.keys.sides import sides_alike
from ballast.sim.plain import bar_to_search
from ballast.sim.result import Scoring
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
    # A sharper figure, from its one series and the usual bot's games on the same deals.
    paired: Callable[[Sample, Sample], Estimate] | None = None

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

    @cached_property
    def cards(self) -> CardSet:
        return cards_of(self.study.played, self.rules)

    def named(self, names: Sequence[str]) -> dict[str, Probe]:
        """Those of them that these rules have."""
        found = {} if all(name.startswith(BAN) for name in names) else self.all()
        for name in (each for each in names if each.startswith(BAN)):
            with suppress(InputError):
                found[name] = self.ban([find_card(self.study.played, self.cards, name.removeprefix(BAN))])
        return {name: found[name] for name in names if name in found}

    def all(self) -> dict[str, Probe]:
        """But for the bans, of which there may be thousands."""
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
        probes, dormant = [], self.study.played.dormant(self.rules)
        for verb in (each for each in self.study.played.verbs if each not in dormant):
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
        meaning = f"The {self._points} that {banned_one(self.scoring)} loses when it alone may not use {label}."
        measure = self._measure(f"{BAN}{label}", f"ban of {label}", meaning, change=True)
        if cards[0].without:
            side = self._owner(cards)
            return Probe(measure, [self._without(cards, side)], self._lack, label, True, one_sided=1 if side else -1)
        banned = with_option(bot or self.bot, "forbid", as_forbidden(card.name for card in cards))
        cell = replace(self.base, bots=(banned, *[self.bot] * (len(self.scoring.teams) - 1)), rotate=True, role="ban")
        if not self.scoring.has_rivals:
            return Probe(measure, [cell], self._loss, label, personal=True, one_sided=-1)
        return Probe(measure, [cell], self._loss, label, personal=True, paired=None if bot else self._paired_loss)

    def _paired_loss(self, banned: Sample, usual: Sample) -> Estimate:
        return below_fair(banned.result("bot_1"), usual.result("bot_1"), self.fair)

    def _without(self, cards: Sequence[Listed], side: int) -> Cell:
        changes = {key: to for card in cards if card.without for key, to in card.without(side).items()}
        return replace(self._given(Gift("", "", changes), "ban"), bots=(self.bot,))

    def _owner(self, cards: Sequence[Listed]) -> int:
        """The first side, unless it has none of them and its one rival has. That side's loss is then its gain."""
        if self.even or self.scoring.sides != 2:
            return 0
        return int(play_alike(self.study.played, self.rules, rules_of(self.study, self._without(cards, 0).changes)))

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


def banned_one(scoring: Scoring) -> str:
    """Partners are banned together."""
    return "a team" if scoring.has_partners else "a side"


def below_fair(own: Estimate, free: Estimate, fair: float) -> Estimate:
    """Without the ban the score is known to be fair, so how far it was from that on the same deals is luck.

    The banned side had a part of that luck too: all of it, if it never came to want the card.
    """
    ours, theirs = own.influence[:, Case.FINISHED], free.influence[:, Case.FINISHED]
    part = float(np.clip(np.nan_to_num(ours @ theirs / max(theirs @ theirs, 1e-18)), 0, 1))
    return (free - fair) * part - own + fair


def _own_score(samples: Sequence[Sample]) -> Estimate:
    """The mean result of the team that each series favours: the first in the first series, and so on."""
    sides = samples[0].entry.scoring.first_sides
    return mean_of([sample.result(f"side_{side}") for side, sample in zip(sides, samples, strict=False)])
