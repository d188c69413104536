"""The naval game for people: actions as words, a side's view, and what is drawn of a rule set or a position."""

import string
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ballast.sim.compile.records import Record, as_plain
from ballast.sim.games.naval.grid import NOWHERE, home_cells, name_of
from ballast.sim.games.naval.house_display import house_notes, house_view
from ballast.sim.games.naval.islands import ISLAND_SIGN
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import NO_KIND, WEAPONS, Phase, Verb
from ballast.sim.protocol import split_action
from ballast.sim.scene import Board, Scene, Terrain, Token, cell_name

WEAPON_FIELDS = ("torpedoes", "missiles", "flights")  # in the order of `Weapon`

_TOKENS_KEPT = 20_000  # a replay draws the same pieces on the same cells thousands of times
_STANDARD_SIGNS = {
    "fort": "F", "mine": "M", "battleship": "B", "cruiser": "C", "destroyer": "D", "guard": "G", "torpedo_boat": "T",
    "minesweeper": "W", "submarine": "S", "nuclear_submarine": "N", "minelayer": "L", "carrier": "A",
}  # fmt: skip
_WATERS = {
    "1": Terrain("side 1's home rows", "#dbe9f6"),
    ".": Terrain("open sea", "#eef6fb"),
    "2": Terrain("side 2's home rows", "#f6e6db"),
    "=": Terrain("the strait", "#cdeccf"),
    ISLAND_SIGN: Terrain("island", "#b9a877"),
}


def words(kind: str) -> str:
    return kind.replace("_", " ")


def signs(kinds: Iterable[str]) -> dict[str, str]:
    """A letter for each kind. An invented kind takes the first letter of its name that is free."""
    chosen = dict(_STANDARD_SIGNS)
    for name in kinds:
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
    names, pieces = list(rules.pieces), {}
    for cell, kind, spent in _own_pieces(public, private, side, rules):
        stocks = [getattr(rules.pieces[names[kind]], field, 0) for field in WEAPON_FIELDS]
        shots = {field: stock - used for field, stock, used in zip(WEAPON_FIELDS, stocks, spent, strict=True)}
        pieces[cell] = {"owner": side + 1, "kinds": [names[kind]], **shots}
    for cell, kinds in _as_the_enemy_knows(public, 1 - side):
        pieces[cell] = {"owner": 2 - side, "kinds": _members(kinds, names)}
    return {
        "pieces": {name_of(cell): pieces[cell] for cell in sorted(pieces)},
        "lost": [_lost(public, each, rules) for each in range(2)],
        "fight": _fight(public),
        **({"islands": [cell_name(*place) for place in sorted(rules.chart().islands)]} if rules.map else {}),
        **house_view(public, rules),
    }


def _own_pieces(public: Record, private: Record, side: int, rules: NavalRules) -> list[tuple[int, int, list[int]]]:
    """Each piece's cell, kind and shots spent."""
    if public["phase"] == Phase.SET_UP:
        placed = private["placed"].tolist()
        return [(cell, placed[cell], [0] * WEAPONS) for cell in home_cells(rules, side) if placed[cell] > NO_KIND]
    fleet = public["fleets"][side]
    pieces = zip(fleet["cell"].tolist(), private["kind"].tolist(), fleet["spent"].tolist(), strict=True)
    return [piece for piece in pieces if piece[0] != NOWHERE]


def _as_the_enemy_knows(public: Record, side: int) -> list[tuple[int, int]]:
    """Each piece's cell and set of kinds."""
    fleet = public["fleets"][side]
    return [piece for piece in zip(fleet["cell"].tolist(), fleet["kinds"].tolist(), strict=True) if piece[0] != NOWHERE]


def _members(kinds: int, names: Iterable[str]) -> list[str]:
    return [name for kind, name in enumerate(names) if kinds >> kind & 1]


