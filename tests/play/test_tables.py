"""What people can do at a table, and what is kept of it."""

import errno
from concurrent.futures import ThreadPoolExecutor

import pytest

from ballast.play import folder, table
from ballast.strategies.catalogue import find_game
from tests.play.games import EXAMPLES, RACE, SMALL_SEA, written
from tests.play.serving import Seat, serving


@pytest.fixture
def race(tmp_path):
    game = written(tmp_path, "race.py", RACE)
    return lambda rules=None, **options: serving(game, tmp_path / "games", rules, **options)


def to_the_end(seat, choose=Seat.hint):
    while not seat.wait()["ending"]:
        seat.play(choose(seat))
    return seat.state["ending"]


def refused(answer):
    return answer.status_code, answer.json()["error"]


@pytest.mark.parametrize(("game", "rules"), [("naval", SMALL_SEA), ("partial-turn", {"limits.turns": 12})])
def test_a_whole_game_is_kept_and_replays_to_its_result(game, rules, tmp_path):
    with serving(game, tmp_path, rules) as server:
        (seat,) = server.table("heuristic", None, first=2)
        assert seat.get("replay").status_code == 409
        if game == "naval":
            seat.set_up()
        ending = to_the_end(seat)
        (record,) = server.records()
        assert "Replay viewer" in seat.get("replay").text
    assert record.follow(find_game(game))[0].result() == record.result
    assert ending["outcome"] == record.result["outcome"] and record.first == 2
    assert list(record.turn_seconds) == list(range(record.result["turns"] + 1))
    after_set_up = {(step.side, step.by, step.hinted) for step in record.steps if step.turn}
    assert after_set_up == {(1, "bot", False), (2, "person", True)}
    assert record.hints == [0, sum(step.hinted for step in record.steps)]


def test_each_turn_is_timed(race, monkeypatch):
    with race() as server:
        one, two = server.table(None, None)
        clock = iter([100.0, 107.5, 109.5])
        monkeypatch.setattr(table, "monotonic", lambda: next(clock))
        one.play("step")
        two.play("step")
        assert server.records()[0].turn_seconds == {1: 7.5, 2: 2.0}


def test_a_stale_doubled_illegal_or_foreign_move_changes_nothing(race):
    with race() as server:
        one, two = server.table(None, None)
        one.next(), two.next()
        assert refused(two.send("play", actions=["step"])) == (409, "It is not your turn.")
        assert refused(two.send("hint")) == (409, "It is not your turn.")
        assert refused(one.send("play", actions=["fly"])) == (422, "'fly' cannot be played now.")
        assert "Only a set-up" in refused(one.send("play", actions=["roll", "roll"]))[1]
        for route, body in [("play", {"actions": ["step"]}), ("hint", {}), ("take-back", {})]:
            assert refused(two.send(route, side=1, **body)) == (403, "This link is not for side 1.")
        assert two.post("resign", side=1, game=1).status_code == two.get("state", side=1).status_code == 403
        assert not server.records()[0].actions
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda _: one.send("play", actions=["step"]).status_code, range(8)))
        assert sorted(answers) == [200] + [409] * 7
        two.play("step")
        assert "moved on" in refused(one.send("play", actions=["step"]))[1]
        assert server.records()[0].actions == ["step", "step"]


def test_a_set_up_is_played_whole_or_not_at_all(tmp_path):
    with serving("naval", tmp_path, SMALL_SEA) as server:
        one, two = server.table(None, None)
        layouts = [seat.get("layout", seed=3).json()["actions"] for seat in (one, two)]
        assert layouts[0] != one.get("layout", seed=4).json()["actions"]
        before = one.next()
        for wrong in (layouts[0][:-1], [*layouts[0][:-1], "place submarine a5"], [*layouts[0], layouts[1][0]]):
            assert one.send("play", actions=wrong).status_code == 422
            assert one.catch_up() == before and not server.records()[0].actions
        one.play(*layouts[0])
        assert [entry["text"] for entry in two.play(*layouts[1])["log"]] == ["Side 1 sets up.", "Side 2 sets up."]


