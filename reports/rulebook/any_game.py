"""The rules of a user's game or one of OpenSpiel's, from what it declares anyway."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.sim.engine.narration import listed
from ballast.sim.keys.card import card_fields
from ballast.sim.keys.card_cells import as_cell
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.params import Parameter, Rules, parameters, unset_values
from ballast.sim.keys.sides import FACTIONS, factions_of, teams_of
from ballast.sim.wording.parts import Section, Term, many, section, starter, when
from ballast.strategies.catalogue import Origin, find_game

_FOR_PROGRAMMERS = re.compile(r"`|\w\.(?:py|csv|xlsx)\b|\bpip install\b|^It shows |to make your own\.$")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_LIST_ITEM = r"\n(?=\s*(?:[-*•]|\d+[.)])\s)"


def sections(origin: Origin, rules: Rules, is_usual: bool) -> list[Section]:
    game, described = find_game(origin), _description(origin)
    caution = when(described and not is_usual, "Where this differs from the table above, the table is right.")
    aim = when(game.scored_by == "points", "The game is played for points.")
    reasons, unset = dict.fromkeys(game.reasons.values()), unset_values(rules)
    lead = f"It is over when {'one of these' if len(reasons) > 1 else 'this'} can be said:"
    keys = tuple((capital(each.label), _value(each, unset), each.kind.meaning) for each in _keys(rules))
    width = 3 if any(meaning for *_, meaning in keys) else 2
    return [
        section("How to play", *described, caution),
        section("Who plays", _sides(rules), _factions(rules)),
        section("How it ends", sentences(aim, lead), *reasons),
        Section("The settings", (), ("Rule", "This time", "What it means")[:width], tuple(row[:width] for row in keys)),
        *_cards(rules),
        *(Section(each.title, (each.note,) * bool(each.note), each.header, each.rows) for each in game.exhibits(rules)),
    ]


def terms(rules: Rules, other: Rules) -> Iterator[Term]:
    """A card that only one of the two rule sets has is one term, and not one for each of its fields."""
    unset, own, others = unset_values(rules), _card_names(rules), _card_names(other)
    yield starter(rules.first)
    fields = [each for each in parameters(rules) if each.card and each.card in others]
    keys = [*_keys(rules), *fields]
    labels = [each.label for each in keys]
    for each in keys:
        label = each.label if labels.count(each.label) == 1 else f"{each.label} ({re.sub('[._]', ' ', each.key)})"
        yield Term(capital(label), _value(each, unset), whole=each.value if "\n" in str(each.value) else None)
    yield from (Term(f"The card {name}", "in the game" if name in own else "left out") for name in own | others)


def _card_names(rules: Rules) -> dict[str, None]:
    return dict.fromkeys(card.name for cards in lists_of(rules).values() for card in cards)


def _keys(rules: Rules) -> list[Parameter]:
    told_elsewhere = {"first", *lists_of(rules), *[FACTIONS] * bool(factions_of(type(rules)))}
    return [each for each in parameters(rules, cards=False) if not each.is_pattern and each.key not in told_elsewhere]


def _value(each: Parameter, unset: dict[str, Any]) -> str:
    value = unset.get(each.key) if each.value is None else each.value
    if isinstance(value, str):
        return value.strip("\n") if "\n" in value else value.replace("_", " ") or "none"
    return "none" if value in (None, []) else f"{value:,}" if type(value) is int else as_cell(value)


def _description(origin: Origin) -> list[str]:
    """The paragraphs of the file's docstring, without the sentences that are about the file."""
    docstring = ast.get_docstring(ast.parse(origin.code or "")) or ""
    paragraphs = (_SENTENCE_END.split(" ".join(each.split())) for each in re.split(rf"\n\s*\n|{_LIST_ITEM}", docstring))
    kept = (sentences(*(each for each in paragraph if not _FOR_PROGRAMMERS.search(each))) for paragraph in paragraphs)
    return list(filter(None, kept))


def _sides(rules: Rules) -> str:
    count, teams = rules.side_count(), teams_of(rules)
    if count == 1:
        return "You play alone."
    together = [listed([f"side {side + 1}" for side in team]) for team in teams if len(team) > 1]
    return sentences(
        f"There are {many(count, 'side')}.",
        *(
            ["They all win or lose together."]
            if len(teams) == 1
            else (f"{capital(each)} are a team." for each in together)
        ),
        when(rules.first, f"Side {rules.first} starts."),
    )


def _factions(rules: Rules) -> str:
    if not (names := factions_of(type(rules))):
        return ""
    fixed = (f"Side {side} plays as {name}." for side, name in enumerate(getattr(rules, FACTIONS), 1))
    return sentences(*fixed) or f"Each side is dealt a faction. The factions are {listed(names)}."


def _cards(rules: Rules) -> Iterator[Section]:
    for key, cards in lists_of(rules).items():
        fields = card_fields(type(cards[0]))
        labels = {name: capital(each.kind.label or name.replace("_", " ").strip()) for name, each in fields.items()}
        meanings = (
            f"{labels[name]}: {each.kind.meaning}"
            for name, each in fields.items()
            if each.kind.meaning and name != "copies"
        )
        rows = tuple((card.name, *(as_cell(getattr(card, name)) for name in fields)) for card in cards if card.copies)
        yield Section(capital(re.sub("[._]", " ", key)), tuple(meanings), ("Card", *labels.values()), rows)
