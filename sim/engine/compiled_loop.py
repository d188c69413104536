"""The one match loop. `Engine` compiles it for each game, with that game's kernels in place of the names below."""

from typing import Any

import numpy as np

from ballast.sim.compile.guards import clock, still_playing
from ballast.sim.compile.jit import generic, inlined, kernel
from ballast.sim.compile.records import Array, Layout, Record, clear_record, copy_record, layout
from ballast.sim.protocol import MAX_SIDES, NOBODY, SEAT, Outcome, is_banned, is_forbidden, verb_of, winners_of
from ballast.sim.result import MOST_POINTS
from ballast.sim.streams import STREAM, below, uniform

STAGES = (10, 25, 50, 75, 90)  # the percentages of a game's turns after which its leader is noted
MOST_ACTIONS = 1_000_000  # of a game in the plain loop; the compiled one can note as many, and as many leads
LONG_GAME = 2**14  # actions, after each so many of which the watchdog is told that the game goes on
AT_RANDOM = -1  # in place of a bot's number: the loop does what `any_action` would, and is spared a call
_FNV_PRIME = 0x100000001B3

LEAD = layout(turns=np.int32, leader=np.int8)  # from this many turns on, that side is ahead, or NOBODY is

start: Any = None
legal: Any = None
apply: Any = None
standing: Any = None
points: Any = None
deal: Any = None
HAS_POINTS = HAS_STANDING = False
REASONS = 0


class Unsound(ValueError):
    """The loop's own complaint, which has no details."""


def row_layout(counts: Layout, has_points: bool) -> Layout:
    """What is kept of a game. `trace` is a hash of its actions; `deficits` is how far each side ever trailed.

    A team goes by its first side as a leader. `winners` has a bit for each side that the game named.
    """
    return layout(
        counts=counts,
        trace=np.uint64,
        points=(np.float64, (MAX_SIDES if has_points else 1,)),
        deficits=(np.float32, (MAX_SIDES,)),
        turns=np.int32,
        actions=np.int64,
        contact_turn=np.int32,
        lead_changes=np.int32,
        leader=np.int8,
        leaders=(np.int8, (len(STAGES),)),
        first_blood=np.int8,
        outcome=np.int8,
        winners=np.uint8,
        has_points=np.bool_,
        reason=np.int8,
    )


def workspace_layout(state: Layout, tally: Layout) -> Layout:
    """Everything that one game in progress changes, but for its bots' memories."""
    return layout(
        state=state, chance=STREAM, tally=tally, seats=(SEAT, (MAX_SIDES,)), standings=(np.float64, (MAX_SIDES,)),
        bots=(np.int64, (MAX_SIDES,)), minds=(np.int64, (MAX_SIDES,)), game=np.int64,
    )  # fmt: skip


@kernel
def deal_factions(rules: Record, fixture: Record) -> None:
    for side in range(fixture.sides):
        rules.factions[side] = fixture.factions[side]


@kernel
def deal_nothing(rules: Record, fixture: Record) -> None:
    pass


@kernel
def drop_forbidden(seat: Record, actions: Array, count: int) -> int:
    """Keep the actions that the seat may use, or all of them if it has no other."""
    kept = 0
    for index in range(count):
        if not (is_forbidden(seat, verb_of(actions[index])) or is_banned(seat, actions[index])):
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
def begin(workspace: Record, rules: Record, sides: int, first: int) -> None:
    clear_record(workspace.state)
    clear_record(workspace.tally.counts)
    workspace.tally.contact_turn = 0
    workspace.tally.first_blood = NOBODY
    status = workspace.state.public.status
    status.sides = sides
    status.first = first
    status.player = first
    status.winner = NOBODY
    start(workspace.state, rules, workspace.chance)


