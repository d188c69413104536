"""Choosing a mission: every ship that can move is offered against every enemy piece that can be reached."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import CELLS, is_around
from ballast.sim.games.naval.moves import NEARBY, WITHIN
from ballast.sim.games.naval.state import WEAPONS, Verb, enrol, has
from ballast.strategies.naval.appraisals import FADING, appraise_asks, appraise_shots, list_targets
from ballast.strategies.naval.offers import offer
from ballast.strategies.naval.squadrons import mates_of
from ballast.strategies.naval.stakes import plan_claim, worth_of_staying

# For an offset from a ship's cell plus CELLS: its place among the cells within two steps, as a set.
_NEAR = np.zeros(2 * CELLS, np.int16)
_NEAR[CELLS + NEARBY[: WITHIN[2]]] = 1 << np.arange(WITHIN[2])


@kernel
def plan_mission(mind: Record, public: Record, private: Record, rules: Record, stream: Record) -> None:
    mind.planned_at, mind.mission.score = public.status.turns, -np.inf
    list_targets(mind, public, rules, stream)
    for kind in range(rules.kind_count):
        mind.flotillas[kind].count = 0
    for index in range(private.ships.count):
        piece = private.ships.pieces[index]
        mind.ships[piece].stale *= FADING
        enrol(mind.flotillas[private.kind[piece]], piece)
    for weapon in range(WEAPONS):
        if not has(mind.forbidden, Verb.FIRE + weapon):
            _plan_shots(mind, public, private, rules, weapon)
    for rank in range(0 if has(mind.forbidden, Verb.ASK) else mind.prices.ship_kinds):
        _plan_asks(mind, public, private, rules, mind.prices.by_power[rank])
    mind.stakes.stale *= FADING
    if mind.stakes.entering > 0:
        plan_claim(mind, public, private, rules)


@kernel
def _plan_asks(mind: Record, public: Record, private: Record, rules: Record, kind: int) -> None:
    """Offer each ship of this kind alone, and then with the mates that are near it."""
    for escorted in range(1 + (mind.weights.escorts > 0 and rules.mates[kind] != 0)):
        appraised = (-1, -1.0)
        for index in range(mind.flotillas[kind].count):
            piece = mind.flotillas[kind].pieces[index]
            is_shut_in = public.sea.exits[public.fleets[mind.side].cell[piece]] == 0
            if is_shut_in or _is_on_tow_duty(mind, public, private, rules, piece):
                continue
            mind.group.count = 0
            power = rules.power[kind] + (_call_escorts(mind, public, rules, piece) if escorted else 0)
            if mind.group.count < escorted:
                continue
            if appraised != (power, float(mind.ships[piece].worth)):
                appraised = (power, float(mind.ships[piece].worth))
                appraise_asks(mind, rules, piece, power)
            offer(mind, public, rules, piece, Verb.ASK)


@inlined
def _is_on_tow_duty(mind: Record, public: Record, private: Record, rules: Record, piece: int) -> bool:
    """A tug that stands by the fort stays there to mend its ring of mines, until patience runs out."""
    if not has(rules.tugs, private.kind[piece]) or private.mines.count == 0 or mind.urge > 1:
        return False
    return is_around(public.fleets[mind.side].cell[piece], mind.fort)


@inlined
def _call_escorts(mind: Record, public: Record, rules: Record, piece: int) -> int:
    """Put the ship's nearest mates in `mind.group`, and return their power."""
    cells, facing, kinds, near = public.fleets[mind.side].cell, 1 - 2 * mind.side, mates_of(mind, rules, piece), 0
    while kinds:
        flotilla, kinds = mind.flotillas[trailing_zeros(kinds)], kinds & kinds - 1
        for index in range(flotilla.count):
            near |= _NEAR[CELLS + (np.int64(cells[flotilla.pieces[index]]) - cells[piece]) * facing]
    power, most = 0, min(mind.weights.escorts, rules.max_group - 1)
    while near and mind.group.count < most:
        cell, near = cells[piece] + NEARBY[trailing_zeros(near)] * facing, near & near - 1
        if worth_of_staying(mind, rules, cell) == 0:
            enrol(mind.group, public.sea.piece[cell])
            power += rules.power[mind.ships[public.sea.piece[cell]].kind]
    return power


@kernel
def _plan_shots(mind: Record, public: Record, private: Record, rules: Record, weapon: int) -> None:
    appraised = False
    mind.group.count = 0
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        if mind.ships[piece].shots[weapon] > 0 and public.sea.exits[public.fleets[mind.side].cell[piece]] != 0:
            if not appraised:
                appraise_shots(mind, public, rules, Verb.FIRE + weapon)
            appraised = True
            offer(mind, public, rules, piece, Verb.FIRE + weapon)
