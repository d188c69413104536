"""Partial Turn's bots."""

from dataclasses import replace

from ballast.sim.games.partial_turn.game import GAME
from ballast.strategies.partial_turn import guide
from ballast.strategies.partial_turn.heuristic import choose
from ballast.strategies.partial_turn.mind import ACTION_STEPS, MIND, prepare
from ballast.strategies.partial_turn.options import Weights
from ballast.strategies.partial_turn.styles import STYLES
from ballast.strategies.roster import Bot, Guide, Roster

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
    action_steps=ACTION_STEPS,
)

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
