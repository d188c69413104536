"""The naval game's bots."""

from ballast.sim.naval.game import GAME
from ballast.strategies.roster import Roster

ROSTER = Roster(game=GAME)
