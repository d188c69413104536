"""Partial Turn's bots."""

from dataclasses import replace

from ballast.sim.games.partial_turn.game import GAME
from ballast.strategies.partial_turn import guide
from ballast.strategies.partial_turn.styles import HEURISTIC, STYLES
from ballast.strategies.roster import Guide, Roster

GUIDE = Guide(
    advisor=replace(HEURISTIC, memory=guide.ADVISOR, prepare=guide.prepare_advisor),
    shortlist=guide.shortlist,
    adopt=guide.adopt,
    rollout=HEURISTIC,
    evaluate=guide.evaluate,
    horizon=8,
    width=6,
    budget=32_000,
)

ROSTER = Roster(
    game=GAME,
    bots=(HEURISTIC, *STYLES),
    guide=GUIDE,
    styles=tuple(style.name for style in STYLES),
    levels={"novice": "heuristic:blunder=0.15", "casual": "heuristic:blunder=0.05", "expert": "heuristic"},
)
