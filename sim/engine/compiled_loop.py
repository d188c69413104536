"""The one match loop. `Engine` compiles it for each game, with that game's kernels in place of the names below."""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import generic, inlined, kernel
from ballast.sim.compile.records import Array, Layout, Record, clear_record, copy_record, layout
from ballast.sim.protocol import MAX_SIDES, NOBODY, is_forbidden, verb_of
from ballast.sim.streams import STREAM, below, uniform

_FNV_PRIME = 0x100000001B3

start: Any = None
legal: Any = None
apply: Any = None
standing: Any = None


def row_layout(counts: Layout) -> Layout:
    """What is kept of a game. `trace` is a hash of its actions; `deficits` is how far each side ever trailed."""
    return layout(
        counts=counts,
        trace=np.uint64,
        deficits=(np.float32, (MAX_SIDES,)),
        turns=np.int32,
        contact_turn=np.int32,
        lead_changes=np.int32,
        leader=np.int8,
        first_blood=np.int8,
        outcome=np.int8,
        winner=np.int8,
        reason=np.int8,
    )


def bench_layout(state: Layout, tally: Layout) -> Layout:
    """Everything that one game in progress changes, but for its bots."""
    return layout(state=state, chance=STREAM, tally=tally)


@kernel
def drop_forbidden(seat: Record, actions: Array, count: int) -> int:
    """Keep the actions whose verbs the seat may use, or all of them if it has no other."""
    kept = 0
    for index in range(count):
        if not is_forbidden(seat, verb_of(actions[index])):
            actions[kept] = actions[index]
            kept += 1
    return kept if kept > 0 else count


@kernel
def copy_bytes(target: Array, source: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inlined
def extend_trace(trace: Any, action: int) -> Any:
    return (trace ^ np.uint64(action)) * np.uint64(_FNV_PRIME)  # a step of the FNV-1a hash


def trace_of(actions: list[int]) -> int:
    """The trace of a whole game, for Python code."""
    trace = 0
    for action in actions:
        trace = (trace ^ action) * _FNV_PRIME % 2**64
    return trace


@generic
def begin(bench: Record, rules: Record, sides: int, first: int) -> None:
    clear_record(bench.state)
    clear_record(bench.tally.counts)
    bench.tally.contact_turn = 0
    bench.tally.first_blood = NOBODY
    status = bench.state.public.status
    status.sides = sides
    status.first = first
    status.player = first
    status.winner = NOBODY
    start(bench.state, rules, bench.chance)


@generic
def decide(choose: Any, state: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    """The action of the player's bot, which is handed the player's view and nothing else of the state."""
    count = legal(state, rules, actions)
    if seat.forbidden != 0:
        count = drop_forbidden(seat, actions, count)
    if count == 1:
        index = 0
    elif seat.blunder > 0 and uniform(seat.stream) < seat.blunder:
        index = below(seat.stream, count)
    else:
        index = choose(state.public, state.private[state.public.status.player], rules, actions[:count], seat, memory)
    if not 0 <= index < count:
        raise RuntimeError("a bot chose an action that was not on offer")
    return int(actions[index])


@generic
def follow_lead(public: Record, rules: Record, row: Record) -> None:
    """Note who is ahead. A level position leaves the lead with the side that last held it."""
    best, leader = -1.0, NOBODY
    for side in range(public.status.sides):
        value = standing(public, rules, side)
        if value >= best:
            leader = side if value > best else NOBODY
            best = value
    for side in range(public.status.sides):
        row.deficits[side] = max(row.deficits[side], best - standing(public, rules, side))
    if leader != NOBODY and leader != row.leader:
        row.lead_changes += row.leader != NOBODY
        row.leader = leader


@generic
def fill_row(bench: Record, row: Record) -> None:
    status = bench.state.public.status
    row.turns = status.turns
    row.outcome = status.outcome
    row.winner = status.winner
    row.reason = status.reason
    row.contact_turn = bench.tally.contact_turn
    row.first_blood = bench.tally.first_blood
    copy_record(row.counts, bench.tally.counts)


@generic
def play_games(
    choosers: Any,
    seats: Array,
    fresh_memories: Array,
    memories: Array,
    rules: Record,
    fixtures: Array,
    bench: Record,
    actions: Array,
    rows: Array,
    stop: Array,
) -> int:
    """Play the fixtures into `rows` and return how many were played: fewer than all only once `stop[0]` is set.

    The first four arguments have an entry for each place in the line-up.
    """
    state = bench.state
    status = state.public.status
    for game in range(len(fixtures)):
        fixture, row = fixtures[game], rows[game]
        for side in range(fixture.sides):
            place = fixture.places[side]
            seats[place].stream.position = fixture.bot_seeds[side]
            copy_bytes(memories[place], fresh_memories[place])
        bench.chance.position = fixture.chance
        begin(bench, rules, fixture.sides, fixture.first)
        row.leader = NOBODY
        while status.player != NOBODY:
            if stop[0]:
                return game
            side = status.player
            place = fixture.places[side]
            action = decide(choosers[place], state, rules, actions, seats[place], memories[place])
            apply(state, rules, action, bench.chance, bench.tally)
            row.trace = extend_trace(row.trace, action)
            if status.player != side and status.turns > 0:
                follow_lead(state.public, rules, row)
        fill_row(bench, row)
    return len(fixtures)
