"""A tiny third game, which keeps the protocol general and has answers that can be worked out exactly.

In turn, each side either steps one space or rolls a die and goes that many. The first to the goal wins.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from ballast.sim.compile.jit import chooser, kernel
from ballast.sim.compile.records import copy_record, layout, new_record
from ballast.sim.game import Game, Gift, Metric
from ballast.sim.keys.params import Each, Rules, Section
from ballast.sim.keys.values import Switch, Whole
from ballast.sim.protocol import (
    MAX_SIDES,
    NOBODY,
    STATUS,
    Heat,
    Outcome,
    finish,
    make_action,
    note_heat,
    split_action,
    state_layout,
    verb_of,
)
from ballast.sim.scene import Board, Exhibit, Scene, Terrain, Token, cell_name
from ballast.sim.streams import below
from ballast.strategies.roster import Bot, Roster


class Limits(Section):
    turns: Annotated[int, Whole(1, 1000, label="turn limit", meaning="Turns after which a game is unfinished.")] = 200


class Handicap(Section):
    head_start: Annotated[int, Whole(0, 30, label="side {0}'s head start", meaning="Spaces already covered.")] = 0


class RaceRules(Rules):
    players: Annotated[int, Whole(2, MAX_SIDES, label="number of sides", meaning="How many race.")] = 2
    goal: Annotated[int, Whole(1, 31, label="length of the track", meaning="Spaces to cover.")] = 12
    faces: Annotated[int, Whole(1, 20, label="faces of the die", meaning="The highest roll.")] = 6
    stir: Annotated[int, Whole(0, 100, label="rolls thrown away", meaning="Only stirs the random numbers.")] = 0
    photo_finish: Annotated[bool, Switch(ruling=True, meaning="A rival one space from the goal makes a draw.")] = False
    limits: Limits = Limits()
    sides: Annotated[dict[str, Handicap], Each("N", Handicap, names=("1", "2", "3", "4"))] = {}  # noqa: RUF012

    def head_starts(self):
        return [self.sides.get(str(side + 1), Handicap()).head_start for side in range(self.players)]

    def side_count(self):
        return self.players

    def is_even(self):
        return len(set(self.head_starts())) == 1


class Verb(IntEnum):
    STEP = 0
    ROLL = 1


class Reason(IntEnum):
    GOAL = 0
    TURN_LIMIT = 1


PUBLIC = layout(status=STATUS, spaces=(np.int32, (MAX_SIDES,)))
PACKED = layout(
    goal=np.int32, faces=np.int32, stir=np.int32, turns=np.int32, photo_finish=np.bool_, starts=(np.int32, (MAX_SIDES,))
)


def pack(rules):
    packed = new_record(PACKED)
    packed.goal, packed.faces, packed.stir, packed.turns = rules.goal, rules.faces, rules.stir, rules.limits.turns
    packed.photo_finish = rules.photo_finish
    packed.starts[: rules.players] = rules.head_starts()
    return packed


@kernel
def start(state, rules, chance):
    for side in range(state.public.status.sides):
        state.public.spaces[side] = rules.starts[side]
    for _ in range(rules.stir * 1000):
        below(chance, 2)


@kernel
def legal(state, rules, actions):
    actions[0] = make_action(Verb.STEP, 0, 0)
    actions[1] = make_action(Verb.ROLL, 0, 0)
    return 2


@kernel
def apply(state, rules, action, chance, tally):
    status, spaces = state.public.status, state.public.spaces
    side = status.player
    rival = (side + 1) % status.sides
    rolls = verb_of(action) == Verb.ROLL
    tally.counts.rolls += rolls
    spaces[side] = min(rules.goal, spaces[side] + 1 + (below(chance, rules.faces) if rolls else 0))
    note_heat(tally, Heat.PRESENCE, side, spaces[side], side)
    status.turns += 1
    status.player = rival
    if spaces[side] == rules.goal and rules.photo_finish and spaces[rival] == rules.goal - 1:
        finish(status, Outcome.DRAW, NOBODY, Reason.GOAL)
    elif spaces[side] == rules.goal:
        finish(status, Outcome.WIN, side, Reason.GOAL)
    elif status.turns == rules.turns:
        finish(status, Outcome.UNFINISHED, NOBODY, Reason.TURN_LIMIT)


@kernel
def sample(public, private, rules, stream, state):
    copy_record(state.public, public)


@kernel
def standing(public, rules, side):
    return public.spaces[side] / rules.goal


@chooser
def roll_if_allowed(public, private, rules, actions, seat, memory):
    return len(actions) - 1


@chooser
def step_if_allowed(public, private, rules, actions, seat, memory):
    return 0


GAME = Game(
    name="dice-race",
    title="Dice race",
    rules=RaceRules,
    verbs=("step", "roll"),
    reasons={"goal": "A side reached the goal.", "turn_limit": "The turn limit was reached."},
    has_chance=True,
    state=state_layout(PUBLIC, layout(unused=np.int8), MAX_SIDES),
    packed=PACKED,
    counts=layout(rolls=np.int32),
    max_actions=2,
    start=start,
    legal=legal,
    apply=apply,
    sample=sample,
    standing=standing,
    pack=pack,
    spell=lambda action, rules: Verb(split_action(action)[0]).name.lower(),
    view=lambda public, private, side, rules: {"spaces": public.spaces[: rules.players].tolist()},
    counters=lambda counts, rules: {"rolls": counts["rolls"]},
    metrics=lambda rules: [Metric("dice.rolls", "rolls in a game", "Rolls of the die in a game.", ("rolls",))],
    gifts=lambda rules, side: [
        Gift("space", "one more space", {f"sides.{side + 1}.head_start": rules.head_starts()[side] + 1})
    ],
    handicaps=lambda rules, side: [
        Gift(str(more), f"{more} more spaces", {f"sides.{side + 1}.head_start": rules.head_starts()[side] + more})
        for more in (2, 4, 8)
    ],
    exhibits=lambda rules: [Exhibit("Track", ("Spaces", "Die"), ((str(rules.goal), f"d{rules.faces}"),))],
    board=lambda rules: Board(("." * (rules.goal + 1),) * rules.players, {".": Terrain("track", "#f4f1e8")}),
    scene=lambda state, viewer, rules: Scene(
        tuple(Token(cell_name(state.public.spaces[side], side), side + 1, "o", "pawn") for side in range(rules.players))
    ),
)

ROSTER = Roster(
    game=GAME,
    bots=(
        Bot(name="heuristic", about="Always rolls.", choose=roll_if_allowed),
        Bot(name="walker", about="Always steps.", choose=step_if_allowed),
    ),
    styles=("walker",),
    levels={"novice": "heuristic:blunder=0.8", "casual": "heuristic:blunder=0.3", "expert": "heuristic"},
)
