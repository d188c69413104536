"""Partial Turn's bots."""

from ballast.sim.partial_turn.game import GAME
from ballast.strategies.partial_turn.heuristic import choose
from ballast.strategies.partial_turn.mind import MIND, prepare
from ballast.strategies.partial_turn.options import Weights
from ballast.strategies.roster import Bot, Roster

HEURISTIC = Bot(
    name="heuristic",
    about=(
        "Plans its whole turn across cards and units, and again after a kill. It closes on the enemy's flag, keeps "
        "out of shots that the unseen cards make likely, guards its own flag and keeps its best cards."
    ),
    choose=choose,
    options=Weights,
    memory=MIND,
    prepare=prepare,
)

ROSTER = Roster(game=GAME, bots=(HEURISTIC,))
