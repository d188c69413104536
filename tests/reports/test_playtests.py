"""The page of real games, from made-up records."""

from dataclasses import replace

import pytest

import ballast
from ballast.experiments.schema.playtests import Review
from ballast.reports.inputs.reading import shaped
from ballast.reports.playtest_entries import doubts, mistakes_table
from ballast.sim.table_record import Sitter
from ballast.strategies.catalogue import Origin
from ballast.strategies.review import inquest
from benchmarks.posing import posed
from tests.playtesting import keep, sheet
from tests.reports.studies import overhang

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder, race = tmp_path_factory.mktemp("playtests"), Origin("dice-race")
    whole = replace(posed(race, ["walker", "heuristic"], 1, people=[1]), seats=[Sitter(NAME), Sitter(bot="heuristic")])
    resigned = replace(posed(race, ["walker"], 2, longest=6), resigned=[1], conceded_to=[2], began="2001")
    log = sheet(folder / "log.csv", "version,first,winner,turns", f"{NAME},1,1,7", "2,1,maybe,9")
    keys = {"kind": "playtests", "game": "dice-race", "sources": [keep(folder / "table", [whole, resigned]), log]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inquest, "WORK", 1_500_000)
        return ballast.run(keys | {"games": 40}, folder / "out", 1)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_fits_and_says_whose_games_are_whose(results, visit, width):
    page = visit(results.folder / "report.html", width)
    text = page.inner_text("body")
    assert not overhang(page)
    assert "4 real games, beside" in text.casefold() and NAME in text and "'maybe'" in text
    assert "They are not playtests" not in text


def test_a_costly_move_and_a_resigned_game_can_be_watched(results, visit):
    page = visit(results.folder / "report.html")
    resigned, whole = results.summary["playtests"]["reviews"]
    move = whole["mistakes"][0]
    assert (move["played"], move["better"]) == ("step", "roll")
    page.locator(".watch").nth(1).get_by_role("button").nth(1).click()
    assert page.input_value("#moves .games").startswith(whole["place"])
    assert page.input_value("#moves .scrub") == str(move["number"] - 1)
    page.get_by_role("button", name="Watch the game").first.click()
    page.click('#moves [data-do="end"]')
    assert page.input_value("#moves .games").startswith(resigned["place"])
    assert page.inner_text("#moves .result") == "Side 2 wins after 6 turns. A player resigned."


def test_a_cost_says_what_its_interval_leaves_out(results):
    review = shaped(results.summary["playtests"]["reviews"][1], Review, "")
    assert "only a rough guide" in doubts(replace(review, judge="random"))
    assert "18 turns later" in mistakes_table(replace(review, judge="heuristic", horizon=18)).note
    assert not doubts(replace(review, judge="heuristic", horizon=None))
