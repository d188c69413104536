"""What there is to cut out of any game: what it declares, or else plain cards from its lists and its board."""

from collections import Counter
from contextlib import suppress
from dataclasses import MISSING
from itertools import cycle
from typing import Any

from ballast.experiments.findings.say.phrases import capital
from ballast.reports.print.cards import is_brief
from ballast.reports.print.lettering import Unfit, drawable
from ballast.reports.rulebook.any_game import cell_text, field_labels, in_words
from ballast.sim.components.parts import COUNTER_CELL, Components, Deck, Field, Ground, TextCard
from ballast.sim.components.shapes import GREY, WHITE, Label, Picture, arc, hatching, line, mirrored, waves
from ballast.sim.game import AnyGame
from ballast.sim.keys.card import COPIES, Card, card_fields
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.params import Rules
from ballast.sim.scene import Board
from ballast.sim.wording.voice import Voice

_COST = "cost"
_LONGEST_COST = 4  # characters that go in the corner
_PATTERNS = (
    mirrored(hatching(1 / 10)),
    hatching(1 / 6),
    waves(0.25, 0.5, 0.75),
    hatching(1 / 4) + mirrored(hatching(1 / 4)),
    line(*arc(0.5, 0.5, 0.42), ink=GREY) + line(*arc(0.5, 0.5, 0.32), ink=GREY),
)


def components_of(game: AnyGame[Any], rules: Rules, say: Voice) -> Components:
    if game.components:
        return game.components(rules, say.language)
    lists = lists_of(rules)
    decks = (
        Deck(in_words(key) * (len(lists) > 1), tuple(_card(card, say) for card in cards if card.copies))
        for key, cards in lists.items()
    )
    return Components(game.title, tuple(deck for deck in decks if deck.items), _field(game.board(rules), say))


def _card(card: Card, say: Voice) -> TextCard:
    """A blank is left off, and so is a nought or a no that is only the field's default. Long texts come last."""
    values, labels = {}, field_labels(card)
    for name, field in card_fields(type(card)).items():
        value = getattr(card, name)
        is_usual = value == field.default or (value is False and field.default is MISSING)
        if name != COPIES and value not in (None, "", ()) and (value or name == _COST or not is_usual):
            values[name] = cell_text(value, say)
    cost = values.pop(_COST, "") if len(values.get(_COST, "")) <= _LONGEST_COST else ""
    fields = sorted(((labels[name], value) for name, value in values.items()), key=lambda each: not is_brief(each[1]))
    return TextCard(name=card.name, copies=card.copies, cost=cost, fields=tuple(fields))


def _field(board: Board, say: Voice) -> Field | None:
    """The commonest terrain is left plain. Each of the others has a pattern, and its sign."""
    signs = [sign for sign, _ in Counter("".join(board.rows)).most_common()]
    if not signs:
        return None
    legend = {}
    for number, (sign, pattern) in enumerate(zip(signs, cycle(_PATTERNS))):
        name = capital(board.legend[sign].name) if sign in board.legend else sign
        legend[sign] = Ground(name, pattern + _badge(sign, number) if number else ())
    rows = tuple(tuple((sign,) for sign in row) for row in board.rows)
    return Field(say("Board", "Игровое поле"), COUNTER_CELL, rows, legend)


def _badge(sign: str, number: int) -> Picture:
    """A number stands for a sign that cannot be drawn; the legend says what either means."""
    label = f"#{number}"
    with suppress(Unfit):
        label = drawable(sign).strip() or label
    return (*line(*arc(0.5, 0.5, 0.2), ink=GREY, fill=WHITE), Label(label, 0.5, 0.5, 0.24 / len(label) ** 0.7))