def test_a_move_is_taken_back_only_against_bots_and_the_dice_stay_the_same(race):
    with race() as server:
        (seat,) = server.table(None, "random")
        start = seat.next()
        assert refused(seat.send("take-back"))[1] == "You have no move to take back."
        seat.play("roll")
        after = seat.wait()
        assert after["may_take_back"] and seat.send("take-back").status_code == 200
        assert seat.next() | {"at": ""} == start | {"at": ""}
        seat.play("roll")
        assert seat.wait()["scene"] == after["scene"]
        assert server.records()[0].take_backs == [1, 0] and len(server.records()[0].actions) == 2
        one, two = server.table(None, None)
        one.play("step"), two.play("step")
        assert not one.wait()["may_take_back"] and "only against bots" in refused(one.send("take-back"))[1]


def test_taking_back_a_naval_set_up_takes_all_of_it(tmp_path):
    with serving("naval", tmp_path, SMALL_SEA) as server:
        (seat,) = server.table(None, "heuristic")
        seat.set_up()
        seat.wait()
        seat.send("take-back")
        assert not seat.next()["scene"]["tokens"] and not server.records()[0].actions


def test_taking_back_in_partial_turn_takes_a_card_with_all_that_it_did(tmp_path):
    with serving("partial-turn", tmp_path, {"deck": {"move": 40, "left": 0, "right": 0, "fire": 0}}) as server:
        (seat,) = server.table(None, "random")
        while (action := seat.wait()["legal"][0]).startswith("place"):
            seat.play(action)
        before = seat.play(action)
        seat.play(next(each for each in before["legal"] if each.startswith("play")))
        seat.play(next(each for each in seat.state["legal"] if each.startswith(("forward", "back"))))
        seat.play("end")
        seat.wait()
        seat.send("take-back")
        assert seat.next()["view"] == before["view"] and server.records()[0].actions[-1] == action


def test_resigning_ends_a_game_for_two_and_the_next_needs_both(race):
    with race() as server:
        one, two = server.table(None, None)
        one.play("step")
        assert refused(one.post("again", game=1))[1] == "This game is not over yet."
        one.post("resign", side=1, game=1)
        ending = two.catch_up()["ending"]
        assert (ending["winners"], ending["reason"]) == ([2], "Side 1 resigned.")
        assert "Side 1 resigned." in two.get("replay").text
        assert two.post("resign", side=2, game=1).status_code == 409
        one.post("again", game=1)
        assert (two.catch_up()["game"], two.state["again"]) == (1, [1])
        two.post("again", game=1)
        assert (two.catch_up()["game"], two.state["asked"], two.state["log"]) == (2, 2, [])
        assert one.post("again", game=1).status_code == one.post("resign", side=1, game=1).status_code == 409
        old, new = server.records()
        assert (old.result, old.resigned, old.conceded_to, new.is_over) == (
            {},
            [1],
            [2],
            False,
        ) and old.seed != new.seed


@pytest.mark.parametrize(
    ("rules", "seats", "winners", "text"),
    [
        ({"players": 1}, [None], [], "Side 1 loses"),
        ({"players": 3}, [None, "random", "random"], [], "Given up"),
        ({"players": 4, "paired": True}, [None, None, "random", None], [2, 4], "Sides 2 and 4 win together"),
    ],
)
def test_a_team_gives_up_with_its_last_person(race, rules, seats, winners, text):
    with race(rules) as server:
        seat, *_ = server.table(*seats)
        seat.post("resign", side=1, game=1)
        assert seat.catch_up()["ending"]["winners"] == server.records()[0].conceded_to == winners
        assert seat.state["ending"]["outcome"] == ("win" if winners else "loss")
        assert seat.state["ending"]["text"] == f"{text} after 0 turns." and text in seat.get("replay").text


