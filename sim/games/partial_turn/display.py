"""The game in words and plain data: actions, views, scenes, and what a rule set comes to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array, Record
from ballast.sim.engine.calling import plain_parts
from ballast.sim.games.partial_turn.cards import CARD_NAMES, NO_CARD, SUIT_NAMES, SUIT_OF
from ballast.sim.games.partial_turn.grid import FACING_NAMES, NOWHERE, cell_at, name_of
from ballast.sim.games.partial_turn.hill import drives_to
from ballast.sim.games.partial_turn.maps import FLAG_SIGNS
from ballast.sim.games.partial_turn.rules import MAX_UNITS, PartialTurnRules
from ballast.sim.games.partial_turn.state import UNIT, Verb
from ballast.sim.protocol import NOBODY, split_action
from ballast.sim.scene import Board, Exhibit, Scene, Terrain, Token

_TERRAIN = {
    ".": Terrain("field", "#f4f1e8"),
    "~": Terrain("water", "#bcdcf0"),
    "^": Terrain("forest", "#bcd9ae"),
    "#": Terrain("wall", "#a9a59e"),
    **{sign: Terrain(f"flag of side {sign}", "#f3dfa2") for sign in FLAG_SIGNS},
    "*": Terrain("hill", "#e6c3a0"),
    "A": Terrain("forest on the hill", "#c2bd7c"),
}
_ON_THE_HILL = {".": "*", "^": "A"}
_SHIELDED = "shielded unit"
_CARDS = np.arange(len(CARD_NAMES))


def spell(action: int, rules: PartialTurnRules) -> str:
    number, subject, target = split_action(action)
    verb = Verb(number)
    if verb == Verb.END:
        return "end"
    if verb == Verb.PLAY:
        return f"play {CARD_NAMES[subject]}"
    facing = f" {FACING_NAMES[target]}" if verb in (Verb.PLACE, Verb.REINFORCE) else ""
    return f"{verb.name.lower()} {name_of(subject)}{facing}"


def view(public: Record, private: Record, side: int, rules: PartialTurnRules) -> dict[str, Any]:
    turn, sides = public["turn"], public["sides"][: rules.side_count()]
    return {
        "units": dict(_units(public["units"], rules.has_shields())),
        "hand": _hand(private["hand"]),
        "hand_sizes": sides["hand_size"].tolist(),
        "deck_size": int(public["deck_size"]),
        "discards": [CARD_NAMES[card] for card in public["discards"][: public["discard_count"]].tolist()],
        "card": None if turn["card"] == NO_CARD else CARD_NAMES[turn["card"]],
        "points": int(turn["points"]),
        "cards_left": int(turn["allowance"] - turn["played"]),
        "out": [number for number, is_out in enumerate(sides["is_out"], 1) if is_out],
        **_house_view(public, rules),
    }


def _house_view(public: Record, rules: PartialTurnRules) -> dict[str, Any]:
    claims = public["claims"][: rules.side_count()]
    known: dict[str, Any] = {}
    if rules.house.hill:
        known["hill"] = [name_of(cell) for cell in rules.hill()]
        known["holder"] = int(public["holder"]) + 1
        known["hill_turns"] = claims["hill_turns"].tolist()
    if rules.house.passes:
        known["passes_left"] = max(0, rules.house.passes - int(public["passes"]))
        known["ground"] = claims["ground"].tolist()
        known["ground_turns"] = claims["ground_turn"].tolist()
    return known


def _units(units: Array, with_shields: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, (cell, facing, may_fire, has_shield) in enumerate(units.tolist()):
        if cell != NOWHERE:
            unit = {"owner": number // MAX_UNITS + 1, "facing": FACING_NAMES[facing], "may_fire": may_fire}
            yield name_of(cell), unit | ({"shield": has_shield} if with_shields else {})


def _hand(copies: Array) -> list[str]:
    return sorted([CARD_NAMES[card] for card in _CARDS.repeat(copies).tolist()])


def scene(state: Record, viewer: int | None, rules: PartialTurnRules) -> Scene:
    """Units that may not fire yet are marked. A side that is out has no flag."""
    parts = plain_parts(state)
    public, hands = parts["public"], parts["private"]["hand"]
    units, notes = _unit_tokens(public["units"].tobytes()), []
    flags, sides = [], public["sides"]
    for side, flag in enumerate(rules.terrain().flags):
        if sides[side]["is_out"]:
            notes.append(f"Side {side + 1} is out.")
            continue
        flags.append(Token(name_of(flag), side + 1, "F", "flag"))
        shown = ", ".join(_hand(hands[side])) if viewer in (None, side) else ""
        notes.append(f"Side {side + 1} holds {shown or counted(int(sides[side]['hand_size']), 'card')}.")
    deck, discards, turn = int(public["deck_size"]), int(public["discard_count"]), public["turn"]
    notes.append(f"Deck: {counted(deck, 'card')}. Discard pile: {counted(discards, 'card')}.")
    if (card := int(turn["card"])) != NO_CARD and int(public["status"]["player"]) != NOBODY:
        notes.append(f"In play: {CARD_NAMES[card]}, with {counted(int(turn['points']), 'point')} left.")
    if shielded := sorted(unit.cell for unit in units if unit.name == _SHIELDED):
        notes.append(f"With a shield (S): {', '.join(shielded)}.")
    return Scene((*units, *flags), (*notes, *_house_notes(_house_view(public, rules), rules)))


@lru_cache
def _unit_tokens(units: bytes) -> tuple[Token, ...]:
    """Kept, as every viewer sees the same, and many actions move nothing."""
    return tuple(_token(cell, unit) for cell, unit in _units(np.frombuffer(units, UNIT), with_shields=True))


def _token(cell: str, unit: dict[str, Any]) -> Token:
    sign, name = ("S", _SHIELDED) if unit["shield"] else ("", "unit")
    return Token(cell, unit["owner"], f"{unit['owner']}{sign}", name, unit["facing"], marked=not unit["may_fire"])


def _house_notes(known: dict[str, Any], rules: PartialTurnRules) -> Iterator[str]:
    if rules.house.hill:
        held = _by_side(known["hill_turns"])
        yield f"Side {known['holder']} holds the hill. Turns held, of {rules.house.hill}: {held}."
    if rules.house.passes:
        yield f"Passes through the deck left: {known['passes_left']}. Ground gained: {_by_side(known['ground'])}."


def _by_side(numbers: list[int]) -> str:
    return ", ".join(f"{number} by side {side}" for side, number in enumerate(numbers, 1))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def board(rules: PartialTurnRules) -> Board:
    drawn, hill = rules.terrain().rows, rules.hill()
    rows = tuple(
        "".join(_ON_THE_HILL[sign] if cell_at(column, row) in hill else sign for column, sign in enumerate(line))
        for row, line in zip(reversed(range(len(drawn))), drawn, strict=True)
    )
    return Board(rows, {sign: terrain for sign, terrain in _TERRAIN.items() if any(sign in row for row in rows)})


def exhibits(rules: PartialTurnRules) -> list[Exhibit]:
    return [_deck_exhibit(rules), _sides_exhibit(rules), _map_exhibit(rules), *_hill_exhibits(rules)]


def _deck_exhibit(rules: PartialTurnRules) -> Exhibit:
    copies, rows = rules.copies(), []
    for suit, name in enumerate(SUIT_NAMES):
        if name in rules.lacking_extras():
            continue
        cards = {CARD_NAMES[card]: count for card, count in enumerate(copies) if count and SUIT_OF[card] == suit}
        listed = ", ".join(f"{count} × {card}" for card, count in cards.items())
        rows.append((name, str(sum(cards.values())), f"{sum(cards.values()) / sum(copies):.0%}", listed or "none"))
    return Exhibit("Deck", ("Type", "Cards", "Share", "Made up of"), tuple(rows), f"{sum(copies)} cards in all.")


def _sides_exhibit(rules: PartialTurnRules) -> Exhibit:
    rows = tuple(
        (
            str(side),
            str(own.units),
            str(own.opening) + (f", one of them {own.opening_card}" if own.opening_card else ""),
            str(own.limit),
            f"{rules.turn.min_cards} to {own.max_cards}",
            str(own.draw),
        )
        for side, own in enumerate(rules.terms(), 1)
    )
    first_hand = rules.hand.first_player
    note = f"The side that starts is dealt {counted(first_hand, 'card')} instead." if first_hand else ""
    return Exhibit("Sides", ("Side", "Units", "Opening hand", "Hand limit", "Cards in a turn", "Draws"), rows, note)


def _map_exhibit(rules: PartialTurnRules) -> Exhibit:
    terrain = rules.terrain()
    rows = tuple(
        (str(side), name_of(flag), ", ".join(map(name_of, base)))
        for side, (flag, base) in enumerate(zip(terrain.flags, terrain.bases, strict=True), 1)
    )
    note = f"{len(terrain.rows[0])} cells wide and {len(terrain.rows)} high."
    return Exhibit("Map", ("Side", "Flag", "Base"), rows, note)


def _hill_exhibits(rules: PartialTurnRules) -> Iterator[Exhibit]:
    if hill := rules.hill():
        drives = enumerate(drives_to(rules.terrain(), hill), 1)
        rows = tuple((str(side), "no way" if drive is None else str(drive)) for side, drive in drives)
        note = f"A house rule of ours. The hill is {', '.join(map(name_of, hill))}."
        yield Exhibit("Hill", ("Side", "Cells to drive from its base"), rows, note)
