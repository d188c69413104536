"""What must hold of every position of a game on trial."""

import json

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.errors import quote
from ballast.sim.plain import bar_to_search
from ballast.strategies.hiding.imagining import imagined, own_state

_INSPECTED = 40  # decisions of a game, spread over it, at which every view is looked at


class Fault(Exception):
    """What is wrong, for a trial to say in which game."""


def inspect_position(match: AnyMatch, decision: int) -> None:
    """Actions are well formed, views are plain data, and what the player sees does not depend on what it cannot."""
    actions, side = match.legal(), match.player
    spelled = [match.spell(action) for action in actions]
    if len(set(spelled)) < len(spelled):
        raise Fault(f"the action “{next(each for each in spelled if spelled.count(each) > 1)}” is offered twice")
    if not all(0 <= match.verb(action) < len(match.game.verbs) for action in actions):
        raise Fault("an action has a verb that the game does not declare")
    if decision > _INSPECTED and decision % (decision // _INSPECTED + 1):
        return
    views = _views(match)
    for each in range(match.rules.side_count()):
        match.scene(each)
        if not 0 <= match.standing(each) <= 1:
            raise Fault(f"the standing of side {each + 1} is {match.standing(each)}, outside 0 to 1")
    if bar_to_search(match.game, match.rules):
        return
    twin, view = imagined(match, decision), match.view(side)
    if isinstance(match, PlainMatch) and not hasattr(own_state(twin), "play"):
        raise Fault(f"`imagine` gives {quote(own_state(twin))}, but it must return the copy that it makes")
    if leaked := [key for key, value in twin.view(side).items() if value != view.get(key)]:
        raise Fault(f"side {side + 1}’s view leaks: its “{leaked[0]}” changes when what it cannot see is dealt afresh")
    if twin.legal() != actions:
        raise Fault(f"side {side + 1}’s legal actions leak: they change when what it cannot see is dealt afresh")
    if isinstance(match, PlainMatch):
        _check_apart(match, twin, views)


def _check_apart(match: PlainMatch, twin: AnyMatch, views: str) -> None:
    """Playing in an imagined position must leave the real one as it was."""
    twin.apply(twin.legal()[0])
    if own_state(twin) is match.own_position or _views(match) != views:
        raise Fault(
            "`imagine` gives a position that shares parts with the real one, so `search` would change the game. Start "
            "from `copy.deepcopy(self)`, and change only the copy"
        )


def _views(match: AnyMatch) -> str:
    return json.dumps([match.view(side) for side in range(match.rules.side_count())], allow_nan=False)
