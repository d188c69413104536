"""A fight: each side builds its group, and the greater sum of powers wins."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, clear_record
from ballast.sim.games.naval.grid import DIRECTIONS, STEPS, steps_between
from ballast.sim.games.naval.pieces import remove, show
from ballast.sim.games.naval.state import Cause, Verb, enrol, has, is_enrolled
from ballast.sim.protocol import make_action, note_kill


@inlined
def anchors(group: Record, rules: Record) -> int:
    """How many of the group's first ships another may join from beside: none once the group is full."""
    if group.count >= rules.max_group:
        return 0
    return int(group.count) if rules.chains else 1


@kernel
def may_join(public: Record, private: Record, rules: Record, side: int, group: Record, cell: int) -> bool:
    """Whether a cell beside one of the group's anchors holds a ship that may join it."""
    if public.sea.owner[cell] != side:
        return False
    piece = public.sea.piece[cell]
    if side != public.mover and has(rules.exploders, private.kind[piece]):
        return False
    return has(rules.mates[private.kind[group.pieces[0]]], private.kind[piece]) and not is_enrolled(group, piece)


@kernel
def has_join(public: Record, private: Record, rules: Record, side: int) -> bool:
    fleet = public.fleets[side]
    for anchor in range(anchors(fleet.group, rules)):
        cell = fleet.cell[fleet.group.pieces[anchor]]
        for direction in range(DIRECTIONS):
            if may_join(public, private, rules, side, fleet.group, cell + STEPS[direction]):
                return True
    return False


@kernel
def list_joins(public: Record, private: Record, rules: Record, side: int, actions: Array) -> int:
    fleet = public.fleets[side]
    count = 0
    for anchor in range(anchors(fleet.group, rules)):
        for direction in range(DIRECTIONS):
            cell = fleet.cell[fleet.group.pieces[anchor]] + STEPS[direction]
            if may_join(public, private, rules, side, fleet.group, cell) and not _is_beside_any(fleet, anchor, cell):
                actions[count] = make_action(Verb.JOIN, 0, cell)
                count += 1
    return count


@inlined
def _is_beside_any(fleet: Record, members: int, cell: int) -> bool:
    """Whether the cell is beside one of the group's first `members` ships, and so is listed already."""
    found = False
    for member in range(members):
        found |= steps_between(fleet.cell[fleet.group.pieces[member]], cell) == 1
    return found


@kernel
def join(state: Record, side: int, piece: int) -> None:
    enrol(state.public.fleets[side].group, piece)
    show(state, side, piece)


@kernel
def power_of(group: Record, private: Record, rules: Record) -> int:
    power = 0
    for member in range(group.count):
        power += rules.power[private.kind[group.pieces[member]]]
    return power


@inlined
def who_sinks(rules: Record, attack: int, defence: int) -> tuple[bool, bool]:
    """Whether the attacker loses, and whether the defender does, with these sums of powers."""
    if attack == defence:
        return rules.tie_sinks_attacker, rules.tie_sinks_defender
    return attack < defence, defence < attack


@kernel
def settle(state: Record, rules: Record, tally: Record) -> None:
    fleets, attacker = state.public.fleets, state.public.mover
    defender = 1 - attacker
    attacker_sinks, defender_sinks = who_sinks(
        rules,
        power_of(fleets[attacker].group, state.private[attacker], rules),
        power_of(fleets[defender].group, state.private[defender], rules),
    )
    if attacker_sinks:
        _lose(state, rules, attacker, tally)
    if defender_sinks:
        _lose(state, rules, defender, tally)
    if attacker_sinks != defender_sinks:
        note_kill(tally, attacker if defender_sinks else defender)
    tally.counts.fights += 1
    tally.counts.fights_won_by_asker += defender_sinks and not attacker_sinks
    for side in range(2):
        group = fleets[side].group
        if group.count > 1:
            tally.counts.squadrons += 1
            tally.counts.squadron_ships += group.count
        clear_record(group)


@kernel
def _lose(state: Record, rules: Record, side: int, tally: Record) -> None:
    group, victor = state.public.fleets[side].group, state.public.fleets[1 - side].group.pieces[0]
    for member in range(group.count if rules.group_sinks else 1):
        remove(state, rules, side, group.pieces[member], Cause.FIGHT, tally)
        tally.counts.kills[state.private[1 - side].kind[victor]] += 1
