"""The game in words and plain data: actions, views, scenes, and what a rule set comes to."""

from collections.abc import Iterator
from typing import Any

from ballast.sim.compile.records import Record
from ballast.sim.games.partial_turn.cards import CARD_NAMES, NO_CARD, SUIT_NAMES, SUIT_OF
from ballast.sim.games.partial_turn.grid import FACING_NAMES, NOWHERE, name_of
from ballast.sim.games.partial_turn.maps import FLAG_SIGNS
from ballast.sim.games.partial_turn.rules import MAX_UNITS, PartialTurnRules
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import NOBODY, split_action
from ballast.sim.scene import Board, Exhibit, Scene, Terrain, Token

_TERRAIN = {
    ".": Terrain("field", "#f4f1e8"),
    "~": Terrain("water", "#bcdcf0"),
    "^": Terrain("forest", "#bcd9ae"),
    "#": Terrain("wall", "#a9a59e"),
    **{sign: Terrain(f"flag of side {sign}", "#f3dfa2") for sign in FLAG_SIGNS},
}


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
        "units": dict(_units(public)),
        "hand": _hand(private),
        "hand_sizes": sides["hand_size"].tolist(),
        "deck_size": int(public["deck_size"]),
        "discards": [CARD_NAMES[card] for card in public["discards"][: public["discard_count"]].tolist()],
        "card": None if turn["card"] == NO_CARD else CARD_NAMES[turn["card"]],
        "points": int(turn["points"]),
        "cards_left": int(turn["allowance"] - turn["played"]),
        "out": [number for number, is_out in enumerate(sides["is_out"], 1) if is_out],
    }


def _units(public: Record) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, (cell, facing, may_fire) in enumerate(public["units"].tolist()):
        if cell != NOWHERE:
            owner = number // MAX_UNITS + 1
            yield name_of(cell), {"owner": owner, "facing": FACING_NAMES[facing], "may_fire": may_fire}


def _hand(private: Record) -> list[str]:
    return sorted(
        name for name, copies in zip(CARD_NAMES, private["hand"].tolist(), strict=True) for _ in range(copies)
    )


def scene(state: Record, viewer: int | None, rules: PartialTurnRules) -> Scene:
    """Units that may not fire yet are marked. A side that is out has no flag."""
    known = view(state["public"], state["private"][viewer or 0], viewer or 0, rules)
    tokens = [
        Token(cell, unit["owner"], str(unit["owner"]), "unit", unit["facing"], marked=not unit["may_fire"])
        for cell, unit in known["units"].items()
    ]
    notes = []
    for side, flag in enumerate(rules.terrain().flags):
        if side + 1 in known["out"]:
            notes.append(f"Side {side + 1} is out.")
            continue
        tokens.append(Token(name_of(flag), side + 1, "F", "flag"))
        shown = ", ".join(_hand(state["private"][side])) if viewer in (None, side) else ""
        notes.append(f"Side {side + 1} holds {shown or counted(known['hand_sizes'][side], 'card')}.")
    notes.append(
        f"Deck: {counted(known['deck_size'], 'card')}. Discard pile: {counted(len(known['discards']), 'card')}."
    )
    if known["card"] and state["public"]["status"]["player"] != NOBODY:
        notes.append(f"In play: {known['card']}, with {counted(known['points'], 'point')} left.")
    return Scene(tuple(tokens), tuple(notes))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def board(rules: PartialTurnRules) -> Board:
    rows = rules.terrain().rows
    return Board(rows, {sign: terrain for sign, terrain in _TERRAIN.items() if any(sign in row for row in rows)})


def exhibits(rules: PartialTurnRules) -> list[Exhibit]:
    return [_deck_exhibit(rules), _sides_exhibit(rules), _map_exhibit(rules)]


def _deck_exhibit(rules: PartialTurnRules) -> Exhibit:
    copies, rows = rules.copies(), []
    for suit, name in enumerate(SUIT_NAMES):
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
