"""Small sets kept as the bits of a number."""

import numpy as np

from ballast.sim.compile.records import Array


def first_members(bits: int) -> Array:
    """For every set of so many bits, the place of its lowest, so that a loop can visit only the members."""
    return np.array([(members & -members).bit_length() - 1 for members in range(1 << bits)], np.int8)
