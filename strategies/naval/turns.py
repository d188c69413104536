"""Weighing a turn: each move that could matter, with the best attack that may follow it."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.bits import either
from ballast.sim.games.naval.grid import DIRECTIONS, NOWHERE, STEPS, steps_between
from ballast.sim.games.naval.state import EMPTY, FORT, MINE, Verb, Weapon, has
from ballast.sim.games.naval.targets import may_ask
from ballast.sim.protocol import subject_of, target_of, verb_of
from ballast.strategies.naval.dangers import danger_to
from ballast.strategies.naval.gains import (
    clearance,
    gain_of_ask,
    gain_of_flight,
    gain_of_missile,
    gain_of_torpedo,
    is_clear,
)
from ballast.strategies.naval.hulls import worth_as_bait
from ballast.strategies.naval.lookout import Mark, is_marked
from ballast.strategies.naval.mind import NO_PIECE
from ballast.strategies.naval.routes import steps_gained
from ballast.strategies.naval.squadrons import friend_on, mates_of
from ballast.strategies.naval.stakes import worth_of_crossing

_NEXT_TURN = 0.4  # the share of an attack's gain that counts when it has to wait a turn
_UNMASKING = 0.1  # in `curiosity`, for a first move, which shows that the piece is no fort
GATE_STEPS = 3  # an enemy this near makes the cells beside the fort worth holding
_GATE = 4.0  # in `defence`, for holding such a cell against an enemy two steps from the fort
_TOW = 0.15  # in `defence`, for bringing a mine a step nearer to a gap beside the fort
_GREATEST_ZEAL = 10.0  # even the fort is worth no more haste than this, while its own may be at stake
_LIKELY = 0.5
_STRAYING = 0.05  # for each step beyond the leash


@kernel
def danger_now(mind: Record, public: Record, rules: Record, piece: int) -> float:
    """The danger to a ship where it stands, worked out once for each decision."""
    ship = mind.ships[piece]
    if ship.judged != mind.decisions:
        ship.judged, ship.danger = mind.decisions, danger_to(mind, public, rules, piece, ship.shown, NO_PIECE)
    return float(ship.danger)


@kernel
def worth_of_attack(mind: Record, public: Record, rules: Record, action: int) -> float:
    verb, piece, cell = verb_of(action), public.sea.piece[subject_of(action)], target_of(action)
    if verb == Verb.LAUNCH:
        return gain_of_missile(mind, public, rules, cell) + _use_or_lose(mind, public, rules, piece)
    if verb == Verb.SCOUT:
        return gain_of_flight(mind, public, rules, public.sea.piece[cell])
    before = danger_now(mind, public, rules, piece)
    return before + _worth_of_strike(mind, public, rules, verb, piece, public.sea.piece[cell], -before)


@kernel
def _use_or_lose(mind: Record, public: Record, rules: Record, piece: int) -> float:
    """A missile in hand is worth less on a ship that may not live to launch it."""
    return float(danger_now(mind, public, rules, piece) * _NEXT_TURN)


@kernel
def _worth_of_strike(
    mind: Record, public: Record, rules: Record, verb: int, piece: int, target: int, bar: float
) -> float:
    """What an ask or a torpedo gains, less the danger that the ship is then in, unless the gain is below the bar.

    An ask's chance to survive can come out below 0, and then the danger adds to its worth. So the bar may hide a
    better ask, and the order in which moves are weighed is part of how the bot plays.
    """
    if verb == Verb.ASK:
        gain, left = gain_of_ask(mind, public, rules, piece, target)
    else:
        gain = gain_of_torpedo(mind, rules, target, clearance(mind, public, rules, target))
        left = max(0.0, 1.0 - mind.prices.aboard[Weapon.TORPEDO] / (mind.ships[piece].worth + 1e-9))
        if mind.prices.armoured and mind.profiles[mind.foes[target].profile].soft < _LIKELY:
            left, target = 1.0, NO_PIECE  # a shot that armour will stop takes no danger away
    return gain if gain <= bar else gain - left * danger_to(mind, public, rules, piece, True, target)


@kernel
def backs_a_mate(mind: Record, public: Record, rules: Record, piece: int, to: int) -> bool:
    """Whether the ship would come up beside a mate that has an enemy beside it."""
    for direction in range(DIRECTIONS):
        beside = to + STEPS[direction]
        mate = friend_on(mind, public, beside)
        is_engaged = mate != NO_PIECE and mate != piece and is_marked(mind, beside, Mark.CONTACT)
        if is_engaged and has(mates_of(mind, rules, mate), mind.ships[piece].kind):
            return True
    return False


@inlined
def _worth_of_sailing(mind: Record, public: Record, rules: Record, cell: int, to: int, worth: float) -> float:
    """Add what a ship gains by a move, but for any attack after it and the danger where it ends."""
    piece, weights = public.sea.piece[cell], mind.weights
    ship = mind.ships[piece]
    worth += danger_now(mind, public, rules, piece)
    if has(mind.prices.exploders, ship.kind):
        worth += worth_as_bait(mind, public, rules, piece, to) - worth_as_bait(mind, public, rules, piece, cell)
    if piece == mind.runner:
        gained = steps_gained(mind.route, to)
        drive = weights.drive + weights.zeal * min(mind.mission.gain, _GREATEST_ZEAL) + mind.urge
        worth += either(gained > 0, drive * (0.9 + 0.1 * gained), 0.0)
    if has(public.fleets[mind.side].kinds[piece], FORT):
        worth -= _UNMASKING * weights.curiosity
    if weights.leash < rules.width + rules.height:
        worth -= _STRAYING * (_steps_astray(mind, to) - _steps_astray(mind, cell))
    return float(worth)


@kernel
def worth_of_move(
    mind: Record, public: Record, rules: Record, cell: int, to: int, standing: float, whim: float
) -> float:
    """What a move gains together with the attack after it. `standing` is the gain of one by another ship.

    A move that cannot reach `mind.bar` is given up as soon as that is plain.
    """
    piece = public.sea.piece[cell]
    ship = mind.ships[piece]
    worth = whim + _worth_of_gate(mind, to) - _worth_of_gate(mind, cell) + worth_of_crossing(mind, rules, cell, to)
    if ship.kind == MINE:
        return worth + standing + _worth_of_tow(mind, public, rules, cell, to)
    worth = _worth_of_sailing(mind, public, rules, cell, to, worth)
    mind.moved, mind.moved_from, mind.moved_to = piece, cell, to
    strike = _best_strike(mind, public, rules, piece, mind.bar - worth if rules.move_and_attack else 0.0)
    if rules.move_and_attack:
        standing = max(standing, _best_backed_ask(mind, public, rules, piece))
    else:
        standing, strike = _NEXT_TURN * min(max(0.0, strike), mind.weights.fort), -np.inf
    if standing > max(strike, mind.bar - worth):
        strike = max(strike, standing - danger_to(mind, public, rules, piece, ship.shown, NO_PIECE))
    mind.moved, mind.moved_from, mind.moved_to = NO_PIECE, NOWHERE, NOWHERE
    return float(worth + strike)


@kernel
def _best_strike(mind: Record, public: Record, rules: Record, piece: int, bar: float) -> float:
    """The best ask or torpedo of the ship whose move is being weighed."""
    best, cell = -np.inf, mind.moved_to
    if is_marked(mind, cell, Mark.CONTACT) and not has(mind.forbidden, Verb.ASK):
        for direction in range(DIRECTIONS):
            if may_ask(public, rules, mind.side, cell, direction):
                target = public.sea.piece[cell + STEPS[direction]]
                best = max(best, _worth_of_strike(mind, public, rules, Verb.ASK, piece, target, bar))
    if mind.ships[piece].shots[Weapon.TORPEDO] > 0 and is_marked(mind, cell, Mark.IN_LINE):
        for direction in range(DIRECTIONS):
            post = cell
            for _ in range(rules.torpedo_range):
                post += STEPS[direction]
                if not is_clear(mind, public, post):
                    break
            if public.sea.owner[post] == 1 - mind.side:
                best = max(best, _worth_of_strike(mind, public, rules, Verb.FIRE, piece, public.sea.piece[post], bar))
    return best


@kernel
def _best_backed_ask(mind: Record, public: Record, rules: Record, piece: int) -> float:
    """The best ask by a mate that the ship whose move is being weighed comes up beside."""
    best = 0.0
    for direction in range(DIRECTIONS if public.contacts > 0 and not has(mind.forbidden, Verb.ASK) else 0):
        beside = mind.moved_to + STEPS[direction]
        mate = friend_on(mind, public, beside)
        if mate == NO_PIECE or not has(mates_of(mind, rules, mate), mind.ships[piece].kind):
            continue
        for onward in range(DIRECTIONS):
            if may_ask(public, rules, mind.side, beside, onward):
                gain, survives = gain_of_ask(mind, public, rules, mate, public.sea.piece[beside + STEPS[onward]])
                best = max(best, gain + survives * mind.ships[mate].danger)  # judged when its own ask was weighed
    return best


@inlined
def _worth_of_gate(mind: Record, cell: int) -> float:
    """What it is worth to hold a cell from which the fort could be asked."""
    if not is_marked(mind, cell, Mark.GATE):
        return 0.0
    return float(mind.weights.defence * (_GATE if mind.intruder_steps <= GATE_STEPS else _TOW))


@kernel
def _worth_of_tow(mind: Record, public: Record, rules: Record, cell: int, to: int) -> float:
    before = after = rules.width + rules.height
    for direction in range(DIRECTIONS):
        gap = mind.fort + STEPS[direction]
        if public.sea.owner[gap] == EMPTY and has(rules.ask_directions[mind.side], direction):
            before, after = min(before, steps_between(cell, gap)), min(after, steps_between(to, gap))
    return float(_TOW * mind.weights.defence * (1.0 if after < before else -1.0))


@inlined
def _steps_astray(mind: Record, cell: int) -> int:
    return int(max(0, steps_between(cell, mind.fort) - mind.weights.leash - mind.stakes.slack))
