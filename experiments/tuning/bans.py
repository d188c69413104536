"""Targets on bans: which cards they name, with `ban.*` for all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ballast.experiments.findings.measure.probes import BAN, Probes
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import Study
from ballast.sim.cards import Listed
from ballast.sim.engine.card_sets import find_card
from ballast.sim.errors import InputError, quote
from ballast.sim.keys.card import key_name
from ballast.sim.keys.values import fold

FEW_CARDS = 3

_EVERY = "*"


@dataclass
class Bans:
    targets: list[Target] = field(default_factory=list)  # all of the study's, with each ban under its proper name
    cards: dict[str, Listed] = field(default_factory=dict)  # by the name of the metric
    measures: dict[str, Measure] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, study: Study, scouts: Sequence[Probes], own: Mapping[str, Measure]) -> "Bans":
        """The first scout has the present rules. A metric of the game's own keeps its name."""
        bans, taken = cls(), set(map(fold, own))
        typed = {each: _card_in(each) for each in study.targets if fold(each.metric) not in taken}
        named = {
            each: bans._add(*bans._find(name, scouts)) for each, name in typed.items() if name not in (None, _EVERY)
        }
        if len(bans.cards) < len(named):
            twice = next(name for name in bans.cards if list(named.values()).count(name) > 1)
            raise InputError(f"{twice} is given twice. Keep one.")
        for target in study.targets:
            if typed.get(target) == _EVERY:
                others = [
                    card for card in scouts[0].cards.cards if card.copies != 0 and BAN + card.name not in bans.cards
                ]
                bans.targets += [replace(target, metric=bans._add(scouts[0], card)) for card in others]
            else:
                bans.targets.append(replace(target, metric=named.get(target, target.metric)))
        if clash := next((name for name in bans.cards if name in own), None):
            raise InputError(
                f"The game has a metric of its own called {clash}, so that cannot be a ban too. Rename it."
            )
        if not bans.cards and _EVERY in typed.values():
            raise InputError(
                f"{BAN}{_EVERY} stands for no target, as these rules have no {scouts[0].cards.noun} to ban."
            )
        return bans

    @cached_property
    def many(self) -> dict[str, str]:
        """The cards' names, if they are too many to tell of one by one."""
        return {metric: card.name for metric, card in self.cards.items() if len(self.cards) > FEW_CARDS}

    def _find(self, name: str | None, scouts: Sequence[Probes]) -> tuple[Probes, Listed]:
        """By its name, or as a key spells it. It may be one that only some candidates have."""
        assert name is not None
        for scout in scouts:
            alike = (card for card in scout.cards.cards if key_name(card.name) == key_name(name))
            if card := scout.cards.by_name.get(name) or next(alike, None):
                return scout, card
        card = find_card(scouts[0].study.played, scouts[0].cards, name)
        if card.name not in scouts[0].cards.by_name:
            self.warnings.append(f"No random game had the action {quote(name)}. If it is misspelt, its ban will be 0.")
        return scouts[0], card

    def _add(self, scout: Probes, card: Listed) -> str:
        measure = scout.ban([card]).measure
        self.cards[measure.name], self.measures[measure.name] = card, measure
        return measure.name


def _card_in(target: Target) -> str | None:
    return target.metric[len(BAN) :].strip() if fold(target.metric).startswith(BAN) else None
