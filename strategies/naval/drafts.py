"""Drawing and changing one side's grid at random. Ships stand in blocks of a kind, which a person can copy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from ballast.sim.games.naval.state import FIRST_SHIP, FORT, LAND, MINE, NO_KIND
from ballast.strategies.naval.home_grids import Grid

_IN_A_CORNER, _AT_THE_BACK = 0.5, 0.85  # the chances for a fort, the second including the first
_WALLED = 0.8  # the chance that mines close the cells beside the fort


@dataclass(frozen=True)
class Home:
    empty: Grid
    width: int
    counts: Sequence[int]  # by kind

    def steps(self, cell: int, other: int) -> int:
        return abs(cell // self.width - other // self.width) + abs(cell % self.width - other % self.width)

    def beside(self, cell: int) -> list[int]:
        near = [
            other
            for other in (cell - self.width, cell - 1, cell + 1, cell + self.width)
            if 0 <= other < len(self.empty)
        ]
        return [other for other in near if self.empty[other] != LAND and self.steps(cell, other) == 1]

    def is_sealed_corner(self, grid: Grid) -> bool:
        fort = grid.index(FORT)
        gates = self.beside(fort)
        return fort < self.width < len(grid) and len(gates) <= 2 and all(grid[gate] == MINE for gate in gates)

    def draw(self, random: Random) -> Grid:
        grid, reach = list(self.empty), random.uniform(0.15, 1) * self.width
        self._fortify(grid, _cells(grid, NO_KIND), random)
        for kind in random.sample(self._ships(), len(self._ships())):
            self._station(grid, kind, self.counts[kind], reach, random)
        return self._without_pockets(grid)

    def vary(self, grid: Grid, random: Random) -> Grid:
        changed = list(grid)
        changes: list[Callable[[list[int], Random], None]] = [
            self._move_ships, self._move_ships, self._move_ships, self._trade, self._trade, self._move_mines,
            self._mirror,
        ]  # fmt: skip
        for change in random.choices(changes, k=random.randint(1, 3)):
            change(changed, random)
        return self._without_pockets(changed)

    def disguise(self, grid: Grid, random: Random) -> Grid:
        """The fort and its wall change places with other pieces, and every piece's cell is still taken."""
        fort, changed = grid.index(FORT), list(grid)
        others = [cell for cell, kind in enumerate(grid) if kind > FORT]
        pockets = self._pockets(grid)
        others = [cell for cell in others if pockets.isdisjoint(self.beside(cell))] or others
        site = min(others, key=lambda cell: self._exposure(grid, cell) + 3 * random.random())
        changed[fort], changed[site] = changed[site], FORT
        gates = [cell for cell in self.beside(site) if changed[cell] >= FIRST_SHIP]
        spare = [cell for cell in _cells(changed, MINE) if self.steps(cell, site) > 1]
        for gate, mine in zip(gates, sorted(spare, key=lambda cell: self.steps(cell, fort)), strict=False):
            changed[gate], changed[mine] = MINE, changed[gate]
        return tuple(changed)

    def _pockets(self, grid: Sequence[int]) -> set[int]:
        """The empty cells that a ship cannot reach from the open sea."""
        unreached = set(_cells(grid, NO_KIND))
        shore = [cell for cell in unreached if cell + self.width >= len(grid)]
        while shore:
            unreached.difference_update(shore)
            shore = list({other for cell in shore for other in self.beside(cell)} & unreached)
        return unreached

    def _without_pockets(self, grid: list[int]) -> Grid:
        """Beside the fort, one makes a bot think that the way is open. That fools no person, so a piece fills it."""
        fort = grid.index(FORT)
        for gate in self.beside(fort):
            spare = [cell for cell, kind in enumerate(grid) if kind > FORT and self.steps(cell, fort) > 1]
            if spare and grid[gate] == NO_KIND and gate in self._pockets(grid):
                taken = max(spare, key=lambda cell: (grid[cell] == MINE, self.steps(cell, fort)))
                grid[gate], grid[taken] = grid[taken], NO_KIND
        return tuple(grid)

    def _exposure(self, grid: Grid, cell: int) -> float:
        gates = self.beside(cell)
        return cell // self.width + len(gates) / 2 + 2 * sum(grid[gate] == NO_KIND for gate in gates)

    def _ships(self) -> list[int]:
        return [kind for kind, count in enumerate(self.counts) if kind >= FIRST_SHIP and count]

    def _fortify(self, grid: list[int], free: list[int], random: Random) -> None:
        back, luck = [cell for cell in free if cell < self.width] or free, random.random()
        fort = random.choice([back[0], back[-1]] if luck < _IN_A_CORNER else back if luck < _AT_THE_BACK else free)
        grid[fort], mines = FORT, self.counts[MINE]
        wall = random.randint(min(mines, len(self.beside(fort))), mines) * (random.random() < _WALLED)
        self._put(grid, MINE, wall, fort, random, self.steps)
        self._station(grid, MINE, mines - wall, self.width, random)

    def _station(self, grid: list[int], kind: int, count: int, reach: float, random: Random) -> None:
        """In one block or two, within some columns of the fort."""
        column = grid.index(FORT) % self.width
        near = [cell for cell in range(len(grid)) if abs(cell % self.width - column) <= reach]
        for size in random.choice([[count], [count // 2, count - count // 2]]):
            self._put(grid, kind, size, random.choice(near), random, self._distance)

    def _distance(self, cell: int, other: int) -> float:
        return (cell // self.width - other // self.width) ** 2 + (cell % self.width - other % self.width) ** 2

    def _put(
        self, grid: list[int], kind: int, count: int, centre: int, random: Random, far: Callable[[int, int], float]
    ) -> None:
        for cell in sorted(_cells(grid, NO_KIND), key=lambda cell: far(cell, centre) + random.random() / 2)[:count]:
            grid[cell] = kind

    def _lift(self, grid: list[int], cells: list[int], count: int, random: Random) -> None:
        """So many of these pieces, which stand near each other."""
        first = random.choice(cells)
        for cell in sorted(cells, key=lambda cell: self.steps(cell, first))[:count]:
            grid[cell] = NO_KIND

    def _move_ships(self, grid: list[int], random: Random) -> None:
        kind = random.choice(self._ships())
        count = random.choice([self.counts[kind], (self.counts[kind] + 1) // 2])
        self._lift(grid, _cells(grid, kind), count, random)
        self._station(grid, kind, count, random.uniform(0.15, 1) * self.width, random)

    def _move_mines(self, grid: list[int], random: Random) -> None:
        if mines := _cells(grid, MINE):
            count, fort = random.randint(1, min(3, len(mines))), grid.index(FORT)
            self._lift(grid, mines, count, random)
            self._put(grid, MINE, count, random.choice([fort, random.randrange(len(grid))]), random, self.steps)

    def _mirror(self, grid: list[int], _: Random) -> None:
        """Left for right, unless islands are in the way."""
        turned = [kind for start in range(0, len(grid), self.width) for kind in grid[start : start + self.width][::-1]]
        if _cells(turned, LAND) == _cells(grid, LAND):
            grid[:] = turned

    def _trade(self, grid: list[int], random: Random) -> None:
        """Ships of two kinds change places."""
        one, other = (_cells(grid, kind) for kind in random.sample(self._ships() * 2, 2))
        way = random.choice([1, -1])
        for first, second in zip(one[::way], other, strict=False):
            grid[first], grid[second] = grid[second], grid[first]


def _cells(grid: Sequence[int], kind: int) -> list[int]:
    return [cell for cell, each in enumerate(grid) if each == kind]
