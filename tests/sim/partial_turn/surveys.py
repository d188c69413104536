"""What surveys are checked with: a search that shares no code with them, and doing as a warning says."""

import random
import re
from collections import Counter
from itertools import combinations, product

import ballast
from ballast.sim.errors import InputError
from ballast.sim.games.partial_turn.cards import CARD_NAMES
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.survey import places_on
from tests.sim.partial_turn.positions import deck_of, drawn, play

RIVER = drawn("..2..#.. ........ .^^...#. ....^... ~~.~~~.~ ........ .#..^^.. ...#.... .^....#. ......1. ........")
OPEN = drawn("..2..#.. ........ .^....#. ....^... ~..~~..~ ........ .#..^^.. ...#.... .^....#. ........ .....#1.")
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CARDS = ["move1", "move2", "move3", "left1", "left3", "right1", "right2", "uturn", "shield", "fire"]


def rules_of(keys):
    return build(PartialTurnRules, read_layer(PartialTurnRules, keys))


def faults(keys):
    return {(each.kind, *each.sides): each.text for each in GAME.survey(rules_of(keys)).faults}


class Plain:
    """One unit on the map's text, driven a point at a time. A pose is a column, a row from the top and a facing."""

    def __init__(self, keys):
        self.rules = rules_of(keys)
        rows = keys["map"].split()
        self.places, self.reach = places_on(rows), keys.get("shot.range") or 99
        self.signs = {place: rows[place[1]][place[0]] for place in self.places.values()}
        self.deck = list(Counter(dict(zip(CARD_NAMES, self.rules.copies(), strict=True))).elements())

    def flag(self, side):
        return next(place for place, sign in self.signs.items() if sign == str(side))

    def placings(self, side):
        x, y = self.flag(side)
        near = product((x - 1, x, x + 1), (y - 1, y, y + 1), range(4))
        return {pose for pose in near if self.signs.get(pose[:2], "#") in ".^"}

    def after(self, poses, card):
        for _ in range(int(card[-1]) if card[-1].isdigit() else 1):
            turn = {"left": -1, "righ": 1, "utur": 2}.get(card[:4], 0)
            ways = (1, -1) if card.startswith("move") else (0,)
            more = {(x + w * STEPS[f][0], y + w * STEPS[f][1], (f + turn) % 4) for x, y, f in poses for w in ways}
            poses = poses | {pose for pose in more if self.signs.get(pose[:2], "#") in ".^"}
        return poses

    def hits(self, pose, target):
        x, y, facing = pose
        for _ in range(self.reach):
            x, y = x + STEPS[facing][0], y + STEPS[facing][1]
            if (x, y) == target or self.signs.get((x, y), "#") not in ".~":
                break
        return (x, y) == target

    def distance(self, side, rival):
        poses, cards = self.placings(side), 1
        while not any(self.hits(pose, self.flag(rival)) for pose in poses):
            if (more := set().union(*(self.after(poses, card) for card in set(self.deck)))) == poses:
                return None
            poses, cards = more, cards + 1
        return cards

    def shoots(self, poses, hand, allowance, target):
        if "fire" not in hand or not allowance:
            return False
        return any(self.hits(pose, target) for pose in poses) or any(
            self.shoots(self.after(poses, card), hand[:place] + hand[place + 1 :], allowance - 1, target)
            for place, card in enumerate(hand)
            if card != "fire" and card not in hand[:place]
        )

    def hands(self, side):
        given = [own.opening_card for own in self.rules.terms()]
        pool = list((Counter(self.deck) - Counter(given)).elements())
        own = tuple(filter(None, [given[side - 1]]))
        return Counter(own + hand for hand in combinations(pool, self.rules.hand.opening - len(own)))


def random_keys(seed, units=1):
    luck = random.Random(seed)
    while True:
        width, height, sides = luck.randint(3, 6), luck.randint(4, 7), luck.choice(["12", "12", "123"])
        signs = luck.choices("......^^~#", k=width * height)
        for side, cell in zip(sides, luck.sample(range(len(signs)), len(sides)), strict=True):
            signs[cell] = side
        deck = ["fire", "fire", *luck.choices(CARDS, k=8)]
        keys = {
            "map": "".join("".join(signs[row * width : (row + 1) * width]) + "\n" for row in range(height)),
            "units": units,
            "shot.range": luck.choice([None, None, 1, 2]),
            "hand.opening": luck.randint(2, 5 if len(sides) == 2 else 3),
            "turn.max_cards": luck.randint(2, 4),
            "sides.1.opening_card": luck.choice([None, None, *deck[1:3]]),
        } | deck_of(deck)
        try:
            rules_of(keys)
        except InputError:
            continue
        return keys


def told_shot(text):
    """The placing, the cards with the cell or facing that each leads to, and the firing cell, as a warning has them."""
    cell, facing = re.search(r"places a unit on (\w+) facing (\w)", text).groups()
    legs = re.findall(r"(\w+) to (drive to|back up to|face) (\w+)", text)
    return cell, facing, legs, re.search(r"fire from (\w+)", text)[1]


def follow(keys, side, text, target=None):
    """Deal the cards that a warning names and do as it says. The other units try every placing."""
    cell, facing, legs, firing = told_shot(text)
    cards, plain = Counter([*(card for card, *_ in legs), "fire"]), Plain(keys)
    names = {place: name for name, place in plain.places.items()}
    bases = [sorted({names[pose[:2]] for pose in plain.placings(each + 1)}) for each in range(plain.rules.side_count())]
    must = [{cell, target} & set(base) for base in bases]
    choices = [
        [each for each in combinations(base, keys.get("units", 2)) if wanted <= set(each)]
        for base, wanted in zip(bases, must, strict=True)
    ]

    def dealt(seed, places):
        table, waiting = ballast.new_game("partial-turn", keys, seed, side), [list(each) for each in places]
        while any(waiting):
            table.play(f"place {waiting[table.player - 1].pop()} {facing}")
        return table

    first = [each[0] for each in choices]
    seed = next(seed for seed in range(2000) if cards <= Counter(dealt(seed, first).view(side)["hand"]))
    for places in product(*choices):
        table = dealt(seed, places)
        if _drive(table, side, cell, legs) == firing and f"fire {firing}" in play(table, "play fire").legal():
            before = table.view(side)["units"]
            after = play(table, f"fire {firing}").view(side)
            if target in before.keys() - after["units"].keys() if target else after["out"]:
                return after
    raise AssertionError(f"This cannot be played: {text}")


def _drive(table, side, cell, legs):
    for card, how, end in legs:
        table.play(f"play {card}")
        while (cell != end) if how != "face" else (table.view(side)["units"][cell]["facing"] != end[0]):
            action = f"{ {'face': 'turn', 'drive to': 'forward', 'back up to': 'back'}[how] } {cell}"
            if action not in table.legal():
                return None
            before = set(table.view(side)["units"])
            cell = next(iter(play(table, action).view(side)["units"].keys() - before), cell)
    return cell