def test_the_lobby_answers_while_a_table_is_being_laid(race, monkeypatch):
    lay, listed = table.Table.lay, []

    def look_and_lay(self, record):
        listed.extend(server.client.get(f"{server.address}tables", timeout=30).json())
        lay(self, record)

    monkeypatch.setattr(table.Table, "lay", look_and_lay)
    with race() as server:
        one, _ = server.table(None, None)
        assert one.wait()["legal"] and [each["number"] for each in listed] == [1]


def test_a_bot_plays_on_for_one_who_leaves_a_larger_table(race):
    with race({"players": 3, "goal": 8}) as server:
        one, two = server.table(None, None, "random")
        two.post("resign", side=2, game=1)
        assert to_the_end(one, lambda _: "step")["outcome"] == "win"
        assert {step.by for step in server.records()[0].steps if step.side == 2} == {"bot"}


def test_a_restart_loses_nothing_and_a_bot_plays_as_it_would_have(tmp_path):
    def played(games, stops):
        link = before = None
        for moves in stops:
            with serving("partial-turn", games) as server:
                seat = Seat(server.client, link, 1) if link else server.table(None, "casual")[0]
                if link:
                    assert seat.next() | {"at": "", "news": 0} == before | {"at": "", "news": 0}
                    assert seat.send("play", at=before["at"], actions=before["legal"][:1]).status_code == 409
                for _ in range(moves):
                    seat.play(seat.wait()["legal"][-1])
                link, before, (record,) = seat.link, seat.wait(), server.records()
        return record

    whole, broken = played(tmp_path / "whole", [12]), played(tmp_path / "broken", [5, 3, 4])
    assert whole.actions == broken.actions and len(whole.actions) > 20
    assert [step.seconds for step in broken.steps].count(None) == 2


def test_a_table_keeps_its_rules_and_its_next_game_has_the_new_ones(race):
    with race({"goal": 2}) as server:
        (seat,) = server.table(None, "random")
    with race({"goal": 30}) as server:
        assert server.client.get(f"{server.address}tables").json()[0]["has_other_rules"]
        to_the_end(seat := Seat(server.client, seat.link, 1), lambda _: "step")
        seat.post("again", game=1)
        assert [record.rules["goal"] for record in server.records()] == [2, 30]


def test_a_game_that_has_changed_is_refused_and_kept(race, tmp_path):
    with race() as server:
        one, _ = server.table(None, None)
        one.play("step")
    written(tmp_path, "race.py", RACE.replace('"step"', '"hop"'))
    with race() as server:
        assert Seat(server.client, one.link, 1).get("state").status_code == 410
        assert "'step', is no longer legal" in server.warnings[0] and server.records()[0].actions == ["step"]


@pytest.mark.parametrize(("action", "cause"), [("boom", "race.py, line 26: KeyError"), ("spin", "race.py")])
def test_a_fault_in_the_game_stops_only_its_table_and_is_told_only_in_the_terminal(race, action, cause):
    with race({"faulty": True}, time_limit=1) as server:
        (one, two), (other, _) = server.table(None, None), server.table(None, None)
        one.wait()
        assert one.send("play", actions=[action]).status_code == 500
        assert "terminal" in two.catch_up()["fault"] and "secret is" not in str(one.received + two.received)
        assert cause in server.warnings[-1] and not server.records()[0].actions
        assert other.play("step")["asked"] == 2


def test_a_hint_that_fails_does_not_stop_the_game(race):
    with race({"faulty": True}, time_limit=1) as server:
        one, _ = server.table(None, None)
        one.wait()
        assert one.send("hint").status_code == 500 and "race.py" in server.warnings[-1]
        assert one.play("step")["asked"] == 2 and server.records()[0].hints == [0, 0]


