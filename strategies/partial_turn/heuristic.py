"""The bot that follows its plan for the turn, and makes a new one whenever the turn takes another course."""

import numpy as np

from ballast.sim.compile.jit import chooser, kernel
from ballast.sim.compile.records import Array, Record, as_record
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import subject_of, target_of, verb_of
from ballast.sim.streams import uniform
from ballast.strategies.partial_turn.mind import MIND
from ballast.strategies.partial_turn.planner import make_plans
from ballast.strategies.partial_turn.plans import NOT_ON_OFFER, after_one_point, scripted_choice, write_script
from ballast.strategies.partial_turn.poses import pose_of
from ballast.strategies.partial_turn.ranking import ranked_plan
from ballast.strategies.partial_turn.shields import BARE, SHIELDED
from ballast.strategies.partial_turn.sites import pose_worth, worth_under
from ballast.strategies.partial_turn.survey import take_survey

_SET_UP_WHIMS = 5.0  # placing is the more varied, as nothing but chance tells one game's set-up from another's


@chooser
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    mind = as_record(memory, MIND)
    if verb_of(actions[0]) == Verb.PLACE:
        take_survey(mind.survey, public, private, rules, mind.weights)
        return best_single_action(mind, public, actions, seat)
    choice = scripted_choice(mind.script, public, actions)
    if choice == NOT_ON_OFFER:
        make_plans(mind, public, private, rules, seat, only_best=True)
        write_script(mind.script, ranked_plan(mind, 0), mind.hand, public)
        choice = scripted_choice(mind.script, public, actions)
    return best_single_action(mind, public, actions, seat) if choice == NOT_ON_OFFER else choice


@kernel
def best_single_action(mind: Record, public: Record, actions: Array, seat: Record) -> int:
    """For set-up, and for when forbidden verbs or banned cards leave it no plan."""
    best, best_gain = 0, -np.inf
    for index in range(len(actions)):
        gain = gain_of(mind, public, actions[index]) + _SET_UP_WHIMS * mind.weights.whim * uniform(seat.stream)
        if gain > best_gain:
            best, best_gain = index, gain
    return best


@kernel
def gain_of(mind: Record, public: Record, action: int) -> float:
    verb, cell = verb_of(action), subject_of(action)
    if verb in (Verb.PLAY, Verb.END):
        return 0.0
    if verb == Verb.FIRE:
        return float(mind.weights.kill)
    if verb in (Verb.PLACE, Verb.REINFORCE):
        return pose_worth(mind.survey, pose_of(cell, target_of(action)))
    pose = pose_of(cell, public.units[public.occupant[cell]].facing)
    if verb == Verb.SHIELD:
        return worth_under(mind.survey, pose, SHIELDED) - worth_under(mind.survey, pose, BARE)
    return pose_worth(mind.survey, after_one_point(pose, verb, public.turn.card)) - pose_worth(mind.survey, pose)
