"""Which cards a side has, for the figures on cards."""

from ballast.sim.kit.items import names_of
from ballast.sim.kit.kit import Kit


def held_by(position: object, side: int) -> list[str]:
    """The names of the cards in a side's own piles, a name for each copy. Sides count from 1.

    A position that is not made with the kit has none.
    """
    if not isinstance(position, Kit):
        position = getattr(position, "inner", None)  # as the engine wraps one whose sides choose at once
    if not isinstance(position, Kit):
        return []
    return [name for pile in position._plan.held for name in names_of(getattr(position, pile)[side])]
