"""What a report says, read from its text."""

import html
import re

import matplotlib
import pytest

from ballast.experiments.schema.figures import Figure, Metric
from ballast.reports import formatting
from ballast.reports.charts.canvas import width_of, wrapped
from ballast.reports.page import write_report
from tests.reports.studies import FORMULAS, HOSTILE, KINDS, edited, page_text, pictures, read, texts_in


def card(folder, anchor):
    """A chart's text."""
    return html.unescape(re.search(f'id="{anchor}">(.*?)</figure>', page_text(folder), re.DOTALL)[1])


def evidence_for(folder, **wanted):
    """The chart to which the first such finding's evidence leads on."""
    found = read(folder, "summary.json")["findings"]
    number = next(at for at, each in enumerate(found) if wanted.items() <= each.items())
    return card(folder, re.search(f'id="finding-{number}">.*?<a href="#([^"]+)"', page_text(folder), re.DOTALL)[1])


@pytest.mark.parametrize(
    ("name", "finding", "words_there"),
    [
        ("one-key", {"topic": "break_even"}, "break-even"),
        ("two-keys", {"topic": "effect", "metric": "turns"}, "Mean length: "),
        ("compare", {"topic": "effect", "metric": "turns"}, "Mean length: higher after the change"),
        ("one-cell", {"topic": "target", "metric": "first_player_score"}, "score is missed"),
        ("one-cell", {"topic": "target", "metric": "turns"}, "length is met"),
        ("tournament", {"topic": "dominance"}, "each row’s bot"),
        ("audit", {"topic": "worth"}, "one more space"),
        ("audit", {"topic": "reliance"}, "relies most on “roll”"),
        ("audit", {"subject": "handicap"}, "handicap nearest to even"),
        ("tune", {"topic": "target", "metric": "turns"}, "mean length goes from"),
    ],
)
def test_a_findings_evidence_leads_on_to_its_wider_picture(played, name, finding, words_there):
    assert words_there in evidence_for(played(name), **finding)


@pytest.mark.parametrize("name", KINDS)
def test_every_chart_has_a_table_and_every_score_its_unfinished_share(played, name):
    charts = re.findall(r'<figure class="[^"]*" id=.*?</figure>', page_text(played(name)), re.DOTALL)
    assert len(charts) >= 4
    for chart in charts:
        assert "<td" in chart
        if re.search("<th[^>]*>[^<]*[Ss]core", chart):
            assert re.search("Every game finished|of games were unfinished", chart)


def test_hostile_names_are_drawn_as_typed(played):
    drawn = {text for picture in pictures(played("hostile")) for text in texts_in(picture)}
    assert drawn >= {*HOSTILE, *FORMULAS}


def test_a_control_character_does_not_break_a_picture(copy_of):
    folder = copy_of("hostile")
    with edited(folder, "summary.json") as summary:
        summary["axes"][0]["levels"][0] = "bell\x07rung"
    write_report(folder)
    assert any("bell rung" in texts_in(picture) for picture in pictures(folder))


def test_keys_are_in_a_designers_words_with_the_key_beside_them(played):
    assert "Length of the track (goal)" in texts_in(pictures(played("two-keys"))[0])


def test_a_tuning_shows_no_figure_of_a_trial(copy_of):
    folder = copy_of("tune")
    before = write_report(folder).read_bytes()
    with edited(folder, "summary.json") as summary:
        trials = [cell for cell in summary["cells"] if cell["role"].startswith("trial")]
        for cell in trials:
            cell["metrics"] = {name: {"value": 0.123, "low": 0.1, "high": 0.2} for name in cell["metrics"]}
    assert trials
    assert write_report(folder).read_bytes() == before


def test_a_meeting_with_many_unfinished_games_is_marked(copy_of):
    folder = copy_of("tournament")
    with edited(folder, "summary.json") as summary:
        summary["leagues"][0]["scores"][0][1]["unfinished"] = 0.4
    write_report(folder)
    assert "Up to 40.0% of games were unfinished. A * marks" in card(folder, "styles-1")
    assert any(text.endswith("%*") for text in texts_in(pictures(folder)[0]))


def test_the_end_gives_the_rules_the_endings_and_the_command(played):
    folder = played("naval")
    text, evidence = html.unescape(re.sub("</?span>", "", page_text(folder))), read(folder, "evidence.json")
    assert all(rule["key"] in text for rule in evidence["rules"] if rule["key"].count(".") < 2)
    assert all(exhibit["title"] in text for exhibit in evidence["exhibits"])
    assert all(", ".join(map(str, ids)) in text for ids in evidence["endings"].values())
    assert f"ballast run {folder}/study.yaml</code>" in text
    assert "They are not playtests" in text


def test_a_users_matplotlib_settings_neither_show_nor_change(copy_of):
    folder = copy_of("one-cell")
    plain = write_report(folder).read_bytes()
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black", "savefig.bbox": "tight"}):
        assert write_report(folder).read_bytes() == plain
        assert matplotlib.rcParams["text.usetex"]


@pytest.mark.parametrize(
    ("figure", "metric", "text"),
    [
        (Figure(value=0.541, low=0.519, high=0.563), formatting.SCORE, "54.1% (51.9 to 56.3)"),
        (Figure(value=0.08, low=-0.02, high=0.18), formatting.as_change(formatting.SCORE), "+8 (−2 to 18)"),
        (Figure(value=1412.0), Metric(label="turns"), "1,412 (no interval)"),
        (Figure(), formatting.SCORE, "not measured"),
    ],
)
def test_a_figure_is_stated_with_its_interval(figure, metric, text):
    assert formatting.stated(figure, metric) == text


def test_a_name_that_is_cut_keeps_both_its_ends():
    lines = wrapped("the first " + "very " * 40 + "long name, version 2", 200)
    assert lines[0].startswith("the first")
    assert lines[1].endswith("version 2")
    assert max(map(width_of, lines)) <= 200
