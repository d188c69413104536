"""The games that a training plays, as jobs that any thread or machine can do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled import Played, Player
from ballast.sim.engine.either_loop import Blame, play_in_either_loop
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.errors import CodeFailed
from ballast.sim.game import AnyGame
from ballast.sim.keys.overlay import from_tree
from ballast.sim.keys.params import Rules
from ballast.sim.protocol import Outcome
from ballast.sim.result import DRAWN, WHOLE, Scoring
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import Entrant, Origin, entrants, find_game
from ballast.strategies.training.trained import Trained

EFFORT_STEPS = 120_000_000  # a step is about a microsecond of one core
_WAYS_OUT = (
    "Let the bot take such values, or train with base=none. An audit or a tuning with --effort 0 trains nothing."
)


@dataclass(frozen=True)
class Contender:
    """A bot by its spec, with some options set anew or with the training that it needs."""

    spec: str
    options: tuple[tuple[str, float], ...] = ()
    trained: Trained | None = None
    banned: tuple[str, ...] = ()  # cards, besides any in its spec


@dataclass(frozen=True)
class Arena:
    """A game under one rule set, as plain data."""

    game: Origin
    tree: dict[str, Any]
    files: tuple[tuple[str, str], ...] = ()  # the texts that bots' specs name

    @property
    def played(self) -> AnyGame[Any]:
        return find_game(self.game)

    def blame(self, first: int) -> Blame:
        """For games that are numbered from this one."""
        return Blame(self.game.name, lambda position: f"game {first + position} of a training")

    def rules(self) -> Rules:
        rules: Rules = from_tree(self.played.rules, self.tree)
        return rules

    def seating(self, rules: Rules) -> Seating:
        """With a place for each team."""
        return Seating.of(self.played, rules, len(self.played.scoring(rules).teams))

    def entrant(self, spec: str) -> Entrant:
        return entrants(self.game, (spec,), self.files)[0]

    def ready(self, contender: Contender) -> Entrant:
        entrant = self.entrant(contender.spec)
        entrant = entrant.taught(contender.trained) if contender.trained else entrant
        entrant = replace(entrant, banned=entrant.banned + contender.banned) if contender.banned else entrant
        return entrant.refitted(dict(contender.options)) if contender.options else entrant

    def player(self, contender: Contender, rules: Rules) -> Player | PlainPlayer:
        return self.ready(contender).player(rules, range(rules.side_count()))

    def play(
        self, rules: Rules, players: Sequence[Any], fixtures: Array, stop: Array, taped: bool = False,
        leads: bool = True, first: int = 0,
    ) -> Played:  # fmt: skip
        return play_in_either_loop(self.played, rules, players, fixtures, stop, taped, self.blame(first), leads)


@dataclass(frozen=True)
class Job:
    """`work` is given the arena, the stop flag and the arguments. Once the flag is set, the result is None."""

    arena: Arena
    work: Callable[..., Any]
    arguments: tuple[Any, ...]

    @property
    def game(self) -> Origin:
        return self.arena.game

    @property
    def files(self) -> tuple[tuple[str, str], ...]:
        return self.arena.files

    def run(self, stop: Array | None = None) -> Any:
        stop = np.zeros(1, np.uint8) if stop is None else stop
        result = self.work(self.arena, stop, *self.arguments)
        return None if stop[0] else result


class Course(Protocol):
    """A training in progress. It goes in rounds, whose jobs may be done in any order and anywhere."""

    @property
    def progress(self) -> float:
        """From 0 to 1, which ends it."""

    def jobs(self, arena: Arena, cores: int = 1) -> list[Job]:
        """The cores may change how the work is cut into jobs, and never what comes of it."""

    def take(self, results: list[Any]) -> None: ...

    def result(self) -> Trained: ...


def rewards_of(scoring: Scoring, rows: Array, unfinished: float) -> Array:
    """What each side played for, by game and side: `Scoring.reward` for many games."""
    if scoring.for_points:
        rewards = np.stack([rows["points"][:, scoring.teams[team]].mean(axis=1) for team in scoring.team_of], axis=1)
    else:
        rewards = scoring.shares[np.where(rows["outcome"] == Outcome.DRAW, DRAWN, rows["winners"].astype(int))] / WHOLE
    return np.where((rows["outcome"] == Outcome.UNFINISHED)[:, None], unfinished, rewards)


def even_reward(scoring: Scoring) -> float:
    """What an unfinished game gives. To rivals it is a draw, so waiting may pay, and a lone team has failed."""
    return 1 / len(scoring.teams) if scoring.has_rivals and not scoring.for_points else 0.0


@dataclass(frozen=True)
class Bout:
    """For each game of one bot against a table of another, or of one bot's table where there are no rivals."""

    rewards: Array
    edges: Array  # over the mean of the teams
    turns: Array
    unfinished: Array
    actions: int


def bout(arena: Arena, stop: Array, one: Contender, other: Contender, seeds: Seeds, blocks: range) -> Bout:
    return bouts(arena, stop, [one], other, seeds, blocks)[0]


def bouts(
    arena: Arena, stop: Array, some: list[Contender], other: Contender, seeds: Seeds, blocks: range
) -> list[Bout]:
    """Each of some bots meets the other on the same deals."""
    rules = arena.rules()
    seating = arena.seating(rules)
    scoring, fixtures = seating.scoring, seating.fixtures(seeds, blocks)
    others = [arena.player(other, rules)] * (seating.places - 1) if scoring.has_rivals else []
    done = []
    for each in some:
        try:
            played = arena.play(rules, [arena.player(each, rules), *others], fixtures, stop, leads=False)
        except CodeFailed as failure:
            tried = ",".join(f"{name}={value}" for name, value in each.options)
            raise CodeFailed(f"{failure} It was trying {tried}. {_WAYS_OUT}") if tried else failure from None
        done.append(_bout_of(scoring, fixtures, played.rows))
    return done


def _bout_of(scoring: Scoring, fixtures: Array, rows: Array) -> Bout:
    rewards = rewards_of(scoring, rows, even_reward(scoring))
    own = rewards[np.arange(len(rows)), fixtures["places"][: len(rows), : scoring.sides].argmin(axis=1)]
    table = rewards[:, np.array(scoring.first_sides) - 1].mean(axis=1) * scoring.has_rivals
    return Bout(own, own - table, rows["turns"], rows["outcome"] == Outcome.UNFINISHED, int(rows["actions"].sum()))
