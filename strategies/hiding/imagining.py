"""Copies of a match in progress, of either kind: as it is, or as the player might suppose it to be."""

import copy
import json
from random import Random
from typing import Any

from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.streams import new_stream
from ballast.strategies.hiding.facts import attributes, tree_of

# What Ballast keeps in a position or a state for itself.
_IN_POSITION, _IN_STATE = ("ending", "_final", "counts"), ("sealed", "offers")


def duplicate(match: AnyMatch, seed: int) -> AnyMatch:
    """The same position, secrets and all, with other luck to come."""
    if isinstance(match, Match):
        return match.fork(seed)
    assert isinstance(match, PlainMatch)
    return match.fork(copy.deepcopy(match.position, {id(match.rules): match.rules}), seed)


def imagined(match: AnyMatch, seed: int) -> AnyMatch:
    """A match in a position that the player could not tell from this one.

    A compiled game's `sample` starts on the real state, so whatever it fails to fill in is seen to be kept.
    """
    if isinstance(match, Match):
        twin, state = match.fork(seed), match.state
        match.game.sample(state.public, state.private[match.player], match.packed, new_stream(seed), twin.state)
        return twin
    assert isinstance(match, PlainMatch)
    return match.fork(match.position.imagine(match.player + 1, Random(seed)), seed + 1)


def own_state(match: AnyMatch) -> Any:
    """The position or the state, as the game's author knows it."""
    if isinstance(match, Match):
        return match.state
    assert isinstance(match, PlainMatch)
    return match.own_position


def facts_of(match: AnyMatch) -> dict[Any, Any]:
    state = own_state(match)
    tree = tree_of(state if isinstance(match, Match) else attributes(state), {id(state)})
    ours = _IN_STATE if isinstance(match, Match) else _IN_POSITION
    return {name: value for name, value in tree.items() if name not in ours}


def seen_by(match: AnyMatch, side: int) -> dict[str, Any]:
    """All that a bot on this side is given. It is a copy, as a view may hand out the position's own lists."""
    legal = [match.spell(action) for action in match.legal()] if match.player == side else None
    return {"view": json.loads(json.dumps(match.view(side))), "legal": legal}
