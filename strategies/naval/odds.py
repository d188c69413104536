"""The odds on each enemy piece, from what it has done, where it stands and what has been sunk.

The fort and the mines are shared among the pieces that could be them. Pieces with the same set of possible ships
share a profile; the narrowest sets draw on the ships afloat first, and the widest takes what is left.
"""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.bits import either, size_of
from ballast.sim.games.naval.grid import DIRECTIONS, NOWHERE, ROW, STEPS, steps_between
from ballast.sim.games.naval.lanes import LANES, lanes
from ballast.sim.games.naval.state import FORT, MINE, WEAPONS, Weapon, enrol, has, only
from ballast.strategies.naval.habits import recall_habit
from ballast.strategies.naval.hulls import armoured_afloat, may_be_armour, weigh_hulls
from ballast.strategies.naval.mind import MAX_PROFILES

MOST_SHOTS_PRICED = 3  # a ship seldom lives to use more

_TRACE = 1e-4  # keeps a kind that is not ruled out from having no chance at all
_MINE_BESIDE_FORT = 3.0  # how much likelier a piece is to be the fort for each mine found beside it
_MINE_UNDER_TOW = 0.05  # how much less likely a piece that has moved is to be a mine
_LIKELY_ARMED = 0.4
_ROWS_OF_DEPTH = 3  # rows further forward than this are all as unlikely to hold the fort


@kernel
def reckon_odds(mind: Record, public: Record, rules: Record) -> None:
    enemy = public.fleets[1 - mind.side]
    afloat = mind.raiders.count = 0
    for piece in range(rules.fleet_size[1 - mind.side]):
        mind.afloat.pieces[afloat] = piece
        afloat += enemy.cell[piece] != NOWHERE  # or else the next takes its place
        if enemy.kinds[piece] == only(MINE) and not mind.foes[piece].counted_as_mine:
            _note_mine(mind, rules, piece)
    mind.afloat.count = afloat
    _share_fort(mind, enemy, rules)
    _share_mines(mind, enemy, rules)
    if mind.prices.armoured:
        _doubt_survivors(mind, enemy, rules)
    recall_habit(mind, enemy, rules)
    _draw_profiles(mind, enemy, rules)
    mind.torpedo_ships = mind.enemy_worth = 0.0
    for index in range(mind.afloat.count):
        _size_up(mind, public, rules, mind.afloat.pieces[index])


@inlined
def _note_mine(mind: Record, rules: Record, mine: int) -> None:
    mind.foes[mine].counted_as_mine = True
    for piece in range(rules.fleet_size[1 - mind.side]):
        mind.foes[piece].mines_beside += steps_between(mind.foes[piece].origin, mind.foes[mine].origin) == 1


@kernel
def _share_fort(mind: Record, enemy: Record, rules: Record) -> None:
    total, back_row = 0.0, ROW[rules.home[1 - mind.side, 0]]
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        foe, weight = mind.foes[piece], 0.0
        if has(enemy.kinds[piece], FORT):
            weight = 1.0 + _MINE_BESIDE_FORT * foe.mines_beside
            for row in range(_ROWS_OF_DEPTH):
                weight *= either(abs(ROW[enemy.cell[piece]] - back_row) <= row, mind.weights.depth, 1.0)
            if enemy.kinds[piece] & rules.ships == 0:
                weight *= 1.0 / _TRACE**2 if enemy.kinds[piece] == only(FORT) else _unmasked(enemy, enemy.ships)
            elif may_be_armour(mind, rules, enemy.kinds[piece]):
                weight *= _unmasked(enemy, enemy.ships) / _unmasked(enemy, armoured_afloat(mind, enemy, rules))
        foe.fort = weight
        total += weight
    for index in range(mind.afloat.count):
        mind.foes[mind.afloat.pieces[index]].fort *= 1.0 / total


@inlined
def _unmasked(enemy: Record, ships: int) -> float:
    """How much likelier the fort is among pieces known to be no ships than among those that could be so many."""
    return float(1.0 + 0.5 * ships / (enemy.afloat[MINE] + _TRACE))


@kernel
def _share_mines(mind: Record, enemy: Record, rules: Record) -> None:
    mines, room = float(enemy.afloat[MINE]), _TRACE
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        foe, kinds = mind.foes[piece], enemy.kinds[piece]
        foe.mine = (1.0 - foe.fort) * has(kinds, MINE)
        if kinds & rules.ships == 0:
            mines -= foe.mine
        else:
            foe.mine *= 1.0 if has(kinds, FORT) else _MINE_UNDER_TOW
            room += foe.mine
    share = min(1.0, max(0.0, mines) / room)
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        foe = mind.foes[piece]
        foe.ship = 0.0
        if enemy.kinds[piece] & rules.ships:
            foe.mine *= share
            foe.ship = max(0.0, 1.0 - foe.fort - foe.mine)


@kernel
def _doubt_survivors(mind: Record, enemy: Record, rules: Record) -> None:
    """A piece that has outlived a torpedo is a ship only as often as a ship has armour."""
    share = armoured_afloat(mind, enemy, rules) / max(1, enemy.ships)
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        foe = mind.foes[piece]
        if foe.mine > 0 and may_be_armour(mind, rules, enemy.kinds[piece]):
            foe.mine *= (1.0 - foe.fort) / (foe.mine + foe.ship * share)
            foe.ship = max(0.0, 1.0 - foe.fort - foe.mine)


