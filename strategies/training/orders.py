"""An order for a trained bot: all that decides what it will be, and the course that makes it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ballast.sim.compile.cache import sources
from ballast.sim.inputs.code import as_stored
from ballast.sim.plain import bar_to_search
from ballast.sim.seating import Seeds
from ballast.sim.streams import derive
from ballast.strategies.catalogue import Entrant, code_of, default_bot, find_roster
from ballast.strategies.training.arena import EFFORT_STEPS, Arena, Contender, Course
from ballast.strategies.training.grading import Grading
from ballast.strategies.training.network.course import NetCourse
from ballast.strategies.training.refit import Refit
from ballast.strategies.training.trained import Trained

WARM_SHARE = 0.25  # of the effort, for a bot that starts from its neighbour's
_GRADING_SHARE = 0.12
_MOST_OTHERS = 6
_SAMPLE_GAMES = 8


class Grade(IntEnum):
    NONE = 0
    USUAL = 1
    WITH_SEARCH = 2


def recipe_of(entrant: Entrant) -> tuple[Any, ...]:
    """What a training depends on, of a bot's spec. Its level and its blunders, for instance, are only for play."""

    def identity(each: Entrant | None) -> Any:
        return each and (recipe_of(each) if each.needs_training else each.bot.name, _playing(each))

    options: Any = entrant.options
    bots = identity(entrant.base), identity(entrant.target)
    return options.effort, options.impatience, *bots, *entrant.trains_without


def _playing(entrant: Entrant) -> str:
    unsaid = {"trainings", "effort", "impatience", "base", "against"} if entrant.needs_training else set()
    return repr(entrant.options.model_dump(exclude=unsaid))


@dataclass(frozen=True, eq=False)
class Order:
    arena: Arena
    spec: str
    seed: int
    number: int = 0  # among the trainings for one rule set
    neighbour: "Order | None" = None  # for other rules, from which it starts
    target: "Order | None" = None  # for the bot that it is to beat, if that is trained too
    grade: Grade = Grade.NONE

    @classmethod
    def alone(cls, arena: Arena, spec: str, seed: int) -> "Order":
        target = arena.entrant(spec).target
        return cls(
            arena, spec, seed, target=cls.alone(arena, target.spec, seed) if target and target.needs_training else None
        )

    @cached_property
    def entrant(self) -> Entrant:
        return self.arena.entrant(self.spec)

    @cached_property
    def ungraded(self) -> "Order":
        return replace(self, grade=Grade.NONE) if self.grade else self

    @property
    def needs(self) -> list["Order"]:
        return [each for each in (self.ungraded if self.grade else self.neighbour, self.target) if each]

    @property
    def effort(self) -> float:
        return float(vars(self.entrant.options)["effort"] * (WARM_SHARE if self.neighbour else 1))

    @property
    def seconds(self) -> float:
        """Of one core, roughly."""
        return self.effort * EFFORT_STEPS / 1e6 * (_GRADING_SHARE * self.grade if self.grade else 1)

    @cached_property
    def key(self) -> str:
        if self.grade:
            return f"{self.ungraded.key}-{self.grade.name.lower().replace('_', '-')}"
        arena, others = self.arena, [each and each.ungraded.key for each in (self.neighbour, self.target)]
        given = [each for each in (self.entrant.base, self.entrant.target) if each]
        sample, read = _sample(arena, given), as_stored({arena.game.name: arena.game.code or "", **dict(arena.files)})
        game = code_of(arena.game), arena.played.name, sample, sorted(read.items()), arena.tree
        content = (
            _own_code(),
            game,
            recipe_of(self.entrant),
            [each.spec for each in given],
            self.seed,
            self.number,
            others,
        )
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]

    def course(self, ready: Mapping[str, Trained]) -> Course:
        """`ready` holds what it needs, by their keys."""
        arena, entrant, options = self.arena, self.entrant, vars(self.entrant.options)
        beaten = ready[self.target.key] if self.target else None
        target = Contender(entrant.target.spec, (), beaten) if entrant.target else None
        if self.grade:
            return Grading(arena, ready[self.ungraded.key], self.effort, [target] if target else self._others())
        base = entrant.base.spec if entrant.base else None
        blank = Trained(
            game=arena.played.name, rules=arena.tree, effort=options["effort"], impatience=options["impatience"],
            seed=int(derive(self.seed, self.number, bool(target))[0] >> np.uint64(12)), base=base,
            against=target.spec if target else None, stages=[],
        )  # fmt: skip
        beaten = beaten or (entrant.target.trained if entrant.target else None)
        start = ready[self.neighbour.key] if self.neighbour else beaten if beaten and beaten.base == base else None
        if base is None:
            return NetCourse(arena, blank, self.effort, start, target, entrant.trains_without)
        styles = [each for each in find_roster(arena.game).styles if self._is_as_quick(each)]
        fixed = [target] if target else [*map(Contender, [base, *styles])]
        return Refit(arena, blank, self.effort, start, fixed, entrant.trains_without)

    def _is_as_quick(self, spec: str) -> bool:
        return self.entrant.is_plain or not self.arena.entrant(spec).is_plain

    def _others(self) -> list[Contender]:
        """The bot to measure it by comes first: its base, or else the game's usual one."""
        roster, base = find_roster(self.arena.game), self.entrant.base
        own = [*([base.spec] if base else []), default_bot(roster), *(bot.name for bot in roster.bots)]
        own = [each for each in dict.fromkeys(own) if not self.arena.entrant(each).needs_training]
        searches = self.grade == Grade.WITH_SEARCH and not bar_to_search(roster.game, self.arena.rules())
        return [*map(Contender, dict.fromkeys([*own[:_MOST_OTHERS], "random", *["search"] * searches]))]


@cache
def _own_code() -> str:
    return hashlib.sha256(repr(sources(Path(__file__))).encode()).hexdigest()


def _sample(arena: Arena, bots: list[Entrant]) -> list[int]:
    """Some games. A user's game and bots read their files as they play them, which puts those into the key."""
    if arena.game.code is None and not arena.files:
        return []
    rules, traces = arena.rules(), []
    seating = arena.seating(rules)
    fixtures = seating.fixtures(Seeds(0), range(_SAMPLE_GAMES))[:: seating.block_size].copy()
    for spec in ("random", *(each.spec for each in bots if not each.needs_training and each.bot.name != "search")):
        players = [arena.player(Contender(spec), rules)] * seating.places
        traces += arena.play(rules, players, fixtures, np.zeros(1, np.uint8)).rows["trace"].tolist()
    return traces
