"""The lobby and a seat's page, used as people use them."""

import pytest

from ballast.play.server import Door
from tests.play.browsing import (
    EXAMPLES,
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SHOWDOWN,
    check_ending,
    hand,
    lay,
    next_state,
    phase,
)
from tests.play.games import RACE, written

HOSTILE = "<img src=x onerror=alert(3)> $& Side 2"
FITS = "() => { const { scrollWidth: w, scrollHeight: h } = document.documentElement; return [w, h]; }"


@pytest.mark.parametrize("device", [LAPTOP, PHONE, PHONE_ON_ITS_SIDE], ids=["laptop", "phone", "on its side"])
def test_a_card_game_from_the_lobby_to_its_end(host, visit, device):
    served = host()
    page = visit(served.address, device)
    page.click("#quick")
    while phase(page) == "asked":
        assert page.title() == "● Your turn · Showdown"
        assert page.evaluate(FITS) == list(device["viewport"].values())
        lay(page)
    [record] = served.records()
    check_ending(page, SHOWDOWN, record)
    assert [seat.bot for seat in record.seats] == [None, "heuristic"]
    assert served.room.venue.folder.secret not in page.content() + page.evaluate(
        "JSON.stringify([document.referrer, sessionStorage, localStorage])"
    )
    with page.expect_popup() as replay:
        page.click("#replay")
    replay.value.wait_for_selector(".viewer .face")
    page.click("#to-lobby")
    assert "finished" in page.text_content("#tables li")


def test_two_people_in_two_browsers(host, visit, monkeypatch):
    monkeypatch.setattr(Door, "phone_addresses", property(lambda door: [door.address]))
    served = host()
    ann = visit(served.address)
    ann.fill("#name-1", "Ann")
    ann.select_option("#who-2", label="A person")
    ann.select_option("#first", label="Orange")
    ann.check("#own-devices")
    ann.click("#start")
    ann.get_by_alt_text("A QR code of Orange’s link").evaluate("(picture) => picture.decode()")
    other = visit(ann.get_by_label("Orange’s link").input_value(), PHONE)
    ann.get_by_text("Play here").first.click()
    phase(ann, "waiting"), phase(other, "asked")
    assert (ann.text_content("#say"), ann.title()) == ("Waiting for Orange…", "Orange’s turn · Showdown")
    assert ann.is_visible("#to-lobby") and other.is_hidden("#to-lobby") and ann.is_hidden("#take-back")
    for page in (other, ann) * 3:
        phase(page, "asked")
        lay(page, "waiting", "over")
    for page in (ann, other):
        phase(page, "over")
        check_ending(page, SHOWDOWN, served.records()[0])
    with next_state(ann), next_state(other):
        ann.click("#again")
    assert ann.text_content("#ending [role=status]") == "Waiting for Orange…"
    assert other.text_content("#ending [role=status]") == "Ann would like to play again."
    other.click("#again")
    phase(ann, "asked"), phase(other, "waiting")
    assert ann.is_hidden("#ending") and len(hand(ann)) == 3 and not ann.locator("#log li").count()


def test_two_people_on_one_screen_with_a_bot_between_them(host, visit):
    served = host(players=3, hand=2, rounds=2)
    page, fetched, seen = visit(served.links(None, "heuristic", None)[1, 3], PHONE), [], []
    page.on("request", lambda sent: "/state" in sent.url and fetched.append(sent.url))
    for turn, (side, name) in enumerate([(1, "Blue"), (3, "Green")] * 2):
        fetched.clear()
        if turn == 2:
            page.reload()
        assert phase(page) == "curtain" and page.text_content("#curtain h2") == f"Over to {name}"
        assert not fetched and not any(card in page.content() for card in seen)
        page.tap("#lift")
        phase(page, "asked")
        before = hand(page)
        assert len(before) == 2 and page.locator(f'[data-slot="{side} hand"] .face').count() == 2
        lay(page, "waiting", "over")
        seen += hand(page)
        assert len(set(hand(page)) - set(before)) == 1, "the card that was drawn is seen before handing over"
        if turn < 3:
            page.tap("#hand-over")
            phase(page, "curtain")
        assert all(f"side={side}" in url for url in fetched)
    check_ending(page, SHOWDOWN, served.records()[0])


def test_a_game_with_no_secrets_needs_no_curtain_and_is_played_on_its_board(host, visit):
    served = host(game := EXAMPLES / "tic_tac_toe.py")
    page = visit(served.links(None, None)[1, 2], PHONE)
    for cell, name in zip(["a1", "a2", "b1", "b2", "c1"], ["Blue", "Orange"] * 3, strict=False):
        page.locator("#say", has_text=f"{name}, your turn").wait_for()
        page.tap(f'[data-cell="{cell}"]')
    phase(page, "over")
    check_ending(page, game, served.records()[0])
    assert page.text_content("#ending h2") == "Blue wins after 5 turns."


