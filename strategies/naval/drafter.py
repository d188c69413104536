"""The naval game's layouts, as a search for the best set-up takes them."""

from collections.abc import Mapping, Sequence
from random import Random

from ballast.sim.games.naval.display import signs, words
from ballast.sim.games.naval.rules import NavalRules
from ballast.strategies.drafting import faces_in_words
from ballast.strategies.naval.drafts import Home
from ballast.strategies.naval.home_grids import Grid, empty_grid, spell_grid

Layout = tuple[Grid, ...]  # one grid for both sides, or one for each where their fleets or their islands differ


class NavalDrafter:
    trait = "a sealed corner"
    trait_means = "the fort in a corner, walled in by mines"
    own_option, knowing_option, known = "layout", "knows", "where the fort and the mines stand"

    def __init__(self, rules: NavalRules) -> None:
        self._rules, grids = rules, [empty_grid(rules, side) for side in range(2)]
        width = rules.board.width
        self._homes = list(dict.fromkeys(Home(grids[s], width, tuple(rules.fleet(s).values())) for s in range(2)))

    def draw(self, random: Random) -> Layout:
        return tuple(home.draw(random) for home in self._homes)

    def vary(self, layout: Layout, random: Random) -> Layout:
        return tuple(home.vary(grid, random) for home, grid in zip(self._homes, layout, strict=True))

    def disguise(self, layout: Layout, random: Random) -> Layout:
        return tuple(home.disguise(grid, random) for home, grid in zip(self._homes, layout, strict=True))

    def has_trait(self, layout: Layout) -> bool:
        return all(home.is_sealed_corner(grid) for home, grid in zip(self._homes, layout, strict=True))

    def pictures(self, layout: Layout) -> Mapping[int | None, Sequence[str]]:
        sides = (1, 2) if len(layout) > 1 else (None,)
        return {side: spell_grid(grid, self._rules) for side, grid in zip(sides, layout, strict=True)}

    def spell(self, mix: Sequence[tuple[Layout, Sequence[int]]]) -> str:
        blocks = []
        for side in self.pictures(mix[0][0]):
            for layout, faces in mix:
                heading = [f"side {side}"] * bool(side) + [f"die {faces_in_words(faces, '-')}"] * (len(mix) > 1)
                blocks.append("\n".join([*[" ".join(heading)] * bool(heading), *self.pictures(layout)[side]]))
        return "\n\n".join(blocks) + "\n"

    def legend(self) -> Mapping[str, str]:
        letters = signs(self._rules.pieces)
        return {letters[name]: words(name) for name in self._rules.in_play()}

    def secrets(self) -> Sequence[str]:
        return [signs(())[name] for name in ("fort", "mine")]
