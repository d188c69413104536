"""The differences between two rule sets, in a designer's words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ballast.experiments.studies.grid import show
from ballast.sim.game import Game, Outline
from ballast.sim.params import Rules, parameters
from ballast.sim.words import the


@dataclass(frozen=True)
class Difference:
    key: str
    label: str
    before: Any
    after: Any

    def doing(self) -> str:
        if any(isinstance(value, str) and "\n" in value for value in (self.before, self.after)):
            return f"changing {the(self.label)}"
        if self.before is None:
            return f"setting {the(self.label)} to {show(self.after)}"
        return f"changing {the(self.label)} from {show(self.before)} to {show(self.after)}"

    def written(self) -> dict[str, Any]:
        text = self.doing()
        return {"key": self.key, "label": self.label, "before": self.before, "after": self.after, "text": text}


def differences(before: Rules, after: Rules, implied: Mapping[str, Any] | None = None) -> list[Difference]:
    """`implied` holds what the keys that are unset before, and set after, stood for."""
    old, new = ({each.key: each for each in parameters(rules) if not each.is_pattern} for rules in (before, after))
    was, now = ({key: each.value for key, each in rules.items() if each.value is not None} for rules in (old, new))
    was |= {key: value for key, value in (implied or {}).items() if key in now}
    found = [Difference(key, each.label, was.get(key), now.get(key)) for key, each in (new | old).items()]
    return [each for each in found if each.before != each.after]


def play_alike(game: Outline[Any], one: Rules, other: Rules) -> bool:
    """Whether two rule sets come to the same game, as when one spells out a number that the other implies."""
    if not isinstance(game, Game) or one.first != other.first:
        return one == other
    return bool(game.pack(one).tobytes() == game.pack(other).tobytes())
