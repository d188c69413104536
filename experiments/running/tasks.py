"""A task: plain data that names some blocks of one cell, and can be played by any thread or machine."""

import hashlib
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ballast.experiments.running.rows import Schema, short_trace
from ballast.experiments.running.takes import Take, Takes, catch
from ballast.sim.compile.cache import sources
from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled import Engine, Played, Player, engine_for
from ballast.sim.engine.compiled_loop import MOST_ACTIONS, trace_of
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.engine.plain_loop import GameFailed, play_plainly, steps
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.errors import CodeFailed, InputError
from ballast.sim.game import AnyGame, Game
from ballast.sim.inputs.files import Files
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.overlay import from_tree
from ballast.sim.keys.params import Rules
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import Entrant, Origin, code_of, find_bot, find_game, find_roster, players_of

CHANGED = (
    "The game, its bots or its seating now play differently from the code that stored it, which run.json names. "
    "A bot of your own must take all its chance from its `random` parameter."
)


@dataclass(frozen=True)
class Task:
    game: Origin
    rules: dict[str, Any]  # every one written out
    bots: tuple[str, ...]
    files: tuple[tuple[str, str], ...]  # the texts that bots' options name
    seating: Seating
    seeds: Seeds
    blocks: range
    schema: Schema
    cell: int
    first_games: int = 0  # those of its cell that are recorded; with none, no actions are caught at all

    def seat(self) -> tuple[Rules, list[Player | PlainPlayer], Array]:
        """The checked rules, the player for each place, and the games to play."""
        rules = from_tree(find_game(self.game).rules, self.rules)
        players = players_of(entrants(self.game, self.bots, self.files), rules, self.seating)
        return rules, players, self.seating.fixtures(self.seeds, self.blocks)


@dataclass(frozen=True)
class Done:
    """A task's rows, heat maps and takes, which are stored together or not at all."""

    matrix: Array
    heat: Array
    takes: Takes | None
    seconds: float


@lru_cache(maxsize=1024)
def entrants(game: Origin, bots: tuple[str, ...], files: tuple[tuple[str, str], ...]) -> tuple[Entrant, ...]:
    found = {spec: find_bot(find_roster(game), spec, Files(texts=dict(files))) for spec in set(bots)}
    return tuple(found[spec] for spec in bots)


def play(task: Task, stop: Array | None = None) -> Done | None:
    """Play the task, unless `stop[0]` is set first."""
    game = find_game(task.game)
    rules, players, fixtures = task.seat()
    engine = warm(task, players)
    began = time.perf_counter()
    try:
        played = _play(game, rules, players, fixtures, stop, engine, task.first_games > 0)
    except GameFailed as failure:
        raise _blame(task, failure, len(fixtures) // len(task.blocks)) from None
    seconds = time.perf_counter() - began
    if len(played.rows) < len(fixtures):
        return None
    counters = game.counters(played.rows["counts"], rules)
    matrix = task.schema.matrix(played.rows, fixtures, task.blocks, counters, task.seating.scoring)
    start, scoring, first = task.blocks.start * task.seating.block_size, task.seating.scoring, task.first_games
    takes = catch(game, scoring, first, start, fixtures, played, matrix, task.schema) if first else None
    return Done(matrix, played.heat, takes, seconds)


def play_again(task: Task, position: int, trace: int) -> Take:
    """Only the game at this position among the task's, which must come out with this trace."""
    game, (rules, players, fixtures) = find_game(task.game), task.seat()
    fixture = fixtures[position]
    try:
        match = new_match(game, rules, *opening(game, fixture))
        actions = list(islice(steps(match, players, fixture), 10 * MOST_ACTIONS))
        result = match.result()
    except (Exception, SystemExit) as error:
        raise InputError(explain(error, task.game.name)) from None
    if not result or short_trace(np.array([trace_of([match.code(each) for each in actions])], np.uint64))[0] != trace:
        raise InputError(CHANGED)
    return Take(opening(game, fixture), fixture["places"][: fixture["sides"]].tolist(), trace, result, actions)


def warm(task: Task, players: Sequence[Player | PlainPlayer]) -> Engine | None:
    """The compiled loop, ready for these players, unless the game or any of them is plain Python."""
    game, compiled = find_game(task.game), [each for each in players if isinstance(each, Player)]
    if not isinstance(game, Game) or len(compiled) < len(players):
        return None
    try:
        engine_for(game).warm(compiled)
    except Exception as error:
        if task.game.code is None:
            raise
        raise CodeFailed(f"It does not compile. {explain(_located(error), task.game.name)}") from None
    return engine_for(game)


def _located(error: Exception) -> Exception:
    """For a misspelt field, Numba raises a bare KeyError. The line is then known only to the check that it was on."""
    checks = (frame.f_locals.get("constraint") for frame, _ in traceback.walk_tb(error.__traceback__))
    places = [place for check in checks if (place := getattr(check, "loc", None))]
    if not (isinstance(error, KeyError) and places):
        return error
    located = InputError(f"the record has no field {error}.")
    located.add_note(f'File "{places[-1].filename}", line {places[-1].line}')
    return located


def _play(
    game: AnyGame[Any],
    rules: Rules,
    players: list[Any],
    fixtures: Array,
    stop: Array | None,
    engine: Engine | None,
    taped: bool,
) -> Played:
    if engine:
        with suppress(Exception):  # the plain loop then meets the same error, and can say where
            return engine.play(engine.game.pack(rules), players, fixtures, stop, taped)
    return play_plainly(game, rules, players, fixtures, stop, taped)


def _blame(task: Task, failure: GameFailed, block_size: int) -> CodeFailed:
    assert failure.__cause__
    game_id = (task.blocks.start * block_size + failure.position) * task.schema.stride + task.cell
    cause = explain(failure.__cause__, task.game.name).removesuffix(".")
    return CodeFailed(f"{cause}. That was in game {game_id}, {failure.course()}.")


@cache
def engine_stamp(game: Origin) -> str:
    """A digest of all the code that decides this game's rows. Rows under different stamps are never mixed."""
    return hashlib.sha256(repr(code_of(game) + sources(Path(__file__))).encode()).hexdigest()[:12]
