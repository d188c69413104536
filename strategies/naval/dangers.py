"""What a ship stands to lose in the enemy's next turn."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, ROW, STEPS, steps_between
from ballast.sim.games.naval.state import Weapon, enrol, has, is_enrolled
from ballast.sim.protocol import MAX_BOARD
from ballast.strategies.bit_sets import first_members
from ballast.strategies.naval.gains import is_clear
from ballast.strategies.naval.hulls import loss_by_exploding
from ballast.strategies.naval.odds import kinds_below
from ballast.strategies.naval.soundings import can_line_up
from ballast.strategies.naval.squadrons import berth, power_with_mates

_FIRST = first_members(DIRECTIONS)
_LEAST_TORPEDO_LOSS = 0.2  # the share of its worth that a ship counts as lost even when the torpedo was worth more


@kernel
def map_threats(mind: Record, public: Record, rules: Record) -> None:
    """Mark the cells beside an enemy, and those near enough to one that a ship there needs looking after."""
    enemy, contact, threatened = public.fleets[1 - mind.side], mind.contact, mind.threatened
    for row in range(rules.height):
        threatened[row + 1] = enemy.rows[row]
    for row in range(1, rules.height + 1):
        contact[row] = threatened[row] << 1 | threatened[row] >> 1 | threatened[row - 1] | threatened[row + 1]
    for row in range(1, rules.height + 1):
        threatened[row] = contact[row] | contact[row] << 1 | contact[row] >> 1 | contact[row - 1] | contact[row + 1]
    for index in range(mind.raiders.count):
        piece = mind.raiders.pieces[index]
        foe, cell = mind.foes[piece], enemy.cell[piece]
        speed = mind.profiles[foe.profile].speed
        reach = speed + (rules.torpedo_range if foe.torpedo > 0 else 1)
        for row in range(max(0, ROW[cell] - reach), min(rules.height, ROW[cell] + reach + 1)):
            rows = abs(row - ROW[cell])
            span = reach - rows if rows <= speed else min(speed, reach - rows)
            threatened[row + 1] |= (2 << min(COLUMN[cell] + span, rules.width)) - (1 << max(COLUMN[cell] - span, 0))


@inlined
def is_marked(rows: Record, cell: int) -> bool:
    return bool(rows[ROW[cell] + 1] >> COLUMN[cell] & 1)


@kernel
def danger_to(mind: Record, public: Record, rules: Record, piece: int, shown: bool, sunk: int) -> float:
    """The expected loss of a ship after the move being weighed, if the enemy piece `sunk` is out of the way."""
    ship, weights, cell = mind.ships[piece], mind.weights, berth(mind, public, piece)
    loss = 0.0
    if weights.wariness > 0 and is_marked(mind.threatened, cell):
        if not has(mind.prices.exploders, ship.kind):
            loss += weights.wariness * ship.worth * _chance_of_ask(mind, public, rules, piece, cell, sunk)
        elif shown:
            loss += weights.wariness * loss_by_exploding(mind, public, rules, piece, cell, sunk)
    if weights.dread > 0 and mind.torpedo_ships > 0 and not has(mind.prices.armoured, ship.kind):
        net = max(ship.worth - mind.prices.aboard[Weapon.TORPEDO], _LEAST_TORPEDO_LOSS * ship.worth)
        loss += weights.dread * net * _chance_of_torpedo(mind, public, rules, cell, sunk)
    return float(loss * (1.0 if shown else 1.0 - weights.stealth) / (1.0 + mind.urge))


@kernel
def _chance_of_ask(mind: Record, public: Record, rules: Record, piece: int, cell: int, sunk: int) -> float:
    """The chance that some enemy in reach is strong enough."""
    power = power_with_mates(mind, public, rules, piece, mind.prices.exploders)
    withstood, safe = kinds_below(mind, power + 1 - rules.tie_sinks_defender), 1.0
    sea, enemy = public.sea, 1 - mind.side
    mind.group.count = 0  # those counted: a piece at a corner is met from two sides
    for direction in range(DIRECTIONS):
        post = cell + STEPS[direction]
        if not has(rules.ask_directions[mind.side], direction):  # it is asked from where it could ask
            continue
        if sea.owner[post] == enemy and sea.piece[post] != sunk:
            safe *= 1.0 - _chance_to_beat(mind, sea.piece[post], withstood)
        elif rules.move_and_attack and (sea.owner[post] == enemy or is_clear(mind, public, post)):
            for onward in range(DIRECTIONS):
                source = post + STEPS[onward]
                asker = sea.piece[source]
                if sea.owner[source] == enemy and asker != sunk and not is_enrolled(mind.group, asker):
                    enrol(mind.group, asker)
                    safe *= 1.0 - _chance_to_beat(mind, asker, withstood)
    for index in range(mind.raiders.count * rules.move_and_attack):
        raider = mind.raiders.pieces[index]
        steps = steps_between(public.fleets[enemy].cell[raider], cell)
        if raider != sunk and 2 < steps <= 1 + mind.profiles[mind.foes[raider].profile].speed:
            safe *= 1.0 - _chance_to_beat(mind, raider, withstood)
    return 1.0 - safe


@inlined
def _chance_to_beat(mind: Record, piece: int, withstood: int) -> float:
    foe = mind.foes[piece]
    return float(foe.activity * (1.0 - mind.profiles[foe.profile].odds_below[withstood]))


@kernel
def _chance_of_torpedo(mind: Record, public: Record, rules: Record, cell: int, sunk: int) -> float:
    """The chance that an enemy with a torpedo stands in line, or one step from it, or is fast enough to get there."""
    sea, enemy, safe = public.sea, 1 - mind.side, 1.0
    lanes = _busy_lanes(public.fleets[enemy], rules, cell)
    while lanes:
        direction, lanes = _FIRST[lanes], lanes & lanes - 1
        step, aside, post = STEPS[direction], STEPS[(direction + 1) % DIRECTIONS], cell
        for distance in range(rules.torpedo_range + rules.move_and_attack):
            post += step
            if sea.owner[post] == enemy and sea.piece[post] != sunk:
                safe *= 1.0 - mind.foes[sea.piece[post]].torpedo
                break
            if sea.owner[post] != enemy and not is_clear(mind, public, post):
                break
            if rules.move_and_attack and distance < rules.torpedo_range:
                for source in (post + aside, post - aside):
                    is_threat = (sea.owner[source] == enemy) & (sea.piece[source] != sunk)
                    safe *= 1.0 - mind.foes[sea.piece[source]].torpedo * is_threat
    for index in range(mind.raiders.count * rules.move_and_attack):
        raider = mind.raiders.pieces[index]
        foe, source = mind.foes[raider], public.fleets[enemy].cell[raider]
        speed = mind.profiles[foe.profile].speed
        rows, columns = abs(ROW[source] - ROW[cell]), abs(COLUMN[source] - COLUMN[cell])
        if (
            raider != sunk
            and speed > 1
            and min(rows, columns) + max(0, max(rows, columns) - rules.torpedo_range) <= speed
            and (not rules.has_islands or can_line_up(rules, source, speed, cell))
        ):
            safe *= 1.0 - foe.torpedo
    return 1.0 - safe


@inlined
def _busy_lanes(fleet: Record, rules: Record, cell: int) -> int:
    """The directions in which the fleet has a piece within a step of a torpedo's run to this cell."""
    row, column, reach = ROW[cell], COLUMN[cell], rules.torpedo_range + 1
    along = fleet.rows[max(row - 1, 0)] | fleet.rows[row] | fleet.rows[min(row + 1, MAX_BOARD - 1)]
    across = fleet.columns[max(column - 1, 0)] | fleet.columns[column] | fleet.columns[min(column + 1, MAX_BOARD - 1)]
    north, east = (across >> row + 1) & (1 << reach) - 1, (along >> column + 1) & (1 << reach) - 1
    south, west = (
        (across & (1 << row) - 1) >> max(row - reach, 0),
        (along & (1 << column) - 1) >> max(column - reach, 0),
    )
    return int((north != 0) | (east != 0) << 1 | (south != 0) << 2 | (west != 0) << 3)
