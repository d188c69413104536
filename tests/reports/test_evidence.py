"""Every figure of every sentence is in the evidence that its link opens, to the digit."""

import re

import pytest

from tests.reports.studies import GAMES, KINDS, read

NUMBER = r"[−+]?\d[\d,]*(?:\.\d+)?"
WITH_INTERVAL = re.compile(rf"{NUMBER}(?:%| [a-z]+)? \({NUMBER} to {NUMBER}\)")
CARDS = """() => [...document.querySelectorAll(".proof")].map((card) => ({
    id: card.id,
    claim: card.querySelector(".claim").textContent,
    words: [...card.querySelectorAll("caption, th, td")].map((each) => each.textContent).join(" | "),
    drawn: [...card.querySelectorAll("tr:has(circle)")].map((row) => [
        row.querySelector("td").textContent, parseFloat(row.querySelector("circle").getAttribute("cx")),
    ]),
}))"""


def numbers(text):
    return {each.rstrip(",") for each in re.findall(NUMBER, text)}


@pytest.mark.parametrize("name", [*KINDS, *GAMES, "never-ends", "four-sides", "variants-meet", "mended"])
def test_each_figure_of_a_sentence_is_in_its_evidence(played, visit, name):
    found, page = read(played(name), "summary.json")["findings"], visit(played(name) / "report.html")
    cards = {each["id"]: each for each in page.evaluate(CARDS)}
    assert len(cards) == len(found)
    for number, finding in enumerate(found):
        card, text = cards[f"finding-{number}"], finding["text"]
        assert card["claim"].endswith(text)
        assert numbers(text) <= numbers(card["words"]), text
        drawn = dict(card["drawn"])
        assert all(0 <= place <= 100 for place in drawn.values())
        for figure in WITH_INTERVAL.findall(text):
            assert figure in card["words"] if finding["topic"] == "break_even" else figure in drawn, (figure, text)
    assert sum(len(WITH_INTERVAL.findall(each["text"])) for each in found) >= 1

    for item in page.locator(".finding").all():
        item.locator(".see").click()
        assert page.locator(":target .quotes, :target .note").first.is_visible()
        assert page.locator(":target .claim").text_content().endswith(item.locator(".point + .rest").text_content())
        assert item.locator(".point").text_content() in page.locator(":target .claim").text_content()


def test_the_page_says_what_marks_mean_and_how_the_bots_differ(played, visit):
    page = visit(played("one-cell") / "report.html")
    about = page.locator("#about").inner_text()
    assert all(mark in about for mark in ("Established", "Ruled out", "Depends", "Problem", "Missed"))
    assert "played again by casual and by walker" in about and "30% of its actions are blunders" in about
    assert "Always steps." in about and "settle it with people" in page.locator("#evidence").inner_text()


def test_an_audit_sets_its_good_news_apart_and_draws_the_games_that_never_end(played, visit):
    page = visit(played("mended") / "report.html")
    headings = page.locator("#verdict .answer h3").all_text_contents()
    assert headings[:2] == ["Problems, the most harmful first", "Good news"]
    assert "ballast tune" in page.locator("#verdict .finding").first.inner_text()
    outcomes = page.locator("#outcomes").inner_text()
    assert "of games never end" in outcomes and "every game came to an end" not in outcomes
