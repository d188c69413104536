"""Points, teams, lone teams, factions and large tables, through every kind of study, against exact figures."""

import numpy as np
import polars as pl
import pytest

import ballast
from ballast.experiments.results.lookup import find_replay
from tests.raffles import FACTIONS, RaffleRules, outcome, truth
from tests.studying import EXAMPLES, finding, findings, played, rows, run, summary_of

REPEATS = 1000


def covers(figure, value, slack=1.6):
    """Within its interval widened to about 99.8%, so that a test of many figures on one seed does not rest on luck."""
    reach = slack * (figure["high"] - figure["low"]) / 2
    return abs(figure["value"] - value) <= reach


def first_screen(summary):
    return [summary["findings"][index] for index in summary["verdict"]]


def coverage(wanted, games, **keys):
    hits = np.zeros(len(wanted))
    for seed in range(REPEATS):
        kind, measurer = played(seed=seed, games=games, second_opinion=None, **keys)
        sample = measurer.sample(kind.cells.entries[0])
        hits += [sample.figures[name].low <= value <= sample.figures[name].high for name, value in wanted.items()]
    return hits / REPEATS


def some(figures, *names):
    return {name: figures[name] for name in names}


def test_intervals_cover_points():
    rules = {"players": 3, "start": 50, "seat": 30}
    exact = truth(**rules)
    mean = np.mean([exact[f"side_{side}_points"] for side in (1, 2, 3)])
    wanted = some(exact, "first_player_points", "side_1_points") | {"side_2_edge": exact["side_2_points"] - mean}
    assert all(0.93 <= each <= 0.98 for each in coverage(wanted, 900, game="for-points", rules=rules))


def test_intervals_cover_factions():
    rules = {"players": 4, "orcs": 90, "seat": 60, "start": 40}
    wanted = some(truth(**rules), "faction.orcs.score", "faction.imps.score", "faction.orcs.points", "side_1_score")
    assert all(0.93 <= each <= 0.98 for each in coverage(wanted, 480, game="factions", rules=rules))


def test_intervals_cover_teams():
    rules = {"players": 4, "partners": "across", "push": 60, "start": 80, "ties": 20, "doom": 100}
    games = [
        (
            starter % 2,
            pusher,
            outcome(
                RaffleRules(**rules), [100 + 60 * (side % 2 == pusher) + 80 * (side == starter) for side in range(4)]
            )[0],
        )
        for starter in range(4)
        for pusher in range(2)
    ]
    wanted = {
        "first_player_score": np.mean([scores[starter] for starter, _, scores in games]),
        "bot_1_score": np.mean([scores[pusher] for _, pusher, scores in games]),
    }
    shares = coverage(wanted, 400, game="raffle", rules=rules, bots=["heuristic", "idler"])
    assert all(0.93 <= each <= 0.98 for each in shares)


def test_intervals_cover_six_sides():
    rules = {"players": 6, "start": 80, "seat": 50, "ties": 10}
    wanted = some(truth(**rules), "first_player_score", "side_1_score", "side_6_score")
    assert all(0.93 <= each <= 0.98 for each in coverage(wanted, 480, game="raffle", rules=rules))


def test_eight_sides_know_a_seat_to_within_two_and_a_half_points():
    """The deal alone decides this game, which is the worst case for a block that shares one."""
    rules = {"players": 8, "seat": 100}
    (cell,), exact = summary_of(game="raffle", rules=rules, games=2000)["cells"], truth(**rules)
    assert cell["games"] == 2000
    for name in (f"side_{side}_score" for side in range(1, 9)):
        figure = cell["metrics"][name]
        assert (
            covers(figure, exact[name])
            and max(figure["high"] - figure["value"], figure["value"] - figure["low"]) < 0.025
        )


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_strong_faction_is_named_and_no_seat_is_blamed(players):
    summary = summary_of(game="factions", rules={"players": players, "orcs": 100}, games=4000)
    (problem,) = [each for each in summary["findings"] if each["problem"] and each["topic"] != "matchups"]
    assert (problem["topic"], problem["subject"]) == ("factions", "orcs") and "too strong" in problem["text"]
    assert covers(problem, 200 / (100 * players + 100))
    assert [each["subject"] for each in first_screen(summary) if each["problem"]] == ["orcs"]


@pytest.mark.parametrize(("key", "subject"), [("seat", "side_1"), ("start", "first_player")])
def test_a_strong_seat_is_named_and_no_faction_is_blamed(key, subject):
    """Any study may find something false once in twenty."""
    summaries = [
        summary_of(game="factions", rules={"players": 4, key: 100}, seed=seed, second_opinion=None)
        for seed in range(100)
    ]
    problems = [[each["subject"] for each in first_screen(summary) if each["problem"]] for summary in summaries]
    assert all(each[0] == subject for each in problems) and sum(len(each) > 1 for each in problems) <= 5


