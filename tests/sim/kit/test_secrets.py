"""What a side sees and imagines in a game made with the kit does not depend on what is hidden from it."""

import copy
from pathlib import Path
from random import Random

import pytest

import ballast
from ballast.experiments.checking import Doubt, check_file
from ballast.sim.engine.sealed import Sealed
from ballast.sim.kit.holdings import held_by
from ballast.strategies.contract import Breach
from tests.sim.kit import bazaar
from tests.sim.kit.bazaar import GAME, OMENS, Bazaar, BazaarRules, Bids

SOURCE = Path(bazaar.__file__).read_text(encoding="utf-8")


def positions(games=10):
    for seed in range(games):
        random = Random(seed)
        position = Bazaar(BazaarRules(), seed % 3 + 1, random)
        while not position.ending:
            yield position
            position.play(random.choice(position.legal()), random)


def with_other_secrets(position, side, random):
    """Made without the kit's own dealing."""
    other, rivals = copy.deepcopy(position), [each for each in position.sides if each != side]
    slots = [(pile, at) for pile in (other.deck, *map(other.hand.get, rivals)) for at in range(len(pile))]
    slots += [(other.spent, at) for at in range(len(other.spent) - 1)]
    for (pile, at), card in zip(slots, random.sample([pile[at] for pile, at in slots], len(slots)), strict=True):
        pile[at] = card
    for pile in (other.omens, *other.charms.values()):
        random.shuffle(pile)
    for rival in rivals:
        other.cup[rival], other.purse[rival] = [random.randint(1, 6), 6], random.randint(1, 6)
    return other


def test_neither_views_nor_pictures_nor_imagined_positions_depend_on_secrets():
    for number, position in enumerate(positions()):
        for side in position.sides:
            other = with_other_secrets(position, side, Random(number))
            assert vars(other) != vars(position)
            assert (other.view(side), other.scene(side)) == (position.view(side), position.scene(side))
            twin = position.imagine(side, Random(number))
            assert vars(twin) == vars(other.imagine(side, Random(number)))
            assert twin.view(side) == position.view(side)


def test_cards_stay_where_they_could_be_and_all_that_is_hidden_varies():
    def wares(position):
        return sorted(position.deck + position.spent + [card for hand in position.hand.values() for card in hand])

    position = next(each for each in positions() if len(each.spent) > 1 and each.round == 2)
    twins = [position.imagine(1, Random(seed)) for seed in range(30)]
    for twin in twins:
        assert wares(twin) == wares(position) and sorted(twin.omens) == sorted(position.omens)
        assert all(sorted(twin.charms[side]) == sorted(position.charms[side]) for side in position.sides)
        assert (twin.hand[1], twin.cup[1], twin.purse[1]) == (position.hand[1], position.cup[1], position.purse[1])
    for name in ("hand", "cup", "purse", "charms"):
        assert len({repr(getattr(twin, name)[3]) for twin in twins}) > 1
    assert len({twin.spent[0] for twin in twins}) > 1 and {twin.omens[-1] for twin in twins} <= set(OMENS)


def test_a_guess_is_given_a_position_with_no_secret_in_it():
    class Peeking(Bazaar):
        purse = ballast.Counter(
            each=True, seen_by="owner", guess=lambda at, side, _: at.purse[side] + sum(at.cup[side])
        )

    twin = Peeking(BazaarRules(), 1, Random(1)).imagine(1, Random(2))
    assert [twin.purse[side] for side in (2, 3)] == [sum(twin.cup[side]) for side in (2, 3)]


def test_a_view_counts_rivals_round_the_table():
    position = Bazaar(BazaarRules(), 3, Random(1))
    position.points, position.stall[1] = {1: 10, 2: 20, 3: 30}, ["b", "a"]
    view = position.view(2)
    assert view.pop("hand") == sorted(card.name for card in position.hand[2])
    assert (view.pop("cup"), view.pop("purse")) == (sorted(position.cup[2]), position.purse[2])
    rival = {"hand": 2, "charms": 3, "stall": [], "cup": 2}
    assert view == {
        "round": 1, "seat": 3, "charms": 3, "stall": [], "points": 20, "deck": 6, "spent": {"size": 0, "top": None},
        "omens": 12, "weather": None, "rivals": [rival | {"points": 30}, rival | {"stall": ["a", "b"], "points": 10}],
    }  # fmt: skip


def test_copies_and_views_share_nothing_with_the_position():
    position = Bazaar(BazaarRules(), 1, Random(1))
    position.weather = {"cells": ["a1"]}
    position.counts["sales"] += 1
    before = repr(vars(position))
    position.view(1)["weather"]["cells"].clear()
    for twin in (copy.deepcopy(position), position.imagine(1, Random(1))):
        twin.weather["cells"].clear()
        twin.counts["sales"] += 1
        while not twin.ending:
            twin.play(twin.legal()[0], Random(1))
    assert repr(vars(position)) == before


def test_the_game_hides_what_its_parts_hide():
    class Open(ballast.Kit, ballast.Position):
        row = ballast.Pile()

    declared = {key: value for key, value in vars(GAME).items() if key not in ("start", "hides")}
    assert GAME.hides and not ballast.PlainGame(**declared, start=Open).hides


def test_a_side_holds_what_is_in_its_own_piles():
    position = Bids(BazaarRules(), 1, Random(1))
    position.hand[2], position.shown[2] = [bazaar.WARES[0]] * 2, [7]
    assert held_by(position, 2) == held_by(Sealed(position, 1, 3), 2) == ["Old Mill", "Old Mill", "7"]
    assert held_by(object(), 1) == []


def checked(tmp_path, text):
    (tmp_path / "game.py").write_text(text, encoding="utf-8")
    return list(check_file(str(tmp_path / "game.py"), None, [], 3))


@pytest.mark.parametrize("start", ["Bazaar", "Bids"])
def test_the_check_finds_no_secret(tmp_path, start):
    lines = checked(tmp_path, SOURCE.replace("start=Bazaar", f"start={start}"))
    assert "no hand, deck or sealed choice" in lines[-2] and not any(isinstance(line, Doubt) for line in lines)


def test_the_check_finds_a_hand_whose_undealt_cards_are_in_no_pile(tmp_path):
    text = SOURCE.replace("start=Bazaar", "start=Bids").replace("return 3", "return 2")
    dealt = "self.draw(self.deck, self.hand[side], 3)"
    with pytest.raises(Breach, match=r"game\.py, line \d+: .*`self\.hand\[\d\]`.*the same `back`"):
        checked(tmp_path, text.replace(dealt, f"{dealt}\n        self.deck = []"))


def test_a_class_that_was_refused_does_not_hide_the_kit_of_later_games():
    with pytest.raises(ballast.InputError, match="no `__init__`") as kept_alive:

        class Refused(ballast.Kit, ballast.Position):
            def __init__(self):
                pass

    class Later(Bids):
        pass

    position = Later(BazaarRules(), 1, Random(1))
    assert held_by(position, 1) and kept_alive.value
