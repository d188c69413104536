"""The naval game's page, played with a mouse, a finger and keys."""

from contextlib import contextmanager

import pytest

from ballast.strategies.catalogue import find_game
from tests.play.browsing import LAPTOP, PHONE, at, phase
from tests.play.sailing import Sailor
from tests.play.serving import serving

STANDARD = ("mine", "battleship", "cruiser", "destroyer", "guard", "torpedo_boat", "minesweeper", "submarine")


def sea(width, height, home_rows, **counts):
    pieces = {kind: {"count": count} for kind, count in (dict.fromkeys(STANDARD, 0) | counts).items()}
    return {"board": {"width": width, "height": height, "home_rows": home_rows}, "pieces": pieces}


def placing(layout):
    return [f"place {piece}" for piece in layout.split(", ")]


@pytest.fixture
def served(visit, tmp_path):
    @contextmanager
    def serve(rules):
        with serving("naval", tmp_path, rules) as server:
            try:
                yield server
            finally:
                visit.close()

    return serve


def face_to_face(server, *layouts):
    """Two people who have set up, and the first is to move."""
    seats = server.table(None, None)
    for seat, layout in zip(seats, layouts, strict=True):
        seat.play(*placing(layout))
    return seats


def answer(seat, *actions):
    for action in actions:
        seat.state = None
        seat.play(action)


@pytest.mark.parametrize(("device", "side"), [(LAPTOP, 1), (PHONE, 2)], ids=["laptop", "phone"])
def test_a_whole_game_is_played_against_the_bot(device, side, served, visit):
    with served(sea(4, 4, 1, mine=1, cruiser=1, submarine=1)) as server:
        seats = ["heuristic", "heuristic"]
        seats[side - 1] = None
        page, row = visit(server.links(*seats)[side,], device), (1, 4)[side - 1]
        phase(page, "asked")
        sailor = Sailor(page)
        assert sailor.middle(f"a{row}")[1] > sailor.middle(f"a{5 - row}")[1]
        for kind, column in [("fort", "a"), ("mine", "b"), ("cruiser", "d")]:
            sailor.drag(f'[data-kind="{kind}"]', f"{column}{row}")
        sailor.drag('[data-kind="submarine"]', "c2")
        assert "home rows" in sailor.reads("#say") and page.is_disabled('[data-order="ready"]')
        sailor.tap('[data-kind="submarine"]')
        sailor.tap(f"c{row}")
        sailor.drag(f"c{row}", f"d{row}")
        sailor.play("ready")
        while phase(page) != "over":
            sailor.follow_hint()

        (record,) = server.records()
        match = record.follow(find_game("naval"))[0]
        assert set(placing(f"fort a{row}, mine b{row}, cruiser c{row}, submarine d{row}")) < set(record.actions)
        assert match.result() == record.result and record.result["reason"] in ("fort", "fleet")
        verdict = {side: "You win!", 3 - side: "Bot wins"}.get(record.result["winner"], "draw")
        assert verdict in sailor.reads("#ending h2")
        assert set(sailor.pieces()) == set(match.view(side - 1)["pieces"])


def test_the_second_side_lays_out_early_and_keeps_its_draft(served, visit):
    rules = sea(6, 6, 2, mine=1, guard=2, raider=1) | {"sides": {2: {"pieces": {"Guard": {"count": 3}}}}}
    with served(rules) as server:
        first, second = server.table(None, None)
        sailor = Sailor(page := visit(second.link))
        assert sailor.reads(".tray") == "Fort ×1 Mine ×1 8 Guard ×3 R1 Raider ×1"
        sailor.drag('[data-kind="raider"]', "f5")
        sailor.take_suggestion()
        filled = sailor.pieces()
        assert len(filled) == 6 and filled["f5"] == "R1"
        sailor.take_suggestion()
        assert len(sailor.pieces()) == 6
        sailor.press("undo")
        sailor.drag("f5", "#say")
        assert "f5" not in sailor.pieces() and "Raider ×1" in sailor.reads(".tray")
        sailor.press("undo")
        sailor.press("ready")
        page.reload()
        phase(page, "waiting")
        assert sailor.pieces() == filled and sailor.reads("#say").startswith("You are ready.")

        first.set_up()
        first.wait()
        assert server.records()[0].actions[-1] == "place raider f5"
        assert {token["cell"] for token in first.state["scene"]["tokens"] if token["side"] == 2} == set(filled)


