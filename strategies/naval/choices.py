"""Going through the actions on offer, and keeping the best few."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.grid import A1, NOWHERE, STRIDE
from ballast.sim.games.naval.lanes import lanes, store, where
from ballast.sim.games.naval.state import Verb, Weapon
from ballast.sim.protocol import subject_of, target_of, verb_of
from ballast.sim.streams import below, uniform
from ballast.strategies.naval.lookout import Mark
from ballast.strategies.naval.mind import NO_MISSION, NO_PIECE
from ballast.strategies.naval.missions import give_up
from ballast.strategies.naval.stakes import worth_of_crossing
from ballast.strategies.naval.turns import GATE_STEPS, backs_a_mate, worth_of_attack, worth_of_move

_IDLE_MOVES = 4  # looked at when nothing is worth doing, since there is no passing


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
def weigh_attacks(mind: Record, public: Record, rules: Record, actions: Array, stream: Record) -> int:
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
def weigh_moves(
    mind: Record, public: Record, private: Record, rules: Record, actions: Array, moves: int, stream: Record
) -> None:
    """Weigh the first `moves` actions that could matter, or if none is worth making, a few of them at random."""
    attacker, standing = NOWHERE, 0.0
    if mind.option_count > 0 and rules.move_and_attack and mind.option_worths[0] > 0:
        attacker, standing = subject_of(actions[mind.options[0]]), mind.option_worths[0]
    left, idle = _list_moves(mind, public, private, rules, actions, moves), 0
    while left > 0 or (idle < _IDLE_MOVES and (idle > 0 or _is_at_a_loss(mind))):
        if left > 0:
            index, left = int(mind.moves[left - 1]), left - 1
        else:
            index, idle = below(stream, moves), idle + 1
        cell, to, whim = subject_of(actions[index]), target_of(actions[index]), mind.weights.whim * uniform(stream)
        worth = worth_of_move(mind, public, rules, cell, to, standing if cell != attacker else 0.0, whim)
        _note_option(mind, index, worth)
    if idle > 0 and mind.mission.verb != NO_MISSION:
        give_up(mind)


@inlined
def _is_at_a_loss(mind: Record) -> bool:
    return bool(mind.option_count == 0 or mind.option_worths[0] <= mind.weights.whim)


@kernel
def _list_moves(mind: Record, public: Record, private: Record, rules: Record, actions: Array, moves: int) -> int:
    """Stack up the moves worth weighing, and return how many there are.

    The runner's go on top, to set a bar that spares most of the others.
    """
    runner = NOWHERE if mind.runner == NO_PIECE else public.fleets[mind.side].cell[mind.runner]
    _set_heeds(mind, public, private, rules)
    mind.heeds[runner] = Mark.ANY
    sifted = count = runs = 0
    for index in range(moves):  # a first look, with no branch, passes over most moves in most turns
        action, mind.moves[sifted] = actions[index], index
        sifted += mind.heeds[subject_of(action)] & mind.marks[target_of(action)] != 0
    for place in range(sifted):
        index = mind.moves[place]
        cell, to = subject_of(actions[index]), target_of(actions[index])
        mind.runs[runs] = mind.moves[count] = index
        runs += cell == runner
        count += (cell != runner) & _could_matter(mind, public, rules, cell, to)
    for index in range(moves if mind.stakes.entering > 0 else 0):  # apart, to cost nothing without a strait
        cell, to = subject_of(actions[index]), target_of(actions[index])
        if cell != runner and worth_of_crossing(mind, rules, cell, to) > 0:
            mind.moves[count] = index
            count += not _could_matter(mind, public, rules, cell, to)
    store(mind.moves, count, lanes(mind.runs, 0))
    return count + runs


@inlined
def _could_matter(mind: Record, public: Record, rules: Record, cell: int, to: int) -> bool:
    """That a move ends on a threatened cell counts only if it backs a mate there."""
    marks = np.int64(mind.heeds[cell]) & mind.marks[to]
    return backs_a_mate(mind, public, rules, public.sea.piece[cell], to) if marks == Mark.THREATENED else marks != 0


@inlined
def _set_heeds(mind: Record, public: Record, private: Record, rules: Record) -> None:
    """For the cell of each piece that may move: the marks that make a move worth weighing, where it ends."""
    cells = public.fleets[mind.side].cell
    usual = Mark.CONTACT | Mark.GATE * (mind.intruder_steps <= GATE_STEPS) | Mark.THREATENED * (public.contacts > 0)
    for row in range(rules.height):
        store(mind.heeds, A1 + row * STRIDE, where(mind.threatened[row], np.uint8(Mark.ANY.value), usual))
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        mind.heeds[cells[piece]] |= Mark.IN_LINE * (mind.ships[piece].shots[Weapon.TORPEDO] > 0)
    for index in range(private.mines.count if private.tugs.count > 0 else 0):
        mind.heeds[cells[private.mines.pieces[index]]] = Mark.ANY
