"""The differences between two rule sets, in a designer's words."""

from dataclasses import dataclass
from typing import Any

from ballast.experiments.studies.grid import show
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


def differences(before: Rules, after: Rules) -> list[Difference]:
    old, new = ({each.key: each for each in parameters(rules) if not each.is_pattern} for rules in (before, after))
    found = [
        Difference(key, each.label, old[key].value if key in old else None, new[key].value if key in new else None)
        for key, each in (new | old).items()
    ]
    return [each for each in found if each.before != each.after]