def test_two_people_fight_with_a_join_and_a_formality(served, visit):
    with served(sea(5, 3, 1, cruiser=1, destroyer=2)) as server:
        seats = face_to_face(
            server,
            "fort e1, cruiser c1, destroyer a1, destroyer b1",
            "fort e3, cruiser a3, destroyer c3, destroyer d3",
        )
        blue, orange = Sailor(visit(seats[0].link)), Sailor(visit(seats[1].link, PHONE))
        blue.play("b1", "b2")
        answer(seats[1], "move d3 d2")
        phase(blue.page, "asked")
        blue.play("a1", "a2")
        assert blue.marked("attack") == {"a3"} and blue.page.is_visible('[data-order="end"]')
        blue.play("a3", "ask a2 a3")
        phase(blue.page, "asked")
        assert blue.reads(".fight") == "You attack 12 12 Orange defends 18 18"
        assert blue.marked("choice") == {"b2"} and blue.marked("fighting") == {"a2", "a3"}
        blue.play("b2")
        phase(orange.page, "asked")
        assert "power 24) sinks Orange’s cruiser" in orange.reads(".report.bad")
        assert orange.reads(".toll") == "You lost 1 Blue lost 0" and "Cruiser 0 of 1 1 of 1" in blue.reads(".losses")
        assert orange.page.locator(".wreck").count() == 1

        orange.play("d2", "d1")
        orange.play("end")
        phase(blue.page, "asked")
        blue.play("b2", "c2")
        blue.play("c3", "ask c2 c3")
        phase(blue.page, "asked")
        assert blue.reads("#say") == "Orange has answered. You have no ship to add."
        assert blue.reads(".fight").startswith("You attack 12 12 Orange defends") and not blue.marked("choice")
        assert orange.page.get_attribute("body", "data-phase") == "waiting"
        blue.play("done")
        phase(orange.page, "asked")
        assert orange.reads(".report").startswith("Blue lost 1 piece. You lost 1 piece.")
        assert "join b2" in server.records()[0].actions and server.records()[0].actions[-1] == "ask c2 c3"


def test_every_weapon_is_shown_before_and_after_it_is_used(served, visit):
    rules = sea(7, 5, 1, mine=1, submarine=1, nuclear_submarine=1, minelayer=1, carrier=1)
    with served(rules | {"turn": {"move_and_attack": False}, "house": {"strait_turns": 9}}) as server:
        own, rival = face_to_face(
            server,
            "fort g1, mine a1, submarine d1, nuclear_submarine f1, minelayer b1, carrier c1",
            "fort a5, mine g5, submarine b5, nuclear_submarine f5, minelayer d5, carrier c5",
        )
        sailor = Sailor(page := visit(own.link))
        replies = iter(["move b5 b4", "move b4 b3", "move b3 b2", "move b2 b3"])

        def play(*taps):
            sailor.play(*taps)
            answer(rival, next(replies))
            phase(page, "asked")

        sailor.tap("a5")
        assert "could be: fort mine 3 submarine" in sailor.reads(".could-be")
        sailor.drag("a1", "a2")
        phase(page, "waiting")
        answer(rival, next(replies))
        phase(page, "asked")
        sailor.tap("b4")
        assert "fort" not in sailor.reads(".could-be")
        play("c1", "c5", "scout c1 c5")
        assert sailor.pieces()["c5"] == "6" and "sends a flight over c5" in sailor.reads(".report")
        assert sailor.reads(".house") == "Strait: Orange wins in 8 turns"
        play("d1", "d5", "fire d1 d5")
        sailor.tap("d1")
        assert "1 torpedo left" in sailor.reads(".about") and "d5" not in sailor.pieces()

        sailor.tap("f1")
        sailor.tap("d1")
        assert sailor.marked("selected") == {"d1"} and not sailor.marked("danger")
        sailor.press("aim")
        assert sailor.marked("selected") == {"f1", "d1"} and sailor.reads(".orders") == "Launch the missile Cancel"
        sailor.tap("f2")
        assert sailor.reads(".orders") == "Move here Launch the missile Cancel"
        assert sailor.marked("danger") == {column + row for column in "efg" for row in "123"}
        assert "you would lose 1 of your own" in sailor.reads("#say")
        sailor.press("cancel")
        play("f4", "launch f1 f4")
        assert page.locator(".scorch").count() == 9 and sailor.reads(".report").startswith("Orange lost 2 pieces.")
        played = ["move a1 a2", "scout c1 c5", "fire d1 d5", "launch f1 f4"]
        assert server.records()[0].actions[12::2] == played

        before = sailor.pieces()
        page.clock.pause_at("2100-01-01")
        sailor.tap("#retell")
        assert sailor.reads("#say").endswith("moves from b2 to b3. Orange takes the strait.")
        sailor.tap("f2")
        assert sailor.pieces() == before and sailor.reads("#say").startswith("Your turn.")


