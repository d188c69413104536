"""The texts of small games with secrets. Each is right as it stands, and tests edit faults into it."""

CARDS = """
import copy
import ballast

class Tricks(ballast.Position):
    '''Each side plays a card and draws one, and the higher card of a pair scores.'''

    def __init__(self, rules, first, random):
        self.deck = list(range(1, 31))
        random.shuffle(self.deck)
        self.hands = {side: [self.deck.pop() for _ in range(4)] for side in (1, 2)}
        self.player, self.led, self.points, self.history = first, None, {1: 0, 2: 0}, []

    def legal(self):
        return [f"play {card}" for card in sorted(self.hands[self.player])]

    def play(self, action, random):
        card, me = int(action.split()[1]), self.player
        self.hands[me].remove(card)
        self.hands[me].append(self.deck.pop())
        self.history.append(card)
        if self.led:
            self.points[me if card > self.led else 3 - me] += 1
        self.led, self.player, self.turns = None if self.led else card, 3 - me, self.turns + 1
        if self.turns == 14:
            self.finish(max(self.points, key=self.points.get), "points")

    def view(self, side):
        return {"hand": sorted(self.hands[side]), "led": self.led, "points": self.points}

    def imagine(self, side, random):
        twin = copy.deepcopy(self)
        unseen = twin.deck + twin.hands[3 - side]
        random.shuffle(unseen)
        twin.hands[3 - side], twin.deck = unseen[:4], unseen[4:]
        return twin

GAME = ballast.PlainGame(
    name="tricks", title="Tricks", rules=ballast.Rules, verbs=("play",), reasons={"points": "Most points."},
    has_chance=True, hides=True, start=Tricks,
)
"""

BIDS = """
import copy
import ballast

class Bids(ballast.Position):
    '''One side bids in secret and then the other, three times.'''

    def __init__(self, rules, first, random):
        self.player, self.bid, self.coins, self.lead = first, None, {1: 6, 2: 6}, 0

    def legal(self):
        return [f"bid {coins}" for coins in range(self.coins[self.player] + 1)]

    def play(self, action, random):
        coins, me = int(action.split()[1]), self.player
        self.player, self.turns = 3 - me, self.turns + 1
        if self.bid is None:
            self.bid = coins
            return
        self.lead += ((coins > self.bid) - (coins < self.bid)) * (1 if me == 1 else -1)
        self.coins[me] -= coins
        self.coins[3 - me] -= self.bid
        self.bid = None
        if self.turns == 6:
            self.finish(1 if self.lead > 0 else 2 if self.lead else None, "lots")

    def view(self, side):
        return {"coins": self.coins, "lead": self.lead}

    def imagine(self, side, random):
        twin = copy.deepcopy(self)
        if self.bid is not None:
            twin.bid = random.randint(0, self.coins[3 - side])
        return twin

GAME = ballast.PlainGame(
    name="bids", title="Bids", rules=ballast.Rules, verbs=("bid",), reasons={"lots": "Most lots."},
    has_chance=False, hides=True, start=Bids,
)
"""

# It hides nothing: the cards are drawn at random as they are needed.
MARKET = """
import ballast

class Market(ballast.Position):
    '''A side takes the card on offer, or a blind one, or builds. The die and the buildings are not in the view.'''

    def __init__(self, rules, first, random):
        self.pile = list(range(1, 21))
        random.shuffle(self.pile)
        self.player, self.points, self.mills, self.log, self.taken = first, [0, 0], [0, 0], [], 0
        self.offer = self.draw(random)

    def draw(self, random):
        return self.pile.pop(random.randrange(len(self.pile)))

    def legal(self):
        return ["take offer", "take blind", "build north", "build south"]

    def play(self, action, random):
        me = self.player - 1
        self.log.append(action)
        if action == "take offer":
            self.points[me] += self.offer
            self.offer = self.draw(random)
        elif action == "take blind":
            self.points[me] += self.draw(random)
        else:
            self.mills[me] += 1
        self.die = random.randint(1, 6)
        self.player, self.turns = 2 - me, self.turns + 1
        if self.turns == 12:
            self.finish(1 + (self.points[1] + 9 * self.mills[1] > self.points[0] + 9 * self.mills[0]), "points")

    def view(self, side):
        return {"offer": self.offer, "points": self.points}

GAME = ballast.PlainGame(
    name="market", title="Market", rules=ballast.Rules, verbs=("take", "build"), reasons={"points": "Most points."},
    has_chance=True, start=Market,
)
"""

COMPILED = """
from typing import Annotated
import numpy as np
import ballast
from ballast import kernel, layout

class Clans(ballast.Rules):
    factions: Annotated[tuple[str, ...], ballast.Factions("elves", "orcs", "trolls")] = ()

PUBLIC = layout(status=ballast.STATUS, points=(np.int32, (2,)), deck=(np.int32, (4,)))

@kernel
def start(state, rules, chance):
    for side in range(2):
        state.private[side].card = ballast.below(chance, 6)
        ballast.ask(state.public.status, side)
    for card in range(4):
        state.public.deck[card] = card + 1
    ballast.shuffle(chance, state.public.deck, 4)

@kernel
def legal(state, rules, actions):
    count = 2 + rules.factions[state.public.status.player]
    for bid in range(count):
        actions[bid] = ballast.make_action(0, bid, 0)
    return count

@kernel
def resolve(state, rules, actions, chance, tally):
    status = state.public.status
    lead = ballast.subject_of(actions[0]) + state.private[0].card - ballast.subject_of(actions[1])
    state.public.points[int(lead < state.private[1].card)] += 1
    status.turns += 2
    if status.turns == 6:
        ballast.finish(status, ballast.Outcome.WIN, int(state.public.points[1] > 1), 0)
    else:
        ballast.ask(status, 0)
        ballast.ask(status, 1)

@kernel
def sample(public, private, rules, stream, state):
    ballast.copy_record(state.public, public)
    state.private[public.status.player].card = private.card
    state.private[1 - public.status.player].card = ballast.below(stream, 6)

GAME = ballast.Game(
    name="clans", title="Clans", rules=Clans, verbs=("bid",), reasons={"points": "Most points."}, has_chance=True,
    state=ballast.state_layout(PUBLIC, layout(card=np.int32), 2), max_actions=4,
    start=start, legal=legal, resolve=resolve, sample=sample,
    spell=lambda action, rules: f"bid {ballast.split_action(action)[1]}",
    view=lambda public, private, side, rules: {"card": int(private.card), "points": public.points.tolist()},
)
"""
