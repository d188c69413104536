"""The kit's helpers, and what it says of an author's mistakes."""

import copy
from dataclasses import replace
from functools import cached_property
from random import Random

import pytest

import ballast
from ballast import Counter, Dice, Fact, InputError, Pile
from tests.sim.kit.bazaar import GAME, WARES, Bazaar, BazaarRules


@pytest.fixture
def position():
    return Bazaar(BazaarRules(), 3, Random(1))


def test_a_deck_has_each_cards_copies(position):
    deck = position.shuffled(WARES, Random(1))
    assert [deck.count(card) for card in WARES] == [2, 2, 2, 2, 4]


def test_drawing_reshuffles_only_when_it_must_and_stops_when_nothing_is_left(position):
    deck, hand, spent = [1, 2], [], [3, 4]
    position.draw(deck, hand, 2, reshuffle=spent, random=Random(1))
    assert (hand, spent) == ([2, 1], [3, 4])
    position.draw(deck, hand, 5, reshuffle=spent, random=Random(1))
    assert (deck, sorted(hand), spent) == ([], [1, 2, 3, 4], [])


@pytest.mark.parametrize(
    ("action", "name"),
    [("buy Old", "Old"), ("buy Old Mill", "Old Mill"), ("put Old Mill on Well", "Old Mill"), ('buy "Ива"', '"Ива"')],
)
def test_the_card_that_an_action_names_is_found(position, action, name):
    pile = list(WARES)
    assert position.named(pile, action).name == position.take(pile, action).name == name
    assert [card.name for card in pile] == [card.name for card in WARES if card.name != name]


def test_dice_that_are_kept_are_not_rolled(position):
    rolls = [position.roll("cup", Random(seed), 2, keep=[6]) for seed in range(40)]
    assert {tuple(roll) for roll in rolls} == {(6, face) for face in range(1, 7)} and position.cup[2] == rolls[-1]
    assert [len(position.roll("cup", Random(1), 2, count=count)) for count in (0, 5)] == [0, 5]


def test_the_turn_goes_round_the_table(position):
    seen = [(position.end_turn(), position.player, position.round)[1:] for _ in range(4)]
    assert seen == [(1, 1), (2, 1), (3, 2), (1, 2)]


@pytest.mark.parametrize(
    ("points", "ties", "winners"),
    [((1, 5, 2), (9, 0, 0), (2,)), ((5, 5, 2), (1, 0, 9), (1,)), ((5, 5, 2), None, (1, 2)), ((2, 2, 2), None, None)],
)
def test_the_most_points_win(position, points, ties, winners):
    position.finish_by_points("dusk", dict(enumerate(points, 1)), ties and dict(enumerate(ties, 1)))
    assert position.ending[1] == winners and position._final[1] == __file__


def test_partners_add_their_points():
    class Pairs(BazaarRules):
        def teams(self):
            return [[1, 3], [2]]

    position = Bazaar(Pairs(), 1, Random(1))
    position.finish_by_points("dusk", {1: 3, 2: 5, 3: 3})
    assert position.ending[1] == (1, 3)


def game_with(*bases, **parts):
    return type("Game", bases or (ballast.Kit, ballast.Position), dict.fromkeys(("setup", "legal", "play"), id) | parts)


def with_cached_value():
    position = type("Game", (Bazaar,), {"best": cached_property(lambda at: at.deck[-1])})(BazaarRules(), 1, Random(1))
    return position.best, position.imagine(1, Random(1))


MISTAKES = {
    "`self.secret` is not declared": lambda at: setattr(at, "secret", 1),
    "Did you mean `points`": lambda at: setattr(at, "point", 1),
    "`self.best` is not declared": lambda at: with_cached_value(),
    "each side has its own `points`": lambda at: setattr(at, "points", 0),
    "the very same `hand`": lambda at: setattr(at, "hand", dict.fromkeys(at.sides, at.deck)),
    "`self.deck` holds .* which can be changed": lambda at: (at.deck.append({}), copy.deepcopy(at)),
    "`self.weather` holds .* which can be changed": lambda at: (setattr(at, "weather", Random()), copy.deepcopy(at)),
    "a Pile is a list": lambda at: (setattr(at, "deck", WARES), copy.deepcopy(at)),
    "Say whose it is": lambda at: at.draw(at.deck, at.hand),
    "needs random=random": lambda at: at.draw(at.deck, at.spent, reshuffle=at.spent),
    "names no card of the pile": lambda at: at.take(list(WARES), "buy Oldest"),
    "Did you mean 'cup'": lambda at: at.roll("cups", Random(1), 1),
    "needs a side from 1 to 3": lambda at: at.roll("cup", Random(1)),
    "a number for each side": lambda at: at.finish_by_points("dusk", [1, 2, 3]),
    "seen_by cannot be 'me'": lambda at: Pile(seen_by="me"),
    "has no owner": lambda at: Dice(seen_by="owner"),
    "faces cannot be 0": lambda at: Dice(2, 0),
    "needs a `guess`": lambda at: Counter(seen_by="nobody"),
    "use a Fact": lambda at: Counter("dawn"),
    "needs its brackets": lambda at: game_with(deck=Pile),
    "cannot be named `draw`": lambda at: game_with(draw=Pile()),
    "cannot be named `player`": lambda at: game_with(player=Fact()),
    "`one` needs a `back`": lambda at: game_with(one=Pile(seen_by="nobody"), two=Pile(seen_by="nobody")),
    "`hand` needs a `back`": lambda at: game_with(hand=Pile(each=True, seen_by="owner")),
    "no `__init__`": lambda at: game_with(__init__=id),
    r"Game\(ballast.Kit, ballast.Position\)": lambda at: game_with(ballast.Kit)(at.rules, 1, Random(1)),
    "must also subclass ballast.Kit": lambda at: replace(GAME, start=game_with(ballast.Position, deck=Pile())),
    "from `omens` to `hand`, so both need": lambda at: at.draw(at.omens, at.hand[1]),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(position, message):
    with pytest.raises(InputError, match=message):
        MISTAKES[message](position)