@generic
def any_action(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    """The `choose` of the bot `random`."""
    return below(seat.stream, len(actions))


@generic
def decide(choosers: Any, bot: int, state: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    """The action of the player's bot, which is handed the player's view and nothing else of the state."""
    count = legal(state, rules, actions)
    if seat.forbidden | seat.bans != 0:
        count = drop_forbidden(seat, actions, count)
    if count == 1:
        index = 0
    elif (seat.blunder > 0 and uniform(seat.stream) < seat.blunder) or bot == AT_RANDOM:
        index = below(seat.stream, count)
    else:
        private = state.private[state.public.status.player]
        index = choosers[bot](state.public, private, rules, actions[:count], seat, memory)
    if not 0 <= index < count:
        raise Unsound("a bot chose an action that was not on offer")
    return int(actions[index])


@generic
def follow_lead(workspace: Record, rules: Record, teams: Array, row: Record) -> int:
    """Who is ahead, or NOBODY. A team stands as its best side does, and a level position is no change of lead."""
    public, standings = workspace.state.public, workspace.standings
    sides = public.status.sides
    for side in range(sides):
        value, team = standing(public, rules, side), teams[side]
        standings[team] = value if team == side else max(standings[team], value)
    best, leader = -1.0, NOBODY
    for side in range(sides):
        if teams[side] == side and standings[side] >= best:
            leader = side if standings[side] > best else NOBODY
            best = standings[side]
    for side in range(sides):
        row.deficits[side] = max(row.deficits[side], best - standings[teams[side]])
    if leader != NOBODY and leader != row.leader:
        row.lead_changes += row.leader != NOBODY
        row.leader = leader
    return leader


@kernel
def note_leaders(leads: Array, count: int, row: Record) -> None:
    passed = 0
    for stage in range(len(STAGES)):
        while passed < count and leads[passed].turns <= row.turns * STAGES[stage] // 100:
            passed += 1
        row.leaders[stage] = leads[passed - 1].leader if passed else NOBODY


@generic
def fill_row(workspace: Record, rules: Record, row: Record) -> None:
    status = workspace.state.public.status
    row.turns = status.turns
    row.outcome = status.outcome
    row.winners = winners_of(status)
    row.reason = status.reason
    sound = Outcome.PLAYING < status.outcome <= Outcome.LOSS and (status.outcome == Outcome.WIN) == (row.winners > 0)
    sound = sound and row.winners >> status.sides == 0 and 0 <= status.reason < REASONS
    if HAS_POINTS and status.outcome != Outcome.UNFINISHED:
        row.has_points = True
        for side in range(status.sides):
            row.points[side] = points(workspace.state, rules, side)
            sound = sound and abs(row.points[side]) <= MOST_POINTS
    if not sound:  # `Match.ending` makes the same checks, and can say what is wrong
        raise Unsound("a game ended with a result that cannot be")
    row.contact_turn = workspace.tally.contact_turn
    row.first_blood = workspace.tally.first_blood
    copy_record(row.counts, workspace.tally.counts)


@generic
def play_games(
    choosers: Any,
    bots: Array,
    seats: Array,
    fresh_memories: Array,
    renewed: Array,
    memories: Array,
    rules: Record,
    fixtures: Array,
    workspace: Record,
    actions: Array,
    leads: Array,
    rows: Array,
    tape: Array,
    stop: Array,
) -> int:
    """Play the fixtures into `rows` and return how many were played.

    The first five arguments have an entry for each place in the line-up; in `bots` it is the place itself, or
    AT_RANDOM. `memories` goes through the places again for each further partner, and only the first `renewed` bytes of
    each are made fresh for a game. Actions go on the `tape`, unless it is empty. Play ends early once `stop[0]` is set,
    or the tape lacks room for a game.
    """
    state = workspace.state
    status = state.public.status
    taped = 0
    for game in range(len(fixtures)):
        if 0 < len(tape) < taped + MOST_ACTIONS:
            return game
        fixture, row, workspace.game, began_at = fixtures[game], rows[game], game, clock()
        has_rivals = False
        for side in range(fixture.sides):
            place, has_rivals = fixture.places[side], has_rivals or fixture.teams[side] > 0
            copy_record(workspace.seats[side], seats[place])
            workspace.seats[side].stream.position = fixture.bot_seeds[side]
            workspace.bots[side] = bots[place]
            if bots[place] != AT_RANDOM:
                workspace.minds[side] = place
                for earlier in range(side):
                    workspace.minds[side] += len(seats) * (fixture.places[earlier] == place)
                copy_bytes(memories[workspace.minds[side]], fresh_memories[place, : renewed[place]])
        workspace.chance.position = fixture.chance
        deal(rules, fixture)
        begin(workspace, rules, fixture.sides, fixture.first)
        row.leader, ahead, changes, began = NOBODY, NOBODY, 0, taped
        long_at = taped + LONG_GAME
        while status.player != NOBODY:
            if stop[0]:
                return game
            side = status.player
            bot, memory = workspace.bots[side], memories[workspace.minds[side]]
            action = decide(choosers, bot, state, rules, actions, workspace.seats[side], memory)
            apply(state, rules, action, workspace.chance, workspace.tally)
            row.trace = extend_trace(row.trace, action)
            if taped < len(tape):
                tape[taped] = action
            taped += 1
            if taped == long_at:
                long_at += LONG_GAME
                still_playing(began_at)
            if HAS_STANDING and has_rivals and status.player != side and status.turns > 0:
                leader = follow_lead(workspace, rules, fixture.teams, row)
                if leader != ahead and changes < len(leads):
                    leads[changes].turns, leads[changes].leader = status.turns, leader
                    ahead, changes = leader, changes + 1
        row.actions = taped - began
        fill_row(workspace, rules, row)
        note_leaders(leads, changes, row)
    return len(fixtures)
