"""Who sits where, with which faction, who starts and with what luck, in each game of a block.

All of it follows from the seed and the block's number, so every variant meets the same luck, and neither workers nor
chunk sizes change anything. Blocks are independent of each other, which is what the intervals rest on.
"""

import math
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array, layout
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import factions_of, fixed_factions
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.result import Scoring
from ballast.sim.streams import derive

_CHANCE, _BOTS, _STARTERS, _ROTATIONS, _ORDER, _FACTIONS, _PARTNERS, _MEMBERS = range(8)
_SPARE_BITS = np.uint64(11)  # a deal's seed keeps 53 bits, so that it is exact as a JSON number
_MOST_ON_ONE_DEAL = 4  # sides; with more, a study would see too few deals

_BY_SIDE = np.int8, (MAX_SIDES,)
# One game to play. For each side, `places` has the place in the line-up of its bot, and `teams` its team's first side.
FIXTURE = layout(
    chance=np.uint64, bot_seeds=(np.uint64, (MAX_SIDES,)), places=_BY_SIDE, factions=_BY_SIDE, teams=_BY_SIDE,
    sides=np.int8, first=np.int8,
)  # fmt: skip


GROUPS = 512  # block b belongs to group b mod 512, which keeps a series' sums small however many games there are


def training_of(blocks: Array, trainings: int) -> Array:
    """Which of a bot's trainings plays each block. It is the same for a whole group."""
    return np.asarray(blocks % GROUPS % trainings)


@dataclass(frozen=True)
class Seeds:
    """A study's seed, and which of its unrelated spaces of deals and of bots' luck to draw on."""

    seed: int
    deals: int = 0
    bots: int = 0


