"""The differences between two rule sets, in a designer's words."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ballast.experiments.schema.summary import Change
from ballast.experiments.studies.grid import show
from ballast.sim.game import AnyGame, Game
from ballast.sim.keys.labels import the
from ballast.sim.keys.params import Rules, parameters


@dataclass(frozen=True)
class Difference:
    key: str
    label: str
    before: Any
    after: Any
    follows: bool = False  # it is unset, and comes to another number because of the keys that are set

    def doing(self) -> str:
        if any(isinstance(value, str) and "\n" in value for value in (self.before, self.after)):
            return f"changing {the(self.label)}"
        if isinstance(self.after, bool):
            return f"turning “{self.label}” {'on' if self.after else 'off'}"
        if self.before is None:
            return f"setting {the(self.label)} to {show(self.after)}"
        return f"changing {the(self.label)} from {show(self.before)} to {show(self.after)}"

    def written(self) -> Change:
        return Change(**asdict(self), text=self.doing())


def differences(before: Rules, after: Rules, implied: Mapping[str, Any] | None = None) -> list[Difference]:
    """The keys that are set otherwise, then the numbers that follow from those, such as the rest of a deck.

    `implied` holds what further keys that are unset before, and set after, stood for.
    """
    old, new = ({each.key: each for each in parameters(rules) if not each.is_pattern} for rules in (before, after))
    was, now = ({key: each.value for key, each in rules.items() if each.value is not None} for rules in (old, new))
    follow = {key for key in new if key not in was and key not in now}
    was = {**before.resolved(), **{key: value for key, value in (implied or {}).items() if key in now}, **was}
    now = {**after.resolved(), **now}
    found = [
        Difference(key, each.label, was.get(key), now.get(key), key in follow) for key, each in (new | old).items()
    ]
    given = [each for each in found if each.before != each.after and not each.follows]
    steps = [(each.before, each.after) for each in given]  # a key that merely copies one of these is no news
    return given + [
        each for each in found if each.follows and each.before != each.after and (each.before, each.after) not in steps
    ]


def play_alike(game: AnyGame[Any], one: Rules, other: Rules) -> bool:
    """Whether two rule sets come to the same game, as when one spells out a number that the other implies."""
    if not isinstance(game, Game) or one.first != other.first:
        return one == other
    return bool(game.pack(one).tobytes() == game.pack(other).tobytes())
