"""What a net made of the positions that it met while looking ahead.

Other orders of the same actions lead to them again, and so do its next decisions. A note holds the whole view and the
actions on offer, which are all that the net is shown, so a memo saves time and never changes a choice.
"""

import numpy as np

from ballast.sim.compile.jit import inlined
from ballast.sim.compile.records import Array, Layout, Record, layout

_BYTES = 1 << 20  # twice as many save little more, and each seat has its own copy
_MIXER = 0x9E3779B97F4A7C15


def memo_field(sight_bytes: int, max_actions: int, is_used: bool) -> tuple[Layout, tuple[int]]:
    """A blank note has no actions, and so is of no position."""
    note = layout(
        value=np.float64, count=np.int64, sight=(np.uint64, (sight_bytes // 8,)), actions=(np.int32, (max_actions,)),
        chances=(np.float64, (max_actions,)),
    )  # fmt: skip
    return note, (max(1, is_used * _BYTES // note.itemsize),)


@inlined
def note_for(memo: Array, sight: Array) -> Record:
    """The one note that may be of this position."""
    mixed = np.uint64(0)
    for index in range(len(sight)):
        mixed = (mixed ^ (mixed >> np.uint64(32)) ^ sight[index]) * np.uint64(_MIXER)
    return memo[np.int64(mixed >> np.uint64(32)) % len(memo)]


@inlined
def is_of(note: Record, sight: Array, actions: Array) -> bool:
    is_same = note.count == len(actions)
    for index in range(len(sight)):
        is_same &= note.sight[index] == sight[index]
    for index in range(len(actions)):
        is_same &= note.actions[index] == actions[index]
    return bool(is_same)


@inlined
def write_down(note: Record, sight: Array, actions: Array, value: float, chances: Array) -> None:
    note.value, note.count = value, len(actions)
    for index in range(len(sight)):
        note.sight[index] = sight[index]
    for index in range(len(actions)):
        note.actions[index], note.chances[index] = actions[index], chances[index]
