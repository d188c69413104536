"""Small naval positions, set up through the table as a user would."""

import ballast
from ballast.sim.games.naval.kinds import STANDARD_PIECES
from ballast.sim.scene import cell_name


def fleet_of(text):
    """'fort a1, cruiser c4 d4' as {'fort': ['a1'], 'cruiser': ['c4', 'd4']}."""
    return {kind: cells for kind, *cells in (part.split() for part in text.split(","))}


def empty_table(south, north, rules=None, first=1):
    """An 8×8 board, all of it home rows, for exactly those fleets. Nothing is placed yet."""
    keys = {"board.width": 8, "board.height": 8, "board.home_rows": 4}
    keys |= {f"pieces.{kind}.count": 0 for kind in STANDARD_PIECES if kind != "fort"}
    for side, text in enumerate((south, north), 1):
        keys |= {f"sides.{side}.pieces.{kind}.count": len(cells) for kind, cells in fleet_of(text).items()}
    return ballast.new_game("naval", keys | (rules or {}), first=first)


def position(south, north, rules=None, first=1):
    """Side 1's pieces stand in rows 1–4 and side 2's in rows 5–8. A fort that is not given stands on a1 or h8."""
    south, north = (text if "fort" in text else f"fort {cell}, {text}" for text, cell in ((south, "a1"), (north, "h8")))
    table = empty_table(south, north, rules, first)
    for text in (south, north):
        for kind in table.rules["pieces"]:
            play(table, *(f"place {kind} {cell}" for cell in fleet_of(text).get(kind, [])))
    return table


def islands(text):
    """The key for an 8×8 map with islands on these cells."""
    rows = ["".join(".#"[cell_name(column, row) in text.split()] for column in range(8)) for row in range(8)]
    return {"map": "\n".join(reversed(rows))}


def play(table, *actions):
    for action in actions:
        table.play(action)
    return table


def offered(table, start):
    """The last words of the legal actions that begin so."""
    return {action.split()[-1] for action in table.legal() if action.startswith(start)}


def kinds(table, side, cell):
    """What a side thinks the piece on a cell could be."""
    return set(table.view(side)["pieces"][cell]["kinds"])


def lost(table):
    return table.view(1)["lost"]


def cells(columns, rows):
    return {cell_name(column, row) for column in columns for row in rows}


def largest_rules():
    """The largest board and fleets, with ships that can do everything at the longest range."""
    ship = {"count": 127, "speed": 3, "torpedoes": 99, "missiles": 99, "flights": 99, "power": 1_000_000}
    return {
        "board": {"width": 32, "height": 32, "home_rows": 16},
        "pieces": {
            **{kind: {"count": 0} for kind in STANDARD_PIECES if kind != "fort"},
            **{name: {"count": 0} for name in ("x", "y", "z")},
            "leviathan": {**ship, "squadron": True},
        },
        "squadron": {"reach": "chain", "max_size": 128},
        "torpedo.range": 31,
        "missile.range": 31,
        "flight.range": 62,
    }
