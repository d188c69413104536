"""The rules as kernels read them: one record, with the tables that follow from the parameters."""

from collections.abc import Iterable

import numpy as np

from ballast.sim.compile.records import Array, Record, layout, new_record
from ballast.sim.games.naval.grid import A1, COLUMN, DIRECTIONS, ROW, STEPS, STRIDE, home_cells
from ballast.sim.games.naval.kinds import MAX_KINDS, MAX_PIECES, MAX_SPEED
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import EDGE, EMPTY, FIRST_SHIP, ISLAND, MINE, SEA, WEAPONS
from ballast.sim.protocol import MAX_BOARD

PACKED = layout(
    per_strength=np.float64,  # one over the strength of the stronger fleet
    width=np.int32,
    height=np.int32,
    home_cells=np.int32,  # with any islands among them
    kind_count=np.int32,
    max_group=np.int32,
    torpedo_range=np.int32,
    missile_range=np.int32,
    blast_radius=np.int32,
    flight_range=np.int32,
    turn_limit=np.int32,
    quiet_limit=np.int32,
    strait_turns=np.int32,  # this and the next are 0 while their house rule is off
    verdict_turns=np.int32,
    house=np.bool_,  # whether either is on
    has_islands=np.bool_,
    chains=np.bool_,
    group_sinks=np.bool_,
    tie_sinks_attacker=np.bool_,
    tie_sinks_defender=np.bool_,
    move_and_attack=np.bool_,
    torpedo_sinks_mines=np.bool_,
    missile_destroys_fort=np.bool_,
    # By side.
    fleet_size=(np.int32, (2,)),
    room=(np.int32, (2,)),  # the home cells that are sea
    ask_directions=(np.int32, (2,)),
    count=(np.int16, (2, MAX_KINDS)),
    home=(np.uint16, (2, MAX_BOARD * MAX_BOARD // 2)),  # from its own back left corner, row by row
    # By kind.
    power=(np.int32, (MAX_KINDS,)),
    strength=(np.int32, (MAX_KINDS,)),
    speed=(np.int8, (MAX_KINDS,)),
    stock=(np.int8, (MAX_KINDS, WEAPONS)),
    # Sets of kinds.
    ships=np.int32,
    sweepers=np.int32,
    tugs=np.int32,
    armoured=np.int32,  # this and the next hold only kinds that are in play
    exploders=np.int32,
    aloft=np.int32,  # those with missiles or flights, which need no clear line
    mates=(np.int32, (MAX_KINDS,)),  # those that may join a group whose first ship is of this kind
    movers=(np.int32, (2, MAX_SPEED + 1)),  # a side's that can move this many steps
    # For a place in a row or column, a bit for each place within a torpedo's range.
    torpedo_reach=(np.int64, (MAX_BOARD,)),
    strait=(np.int64, (MAX_BOARD,)),  # for each row, a bit for each column that is in the strait
    islands=(np.int64, (MAX_BOARD,)),  # likewise
    empty_sea=SEA,
)

# Each of 128 ships with every move, ask, torpedo, missile and flight.
_MOST_MOVES = 2 * MAX_SPEED * (MAX_SPEED + 1)
MAX_ACTIONS = MAX_PIECES * (_MOST_MOVES + 2 * DIRECTIONS + 2 * (MAX_BOARD - 1) + MAX_PIECES)


def pack(rules: NavalRules) -> Record:
    packed = new_record(PACKED)
    _pack_switches(packed, rules)
    _pack_board(packed, rules)
    _pack_kinds(packed, rules)
    for side in range(2):
        _pack_fleet(packed, side, list(rules.fleet(side).values()))
    packed.per_strength = 1 / (packed.count.astype(np.int64) @ packed.strength).max()
    return packed


def _pack_switches(packed: Record, rules: NavalRules) -> None:
    packed.max_group = rules.squadron.max_size
    packed.chains = rules.squadron.reach == "chain"
    packed.group_sinks = rules.combat.losses == "group"
    packed.tie_sinks_attacker = rules.combat.tie in ("both", "defender_wins")
    packed.tie_sinks_defender = rules.combat.tie in ("both", "attacker_wins")
    packed.ask_directions[:] = (0b0001, 0b0100) if rules.combat.direction == "forward" else 0b1111  # north, south
    packed.move_and_attack = rules.turn.move_and_attack
    packed.torpedo_range = rules.torpedo.range
    packed.torpedo_sinks_mines = rules.torpedo.sinks_mines
    packed.missile_range = rules.missile.range
    packed.blast_radius = rules.missile.radius
    packed.missile_destroys_fort = rules.missile.destroys_fort
    packed.flight_range = rules.flight.range
    packed.turn_limit = rules.limits.turns
    packed.quiet_limit = rules.limits.quiet_turns
    packed.strait_turns = rules.house.strait_turns or 0
    packed.verdict_turns = rules.house.quiet_turns or 0
    packed.house = bool(rules.house.strait_turns or rules.house.quiet_turns)


def _pack_board(packed: Record, rules: NavalRules) -> None:
    width, height = rules.board.width, rules.board.height
    packed.width, packed.height = width, height
    on_board = np.isin(ROW, range(height)) & np.isin(COLUMN, range(width))
    packed.empty_sea.owner[:] = np.where(on_board, EMPTY, EDGE)
    for column, row in rules.chart().islands:
        packed.empty_sea.owner[A1 + row * STRIDE + column] = ISLAND
        packed.islands[row] |= 1 << column
    packed.has_islands, packed.room[:] = packed.islands.any(), (rules.room(0), rules.room(1))
    is_sea = packed.empty_sea.owner == EMPTY
    packed.empty_sea.exits[:] = sum(np.roll(is_sea, -step) << direction for direction, step in enumerate(STEPS))
    packed.home_cells = room = width * rules.board.home_rows
    packed.home[:, :room] = home_cells(rules, 0), home_cells(rules, 1)
    places: Array = np.arange(MAX_BOARD, dtype=np.int64)
    packed.torpedo_reach[:] = (abs(places[:, None] - places) <= rules.torpedo.range) @ (1 << places)
    for column, row in rules.strait():
        packed.strait[row] |= 1 << column


def _pack_kinds(packed: Record, rules: NavalRules) -> None:
    ships = dict(enumerate(rules.ships().values(), FIRST_SHIP))
    packed.kind_count = len(rules.pieces)
    packed.ships = _set_of(ships)
    packed.sweepers = _set_of(kind for kind, ship in ships.items() if ship.sweeps)
    packed.tugs = _set_of(kind for kind, ship in ships.items() if ship.tows)
    in_play = rules.in_play()
    afloat = {kind: ship for name, (kind, ship) in zip(rules.ships(), ships.items(), strict=True) if name in in_play}
    packed.armoured = _set_of(kind for kind, ship in afloat.items() if ship.armour)
    packed.exploders = _set_of(kind for kind, ship in afloat.items() if ship.explodes)
    packed.aloft = _set_of(kind for kind, ship in ships.items() if ship.missiles or ship.flights)
    line_ships = _set_of(kind for kind, ship in ships.items() if ship.squadron)
    for kind, ship in ships.items():
        packed.power[kind] = ship.power
        packed.speed[kind] = ship.speed
        packed.stock[kind] = ship.torpedoes, ship.missiles, ship.flights
        if ship.squadron:
            packed.mates[kind] = {"same_type": 1 << kind, "mixed": line_ships, "none": 0}[rules.squadron.summing]
    # A fleet's strength is half its power and half its numbers: a weak ship can still find the fort.
    powers = [ship.power for name, ship in rules.ships().items() if name in in_play]
    packed.strength[list(ships)] = packed.power[list(ships)] + max(1, round(sum(powers) / len(powers)))


def _pack_fleet(packed: Record, side: int, counts: list[int]) -> None:
    packed.count[side, : len(counts)] = counts
    packed.fleet_size[side] = sum(counts)
    for steps in range(1, MAX_SPEED + 1):
        packed.movers[side, steps] = _set_of(np.flatnonzero(packed.speed >= steps).tolist())
    if packed.tugs & _set_of(np.flatnonzero(counts).tolist()):
        packed.movers[side, 1] |= 1 << MINE


def _set_of(kinds: Iterable[int]) -> int:
    return sum(1 << kind for kind in kinds)
