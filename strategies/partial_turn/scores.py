"""What each route in the tree gains, and which is best for each number of cards."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, copy_record
from ballast.sim.games.partial_turn.board import is_shielded, side_hit
from ballast.sim.games.partial_turn.cards import Suit
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.state import NO_UNIT, Verb
from ballast.sim.streams import next_bits, uniform
from ballast.strategies.partial_turn.hands import MAX_PLAYS, SIZE_OF, next_of_suit
from ballast.strategies.partial_turn.legs import target_from
from ballast.strategies.partial_turn.nodes import LAST, ROOT, pose_in, used_in, verb_in
from ballast.strategies.partial_turn.poses import ABSENT, pose_of
from ballast.strategies.partial_turn.shields import SHIELDED, STRIPPED
from ballast.strategies.partial_turn.sites import most_worth, pose_worth, risk_at, worth_under
from ballast.strategies.partial_turn.strikes import strike_from_near, strike_worth
from ballast.strategies.partial_turn.survey import menace_of

ROUNDING = 1e-5  # far more than the share of a score that can be lost to rounding
_WIN = 1e6
_SIDE_OUT = 3.0  # in kills
_RETREAT = 0.5  # of the escape after a kill, for one move card in place of a bonus
_SPARE_CARD = 0.02  # in kills, for each card of the allowance that a shot leaves


@kernel
def score_routes(mind: Record, rules: Record, stream: Record, least: float) -> None:
    """Fill `mind.routes.best`, with only such routes as score over `least` more than the unit's start is worth."""
    routes, survey, start = mind.routes, mind.survey, pose_in(mind.routes.nodes[ROOT])
    copy_record(survey.unit, survey.tempers[routes.unit])
    survey.unit.cover = routes.cover
    before = worth_absent(mind, rules) if start == ABSENT else pose_worth(survey, start)
    for cards in range(MAX_PLAYS + 1):
        routes.best[cards].node, routes.best[cards].score = ROOT, before + least - ROUNDING * abs(before)
    for index in range(ROOT + 1, routes.count):
        node = routes.nodes[index]
        pose, used = pose_in(node), used_in(node)
        best, hand_left = routes.best[SIZE_OF[used]], mind.hand.worth_after[used]
        if node & LAST:
            is_shot = verb_in(node) == Verb.FIRE
            worth = worth_firing(mind, rules, pose, used) if is_shot else worth_under(survey, pose, SHIELDED)
            strike = strike_from_near(survey, mind.hand, pose, routes.cover if is_shot else SHIELDED, used)
        else:
            strike = strike_worth(survey, mind.hand, pose, routes.cover, used)
            if most_worth(survey, pose) + mind.weights.whim + hand_left + strike <= best.score:
                next_bits(stream)  # a hopeless route takes its draw too, so that no bound changes the luck of another
                continue
            worth = pose_worth(survey, pose) + mind.weights.whim * uniform(stream)
        if worth + hand_left + strike > best.score:
            best.node, best.score, best.gain = index, worth + hand_left + strike, worth - before


@kernel
def worth_firing(mind: Record, rules: Record, pose: int, used: int) -> float:
    worth, target = pose_worth(mind.survey, pose), target_from(mind, rules, pose)
    if is_shielded(mind.board, target):
        return worth + shot_at_shield_worth(mind, rules, pose, used)
    worth += mind.weights.escape * risk_at(mind.survey, pose)
    return float(worth + (shot_worth(mind, rules, target) + spare_worth(mind, used)))


@kernel
def worth_absent(mind: Record, rules: Record) -> float:
    """A destroyed unit is worth `reinforce` less than one in the best pose of its base, were that safe."""
    terms, best = rules.sides[mind.survey.side], -np.inf
    for place in range(terms.base_size):
        for facing in range(FACINGS):
            pose = pose_of(terms.base_cells[place], facing)
            best = max(best, pose_worth(mind.survey, pose) + risk_at(mind.survey, pose))
    return float(best - mind.weights.reinforce)


@kernel
def shot_worth(mind: Record, rules: Record, target: int) -> float:
    board = mind.board
    number = board.occupant[target]
    if number == NO_UNIT or (board.sides[side_hit(board, rules, target)].unit_count == 1 and not rules.reinforcements):
        return _WIN if mind.survey.rival_count == 1 else _SIDE_OUT * max(1.0, float(mind.weights.kill))
    worth = kill_worth(mind, target)
    return float(worth + mind.survey.stakes.ousting if rules.is_hill[target] else worth)


@inlined
def kill_worth(mind: Record, target: int) -> float:
    return float(mind.weights.kill * (1.0 + menace_of(mind.survey, mind.board.units[mind.board.occupant[target]])))


@kernel
def shot_at_shield_worth(mind: Record, rules: Record, pose: int, used: int) -> float:
    """With a second fire card it is a kill, which the next plan makes. Else only a card in hand gets the unit away."""
    hand, target = mind.hand, target_from(mind, rules, pose)
    second, move = next_of_suit(hand, used, Suit.FIRE), next_of_suit(hand, used, Suit.MOVE)
    escape = mind.weights.escape * risk_at(mind.survey, pose)
    if second:
        cost = hand.worth_after[used] - hand.worth_after[used | second]
        return float(escape + shot_worth(mind, rules, target) + spare_worth(mind, used | second) - cost)
    worth = STRIPPED * kill_worth(mind, target)
    if move:
        worth += max(0.0, _RETREAT * escape - hand.worth_after[used] + hand.worth_after[used | move])
    return float(worth)


@inlined
def spare_worth(mind: Record, used: int) -> float:
    return float(mind.weights.kill * _SPARE_CARD * (mind.hand.allowance - SIZE_OF[used]))
