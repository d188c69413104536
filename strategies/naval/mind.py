"""The memory of the naval bots."""

import numpy as np

from ballast.sim.compile.records import layout
from ballast.sim.games.naval.grid import CELLS
from ballast.sim.games.naval.kinds import MAX_KINDS, MAX_PIECES, MAX_SPEED
from ballast.sim.games.naval.lanes import LANES
from ballast.sim.games.naval.moves import WITHIN
from ballast.sim.games.naval.state import ROLL, WEAPONS
from ballast.sim.protocol import MAX_BOARD
from ballast.strategies.naval.areas import AREA
from ballast.strategies.naval.habits import HABIT
from ballast.strategies.naval.options import ANYWHERE, MAX_ESCORTS, WEIGHTS

NO_PIECE = -1
NO_MISSION = 0
MAX_PROFILES = 24
MAX_OPTIONS = 6

# What the rules and weights come to. Only the price of a torpedo changes in a game.
PRICES = layout(
    worth=(np.float64, (MAX_KINDS,)),  # without its shots
    rank=(np.float64, (MAX_KINDS,)),  # the share of all ships that it beats, ties counting half
    shot=(np.float64, (WEAPONS,)),
    aboard=(np.float64, (WEAPONS,)),  # what a shot adds to the worth of its ship
    stock=(np.float64, (MAX_KINDS,)),  # and what all those that a kind begins with add
    bounty=(np.float64, (ANYWHERE + 2,)),  # for sinking a ship so many steps from the fort; the last is for any more
    armoured=np.int64,  # this and the next are the sets of kinds that it takes to be so
    exploders=np.int64,
    ship_kinds=np.int64,
    by_power=(np.int64, (MAX_KINDS,)),  # the kinds of ship in play, weakest first
    powers=(np.int32, (LANES,)),  # in that order, and then more than any group has
)

# The odds that enemy pieces with one set of kinds share, if they are ships.
PROFILE = layout(
    kinds=np.int32,
    holders=np.float32,  # how many ships are expected to have this profile
    worth=np.float32,
    doubt=np.float32,  # the chance that two guesses at its kind differ
    armed=np.float32,  # the chance that it began with torpedoes
    speed=np.int32,  # the least that it can have
    line=np.float32,  # the chance that it may join some squadron
    line_power=np.float32,  # and its mean power if so
    odds=(np.float32, (MAX_KINDS,)),
    # Summed over the n weakest kinds.
    odds_below=(np.float32, (MAX_KINDS,)),
    worth_below=(np.float32, (MAX_KINDS,)),
    # The rest is kept only if some ship has armour or explodes.
    blast_below=(np.float32, (MAX_KINDS,)),  # as the last two, for the kinds that explode
    blast_worth_below=(np.float32, (MAX_KINDS,)),
    soft=np.float32,  # the chance that it has no armour
    soft_worth=np.float32,  # and the part of `worth` that such kinds make up
)

FOE = layout(
    fort=np.float32,
    mine=np.float32,
    ship=np.float32,
    torpedo=np.float32,  # the chance that it can still fire
    activity=np.float32,  # the chance that it is a ship, less if it has never moved
    arms=np.float32,  # the worth of its shots, less that of the shots that its profile begins with
    stale=np.float32,  # rises when a mission against it fails, and fades
    origin=np.uint16,  # where it was first seen
    steps=np.int16,  # from where it was last seen to the fort
    mines_beside=np.uint8,
    profile=np.uint8,
    counted_as_mine=np.bool_,
)

SHIP = layout(
    worth=np.float32,
    stale=np.float32,
    danger=np.float32,  # where it stands, if `judged` is the present decision
    judged=np.int32,
    shots=(np.int8, (WEAPONS,)),
    kind=np.int8,
    shown=np.bool_,
)

MISSION = layout(
    score=np.float64,
    gain=np.float64,  # the score but for the turns that it takes
    verb=np.int64,  # or NO_MISSION
    ship=np.int64,
    target=np.int64,  # or NO_PIECE, for a move into the strait
    deadline=np.int64,
    escort_count=np.int64,
    escorts=(np.int64, (MAX_ESCORTS,)),
)

# A flood over empty cells from a goal. `nearer[n]` is the area that is more than n steps nearer to it than the start.
ROUTE = layout(steps=np.int64, nearer=(np.int32, (MAX_SPEED, LANES)))

