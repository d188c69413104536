"""Where the hill of our house rule lies on a map, and how far each side has to drive to it."""

from functools import lru_cache

from ballast.sim.games.partial_turn.grid import STEPS, Ground, cell_at
from ballast.sim.games.partial_turn.maps import Map

_ENTERABLE = (Ground.FIELD, Ground.FOREST)


@lru_cache(maxsize=256)
def find_hill(terrain: Map, size: int) -> tuple[int, ...]:
    """So many cells of field or forest, the nearest to the middle, and all as near: an even map has an even hill."""
    width, height = len(terrain.rows[0]), len(terrain.rows)
    from_middle = {
        cell_at(column, row): (2 * column + 1 - width) ** 2 + (2 * row + 1 - height) ** 2
        for row in range(height)
        for column in range(width)
        if terrain.ground[cell_at(column, row)] in _ENTERABLE
    }
    farthest = max(sorted(from_middle.values())[:size], default=0)
    return tuple(cell for cell, distance in from_middle.items() if distance <= farthest)


def drives_to(terrain: Map, hill: tuple[int, ...]) -> list[int | None]:
    """For each side, the fewest cells that a unit drives from its base to the hill, or None if there is no way."""
    drives, reached = dict.fromkeys(hill, 0), list(hill)
    for cell in reached:
        for beside in (cell + STEPS).tolist():
            if beside not in drives and terrain.ground[beside] in _ENTERABLE:
                drives[beside] = drives[cell] + 1
                reached.append(beside)
    return [min((drives[cell] for cell in base if cell in drives), default=None) for base in terrain.bases]