def test_factions_that_are_fixed_to_seats_are_not_told_from_them():
    summary = summary_of(game="factions", rules={"factions": "[Orcs, elves]", "orcs": 100})
    assert not findings(summary, "factions") and "matchups" not in summary
    found = finding(summary, "fairness", subject="side_1")
    assert covers(found, 2 / 3) and "is_even" not in found["text"]


def test_the_table_of_match_ups():
    summary = summary_of(game="factions", rules={"players": 3, "orcs": 100}, games=12_000)
    (table,) = summary["matchups"]
    for one, row in zip(FACTIONS, table["scores"], strict=True):
        for other, figure in zip(FACTIONS, row, strict=True):
            assert figure is None if one == other else covers(figure, {one: 2 / 3, other: 1 / 3}.get("orcs", 0.5), 2)
    assert finding(summary, "matchups")["subject"].startswith("orcs v ")


def test_partners_are_no_match_up():
    kind, measurer = played(game="factions", rules={"players": 4, "partners": "across", "orcs": 200}, games=6000)
    assert measurer.matchups(kind.cells.entries[0])[len(FACTIONS)].value == pytest.approx(2 / 3, abs=0.04)


def test_an_audit_tries_the_factions_at_every_table_and_a_tuning_evens_them():
    keys = {"game": "factions", "rules": {"players": 3, "orcs": 80}}
    audit = summary_of(kind="audit", only="factions", games=1000, **keys)
    assert [len(audit["cells"][each["cell"]]["side_wins"]) for each in audit["matchups"]] == [2, 3, 4, 5, 6]
    worst = audit["findings"][0]
    assert worst["subject"] == "orcs" and covers(worst, 180 / 380) and worst["keys"][0]["key"] == "orcs"
    tuning = summary_of(kind="tune", vary={"orcs": "0..80:40"}, targets={"faction.*.score": "30%..37%"}, **keys)[
        "tuning"
    ]
    assert tuning["success"] and len(tuning["targets"]) > len(FACTIONS)
    assert [each["after"] for each in tuning["finalists"][tuning["recommended"]]["changes"]] == [0]


def test_a_sweep_over_players_compares_the_distance_from_even():
    fair = summary_of(game="raffle", vary={"players": "2..8"})
    assert not [
        each for each in findings(fair, "effect") if each["established"] and each["metric"].endswith(("score", "edge"))
    ]
    uneven = summary_of(game="raffle", vary={"players": [2, 8]}, rules={"start": 200}, games=20_000)
    lead = uneven["findings"][0]
    assert lead["metric"] == "first_player_edge" and covers(lead, (3 / 10 - 1 / 8) - (3 / 4 - 1 / 2))


def test_games_that_all_lose_are_nobodys_disadvantage():
    summary = summary_of(game="raffle", rules={"players": 3, "doom": 300}, games=20_000)
    (cell,) = summary["cells"]
    assert covers(cell["metrics"]["first_player_score"], 1 / 6) and covers(cell["metrics"]["loss_rate"], 0.5)
    assert sum(cell["side_wins"]) + cell["losses"] == cell["games"]
    assert finding(summary, "fairness", subject="first_player")["status"] == "ruled_out"


def test_rivals_split_a_win_and_partners_do_not():
    rivals = summary_of(game="raffle", rules={"players": 4, "ties": 100})["cells"][0]
    partners = summary_of(game="raffle", rules={"players": 4, "partners": "beside"})["cells"][0]
    totals = [sum(cell["metrics"][f"side_{n}_score"]["value"] for n in range(1, 5)) for cell in (rivals, partners)]
    assert totals == pytest.approx([1, 2])
    assert sum(rivals["side_wins"]) + rivals["shared"] == rivals["games"] and rivals["shared"] > 1000
    assert partners["teams"] == [[1, 2], [3, 4]] and partners["side_wins"][0] == partners["side_wins"][1]


def test_a_lone_team_is_asked_how_often_it_wins():
    summary = summary_of(game="raffle", rules={"partners": "all"}, vary={"players": [1, 5], "doom": [100, 500]})
    assert summary["headline"] == "win_rate" and not findings(summary, "fairness") and not summary["notes"]
    for cell in summary["cells"]:
        tickets = 100 * cell["params"]["players"]
        assert covers(cell["metrics"]["win_rate"], tickets / (tickets + cell["params"]["doom"]))
    assert {each["subject"] for each in findings(summary, "effect", metric="win_rate", established=True)} == {
        "players",
        "doom",
    }
    assert "hardest with players=1, doom=500" in finding(summary, "difficulty")["text"]