def test_islands_take_no_piece_and_armour_and_explosions_are_told_of(served, visit):
    rules = sea(4, 4, 2, cruiser=1, guard=2, submarine=1) | {"map": "....\n...#\n#...\n...."}
    rules["pieces"]["cruiser"]["armour"] = rules["pieces"]["guard"]["explodes"] = True
    with served(rules) as server:
        own, rival = server.table(None, None)
        sailor = Sailor(page := visit(own.link))
        sailor.drag('[data-kind="fort"]', "a2")
        assert sailor.reads("#say") == "No piece can stand on an island." and not sailor.pieces()
        assert sailor.marked("move") | sailor.marked("berth") == {"a1", "b1", "c1", "d1", "b2", "c2", "d2"}
        own.play(*placing("fort a1, cruiser c2, guard c1, guard d1, submarine b2"))
        rival.play(*placing("fort a4, cruiser b3, guard c3, guard c4, submarine d4"))
        page.wait_for_selector('[data-on="c3"]')
        assert page.locator(".pieces .armour").count() == 1 and page.locator(".pieces .explodes").count() == 2

        sailor.tap("b2")
        sailor.tap("b3")
        assert "may blow up" in sailor.reads("#say") and "may have armour" in sailor.reads("#say")
        sailor.play("fire b2 b3")
        answer(rival, "move b3 a3", "end")
        phase(page, "asked")
        sailor.tap("a3")
        assert "Has armour" in sailor.reads(".about")
        sailor.play("c2", "c3", "ask c2 c3")
        assert "It blows up, and both are lost." in sailor.reads(".report")
        assert rival.next()["formality"] is None


def test_the_keyboard_sets_up_moves_and_attacks(served, visit):
    with served(sea(3, 3, 1, cruiser=1)) as server:
        own, rival = server.table(None, None)
        page = visit(own.link)
        phase(page, "asked")

        def keys(names):
            for name in names.split():
                page.keyboard.press(name)
            return page.text_content(".voice")

        def tab_to(selector):
            for _ in range(20):
                if page.query_selector(f"{selector}:focus"):
                    return
                keys("Tab")
            pytest.fail(f"Tab does not reach {selector}")

        tab_to('[data-kind="fort"]')
        assert keys("Enter ArrowLeft") == "a1: Blue's home rows, can go here"
        keys("Enter")
        tab_to('[data-kind="cruiser"]')
        keys("Enter ArrowRight Enter")
        tab_to('[data-order="ready"]')
        keys("Enter")
        rival.play(*placing("fort b3, cruiser a3"))
        page.wait_for_selector('[data-on="b3"]')
        assert keys("n") == "b1: Your cruiser (power 18), can act"
        assert keys("Enter ArrowUp") == "b2: open sea, can go here"
        before = at(page)
        keys("Enter")
        phase(page, "asked", after=before)
        assert keys("n") == "b3: Orange’s fort or cruiser, can be attacked"
        keys("Enter Escape Enter Enter")
        phase(page, "over")
        assert server.records()[0].actions[-2:] == ["move b1 b2", "ask b2 b3"]


def test_a_finger_plays_on_the_largest_board(served, visit):
    with served(sea(32, 32, 1, guard=1)) as server:
        own, rival = face_to_face(server, "fort a1, guard c1", "fort a32, guard af32")
        sailor = Sailor(page := visit(own.link, PHONE))

        def cell_size():
            return page.locator('[data-cell="c1"]').bounding_box()["width"]

        whole = cell_size()
        sailor.tap("c1")
        assert whole < 12 and cell_size() >= 40
        sailor.play("c2")
        answer(rival, "move af32 af31")
        phase(page, "asked")
        (x, y), (start, _) = sailor.middle("e5"), sailor.middle("d5")
        sailor.touch([(x, y)], [(x - 20, y)])
        assert sailor.middle("d5")[0] == pytest.approx(start - 20, abs=1)
        sailor.tap(".beacon")
        page.wait_for_selector(".beacon", state="hidden")
        assert sailor.middle("af31") and sailor.marked("wake") == {"af31", "af32"}
        sailor.touch([(50, 400), (350, 400)], [(190, 400), (210, 400)])
        assert cell_size() == pytest.approx(whole)
        assert server.records()[0].actions[4:] == ["move c1 c2", "move af32 af31"]


def test_a_wide_board_lies_on_its_side_on_a_phone_to_the_end(served, visit):
    with served(sea(20, 15, 5, guard=1)) as server:
        own, rival = face_to_face(server, "fort a1, guard c5", "fort a15, guard t11")
        sailor = Sailor(page := visit(own.link, PHONE))
        assert page.locator('[data-cell="c5"]').bounding_box()["width"] >= 24
        rival.post("resign", side=2, game=rival.state["game"])
        phase(page, "over")
        page.screenshot()  # a frame in which the board is fitted to its smaller box
        assert sailor.middle("a1")[0] < sailor.middle("a15")[0] and sailor.middle("a1")[1] < sailor.middle("t1")[1]
