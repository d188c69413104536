"""What a net is told of a plain view, and that the way in which a round is cut up changes nothing."""

import re
from itertools import chain, product

import numpy as np
import pytest

from ballast.sim.errors import CodeFailed
from ballast.strategies.training import school
from ballast.strategies.training.network import slots
from ballast.strategies.training.network.facts import Reader
from ballast.strategies.training.network.net import MOST_FACTS, SLOTS, Net
from ballast.strategies.training.network.practice import Drill, Stakes
from ballast.strategies.training.network.shifts import Rota, Shift
from ballast.strategies.training.network.slots import slot_of
from ballast.strategies.training.orders import Order
from tests.strategies.learners import arena_of, saved
from tests.studying import EXAMPLES


def numbers(packed):
    return np.frombuffer(packed, np.int32).tolist()


def facts_of(view):
    """For the second of three sides, without the fact that says so."""
    return numbers(Reader(1, 3, False).facts({"x": view})[0])[1:]


def number(size, *path):
    return [slot_of(("x", *path), shift, False, size >> shift) for shift in range(max(1, size.bit_length()))]


def name(text, *path):
    return [slot_of(("x", *path), text)]


SEATS = [("seat", 2), ("seat", 0), ("seat", 1)]


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (1, [number(1)]),
        (True, [name("True")]),
        (1.0, [number(16)]),
        (None, [name("None")]),
        ([], [number(0, "length")]),
        (["a", "a"], [number(2, "length"), name("a", 0), name("a", 1), name("a", "holds", 1), name("a", "holds", 2)]),
        ((5, 2), [number(2, "length"), number(5, 0), number(2, 1), name("5", "holds", 1), name("2", "holds", 1)]),
        ([True, 1], [number(2, "length"), name("True", 0), number(1, 1)]),
        ([4, None, "b"],
         [number(3, "length"), number(4, SEATS[0]), number(4, 0), name("None", SEATS[1]), name("b", SEATS[2])]),
        ({1: 7, "3": 0}, [number(7, SEATS[0]), number(0, SEATS[2])]),
        ({1: 7, 4: 0}, [number(7, 1), number(0, 4)]),
    ],
)  # fmt: skip
def test_the_facts_are_those_that_stored_bots_were_trained_on(view, expected):
    assert facts_of(view) == facts_of(view) == list(chain(*expected))


def test_a_long_list_counts_by_place_only_at_its_start_and_a_long_view_is_cut(monkeypatch):
    monkeypatch.setattr(slots, "_CACHED", 10)  # so that all is forgotten between the two
    places, held = (name("a", at) for at in range(64)), (name("a", "holds", times) for times in range(1, 71))
    assert facts_of(["a"] * 70) == list(chain(number(70, "length"), *places, *held))
    assert len(facts_of(["a"] * 2000)) == MOST_FACTS - 36


def test_it_recalls_its_last_actions_and_the_last_facts_that_it_sees_no_longer():
    reader, lost = Reader(0, 2, True), []
    for turn in range(20):
        seen, gone, done = reader.facts({"same": "a", "x": f"t{turn}", "y": f"t{turn}"})
        assert numbers(gone) == lost[-32:]
        assert numbers(done) == [slot_of("its own action", ago, f"go {turn - 1 - ago}") for ago in range(min(turn, 3))]
        reader.remember(seen, gone, f"go {turn}")
        lost += [SLOTS - slot_of((key,), f"t{turn}") for key in "xy"]


@pytest.mark.parametrize(
    ("cores", "learning", "games"),
    [(1, 1, [30]), (2, 0, [15, 15]), (2, 1, [20, 10]), (3, 6, [15, 15, 0]), (64, 0, [8, 7, 7, 8])],
)
def test_whoever_learns_plays_fewer_games_and_each_game_is_played_once(cores, learning, games):
    rota = Rota()
    rota.note([Shift(None, [], (learning, 3))])
    shifts = [
        job.arguments for job in rota.jobs(None, print, [Drill(None, None, None, n, 10) for n in range(3)], cores)
    ]
    assert [learn for learn, _ in shifts] == [*[None] * (len(games) - 1), print]
    assert [sum(len(each.part) for each in drills) for _, drills in shifts] == games
    played = [(each.seed, game) for _, drills in shifts for each in drills for game in each.part]
    assert played == [divmod(game, 10) for game in range(30)]


@pytest.mark.parametrize("game", ["auction.py", "kuhn_poker.py"])
def test_the_cores_change_no_weight(monkeypatch, game):
    monkeypatch.setattr(school, "cache_root", lambda: None)
    order, texts = Order.alone(arena_of(EXAMPLES / game, {}), "trained:effort=0.002,base=none", 1), set()
    for cores in (1, 3):
        (own := school.School(cores=lambda cores=cores: cores)).ensure([order])
        texts.add(own.ready[order.key].text)
    assert len(texts) == 1


# Now and then both sides choose at once.
SELDOM = """
import ballast

class Seldom(ballast.Simultaneous):
    def __init__(self, rules, first, random):
        self.choosers = [1, 2] if random.random() < 0.08 else [first]

    def legal(self, side):
        return ["go left", "go right"]

    def play(self, actions, random):
        self.turns += 1
        self.finish(1, "gone")

    def view(self, side):
        return {}

GAME = ballast.PlainGame(
    name="seldom", title="Seldom", rules=ballast.Rules, verbs=("go",), reasons={"gone": "Gone."}, has_chance=True,
    start=Seldom,
)
"""


def first_round(arena, seed, cores):
    jobs = Rota().jobs(arena, None, [Drill(Net.fresh(0), None, Stakes(), seed, 24)], cores)
    return [practice for job in jobs for practice in job.run().practices]


def test_the_cores_do_not_change_whether_sides_are_seen_to_choose_at_once(tmp_path):
    arena = arena_of(saved(tmp_path, SELDOM), {})
    alone, cut = ([any(each.at_once for each in first_round(arena, seed, n)) for seed in range(8)] for n in (1, 4))
    assert alone == cut and set(alone) == {False, True}


def test_the_cores_do_not_change_the_game_that_an_error_names(tmp_path):
    arena, texts = arena_of(saved(tmp_path, SELDOM.replace("+= 1", "+= 1 // (2 - len(actions))")), {}), []
    for seed, cores in product(range(4), (1, 4)):
        with pytest.raises(CodeFailed) as failure:
            first_round(arena, seed, cores)
        texts.append(str(failure.value))
    assert texts[::2] == texts[1::2]
    assert max(int(re.search(r"game (\d+) of a training", each)[1]) for each in texts) >= 6  # past the first shift
