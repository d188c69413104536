"""A map of islands: reading its text, and what it does to the sea. A place is a column and a row, from 0 at a1."""

import textwrap
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.files import Files
from ballast.sim.keys.values import Document
from ballast.sim.protocol import MAX_BOARD
from ballast.sim.scene import cell_name

SEA_SIGN, ISLAND_SIGN = ".", "#"

_MOST_NAMED = 4

Place = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Chart:
    width: int
    height: int
    islands: frozenset[Place] = frozenset()

    @cached_property
    def is_even(self) -> bool:
        """Whether each side sees from its seat what the other does, or the mirror image of that."""
        turned = {(self.width - 1 - column, self.height - 1 - row) for column, row in self.islands}
        return self.islands in (turned, {(column, self.height - 1 - row) for column, row in self.islands})

    @cached_property
    def waters(self) -> list[frozenset[Place]]:
        """The bodies of water, between which no ship can sail."""
        left, waters = self.sea_in(range(self.height)), []
        while left:
            body = [min(left)]
            left.remove(body[0])
            for column, row in body:
                beside = left & {(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)}
                left -= beside
                body += beside
            waters.append(frozenset(body))
        return waters

    def sea_in(self, rows: Iterable[int]) -> set[Place]:
        return set(product(range(self.width), rows)) - self.islands

    def home(self, side: int, rows: int) -> set[Place]:
        """The cells that a side (from 0) may set up on."""
        return self.sea_in(range(self.height - rows, self.height) if side else range(rows))

    def passages(self, rows: int) -> list[frozenset[Place]]:
        """The waters that lead from one side's home rows to the other's."""
        homes = self.home(0, rows), self.home(1, rows)
        return [water for water in self.waters if all(water & home for home in homes)]

    def check(self, rows: int, strait: Collection[Place]) -> None:
        """Refuse a map on which a fort, or the whole strait, could lie where no enemy ever comes."""
        reached = frozenset[Place]().union(*self.passages(rows))
        if not reached:
            raise InputError(
                "map: the islands cut the two sides off from each other. Leave a way from home rows to home rows; "
                "ships do not pass between islands that touch at a corner."
            )
        for side in range(2):
            if walled_in := self.home(side, rows) - reached:
                raise InputError(
                    f"map: no enemy ship can ever reach {named(walled_in)} in side {side + 1}’s home rows, so a fort "
                    f"there could never be asked. Open a way in, or draw {ISLAND_SIGN} there too."
                )
        if strait and reached.isdisjoint(strait):
            raise InputError(
                f"map: no ship can enter the strait ({named(strait)}), as islands cover it or wall it in. "
                "Draw sea there, or raise house.strait_width."
            )

    def warnings(self, rows: int, strait: Collection[Place], asks_forward: bool) -> list[str]:
        notes, passages = [], self.passages(rows)
        if len(passages) > 1:
            notes.append(
                f"map: the islands part the sea into {len(passages)} channels, and no ship can leave its own. "
                "A game may stall with the last ships in different ones."
            )
        if closed := set(strait).difference(*passages):
            notes.append(f"map: islands leave the strait without {named(closed)}.")
        ahead = [(place, 1 - 2 * side) for side in range(2) for place in self.home(side, rows)]
        sheltered = [(column, row) for (column, row), step in ahead if (column, row + step) in self.islands]
        if asks_forward and sheltered:
            notes.append(
                f"map: with combat.direction forward, a fort behind an island can never be asked: {named(sheltered)}."
            )
        return notes


def named(places: Collection[Place]) -> str:
    names = [cell_name(*place) for place in sorted(places)]
    more = len(names) - _MOST_NAMED
    return ", ".join(names) if more <= 1 else f"{', '.join(names[:_MOST_NAMED])} and {more} more cells"


class Islands(Document):
    """A map's text, which is checked as it is read and held without its indent."""

    def read(self, key: str, value: Any, files: Files | None = None) -> str | None:
        text = super().read(key, value, files)
        if text is not None:
            text = textwrap.dedent(text)
            read_chart(text)
        return text


@lru_cache(maxsize=256)
def read_chart(text: str) -> Chart:
    """Its errors count rows from the top, as the text is read."""
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        if rest := line.lstrip(SEA_SIGN + ISLAND_SIGN):
            raise InputError(
                f"map: row {number} from the top has the unknown sign {quote(rest[0])} in column "
                f"{len(line) - len(rest) + 1}. A naval map takes . (sea) and # (island), with nothing between."
            )
    lengths = list(map(len, lines))
    width, height = max(dict.fromkeys(lengths), key=lengths.count), len(lines)
    if odd := next((number for number, length in enumerate(lengths, 1) if length != width), None):
        raise InputError(
            f"map: row {odd} from the top has {lengths[odd - 1]} cells, but row {lengths.index(width) + 1} has "
            f"{width}. All rows must be equally long."
        )
    if min(width, height) < 2 or max(width, height) > MAX_BOARD:
        raise InputError(f"map is {width} cells wide and {height} high: it takes 2 to {MAX_BOARD} each way.")
    places = product(range(width), range(height))
    return Chart(width, height, frozenset((x, y) for x, y in places if lines[-1 - y][x] == ISLAND_SIGN))
