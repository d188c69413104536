"""The bot behind `heuristic` and the styles: it takes stock, keeps a mission, and plays the turn that gains most."""

import numpy as np

from ballast.sim.compile.jit import chooser, inlined, kernel
from ballast.sim.compile.records import Array, Record, as_record
from ballast.sim.games.naval.grid import NOWHERE
from ballast.sim.games.naval.house import has_house_rules
from ballast.sim.games.naval.pieces import shots_left
from ballast.sim.games.naval.state import FIRST_SHIP, FORT, WEAPONS, Phase, Verb, Weapon, only
from ballast.sim.protocol import subject_of, target_of, verb_of
from ballast.sim.streams import below, uniform
from ballast.strategies.naval.dangers import map_threats
from ballast.strategies.naval.mind import MIND, NO_MISSION, NO_PIECE
from ballast.strategies.naval.missions import follow_mission, give_up
from ballast.strategies.naval.odds import MOST_SHOTS_PRICED, reckon_odds
from ballast.strategies.naval.prices import price_torpedoes
from ballast.strategies.naval.setups import choose_place
from ballast.strategies.naval.soundings import sound, steps_to_fort
from ballast.strategies.naval.squadrons import choose_join
from ballast.strategies.naval.stakes import weigh_stakes, worth_of_crossing
from ballast.strategies.naval.turns import could_matter, worth_of_attack, worth_of_move

_IDLE_MOVES = 4  # looked at when nothing is worth doing, since there is no passing
_GREATEST_URGE = 50.0


@chooser
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    mind = as_record(memory, MIND)
    if public.phase == Phase.SET_UP:
        return choose_place(mind, public, private, rules, actions, seat.stream)
    take_stock(mind, public, private, rules, seat)
    if public.phase >= Phase.DEFENDER_GROUPS:
        return choose_join(mind, public, rules, actions)
    map_threats(mind, public, rules)
    mind.option_count, mind.bar = 0, -np.inf
    moves = _weigh_attacks(mind, public, rules, actions, seat.stream)
    if moves > 0:
        follow_mission(mind, public, private, rules, seat.stream)
        _weigh_moves(mind, public, rules, actions, moves, seat.stream)
    return int(mind.options[0])


@kernel
def take_stock(mind: Record, public: Record, private: Record, rules: Record, seat: Record) -> None:
    if not mind.started:
        _begin(mind, public, private, rules)
    own, enemy = public.fleets[mind.side], public.fleets[1 - mind.side]
    mind.forbidden = seat.forbidden
    mind.decisions += 1
    has_news = own.news != mind.own_news or enemy.news != mind.enemy_news
    if own.news != mind.own_news:
        mind.own_news = own.news
        _review_fleet(mind, own, private, rules)
    if enemy.news != mind.enemy_news:
        mind.enemy_news = enemy.news
        reckon_odds(mind, public, rules)
    if has_news:
        price_torpedoes(mind, enemy)
    waited = (public.status.turns - public.last_loss) / mind.weights.patience
    deficit = max(0.0, 1.0 - mind.own_worth / (mind.enemy_worth + 1e-9))
    mind.urge = min(waited * waited, _GREATEST_URGE) * max(0.0, 1.0 - deficit / (mind.weights.grit + 1e-9))
    if has_house_rules(rules):
        weigh_stakes(mind, public, rules)
    mind.intruder, mind.intruder_steps = NO_PIECE, rules.width + rules.height
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        steps = steps_to_fort(mind, rules, enemy.cell[piece])
        if steps < mind.intruder_steps and mind.foes[piece].ship > 0:
            mind.intruder, mind.intruder_steps = piece, steps


@inlined
def _begin(mind: Record, public: Record, private: Record, rules: Record) -> None:
    mind.started, mind.side = True, public.status.player
    mind.own_news = mind.enemy_news = -1
    mind.moved, mind.moved_to = NO_PIECE, NOWHERE
    for piece in range(rules.fleet_size[mind.side]):
        mind.ships[piece].kind = private.kind[piece]
        if private.kind[piece] == FORT:
            mind.fort = public.fleets[mind.side].cell[piece]
    for piece in range(rules.fleet_size[1 - mind.side]):
        mind.foes[piece].origin = public.fleets[1 - mind.side].cell[piece]
    if rules.has_islands:
        sound(mind.from_fort, mind.queue, rules, mind.fort)


