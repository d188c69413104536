"""The keys of our house rules. All are unset by default, so an audit tries none of them unasked."""

from typing import Annotated

from ballast.sim.games.partial_turn.hill import drives_to, find_hill
from ballast.sim.games.partial_turn.maps import Map
from ballast.sim.keys.params import Section
from ballast.sim.keys.values import Whole


def _house_rule(high: int, label: str, meaning: str) -> Whole:
    return Whole(1, high, optional=True, label=label, meaning=f"A house rule of ours. {meaning}")


_HILL = _house_rule(
    1000, "number of turns to hold the hill",
    "A side wins when it has held the hill for this many of its own turns in all. The last to start holds it first.",
)  # fmt: skip
_HILL_SIZE = _house_rule(
    64, "size of the hill", "The hill is this many cells nearest the middle, and any that are as near."
)
_PASSES = _house_rule(
    1000, "number of passes through the deck",
    "After this many passes through the deck, the most units win, then hill turns, then ground.",
)  # fmt: skip


class House(Section):
    hill: Annotated[int | None, _HILL] = None
    hill_size: Annotated[int | None, _HILL_SIZE] = None
    passes: Annotated[int | None, _PASSES] = None

    def hill_on(self, terrain: Map) -> tuple[int, ...]:
        """The cells of the hill: none while that rule is off."""
        return find_hill(terrain, self.hill_size or 1) if self.hill else ()

    def hill_warnings(self, terrain: Map) -> list[str]:
        if not self.hill:
            return ["house.hill_size is not used: there is no hill without house.hill."] if self.hill_size else []
        drives = drives_to(terrain, self.hill_on(terrain))
        if None in drives:
            return [f"Side {side} cannot reach the hill." for side, drive in enumerate(drives, 1) if drive is None]
        if len(set(drives)) > 1:
            listed = ", ".join(f"{drive} for side {side}" for side, drive in enumerate(drives, 1))
            return [f"The hill is nearer to some bases than to others. The cells to drive are {listed}."]
        return []
