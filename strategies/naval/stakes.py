"""Playing for the house rules: what the strait is worth now, and how hard a countdown presses."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, ROW
from ballast.sim.games.naval.house import countdown, holder, is_in_strait, pieces_in_strait
from ballast.sim.games.naval.state import Verb
from ballast.sim.protocol import NOBODY
from ballast.strategies.naval.mind import NO_MISSION, NO_PIECE
from ballast.strategies.naval.options import ANYWHERE


@kernel
def weigh_stakes(mind: Record, public: Record, rules: Record) -> None:
    """A countdown that runs against it takes the place of its patience, whatever it trails by, and slips its leash."""
    stakes, weights = mind.stakes, mind.weights
    winner, over = countdown(public, rules)
    is_held = holder(public) != NOBODY
    heat = (weights.contest if is_held else weights.alarm) * over * over
    stakes.pressure = heat * (winner == 1 - mind.side)
    stakes.slack = int(ANYWHERE * min(1.0, stakes.pressure))
    mind.urge = max(mind.urge, stakes.pressure)
    if rules.strait_turns > 0:
        _weigh_strait(mind, public, rules, heat if is_held else stakes.pressure)


@inlined
def _weigh_strait(mind: Record, public: Record, rules: Record, heat: float) -> None:
    stakes, weights = mind.stakes, mind.weights
    lead = pieces_in_strait(public.fleets[mind.side], rules) - pieces_in_strait(public.fleets[1 - mind.side], rules)
    if lead != stakes.lead:
        stakes.lead, mind.mission.verb, mind.rest_until = lead, NO_MISSION, 0
    stakes.entering = (weights.claim + heat) * (lead < weights.garrison)
    stakes.staying = (weights.claim + heat) * (lead <= weights.garrison)
    stakes.sinking = weights.dislodge * (1.0 + heat) * (lead < weights.garrison)


@inlined
def worth_of_staying(mind: Record, rules: Record, cell: int) -> float:
    """What it gives up by taking a piece off this cell."""
    return float(mind.stakes.staying) if mind.stakes.staying > 0 and is_in_strait(rules, cell) else 0.0


@inlined
def worth_of_crossing(mind: Record, rules: Record, cell: int, to: int) -> float:
    """What a move into the strait gains, or one out of it loses."""
    if mind.stakes.staying == 0 or is_in_strait(rules, cell) == is_in_strait(rules, to):
        return 0.0
    return float(mind.stakes.entering if is_in_strait(rules, to) else -mind.stakes.staying)


@inlined
def worth_of_dislodging(mind: Record, rules: Record, cell: int) -> float:
    """What removing the enemy's piece on this cell does for the strait."""
    return float(mind.stakes.sinking) if mind.stakes.sinking > 0 and is_in_strait(rules, cell) else 0.0


@kernel
def plan_claim(mind: Record, public: Record, private: Record, rules: Record) -> None:
    """Make it the mission to sail a ship into the strait, if that beats the best so far."""
    mission, weights = mind.mission, mind.weights
    for index in range(private.ships.count):
        piece = private.ships.pieces[index]
        ship, cell = mind.ships[piece], public.fleets[mind.side].cell[piece]
        steps = _steps_to_strait(public, rules, cell)
        if steps == ANYWHERE or public.sea.exits[cell] == 0 or is_in_strait(rules, cell):
            continue
        gain = mind.stakes.entering - mind.stakes.stale - ship.stale
        gain += weights.stalwart * mind.prices.rank[ship.kind] - weights.exposure * ship.worth
        score = gain - weights.haste * (1.0 + mind.stakes.pressure) * steps / rules.speed[ship.kind]
        if score > mission.score:
            mission.score, mission.gain, mission.escort_count = score, max(0.0, gain), 0
            mission.verb, mission.ship, mission.target = Verb.MOVE, piece, NO_PIECE


@kernel
def _steps_to_strait(public: Record, rules: Record, cell: int) -> int:
    """Rows plus columns to its nearest empty cell, or ANYWHERE if it is full."""
    steps = ANYWHERE
    for row in range((rules.height - 1) // 2, rules.height // 2 + 1):
        empty = rules.strait[row] & ~(public.fleets[0].rows[row] | public.fleets[1].rows[row])
        for column in range(rules.width if empty else 0):
            if empty >> column & 1:
                steps = min(steps, abs(row - ROW[cell]) + abs(column - COLUMN[cell]))
    return steps
