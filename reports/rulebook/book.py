"""The rules in force as sections of plain text, for any game."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from ballast.reports.rulebook import any_game
from ballast.sim.games.naval.rulebook import book as naval
from ballast.sim.games.naval.rulebook import terms as naval_terms
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.partial_turn.rulebook import book as partial_turn
from ballast.sim.games.partial_turn.rulebook import terms as partial_turn_terms
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import default_of
from ballast.sim.keys.params import Rules
from ballast.sim.wording.parts import RulesSheet, Section, Term
from ballast.strategies.catalogue import Origin, find_game


def rulebook(origin: Origin, rules: Rules) -> list[dict[str, Any]]:
    usual: Any = default_of(type(rules))
    if origin.code is None and isinstance(rules, NavalRules):
        changes, sections = _changes(naval_terms.terms(rules), naval_terms.terms(usual)), naval.sections(rules)
    elif origin.code is None and isinstance(rules, PartialTurnRules):
        changes = _changes(partial_turn_terms.terms(rules), partial_turn_terms.terms(usual))
        sections = partial_turn.sections(rules)
    else:
        changes = _changes(any_game.terms(rules, usual), any_game.terms(usual, rules))
        sections = any_game.sections(origin, rules, is_usual=not changes.rows)
    return [asdict(each) for each in [*[changes] * bool(changes.rows), *sections] if each.paragraphs or each.rows]


def _changes(terms: Iterable[Term], usual_terms: Iterable[Term]) -> Section:
    usual, rows = {term.label: term for term in usual_terms}, []
    for term in terms:
        old = usual.get(term.label, Term(term.label, term.missing))
        if term.bears and (term.value, term.whole) != (old.value, old.whole):
            rows.append((term.label, term.value, "another" if old.value == term.value else old.value))
    return Section("What is different this time", (), ("Rule", "This time", "Usually"), tuple(rows))


def rules_sheet(origin: Origin, rules: Rules, language: str) -> RulesSheet:
    return RulesSheet(find_game(origin).title, tuple(Section(**each) for each in rulebook(origin, rules)))
