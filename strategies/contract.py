"""What every game and bot must do, checked by playing. A breach is raised with the game that shows it."""

import copy
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

from ballast.sim.compile.records import Record
from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_loop import GameFailed, steps
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.game import Outline
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.params import Rules
from ballast.sim.plain import PlainGame, bar_to_search
from ballast.sim.seating import Seating, Seeds
from ballast.sim.streams import new_stream
from ballast.strategies.catalogue import Entrant

MOST_ACTIONS = 200_000
_INSPECTED = 40  # decisions of a game, spread over it, at which every view is looked at


class Breach(Exception):
    """A game or a bot broke the contract. The message says how, and in which game."""


class _Fault(Exception):
    pass


class _TurnCount:
    """Follows `turns` through a trial. One game may end within its first turn, but not all of them."""

    def __init__(self, game: Outline[Any]) -> None:
        self._name, self._place = ("self.turns", "play") if isinstance(game, PlainGame) else ("status.turns", "apply")
        self._last = 0
        self.has_moved = False

    def follow(self, turns: Any, is_start: bool) -> None:
        if not isinstance(turns, Real) or turns < 0 or float(turns) % 1:
            raise _Fault(f"`turns` is {turns!r}, but it must be a whole number from 0 up. {self._advice()}")
        if not is_start and turns < self._last:
            raise _Fault(f"`turns` goes backwards, from {self._last} to {turns}. {self._advice()}, and never lower it")
        self.has_moved |= not is_start and int(float(turns)) != self._last
        self._last = int(float(turns))

    def standing_still(self) -> str:
        length = f"{self._last} turn{'s' * (self._last != 1)}"
        return f"`turns` never moves, so every game would seem to last {length}. {self._advice()}"

    def _advice(self) -> str:
        return f"In `{self._place}`, write `{self._name} += 1` wherever a side’s turn ends, the game’s last included"


@dataclass(frozen=True)
class Trial:
    """Some games of one line-up. `name` is blamed where an error names no line."""

    name: str
    rules: Rules
    line_up: Sequence[Entrant]
    games: int

    def play(self, inspect: Callable[[AnyMatch, int], None] | None = None) -> list[list[str]]:
        """Each game's actions and result. Fails if a game does not end, or anything raises.

        With `inspect` it is the game that is on trial, so its count of turns is followed too.
        """
        seating = Seating.of(self.line_up[0].game, self.rules, len(self.line_up))
        players = [entrant.player(self.rules, seating.sides_of(place)) for place, entrant in enumerate(self.line_up)]
        fixtures, size = seating.fixtures(Seeds(1), range(self.games)), seating.block_size
        chosen = [fixtures[block * size + block % size] for block in range(self.games)]
        count = _TurnCount(self.line_up[0].game) if inspect else None
        played = [self._play_one(players, fixture, inspect, count) for fixture in chosen]
        if count and not count.has_moved:
            raise Breach(f"{self.name}: {count.standing_still()}.")
        return played

    def _play_one(
        self,
        players: list[Any],
        fixture: Record,
        inspect: Callable[[AnyMatch, int], None] | None,
        count: _TurnCount | None,
    ) -> list[str]:
        spelled: list[str] = []
        seed, first, factions = opening(self.line_up[0].game, fixture)
        try:
            match = new_match(self.line_up[0].game, self.rules, seed, first, factions)
            for action in steps(match, players, fixture):
                if count:
                    count.follow(match.turns, is_start=not spelled)
                if len(spelled) == MOST_ACTIONS:
                    stuck = count and not count.has_moved and f"{count.standing_still()}, and give it a limit"
                    advice = stuck or "give it a limit that cuts it off"
                    raise _Fault(f"a game has not ended after {MOST_ACTIONS:,} actions; {advice}")
                if inspect:
                    inspect(match, len(spelled))
                spelled.append(match.spell(action))
            if count:
                count.follow(match.turns, is_start=not spelled)
            return [*spelled, _ending(match)]
        except (Exception, SystemExit) as error:
            cause = f"{self.name}: {error}" if isinstance(error, _Fault) else explain(error, self.name)
            course = GameFailed(0, spelled).course()
            raise Breach(f"{cause}. That was with seed={seed}, first={first + 1}, {course}.") from None

    def check_repeats(self, one: list[list[str]], other: list[list[str]], advice: str) -> None:
        for number, (first, second) in enumerate(zip(one, other, strict=True), 1):
            if first != second:
                at = next(index for index, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
                raise Breach(
                    f"{self.name}: game {number} did not repeat from its seed. It went on once with “{first[at]}” and "
                    f"once with “{second[at]}”, {GameFailed(0, first[:at]).course()}. {advice}"
                )


def _ending(match: AnyMatch) -> str:
    result = match.result()
    match.scene(None)
    return json.dumps(result)


def inspect_position(match: AnyMatch, decision: int) -> None:
    """Actions are well formed, views are plain data, and what the player sees does not depend on what it cannot."""
    actions, side = match.legal(), match.player
    spelled = [match.spell(action) for action in actions]
    if len(set(spelled)) < len(spelled):
        raise _Fault(f"the action “{next(each for each in spelled if spelled.count(each) > 1)}” is offered twice")
    if not all(0 <= match.verb(action) < len(match.game.verbs) for action in actions):
        raise _Fault("an action has a verb that the game does not declare")
    if decision > _INSPECTED and decision % (decision // _INSPECTED + 1):
        return
    for each in range(match.rules.side_count()):
        json.dumps(match.view(each), allow_nan=False)
        match.scene(each)
        if not 0 <= match.standing(each) <= 1:
            raise _Fault(f"the standing of side {each + 1} is {match.standing(each)}, outside 0 to 1")
    if bar_to_search(match.game, match.rules):
        return
    twin, view = imagined(match, decision), match.view(side)
    if leaked := [key for key, value in twin.view(side).items() if value != view.get(key)]:
        raise _Fault(f"side {side + 1}’s view leaks: its “{leaked[0]}” changes when what it cannot see is dealt afresh")
    if twin.legal() != actions:
        raise _Fault(f"side {side + 1}’s legal actions leak: they change when what it cannot see is dealt afresh")


def imagined(match: AnyMatch, seed: int) -> AnyMatch:
    """A match in a position that the player could not tell from this one."""
    if isinstance(match, Match):
        twin, state = Match(match.game, match.rules, seed, 0), match.state
        match.game.sample(state.public, state.private[match.player], match.packed, new_stream(seed), twin.state)
        return twin
    assert isinstance(match, PlainMatch)
    other = copy.copy(match)
    other.position = match.position.imagine(match.player + 1, Random(seed))
    return other