@inlined
def _review_fleet(mind: Record, own: Record, private: Record, rules: Record) -> None:
    mind.own_worth, mind.torpedoes = 0.0, 0
    for piece in range(rules.fleet_size[mind.side]):
        if own.cell[piece] != NOWHERE:
            ship = mind.ships[piece]
            worth = mind.prices.worth[ship.kind]
            for weapon in range(WEAPONS):
                ship.shots[weapon] = shots_left(own, private, rules, piece, weapon)
                worth += mind.prices.aboard[weapon] * min(ship.shots[weapon], MOST_SHOTS_PRICED)
            ship.worth, ship.shown = worth, own.kinds[piece] == only(ship.kind)
            mind.torpedoes += ship.shots[Weapon.TORPEDO]
            mind.own_worth += worth * (ship.kind >= FIRST_SHIP)


@inlined
def _note_option(mind: Record, action: int, worth: float) -> None:
    """Keep the best few actions, best first."""
    if worth <= mind.bar:
        return
    place = min(mind.option_count, mind.options_wanted - 1)
    mind.option_count = place + 1
    while place > 0 and worth > mind.option_worths[place - 1]:
        mind.options[place], mind.option_worths[place] = mind.options[place - 1], mind.option_worths[place - 1]
        place -= 1
    mind.options[place], mind.option_worths[place] = action, worth
    if mind.option_count == mind.options_wanted:
        mind.bar = mind.option_worths[mind.option_count - 1]


@kernel
def _weigh_attacks(mind: Record, public: Record, rules: Record, actions: Array, stream: Record) -> int:
    """Weigh the attacks and `end`, which come last, and return how many moves come before them."""
    moves = len(actions)
    while moves > 0 and verb_of(actions[moves - 1]) != Verb.MOVE:
        moves -= 1
        if verb_of(actions[moves]) == Verb.END:
            _note_option(mind, moves, 0.0)
        else:
            worth = worth_of_attack(mind, public, rules, actions[moves])
            _note_option(mind, moves, worth - 1e-3 * uniform(stream))
    return moves


@kernel
def _weigh_moves(mind: Record, public: Record, rules: Record, actions: Array, moves: int, stream: Record) -> None:
    attacker, standing = NOWHERE, 0.0
    if mind.option_count > 0 and rules.move_and_attack and mind.option_worths[0] > 0:
        attacker, standing = subject_of(actions[mind.options[0]]), mind.option_worths[0]
    _list_moves(mind, public, rules, actions, moves)
    idle = 0
    while mind.move_count > 0 or (idle < _IDLE_MOVES and (idle > 0 or _is_at_a_loss(mind))):
        if mind.move_count > 0:
            mind.move_count -= 1
            index = int(mind.moves[mind.move_count])
        else:
            index, idle = below(stream, moves), idle + 1
        cell, to, whim = subject_of(actions[index]), target_of(actions[index]), mind.weights.whim * uniform(stream)
        _note_option(mind, index, worth_of_move(mind, public, rules, cell, to, standing * (cell != attacker), whim))
    if idle > 0 and mind.mission.verb != NO_MISSION:
        give_up(mind)


@inlined
def _is_at_a_loss(mind: Record) -> bool:
    return bool(mind.option_count == 0 or mind.option_worths[0] <= mind.weights.whim)


@kernel
def _list_moves(mind: Record, public: Record, rules: Record, actions: Array, moves: int) -> None:
    """Stack up the moves worth weighing. The runner's go on top, to set a bar that spares most of the others."""
    runner = NOWHERE if mind.runner == NO_PIECE else public.fleets[mind.side].cell[mind.runner]
    count, first, last = 0, moves, -1  # the runner's moves lie between the first and the last
    for index in range(moves):
        cell = subject_of(actions[index])
        if cell == runner:
            first, last = min(first, index), index
        elif could_matter(mind, public, rules, cell, target_of(actions[index])):
            mind.moves[count] = index
            count += 1
    for index in range(moves if mind.stakes.entering > 0 else 0):  # apart, to cost nothing without a strait
        cell, to = subject_of(actions[index]), target_of(actions[index])
        if cell != runner and worth_of_crossing(mind, rules, cell, to) > 0:
            mind.moves[count] = index
            count += not could_matter(mind, public, rules, cell, to)
    for index in range(first, last + 1):
        mind.moves[count] = index
        count += subject_of(actions[index]) == runner
    mind.move_count = count
