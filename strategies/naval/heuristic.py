"""The bot behind `heuristic` and the styles: it takes stock, keeps a mission, and plays the turn that gains most."""

import numpy as np

from ballast.sim.compile.jit import chooser, inlined, kernel
from ballast.sim.compile.records import Array, Record, as_record
from ballast.sim.games.naval.grid import NOWHERE
from ballast.sim.games.naval.house import has_house_rules
from ballast.sim.games.naval.pieces import shots_left
from ballast.sim.games.naval.state import FORT, WEAPONS, Phase, Weapon, only
from ballast.strategies.naval.choices import weigh_attacks, weigh_moves
from ballast.strategies.naval.lookout import follow_enemy, mark_cells
from ballast.strategies.naval.mind import MIND, NO_PIECE
from ballast.strategies.naval.missions import follow_mission
from ballast.strategies.naval.odds import MOST_SHOTS_PRICED, reckon_odds
from ballast.strategies.naval.prices import price_torpedoes
from ballast.strategies.naval.setups import choose_place
from ballast.strategies.naval.soundings import sound
from ballast.strategies.naval.squadrons import choose_join
from ballast.strategies.naval.stakes import weigh_stakes

_GREATEST_URGE = 50.0


@chooser
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    mind = as_record(memory, MIND)
    if public.phase == Phase.SET_UP:
        return choose_place(mind, public, private, rules, actions, seat.stream)
    take_stock(mind, public, private, rules, seat)
    if public.phase >= Phase.DEFENDER_GROUPS:
        return choose_join(mind, public, rules, actions)
    mark_cells(mind, public, rules)
    mind.option_count, mind.bar = 0, -np.inf
    moves = weigh_attacks(mind, public, rules, actions, seat.stream)
    if moves > 0:
        follow_mission(mind, public, private, rules, seat.stream)
        weigh_moves(mind, public, private, rules, actions, moves, seat.stream)
    return int(mind.options[0])


@kernel
def take_stock(mind: Record, public: Record, private: Record, rules: Record, seat: Record) -> None:
    if not mind.started:
        _begin(mind, public, private, rules)
    own, enemy = public.fleets[mind.side], public.fleets[1 - mind.side]
    mind.forbidden = seat.forbidden
    mind.decisions += 1
    has_own_news, has_enemy_news = own.news != mind.own_news, enemy.news != mind.enemy_news
    if has_own_news:
        mind.own_news = own.news
        _review_fleet(mind, own, private, rules)
    if has_enemy_news:
        mind.enemy_news = enemy.news
        reckon_odds(mind, public, rules)
    if has_own_news or has_enemy_news:
        price_torpedoes(mind, enemy)
    waited = (public.status.turns - public.last_loss) / mind.weights.patience
    deficit = max(0.0, 1.0 - mind.own_worth / (mind.enemy_worth + 1e-9))
    mind.urge = min(waited * waited, _GREATEST_URGE) * max(0.0, 1.0 - deficit / (mind.weights.grit + 1e-9))
    if has_house_rules(rules):
        weigh_stakes(mind, public, rules)
    follow_enemy(mind, public, rules, has_enemy_news)


@inlined
def _begin(mind: Record, public: Record, private: Record, rules: Record) -> None:
    mind.started, mind.side = True, public.status.player
    mind.own_news = mind.enemy_news = -1
    mind.moved, mind.moved_from, mind.moved_to = NO_PIECE, NOWHERE, NOWHERE
    for piece in range(rules.fleet_size[mind.side]):
        ship = mind.ships[piece]
        ship.kind, ship.worth = private.kind[piece], mind.prices.worth[private.kind[piece]]
        if private.kind[piece] == FORT:
            mind.fort = public.fleets[mind.side].cell[piece]
    for piece in range(rules.fleet_size[1 - mind.side]):
        mind.foes[piece].origin = public.fleets[1 - mind.side].cell[piece]
    if rules.has_islands:
        sound(mind.from_fort, mind.queue, rules, mind.fort)


@inlined
def _review_fleet(mind: Record, own: Record, private: Record, rules: Record) -> None:
    mind.own_worth, mind.torpedoes = 0.0, 0
    for index in range(private.ships.count):
        piece = private.ships.pieces[index]
        ship = mind.ships[piece]
        worth = mind.prices.worth[ship.kind]
        for weapon in range(WEAPONS):
            ship.shots[weapon] = shots = shots_left(own, private, rules, piece, weapon)
            worth += mind.prices.aboard[weapon] * min(shots, MOST_SHOTS_PRICED)
        ship.worth, ship.shown = worth, own.kinds[piece] == only(ship.kind)
        mind.torpedoes += ship.shots[Weapon.TORPEDO]
        mind.own_worth += worth