@kernel
def _draw_profiles(mind: Record, enemy: Record, rules: Record) -> None:
    any_ship = 0
    for rank in range(mind.prices.ship_kinds):
        kind = mind.prices.by_power[rank]
        mind.spare[kind] = enemy.afloat[kind]
        any_ship |= only(kind) if enemy.afloat[kind] > 0 else 0
    mind.profiles[0].kinds, mind.profiles[0].holders, mind.profile_count = any_ship, 0.0, 1
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        foe = mind.foes[piece]
        foe.profile = _profile_for(mind, enemy.kinds[piece] & any_ship or any_ship)
        mind.profiles[foe.profile].holders += foe.ship
    for breadth in range(3):  # exact kinds, other narrow sets, any ship
        for slot in range(mind.profile_count):
            kinds = mind.profiles[slot].kinds
            if breadth == (2 if slot == 0 else int(kinds & (kinds - 1) != 0)):
                _fill_profile(mind, rules, mind.profiles[slot])


@inlined
def _profile_for(mind: Record, kinds: int) -> int:
    for slot in range(mind.profile_count):
        if mind.profiles[slot].kinds == kinds:
            return slot
    if mind.profile_count == MAX_PROFILES:
        return 0
    mind.profiles[mind.profile_count].kinds = kinds
    mind.profiles[mind.profile_count].holders = 0.0
    mind.profile_count += 1
    return int(mind.profile_count - 1)


@kernel
def _fill_profile(mind: Record, rules: Record, profile: Record) -> None:
    prices, total = mind.prices, 0.0
    for rank in range(prices.ship_kinds):
        kind = prices.by_power[rank]
        total += max(mind.spare[kind], _TRACE) * has(profile.kinds, kind)
    odds = worth = sameness = armed = line = line_power = 0.0
    speed, scale = 0, 1.0 / max(total, _TRACE)
    for rank in range(prices.ship_kinds):
        kind, chance = prices.by_power[rank], 0.0
        if has(profile.kinds, kind):
            chance = max(mind.spare[kind], _TRACE) * scale
            mind.spare[kind] -= chance * profile.holders
            odds += chance
            worth += chance * (prices.worth[kind] + prices.stock[kind])
            sameness += chance * chance
            armed += chance * (rules.stock[kind, Weapon.TORPEDO] > 0)
            line += chance * (rules.mates[kind] != 0)
            line_power += chance * (rules.mates[kind] != 0) * rules.power[kind]
            speed = min(speed, rules.speed[kind]) if speed else rules.speed[kind]
        profile.odds[kind] = chance
        profile.odds_below[rank + 1], profile.worth_below[rank + 1] = odds, worth
    profile.worth, profile.doubt, profile.armed, profile.speed = worth, 1.0 - sameness, armed, speed
    profile.line, profile.line_power = line, line_power / max(line, _TRACE)
    if prices.armoured | prices.exploders:
        weigh_hulls(mind, profile)


@inlined
def _size_up(mind: Record, public: Record, rules: Record, piece: int) -> None:
    enemy, foe = public.fleets[1 - mind.side], mind.foes[piece]
    profile = mind.profiles[foe.profile]
    foe.activity = foe.ship * (1.0 - mind.weights.slumber * has(enemy.kinds[piece], FORT))
    foe.torpedo, foe.arms = foe.activity * profile.armed, 0.0
    if enemy.spent[piece, Weapon.TORPEDO] + enemy.spent[piece, Weapon.MISSILE] > 0:
        _count_shots(mind, enemy, rules, piece)
    mind.torpedo_ships += foe.torpedo
    mind.enemy_worth += foe.ship * (profile.worth + foe.arms)
    if foe.ship > 0 and (profile.speed > 1 or foe.torpedo > _LIKELY_ARMED):
        enrol(mind.raiders, piece)


@kernel
def _count_shots(mind: Record, enemy: Record, rules: Record, piece: int) -> None:
    foe = mind.foes[piece]
    foe.torpedo = 0.0
    for rank in range(mind.prices.ship_kinds):
        kind = mind.prices.by_power[rank]
        chance = mind.profiles[foe.profile].odds[kind]
        foe.torpedo += chance * (rules.stock[kind, Weapon.TORPEDO] > enemy.spent[piece, Weapon.TORPEDO])
        foe.arms -= chance * mind.prices.stock[kind]
        for weapon in range(WEAPONS):
            left = rules.stock[kind, weapon] - enemy.spent[piece, weapon]
            foe.arms += chance * mind.prices.aboard[weapon] * min(left, MOST_SHOTS_PRICED)


@inlined
def fort_behind(mind: Record, public: Record, rules: Record, cell: int) -> float:
    """The odds of the fort among the pieces that could be asked from this cell, and from no empty one."""
    odds, sea = 0.0, public.sea
    for direction in range(DIRECTIONS):
        beyond = cell + STEPS[direction]
        is_screened = not is_open(public, rules, mind.side, beyond) and sea.owner[beyond] == 1 - mind.side
        if is_screened and has(rules.ask_directions[mind.side], direction):
            odds += mind.foes[sea.piece[beyond]].fort
    return odds


@inlined
def is_open(public: Record, rules: Record, asker: int, cell: int) -> bool:
    """Whether a side could ask this cell from an empty one. It comes from where its enemy would ask."""
    return bool(public.sea.exits[cell] & rules.ask_directions[1 - asker])


@inlined
def kinds_below(mind: Record, power: int) -> int:
    """How many kinds of ship are weaker than this."""
    return int(LANES - size_of(lanes(mind.prices.powers, 0) > power - 1))
