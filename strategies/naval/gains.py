"""What each attack is expected to gain."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import DIRECTIONS, STEPS, STRIDE, steps_between
from ballast.sim.games.naval.kinds import MAX_SPEED
from ballast.sim.games.naval.state import EMPTY, FORT, Weapon, has
from ballast.strategies.naval.hulls import with_blasts
from ballast.strategies.naval.odds import fort_behind, is_open, kinds_below
from ballast.strategies.naval.options import ANYWHERE
from ballast.strategies.naval.squadrons import chance_of_backing, friend_on, power_with_mates
from ballast.strategies.naval.stakes import worth_of_dislodging

VICTORY = 1000.0

_SURE = 0.999
_FORT_AT_STAKE = 8.0  # multiplies `defence` for a ship that can ask the fort next turn
_OPENING = 0.4  # the share of a hidden fort's worth that goes to clearing the way to it


@inlined
def bounty(mind: Record, public: Record, rules: Record, piece: int) -> float:
    """What sinking an enemy ship is worth to the fort's safety."""
    steps = mind.foes[piece].steps
    if steps <= 1 + MAX_SPEED and steps <= mind.weights.watch:
        reach = mind.profiles[mind.foes[piece].profile].speed * rules.move_and_attack
        if steps == 1 or (steps <= 1 + reach and is_open(public, rules, 1 - mind.side, mind.fort)):
            return float(_FORT_AT_STAKE * mind.weights.defence)
    return float(mind.prices.bounty[min(steps, ANYWHERE + 1)])


@inlined
def fort_prize(mind: Record, piece: int) -> float:
    odds = mind.foes[piece].fort
    return float(VICTORY if odds > _SURE else odds * mind.weights.fort * (1.0 + mind.urge))


@inlined
def clearance(mind: Record, public: Record, rules: Record, piece: int) -> float:
    """What removing a piece is worth beyond the piece itself: safety, a way to the fort, the strait, progress."""
    cell = public.fleets[1 - mind.side].cell[piece]
    way_in = fort_behind(mind, public, rules, cell)
    safety = mind.foes[piece].ship * bounty(mind, public, rules, piece) + worth_of_dislodging(mind, rules, cell)
    return float(_OPENING * mind.weights.fort * (1.0 + mind.urge) * way_in + safety + mind.urge)


@inlined
def lesson(mind: Record, piece: int) -> float:
    """What learning a piece's kind is worth."""
    foe = mind.foes[piece]
    return float((mind.weights.curiosity + mind.urge) * foe.ship * mind.profiles[foe.profile].doubt)


@kernel
def gain_of_ask(mind: Record, public: Record, rules: Record, piece: int, target: int) -> tuple[float, float]:
    """What a ship gains by asking, with its mates beside it, and the chance that it survives."""
    ship, foe = mind.ships[piece], mind.foes[target]
    profile, power = mind.profiles[foe.profile], power_with_mates(mind, public, rules, piece, 0)
    beaten = kinds_below(mind, power + rules.tie_sinks_defender)
    wins, booty = float(profile.odds_below[beaten]), float(profile.worth_below[beaten])
    withstood = kinds_below(mind, power + 1 - rules.tie_sinks_attacker)
    survives = float(profile.odds_below[withstood])
    if mind.prices.exploders:
        more_wins, more_booty, blown_up = with_blasts(mind, profile, beaten, withstood)
        wins, booty, survives = wins + more_wins, booty + more_booty, survives - blown_up
    cell = public.fleets[1 - mind.side].cell[target]
    if profile.line > 0 and _has_neighbour(public, 1 - mind.side, cell):
        for rank in range(beaten):
            kind = mind.prices.by_power[rank]
            if profile.odds[kind] > 0 and rules.mates[kind] and not has(mind.prices.exploders, kind):
                shortfall = max(1, power + 1 - rules.tie_sinks_attacker - rules.power[kind])
                held = profile.odds[kind] * chance_of_backing(mind, public, rules, cell, kind, shortfall)
                wins, survives, booty = wins - held, survives - held, booty - held * mind.prices.worth[kind]
    extra = clearance(mind, public, rules, target)
    survives = foe.fort + foe.mine * has(rules.sweepers, ship.kind) + foe.ship * survives
    gain = foe.ship * (mind.weights.spoils * (booty + wins * foe.arms) + wins * extra)
    gain += foe.mine * (mind.weights.mine + extra) + fort_prize(mind, target) + lesson(mind, target)
    return gain - (1.0 - survives) * ship.worth, survives


@inlined
def _has_neighbour(public: Record, side: int, cell: int) -> bool:
    found = False
    for direction in range(DIRECTIONS):
        found |= public.sea.owner[cell + STEPS[direction]] == side
    return found


@inlined
def worth_if_ship(mind: Record, piece: int) -> float:
    foe = mind.foes[piece]
    return float(mind.profiles[foe.profile].worth + foe.arms)


@inlined
def gain_of_torpedo(mind: Record, rules: Record, target: int, extra: float) -> float:
    """`extra` is the target's `clearance`."""
    foe = mind.foes[target]
    gain = foe.ship * (worth_if_ship(mind, target) + extra)
    if mind.prices.armoured:
        profile = mind.profiles[foe.profile]
        gain = foe.ship * (profile.soft_worth + profile.soft * (foe.arms + extra))
    gain += foe.mine * (mind.weights.mine + extra) * rules.torpedo_sinks_mines
    return float(gain - mind.prices.shot[Weapon.TORPEDO])


@kernel
def gain_of_missile(mind: Record, public: Record, rules: Record, centre: int) -> float:
    gain, radius = -mind.prices.shot[Weapon.MISSILE], rules.blast_radius
    for rows in range(-radius, radius + 1):
        for columns in range(-radius, radius + 1):
            cell = centre + rows * STRIDE + columns
            friend = friend_on(mind, public, cell)
            if friend >= 0 and mind.ships[friend].kind == FORT:
                gain -= 2 * VICTORY * rules.missile_destroys_fort
            elif friend >= 0:
                gain -= mind.ships[friend].worth + mind.urge + mind.weights.defence * _is_gate(mind, cell)
            elif public.sea.owner[cell] == 1 - mind.side:
                piece = public.sea.piece[cell]
                foe = mind.foes[piece]
                gain += foe.ship * worth_if_ship(mind, piece) + foe.mine * mind.weights.mine
                gain += (1.0 - foe.fort) * clearance(mind, public, rules, piece)
                gain += fort_prize(mind, piece) * rules.missile_destroys_fort
    return float(gain)


@inlined
def _is_gate(mind: Record, cell: int) -> bool:
    return steps_between(cell, mind.fort) == 1


@kernel
def gain_of_flight(mind: Record, public: Record, rules: Record, target: int) -> float:
    """A flight is worth most on a piece that is about to be met, or that may be the fort."""
    foe = mind.foes[target]
    pressing = (target == mind.mission.target) + (target == mind.intruder) + (foe.activity == foe.ship)
    gain = lesson(mind, target) * (1 + pressing) + foe.fort * (1.0 - foe.fort) * mind.weights.fort * _OPENING
    return float(gain - mind.prices.shot[Weapon.FLIGHT])


@inlined
def is_clear(mind: Record, public: Record, cell: int) -> bool:
    """Whether a cell is empty after the move being weighed, unless it is the one moved to."""
    return bool(public.sea.owner[cell] == EMPTY or cell == mind.moved_from)
