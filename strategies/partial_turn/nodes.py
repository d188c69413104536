"""A node of the tree of routes, packed into one number so that a row of them is written by adding.

Its source is where its points come from: a slot of the plan, counted from FIRST_SLOT, or a card in hand, counted from
FIRST_CARD. The root has none.
"""

from ballast.sim.compile.jit import inlined
from ballast.strategies.partial_turn.plans import MAX_SLOTS

ROOT = 0
FIRST_SLOT = 1
FIRST_CARD = FIRST_SLOT + MAX_SLOTS

# The lowest bit of each part. The pose is below them all.
_POINTS, _VERB, _SOURCE, _SWEPT, _LAST, _SURE, _USED, _PARENT = 16, 20, 24, 29, 30, 31, 32, 48
ONE_POINT = 1 << _POINTS
VERB = 1 << _VERB
SWEPT = 1 << _SWEPT  # its source gets to every pose that a further move, or a further turn, could from here
LAST = 1 << _LAST  # a shot or a shield, which ends its route
SURE = 1 << _SURE  # it stays in the tree even if its pose has been reached as cheaply


@inlined
def stem_of(parent: int, used: int) -> int:
    """The parts that the children of a node share."""
    return parent << _PARENT | used << _USED | (parent == ROOT) << _SURE


@inlined
def mark_of(source: int) -> int:
    """What a source adds to a stem: its number, and its card to those used."""
    return 1 << source >> FIRST_CARD << _USED | source << _SOURCE


@inlined
def pose_in(node: int) -> int:
    return node & ONE_POINT - 1


@inlined
def points_in(node: int) -> int:
    return (node & VERB - 1) >> _POINTS


@inlined
def verb_in(node: int) -> int:
    return (node & (1 << _SOURCE) - 1) >> _VERB


@inlined
def source_in(node: int) -> int:
    return (node & SWEPT - 1) >> _SOURCE


@inlined
def used_in(node: int) -> int:
    """The set of the hand's cards that the plan has played by then."""
    return (node & (1 << _PARENT) - 1) >> _USED


@inlined
def parent_in(node: int) -> int:
    return node >> _PARENT
