"""How each faction does against each other, in the finished games that have both as rivals.

In a game for wins, that is its part of the wins that went to either. In a game for points, it is its points less the
other's.
"""

from dataclasses import replace
from itertools import permutations

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import POINT
from ballast.experiments.running.store import Store
from ballast.experiments.statistics.estimates import Case, Estimate, Shape, ratios
from ballast.experiments.statistics.quantities import Games
from ballast.sim.result import WHOLE
from ballast.sim.seating import GROUPS


def matchups_of(store: Store, entry: Entry, most_blocks: int | None) -> Estimate:
    """A row of figures, with faction `one` against `other` at `one * count + other`."""
    schema, scoring = store.schema, entry.scoring
    count, parts = len(schema.factions), POINT if scoring.for_points else WHOLE
    above, below, pending = np.zeros((3, GROUPS * count * count))
    played, unfinished, reach = np.zeros(GROUPS), 0, 0.0
    pairs = [(a + 1, b + 1) for a, b in permutations(range(entry.sides), 2) if scoring.team_of[a] != scoring.team_of[b]]
    for _, matrix in store.read({entry.index: most_blocks}):
        games = Games(matrix, schema, scoring)
        group, finished = games.column["block"] % GROUPS, games.finished
        played, unfinished = played + np.bincount(group, minlength=GROUPS), unfinished + int((~finished).sum())
        for one, other in pairs:
            place = (group * count + games.factions[one] - 1) * count + games.factions[other] - 1
            if scoring.for_points:
                top, bottom = games.team_points[one] - games.team_points[other], finished * parts
                reach = max(reach, float(np.abs(top).max()) / parts)
            else:
                top, bottom = games.shares[one], games.shares[one] + games.shares[other]
            for sums, values in ((above, top), (below, bottom), (pending, ~finished * parts)):
                sums += np.bincount(place, values, len(sums))
    above, below, pending = (each.reshape(GROUPS, 1, -1)[played > 0] / parts for each in (above, below, pending))
    could_be = np.array([0, -reach, reach] if scoring.for_points else [0, 0, 1])[:, None]
    counted = (np.arange(len(Case)) != Case.FINISHED)[:, None]
    shape, games_played = Shape.FREE if scoring.for_points else Shape.SHARE, max(played.sum(), 1)
    blocks = int(played.sum()) // entry.block_size
    estimate = ratios(
        above + pending * could_be, below + pending * counted, shape, played, blocks, unfinished / games_played
    )
    return replace(estimate, trainings=max(1, entry.trainings))