def test_a_bot_that_fails_stops_its_table(race, tmp_path):
    bot = str(written(tmp_path, "bot.py", "def choose():\n    return 'nonsense'\n"))
    with race(bots=[bot]) as server:
        (seat,) = server.table(None, bot, first=2)
        assert seat.wait()["fault"] and "bot.py, line 2" in server.warnings[0]
    with race() as server:
        assert Seat(server.client, seat.link, 1).wait()["fault"] and "name it with --bot" in server.warnings[0]


def test_a_move_that_cannot_be_saved_is_not_played(race, monkeypatch):
    def full(path, _):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    with race() as server:
        one, _ = server.table(None, None)
        before = one.next()
        with monkeypatch.context() as patch:
            patch.setattr(folder, "write_whole", full)
            assert "No space left" in refused(one.send("play", actions=["roll"]))[1]
        assert one.catch_up() == before
        assert len(one.play("step")["log"]) == len(server.records()[0].actions) == 1


def test_a_bot_whose_move_cannot_be_saved_tries_again(race, monkeypatch):
    write, faults = folder.write_whole, [OSError(errno.EACCES, "Held", "record")] * 2

    def held(path, text):
        if '"by": "bot"' in text and faults:
            raise faults.pop()
        write(path, text)

    monkeypatch.setattr(folder, "write_whole", held)
    monkeypatch.setattr(table, "RETRY", 0)
    with race() as server:
        (seat,) = server.table(None, "random", first=2)
        assert seat.wait()["legal"] and not faults and len(server.records()[0].actions) == 1


def changed_race(tmp_path, *changes):
    text = RACE.replace("import ballast", "import ballast, numpy, random as anywhere")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return serving(written(tmp_path, "race.py", text), tmp_path / "games")


def test_numpy_numbers_and_odd_text_are_sent(tmp_path):
    player = "= self.player % self.rules.players + 1", "= numpy.int64(self.player % 2 + 1)"
    with changed_race(tmp_path, player, ("list(self.totals)", "chr(0xD800)")) as server:
        (seat,) = server.table(None, "random")
        assert to_the_end(seat, lambda _: "roll")["outcome"] == "win" and seat.get("replay").status_code == 200


def test_an_action_that_changes_nothing_to_see_cannot_be_doubled(tmp_path):
    idle = (
        '        if action == "boom":',
        '        if action == "step":\n            return\n        if action == "boom":',
    )
    with changed_race(tmp_path, idle, ("start=Race,", "start=Race, narrate=lambda *_: '',")) as server:
        (seat,) = server.table(None, "random")
        seat.play("step")
        assert [seat.send("play", actions=["step"]).status_code for _ in range(2)] == [200, 409]


def test_a_game_with_luck_of_its_own_is_stopped_and_not_dealt_again(tmp_path):
    with changed_race(tmp_path, ("[0] * rules.players", "[anywhere.random()] * 2")) as server:
        (seat,) = server.table(None, "random")
        seat.play("step")
        assert seat.wait()["fault"] and "All chance must come from" in server.warnings[-1]


def test_factions_are_dealt_and_kept(tmp_path):
    game = EXAMPLES / "harbour" / "harbour.py"
    with serving(game, tmp_path, {"rounds": 2}) as server:
        dealt = []
        for _ in range(3):
            (seat,) = server.table(None, "random", "random")
            dealt.append(seat.get("brief").json()["factions"])
            to_the_end(seat, lambda seat: seat.state["legal"][0])
        assert dealt == [record.factions for record in server.records()] and len(set(map(tuple, dealt))) > 1
        assert all(record.follow(find_game(server.room.venue.origin)) for record in server.records())


def test_a_trained_bot_is_trained_for_the_table(race):
    with race({"goal": 6}, bots=["trained:effort=0.001"]) as server:
        (seat,) = server.table(None, "trained:effort=0.001")
        assert seat.get("brief").json()["seats"][1]["trains"]
        assert to_the_end(seat, lambda _: "step")["outcome"] == "win"
