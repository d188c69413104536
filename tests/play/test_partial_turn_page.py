import json
import random
from contextlib import ExitStack

import pytest

from ballast import new_game
from tests.play.browsing import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, at, check_ending, phase
from tests.play.serving import Seat, serving
from tests.play.tanks import Hands

SMALL = "..2.\n.^..\n..~.\n.1..\n"
OPEN = "....2\n.....\n.....\n.....\n1....\n"  # the bases are a2, b2 and b1, and d5, d4 and e4
NO_CARDS = dict.fromkeys(("move", "left", "right", "fire"), 0)


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda rules, seed=1: stack.enter_context(serving("partial-turn", tmp_path / "games", rules, seed=seed))


def only(*cards):
    """Rules under which each of two sides is sure to hold these cards."""
    size = 2 * len(cards)
    deck = NO_CARDS | {"cards": {card: 2 * cards.count(card) for card in cards}}
    return {"map": OPEN, "deck": deck, "hand": {"opening": 1, "limit": size, "first_player": size - 1}}


def after_set_up(served, visit, device, *places, sides=2, first=1):
    """Side 1's page, and the other sides' seats."""
    links = served.links(*[None] * sides, first=first)
    seats = [Seat(served.client, links[(side,)], side) for side in range(1, sides + 1)]
    for number, place in enumerate(places, first - 1):
        seats[number % sides].play(f"place {place}")
    return Hands(visit(links[(1,)], device)), *seats[1:]


def play(seat, *actions):
    seat.state = None
    for action in actions:
        seat.play(action)


def played(served):
    return [action for action in served.records()[0].actions if not action.startswith("place")]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_whole_game_against_a_bot(serve, visit, device):
    served = serve({"map": SMALL, "units": 1}, seed=1)
    hands = Hands(visit(served.links(None, "heuristic")[(1,)], device))
    page = hands.page
    hands.drag(".parked", "d4")
    assert "green cell" in hands.said and hands.marked("choice") == {"a1", "a2", "b2", "c1"}
    hands.drag(".parked", "a2")
    hands.drag("a2", "a1")
    assert hands.marked("selected") == {"a1"}
    hands.press("turn-left")
    page.reload()
    phase(page)
    hands.acting(hands.press, "put")
    while hands.follow_hint() != "over":
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    (record,) = served.records()
    check_ending(page, "partial-turn", record)
    assert record.actions[0] == "place a1 w"
    assert {"play", "turn", "fire", "end"} <= {action.split()[0] for action in record.actions}
    assert page.locator(".wreck").count() >= 2


def test_looking_is_free_and_a_card_is_split_between_tanks(serve, visit):
    served = serve(only("move5", "left3"))
    hands, _ = after_set_up(served, visit, LAPTOP, "a2 e", "d5 n", "b1 n", "e4 n")
    page, start = hands.page, at(hands.page)
    hands.press("end")
    assert "Play a card first" in hands.said
    hands.tap("e4")
    assert not hands.marked("attack") and hands.marked("danger") == {"e5"}
    hands.card("left3")
    assert hands.marked("ready") == {"a2", "b1"}
    hands.card("move5")
    assert hands.marked("move") == {"b2", "c2", "d2", "e2", "b3", "b4", "b5"}
    hands.tap("c4")
    hands.tap("b2")
    assert "Which tank" in hands.said and hands.marked("choice") == {"a2", "b1"}
    assert at(page) == start
    hands.acting(hands.tap, "b1")
    assert page.inner_text(".in-play > span") == "4 more" and hands.said.startswith("4 steps to use.")
    hands.acting(lambda: page.mouse.dblclick(*hands.middle("b4")))
    assert hands.marked("move") == {"b2", "c2", "b3", "b5"}
    hands.tap("a2")
    hands.acting(hands.drag, "a2", "b2")
    hands.card("left3")
    assert "lose the 1 step that you have not used" in hands.said
    hands.tap("b4")
    hands.acting(hands.press, "face-s")
    assert played(served) == [
        *("play move5", "forward b1", "forward b2", "forward b3", "forward a2"),
        *("play left3", "turn b4", "turn b4"),
    ]


