"""Starting a game of either kind."""

from collections.abc import Sequence
from typing import Any

from ballast.sim.compile.records import Record
from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.game import AnyGame, Game
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import factions_of
from ballast.sim.plain import PlainGame


def new_match(game: AnyGame[Any], rules: Rules, chance: int, first: int, factions: Sequence[int] = ()) -> AnyMatch:
    """`factions` has each side's, by number, where the rules leave them to be dealt."""
    if isinstance(game, Game):
        return Match(game, rules, chance, first, factions)
    assert isinstance(game, PlainGame)
    return PlainMatch(game, rules, chance, first, factions)


def opening(game: AnyGame[Any], fixture: Record) -> tuple[int, int, tuple[int, ...]]:
    """A fixture's seed, starter and factions, as `new_match` and `restart` take them."""
    factions = fixture["factions"][: fixture["sides"]].tolist() if factions_of(game.rules) else ()
    return int(fixture["chance"]), int(fixture["first"]), tuple(factions)
