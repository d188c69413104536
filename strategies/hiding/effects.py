"""What difference a fact makes: a position is played on beside a copy of it in which only that fact is changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.protocol import NOBODY
from ballast.strategies.hiding.facts import Path, differences, reach, read, write
from ballast.strategies.hiding.imagining import duplicate, facts_of, own_state, seen_by
from ballast.strategies.hiding.twins import in_common

_LONGEST = 80  # actions
_REPEATS, _AGREEING = 32, 24

Change = tuple[Path, str, str]  # where, from what and to what


@dataclass(frozen=True)
class Effect:
    """The first sign of the changed fact."""

    changes: frozenset[Change]
    is_seen: bool  # in the side's view or actions, and not only in the game's course or result
    players: tuple[int, ...]  # those who chose on the way
    facts: tuple[Any, Any]  # of both positions by then


def with_facts(match: AnyMatch, donor: AnyMatch, paths: Sequence[Path]) -> AnyMatch:
    """A copy of the match that has these facts as the donor has them."""
    changed, source = duplicate(match, 0), own_state(duplicate(donor, 0))
    for path in paths:
        if isinstance(match, PlainMatch) and reach(own_state(changed), path[:-1]) is reach(own_state(match), path[:-1]):
            raise ValueError("the part is shared between copies, so it must not be changed")
        write(own_state(changed), path, reach(source, path))
    return changed


def first_effect(one: AnyMatch, other: AnyMatch, picks: int, luck: int) -> Effect | None:
    """Both are given the same actions and the same luck. It is the side to play that looks on."""
    side, random, players = one.player, Random(picks), []
    one, other = duplicate(one, luck), duplicate(other, luck)
    for _ in range(_LONGEST):
        common = in_common(one, other)
        if common:
            action = random.choice(common)
            players.append(one.player)
            one.apply(action)
            other.apply(action)
        seen = _changes(seen_by(one, side), seen_by(other, side))
        course = _changes(*({"player": each.player, "result": each.result()} for each in (one, other)))
        if seen or course:
            return Effect(seen or course, bool(seen), tuple(players), (facts_of(one), facts_of(other)))
        if not common or one.player == NOBODY:
            break
    return None


def is_foregone(one: AnyMatch, other: AnyMatch, effect: Effect, picks: int | None) -> bool:
    """Whether the effect is the same whatever luck follows, and without `picks` whatever the sides choose.

    The order of a bag makes a difference to each draw from it, but a different one each time, so it is no secret.
    """
    changes, agreeing = effect.changes, 0
    for luck in range(1, _REPEATS + 1):
        if again := first_effect(one, other, luck if picks is None else picks, luck):
            changes, agreeing = changes & again.changes, agreeing + 1
        if not changes or agreeing == _AGREEING or luck - agreeing > _REPEATS - _AGREEING:
            break
    return bool(changes) and agreeing == _AGREEING


def _changes(one: Any, other: Any) -> frozenset[Change]:
    return frozenset((path, repr(read(one, path)), repr(read(other, path))) for path in differences(one, other))
