"""An OpenSpiel game's parameters as keys, and what they come to at the table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import create_model

from ballast.sim.games.openspiel.library import kinds
from ballast.sim.games.openspiel.naming import settable
from ballast.sim.games.openspiel.setups import Setup, setup_for
from ballast.sim.keys.params import Rules
from ballast.sim.keys.values import Whole, fold
from ballast.sim.protocol import MAX_SIDES

USUAL_LIMIT = 10_000

_PARTNERSHIPS = ("bridge", "euchre", "spades", "tiny_bridge_4p")  # OpenSpiel does not declare them
_FIRST = "The side that takes the part of OpenSpiel’s first mover. The parts differ, so the sides do not swap them."
_LIMIT = "A game is cut off as unfinished after this many actions."


class SpielRules(Rules):
    """A key that is unset is not passed on, as some defaults depend on other parameters."""

    GIVEN: ClassVar[dict[str, Any]]  # the game's name, and any game within it
    KEYS: ClassVar[dict[str, str]]  # each key's parameter

    first: Annotated[int, Whole(1, MAX_SIDES, label="side that starts", meaning=_FIRST)] = 1
    action_limit: Annotated[int | None, Whole(1, 100_000, optional=True, label="limit on actions", meaning=_LIMIT)] = (
        None
    )

    @cached_property
    def setup(self) -> Setup:
        values = {parameter: getattr(self, key) for key, parameter in self.KEYS.items()}
        return setup_for(self.GIVEN | {parameter: each for parameter, each in values.items() if each is not None})

    def check(self) -> None:
        self.side_count()

    def side_count(self) -> int:
        return self.setup.players

    def teams(self) -> Sequence[Sequence[int]]:
        if self.setup.together:
            return [range(1, self.side_count() + 1)]
        return [[1, 3], [2, 4]] if self.GIVEN["name"] in _PARTNERSHIPS else super().teams()

    def is_even(self) -> bool:
        """OpenSpiel never says that its players are alike."""
        return self.side_count() == 1

    def warnings(self) -> list[str]:
        if not self.setup.together:
            return []
        return [
            "OpenSpiel does not say what a win is in a game without rivals, so only the highest return that it "
            f"allows, {self.setup.best:g}, counts as one. That may be out of reach, so judge by mean_points."
        ]

    def resolved(self) -> Mapping[str, Any]:
        """The limit is a phrase, so that an audit does not offer it as a way to mend the game."""
        settled = {key: self.setup.settled.get(parameter, "") for key, parameter in self.KEYS.items()}
        unsaid = [key for key, each in settled.items() if each == "" or "\n" in str(each)]
        return settled | dict.fromkeys(unsaid, "OpenSpiel’s default") | {"action_limit": f"{USUAL_LIMIT:,} actions"}


def rules_for(given: dict[str, Any]) -> type[SpielRules]:
    """The values in a game's name are the defaults of its keys."""
    values = settable(kinds(given["name"])[given["name"]])
    fields: dict[str, Any] = {fold(key): (Annotated[Any, kind], given.get(key)) for key, kind in values.items()}
    model = create_model("OpenSpielRules", __base__=SpielRules, **fields)
    model.GIVEN = {key: each for key, each in given.items() if key not in values}
    model.KEYS = {fold(key): key for key in values}
    return model
