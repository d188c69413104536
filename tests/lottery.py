"""A family of games whose every figure is known exactly, with effects that can be planted one by one.

Each side first pushes or rests. Turns then pass until a throw ends the game, and a lottery picks the winner. A side's
tickets come from the scoring alone (`bonus`, `start`) and from its play (`push`).
"""

from itertools import product
from typing import Annotated

import numpy as np

from ballast.sim.compile.jit import chooser, kernel
from ballast.sim.compile.records import layout
from ballast.sim.game import Game, Gift
from ballast.sim.keys.params import Rules
from ballast.sim.keys.values import Whole
from ballast.sim.protocol import NOBODY, STATUS, Outcome, finish, make_action, state_layout, verb_of
from ballast.sim.streams import below
from ballast.strategies.roster import Bot, Roster

TICKETS = 100
PUSHES = {"heuristic": 1.0, "idler": 0.0, "random": 0.5}


class LotteryRules(Rules):
    players: Annotated[int, Whole(2, 4)] = 2
    bonus: Annotated[int, Whole(-90, 900, meaning="Side 1's further tickets. The rules do not own up to them.")] = 0
    start: Annotated[int, Whole(-9, 900, meaning="The starter's further tickets.")] = 0
    push: Annotated[int, Whole(0, 900, meaning="The tickets for pushing.")] = 0
    pace: Annotated[int, Whole(1, 900, meaning="One throw in so many ends the game.")] = 20
    draws: Annotated[int, Whole(0, 100, meaning="The percentage of endings that are draws.")] = 0
    limit: Annotated[int, Whole(4, 9000, meaning="Turns after which a game is unfinished.")] = 9000
    salt: Annotated[int, Whole(0, 9, meaning="Only stirs the random numbers.")] = 0

    def side_count(self):
        return self.players


@kernel
def start(state, rules, chance):
    for _ in range(rules.salt):
        below(chance, 2)
    state.public.length = state.public.status.sides
    while below(chance, rules.pace):
        state.public.length += 1


@kernel
def legal(state, rules, actions):
    actions[0], actions[1] = make_action(0, 0, 0), make_action(1, 0, 0)
    return 2 if state.public.status.turns < state.public.status.sides else 1


@kernel
def apply(state, rules, action, chance, tally):
    status, tickets = state.public.status, state.public.tickets
    side = status.player
    if status.turns < status.sides:
        tickets[side] = TICKETS + rules.bonus * (side == 0) + rules.start * (side == status.first)
        tickets[side] += rules.push * verb_of(action)
    status.turns += 1
    status.player = (side + 1) % status.sides
    if status.turns == state.public.length:
        if below(chance, 100) < rules.draws:
            finish(status, Outcome.DRAW, NOBODY, 0)
            return
        ticket, winner = below(chance, 1_000_000) * tickets.sum() // 1_000_000, 0
        while ticket >= tickets[winner]:
            ticket, winner = ticket - tickets[winner], winner + 1
        finish(status, Outcome.WIN, winner, 0)
    elif status.turns == rules.limit:
        finish(status, Outcome.UNFINISHED, NOBODY, 1)


@chooser
def last(public, private, rules, actions, seat, memory):
    return len(actions) - 1


@chooser
def first(public, private, rules, actions, seat, memory):
    return 0


GAME = Game(
    name="lottery",
    title="Lottery",
    rules=LotteryRules,
    verbs=("rest", "push"),
    reasons={"lottery": "The lottery was drawn.", "limit": "The turn limit was reached."},
    has_chance=True,
    state=state_layout(layout(status=STATUS, length=np.int32, tickets=(np.int64, (4,)))),
    max_actions=2,
    start=start,
    legal=legal,
    apply=apply,
    spell=lambda action, rules: ("rest", "push")[action >> 24],
    gifts=lambda rules, side: [Gift("tickets", "more tickets", {"bonus": rules.bonus + 14})] * (side == 0),
)

ROSTER = Roster(
    game=GAME,
    bots=(Bot(name="heuristic", about="Pushes.", choose=last), Bot(name="idler", about="Rests.", choose=first)),
    styles=("idler",),
    levels={"novice": "heuristic:blunder=0.8", "casual": "heuristic:blunder=0.3", "expert": "heuristic"},
)


def pushes(spec):
    """The chance that a bot pushes."""
    name, _, text = spec.partition(":")
    name, _, level = ROSTER.levels.get(name, name).partition(":")
    options = dict(each.split("=") for each in ",".join(filter(None, (level, text))).split(",") if each)
    if "forbid" in options:
        return float(options["forbid"] == "rest")
    blunder = float(options.get("blunder", 0))
    return (1 - blunder) * PUSHES[name] + blunder / 2


def truth(rules, bots):
    """Every metric that such a game gives, for bots that take each seat in turn."""
    rules = LotteryRules(**rules)
    sides, chances, drawn = rules.players, np.array([pushes(bot) for bot in bots]), rules.draws / 100
    found = dict.fromkeys(
        ["first_player_score", *(f"{w}_{n + 1}_score" for w in ("side", "bot") for n in range(sides))], 0.0
    )
    for turn, starter, pushed in product(range(sides), range(sides), product((0, 1), repeat=sides)):
        places = (np.arange(sides) + turn) % sides
        chance = np.where(pushed, chances[places], 1 - chances[places]).prod() / sides**2
        tickets = (
            TICKETS
            + rules.push * np.array(pushed)
            + rules.bonus * np.eye(sides)[0]
            + rules.start * np.eye(sides)[starter]
        )
        scores = chance * ((1 - drawn) * tickets / tickets.sum() + drawn / sides)
        found["first_player_score"] += scores[starter]
        for side, score in enumerate(scores):
            found[f"side_{side + 1}_score"] += score
            found[f"bot_{places[side] + 1}_score"] += score
    going = (1 - 1 / rules.pace) ** np.arange(1, rules.limit - sides + 2)  # after each turn from the first round's last
    unfinished = going[-1]
    return found | {
        "turns": sides + going[:-1].sum(),
        "turns_median": min(rules.limit, sides + np.count_nonzero(going > 0.5)),
        "turns_p90": min(rules.limit, sides + np.count_nonzero(going > 0.1)),
        "first_round_rate": 1 / rules.pace,
        "unfinished_rate": unfinished,
        "draw_rate": (1 - unfinished) * drawn,
        "ending.lottery": 1 - unfinished,
        "ending.limit": unfinished,
    }
