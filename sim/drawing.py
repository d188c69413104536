"""A key that holds a drawn board, which a tuning may redraw."""

from collections.abc import Mapping
from dataclasses import dataclass

from ballast.sim.errors import InputError, quote


@dataclass(frozen=True)
class Drawing:
    """The key's text has a line for each row, north first, and a sign for each cell. Only ground is ever redrawn."""

    ground: Mapping[str, str]  # the name of each sign that may take another's place, with open ground first
    homes: str = ""  # a sign for each side in order, such as its flag, which a new map must have

    def __post_init__(self) -> None:
        if not (isinstance(self.ground, Mapping) and len(self.ground) > 1 and isinstance(self.homes, str)):
            raise InputError("a Drawing takes two or more signs with their names, as in {'.': 'field', '#': 'wall'}.")
        signs = [*self.ground, *self.homes]
        for sign in signs:
            if not (isinstance(sign, str) and len(sign) == len(sign.strip()) == signs.count(sign) == 1):
                raise InputError(f"a Drawing cannot have the sign {quote(sign)}: each is one character, given once.")
