"""The rules in force as sections of plain text, for any game: for the table in a browser, and for print."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from ballast.reports.rulebook import any_game
from ballast.sim.keys.overlay import default_of
from ballast.sim.keys.params import Rules
from ballast.sim.wording.parts import RulesSheet, Section, filled
from ballast.sim.wording.terms import ENGLISH, Term
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin, find_game


def rulebook(origin: Origin, rules: Rules) -> list[dict[str, Any]]:
    """For a screen. What differs from the usual comes first, for those who know the game."""
    game, usual = find_game(origin), default_of(type(rules))
    if game.rulebook:
        book = game.rulebook(rules, ENGLISH.language)
        changes, sections = _changes(book.terms, game.rulebook(usual, ENGLISH.language).terms), book.on_screen
    else:
        changes = _own_changes(rules)
        sections = any_game.sections(origin, rules, not changes.rows, ENGLISH)
    return [asdict(each) for each in filled([changes, *sections])]


def rules_sheet(origin: Origin, rules: Rules, language: str) -> RulesSheet:
    """For people with paper pieces and no referee."""
    game, say = find_game(origin), Voice(language, on_paper=True)
    if game.rulebook:
        book = game.rulebook(rules, language)
        return RulesSheet(book.title, book.on_paper)
    return RulesSheet(game.title, filled(any_game.sections(origin, rules, not _own_changes(rules).rows, say)))


def _own_changes(rules: Rules) -> Section:
    usual = default_of(type(rules))
    return _changes(any_game.terms(rules, usual), any_game.terms(usual, rules))


def _changes(terms: Iterable[Term], usual_terms: Iterable[Term]) -> Section:
    usual, rows = {term.label: term for term in usual_terms}, []
    for term in terms:
        old = usual.get(term.label, Term(term.label, term.missing))
        if term.bears and (term.value, term.whole) != (old.value, old.whole):
            rows.append((term.label, term.value, "another" if old.value == term.value else old.value))
    return Section("What is different this time", (), ("Rule", "This time", "Usually"), tuple(rows))
