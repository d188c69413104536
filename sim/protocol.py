"""What the compiled code of every game and bot has in common: the state's outline, actions and the tally.

Inside kernels, sides are numbered from 0. A game supplies five kernels, none of which allocates:

    start(state, rules, chance)
        Set up a zeroed state whose status already holds `sides`, `first`, and `first` again as `player`.
    legal(state, rules, actions) -> count
        Write the player's actions, each once and at least one, in an order that depends only on the player's view.
    apply(state, rules, action, chance, tally)
        Carry out a legal action, keep `status.player` and `status.turns`, and call `finish` when the game is over.
    sample(public, private, rules, stream, state)
        Fill `state` with a random one that agrees with the view of the player, whose private part is given.
    standing(public, rules, side) -> float
        How well a side stands on public facts, from 0 to 1. The highest is ahead.

Two more are for games that need them:

    points(state, rules, side) -> float
        A side's final points, once the game is over.
    resolve(state, rules, actions, chance, tally)
        As `apply`, for the choices of all the sides that were named with `ask`. `actions[side]` is that side's.

A bot supplies one, which is not called when there is only one action or when the bot blunders:

    choose(public, private, rules, actions, seat, memory) -> index into actions
"""

from enum import IntEnum

import numpy as np

from ballast.sim.compile.jit import inlined
from ballast.sim.compile.records import Layout, Record, layout
from ballast.sim.streams import STREAM

MAX_SIDES = 8
HEAT_SIDES = 4  # only the bundled games keep heat maps, and they seat no more
MAX_BOARD = 32
NOBODY = -1


class Outcome(IntEnum):
    PLAYING = 0
    WIN = 1
    DRAW = 2
    UNFINISHED = 3
    LOSS = 4  # for every side


class Heat(IntEnum):
    """The layers of a tally's heat map."""

    PRESENCE = 0
    LOSSES = 1
    WINNING_SHOTS = 2  # by the cell from which they were fired


# Every game's public record has one of these as its field `status`. The last three have a bit for each side: those that
# win beside `winner`, those that are choosing at once, and those of them that have chosen.
STATUS = layout(
    turns=np.int32, sides=np.int8, first=np.int8, player=np.int8, outcome=np.int8, winner=np.int8, reason=np.int8,
    co_winners=np.uint8, asked=np.uint8, answered=np.uint8,
)  # fmt: skip

# What the match loop keeps for a bot. `forbidden` has a bit for each verb, and the first `bans` of `banned` are single
# actions. The bot's `actions` have been filtered by both.
MOST_BANNED = 32
SEAT = layout(stream=STREAM, blunder=np.float64, forbidden=np.int64, bans=np.int64, banned=(np.int32, (MOST_BANNED,)))


NOTHING = layout(unused=np.int8)  # a record cannot be empty


def state_layout(
    public: Layout, private: Layout = NOTHING, sides: int = MAX_SIDES, hidden: Layout | None = None
) -> Layout:
    """A state: what all know, what each side alone knows, and what nobody does, such as the order of a deck."""
    return layout(public=public, private=(private, (sides,)), **({} if hidden is None else {"hidden": hidden}))


def tally_layout(counts: Layout) -> Layout:
    """What is counted beside the state. `counts` is the game's own and starts at zero in every game."""
    return layout(
        counts=counts,
        contact_turn=np.int32,
        first_blood=np.int32,
        heat=(np.int64, (len(Heat), HEAT_SIDES, MAX_BOARD, MAX_BOARD)),
    )


# An action is an int32: its verb, then two operands of 12 bits whose meaning is the game's.
_OPERAND_BITS = 12
_OPERAND_MASK = (1 << _OPERAND_BITS) - 1


@inlined
def make_action(verb: int, subject: int, target: int) -> int:
    return (verb << 2 * _OPERAND_BITS) | (subject << _OPERAND_BITS) | target


@inlined
def verb_of(action: int) -> int:
    return action >> 2 * _OPERAND_BITS


@inlined
def subject_of(action: int) -> int:
    return (action >> _OPERAND_BITS) & _OPERAND_MASK


@inlined
def target_of(action: int) -> int:
    return action & _OPERAND_MASK


def split_action(action: int) -> tuple[int, int, int]:
    """The verb, subject and target, for Python code."""
    return action >> 2 * _OPERAND_BITS, (action >> _OPERAND_BITS) & _OPERAND_MASK, action & _OPERAND_MASK


@inlined
def is_forbidden(seat: Record, verb: int) -> bool:
    return bool((seat.forbidden >> verb) & 1)


@inlined
def is_banned(seat: Record, action: int) -> bool:
    found = False
    for index in range(seat.bans):
        found |= seat.banned[index] == action
    return found


@inlined
def finish(status: Record, outcome: int, winner: int, reason: int) -> None:
    """End the game. `winner` is NOBODY unless the outcome is a win; `reason` indexes the game's reasons."""
    if not NOBODY <= winner < status.sides:
        raise ValueError("finish() was given a winner that is no side; in a kernel, sides count from 0")
    status.outcome = outcome
    status.winner = winner
    status.reason = reason
    status.player = NOBODY


@inlined
def add_winner(status: Record, side: int) -> None:
    """Let a side share the win. Call it before or after `finish`, whose own winner may then be NOBODY."""
    if not 0 <= side < status.sides:
        raise ValueError("add_winner() was given a winner that is no side; in a kernel, sides count from 0")
    status.co_winners |= 1 << side


@inlined
def winners_of(status: Record) -> int:
    """A bit for each side that was named as a winner."""
    return int(status.co_winners | (0 if status.winner == NOBODY else 1 << status.winner))


@inlined
def ask(status: Record, side: int) -> None:
    """Make a side one of those that choose next, all at once and in secret. Their choices go to `resolve`."""
    if not 0 <= side < status.sides:
        raise ValueError("ask() was given a number that is no side; in a kernel, sides count from 0")
    if status.asked == 0 or side < status.player:
        status.player = side
    status.asked |= 1 << side


@inlined
def note_contact(tally: Record, turn: int) -> None:
    """The sides have met, by an attack or a shot, in this turn (counted from 1)."""
    if tally.contact_turn == 0:
        tally.contact_turn = turn


@inlined
def note_kill(tally: Record, side: int) -> None:
    """This side has cost an enemy a piece, and lost none by it."""
    if tally.first_blood == NOBODY:
        tally.first_blood = side


@inlined
def note_heat(tally: Record, layer: int, side: int, column: int, row: int) -> None:
    """A side's piece has come onto a cell (PRESENCE) or was lost there (LOSSES). Cell a1 is column 0, row 0."""
    tally.heat[layer, side, row, column] += 1