# The enemy pieces that a mission could go against, with a column for each fact and room for a last batch of lanes.
_COLUMN = (np.float32, (MAX_PIECES + LANES,))
TARGETS = layout(
    count=np.int64,
    best=np.float32,  # the greatest appeal
    exposure=np.float64,  # what it costs to send out a ship that a torpedo can sink, for each unit of its worth
    piece=(np.uint8, (MAX_PIECES,)),
    profile=(np.uint8, (MAX_PIECES,)),
    row=_COLUMN,
    column=_COLUMN,
    pace=_COLUMN,  # the cost of each step towards it
    bias=_COLUMN,  # chance, less staleness
    ship=_COLUMN,
    mine=_COLUMN,
    crowd=_COLUMN,
    for_asking=_COLUMN,  # what any ask gains
    for_sinking=_COLUMN,  # what sinking it gains beyond the worth of its kind, times the chance that it is a ship
    clearance=(np.float64, (MAX_PIECES,)),
    appeal=_COLUMN,  # to the ship and weapon under review
    score=_COLUMN,  # the same, less the turns that it would take
)

# What the house rules make of the present position.
STAKES = layout(
    pressure=np.float64,  # grows while a countdown runs against it
    entering=np.float64,  # the worth of one more piece in the strait
    staying=np.float64,  # and of one that is there
    sinking=np.float64,  # and of removing one of the enemy's
    stale=np.float64,  # rises when a mission to the strait fails, and fades
    lead=np.int64,  # its pieces in the strait, less the enemy's
    slack=np.int64,  # steps added to its leash
)

MIND = layout(
    weights=WEIGHTS,
    prices=PRICES,
    started=np.bool_,
    side=np.int64,
    forbidden=np.int64,
    decisions=np.int64,
    fort=np.int64,  # its own fort's cell
    own_news=np.int64,
    enemy_news=np.int64,
    torpedoes=np.int64,  # its own
    own_worth=np.float64,  # of all its ships
    enemy_worth=np.float64,
    urge=np.float64,  # grows while nothing is sunk
    stakes=STAKES,
    torpedo_ships=np.float64,  # how many of the enemy's can still fire, at a guess
    intruder=np.int64,  # the enemy ship nearest to the fort
    intruder_steps=np.int64,
    # The move being weighed: the ship is taken to stand on that cell.
    moved=np.int64,
    moved_from=np.int64,
    moved_to=np.int64,
    runner=np.int64,  # the ship whose turn it is to advance the mission
    mission=MISSION,
    planned_at=np.int64,  # the turn
    rest_until=np.int64,  # having found no mission, it looks for none before this turn
    # The next two, each foe's `steps` and the intruder are kept up by `lookout.follow_enemy`.
    crowds=(np.uint8, (CELLS,)),  # the enemy pieces within two rows and columns of each cell
    gunfire=(np.float32, (CELLS,)),  # the `torpedo` of the enemy piece on each cell
    seen_at=(np.uint16, (MAX_PIECES,)),  # where it last saw each enemy piece
    profile_count=np.int64,
    profiles=(PROFILE, (MAX_PROFILES,)),
    foes=(FOE, (MAX_PIECES,)),
    ships=(SHIP, (MAX_PIECES,)),
    afloat=ROLL,  # the enemy's pieces
    raiders=ROLL,  # those known to be fast, or likely to have a torpedo
    # The best actions of the present decision, best first.
    options_wanted=np.int64,
    option_count=np.int64,
    bar=np.float64,  # what an action must be worth to be among them
    options=(np.int64, (MAX_OPTIONS,)),
    option_worths=(np.float64, (MAX_OPTIONS,)),
    habits=(HABIT, (2,)),  # by side: how it is to set up there
    known=(HABIT, (2,)),  # and how its enemy is known to
    keepers_placed=np.int64,
    from_fort=(np.int16, (CELLS,)),  # among islands, the steps by sea to each cell
    # The rest is room to work in. A decision writes there before it reads, so it may hold what any other has left.
    route=ROUTE,
    marks=(np.uint8, (CELLS,)),  # see `lookout.Mark`
    heeds=(np.uint8, (CELLS,)),  # the marks that matter to a move from each cell
    contact=AREA,  # this and the next two are the cells with that mark
    threatened=AREA,
    in_line=AREA,
    near_row=AREA,  # for each row, the columns in which the enemy has a piece in it or in a row beside it
    near_column=AREA,  # the same with rows and columns exchanged
    spare=(np.float64, (MAX_KINDS,)),
    group=ROLL,
    askers=ROLL,  # the enemy pieces that could ask the ship whose danger is being judged
    flotillas=(ROLL, (MAX_KINDS,)),  # its ships by kind, while it plans
    targets=TARGETS,
    moves=(np.int16, (MAX_PIECES * int(WITHIN[-1]) + LANES,)),  # those still to be weighed
    runs=(np.int16, (LANES,)),  # the runner's, while they are listed: no ship has more
    from_ship=(np.int16, (CELLS,)),  # as `from_fort`
    queue=(np.uint16, (MAX_BOARD * MAX_BOARD,)),
)
RENEWED = dict(MIND.fields or {})["route"][1]  # the bytes before that room, which alone need be made fresh or copied