def test_a_shot_is_not_lost_by_a_slip_and_the_rivals_turn_is_shown(serve, visit):
    rules = {"map": ".2.\n...\n...\n.1.\n", "sides.2.opening_card": "fire", "bonus.cards": 1}
    served = serve(only("fire", "fire", "move1") | rules)
    hands, rival = after_set_up(served, visit, PHONE, "a1 n", "a4 s", "c1 n", "c4 s")
    page = hands.page
    hands.card("move1")
    hands.acting(hands.press, "discard")
    assert not hands.marked("move")
    hands.press("end")
    page.click("text=Keep playing")
    hands.card("fire")
    assert hands.marked("attack") == {"a4", "c4"}
    hands.press("discard")
    page.click("dialog >> text=Keep it")
    assert played(served) == ["play move1"]
    hands.acting(hands.tap, "a4")
    assert hands.said.startswith("Hit! You draw 1 bonus card.")
    assert page.locator("[data-card][aria-label$=new]").count() == 1
    assert page.inner_text(".allowance") == "You may play 2 more cards this turn"
    hands.press("end")
    page.click("dialog .grave")
    phase(page, "waiting")
    play(rival, "play fire", "fire c4", "end")
    phase(page, "asked")
    assert hands.said.startswith("Orange hit your tank!")
    assert page.inner_text(".laid p") == "Orange played" and page.get_attribute(".laid .order", "aria-label") == "Fire"
    assert page.locator(".wreck .tank.side-1").count() == page.locator(".marks .shot").count() == 1
    assert "Orange’s tank on c4 shoots Blue’s tank on c1." in page.inner_text("#log")


def test_a_u_turn_and_a_shield_are_played_and_a_shield_is_shot_away(serve, visit):
    rules = {"map": ".2.\n...\n...\n.1.\n", "sides.2.opening_card": "fire", "turn.max_cards": 4}
    served = serve(only("uturn", "shield", "fire") | rules)
    hands, rival = after_set_up(served, visit, LAPTOP, "a1 s", "a4 s", "c1 e", "c4 e")
    page = hands.page
    hands.card("uturn")
    assert hands.said.startswith("U-turn: tap the tank to turn")
    hands.tap("a1")
    assert page.locator(".dial button").count() == 1
    hands.acting(hands.press, "face-n")
    hands.card("shield")
    assert hands.marked("ready") == {"a1", "c1"}
    hands.acting(hands.tap, "a1")
    assert page.locator('.pieces [data-on="a1"] .shield').count() == page.locator(".pieces .shield").count() == 1
    assert [each.get_attribute("aria-label") for each in page.locator(".laid .order").all()] == ["U-turn", "Shield"]
    hands.card("shield")
    assert hands.marked("ready") == {"c1"}
    hands.tap("[data-card][aria-pressed=true]")
    hands.press("end")
    page.click("dialog .grave")
    phase(page, "waiting")
    assert played(served) == ["play uturn", "turn a1", "play shield", "shield a1", "end"]
    play(rival, "play fire", "fire a4", "end")
    phase(page, "asked")
    assert hands.said.startswith("Orange shot away your shield!")
    assert not page.locator(".shield, .wreck").count() and page.locator(".pieces .tank.side-1").count() == 2
    assert "Orange’s tank on a4 shoots the shield off Blue’s tank on a1." in page.inner_text("#log")


def test_by_keyboard_alone(serve, visit):
    served = serve(only("move2", "right2") | {"units": 1})
    links = served.links(None, None)
    hands, rival = Hands(visit(links[(1,)])), Seat(served.client, links[(2,)], 2)
    page = hands.page

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector):
        for _ in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    tab_to(".board")
    press("ArrowLeft", "Enter", "Enter")
    assert page.inner_text(".voice").startswith("b1: ")
    tab_to('[data-key="put"]')
    press("Enter")
    play(rival, "place d5 n")
    page.wait_for_selector("[data-card]")
    tab_to('[data-card="right2"]')
    press("Enter")
    assert page.get_attribute(":focus", "aria-label") == "Face south, for 1 quarter turn"
    press("Escape")
    assert not page.locator(".dial button").count()
    tab_to('[data-card="right2"]')
    press("Enter", "Tab")
    hands.acting(press, "Enter")
    assert page.get_attribute(":focus", "data-card") == "move2"
    press("Enter", "n")
    assert page.inner_text(".voice") == "d1: field, can go here"
    hands.acting(press, "Enter")
    tab_to('[data-key="end"]')
    press("Enter")
    phase(page, "waiting")
    assert served.records()[0].actions[0] == "place b1 e"
    assert played(served) == ["play right2", "turn b1", "turn b1", "play move2", "back b1", "back c1", "end"]


