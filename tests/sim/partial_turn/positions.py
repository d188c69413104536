"""Small Partial Turn positions, set up through the table as a user would."""

from collections import Counter

import ballast

# Side 1's base is a1 to c3 and side 2's is a4 to c6, each less its flag.
FIELD = "... .2. ... ... .1. ..."
# Four bases, each a corner of nine cells.
SQUARE = "...... .2..3. ...... ...... .1..4. ......"
_SUITS = ("move", "left", "right", "fire")


def drawn(rows):
    """A map's text from its rows, north first, with spaces between them."""
    return "\n".join(rows.split()) + "\n"


def deck_of(cards):
    """The rules for a deck of exactly these cards."""
    return {"deck": {**dict.fromkeys(_SUITS, 0), "cards": dict(Counter(cards))}}


def position(*sides, rows=FIELD, pile="", rules=None, first=1):
    """A table after set-up. A side is given as 'c2 n, a1 e: move3 fire', and `pile` holds the cards left to draw."""
    places = [[place.strip() for place in side.split(":")[0].split(",")] for side in sides]
    hands = [sorted(side.split(":")[1].split()) for side in sides]
    keys = {"map": drawn(rows), **deck_of([*(card for hand in hands for card in hand), *pile.split()])}
    for number, (units, hand) in enumerate(zip(places, hands, strict=True), 1):
        keys[f"sides.{number}"] = {"units": len(units), "hand.opening": len(hand), "opening_card": hand[0]}
    for seed in range(1000):
        table = ballast.new_game("partial-turn", keys | (rules or {}), seed, first)
        waiting = [list(units) for units in places]
        while any(waiting):
            table.play(f"place {waiting[table.player - 1].pop(0)}")
        if [table.view(number)["hand"] for number in range(1, len(sides) + 1)] == hands:
            return table
    raise AssertionError("no seed deals these hands")


def set_up(rules=None, seed=1, first=1):
    """A table on which every unit has been placed anywhere."""
    table = ballast.new_game("partial-turn", rules, seed, first)
    while table.legal()[0].startswith("place"):
        table.play(table.legal()[0])
    return table


def play(table, *actions):
    for action in actions:
        table.play(action)
    return table


def offered(table, verb):
    """What follows this verb in the legal actions."""
    return {action.partition(" ")[2] for action in table.legal() if action.split()[0] == verb}


def units(table):
    """Each unit's owner and facing, as in {'c2': '1n'}."""
    return {cell: f"{unit['owner']}{unit['facing']}" for cell, unit in table.view(1)["units"].items()}


def seen(table, *keys):
    """These entries of side 1's view."""
    return tuple(table.view(1)[key] for key in keys)
