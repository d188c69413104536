"""The play area that a game gets with no code of its own."""

import pytest

from tests.play.browsing import EXAMPLES, PHONE, hand, next_state, phase


def offered(page):
    return page.locator("[data-action]").evaluate_all("(buttons) => buttons.map((each) => each.dataset.action)")


def test_a_card_shows_only_the_actions_that_name_it(host, visit):
    served = host(hand=6)
    for side, link in enumerate(list(served.links(None, None).values())[:2], 1):
        page = visit(link)
        phase(page, "asked")
        assert page.locator(".face.playable").count() == 6
        for number, name in enumerate(hand(page)):
            page.locator(f'[data-slot="{side} hand"] .face').nth(number).click()
            assert offered(page) == [f"lay {name}"]
        with next_state(page, "waiting"):
            page.click(".face[aria-pressed=true]")
        assert served.records()[0].actions[-1] == f"lay {name}"
    assert page.evaluate('namesIn("Clock Tower for Towers", ["Tower", "Clock Tower"])[0]') == ["Clock Tower"]
    cells = '(text) => cellsNamed(text, new Set(["e2", "e4", "d7"]), (cell) => cell === "e2")'
    assert [page.evaluate(cells, text) for text in ("E2-E4", "e2e4q", "d7e4", "e22")] == [["e2", "e4"]] * 2 + [[]] * 2


def test_hundreds_of_actions(host, visit):
    served = host(boasts=600)
    page = visit(served.links(None, "heuristic")[1,], PHONE)
    phase(page)
    assert offered(page)[0] == "pass" and len(offered(page)) < 200
    page.tap("#hint")
    assert page.get_attribute("button.hinted", "data-action") == "boast 599"
    page.fill(".dock input", "Boast 417")
    with next_state(page):
        page.locator("[data-action]").tap()
    assert served.records()[0].actions[0] == "boast 417"


@pytest.mark.parametrize("is_touch", [False, True])
def test_a_double_click_makes_one_move(host, visit, is_touch):
    """The bot answers between the two halves, which the input’s own timestamps keep close together."""
    served = host()
    page = visit(served.links(None, "heuristic")[1,], PHONE)
    phase(page)
    box, device = page.locator('[data-action="pass"]').bounding_box(), page.context.new_cdp_session(page)
    point, began = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}, page.evaluate("Date.now()")

    def press(count, after):
        when = {"timestamp": began / 1000 + after}
        for touch, points, mouse in (("touchStart", [point], "mousePressed"), ("touchEnd", [], "mouseReleased")):
            if is_touch:
                device.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points} | when)
            else:
                device.send(
                    "Input.dispatchMouseEvent", {"type": mouse, "button": "left", "clickCount": count} | point | when
                )

    with next_state(page):
        press(1, after=0)
    point_at = "({ x, y }) => document.elementFromPoint(x, y).tagName"
    assert page.evaluate(point_at, point) == "BUTTON"
    press(2, after=0.2)
    page.click("#rules")
    page.keyboard.press("Escape")
    page.click("#hint")
    page.wait_for_selector("button.hinted")
    assert len(served.records()[0].actions) == 2


def test_a_view_is_shown_in_plain_words(host, visit):
    page = visit(host(EXAMPLES / "kuhn_poker.py").links(None, "random", first=2)[1,])
    phase(page, "asked")
    card, said = page.locator(".fact b").all_text_contents()
    assert card in ("jack", "queen", "king") and said in ("check", "bet")
    lines = {
        "{1: [(2, 'a')], 'is_out': True, 'x': None}": ["1: (2, a)", "Is out: yes", "X: none"],
        '["it\'s (b)", 3]': ["it's (b), 3"],
        "[]": ["none"],
        "don't (ever)": ["don't (ever)"],
    }
    assert {text: page.evaluate("linesOfValue", text) for text in lines} == lines