def test_a_careful_table_does_better_than_a_careless_one():
    keys = {"game": "raffle", "rules": {"partners": "all", "push": 200, "doom": 200}}
    meeting = finding(summary_of(kind="tournament", bots=["idler", "heuristic"], **keys), "skill")
    assert meeting["subject"] == "heuristic" and meeting["established"] and covers(meeting, 3 / 4 - 1 / 2)
    audit = summary_of(kind="audit", only="reliance,worth,luck", second_opinion=None, bots=["random"], **keys)
    as_is = (1 / 2 + 2 * 2 / 3 + 3 / 4) / 4
    assert covers(finding(audit, "reliance", subject="push"), as_is - 1 / 2)
    assert covers(finding(audit, "worth"), (3 / 5 + 2 * 5 / 7 + 7 / 9) / 4 - as_is)


def test_a_game_for_points_counts_points_and_not_wins():
    rules = {"push": 100}
    summary = summary_of(game="for-points", kind="tournament", rules=rules, bots=["idler", "heuristic", "random"])
    points = outcome(RaffleRules(**rules), [200, 100])[1]
    assert covers(finding(summary, "skill", subject="heuristic", against="idler"), (points[0] - points[1]) / 2)
    (league,) = summary["leagues"]
    assert league["ratings"] is None and league["mix"][1]["value"] == 1 and league["metric"]["unit"] == "points"
    assert finding(summary, "dominance")["subject"] == "heuristic"


def test_more_points_for_all_is_no_advantage_for_the_starter():
    summary = summary_of(game="for-points", vary={"push": [0, 100]}, second_opinion=None)
    assert summary["headline"] == "first_player_points"
    assert [each["metric"] for each in findings(summary, "effect", established=True)] == ["mean_points"]
    assert not any(each["problem"] for each in summary["findings"])


def test_luck_is_measured_where_each_game_has_its_own_deal():
    keys = {"game": "raffle", "kind": "audit", "only": "luck", "bots": ["random"], "second_opinion": None}
    assert finding(summary_of(rules={"players": 6}, **keys), "luck")["value"] == pytest.approx(1)
    assert finding(summary_of(rules={"players": 6, "push": 900}, **keys), "luck")["high"] < 0.5


@pytest.mark.filterwarnings("ignore:The number of sides")
def test_rows_hold_the_whole_result_and_resume_to_the_same_figures(tmp_path):
    keys = {"game": "factions", "rules": {"ties": 50, "doom": 100}, "vary": {"players": [2, 5]}, "bots": ["random"]}
    run(tmp_path / "twice", games=60, **keys)
    resumed, whole = run(tmp_path / "twice", games=120, **keys), run(tmp_path / "once", games=120, **keys)
    assert resumed.summary["cells"] == whole.summary["cells"] and rows(resumed).equals(rows(whole))
    games = rows(whole)
    assert games.filter(pl.col("cell") == 0)["side_3_points"].null_count() == 120
    assert {"win", "loss"} == set(games["outcome"]) and games.filter(pl.col("winners").str.contains(",")).height
    for row in games.sample(6, seed=1).to_dicts():
        record = find_replay(whole, row["id"], print).record()
        table = ballast.new_game("factions", record["rules"], record["seed"], record["first"])
        for action in record["actions"]:
            table.play(action)
        sides = range(1, len(table.result["points"]) + 1)
        assert table.result["points"] == [row[f"side_{side}_points"] for side in sides]
        assert table.rules["factions"] == [row[f"side_{side}_faction"] for side in sides]
        assert ",".join(map(str, table.result["winners"])) == (row["winners"] or "")


RACE = """
from typing import Annotated
import ballast

class RaceRules(ballast.Rules):
    snowball: Annotated[bool, ballast.Switch()] = False

class Race(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.lead, self.snowball = first, 0.0, rules.snowball

    def legal(self):
        return ["run"]

    def play(self, action, random):
        self.lead = self.lead * (1.3 if self.snowball else 1) + random.gauss(0, 1)
        self.player, self.turns = 3 - self.player, self.turns + 1
        if self.turns == 20:
            self.finish(1 if self.lead > 0 else 2, "lead")

    def standing(self, side):
        return 0.5 if not self.lead else float((self.lead > 0) == (side == 1))

    def view(self, side):
        return {"lead": self.lead}

GAME = ballast.PlainGame(
    name="race", title="Race", rules=RaceRules, verbs=("run",), reasons={"lead": "Ahead."}, has_chance=True, start=Race
)
"""


