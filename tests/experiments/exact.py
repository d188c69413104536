"""The dice race worked out exactly, for two sides."""

from functools import cache

import numpy as np


@cache
def _still_racing(rolls, goal, faces):
    """The chance that a side which rolls this often has not finished after 0, 1, 2, … of its turns."""
    step = np.array([0, *[rolls / faces] * faces])
    step[1] += 1 - rolls
    spaces, chances = np.eye(goal)[0], []
    for _ in range(goal + 1):
        chances.append(spaces.sum())
        spaces = np.convolve(spaces, step)[:goal]
    return np.array(chances)


def starter_wins(starter=1.0, other=1.0, goal=12, faces=6, head_start=0):
    """`head_start` is the other side's."""
    own, theirs = _still_racing(starter, goal, faces), _still_racing(other, goal - head_start, faces)
    return float(-np.diff(own) @ np.pad(theirs, (0, head_start))[:-1])


def mean_turns(rolls=1.0, goal=12, faces=6):
    racing = _still_racing(rolls, goal, faces)
    return float(racing @ racing + racing[1:] @ racing[:-1])
