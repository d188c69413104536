"""What a ship stands to lose in the enemy's next turn."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, NOWHERE, ROW, STEPS, STRIDE, steps_between
from ballast.sim.games.naval.state import Weapon, enrol, has
from ballast.strategies.naval.gains import is_clear
from ballast.strategies.naval.hulls import loss_by_exploding
from ballast.strategies.naval.lookout import Mark, is_marked
from ballast.strategies.naval.mind import NO_PIECE
from ballast.strategies.naval.odds import kinds_below
from ballast.strategies.naval.soundings import can_line_up
from ballast.strategies.naval.squadrons import berth, power_with_mates

_LEAST_TORPEDO_LOSS = 0.2  # the share of its worth that a ship counts as lost even when the torpedo was worth more


@kernel
def danger_to(mind: Record, public: Record, rules: Record, piece: int, shown: bool, sunk: int) -> float:
    """The expected loss of a ship after the move being weighed, if the enemy piece `sunk` is out of the way."""
    ship, weights, cell = mind.ships[piece], mind.weights, berth(mind, public, piece)
    loss = 0.0
    if weights.wariness > 0 and is_marked(mind, cell, Mark.THREATENED):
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
    _list_askers(mind, public, rules, cell, sunk)
    if mind.askers.count == 0:
        return 0.0
    power = power_with_mates(mind, public, rules, piece, mind.prices.exploders)
    withstood, safe = kinds_below(mind, power + 1 - rules.tie_sinks_defender), 1.0
    for index in range(mind.askers.count):
        foe = mind.foes[mind.askers.pieces[index]]
        safe *= 1.0 - foe.activity * (1.0 - mind.profiles[foe.profile].odds_below[withstood])
    return 1.0 - safe


@inlined
def _list_askers(mind: Record, public: Record, rules: Record, cell: int, sunk: int) -> None:
    """The enemy pieces that stand where they could ask this cell, or a move from there."""
    sea, enemy, ways_in = public.sea, 1 - mind.side, 0
    mind.askers.count = 0
    for direction in range(DIRECTIONS):
        post = cell + STEPS[direction]
        if not has(rules.ask_directions[mind.side], direction):  # it is asked from where it could ask
            continue
        if sea.owner[post] == enemy and sea.piece[post] != sunk:
            enrol(mind.askers, sea.piece[post])
        elif (
            is_marked(mind, post, Mark.CONTACT)
            and rules.move_and_attack
            and (sea.owner[post] == enemy or is_clear(mind, public, post))
        ):
            for onward in range(DIRECTIONS):
                source = post + STEPS[onward]
                is_new = not has(ways_in, onward)
                if sea.owner[source] == enemy and sea.piece[source] != sunk and is_new:
                    enrol(mind.askers, sea.piece[source])
            ways_in |= 1 << direction  # a later post that steps this way comes to a corner already met
    for index in range(mind.raiders.count * rules.move_and_attack):
        raider = mind.raiders.pieces[index]
        steps = steps_between(public.fleets[enemy].cell[raider], cell)
        if 2 < steps <= 1 + mind.profiles[mind.foes[raider].profile].speed and raider != sunk:
            enrol(mind.askers, raider)


@inlined
def _chance_of_torpedo(mind: Record, public: Record, rules: Record, cell: int, sunk: int) -> float:
    """The chance that an enemy with a torpedo stands in line, or one step from it, or is fast enough to get there."""
    wreck = NOWHERE if sunk == NO_PIECE else public.fleets[1 - mind.side].cell[sunk]
    kept, mind.gunfire[wreck] = mind.gunfire[wreck], 0.0  # silent until the runs have been followed
    row, column, reach, safe = ROW[cell], COLUMN[cell], rules.torpedo_range + 1, 1.0
    along, across, run = np.uint32(mind.near_row[row]), np.uint32(mind.near_column[column]), (1 << reach) - 1
    # A run is followed only if the enemy has a piece within a step of it. `run` has a bit for each of its cells, and is
    # laid just after this cell's place in the column or row, or just before: north, east, south and west in turn.
    if across >> row + 1 & run:
        safe = _safe_from_run(mind, public, rules, cell, STRIDE, 1, wreck, safe)
    if along >> column + 1 & run:
        safe = _safe_from_run(mind, public, rules, cell, 1, -STRIDE, wreck, safe)
    if across & run << row >> reach:
        safe = _safe_from_run(mind, public, rules, cell, -STRIDE, -1, wreck, safe)
    if along & run << column >> reach:
        safe = _safe_from_run(mind, public, rules, cell, -1, STRIDE, wreck, safe)
    mind.gunfire[wreck] = kept
    for index in range(mind.raiders.count if rules.move_and_attack and is_marked(mind, cell, Mark.THREATENED) else 0):
        raider = mind.raiders.pieces[index]
        foe, source = mind.foes[raider], public.fleets[1 - mind.side].cell[raider]
        speed = mind.profiles[foe.profile].speed
        rows, columns = abs(ROW[source] - row), abs(COLUMN[source] - column)
        if (
            raider != sunk
            and speed > 1
            and min(rows, columns) + max(0, max(rows, columns) - rules.torpedo_range) <= speed
            and (not rules.has_islands or can_line_up(rules, source, speed, cell))
        ):
            safe *= 1.0 - foe.torpedo
    return 1.0 - safe


@inlined
def _safe_from_run(
    mind: Record, public: Record, rules: Record, cell: int, step: int, aside: int, wreck: int, safe: float
) -> float:
    """What is left of a chance to be safe, after the torpedoes that may come from one direction."""
    post, end = cell + step, cell + step * (rules.torpedo_range + rules.move_and_attack)
    while post != end and (is_clear(mind, public, post) or post == wreck):
        if rules.move_and_attack:
            safe *= 1.0 - mind.gunfire[post + aside]
            safe *= 1.0 - mind.gunfire[post - aside]
        post += step
    return float(safe * (1.0 - mind.gunfire[post]))
