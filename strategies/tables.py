"""A table for a named game, at which the catalogue's bots can sit."""

from collections.abc import Mapping
from typing import Any

from ballast.sim.engine.starting import new_match, opening
from ballast.sim.engine.table import SEED, Table
from ballast.sim.game import AnyGame
from ballast.sim.inputs.files import Files
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.keys.values import Whole
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import Entrant, Origin, find_bot, find_roster, origin_of


def new_game(game: str, rules: Mapping[str, Any] | None = None, seed: int = 1, first: int | None = None) -> Table:
    """Start one game, to play by hand on the real engine.

    `rules` holds nested or dotted keys to lay over the defaults, and `seed` decides the game's luck, and any factions
    that are not set. The side that starts is the rule `first` where that is set, or else this argument,
    or else side 1.
    """
    origin = origin_of(game)
    roster = find_roster(origin)
    resolved = resolve(roster.game.rules, rules)
    first = Whole(1, resolved.side_count(), optional=True).read("first", first)
    seed = SEED.read("seed", seed)
    factions = dealt_factions(roster.game, resolved, seed)
    match = new_match(roster.game, resolved, seed, (resolved.first or first or 1) - 1, factions)
    return Table(match, lambda spec, side: ready(origin, resolved, spec).player(resolved, [side]))


def dealt_factions(game: AnyGame[Any], rules: Rules, seed: int) -> tuple[int, ...]:
    """Each side's, by number, in a game that has any."""
    return opening(game, Seating.of(game, rules, rules.side_count()).fixtures(Seeds(seed), range(1))[0])[2]


def ready(origin: Origin, rules: Rules, spec: str) -> Entrant:
    """A bot that is to be trained is the first training that a study with the usual seed gets."""
    files = Files()
    entrant = find_bot(find_roster(origin), spec, files)
    if not entrant.needs_training:
        return entrant
    from ballast.strategies.training.arena import Arena
    from ballast.strategies.training.orders import Order
    from ballast.strategies.training.school import School

    order, school = Order.alone(Arena(origin, to_tree(rules), tuple(files.texts.items())), spec, seed=1), School()
    school.ensure([order])
    return entrant.taught(school.ready[order.key])
