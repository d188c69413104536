"""Partial Turn's bots."""

from ballast.sim.partial_turn.game import GAME
from ballast.strategies.roster import Roster

ROSTER = Roster(game=GAME)
