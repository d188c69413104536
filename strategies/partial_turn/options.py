"""The weights by which the bots judge a turn. Only their sizes beside one another matter."""

from typing import Annotated

import numpy as np

from ballast.sim.compile.records import layout
from ballast.sim.keys.params import fields_of
from ballast.sim.keys.values import Number, Whole
from ballast.strategies.roster import Options

MAX_BREADTH = 8
NEVER = 1_000_000  # a patience that outlasts any game


def _weight(meaning: str) -> Number:
    return Number(0, 100, meaning=meaning)


def _share(kind: str) -> Number:
    return Number(0, 1, meaning=f"What each further {kind} card is worth, as a share of the one before.")


class Weights(Options):
    advance: Annotated[float, _weight("For each card by which a unit comes nearer to aiming at an enemy flag.")] = 0.055
    closing: Annotated[float, _weight("For a unit that aims at an enemy flag; half at one card from that.")] = 1.2
    strike: Annotated[float, _weight("For a sure shot at an enemy flag next turn, with the cards it keeps.")] = 3.5
    hunt: Annotated[float, _weight("For each card by which a unit comes nearer to aiming at an enemy unit.")] = 0.0
    pressure: Annotated[float, _weight("For a sure shot next turn at where an enemy unit stands now.")] = 0.5
    guard: Annotated[float, _weight("For a unit that commands the approaches to its own flag.")] = 0.1
    alarm: Annotated[float, _weight("Added to guard and pressure as an enemy comes close to its flag.")] = 0.3
    wariness: Annotated[float, _weight("Against leaving a unit where it is sure to be shot.")] = 2.5
    spacing: Annotated[float, _weight("Against leaving two units in line when one is sure to be shot.")] = 1.6
    last_unit: Annotated[float, _weight("Multiplies wariness when the loss of a unit would put it out.")] = 6.0
    kill: Annotated[float, _weight("For destroying a unit.")] = 2.5
    escape: Annotated[
        float, Number(0, 1, meaning="The share of a shooter's risk that it expects to be rid of after the kill.")
    ] = 0.8
    reinforce: Annotated[float, _weight("For bringing a unit back.")] = 1.5
    hold_fire: Annotated[float, _weight("For keeping a fire card.")] = 0.2
    hold_move: Annotated[float, _weight("For keeping an average move card.")] = 1.0
    hold_turn: Annotated[float, _weight("For keeping turn cards that can face a unit every way.")] = 0.25
    more_fire: Annotated[float, _share("fire")] = 0.08
    more_move: Annotated[float, _share("move")] = 0.38
    more_turn: Annotated[float, _share("turn")] = 0.3
    fresh_card: Annotated[float, _weight("Multiplies what a card that it will draw should add to its hand.")] = 1.2
    suspicion: Annotated[
        float, Number(0.1, 10, meaning="It takes an enemy's hand to be the pick of this many random ones.")
    ] = 2.2
    hoarding: Annotated[float, _weight("Added to suspicion as an enemy stands still and sifts its cards.")] = 0.7
    patience: Annotated[
        float, Number(1, NEVER, meaning="The turns of waiting that halve wariness, guard and pressure.")
    ] = 110.0
    restlessness: Annotated[float, _weight("The share by which advance and hunt grow as patience runs out.")] = 2.0
    thrift: Annotated[
        float, Number(0, 1, meaning="The share of its hand's worth that is left when its patience is gone.")
    ] = 0.05
    fall_back: Annotated[float, _weight("How firmly its hindmost unit turns for home as the others take risks.")] = 1.8
    daring: Annotated[
        float, Number(0, 1, meaning="How fast it loses patience in a duel with a unit that stays at home; 1 is usual.")
    ] = 0.3
    whim: Annotated[float, _weight("The most that chance adds to a position's worth, to vary its play.")] = 0.005
    positions: Annotated[int, Whole(10, 100_000, meaning="The most positions that it looks at for one plan.")] = 1200
    breadth: Annotated[
        int, Whole(1, MAX_BREADTH, meaning="How many of the best plans it tries to extend to a further unit.")
    ] = 2
    # These count only under the house rules.
    hill: Annotated[float, _weight("With house.hill: for taking the hill, or shooting an enemy off it.")] = 2.0
    climb: Annotated[float, _weight("With house.hill: for each card nearer to a hill that it does not hold.")] = 0.1
    contest: Annotated[
        float, _weight("With house.hill: hill and climb grow by this share, over the turns that a rival still needs.")
    ] = 15.0
    garrison: Annotated[float, _weight("With house.hill: for keeping a unit on a hill that it holds.")] = 0.1
    watch: Annotated[float, _weight("With house.hill: for a sure shot at the hill next turn.")] = 0.3
    settle: Annotated[
        float, Number(0, 1, meaning="The share of advance and hunt that it drops while a house rule has it winning.")
    ] = 0.7
    ground: Annotated[float, _weight("With house.passes: for each step of the ground that it needs to lead.")] = 0.05
    desperation: Annotated[
        float, _weight("With house.passes: how fast it loses patience when it trails as the deck runs out.")
    ] = 6.0


WEIGHT_NAMES = tuple(name for name in fields_of(Weights) if name not in fields_of(Options))
WEIGHTS = layout(
    **{name: np.int64 if isinstance(fields_of(Weights)[name], Whole) else np.float64 for name in WEIGHT_NAMES}
)
