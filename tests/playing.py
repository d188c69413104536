"""Ways to play many games straight on the engine, for tests and benchmarks of games and bots."""

import hashlib

import numpy as np

from ballast.sim.engine.compiled import engine_for
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import Outcome
from ballast.sim.result import Scoring
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot, find_roster


def play(game, bots, games, rules=None, seed=1):
    """The rows and the fixtures of at least that many games, with seats rotating. One bot plays every side."""
    roster = find_roster(game)
    resolved = resolve(roster.game.rules, rules)
    sides = resolved.side_count()
    specs = bots * sides if len(bots) == 1 else bots
    players = [find_bot(roster, spec).player(resolved, range(sides)) for spec in specs]
    seating = Seating.of(roster.game, resolved, sides)
    fixtures = seating.fixtures(Seeds(seed), range(-(-games // seating.block_size)))
    return engine_for(roster.game).play(roster.game.pack(resolved), players, fixtures).rows, fixtures


def winner(rows):
    """From 0, or -1 for none, in games with no more than one."""
    return np.array([bits.bit_length() - 1 for bits in rows["winners"].tolist()])


def make_fixtures(seeds, blocks, sides):
    """For sides without partners or factions."""
    return Seating(Scoring(tuple((side,) for side in range(sides))), sides).fixtures(seeds, blocks)


def win_share(game, bots, games, rules=None, seed=1):
    """The share of all games, unfinished ones included, that the first bot wins."""
    rows, fixtures = play(game, bots, games, rules, seed)
    winning_place = fixtures["places"][np.arange(len(rows)), winner(rows)]
    return np.mean((rows["outcome"] == Outcome.WIN) & (winning_place == 0))


def checksum(game, bots, games, rules=None):
    """A digest of every action and result of those games."""
    rows, _ = play(game, bots, games, rules)
    columns = [each.tolist() for each in (rows["trace"], rows["turns"], rows["outcome"], winner(rows), rows["reason"])]
    return hashlib.sha256(repr(columns).encode()).hexdigest()[:16]
