"""The example Lifeboat, solved by value iteration from its rules as its first lines give them. It shares no code."""

from functools import cache

import numpy as np

ACTIONS = ("row", "bail", "reroll")


@cache
def solve(sailors, storm, distance, hull, at_random=False):
    """The chance of reaching the shore from the start, and what each action is worth wherever it is legal.

    The axes are the action, the distance left, the water, the die less one, the sailor less one, and a bit for each
    sailor who may still roll again.
    """
    shape = distance + 1, hull, 6, sailors, 2**sailors
    left, water, face, sailor, lucky = np.indices(shape)
    waves, following = [wave * (wave <= storm) for wave in range(1, 7)], (sailor + 1) % sailors
    allowed = np.stack([np.ones(shape, bool), water > 0, (lucky >> sailor & 1) == 1])
    before_roll = np.zeros((distance + 1, hull + 6, sailors, 2**sailors))  # the last six depths have sunk

    def after_sea(left, water):
        return sum(before_roll[left, water + wave, following, lucky] for wave in waves) / 6

    while True:
        row = np.where(left <= face + 1, 1, after_sea(np.maximum(left - face - 1, 0), water))
        bail = after_sea(left, np.maximum(water - face - 1, 0))
        worth = np.stack([row, bail, before_roll[left, water, sailor, lucky & ~(1 << sailor)]]) * allowed
        value = (worth.sum(axis=0) / allowed.sum(axis=0) if at_random else worth.max(axis=0)).mean(axis=2)
        if np.abs(value - before_roll[:, :hull]).max() < 1e-10:
            return value[distance, 0, 0, -1], worth
        before_roll[:, :hull] = value


def best_action(view, legal, side, rules):
    worth = solve(*(rules[key] for key in ("sailors", "storm", "distance", "hull")))[1]
    place = view["left"], view["water"], view["die"] - 1, side - 1, sum(1 << each - 1 for each in view["lucky"])
    return max(legal, key=lambda action: worth[ACTIONS.index(action), *place])
