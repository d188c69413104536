"""Compiled games with every kind of result and table, whose figures are known exactly.

Each side in turn pushes or rests, and so comes by its tickets. Then all lose, or a winner is drawn by ticket, and
sometimes a second. A side's points are a tenth of its tickets, a die, and ten if it was drawn.
"""

from itertools import permutations
from typing import Annotated

import numpy as np

import ballast
from ballast import NOBODY, Outcome, Whole, add_winner, below, finish, kernel, layout, make_action, verb_of
from ballast.strategies.roster import Bot, Roster
from tests.lottery import first, last

TICKETS, PRIZE = 100, 10
FACTIONS = ("elves", "orcs", "trolls", "gnomes", "imps", "wights")


class RaffleRules(ballast.Rules):
    players: Annotated[int, Whole(1, 8, label="number of players")] = 2
    partners: Annotated[str, ballast.Choice(("none", "across", "beside", "all", "one"))] = "none"
    seat: Annotated[int, Whole(0, 900, meaning="Side 1's further tickets. The rules do not own up to them.")] = 0
    start: Annotated[int, Whole(0, 900, meaning="The starter's further tickets.")] = 0
    push: Annotated[int, Whole(0, 900, meaning="The tickets for pushing.")] = 0
    doom: Annotated[int, Whole(0, 9000, meaning="The tickets on which all lose.")] = 0
    ties: Annotated[int, Whole(0, 100, meaning="The percentage of games with a second draw.")] = 0

    def side_count(self):
        return self.players

    def teams(self):
        sides, half = list(range(1, self.players + 1)), self.players // 2
        teams = {"across": [sides[::2], sides[1::2]], "beside": [sides[:half], sides[half:]], "all": [sides]}
        teams["one"] = [sides[:1], sides[1:]]
        return teams.get(self.partners) or super().teams()


class FactionRules(RaffleRules):
    factions: Annotated[tuple[str, ...], ballast.Factions(*FACTIONS)] = ()
    orcs: Annotated[int, Whole(0, 900, meaning="The orcs' further tickets.")] = 0


@kernel
def start(state, rules, chance):
    for side in range(state.public.status.sides):
        state.public.tickets[side] = (
            TICKETS + rules.seat * (side == 0) + rules.start * (side == state.public.status.first)
        )


@kernel
def start_with_factions(state, rules, chance):
    start(state, rules, chance)
    for side in range(state.public.status.sides):
        state.public.tickets[side] += rules.orcs * (rules.factions[side] == 1)


@kernel
def legal(state, rules, actions):
    actions[0], actions[1] = make_action(0, 0, 0), make_action(1, 0, 0)
    return 2


@kernel
def draw(public, chance, blanks):
    ticket = below(chance, public.tickets.sum() + blanks)
    for side in range(public.status.sides):
        ticket -= public.tickets[side]
        if ticket < 0:
            return side
    return NOBODY


@kernel
def apply(state, rules, action, chance, tally):
    public, status = state.public, state.public.status
    public.tickets[status.player] += rules.push * verb_of(action)
    public.extra[status.player] = 1 + below(chance, 6)
    status.turns += 1
    status.player = (status.player + 1) % status.sides
    if status.turns == status.sides:
        winner = draw(public, chance, rules.doom)
        finish(status, Outcome.LOSS if winner == NOBODY else Outcome.WIN, winner, 0)
        if winner != NOBODY:
            public.extra[winner] += PRIZE
            if below(chance, 100) < rules.ties:
                add_winner(status, draw(public, chance, 0))


@kernel
def points(state, rules, side):
    return state.public.tickets[side] / 10 + state.public.extra[side]


def roster(name, **declared):
    game = ballast.Game(
        **{"rules": RaffleRules, "start": start} | declared,
        name=name,
        title="Raffle",
        verbs=("rest", "push"),
        reasons={"raffle": "The raffle was drawn."},
        has_chance=True,
        state=ballast.state_layout(layout(status=ballast.STATUS, tickets=(np.int64, (8,)), extra=(np.int64, (8,)))),
        max_actions=2,
        legal=legal,
        apply=apply,
        spell=lambda action, rules: ("rest", "push")[action >> 24],
        gifts=lambda rules, side: [ballast.Gift("tickets", "more tickets", {"seat": rules.seat + 100})] * (side == 0),
    )
    bots = Bot(name="heuristic", about="Pushes.", choose=last), Bot(name="idler", about="Rests.", choose=first)
    return Roster(game=game, bots=bots, styles=("idler",))


def outcome(rules, tickets):
    """Each side's score and its mean points, for these tickets."""
    teams = [[side - 1 for side in team] for team in rules.teams()]
    won = np.array(tickets) / (sum(tickets) + rules.doom)
    scores = np.zeros(rules.players)
    for team in teams:
        once, again, tied = won[team].sum(), won[team].sum() / won.sum(), rules.ties / 100
        scores[team] = once * (1 - tied) + tied * (once + won.sum() * again) / 2
    return scores, np.array(tickets) / 10 + 3.5 + PRIZE * won


def truth(**keys):
    """The results of each side, of the starter and of each faction, where every side pushes."""
    rules, games = FactionRules(**keys), []
    for starter in range(rules.players):
        for dealt in permutations(FACTIONS, rules.players) if "orcs" in keys else [[None] * rules.players]:
            tickets = [
                TICKETS
                + rules.push
                + rules.seat * (side == 0)
                + rules.start * (side == starter)
                + rules.orcs * (name == "orcs")
                for side, name in enumerate(dealt)
            ]
            games.append((starter, dealt, outcome(rules, tickets)))
    found = {}
    for starter, dealt, results in games:
        for kind, each in zip(("score", "points"), results, strict=True):
            found.setdefault(f"first_player_{kind}", []).append(each[starter])
            for side, name in enumerate(dealt):
                found.setdefault(f"side_{side + 1}_{kind}", []).append(each[side])
                found.setdefault(f"faction.{name}.{kind}", []).append(each[side])
    return {name: float(np.mean(values)) for name, values in found.items()}
