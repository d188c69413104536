"""Who sits where, who starts and with what luck, in each game of a block.

A block is sides² games: each rotation of the line-up with each starter. All of it follows from the seed and the
block's number, so every variant meets the same luck, and neither workers nor chunk sizes change anything.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from ballast.sim.compile.records import Array, layout
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.streams import derive

_CHANCE, _BOTS = 0, 1
_SPARE_BITS = np.uint64(11)  # a deal's seed keeps 53 bits, so that it is exact as a JSON number

# One game to play. `places[side]` is the place in the line-up of the bot on that side.
FIXTURE = layout(
    chance=np.uint64, bot_seeds=(np.uint64, (MAX_SIDES,)), places=(np.int8, (MAX_SIDES,)), sides=np.int8, first=np.int8
)


@dataclass(frozen=True)
class Seeds:
    """A study's seed, and which of its unrelated spaces of deals and of bots' luck to draw on."""

    seed: int
    deals: int = 0
    bots: int = 0


def make_fixtures(seeds: Seeds, blocks: range, sides: int, rotate: bool = True, first: int | None = None) -> Array:
    """The games of these blocks, in order. `first`, numbered from 1, fixes the side that starts."""
    size = sides * sides
    block = np.repeat(np.arange(blocks.start, blocks.stop), size)
    game = np.tile(np.arange(size), len(blocks))
    fixtures = np.zeros(len(block), FIXTURE)
    fixtures["sides"] = sides
    fixtures["first"] = game % sides if first is None else first - 1
    fixtures["chance"] = derive(seeds.seed, _CHANCE, seeds.deals, block) >> _SPARE_BITS
    fixtures["bot_seeds"] = derive(
        seeds.seed, _BOTS, seeds.deals, seeds.bots, block[:, None], game[:, None], np.arange(MAX_SIDES)
    )
    fixtures["places"][:, :sides] = _seatings(block, game // sides, sides) if rotate else np.arange(sides)
    return fixtures


def _seatings(block: Array, rotation: Array, sides: int) -> Array:
    """Blocks go through every order round the table, so that no bot always follows the same rival."""
    orders = np.array([(0, *rest) for rest in permutations(range(1, sides))])
    seatings: Array = orders[block[:, None] % len(orders), (np.arange(sides) + rotation[:, None]) % sides]
    return seatings
