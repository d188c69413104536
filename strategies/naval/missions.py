"""Missions: which ship sails against which enemy piece, with what weapon and what escort.

A side moves one piece a turn, so it keeps one mission at a time: the one whose gain most outweighs the turns that
it takes. A mission that fails leaves its ship and its target stale for a while.
"""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import NOWHERE, steps_between
from ballast.sim.games.naval.state import Verb
from ballast.strategies.naval.mind import NO_MISSION, NO_PIECE
from ballast.strategies.naval.plans import plan_mission
from ballast.strategies.naval.routes import NO_ROUTE, find_route

_TRIES = 3
_SPARE_TURNS = 6  # allowed beyond what the route needs
_STALENESS = 0.2
_ESCORT_STEPS = 6  # an escort that has further to go is left behind
_NEWS_TURNS = 6  # without a loss, it plans afresh no more often


@kernel
def follow_mission(mind: Record, public: Record, private: Record, rules: Record, stream: Record) -> None:
    """Keep the mission or choose another, and find the route of the ship that should move for it."""
    mission, turns = mind.mission, public.status.turns
    if mission.verb != NO_MISSION and turns > mission.deadline:
        give_up(mind)
    if public.last_loss > mind.planned_at or _is_intruder_ignored(mind, turns):
        mission.verb = NO_MISSION
    for _ in range(_TRIES):
        is_new = mission.verb == NO_MISSION
        if is_new:
            if turns < mind.rest_until and public.last_loss <= mind.planned_at:
                break
            plan_mission(mind, public, private, rules, stream)
            if mission.verb == NO_MISSION:
                mind.rest_until = turns + _NEWS_TURNS
                break
        steps = _find_runner(mind, public, rules)
        if steps != NO_ROUTE:
            if is_new:
                if mission.escort_count > 0:
                    steps += mission.escort_count * (_SPARE_TURNS + _steps_to_target(mind, public))
                mission.deadline = turns + 2 * (steps + _SPARE_TURNS)
            return
        _spoil_target(mind, mission.gain)  # however rich, it must not keep others from being tried
        give_up(mind)
    mind.runner = NO_PIECE


@inlined
def _is_intruder_ignored(mind: Record, turns: int) -> bool:
    near = mind.intruder_steps <= mind.weights.watch and mind.weights.defence > 0
    return bool(near and mind.mission.target != mind.intruder and turns >= mind.planned_at + _NEWS_TURNS)


@inlined
def _steps_to_target(mind: Record, public: Record) -> int:
    own, enemy = public.fleets[mind.side], public.fleets[1 - mind.side]
    return steps_between(own.cell[mind.mission.ship], enemy.cell[mind.mission.target])


@inlined
def give_up(mind: Record) -> None:
    mind.ships[mind.mission.ship].stale += _STALENESS * (1.0 + mind.urge)
    _spoil_target(mind, _STALENESS * (1.0 + mind.urge))
    mind.mission.verb = NO_MISSION


@inlined
def _spoil_target(mind: Record, staleness: float) -> None:
    if mind.mission.target == NO_PIECE:
        mind.stakes.stale += staleness
    else:
        mind.foes[mind.mission.target].stale += staleness


@kernel
def _find_runner(mind: Record, public: Record, rules: Record) -> int:
    """Escorts close up on the first ship before it sails on."""
    mission, own = mind.mission, public.fleets[mind.side]
    leader = own.cell[mission.ship]
    for index in range(mission.escort_count):
        mind.runner = mission.escorts[index]
        cell = own.cell[mind.runner]
        if (
            steps_between(cell, leader) > 1
            and 0 < find_route(mind, public, rules, cell, Verb.JOIN, leader) <= _ESCORT_STEPS
        ):
            return int(mind.route.steps + _steps_to_target(mind, public))
    mind.runner = mission.ship
    goal = NOWHERE if mission.target == NO_PIECE else public.fleets[1 - mind.side].cell[mission.target]
    return find_route(mind, public, rules, leader, mission.verb, goal)
