"""The naval game's bots."""

from ballast.sim.games.naval.game import GAME
from ballast.strategies.drafting import DraftingRoster
from ballast.strategies.naval.drafter import NavalDrafter
from ballast.strategies.naval.guide import GUIDE
from ballast.strategies.naval.styles import HEURISTIC, STYLES

ROSTER = DraftingRoster(
    game=GAME,
    bots=(HEURISTIC, *STYLES),
    guide=GUIDE,
    styles=tuple(style.name for style in STYLES),
    levels={"novice": "heuristic:blunder=0.3", "casual": "heuristic:blunder=0.1", "expert": "heuristic:blunder=0"},
    drafter=NavalDrafter,
)