def test_hint_take_back_what_happened_rules_and_resigning(host, visit):
    served = host()
    page = visit(served.links(None, "heuristic")[1,])
    phase(page)
    dealt = hand(page)
    page.click("#hint")
    assert page.get_attribute(".face.hinted", "data-name") in dealt
    with next_state(page):
        page.click("button.hinted")
    reply = f"Bot: {served.records()[0].actions[1]}."
    assert page.text_content("#log .fresh").startswith("Bot")
    assert page.get_attribute('[data-slot="2 laid"] .fresh', "data-name") in reply
    page.click("#retell")
    assert page.text_content(".retold") == page.text_content("#log .fresh")
    with next_state(page):
        page.click("#take-back")
    assert hand(page) == dealt and not page.locator(".retold, #log li, .fresh").count()
    page.click("#rules")
    assert "secret hand" in page.text_content("dialog")
    page.keyboard.press("Escape")
    page.click("#resign")
    page.get_by_text("Keep playing").click()
    lay(page, "asked")
    page.click("#resign")
    page.click("dialog .grave")
    phase(page, "over")
    assert page.text_content("#ending .verdict p") == "Blue resigned."
    [record] = served.records()
    assert (record.hints, record.take_backs, record.conceded_to, len(record.actions)) == ([1, 0], [1, 0], [2], 2)


def test_by_keyboard_alone(host, visit):
    served = host()
    page = visit(served.address)
    page.wait_for_selector("#quick:focus")
    page.keyboard.press("Enter")

    def tab_to(selector):
        for _ in range(30):
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}.")

    while phase(page) == "asked":
        tab_to(".face.playable")
        with next_state(page):
            tab_to("[data-action]")
    check_ending(page, SHOWDOWN, served.records()[0])
    tab_to("#again")
    assert phase(page, "asked") and len(served.records()) == 2


def test_hostile_names_and_cards_stay_text(host, visit):
    served = host(hand=6, rounds=1)
    page = visit(served.address)
    page.fill("#name-1", HOSTILE)
    page.select_option("#who-2", label="A person")
    page.select_option("#first", label=HOSTILE)
    page.click("#start")
    cards = []
    for _ in range(2):
        page.click("#lift")
        phase(page, "asked")
        cards += page.locator('[data-slot$=" hand"] .face').all_text_contents()
        assert not page.locator("body img, body script").count()
        lay(page, "waiting", "over")
        assert page.locator("#log li").first.text_content().startswith(HOSTILE)
        if page.is_visible("#hand-over"):
            page.click("#hand-over")
    assert any("<img src=x onerror=alert(1)>" in card and "<script>alert(2)</script>" in card for card in cards)
    check_ending(page, SHOWDOWN, served.records()[0])
    page.click("#to-lobby")
    page.get_by_text("Each seat’s link").click()
    assert page.text_content("dialog h3") == page.text_content("#tables bdi") == HOSTILE
    assert "--host all" in page.text_content("dialog") and not page.locator("body img").count()


def test_a_game_that_fails_says_so_once(host, visit, tmp_path):
    served = host(written(tmp_path, "race.py", RACE), faulty=True)
    seat = visit(served.links(None, None)[1,], expected=["500"])
    phase(seat)
    held = []
    seat.route("**/play", lambda route: held.append((route, route.fetch())))
    seat.click('[data-action="boom"]')
    phase(seat, "waiting")
    while not held:
        seat.wait_for_timeout(20)
    with seat.expect_request_finished(lambda request: request.url.endswith("/play")):
        held[0][0].fulfill(response=held[0][1])  # the refusal comes after the news of the fault
    seat.wait_for_timeout(100)
    assert seat.inner_text("body").count("has failed") == 1


def test_a_table_that_is_closed_says_so_at_its_seat(host, visit):
    served = host()
    seat = visit(served.links(None, "heuristic")[1,], expected=["404"])
    phase(seat)
    lobby = visit(served.address)
    lobby.get_by_label("Close table 1").click()
    lobby.click("dialog .grave")
    lobby.wait_for_selector("#no-tables")
    phase(seat, "waiting")
    assert seat.text_content("#say") == "This table has been closed."
    assert not seat.locator("[data-action]").count() and seat.is_disabled("#resign")
    assert len(served.records()) == 1
