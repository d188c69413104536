"""A task: plain data that names some blocks of one cell, and can be played by any thread or machine."""

import hashlib
import time
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ballast.experiments.running.rows import Schema
from ballast.sim.cache import sources
from ballast.sim.engine import Player, engine_for
from ballast.sim.files import Files
from ballast.sim.fixtures import Seeds, make_fixtures
from ballast.sim.overlay import from_tree
from ballast.sim.params import Rules
from ballast.sim.records import Array
from ballast.strategies.catalogue import Entrant, find_bot, find_roster, source_of


@dataclass(frozen=True)
class Task:
    game: str
    rules: dict[str, Any]  # every one written out
    bots: tuple[str, ...]
    files: tuple[tuple[str, str], ...]  # the texts that bots' options name
    rotate: bool
    seeds: Seeds
    blocks: range
    schema: Schema

    def seat(self) -> tuple[Rules, list[Player], Array]:
        """The checked rules, the player for each place, and the games to play."""
        rules = from_tree(find_roster(self.game).game.rules, self.rules)
        sides = rules.side_count()
        line_up = entrants(self.game, self.bots, self.files)
        if self.rotate:
            ready = {entrant: entrant.player(rules, range(sides)) for entrant in set(line_up)}
            players = [ready[entrant] for entrant in line_up]
        else:
            players = [entrant.player(rules, [place]) for place, entrant in enumerate(line_up)]
        return rules, players, make_fixtures(self.seeds, self.blocks, sides, self.rotate, rules.first)


@dataclass(frozen=True)
class Done:
    """A task's rows and heat maps, which are stored together or not at all."""

    matrix: Array
    heat: Array
    seconds: float


@lru_cache(maxsize=1024)
def entrants(game: str, bots: tuple[str, ...], files: tuple[tuple[str, str], ...]) -> tuple[Entrant, ...]:
    found = {spec: find_bot(find_roster(game), spec, Files(texts=dict(files))) for spec in set(bots)}
    return tuple(found[spec] for spec in bots)


def play(task: Task, stop: Array | None = None) -> Done | None:
    """Play the task, unless `stop[0]` is set first."""
    game = find_roster(task.game).game
    rules, players, fixtures = task.seat()
    engine = engine_for(game)
    engine.warm(players)
    began = time.perf_counter()
    played = engine.play(game.pack(rules), players, fixtures, stop)
    seconds = time.perf_counter() - began
    if len(played.rows) < len(fixtures):
        return None
    matrix = task.schema.matrix(played.rows, fixtures, task.blocks, game.counters(played.rows["counts"], rules))
    return Done(matrix, played.heat, seconds)


@cache
def engine_stamp(game: str) -> str:
    """A digest of all the code that decides this game's rows. Rows under different stamps are never mixed."""
    texts = sources(source_of(game)) + sources(Path(__file__))
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:12]
