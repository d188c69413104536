"""The naval game's bots."""

from ballast.sim.naval.game import GAME
from ballast.strategies.naval.heuristic import choose
from ballast.strategies.naval.mind import MIND
from ballast.strategies.naval.options import Weights
from ballast.strategies.naval.prices import prepare
from ballast.strategies.roster import Bot, Roster

HEURISTIC = Bot(
    name="heuristic",
    about=(
        "Keeps odds on every hidden piece, sends the ship that gains most against the target that it suits, and "
        "weighs each move and attack against the danger that follows. It hunts the enemy fort and defends its own."
    ),
    choose=choose,
    options=Weights,
    memory=MIND,
    prepare=prepare,
)

ROSTER = Roster(game=GAME, bots=(HEURISTIC,))
