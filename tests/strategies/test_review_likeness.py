"""The nearest bot, for records that bots made and that pass for people's."""

from dataclasses import replace

import numpy as np
import pytest

from ballast.sim.errors import InputError
from ballast.strategies.catalogue import Origin, find_bot, find_roster, origin_of
from ballast.strategies.review import watching
from ballast.strategies.review.intervals import rate_of
from ballast.strategies.review.likeness import Likeness, candidates, nearest_bots
from benchmarks.posing import posed
from tests.studying import EXAMPLES

KUHN, PIG = (origin_of(EXAMPLES / f"{name}.py") for name in ("kuhn_poker", "pig"))

# Twelve numbers are offered, and the game says nothing of which is good.
PICKS = """
import ballast

class Picks(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.taken = first, []
    def legal(self):
        return [f"take {number}" for number in range(12) if number not in self.taken]
    def play(self, action, random):
        self.taken.append(int(action.split()[1]))
        if len(self.taken) == AT_ONCE:
            self.taken, self.turns, self.player = [], self.turns + 1, 3 - self.player
        if self.turns == 10:
            self.finish(None, "over")
    def view(self, side):
        return {"turn": self.turns}

def low(legal): return legal[0]
def high(legal): return legal[-1]
def second(legal, view): return legal[len(legal) // 12]
def faithful(legal, random, memory): return memory.setdefault("own", random.choice(legal[:3]))

GAME = ballast.PlainGame(
    name="picks", title="Picks", rules=ballast.Rules, verbs=("take",), reasons={"over": "Over."}, has_chance=False,
    start=Picks,
)
BOTS, STYLES = [low, high, second, faithful], ["high"]
LEVELS = {"novice": "low:blunder=0.5", "expert": "low"}
"""


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(watching, "_WORK", 60_000)


def picks(tmp_path, at_once=1):
    (path := tmp_path / "picks.py").write_text(f"{PICKS}\nAT_ONCE = {at_once}\n", encoding="utf-8")
    return origin_of(path)


def games(origin, bot, count=20, **more):
    return [posed(origin, [bot], seed, **more) for seed in range(count)]


def test_the_candidates_are_each_way_of_playing_once():
    assert candidates(find_roster("partial-turn")) == [
        "novice",
        "casual",
        "expert",
        "rusher",
        "hunter",
        "camper",
        "random",
    ]
    ladder = ["equilibrium:blunder=0.3", "equilibrium:blunder=0.1", "equilibrium"]
    assert candidates(find_roster(KUHN)) == [*ladder, "maniac", "random"]
    searching = ["search:blunder=0.3", "search:blunder=0.1", "search", "random"]
    assert candidates(find_roster(EXAMPLES / "tic_tac_toe.py")) == searching


@pytest.mark.parametrize("bot", candidates(find_roster(PIG)))
def test_the_bot_that_made_the_records_is_picked(bot):
    likeness = nearest_bots(PIG, games(PIG, bot))
    assert likeness.candidates[0].spec == bot and likeness.candidates[0].is_near
    assert likeness.beats_chance == (bot != "random") and likeness.games == 20
    assert [each.likelihood for each in likeness.candidates] == sorted(e.likelihood for e in likeness.candidates)[::-1]


@pytest.mark.parametrize(("game", "bot"), [("naval", "turtle"), ("naval", "admiral"), ("partial-turn", "hunter")])
def test_a_bundled_style_is_picked_from_unfinished_games(game, bot):
    best, second, *_ = nearest_bots(Origin(game), games(Origin(game), bot, 6, longest=160)).candidates
    assert best.spec == bot and best.likelihood > second.likelihood


def test_a_blunder_rate_is_fitted_and_its_spec_names_a_bot():
    fitted = nearest_bots(PIG, games(PIG, "heuristic:blunder=0.5")).fitted
    assert 0.3 < fitted.rate.low < 0.5 < fitted.rate.high < 0.7
    assert find_bot(find_roster(PIG), fitted.spec).options.blunder == round(fitted.rate.value, 2)


def test_another_idea_is_no_blunder():
    best = nearest_bots(PIG, games(PIG, "heuristic:hold=13")).candidates[0]
    assert best.spec == "heuristic" and best.agreement.high < 0.9


def test_people_whom_no_bot_foretells_well_are_not_simply_given_the_blunderiest(tmp_path):
    origin = picks(tmp_path)
    best, *others = nearest_bots(
        origin, games(origin, "high:blunder=0.7"), ["novice", "expert", "high", "random"]
    ).candidates
    assert best.spec == "high" and not any(each.is_near for each in others)
    assert best.agreement.low < 0.3 + 0.7 / 12 < best.agreement.high


def test_the_same_turn_in_another_order_is_no_blunder(tmp_path):
    origin = picks(tmp_path, at_once=2)
    likeness = nearest_bots(origin, games(origin, "second", 8), ["novice", "expert"])
    assert likeness.candidates[0].spec == "expert" and likeness.fitted.rate.value == 0
    assert likeness.candidates[0].agreement.value == 0.5


def test_a_bot_takes_up_the_plan_that_the_person_follows(tmp_path):
    """It sticks to one of three numbers, so a memory that was left alone would agree a third of the time."""
    origin = picks(tmp_path)
    (best,) = nearest_bots(origin, games(origin, "faithful", 10), ["faithful"]).candidates
    assert best.agreement.value > 0.6


def test_only_a_persons_own_choices_count():
    records = [posed(PIG, ["heuristic", "random"], seed, people=[1]) for seed in range(5)]
    assert nearest_bots(PIG, records, ["heuristic"]).candidates[0].agreement.value == 1
    for change in ({"hinted": True}, {"by": "bot"}, {"turn": 0}):
        aided = [replace(each, steps=[replace(step, **change) for step in each.steps]) for each in records]
        assert nearest_bots(PIG, aided) == Likeness((), 0, 0) == nearest_bots(PIG, [])


def test_each_record_is_shadowed_under_its_own_rules():
    records = [posed(PIG, ["heuristic"], goal, {"goal": goal}) for goal in (7, 30, 55, 100)]
    assert nearest_bots(PIG, records, ["heuristic"]).candidates[0].agreement.value == 1


def test_one_game_tells_no_bot_from_another():
    likeness = nearest_bots(PIG, games(PIG, "heuristic", 1))
    assert all(each.is_near and (each.agreement.low, each.agreement.high) == (0, 1) for each in likeness.candidates)


def test_a_game_and_not_a_choice_is_the_unit():
    tries = np.full(20, 100)
    alike, apart = rate_of(np.tile([45, 55], 10), tries), rate_of(np.tile([0, 100], 10), tries)
    assert 0.47 < alike.low < alike.high < 0.53 and apart.low < 0.28 and apart.high > 0.72


@pytest.mark.parametrize(("game", "rules"), [("auction.py", {"prizes": 2}), ("kuhn_poker.py", None)])
def test_a_seed_gives_one_result(game, rules):
    origin, heard = origin_of(EXAMPLES / game), []
    records, specs = games(origin, "random", 4, rules=rules), ["search:budget=8", "random"]
    assert nearest_bots(origin, records, specs, progress=heard.append) == nearest_bots(origin, records, specs)
    assert heard == [0.25, 0.5, 0.75, 1]


def test_bad_input_is_named():
    records = games(KUHN, "maniac", 2)
    with pytest.raises(InputError, match="Unknown bot 'nobody'"):
        nearest_bots(KUHN, records, ["nobody"])
    with pytest.raises(InputError, match="its action 1, 'raise', is no longer legal"):
        nearest_bots(KUHN, [replace(records[0], actions=["raise", "call"])])