def test_the_leader_of_a_random_walk_wins_as_the_arcsine_law_says_and_a_snowball_runs_away():
    keys = {"game": "race.py", "files": {"race.py": RACE}, "games": 4000}
    walk = summary_of(**keys)
    for stage in (10, 25, 50, 75, 90):
        assert covers(walk["cells"][0]["metrics"][f"leader.{stage}"], 0.5 + np.arcsin(np.sqrt(stage / 100)) / np.pi)
    assert (finding(walk, "runaway")["status"], finding(walk, "runaway")["problem"]) == ("ruled_out", False)
    snowball = summary_of(kind="audit", only="runaway", rules={"snowball": True}, **keys | {"games": 200})
    found = snowball["findings"][0]
    assert found["topic"] == "runaway" and found["problem"] and found["keys"][0]["key"] == "snowball"
    assert [len(plot["quotes"]) for plot in found["evidence"] if "each stage" in plot["title"]] == [5]


def test_two_blocks_that_agree_by_chance_do_not_narrow_an_interval():
    keys = {"game": "raffle", "rules": {"players": 4, "partners": "across"}, "games": 8, "second_opinion": None}
    figures = [summary_of(seed=seed, **keys)["cells"][0]["metrics"]["side_1_score"] for seed in range(100)]
    assert sum(each["low"] <= 0.5 <= each["high"] for each in figures) >= 97


@pytest.mark.parametrize("game", ["raffle", "for-points"])
def test_a_strong_team_of_one_is_not_taken_for_an_effect_of_starting(game):
    summary = summary_of(game=game, rules={"players": 4, "partners": "one", "seat": 900}, games=40_000)
    assert finding(summary, "fairness", subject="first_player")["status"] == "ruled_out"
    assert finding(summary, "fairness", subject="side_1")["problem"]


def test_a_teams_edge_in_points_is_that_of_all_its_sides():
    rules = {"players": 4, "partners": "across", "start": 200}
    points = outcome(RaffleRules(**rules), [300, 100, 100, 100])[1]
    found = finding(summary_of(game="for-points", rules=rules), "fairness", subject="first_player")
    assert found["text"].startswith("The team that starts") and covers(found, points[::2].mean() - points.mean())


def test_a_faction_in_a_lone_team_is_worth_the_gap_between_tables_with_it_and_without():
    summary = summary_of(game="factions", rules={"players": 3, "partners": "all", "orcs": 600, "doom": 300}, games=6000)
    (problem,) = findings(summary, "factions", problem=True)
    assert problem["subject"] == "orcs" and covers(problem, 900 / 1200 - 300 / 600)


@pytest.mark.parametrize(
    ("ending", "scored_by"),
    [
        ('[] if random.random() < 0.5 else 1 if self.lead > 0 else 2, "lead"', "wins"),
        ('None, "lead", points=[self.lead, 0]', "points"),
    ],
)
def test_a_runaway_is_seen_through_losses_for_all_and_in_points(ending, scored_by):
    text = RACE.replace('1 if self.lead > 0 else 2, "lead"', ending).replace("start=Race", f"start=Race, {scored_by=}")
    summary = summary_of(game="race.py", files={"race.py": text}, rules={"snowball": True}, games=2000)
    assert finding(summary, "runaway")["problem"]


def test_like_teams_of_unlike_bots_are_not_asked_which_is_the_stronger():
    keys = {"game": "raffle", "rules": {"players": 4, "partners": "beside", "push": 100}}
    assert not findings(summary_of(bots=["heuristic", "idler"] * 2, **keys), "skill")
    assert covers(finding(summary_of(bots=["heuristic"] * 2 + ["idler"] * 2, **keys), "skill"), 2 / 3)


AUCTION = (EXAMPLES / "auction.py").read_text(encoding="utf-8")


def test_a_game_with_no_starter_is_not_asked_about_moving_first():
    keys = {"game": "auction.py", "files": {"auction.py": AUCTION}, "games": 400}
    plain, varied = summary_of(**keys), summary_of(vary={"prizes": [3, 5]}, **keys)
    assert plain["headline"] == "side_1_score" and first_screen(plain)[0]["subject"] == "symmetry"
    assert not [each for each in plain["findings"] + varied["findings"] if "first" in each["text"]]
    assert "The panel’s longest are just as long." in finding(varied, "length")["text"]
    with pytest.raises(ballast.InputError, match="precision needs a metric here"):
        summary_of(kind="compare", change={"prizes": 3}, precision=0.05, **keys)


def test_a_starter_that_a_game_denies_is_found_all_the_same():
    text = AUCTION.replace("dict.fromkeys(self.hands, 0)", "{side: 3 * (side == first) for side in self.hands}")
    found = first_screen(summary_of(game="auction.py", files={"auction.py": text}, games=400))[0]
    assert (found["subject"], found["problem"]) == ("first_player", True)
