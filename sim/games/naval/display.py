"""The naval game for people: actions as words, a side's view, and what is drawn of a rule set or a position."""

import string
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ballast.sim.compile.records import Record
from ballast.sim.engine.calling import plain_parts
from ballast.sim.games.naval.grid import NOWHERE, home_cells, name_of
from ballast.sim.games.naval.house_display import house_notes, house_view
from ballast.sim.games.naval.islands import ISLAND_SIGN
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import NO_KIND, WEAPONS, Phase, Verb
from ballast.sim.protocol import split_action
from ballast.sim.scene import Board, Scene, Terrain, Token, cell_name

WEAPON_FIELDS = ("torpedoes", "missiles", "flights")  # in the order of `Weapon`

_KEPT = 5_000  # replays draw the same pieces on the same cells, and spell the same actions, thousands of times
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
    if verb == Verb.PLACE:
        return f"place {list(rules.pieces)[subject]} {name_of(target)}"
    return _spelled(verb, subject, target)


@lru_cache(maxsize=_KEPT)
def _spelled(verb: int, *cells: int) -> str:
    return " ".join([Verb(verb).name.lower(), *(name_of(cell) for cell in cells if cell != NOWHERE)])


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
    if int(public["phase"]) == Phase.SET_UP:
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
    parts, names = plain_parts(state), tuple(rules.pieces)
    public, private = parts["public"], parts["private"]
    fleets, phase, fight = public["fleets"], int(public["phase"]), _fight(public)
    fighting = (*fight["attacker"], *fight["defender"]) if fight else ()
    cells, known, kinds = fleets["cell"], fleets["kinds"], private["kind"]
    tokens: tuple[Token, ...] = ()
    notes: tuple[str, ...] = ()
    for side in range(2):
        is_seen = viewer in (side, None)
        if is_seen and phase == Phase.SET_UP:
            placed, token = _own_pieces(public, private[side], side, rules), _tokens_of(side, names)
            tokens += tuple(token(cell, 1 << kind) for cell, kind, _ in placed)
        seen = kinds[side].tobytes() if is_seen else None
        fleet = _fleet_scene(side, cells[side].tobytes(), known[side].tobytes(), seen, names, fighting)
        tokens, notes = tokens + fleet.tokens, notes + fleet.notes
    return Scene(tokens, (*notes, *house_notes(public, rules)))


@lru_cache
def _fleet_scene(
    side: int, cells: bytes, known: bytes, seen: bytes | None, names: tuple[str, ...], fighting: tuple[str, ...]
) -> Scene:
    """Kept, as an action seldom changes more than one fleet. `seen` has the pieces' own kinds, if the viewer does."""
    places, token = np.frombuffer(cells, np.uint16), _tokens_of(side, names)
    is_afloat, sets = places != NOWHERE, np.frombuffer(known, np.int32)
    shown = sets if seen is None else np.int32(1) << np.frombuffer(seen, np.int8)
    tokens = tuple(map(token, places[is_afloat].tolist(), shown[is_afloat].tolist()))
    if fighting:
        tokens = tuple(each._replace(marked=True) if each.cell in fighting else each for each in tokens)
    return Scene(tokens, _losses_note(side, sets[~is_afloat].tobytes(), names))


@lru_cache
def _losses_note(side: int, removed: bytes, names: tuple[str, ...]) -> tuple[str, ...]:
    """From the sets of kinds of the pieces that are off the board, each of which is known to all."""
    kinds = np.frombuffer(removed, np.int32).tolist()
    lost = [f"{words(name)} ×{kinds.count(1 << kind)}" for kind, name in enumerate(names) if 1 << kind in kinds]
    return (f"Side {side + 1} has lost: {', '.join(lost)}",) if lost else ()


@lru_cache(maxsize=8)
def _tokens_of(side: int, names: tuple[str, ...]) -> Callable[[int, int], Token]:
    """What gives the token of a side's piece, from its cell and the set of kinds that it could be."""
    letters = signs(names)

    @lru_cache(maxsize=_KEPT)
    def token(cell: int, kinds: int) -> Token:
        sign = letters[names[kinds.bit_length() - 1]] if kinds.bit_count() == 1 else "?"
        return Token(name_of(cell), side + 1, sign, name_for(kinds, names))

    return token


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
