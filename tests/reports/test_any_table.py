"""Reports on games that do not have one winner among two to four sides."""

import html
import json
import re

import pytest

import ballast
from ballast.experiments.schema.figures import Figure
from ballast.reports import formatting
from ballast.reports.endings import Seats
from ballast.reports.inputs.evidence import Result
from ballast.reports.inputs.reading import read_folder
from ballast.reports.page import write_report
from tests.reports.climb import FACTIONS, climb
from tests.reports.studies import edited, overhang, page_text, pictures, read, texts_in
from tests.reports.test_content import evidence_for

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python", "ignore:The number of sides")


def tables(folder):
    """Each table's rows by its title, an entry being its text."""
    found = map(json.loads, re.findall(r'<div class="table">\s*<script[^>]*>(.*?)</script>', page_text(folder)))
    return {
        table["title"]: [
            {column[0]: e if isinstance(e, str) else e[0] for column, e in zip(table["columns"], row, strict=True)}
            for row in table["rows"]
        ]
        for table in found
    }


def bars(folder):
    rows = tables(folder)["Outcomes, in games"]
    return [{part: int(count.replace(",", "")) for part, count in row.items() if part != "Series"} for row in rows]


def section(folder, name):
    return html.unescape(re.search(f'id="{name}">(.*?)</section>', page_text(folder), re.DOTALL)[1])


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("eight", {"side 8 won", "win shared by rivals", "lost by all"}),
        ("teams", {"sides 1 and 3 won", "sides 2 and 4 won", "win shared by rivals"}),
        ("solo", {"won", "lost"}),
    ],
)
def test_a_bar_counts_each_game_once(played, name, parts):
    (bar,), (cell,) = bars(played(name)), read(played(name), "summary.json")["cells"]
    assert sum(bar.values()) == cell["games"]
    assert all(bar[part] for part in parts)


@pytest.mark.parametrize(
    ("players", "bots", "part"),
    [(4, "ab", "random won"), (4, "aaba", "random + random:forbid=rest won"), (3, "aba", "sides 1 and 3 won")],
)
def test_a_bar_adds_up_however_bots_fill_the_teams(tmp_path, players, bots, part):
    line_up = [{"a": "random", "b": "random:forbid=rest"}[each] for each in bots]
    results = ballast.run(climb(rules={"players": players, "ropes": 2}, bots=line_up, games=48), out=tmp_path, jobs=1)
    (bar,) = bars(tmp_path)
    assert sum(bar.values()) == results.summary["cells"][0]["games"]
    assert bar[part]


def test_even_is_a_share_of_the_games_that_someone_wins(played):
    eight, teams, solo = (read_folder(played(name)) for name in ("eight", "teams", "solo"))
    (cell,) = eight.main
    assert eight.even("side_3_score") == pytest.approx((1 - cell.losses / cell.games) / 8)
    assert teams.even("first_player_score") == 0.5
    assert solo.even("win_rate") is None


def test_a_lone_team_has_a_win_rate_and_no_scores(played):
    folder = played("co-op")
    assert "3 players" in evidence_for(folder, topic="difficulty")
    assert not re.search(r"(side_\d|bot_\d|first_player)_score|lead_changes|contact_turn", page_text(folder))
    assert "<span>even</span>" not in page_text(folder)


def test_a_game_for_points_is_told_in_points(played):
    folder = played("points")
    assert "edge over even (points)" in evidence_for(folder, topic="fairness")
    assert not re.search(r"(side_\d|bot_\d|first_player)_score|first_blood|side 1 won", page_text(folder))


@pytest.mark.parametrize("name", ["points", "factions"])
def test_each_faction_is_drawn_under_its_own_name_with_its_interval(played, name):
    folder, stored = played(name), read_folder(played(name))
    metric = f"faction.goats.{'edge' if name == 'points' else 'score'}"
    drawn = {text for picture in pictures(folder) for text in texts_in(picture)}
    assert drawn >= {*FACTIONS, *(formatting.stated(cell[metric], stored.metric(metric)) for cell in stored.main)}
    assert "goats" in evidence_for(folder, topic="factions")
    assert "<b>$5" not in page_text(folder)


def test_a_match_up_is_its_row_against_its_column(played):
    stored = read_folder(played("points"))
    (table,) = stored.summary.matchups
    shown = {(row["Faction"], row["Against"]): [*row.values()][2] for row in tables(stored.folder)["Match-ups"]}
    assert shown["goats", "snails"] == formatting.entry(table.scores[0][3], table.metric).text
    assert shown["goats", "snails"].startswith("+")


