"""A move: what a side does in one turn without learning anything, so that it could have been planned whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.table_record import Step
from ballast.strategies.review.minds import Mind
from ballast.strategies.review.replaying import is_own
from ballast.strategies.review.worlds import World, place_of

LONGEST = 32  # actions
_WORLDS = 4  # in which an action must show the side the same, if it is to count as showing nothing new


@dataclass(frozen=True)
class Move:
    actions: tuple[Any, ...]
    seen: tuple[object, ...] = field(default=(), compare=False)  # what the side knew before each later action

    def play(self, world: World) -> int:
        """As far as the side sees what it saw when the move was made. Gives the number of actions played."""
        side = world.match.player
        world.play(self.actions[0])
        for count, (action, seen) in enumerate(zip(self.actions[1:], self.seen, strict=True), 1):
            if world.match.player != side or world.knowledge(side) != seen:
                return count
            world.play(action)
        return len(self.actions)


@dataclass(frozen=True, eq=False)
class Moment:
    """A person's move, and the position before it."""

    number: int  # of its first action in the record, from 0
    step: Step
    place: Any
    played: Move


def moments(match: AnyMatch, world: World, actions: Sequence[Any], steps: Sequence[Step]) -> Iterator[Moment]:
    """Those of a match that is at its start. Each begins with a choice."""
    free_from = 0
    for number, (action, step) in enumerate(zip(actions, steps, strict=True)):
        if number >= free_from and is_own(step) and len(match.legal()) > 1:
            world.go_to(place_of(match), 0)
            place, run = world.place(), [action]
            for later, following in zip(actions[number + 1 : number + LONGEST], steps[number + 1 :], strict=False):
                if not is_own(following) or (following.side, following.turn) != (step.side, step.turn):
                    break
                run.append(later)
            played = _foreseen(world, place, run)
            free_from = number + len(played.actions)
            yield Moment(number, step, place, played)
        match.apply(action)


def move_of(mind: Mind, world: World, place: Any, seed: int) -> Move:
    """The move that a bot would make from there."""
    world.imagine(place, seed)
    mind.restart(seed)
    match, run = world.match, list[Any]()
    began = match.player, match.turns
    while (match.player, match.turns) == began and len(run) < LONGEST:
        run.append(mind.decide(world.legal()))
        world.play(run[-1])
    return _foreseen(world, place, run)


def _foreseen(world: World, place: Any, run: list[Any]) -> Move:
    """These actions, up to the first whose outcome the side could not have known."""
    agreed: list[object] | None = None
    for seed in range(_WORLDS if len(run) > 1 else 0):
        world.imagine(place, seed)
        side, seen = world.match.player, list[object]()
        for count in range(len(run) - 1 if agreed is None else len(agreed)):
            world.play(run[count])
            if world.match.player != side or run[count + 1] not in world.legal():
                break
            seen.append(world.knowledge(side))
            if agreed is not None and seen[-1] != agreed[count]:
                seen.pop()
                break
        agreed = seen
    return Move(tuple(run[: 1 + len(agreed or ())]), tuple(agreed or ()))
