"""All that one seat is sent is the same in twin games that differ only in hidden facts."""

import json
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

import ballast
from ballast.play import customs
from ballast.play.folder import Booking, Luck
from tests.play.games import BURY, EXAMPLES, SMALL_SEA, written
from tests.play.serving import Seat, serving
from tests.play.twins import follow, scripted_bot, telling_twins


@cache
def twins_for(viewer):
    return telling_twins(SMALL_SEA, viewer)


def between_people(server, script, viewer):
    seats = {seat.side: seat for seat in server.table(None, None)}
    seats[viewer].get("brief")
    follow(script, seats)
    assert server.records()[-1].actions == [action for _, action, _ in script]
    return seats[viewer].received


@pytest.mark.parametrize("viewer", [1, 2])
def test_a_naval_seat_cannot_tell_whether_a_person_passed_or_had_no_choice(viewer, tmp_path):
    with serving("naval", tmp_path, SMALL_SEA) as server:
        for script, twin in twins_for(viewer):
            assert between_people(server, script, viewer) == between_people(server, twin, viewer)
            assert between_people(server, script, 3 - viewer) != between_people(server, twin, 3 - viewer)


@pytest.mark.parametrize(("custom", "without"), [("to_ask", lambda *_: []), ("holds_back", False)])
def test_the_twins_tell_if_a_custom_is_dropped(custom, without, tmp_path, monkeypatch):
    monkeypatch.setattr(customs.NavalCustoms, custom, without)
    with serving("naval", tmp_path, SMALL_SEA) as server:
        assert any(between_people(server, one, 1) != between_people(server, other, 1) for one, other in twins_for(1))


def test_a_naval_seat_cannot_tell_whether_a_bot_passed_or_had_no_choice(tmp_path):
    def against_a_bot(script, folder):
        folder.mkdir()
        bot = str(written(folder, "bot.py", scripted_bot(script, 2)))
        with serving("naval", folder / "games", SMALL_SEA | {"limits": {"turns": 10}}, [bot]) as server:
            (seat,) = server.table(None, bot)
            follow(script, {1: seat})
            assert seat.state["ending"] and server.records()[0].actions == [action for _, action, _ in script]
            return seat.received

    for number, (script, twin) in enumerate(twins_for(1)):
        assert against_a_bot(script, tmp_path / f"{number}a") == against_a_bot(twin, tmp_path / f"{number}b")


def test_a_restart_in_the_middle_of_the_rivals_turn_shows_none_of_it(tmp_path):
    script = next(each for pair in twins_for(1) for each in pair if (2, "end") in [step[:2] for step in each])
    pause = [step[:2] for step in script].index((2, "end"))
    with serving("naval", tmp_path, SMALL_SEA) as server:
        seats = {seat.side: seat for seat in server.table(None, None)}
        follow(script[:pause], seats)
    with serving("naval", tmp_path, SMALL_SEA) as server:
        for side, seat in seats.items():
            again = Seat(server.client, seat.link, side).next()
            assert again | {"at": "", "news": 0} == seat.state | {"at": "", "news": 0}
    assert seats[1].state["log"][-1]["turn"] < seats[2].state["log"][-1]["turn"]


def test_a_restart_in_a_fight_does_not_tell_a_formality_from_a_choice(tmp_path):
    def after_a_restart(script, folder):
        """Side 2 is asked about its squadron for the last time, and the server stops."""
        folder.mkdir()
        with serving("naval", folder, SMALL_SEA) as server, suppress(StopIteration):
            seats, questions = {seat.side: seat for seat in server.table(None, None)}, iter(range(stop))

            def play(seat, *actions):
                if (seat.side, actions) == (2, ("done",)):
                    next(questions)
                seat.play(*actions)

            follow(script, seats, play)
        with serving("naval", folder, SMALL_SEA) as server:
            one, two = (Seat(server.client, seat.link, side).next() for side, seat in seats.items())
            return one, bool(two["formality"])

    kinds = set()
    for (number, pair), stop in product(enumerate(twins_for(1)), range(2)):
        one, other = (after_a_restart(each, tmp_path / f"{number}{stop}{at}") for at, each in enumerate(pair))
        assert one[0] == other[0]
        kinds.add(one[1] != other[1])
    assert True in kinds


