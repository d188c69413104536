"""The weights by which the naval bots judge. Their unit is about what an average ship is worth."""

from typing import Annotated

import numpy as np

from ballast.sim.compile.records import layout
from ballast.sim.keys.params import fields_of
from ballast.sim.keys.values import Document, Number, Whole
from ballast.strategies.roster import Options

MAX_ESCORTS = 3
ANYWHERE = 62  # steps from corner to corner of the largest board


def _weight(meaning: str) -> Number:
    return Number(0, 100, meaning=meaning)


def _share(meaning: str) -> Number:
    return Number(0, 1, meaning=meaning)


class Weights(Options):
    layout: Annotated[
        str | None, Document("layout", optional=True, meaning="A set-up of your own, as a grid of letters.")
    ] = None
    knows: Annotated[
        str | None, Document("layout", optional=True, meaning="The enemy's layouts, whose forts and mines it knows.")
    ] = None

    # What pieces are worth.
    hull: Annotated[float, _weight("The worth of any ship, however weak.")] = 0.2
    might: Annotated[float, _weight("Added for a ship that beats all others; less for one that beats fewer.")] = 2.0
    sweeper: Annotated[float, _weight("Added for a ship that sweeps or tows, if there are mines.")] = 0.4
    torpedo: Annotated[float, _weight("The worth of a torpedo in hand, against the ships it is kept for.")] = 1.1
    missile: Annotated[float, _weight("The worth of a missile in hand, in average ships.")] = 2.5
    cargo: Annotated[float, _share("The share of a shot's worth that it adds to the ship that carries it.")] = 0.7
    mine: Annotated[float, _weight("The worth of a mine.")] = 0.1
    fort: Annotated[float, _weight("The worth of the enemy fort, shared among the pieces that could be it.")] = 3.0
    spoils: Annotated[float, _weight("Multiplies the worth of the ships that an ask may sink.")] = 0.3
    curiosity: Annotated[float, _weight("The worth of learning what a hidden piece is.")] = 0.04

    # What it assumes of the enemy.
    depth: Annotated[float, Number(1, 100, meaning="How much likelier a fort is for each row further back.")] = 4.0
    kinship: Annotated[float, _share("The extra chance that hidden neighbours can form a squadron.")] = 0.3
    stealth: Annotated[float, _share("The share of danger that a ship escapes while its kind is hidden.")] = 0.1
    slumber: Annotated[float, _share("The share of danger discounted from a piece that has never moved.")] = 0.3

    # How it moves.
    wariness: Annotated[float, _weight("Multiplies what a ship stands to lose to an ask next turn.")] = 0.7
    dread: Annotated[float, _weight("Multiplies what a ship stands to lose to a torpedo next turn.")] = 0.2
    drive: Annotated[float, _weight("For a step on the way to its chosen target.")] = 0.12
    haste: Annotated[float, _weight("Against a target, for each turn that it takes to reach.")] = 0.03
    exposure: Annotated[float, _weight("Against sending a ship out, for each unit of its worth.")] = 0.15
    decoys: Annotated[float, _weight("Added to exposure while the enemy has a torpedo for each of its ships.")] = 0.8
    crowding: Annotated[float, _weight("Against a target, for each piece near it that may beat the ship sent.")] = 0.025
    daring: Annotated[float, _weight("The greatest expected loss at which it still sends a ship out.")] = 0.8
    zeal: Annotated[float, _weight("Added to drive for each unit that the target is expected to gain.")] = 0.03
    chase: Annotated[float, _weight("Multiplies the turns to reach a target that has been seen to move.")] = 0.7
    gunnery: Annotated[float, _weight("For sending a ship that shoots rather than one that asks.")] = 0.0
    cohesion: Annotated[float, _weight("For sending a squadron rather than one ship, for each escort.")] = 0.0
    escorts: Annotated[int, Whole(0, MAX_ESCORTS, meaning="The most ships that sail with a squadron's first.")] = 1
    defence: Annotated[float, _weight("For sinking a ship next to its fort; less for one further off.")] = 1.2
    watch: Annotated[float, Number(1, ANYWHERE, meaning="The steps from its fort at which defence begins.")] = 16.0
    leash: Annotated[int, Whole(1, ANYWHERE, meaning="It seeks no target more steps than this from its fort.")] = (
        ANYWHERE
    )
    patience: Annotated[
        float, Number(1, 1_000_000, meaning="The turns without a loss after which it gives a ship for progress.")
    ] = 70.0
    grit: Annotated[float, _share("It loses patience only while it trails by less than this share.")] = 0.15
    whim: Annotated[float, _weight("The most that chance adds to a choice, to vary its play.")] = 0.01

    # How it plays for the house rules. These do nothing while those are off.
    claim: Annotated[float, _weight("For having one more piece in the strait, until it leads by its garrison.")] = 1.0
    garrison: Annotated[int, Whole(1, 16, meaning="The lead in pieces that it wants in the strait.")] = 2
    stalwart: Annotated[
        float, Number(-10, 10, meaning="For sending strong ships to the strait, or weak ones if below 0.")
    ] = 0.5
    dislodge: Annotated[float, _weight("For sinking a piece in the strait, until it leads by its garrison.")] = 1.0
    contest: Annotated[float, _weight("Its urge to take or keep the strait, as a hold nears its end.")] = 6.0
    alarm: Annotated[float, _weight("Its urge to fight, as a quiet spell that it would lose nears its end.")] = 6.0

    # How it sets up.
    corner: Annotated[float, _share("The chance that its fort stands in a corner.")] = 0.8
    ring: Annotated[float, _share("The chance that a spare mine thickens the fort's ring, not a decoy.")] = 0.4
    keepers: Annotated[int, Whole(0, 127, meaning="How many strong or armed ships start near the fort.")] = 10
    huddle: Annotated[float, _weight("For starting beside a ship with which it can form a squadron.")] = 1.5
    van: Annotated[
        float, Number(-10, 10, meaning="For starting strong ships in front, or weak ones if below 0.")
    ] = -0.5
    screen: Annotated[float, Number(-10, 10, meaning="For starting armed ships in front.")] = 0.0


WEIGHT_NAMES = tuple(name for name in fields_of(Weights) if name not in (*fields_of(Options), "layout", "knows"))
WEIGHTS = layout(
    **{name: np.int64 if isinstance(fields_of(Weights)[name], Whole) else np.float64 for name in WEIGHT_NAMES}
)