def test_four_sides_with_reinforcements_and_house_rules(serve, visit):
    rules = {"map": "1....2\n......\n......\n4....3\n", "units": 1, "deck": NO_CARDS | {"fire": 40}}
    served = serve(rules | {"reinforcements": True, "house": {"hill": 9, "passes": 2}})
    places = ("e4 w", "e1 w", "b1 n", "b4 s")
    hands, second, third, fourth = after_set_up(served, visit, PHONE_ON_ITS_SIDE, *places, sides=4, first=2)
    page = hands.page
    play(second, "play fire", "fire e4", "end")
    play(third, "play fire", "fire e1", "end")
    play(fourth, "play fire", "reinforce b2 e", "end")
    phase(page, "asked")
    assert page.inner_text(".laid p") == "Orange, Green and Pink played"
    assert page.inner_text(".count-of.side-1").split("\n")[1:4] == ["5 cards", "hill 0/9", "ground 0"]
    assert page.locator(".count-of.side-1.holder").count() == page.locator(".holder").count() == 1
    hands.card("fire")
    assert hands.marked("choice") == {"a3", "b3", "b4"}
    hands.tap("b3")
    hands.press("turn-right")
    hands.acting(hands.press, "put")
    assert played(served)[-2:] == ["play fire", "reinforce b3 w"]
    hands.card("fire")
    assert not hands.marked("attack") and not hands.marked("choice")
    hands.tap("[data-card][aria-pressed=true]")
    hands.press("end")
    phase(page, "waiting")
    play(second, "play fire", "fire e4", "end")
    page.wait_for_selector(".count-of.side-1:has-text('out')")
    assert hands.said.startswith("You are out")
    assert page.locator(".pieces .flag").count() == 3 and not page.locator("[data-card]").count()
    play(third, "play fire", "end")
    page.wait_for_selector(".laid p:text-is('Green played')")
    assert page.locator(".ruins .bricks").count() == 1 and not page.locator(".wreck").count()


@pytest.mark.parametrize(
    "rules",
    [
        {"units": 4, "deck.uturn": 2, "deck.shield": 4},
        {"map": "crossroads", "units": 3, "shot.range": 3, "reinforcements": True, "house.hill": 999},
    ],
    ids=["two", "four"],
)
def test_the_page_offers_just_what_the_engine_allows(serve, visit, rules):
    positions, chance = [], random.Random(1)
    for seed in range(10):
        table = new_game("partial-turn", rules=rules | {"limits.turns": 150}, seed=seed)
        while not table.result:
            view, legal = table.view(table.player), table.legal()
            spent = [action for action in legal if action.split()[0] in ("forward", "back", "turn", "fire", "shield")]
            if view["points"] and (view["card"] == "fire" or chance.random() < 0.1):
                positions.append((table.player, view, sorted(spent)))
            table.play(chance.choice(spent or legal))
    page = Hands(visit(serve(rules).links(*[None] * len(view["hand_sizes"]))[(1,)])).page
    offered = page.evaluate(
        """async (text) => {
          const brief = await request("brief");
          return JSON.parse(text).map(([side, view]) => Object.assign(new Battlefield(brief, side), { view })
            .offers({ ...tankCard(view.card), points: 1 }).map(({ actions }) => actions[0]).sort());
        }""",
        json.dumps(positions),
    )
    assert offered == [spent for *_, spent in positions]
    assert sum(action.startswith("fire") for actions in offered for action in actions) > 10