def test_a_sweep_over_players_gives_the_distance_from_even(played):
    folder = played("factions")
    assert "Edge over even (percentage points)" in section(folder, "factions")
    assert "edge over even" in section(folder, "effects")
    assert all(f"With {players} players, the factions run" in section(folder, "factions") for players in (2, 3, 4))


def test_factions_that_keep_their_seats_carry_a_caution(played, tmp_path):
    ballast.run(
        climb(factions=True, rules={"players": 2, "factions": ["snails", "goats"]}, games=40), out=tmp_path, jobs=1
    )
    assert "cannot be told from its seat’s" in section(tmp_path, "factions")
    assert "cannot be told from its seat’s" not in section(played("points"), "factions")


def test_the_leaders_curve_has_each_stage_that_was_measured(copy_of):
    folder = copy_of("teams")
    with edited(folder, "summary.json") as summary:
        summary["cells"][0]["metrics"] |= {"leader.10": {}, "leader.50": {"value": 0.7, "low": 0.6, "high": 0.8}}
    write_report(folder)
    assert [row["Stage"] for row in tables(folder)["The leader’s score"]] == ["25%", "50%", "75%", "90%"]
    stated = formatting.stated(Figure(value=0.7, low=0.6, high=0.8), formatting.SCORE)
    assert f"halfway through goes on to score {stated}" in section(folder, "length")


@pytest.mark.parametrize(
    ("seats", "outcome", "winners", "text"),
    [
        (Seats(4, [[1, 3], [2, 4]]), "win", [2, 4], "Sides 2 and 4 win together"),
        (Seats(4, [[1, 3], [2, 4]]), "win", [1, 2, 3, 4], "Sides 1, 2, 3 and 4 share the win"),
        (Seats(2, None, ["elves", "orcs"]), "win", [2], "Side 2 (orcs) wins"),
        (Seats(2, [[1, 2]]), "win", [1, 2], "The table wins"),
        (Seats(3), "loss", [], "Every side loses"),
        (Seats(1), "loss", [], "Side 1 loses"),
    ],
)
def test_an_ending_says_who_won(seats, outcome, winners, text):
    result = Result(outcome=outcome, winner=None, winners=winners, reason="", turns=1)
    assert seats.outcome(result) == f"{text} after 1 turn"


def test_an_opening_names_a_starter_only_where_there_is_one():
    assert [Seats(2).opening(first) for first in (2, None)] == ["Side 2 starts.", ""]
    assert Seats(2, [[1, 2]]).opening(None) == "All sides win or lose together."


def test_eight_sides_each_have_a_colour_a_shape_and_their_points_on_a_phone(played, visit):
    page = visit(played("eight") / "report.html", width=390)
    looks = page.locator(".board .body").evaluate_all(
        "all => all.map(e => [e.getAttribute('d'), getComputedStyle(e).fill])"
    )
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [8, 8]
    assert page.locator(".points").is_hidden()
    page.get_by_role("button", name="To the end").click()
    points = read(played("eight"), "evidence.json")["replays"][0]["film"]["result"]["points"]
    shown = page.locator(".points b").all_inner_texts()
    assert [int(each.split()[0].replace("−", "-")) for each in shown] == points
    assert overhang(page) == 0


def test_the_viewer_names_teams_and_factions_as_text(played, visit):
    assert "sides 1 and 3 against sides 2 and 4" in visit(played("teams") / "report.html").inner_text(".panel .about")
    page, films = visit(played("points") / "report.html"), read(played("points"), "evidence.json")["replays"]
    for number, replay in enumerate(films):
        page.locator(".viewer .games").select_option(index=number)
        names = [f"As side {side} ({name})" for side, name in enumerate(replay["film"]["factions"], 1)]
        assert page.locator(".views button").all_inner_texts()[1:] == names


def test_a_side_never_sees_anothers_sealed_choice(played, visit):
    page = visit(played("bids") / "report.html")
    for side, other in ((1, 2), (2, 1)):
        page.get_by_role("button", name=f"As side {side}").click()
        page.get_by_role("button", name="To the end").click()
        seen = page.inner_html(".viewer .panel")
        assert re.search(f"bid [ab]{side}", seen) and f"Side {other} chooses in secret" in seen
        assert not re.search(f"bid [ab]{other}", seen)
