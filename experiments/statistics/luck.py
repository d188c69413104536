"""How much of a result the deal decides.

A block plays each deal several times with the same starter and fresh bot streams. The figure is how much more often
those games have the same result than games of different deals do, as a share of the most that it could be (Fleiss's
kappa). It is 0 if the deal says nothing of the result, and 1 if it says everything. A bot that
always plays a deal in the same way would make it 1 for any game, so such a bot gives no figure.
"""

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import WINNERS
from ballast.experiments.running.store import Store
from ballast.experiments.statistics.estimates import Case, Estimate
from ballast.sim.compile.records import Array
from ballast.sim.result import DRAWN
from ballast.sim.seating import GROUPS


def luck_of(store: Store, entry: Entry) -> Estimate:
    repeats, columns = entry.seating.repeats, store.schema.columns
    shape = -1, repeats, entry.block_size // repeats
    winners = np.zeros((GROUPS, entry.sides, DRAWN))  # by group, starter and the bits of the winners
    agreed, varies = np.zeros(GROUPS), entry.cell.bots[0] == "random"  # which repeats itself only for want of a choice
    for _, matrix in store.read({entry.index: None}):
        won, group = matrix[:, columns[WINNERS]], matrix[:, columns["block"]] % GROUPS
        varies |= bool(np.ptp(matrix[:, columns["trace"]].reshape(shape), axis=1).any())
        np.add.at(winners, (group, matrix[:, columns["first"]] - 1, won), 1)
        same = won.reshape(shape)[:, None] == won.reshape(shape)[:, :, None]
        np.add.at(agreed, group[:: entry.block_size], same.sum(axis=(1, 2, 3)) - entry.block_size)
    played = winners.any(axis=(1, 2))
    winners, agreed, groups = winners[played], agreed[played], int(played.sum())
    with np.errstate(all="ignore"):
        value = _kappa(winners.sum(axis=0), agreed.sum(), repeats) if varies else np.nan
        without = _kappa(winners.sum(axis=0) - winners, agreed.sum() - agreed, repeats)  # the jackknife
        influence = (without.sum() / groups - without) * np.sqrt(max(groups - 1, 0) / np.float64(groups))
    games, cases = int(winners.sum()), np.ones(len(Case))
    return Estimate(
        value * cases, influence[:, None] * cases, cases * (4 / (games + 4)) ** 2, groups - 1, games, 0 * cases, 0.0,
        trainings=max(1, entry.trainings),
    )  # fmt: skip


def _kappa(winners: Array, agreed: Array, repeats: int) -> Array:
    games, starts = winners.sum(axis=(-2, -1)), np.maximum(winners.sum(axis=-1), 1)
    by_chance = (np.square(winners).sum(axis=-1) / starts).sum(axis=-1) / games
    kappa: Array = (agreed / (games * (repeats - 1)) - by_chance) / (1 - by_chance)
    return kappa
