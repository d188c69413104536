"""The naval game's bots."""

from ballast.sim.games.naval.game import GAME
from ballast.strategies.naval.guide import GUIDE
from ballast.strategies.naval.styles import HEURISTIC, STYLES
from ballast.strategies.roster import Roster

ROSTER = Roster(
    game=GAME,
    bots=(HEURISTIC, *STYLES),
    guide=GUIDE,
    styles=tuple(style.name for style in STYLES),
    levels={"novice": "heuristic:blunder=0.3", "casual": "heuristic:blunder=0.1", "expert": "heuristic:blunder=0"},
)
