"""A task: plain data that names some blocks of one cell, and can be played by any thread or machine."""

import hashlib
import time
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from ballast.experiments.running.rows import Schema, short_trace
from ballast.experiments.running.takes import Take, Takes, catch
from ballast.sim.compile.cache import sources
from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled import Played, Player, engine_for
from ballast.sim.engine.compiled_loop import MOST_ACTIONS, trace_of
from ballast.sim.engine.either_loop import Blame, play_in_either_loop
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.engine.plain_loop import steps
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.errors import CodeFailed, InputError
from ballast.sim.game import Game
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.overlay import from_tree
from ballast.sim.keys.params import Rules
from ballast.sim.seating import Seating, Seeds, training_of
from ballast.strategies.catalogue import Origin, code_of, entrants, find_game, players_of

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trained

Taught = Mapping[str, Sequence["Trained"]]  # by spec: the trainings that share a series' games

CHANGED = (
    "The game, its bots or its seating now play differently from the code that stored it, which run.json names. "
    "A bot of your own must take all its chance from its `random` parameter."
)


class Work(Protocol):
    """What an executor does: a task, or a job of a training."""

    @property
    def game(self) -> Origin: ...

    @property
    def files(self) -> tuple[tuple[str, str], ...]: ...

    def run(self, stop: Array | None = None) -> Any:
        """The result, or None if `stop[0]` is set first."""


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
    taught: Taught = field(default_factory=dict)
    is_audit: bool = False  # whatever its bots are forbidden was forbidden by an audit
    notable: dict[int, list[int]] = field(default_factory=dict)  # the facts of its cell's takes so far

    def seat(self, training: int = 0) -> tuple[Rules, list[Player | PlainPlayer], Array]:
        """The checked rules, the player for each place, and the games to play."""
        rules, line_up = from_tree(find_game(self.game).rules, self.rules), entrants(self.game, self.bots, self.files)
        bots = {spec: some[training % len(some)] for spec, some in self.taught.items()}
        ready = {each: each.taught(bots[each.spec]) if each.needs_training else each for each in line_up}
        players = players_of([ready[each] for each in line_up], rules, self.seating)
        return rules, players, self.seating.fixtures(self.seeds, self.blocks)

    def trainings(self) -> Array:
        """For each of its games, the number of the training that plays it."""
        count = max(map(len, self.taught.values()), default=1)
        return np.repeat(training_of(np.arange(self.blocks.start, self.blocks.stop), count), self.seating.block_size)

    def run(self, stop: Array | None = None) -> "Done | None":
        return play(self, stop)


@dataclass(frozen=True)
class Done:
    """A task's rows, heat maps and takes, which are stored together or not at all."""

    matrix: Array
    heat: Array
    takes: Takes | None
    seconds: float


def play(task: Task, stop: Array | None = None) -> Done | None:
    """Play the task, unless `stop[0]` is set first."""
    game, trainings, seconds = find_game(task.game), task.trainings(), 0.0
    parts: list[tuple[Array, Played]] = []
    for training in np.flatnonzero(np.bincount(trainings[:: task.seating.block_size])).tolist():
        (rules, players, fixtures), own = task.seat(training), np.flatnonzero(trainings == training)
        warm(task, players)
        began = time.perf_counter()
        games, blame = fixtures[own] if task.taught else fixtures, _blame(task, own)
        parts.append((own, play_in_either_loop(game, rules, players, games, stop, task.first_games > 0, blame)))
        seconds += time.perf_counter() - began
        if len(parts[-1][1].rows) < len(own):
            return None
    played = parts[0][1] if len(parts) == 1 else _merged(parts)
    counters = game.counters(played.rows["counts"], rules)
    matrix = task.schema.matrix(played.rows, fixtures, task.blocks, counters, task.seating.scoring)
    start, scoring, first = task.blocks.start * task.seating.block_size, task.seating.scoring, task.first_games
    takes = catch(game, scoring, first, start, fixtures, played, matrix, task.schema, task.notable) if first else None
    return Done(matrix, played.heat, takes, seconds)


def _merged(parts: list[tuple[Array, Played]]) -> Played:
    """Games that were played apart, each part with its games' positions, in their order again."""
    order = np.argsort(np.concatenate([positions for positions, _ in parts]))
    rows, tapes = np.concatenate([each.rows for _, each in parts]), [each.tape for _, each in parts]
    tape: Any = np.concatenate(tapes) if isinstance(tapes[0], np.ndarray) else [one for some in tapes for one in some]
    if len(tape):
        ends = np.cumsum(rows["actions"])
        games = [tape[ends[each] - rows["actions"][each] : ends[each]] for each in order]
        tape = np.concatenate(games) if isinstance(tape, np.ndarray) else [one for some in games for one in some]
    return Played(rows[order], np.sum([each.heat for _, each in parts], axis=0), tape)


def play_again(task: Task, position: int, trace: int) -> Take:
    """Only the game at this position among the task's, which must come out with this trace."""
    game, (rules, players, fixtures) = find_game(task.game), task.seat(int(task.trainings()[position]))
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


def warm(task: Task, players: Sequence[Player | PlainPlayer]) -> None:
    """Make the compiled loop ready for these players, unless the game or any of them is plain Python."""
    game, compiled = find_game(task.game), [each for each in players if isinstance(each, Player)]
    if not isinstance(game, Game) or len(compiled) < len(players):
        return
    try:
        engine_for(game).warm(compiled)
    except Exception as error:
        if task.game.code is None:
            raise
        raise CodeFailed(f"It does not compile. {explain(_located(error), task.game.name)}") from None


def _located(error: Exception) -> Exception:
    """For a misspelt field, Numba raises a bare KeyError. The line is then known only to the check that it was on."""
    checks = (frame.f_locals.get("constraint") for frame, _ in traceback.walk_tb(error.__traceback__))
    places = [place for check in checks if (place := getattr(check, "loc", None))]
    if not (isinstance(error, KeyError) and places):
        return error
    located = InputError(f"the record has no field {error}.")
    located.add_note(f'File "{places[-1].filename}", line {places[-1].line}')
    return located


def _blame(task: Task, positions: Array) -> Blame:
    """For the games at these positions among the task's."""
    start = task.blocks.start * task.seating.block_size

    def game(position: int) -> str:
        return f"game {(start + positions[min(position, len(positions) - 1)]) * task.schema.stride + task.cell}"

    return Blame(task.game.name, game, task.is_audit)


@cache
def engine_stamp(game: Origin) -> str:
    """A digest of all the code that decides this game's rows. Rows under different stamps are never mixed."""
    own = [text for name in (Path(__file__).name, "tutor.py") for text in sources(Path(__file__).with_name(name))]
    return hashlib.sha256(repr(code_of(game) + own).encode()).hexdigest()[:12]
