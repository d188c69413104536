"""A game in progress, driven from Python. Sides count from 0, and an action is whatever `legal` gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from random import Random
from typing import Any

from ballast.sim.cards import Ban
from ballast.sim.compile.guards import still_going
from ballast.sim.compile.records import Record
from ballast.sim.engine.compiled import Player
from ballast.sim.engine.seated import Seated
from ballast.sim.errors import InputError, quote
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.protocol import NOBODY
from ballast.sim.result import MOST_POINTS, Result, Scoring
from ballast.sim.scene import Scene

_NUMBERS: Any = int, float, Real, Decimal  # the first two are quick to test for

Chooser = Callable[["AnyMatch", list[Any]], int]  # gives an index into the actions; a trained bot's has `chances`


@dataclass(frozen=True)
class PlainPlayer:
    """A bot in plain Python that is ready for a rule set. `begin` starts it on a game, with its own random numbers."""

    begin: Callable[[Random], Chooser]
    blunder: float = 0.0
    forbidden: int = 0
    ban: Ban | None = None


class AnyMatch(ABC):
    game: AnyGame[Any]
    rules: Rules  # with the factions of this game
    scoring: Scoring
    tally: Record
    began: int | None = None  # by the watchdog's clock, while a loop plays a user's game on it

    def goes_on(self) -> None:
        """Tell the watchdog that play, real or imagined, is very long."""
        if self.began is not None:
            still_going(None, self.began)

    @abstractmethod
    def restart(self, chance: int, first: int, factions: Sequence[int] = ()) -> None:
        """Begin another game under the same rules, with any factions that are dealt. Heat maps go on adding up."""

    @property
    @abstractmethod
    def player(self) -> int: ...

    @property
    @abstractmethod
    def turns(self) -> int: ...

    @abstractmethod
    def legal(self) -> list[Any]: ...

    @abstractmethod
    def apply(self, action: Any) -> None: ...

    @abstractmethod
    def spell(self, action: Any) -> str: ...

    def spell_all(self, actions: list[Any]) -> list[str]:
        """For reading only, as it may be the same list."""
        return [self.spell(action) for action in actions]

    @abstractmethod
    def verb(self, action: Any) -> int: ...

    @abstractmethod
    def code(self, action: Any) -> int:
        """What a game's trace takes in for this action."""

    @abstractmethod
    def view(self, side: int) -> dict[str, Any]: ...

    @abstractmethod
    def standing(self, side: int) -> float: ...

    @property
    def has_standing(self) -> bool:
        """Whether the game says who is ahead."""
        return bool(getattr(self.game, "has_standing", True))

    def standings(self) -> list[float]:
        return [self.standing(side) for side in range(self.scoring.sides)]

    @abstractmethod
    def scene(self, viewer: int | None) -> Scene: ...

    @abstractmethod
    def at_once(self) -> tuple[int, dict[int, Any]]:
        """How many sides are choosing at once, or 0 in an ordinary turn, and what they have sealed so far."""

    @abstractmethod
    def snapshot(self) -> Any:
        """A copy of the position, for `narrate`."""

    @abstractmethod
    def narrate(self, before: Any, action: Any, viewer: int | None) -> object:
        """What the game says of the action that led here from a snapshot, or of each side's if they chose at once."""

    @abstractmethod
    def ending(self) -> Result:
        """Once the game is over. One that cannot be raises an error."""

    def result(self) -> dict[str, Any] | None:
        return None if self.player != NOBODY else told(self.game, self.scoring, self.ending(), self.turns)

    def seat(self, player: Player | PlainPlayer, seed: int) -> Seated:
        assert isinstance(player, PlainPlayer)
        random = Random(seed)
        choose: Any = player.begin(random)
        # Such a bot hears of the banned actions too, so that it plays as it would have until it wants one of them.
        keeps_luck = player.ban and not (player.forbidden or player.blunder) and getattr(choose, "keeps_luck", False)
        hears_all, blunder = keeps_luck or not (player.forbidden or player.ban), player.blunder

        def decide() -> Any:
            actions = self.legal() if hears_all else self.offers(player)
            if len(actions) == 1 or (blunder and random.random() < blunder):
                return random.choice(actions)
            return actions[choose(self, actions, player.ban) if keeps_luck else choose(self, actions)]

        def chances(actions: list[Any]) -> Sequence[float]:
            if not hasattr(choose, "chances"):
                raise InputError("This bot cannot give its chances. A trained one can.")
            return list(choose.chances(self, actions))

        return Seated(decide, lambda: self.offers(player), chances, blunder)

    def offers(self, player: Player | PlainPlayer) -> list[Any]:
        """The legal actions but for those with its forbidden verbs or banned cards, unless there are no others."""
        allowed = actions = self.legal()
        if player.forbidden:
            allowed = [each for each in allowed if not player.forbidden >> self.verb(each) & 1]
        if player.ban:
            allowed = [each for each in allowed if not player.ban.covers(self.spell(each))]
        return allowed or actions


def told(game: AnyGame[Any], scoring: Scoring, result: Result, turns: int) -> dict[str, Any]:
    """A result as tables and records give it."""
    return scoring.told(result) | {"reason": list(game.reasons)[result.reason], "turns": turns}


def checked_points(points: Sequence[Any]) -> tuple[float, ...]:
    for side, each in enumerate(points, 1):
        if not isinstance(each, _NUMBERS) or each != each or abs(each) > MOST_POINTS:
            raise InputError(
                f"side {side}’s points are {quote(each)}, but points must be finite numbers, of at most "
                f"{MOST_POINTS:,.0f} either way"
            )
    return tuple(map(float, points))
