"""Reading an export from BG Stats."""

import json

import pytest

from ballast.experiments.logs import sources
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files
from ballast.sim.inputs.packing import unpack
from ballast.sim.keys.sides import factions_of
from ballast.strategies.catalogue import find_game
from tests.experiments.test_logs import HARBOUR, LIFEBOAT, log_of, reasons, told

NON_PLAYER = '{"isNpc":1}'
AUTOMA = 9
GAMES = [
    {"id": 1, "name": "Harbour"},
    {"id": 2, "name": "Sinking ", "cooperative": True},
    {"id": 3, "name": "Unplayed"},
]
PLAYERS = [{"id": 1, "name": "Zelda"}, {"id": 2, "name": "Yan"}, {"id": AUTOMA, "name": "Otto", "metaData": NON_PLAYER}]


def play(*scores, game=1, **keys):
    blank = {"score": None, "winner": False, "startPlayer": False, "seatOrder": 0}
    seats = [blank | {"playerRefId": number} | score for number, score in enumerate(scores, 1)]
    return {"gameRefId": game, "durationMin": 0, "rounds": 0, "comments": "A secret", "playerScores": seats} | keys


def export(path, *plays):
    numbered = [{"uuid": f"u{number}"} | each for number, each in enumerate(plays)]
    path.write_text(json.dumps({"games": GAMES, "players": PLAYERS, "plays": numbered}))


@pytest.fixture
def read(tmp_path):
    def read(*plays, game=HARBOUR, **options):
        export(tmp_path / "e.json", *plays)
        return log_of(tmp_path, "e.json", game=game, **options)

    return read


WON, STARTED = {"winner": True}, {"startPlayer": True}


def test_scores_winners_and_what_is_not_recorded(read):
    log = read(
        play({"score": "12+19"}, WON | STARTED | {"score": "20 + 3*6 - 1"}, durationMin=35, rounds=9),
        play(WON | {"score": 30}, WON | {"score": "30"}, {"score": "-2,5"}),
        play(WON | {"score": "14+"}, {"score": "9"}),
        play(STARTED | {"score": "2**9"}, STARTED | {"score": ""}),
        play(WON, WON, durationMin="long"),
        play(WON, {}, ignored=True, playDate="2024-05-05 19:30:00"),
        play(WON, {}, ignored="perhaps"),
    )
    assert told(log, "sides", "first", "outcome", "winners", "points", "minutes", "turns") == [
        (2, 2, "win", (2,), (31, 37), 35, None), (3, None, "win", (1, 2), (30, 30, -2.5), None, None),
        (2, None, "win", (1,), None, None, None), (2, None, None, (), None, None, None),
        (2, None, "draw", (), None, None, None),
    ]  # fmt: skip
    assert not any(told(log, "has_sides"))
    for reason in ("'14+'", "'2**9'", "Several players", "Nobody is marked", "be ignored", "ignored cannot", "'long'"):
        assert reason in reasons(log)
    assert [each.place for each in log.unread if each.is_whole] == [
        "e.json, play 6 (2024-05-05 19:30)",
        "e.json, play 7",
    ]
    assert told(read(play(WON, {}, rounds=9), columns={"full_rounds": "rounds"}), "turns") == [18]


def test_roles_seats_teams_and_boards(read):
    one, two = factions_of(find_game(HARBOUR).rules)[:2]
    log = read(
        play({"role": one.upper(), "seatOrder": 2}, WON | {"role": two, "seatOrder": 1}, board="v2"),
        play(WON | {"role": "Side 2"}, STARTED | {"role": "Side 1"}),
        play(WON | {"team": "1"}, {"team": "2"}, {"team": "1"}, {"team": "2"}, usesTeams=True),
    )
    assert told(log, "has_sides", "first", "winners", "factions", "version") == [
        (False, None, (1,), (two, one), "v2"), (True, 1, (2,), None, None), (False, None, (1, 3), None, None),
    ]  # fmt: skip
    assert told(read(play(WON, {}, board="v2"), columns={"skip": "board"}), "version") == [None]


def test_an_automa_has_a_side_and_a_teacher_has_none(read):
    automa = {"playerRefId": AUTOMA}
    log = read(play({}, automa | WON), play({"metaData": NON_PLAYER}, WON, {}), play(automa | WON, automa))
    assert told(log, "company", "sides", "winners") == [("against a bot", 2, (2,)), ("people", 2, (1,))]
    assert "Only non-players" in reasons(log)


def test_a_co_operative_game_with_no_winner_is_lost(read):
    log = read(play({}, {}, game=2), play(WON | {"score": "7"}, WON, game=2), play(game=2), game=LIFEBOAT)
    assert told(log, "outcome", "winners", "points") == [("loss", (), None), ("win", (1, 2), (7, 7)), (None, (), None)]


def test_the_game_is_picked_by_its_name(read):
    plays = play(WON, {}), play({}, {}, game=2)
    assert told(read(*plays), "outcome") == ["win"]
    assert told(read(*plays, name="sinking"), "outcome") == ["loss"]
    with pytest.raises(InputError, match=r"several games\. Pick one with --name: 'Harbour', 'Sinking'\.$"):
        read(*plays, game="naval")
    with pytest.raises(InputError, match="no game named 'Chess'"):
        read(plays[0], name="Chess")
    assert "does not list" in reasons(read(plays[0], play(WON, {}, game=77)))


def test_only_what_is_needed_of_a_large_export_is_kept(tmp_path):
    other = play({}, {}, game=2, comments="x" * 6_000_000)
    export(tmp_path / "e.json", play(WON, {"playerRefId": AUTOMA}, {"metaData": NON_PLAYER}), other)
    log = log_of(tmp_path, "e.json", game=HARBOUR, files=(files := Files(tmp_path)))
    kept = unpack(files.texts["e.json"], "").decode()
    assert len(kept) < 1000 and not any(word in kept for word in ("Zelda", "secret", "Sinking"))
    assert log_of(tmp_path, "e.json", game=HARBOUR, files=Files(tmp_path / "gone", files.texts)) == log
    assert told(log, "company", "bots", "seats") == [("against a bot", ("otto",), (None, "otto"))]


def test_a_play_in_two_exports_counts_once_as_it_was_last_edited(tmp_path):
    export(tmp_path / "old.json", play(WON, {}, modificationDate="2024-01-01"))
    export(tmp_path / "new.json", play({}, WON, modificationDate="2024-02-01"), play(WON, {}))
    for order in (["old.json", "new.json"], ["new.json", "old.json"]):
        log = log_of(tmp_path, *order)
        assert told(log, "winners") == [(2,), (1,)] and f"{order[1]} repeats 1 game that" in log.remarks[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"plays": [\n{', "damaged at line 2"),
        ("[1]", "neither an export"),
        ('{"plays": []}', "games is missing"),
        ('{"plays": [], "games": []}', "holds no plays"),
        (" " * 1001, "larger than the limit"),
    ],
    ids=range(5),
)
def test_what_is_no_export_is_refused(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(sources, "MAX_EXPORT_BYTES", 1000)
    (tmp_path / "e.json").write_text(text)
    with pytest.raises(InputError, match=message):
        log_of(tmp_path, "e.json")
