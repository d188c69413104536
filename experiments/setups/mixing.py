"""Sharing a die's faces among the rows of a table of scores."""

from collections.abc import Sequence

import numpy as np

from ballast.sim.compile.records import Array
from ballast.strategies.drafting import FACES


def share_faces(scores: Array, sizes: Sequence[int], bonus: Array | float = 0.0) -> list[int]:
    """The faces for each row that make the worst column's score, with the rows' `bonus`, as high as can be.

    A row's faces are a multiple of its size, so that each of its layouts has as many.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import

    (rows, columns), steps = scores.shape, np.array(sizes) / FACES
    at_least_the_worst = LinearConstraint(np.column_stack([scores.T * steps, -np.ones(columns)]), lb=0)
    whole_die = LinearConstraint([[*sizes, 0]], FACES, FACES)
    solved = milp(
        -np.append(bonus * steps, 1),
        constraints=[at_least_the_worst, whole_die],
        integrality=[1] * rows + [0],
        bounds=Bounds(0, FACES),
    )
    return [round(count) * size for count, size in zip(solved.x, sizes, strict=False)]