@dataclass(frozen=True)
class Seating:
    """Two to four rivals play one deal sides² times in a block: each rotation of the line-up with each starter.

    At any other table each game has its own deal, and a block has a game for each side, or for each faction that is
    dealt. In it each faction sits on each side once, and starters and rotations come as evenly as its size allows.
    """

    scoring: Scoring
    places: int  # in the line-up: one for each team, or one for each side
    rotate: bool = True
    first: int | None = None  # the side that always starts, from 1
    dealt: int = 0  # the number of factions, if they are dealt
    fixed: tuple[int, ...] = ()  # or else each side's
    twice: bool = False  # play each deal again, where a block would not

    @classmethod
    def of(cls, game: AnyGame[Any], rules: Rules, places: int, rotate: bool = True, twice: bool = False) -> "Seating":
        fixed = fixed_factions(rules)
        dealt = 0 if fixed else len(factions_of(game.rules))
        return cls(game.scoring(rules), places, rotate, rules.first, dealt, fixed, twice)

    @property
    def one_deal(self) -> bool:
        scoring = self.scoring
        return 1 < scoring.sides <= _MOST_ON_ONE_DEAL and not scoring.has_partners and not self.dealt

    @property
    def repeats(self) -> int:
        """How often a block goes through its deals and starters."""
        return self.scoring.sides if self.one_deal else 1 + self.twice

    @property
    def block_size(self) -> int:
        return self.repeats * max(self.scoring.sides, self.dealt)

    def sides_of(self, place: int) -> tuple[int, ...]:
        """Those on which a place of the line-up may sit."""
        if self.rotate:
            return tuple(range(self.scoring.sides))
        return (place,) if self.places == self.scoring.sides else self.scoring.teams[place]

    def fixtures(self, seeds: Seeds, blocks: range) -> Array:
        """The games of these blocks, in order."""
        sides, block = self.scoring.sides, np.arange(blocks.start, blocks.stop)
        if self.one_deal:
            orders = self._settled(_round_the_table(sides))
            fixtures = orders.take(block % len(orders), axis=0)
            fixtures["chance"] = derive(seeds.seed, _CHANCE, seeds.deals, block[:, None]) >> _SPARE_BITS
        else:
            fixtures = self._settled(np.tile(self._on_fresh_deals(seeds, block[:, None]), self.repeats))
        # The blocks are the last axis here, as NumPy is slow along a short one.
        game, side = np.arange(self.block_size)[:, None], np.arange(sides)[:, None, None]
        for each, bot_seeds in enumerate(derive(seeds.seed, _BOTS, seeds.deals, seeds.bots, block, game, side)):
            fixtures["bot_seeds"][..., each] = bot_seeds.T
        return fixtures.ravel()

    def _settled(self, fixtures: Array) -> Array:
        """With what is the same in every game."""
        sides, teams = self.scoring.sides, self.scoring.teams
        fixtures["sides"] = sides
        fixtures["teams"][..., :sides] = [teams[team][0] for team in self.scoring.team_of]
        if self.first:
            fixtures["first"] = self.first - 1
        if self.fixed:
            fixtures["factions"][..., :sides] = self.fixed
        if not self.rotate:
            fixtures["places"][..., :sides] = range(sides) if self.places == sides else self.scoring.team_of
        return fixtures

    def _on_fresh_deals(self, seeds: Seeds, block: Array) -> Array:
        sides, size = self.scoring.sides, self.block_size // self.repeats
        fixtures, game = np.zeros((len(block), size), FIXTURE), np.arange(size)
        fixtures["chance"] = derive(seeds.seed, _CHANCE, seeds.deals, block, game) >> _SPARE_BITS
        fixtures["first"] = self._starters(seeds, block, size)
        if self.dealt:
            order = _shuffled(seeds, _FACTIONS, block, self.dealt)
            fixtures["factions"][..., :sides] = order[:, (game[:, None] + np.arange(sides)) % self.dealt]
        fixtures["places"][..., :sides] = self._places(seeds, block, size)
        return fixtures

    def _starters(self, seeds: Seeds, block: Array, size: int) -> Array:
        """Each team starts as often. If a larger one started more, its strength would pass for that of starting."""
        teams = self.scoring.teams
        if len(set(map(len, teams))) == 1:
            return _evenly(seeds, _STARTERS, block, size, self.scoring.sides)
        members = np.array([np.resize(team, math.lcm(*map(len, teams))) for team in teams])
        team, member = (
            _evenly(seeds, purpose, block, size, count)
            for purpose, count in zip((_STARTERS, _MEMBERS), members.shape, strict=True)
        )
        starters: Array = members[team, member]
        return starters

    def _places(self, seeds: Seeds, block: Array, size: int) -> Array:
        """Whole teams change places, so partners stay partners. Only teams of unlike sizes must be broken up."""
        scoring = self.scoring
        by_team = self.places != scoring.sides
        if not by_team and len(set(map(len, scoring.teams))) > 1:
            return _rotated(seeds, block, size, scoring.sides)
        team = _rotated(seeds, block, size, len(scoring.teams))[..., scoring.team_of]
        if by_team:
            return team
        members = np.array(scoring.teams)
        rank = [scoring.teams[number].index(side) for side, number in enumerate(scoring.team_of)]
        shift = _evenly(seeds, _PARTNERS, block, size, members.shape[1])[..., None]
        places: Array = members[team, (shift + rank) % members.shape[1]]
        return places


def _round_the_table(sides: int) -> Array:
    """A block on one deal for each order of seats. Blocks take them in turn, so no bot always follows one rival."""
    orders = np.array([(0, *rest) for rest in permutations(range(1, sides))])
    fixtures = np.zeros((len(orders), sides * sides), FIXTURE)
    rotation, fixtures["first"] = np.divmod(np.arange(sides * sides), sides)
    fixtures["places"][..., :sides] = orders[:, (np.arange(sides) + rotation[:, None]) % sides]
    return fixtures


def _shuffled(seeds: Seeds, purpose: int, block: Array, count: int) -> Array:
    """For each block, the numbers below `count` in a random order."""
    return np.argsort(derive(seeds.seed, purpose, seeds.deals, block, np.arange(count)), axis=1)


def _evenly(seeds: Seeds, purpose: int, block: Array, size: int, count: int) -> Array:
    """For each game of each block, a number below `count`. Which ones come once more than the rest is random."""
    offset = derive(seeds.seed, purpose, seeds.deals, block) % np.uint64(count)
    numbers: Array = (_shuffled(seeds, purpose, block, size) + offset.astype(np.int64)) % count
    return numbers


def _rotated(seeds: Seeds, block: Array, size: int, count: int) -> Array:
    """By block, game and seat: one random order round the table for each block, turned for each game."""
    turned = (_evenly(seeds, _ROTATIONS, block, size, count)[..., None] + np.arange(count)) % count
    return np.take_along_axis(_shuffled(seeds, _ORDER, block, count)[:, None], turned, axis=2)
