"""The examples in plain Python, held to values that are known exactly."""

import copy
import math
import runpy
from collections import Counter
from itertools import permutations, product
from types import SimpleNamespace

import pytest

import ballast
from tests.strategies import exact_lifeboat
from tests.studying import EXAMPLES, summary_of

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")

KUHN = runpy.run_path(str(EXAMPLES / "kuhn_poker.py"))


def metrics_of(game, bot, games, **rules):
    summary = summary_of(game=str(EXAMPLES / game), bots=[bot], games=games, rules=rules, second_opinion=None)
    return summary["cells"][0]["metrics"]


def assert_covers(figure, truth, widest):
    assert figure["low"] <= truth <= figure["high"] < figure["low"] + widest


def evenly(position):
    return dict.fromkeys(position.legal(), 1 / 2)


def at_equilibrium(position):
    """The bot's own chances: they are all sixths, so twelve evenly spread random numbers give them exactly."""
    draws = [SimpleNamespace(random=lambda step=step: (step + 0.5) / 12) for step in range(12)]
    chosen = Counter(KUHN["equilibrium"](position.view(position.player), position.legal(), each) for each in draws)
    return {action: count / 12 for action, count in chosen.items()}


def first_players_chips(first, second):
    def walk(position):
        if position.ending:
            return position._final[0][1]
        total = 0
        for action, chance in (first, second)[position.player - 1](position).items():
            following = copy.deepcopy(position)
            following.play(action, None)
            total += chance * walk(following)
        return total

    deals = [SimpleNamespace(sample=lambda *_, cards=cards: cards) for cards in permutations(KUHN["CARDS"], 2)]
    return sum(walk(KUHN["Kuhn"](None, 1, deal)) for deal in deals) / 6


def test_kuhns_tree_gives_its_known_values():
    assert first_players_chips(evenly, evenly) == pytest.approx(1 / 8)
    assert first_players_chips(at_equilibrium, at_equilibrium) == pytest.approx(-1 / 18)


def test_no_way_of_playing_gains_on_kuhns_equilibrium():
    def fixed(choices):
        """In either seat, a side's card and whether it faces a bet are all that it knows."""
        plan = dict(zip(product(KUHN["CARDS"], (False, True)), choices, strict=True))
        return lambda at: {at.legal()[plan[at.cards[at.player], "bet" in at.said]]: 1}

    rivals = [fixed(choices) for choices in product((0, 1), repeat=6)]
    assert max(first_players_chips(rival, at_equilibrium) for rival in rivals) == pytest.approx(-1 / 18)
    assert min(first_players_chips(at_equilibrium, rival) for rival in rivals) == pytest.approx(-1 / 18)


@pytest.mark.parametrize(("bot", "truth"), [("random", 1 / 8), ("equilibrium", -1 / 18)])
def test_a_sweep_of_kuhn_covers_the_first_players_chips(bot, truth):
    assert_covers(metrics_of("kuhn_poker.py", bot, 8000)["first_player_points"], truth, 0.07)


def test_two_maniacs_always_show_their_cards():
    metrics = metrics_of("kuhn_poker.py", "maniac", 40)
    assert (metrics["ending.showdown"]["value"], metrics["first_player_points"]["value"]) == (1, 0)


def test_the_lifeboats_solution_agrees_with_a_case_worked_by_hand():
    """Two from the shore, only a 1 falls short. Any wave then sinks the boat, and it comes five times in six."""
    assert exact_lifeboat.solve(1, 5, 2, 1)[0] == pytest.approx(1 - (1 / 6) * (1 / 6) * (5 / 6))


@pytest.mark.parametrize(("sailors", "storm"), [(1, 4), (3, 6)])
def test_lifeboat_is_won_as_often_as_its_solution_says(tmp_path, sailors, storm):
    (tmp_path / "best.py").write_text("from tests.strategies.exact_lifeboat import best_action as choose")
    rules = {"sailors": sailors, "storm": storm, "distance": 20, "hull": 8}
    best, blind = (exact_lifeboat.solve(*rules.values(), at_random)[0] for at_random in (False, True))
    for bot, truth in ((str(tmp_path / "best.py"), best), ("random", blind)):
        figure = metrics_of("lifeboat.py", bot, 3000, **rules)["win_rate"]
        assert figure["value"] == pytest.approx(truth, abs=3 * math.sqrt(truth * (1 - truth) / 3000))
    careful = metrics_of("lifeboat.py", "careful", 1500, **rules)["win_rate"]
    assert blind < careful["low"] < best


def test_search_gains_nothing_by_bidding_second():
    """If it could see the sealed bid, the starter would score under 10%."""
    assert_covers(metrics_of("auction.py", "search:budget=40", 400, prizes=4)["first_player_score"], 0.5, 0.12)


@pytest.mark.parametrize("first", [1, 2, 3, 4])
def test_bughouse_seats_partners_with_opposite_colours_and_they_win_together(first):
    table = ballast.new_game(EXAMPLES / "bughouse.py", {"clock": 12}, first=first)
    a, b = table.view(1)["seats"]
    assert table.player == first in (a["white"], b["white"])
    assert sorted(sorted(team) for team in ([a["white"], b["black"]], [a["black"], b["white"]])) == [[1, 3], [2, 4]]
    while table.player:
        table.play(table.legal()[0])
    clocks = zip((a, b), table.view(1)["clocks"], strict=True)
    (late,) = (seats[colour] for seats, clock in clocks for colour in seats if clock[colour] < 1e-9)
    assert table.result["winners"] == ([2, 4] if late in (1, 3) else [1, 3])
