"""How much of a result the deal decides.

A block plays each deal several times with the same starter and fresh bot streams. The figure is how much more often
those games have the same winner than games of different deals do, as a share of the most that it could be (Fleiss's
kappa). It is 0 if the deal says nothing of the winner, and 1 if it says everything. A bot that
always plays a deal in the same way would make it 1 for any game, so such a bot gives no figure.
"""

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.store import Store
from ballast.experiments.statistics.estimates import Case, Estimate
from ballast.experiments.statistics.totals import GROUPS
from ballast.sim.compile.records import Array


def luck_of(store: Store, entry: Entry) -> Estimate:
    sides, columns = entry.sides, store.schema.columns
    winners = np.zeros((GROUPS, sides, sides + 1))  # by group, starter and winner, of which 0 is nobody
    agreed, varies = np.zeros(GROUPS), entry.cell.bots[0] == "random"  # which repeats itself only for want of a choice
    for _, matrix in store.read({entry.index: None}):
        tally = np.eye(sides + 1)[matrix[:, columns["winner"]].reshape(-1, sides, sides)].sum(axis=1)
        varies |= bool(np.ptp(matrix[:, columns["trace"]].reshape(-1, sides, sides), axis=1).any())
        group = matrix[:: sides**2, columns["block"]] % GROUPS
        np.add.at(winners, group, tally)
        np.add.at(agreed, group, (tally * (tally - 1)).sum(axis=(1, 2)))
    played = winners.any(axis=(1, 2))
    winners, agreed, groups = winners[played], agreed[played], int(played.sum())
    with np.errstate(all="ignore"):
        value = _kappa(winners.sum(axis=0), agreed.sum()) if varies else np.nan
        without = _kappa(winners.sum(axis=0) - winners, agreed.sum() - agreed)  # the jackknife
        influence = (without.sum() / groups - without) * np.sqrt(max(groups - 1, 0) / np.float64(groups))
    games, cases = int(winners.sum()), np.ones(len(Case))
    return Estimate(
        value * cases, influence[:, None] * cases, cases * (4 / (games + 4)) ** 2, groups - 1, games, 0 * cases, 0.0
    )


def _kappa(winners: Array, agreed: Array) -> Array:
    games, sides = winners.sum(axis=(-2, -1)), winners.shape[-2]
    by_chance = np.square(winners).sum(axis=(-2, -1)) * sides / np.square(games)
    kappa: Array = (agreed / (games * (sides - 1)) - by_chance) / (1 - by_chance)
    return kappa