def test_a_partial_turn_seat_cannot_tell_the_rivals_hand_or_the_deck(tmp_path, monkeypatch):
    rules = {"deck.size": 8, "hand.opening": 2, "hand.limit": 2, "units": 1}

    def played(seed):
        """Each side throws away a fire card. Gives the script, all that side 1 saw, and side 2's hand."""
        table, script, views = ballast.new_game("partial-turn", rules, seed), [], []
        for action in [None, None, "play fire", "end", "play fire", "end"]:
            if (action := action or table.legal()[0]) not in table.legal():
                return None
            script.append((table.player, action))
            table.play(action)
            views.append(table.view(1))
        return script, json.dumps(views), str(table.view(2)["hand"])

    def received(seed, script):
        monkeypatch.setattr(Booking, "luck", lambda _, purpose, *parts: seed if purpose == Luck.DEAL else 1)
        seats = {seat.side: seat for seat in server.table(None, None)}
        for side, action in script:
            seats[side].play(action)
        seats[1].get("brief")
        seats[1].hint()
        return seats[1].received, seats[2].state["view"]["hand"]

    alike = {}
    for seed in range(500):
        if game := played(seed):
            alike.setdefault(game[1], {})[game[2]] = seed, game[0]
    with serving("partial-turn", tmp_path, rules) as server:
        one, other, *_ = (received(*each) for each in max(alike.values(), key=len).values())
    assert one[0] == other[0] and one[1] != other[1]


def told_to_side_1(server, *actions):
    seats = server.table(None, None)
    for number, action in enumerate(actions):
        seats[number % 2].play(action)
    seats[0].catch_up()
    return seats[0]


def test_a_game_that_does_not_narrate_keeps_even_the_verb_of_a_hidden_action(tmp_path):
    with serving(written(tmp_path, "bury.py", BURY), tmp_path / "games") as server:
        one, other = (told_to_side_1(server, "bury ace", action) for action in ("bury king", "bluff queen"))
    assert one.received == other.received
    assert [entry["text"] for entry in one.state["log"]] == [
        "Side 1: bury ace.",
        "Side 2 plays. Side 2’s hand loses a card. Side 2’s buried gains a card. Round 2.",
    ]


def test_a_card_that_goes_where_nobody_sees_it_is_not_spelled_out(tmp_path):
    urn = BURY.replace('hand = ballast.Pile(each=True, seen_by="owner", back="own")', "hand = ballast.Pile(each=True)")
    urn = urn.replace('"owner", back="own"', '"nobody", back="own"')
    urn = urn.replace(', seen_by="owner", guess=range(3)', "").replace("self.hand[self.player].remove(card)", "pass")
    with serving(written(tmp_path, "urn.py", urn), tmp_path / "games") as server:
        one, other = (told_to_side_1(server, "bury ace", action) for action in ("bury king", "bury queen"))
    assert one.received == other.received


def test_an_action_is_spelled_out_where_no_side_has_a_secret(tmp_path):
    with serving(EXAMPLES / "harbour" / "harbour.py", tmp_path, {"players": 2}) as server:
        assert told_to_side_1(server, "fish", "fish").state["log"][-1]["text"] == "Side 2: fish."


def test_a_sealed_bid_is_not_sent_to_the_side_that_bids_after_it(tmp_path):
    def second_bidder(bid):
        first, second = server.table(None, None)
        first.play(bid)
        second.wait()
        assert second.get("brief").json()["hides"]
        return second.received

    with serving(EXAMPLES / "auction.py", tmp_path) as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Booking, "luck", lambda *_: 5)
        assert second_bidder("bid 1") == second_bidder("bid 4")
