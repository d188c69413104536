"""The naval game for people: actions as words, a side's view, and what is drawn of a rule set or a position."""

import string
from typing import Any

from ballast.sim.naval.grid import COLUMN, NOWHERE, ROW, name_of
from ballast.sim.naval.rules import NavalRules
from ballast.sim.naval.state import NO_KIND, Phase, Verb
from ballast.sim.protocol import split_action
from ballast.sim.records import Record
from ballast.sim.scene import Board, Scene, Terrain, Token

WEAPON_FIELDS = ("torpedoes", "missiles", "flights")  # in the order of `Weapon`

_STANDARD_SIGNS = {
    "fort": "F", "mine": "M", "battleship": "B", "cruiser": "C", "destroyer": "D", "guard": "G", "torpedo_boat": "T",
    "minesweeper": "W", "submarine": "S", "nuclear_submarine": "N", "minelayer": "L", "carrier": "A",
}  # fmt: skip
_WATERS = {
    "1": Terrain("side 1's home rows", "#dbe9f6"),
    ".": Terrain("open sea", "#eef6fb"),
    "2": Terrain("side 2's home rows", "#f6e6db"),
}


def words(kind: str) -> str:
    return kind.replace("_", " ")


def signs(rules: NavalRules) -> dict[str, str]:
    """A letter for each kind. An invented kind takes the first letter of its name that is free."""
    chosen = dict(_STANDARD_SIGNS)
    for name in rules.pieces:
        if name not in chosen:
            letters = name.upper() + string.ascii_uppercase
            chosen[name] = next(sign for sign in letters if sign.isalpha() and sign not in chosen.values())
    return chosen


def spell(action: int, rules: NavalRules) -> str:
    verb, subject, target = split_action(action)
    word = Verb(verb).name.lower()
    if verb == Verb.PLACE:
        return f"{word} {list(rules.pieces)[subject]} {name_of(target)}"
    return " ".join([word, *(name_of(cell) for cell in (subject, target) if cell != NOWHERE)])


def view(public: Record, private: Record, side: int, rules: NavalRules) -> dict[str, Any]:
    pieces = _own_pieces(public, private, side, rules) | _enemy_pieces(public, 1 - side, rules)
    return {
        "pieces": {name_of(cell): pieces[cell] for cell in sorted(pieces)},
        "lost": [_lost(public, each, rules) for each in range(2)],
        "fight": _fight(public),
    }


def _own_pieces(public: Record, private: Record, side: int, rules: NavalRules) -> dict[int, dict[str, Any]]:
    fleet, kinds = public["fleets"][side], list(rules.pieces.items())
    if public["phase"] == Phase.SET_UP:
        rows = ROW if side == 0 else rules.board.height - 1 - ROW
        home = (rows >= 0) & (rows < rules.board.home_rows) & (COLUMN >= 0) & (rules.board.width > COLUMN)
        cells = (home & (private["placed"] != NO_KIND)).nonzero()[0].tolist()
        entries = [(cell, private["placed"][cell], (0, 0, 0)) for cell in cells]
    else:
        entries = list(zip(fleet["cell"].tolist(), private["kind"].tolist(), fleet["spent"].tolist(), strict=True))
    pieces = {}
    for cell, kind, spent in entries:
        if cell != NOWHERE:
            name, fields = kinds[kind]
            shots = {field: getattr(fields, field, 0) - used for field, used in zip(WEAPON_FIELDS, spent, strict=True)}
            pieces[cell] = {"owner": side + 1, "kinds": [name], **shots}
    return pieces


def _enemy_pieces(public: Record, enemy: int, rules: NavalRules) -> dict[int, dict[str, Any]]:
    fleet = public["fleets"][enemy]
    return {
        cell: {"owner": enemy + 1, "kinds": [name for kind, name in enumerate(rules.pieces) if kinds >> kind & 1]}
        for cell, kinds in zip(fleet["cell"].tolist(), fleet["kinds"].tolist(), strict=True)
        if cell != NOWHERE
    }


def _lost(public: Record, side: int, rules: NavalRules) -> dict[str, int]:
    counts = zip(rules.fleet(side).items(), public["fleets"][side]["afloat"].tolist(), strict=False)
    return {name: began - afloat for (name, began), afloat in counts if began > afloat}


def _fight(public: Record) -> dict[str, list[str]] | None:
    if public["phase"] < Phase.DEFENDER_GROUPS:
        return None
    attacker, defender = public["fleets"][public["mover"]], public["fleets"][1 - public["mover"]]
    return {
        role: [name_of(fleet["cell"][piece]) for piece in fleet["group"]["pieces"][: fleet["group"]["count"]]]
        for role, fleet in (("attacker", attacker), ("defender", defender))
    }


def scene(state: Record, viewer: int | None, rules: NavalRules) -> Scene:
    views = {side: view(state["public"], state["private"][side], side, rules) for side in range(2)}
    seen = views[viewer or 0]
    pieces = seen["pieces"]
    if viewer is None:
        pieces = {
            cell: piece for side in views for cell, piece in views[side]["pieces"].items() if piece["owner"] == side + 1
        }
    fighting = {cell for group in (seen["fight"] or {}).values() for cell in group}
    letters = signs(rules)
    tokens = tuple(
        Token(
            cell,
            piece["owner"],
            letters[piece["kinds"][0]] if len(piece["kinds"]) == 1 else "?",
            _could_be(piece["kinds"]),
            marked=cell in fighting,
        )
        for cell, piece in pieces.items()
    )
    notes = tuple(
        f"Side {side} has lost: " + ", ".join(f"{words(name)} ×{count}" for name, count in lost.items())
        for side, lost in enumerate(seen["lost"], 1)
        if lost
    )
    return Scene(tokens, notes)


def _could_be(kinds: list[str]) -> str:
    if len(kinds) <= 2:
        return " or ".join(map(words, kinds))
    return "unknown piece" if {"fort", "mine"} & set(kinds) else "unknown ship"


def board(rules: NavalRules) -> Board:
    home = rules.board.home_rows
    rows = "2" * home + "." * (rules.board.height - 2 * home) + "1" * home
    return Board(tuple(sign * rules.board.width for sign in rows), {s: _WATERS[s] for s in _WATERS if s in rows})