def _lost(public: Record, side: int, rules: NavalRules) -> dict[str, int]:
    counts = zip(rules.fleet(side).items(), public["fleets"][side]["afloat"].tolist(), strict=False)
    return {name: began - afloat for (name, began), afloat in counts if began > afloat}


def _fight(public: Record) -> dict[str, list[str]] | None:
    if int(public["phase"]) < Phase.DEFENDER_GROUPS:
        return None
    attacker, defender = public["fleets"][public["mover"]], public["fleets"][1 - public["mover"]]
    return {
        role: [name_of(fleet["cell"][piece]) for piece in fleet["group"]["pieces"][: fleet["group"]["count"]]]
        for role, fleet in (("attacker", attacker), ("defender", defender))
    }


def scene(state: Record, viewer: int | None, rules: NavalRules) -> Scene:
    state = as_plain(state)
    public, names = state["public"], tuple(rules.pieces)
    fighting = frozenset(cell for group in (_fight(public) or {}).values() for cell in group)
    tokens: list[Token] = []
    notes: list[str] = []
    for side in range(2):
        fleet, private, is_seen = public["fleets"][side], state["private"][side], viewer in (side, None)
        cells, kinds = fleet["cell"], np.int32(1) << private["kind"] if is_seen else fleet["kinds"]
        if is_seen and int(public["phase"]) == Phase.SET_UP:
            placed = _own_pieces(public, private, side, rules)
            tokens += [_token(cell, side, 1 << kind, names, False) for cell, kind, _ in placed]
        tokens += _fleet_tokens(side, cells.tobytes(), kinds.tobytes(), names, fighting)
        notes += _losses_note(side, fleet["kinds"][cells == NOWHERE].tobytes(), names)
    return Scene(tuple(tokens), (*notes, *house_notes(public, rules)))


@lru_cache
def _losses_note(side: int, removed: bytes, names: tuple[str, ...]) -> list[str]:
    """From the sets of kinds of the pieces that are off the board, each of which is known to all."""
    kinds = np.frombuffer(removed, np.int32).tolist()
    lost = [f"{words(name)} ×{kinds.count(1 << kind)}" for kind, name in enumerate(names) if 1 << kind in kinds]
    return [f"Side {side + 1} has lost: {', '.join(lost)}"] if lost else []


@lru_cache
def _fleet_tokens(
    side: int, cells: bytes, kinds: bytes, names: tuple[str, ...], fighting: frozenset[str]
) -> list[Token]:
    """Kept, as an action seldom changes more than one fleet."""
    pieces = zip(np.frombuffer(cells, np.uint16).tolist(), np.frombuffer(kinds, np.int32).tolist(), strict=True)
    return [_token(cell, side, each, names, name_of(cell) in fighting) for cell, each in pieces if cell != NOWHERE]


@lru_cache(maxsize=_TOKENS_KEPT)
def _token(cell: int, side: int, kinds: int, names: tuple[str, ...], marked: bool) -> Token:
    could_be = _members(kinds, names)
    sign = signs(names)[could_be[0]] if len(could_be) == 1 else "?"
    return Token(name_of(cell), side + 1, sign, name_for(kinds, names), marked=marked)


@lru_cache
def name_for(kinds: int, names: tuple[str, ...]) -> str:
    """What to call a piece that could be any of a set of kinds."""
    could_be = _members(kinds, names)
    if len(could_be) <= 2:
        return " or ".join(map(words, could_be))
    return "unknown piece" if {"fort", "mine"} & set(could_be) else "unknown ship"


def board(rules: NavalRules) -> Board:
    home = rules.board.home_rows
    cells = [[sign] * rules.board.width for sign in "1" * home + "." * (rules.board.height - 2 * home) + "2" * home]
    for column, row in rules.strait():
        cells[row][column] = "="
    for column, row in rules.chart().islands:
        cells[row][column] = ISLAND_SIGN
    rows = tuple("".join(row) for row in reversed(cells))
    return Board(rows, {sign: water for sign, water in _WATERS.items() if sign in "".join(rows)})
