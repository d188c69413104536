"""The chance of shooting a flag in the next turn, from a pose and with the cards that a plan keeps."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.board import is_enterable
from ballast.sim.games.partial_turn.cards import MAX_VALUE, POINTS_OF
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.strategies.partial_turn.hands import Use
from ballast.strategies.partial_turn.poses import cell_of, facing_of, moved, turned
from ballast.strategies.partial_turn.shields import share_of_lane

# The shortest move, and the quarter turns clockwise, with which a pose comes to aim at a flag.
NEED = layout(is_near=np.bool_, cells=np.int8, quarters=np.int8)

_CELLS_PER_TURN = 2  # needing a turn card is about as bad as needing a move that is this much longer


@kernel
def chart_needs(needs: Array, rules: Record, aims: Array) -> None:
    """Work back from each pose that aims at the flag, by a turn and a move in either order."""
    for aim in aims:
        for quarters in range(FACINGS):
            note_need(needs[turned(aim, -quarters)], 0, quarters)
            for way in (1, -1):
                for cells in range(1, clear_run(rules, turned(aim, -quarters), way) + 1):
                    note_need(needs[moved(turned(aim, -quarters), way * cells)], cells, quarters)
                for cells in range(1, clear_run(rules, aim, way) + 1):
                    note_need(needs[turned(moved(aim, way * cells), -quarters)], cells, quarters)


@kernel
def clear_run(rules: Record, pose: int, way: int) -> int:
    cells = 0
    while cells < MAX_VALUE and is_enterable(rules, cell_of(moved(pose, way * (cells + 1)))):
        cells += 1
    return cells


@kernel
def note_need(need: Record, cells: int, quarters: int) -> None:
    cost, known_cost = cells + _CELLS_PER_TURN * (quarters > 0), need.cells + _CELLS_PER_TURN * (need.quarters > 0)
    if not need.is_near or cost < known_cost:
        need.is_near, need.cells, need.quarters = True, cells, quarters


@inlined
def strike_worth(survey: Record, hand: Record, pose: int, cover: int, used: int) -> float:
    """For a unit left here by a plan that uses these cards, if it lives to try."""
    return strike_from_near(survey, hand, pose, cover, used) if survey.sites[pose].is_near else 0.0


@kernel
def strike_from_near(survey: Record, hand: Record, pose: int, cover: int, used: int) -> float:
    """The same without the quick test, which rules out most poses."""
    best = 0.0
    for rival in range(survey.rival_count):
        need = survey.charts.needs[survey.rivals[rival], pose]
        if need.is_near and (need.cells > 0) + (need.quarters > 0) <= survey.cards_before_shot:
            chance = chance_to_meet(survey, hand, need, ~hand.with_discards[used])
            if survey.shields.on_rivals > 0:
                facing = facing_of(turned(pose, need.quarters))
                chance *= share_of_lane(survey.shields, survey.rivals[rival], cell_of(pose), facing)
            best = max(best, chance)
    return float(survey.strike * best * (1.0 - survey.danger[cover, cell_of(pose)]))


@inlined
def chance_to_meet(survey: Record, hand: Record, need: Record, kept: int) -> float:
    """Each card that it takes is either kept or must be drawn."""
    draws, moves = survey.draws, kept & hand.fit_for[Use.MOVE]
    longest = POINTS_OF[hand.cards[trailing_zeros(moves)]] if moves else 0
    fire = 1.0 if kept & hand.fit_for[Use.FIRE] else survey.fire_draw
    move = 1.0 if need.cells <= longest else draws.move[need.cells] * (need.cells <= draws.longest)
    can_turn = (need.quarters == 0) | (kept & hand.fit_for[need.quarters] != 0)
    return float(fire * move * (1.0 if can_turn else draws.turn[need.quarters]))
