"""Reading a designer's own sheet of real games."""

import datetime

import pytest

from ballast.experiments.logs import request
from ballast.experiments.logs.sources import read_logs
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files
from ballast.sim.keys.overlay import resolve
from ballast.strategies.catalogue import find_game, find_roster
from tests.studying import EXAMPLES
from tests.workbooks import workbook

HARBOUR, LIFEBOAT, TEAMS = (str(EXAMPLES / name) for name in ("harbour/harbour.py", "lifeboat.py", "bughouse.py"))
TIDY = "name,first,winner,turns,minutes,notes\ngame 1,1,2,31,12,\ngame 2,2,2,22,9,close\ngame 3,1,1,40,17,\n"
TIDY_GAMES = [(1, (2,), 31, 12), (2, (2,), 22, 9), (1, (1,), 40, 17)]


def log_of(folder, *sources, game="naval", rules=None, files=None, **options):
    played = find_game(game)
    return read_logs(sources, played, resolve(played.rules, rules), files or Files(folder), **options)


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return log_of(tmp_path, "log.csv", **options)

    return read


def told(log, *fields):
    fields = fields or ("first", "winners", "turns", "minutes")
    values = [tuple(getattr(game, field) for field in fields) for game in log.games]
    return values if len(fields) > 1 else [value for (value,) in values]


def reasons(log):
    return " ".join(each.reason for each in log.unread)


@pytest.mark.parametrize(
    "text",
    [
        TIDY,
        TIDY.replace(",", ";").upper(),
        "Our games\nVersion,2\n\n" + TIDY.replace("\n", "\n\n").replace(",", "\t"),
        "Went First,Won by,# of Turns,Duration (min)\nP1,side 2,31,12 min\nPlayer 2,P2 wins,22,9\n1.0,#1,40 turns,17\n",
        "startingPlayer,RESULT,total_turns,Play time\n1,second,31,0:12\n2,first,22,0:09:00\n1,1st player,40,17m\n",
        "first,first player won?,turns,start,end\n1,no,31,23:55,0:07\n2,yes,22,12:55,1:04\n1,Y,40,7:30pm,7:47\n",
        "Первый;Победитель;Ходы;Минуты\n1;2;31;12,0\n2;2;22;9\n1;1;40;17\n",
        TIDY.replace("game 3", "Name,First,Winner,Turns,Minutes,Notes\ngame 3"),
        TIDY.replace("close", "close, and long").replace("name", "game"),
    ],
)
def test_a_sheet_reads_the_same_however_it_is_written(read, text):
    log = read(text)
    assert told(log) == TIDY_GAMES and not log.unread
    assert set(told(log, "outcome", "has_sides", "company")) == {("win", True, "people")}


def test_the_remarks_say_what_was_read_and_what_was_not(read):
    log = read(TIDY)
    assert log.games[1].place == "log.csv, line 3"
    assert "'first' as who started; 'winner' as who won" in log.remarks[0]
    assert log.remarks[1] == "log.csv: these columns were passed over: 'name', 'notes'."


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Total,,,93,38,", "row of sums"),
        ("Average of 3:,,,31,12.7,", "row of sums"),
        (",,,93,38,", "sums or the means"),
        ("game 4,1,,,,", "nothing of how a game went"),
        ("Reprint the cards", "nothing of how a game went"),
        ("game 4,1,1,2,31,12,", "more cells than the header"),
    ],
)
def test_a_row_that_is_no_game_is_listed(read, row, reason):
    log = read(TIDY + row)
    assert told(log) == TIDY_GAMES
    assert [(each.place, each.is_whole) for each in log.unread] == [("log.csv, line 5", True)]
    assert reason in reasons(log)


@pytest.mark.parametrize(
    "winner", ["Close, but 2 had it", "3", "0", "2?", "1.5", "won", "nobody", "Banana", "", "-1", "1-0", "2024-01-02"]
)
def test_an_outcome_is_never_guessed_and_the_rest_of_its_row_counts(read, winner):
    log = read(TIDY + f'game 4,1,"{winner}",25,10,')
    assert told(log, "outcome", "winners", "turns")[3] == (None, (), 25)
    assert [each.is_whole for each in log.unread] == [False] and winner in reasons(log)


def test_draws_unfinished_games_and_endings(read):
    log = read("first,winner,ending\n1,Tie,\n2,abandoned,\n1,2,Fort\n1,1,conceded\n2,,turn limit\n1,1,boredom\n")
    assert told(log, "outcome", "reason") == [
        ("draw", None), ("unfinished", None), ("win", "fort"), ("win", "resigned"), ("unfinished", "turn_limit"),
        ("win", None),
    ]  # fmt: skip
    assert "Unknown ending 'boredom'" in reasons(log)
    assert told(read("winner,finished\n1,no\n2,yes\n"), "outcome", "winners") == [("unfinished", ()), ("win", (2,))]


def test_names_tell_whether_the_starter_won_but_not_which_side(read):
    log = read("starter,winner\nAda,ada\nBo,Ada\nAda,Cy\nAda,Adda\nAdaa,Ada\nAda,Good game\n")
    assert told(log, "first", "winners") == [(1, (1,)), (1, (2,)), (1, (2,)), (1, ()), (None, (1,)), (1, ())]
    assert not any(told(log, "has_sides"))
    assert [each.place[-1] for each in log.unread] == ["5", "6", "7"]
    assert "only as winners, so check their spelling: 'Cy'" in log.remarks[-1]


@pytest.mark.parametrize("names", ["XO", "WB", "NS", "LR"])
def test_a_letter_may_be_a_player(read, names):
    log = read("first,winner\n{0},{0}\n{0},{1}\n{1},{0}\n{1},{1}\n".format(*names))
    assert told(log, "first", "winners") == [(1, (1,)), (1, (2,)), (1, (2,)), (1, (1,))]


def test_columns_of_players_give_names_their_sides(read):
    log = read("Player 1,Player 2,First,Winner\nAda,Bo,Bo,Ada\nBo,Ada,1,Ada\nAda,Bo,Ada,Cy\nAda,Ada,1,Ada\n")
    assert told(log, "first", "winners") == [(2, (1,)), (1, (2,)), (1, ()), (1, ())]
    assert all(told(log, "has_sides")) and "more than one side" in reasons(log)
    log = read("players,first,winner\nAda & Bo,1,Ada\nAda vs Bo,Bo,second\nAda/Bo,Bo,Cy\n")
    assert told(log, "has_sides", "first", "winners") == [(True, 1, ()), (False, 2, (1,)), (False, 2, ())]
    assert "cannot be matched to the starter" in reasons(log)


def test_a_starter_is_not_assumed_unless_the_rules_fix_one(read):
    log = read("winner\n1\n2\n")
    assert told(log, "first") == [None, None] and "--set first=1" in log.remarks[-1]
    assert told(read("winner\n1\n2\n", rules={"first": 2}), "first") == [2, 2]


def test_factions_points_and_shared_wins(read):
    one, two, three = find_game(HARBOUR).rules.model_fields["factions"].metadata[0].names[:3]
    text = f"P1 faction,P2 faction,P3 faction,Score 1,Score 2,Score 3,Winner\n{one},{two},,10,12+3,,{two.upper()}\n"
    log = read(text + f"{three},{one},{two},9,9,-2,1 & 2\n{one},Pirates,,4,lots,,1\n", game=HARBOUR)
    assert told(log, "sides", "factions", "points", "winners") == [
        (2, (one, two), (10, 15), (2,)), (3, (three, one, two), (9, 9, -2), (1, 2)), (2, None, None, (1,)),
    ]  # fmt: skip
    assert "'lots'" in reasons(log) and "'Pirates'" in reasons(log)


def test_scores_by_name_and_scores_in_one_cell(read):
    log = read("first,winner,Ada's score,Bo score,bonus points\nBo,Ada,41,38,3\nAda,Bo,1,2,3\n")
    assert told(log, "has_sides", "first", "winners", "points")[0] == (False, 2, (1,), (41, 38))
    text = "winner,score\n2,38-41\n"
    assert told(read(text), "points") == [None] and any("--column points=B" in each for each in read(text).remarks)
    assert told(read(text, columns={"points": "B"}), "points") == [(38, 41)]


def test_a_co_operative_game_is_won_or_lost_by_all(read):
    log = read('#P,Result,Score\n3,Won,12\n2,loss,\n1,1,\n4,"Lost, but only just",\n', game=LIFEBOAT)
    assert told(log, "sides", "outcome", "winners", "points") == [
        (3, "win", (1, 2, 3), (12, 12, 12)), (2, "loss", (), None), (1, "win", (1,), None), (4, None, (), None),
    ]  # fmt: skip


def test_partners_win_together(read):
    teams = find_game(TEAMS).rules().teams()
    log = read("first,winner\n1,side 3\n1,team 2\n", game=TEAMS)
    assert told(log, "winners") == [tuple(next(team for team in teams if 3 in team)), tuple(sorted(teams)[1])]
    log = read("players,first,winner\nA/B/C/D,A,C and D\nA/B/C/D,A,C\n", game=TEAMS)
    assert told(log, "winners") == [(3, 4), ()] and "whole team" in reasons(log)


def test_rounds_are_turns_only_where_that_is_certain(read):
    log = read("winner,rounds\n1,9\n")
    assert told(log, "turns") == [None] and any("--column full_rounds=B" in each for each in log.remarks)
    assert told(read("winner,rounds\n1,9\n", columns={"full_rounds": "rounds"}), "turns") == [18]
    assert told(read("winner,turns (each)\n1,9\n"), "turns") == [None]
    assert told(read("players,result,rounds\n1,win,9\n2,win,9\n", game=LIFEBOAT), "turns") == [9, None]


@pytest.mark.parametrize(
    ("heading", "cells", "minutes"),
    [
        ("duration", ["1:15", "0:45", "1h 15m", "1h15", "1.5 h", "~50", "0"], [75, 45, 75, 75, 90, 50, None]),
        ("minutes", ["12:30", "4:15", "12:30:00", "0:12:30"], [12.5, 4.25, 12.5, 12.5]),
        ("duration", ["3:10"], [190]),
        ("time (mm:ss)", ["1:15"], [1.25]),
        ("hours", ["1.5", "7:30"], [90, 450]),
        ("time", ["19:30", "1:15"], [None, None]),
        ("length", ["31", "22"], [None, None]),
        ("length", ["31 min"], [31]),
        ("minutes", ["30-40", "-5", "0.05", "9999", "ages"], [None] * 5),
    ],
)
def test_lengths_of_time(read, heading, cells, minutes):
    assert told(read(f"winner,{heading}\n" + "".join(f"1,{cell}\n" for cell in cells)), "minutes") == minutes


def test_versions_and_rules(read):
    log = read("winner,Rules version,torpedo.range\n1,v2,6\n2,2,\n1,3,far\n")
    assert told(log, "version", "changes") == [("v2", {"torpedo.range": 6}), ("v2", {})]
    assert log.unread[0].is_whole and "torpedo.range cannot be 'far'" in reasons(log)
    assert told(read("winner,Torpedo range\n1,6\n"), "changes") == [{"torpedo.range": 6}]
    with pytest.raises(InputError, match=r"Did you mean 'torpedo\.range'"):
        read("winner,torpedo.rnage\n1,6\n")


def test_games_against_a_bot_are_told_apart(read):
    style = next(bot.name for bot in find_roster("naval").bots if bot.name not in ("heuristic", "random", "search"))
    log = read(f"winner,opponent\n1,Bo\n1,search:budget=50\n2,the bot\n1,\n1,{style}\n")
    assert [company == "people" for company in told(log, "company")] == [True, False, False, True, False]
    assert told(read("winner,vs bot\n1,yes\n1,no\n"), "company") == ["against a bot", "people"]
    log = read("P1,P2,winner\nAda,Automa,Automa\nbot A,bot B,1\n")
    assert told(log, "company", "winners") == [("against a bot", (2,))] and "Only bots" in reasons(log)


def test_columns_can_be_mapped_and_skipped(read):
    text = "Champ,Range,Turns,Version\n2,6,30,a\n"
    log = read(text, columns={"Winner": "champ", "torpedo.range": "Range", "skip": "Turns", "version": "none"})
    assert told(log, "winners", "changes", "turns", "version") == [((2,), {"torpedo.range": 6}, None, None)]
    assert told(read("winner,rounds\n1,6\n", game=HARBOUR, columns={"rules.rounds": "B"}), "changes") == [{"rounds": 6}]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Date,Champ\nMonday,Ada\n", {}, "The headings are 'Date', 'Champ'.*--column"),
        ("winner\nIt was a long story\n", {}, "no row can be read.*'It was a long story'.*--column"),
        ("first,winner\n", {}, "no games below its header"),
        ("", {}, "is empty"),
        (TIDY, {"columns": {"winner": "Champ"}}, "no column is headed 'Champ'. The headings are 'name'"),
        (TIDY, {"columns": {"champ": "winner"}}, "'champ' is neither a field nor"),
        (TIDY, {"name": "Chess"}, "no source has a game or a sheet of that name"),
        ("winner,turns,turn count\n1,2,3\n", {}, "could both be turns.*--column turns=C"),
        ("first,winner\n0,1\n1,0\n", {}, "counted from 0"),
        ("winner,turns\n1,30\nturns,winner\n2,1\n", {}, "line 3: a second table"),
        ("game,player,won,turns\n1,Ada,yes,9\n1,Bo,no,9\n2,Ada,no,8\n2,Bo,yes,8\n", {}, "a row for each player"),
        ("game,winner\nChess,1\nGo,2\n", {}, "several games. Pick one with --name: 'Chess', 'Go'"),
        ("winner\n" + "1\n" * (request.MAX_GAMES + 1), {}, "more than the limit of 10,000"),
    ],
    ids=range(13),
)
def test_what_cannot_be_used_is_refused_with_its_cause(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_a_sheet_of_several_games(read):
    text = "game,winner\nNaval Battle,1\nGo,2\ngo,2\n,1\n"
    log = read(text)
    assert told(log, "winners") == [(1,)] and "which game was played" in reasons(log)
    assert "and not 2 rows of 'Go'" in log.remarks[0]
    assert told(read(text, name="GO"), "winners") == [(2,), (2,)]


def test_a_workbook_with_a_header_of_two_rows(tmp_path, read):
    rows = [["Winner", "Rules", "Score", None, "Time", "Timings", None], [None, None, "P1", "P2", None, "Setup", "End"]]
    body = [[1, 1.1, 41, 38, datetime.time(1, 15), 5], [2, None, 7, "=1+1", datetime.timedelta(minutes=40), 5]]
    book = workbook(*rows, *body, merged=["A1:A2", "B1:B2", "C1:D1", "E1:E2", "F1:G1", "B3:B4"], title="Games")
    book.active["B3"].number_format = "0.00"
    for row in (["Round", "Time end", "Began"], [1, "7:41", "7:30"]):
        (book["Diary"] if "Diary" in book else book.create_sheet("Diary")).append(row)
    book.active = book["Diary"]
    book.save(tmp_path / "log.xlsx")
    log = log_of(tmp_path, "log.xlsx")
    assert told(log, "version", "points", "minutes") == [("1.10", (41, 38), 75), ("1.10", None, 40)]
    assert "no saved value" in reasons(log) and "'Games' was read, and not 'Diary'" in log.remarks[0]
    assert told(log_of(tmp_path, "log.xlsx", name="diary"), "minutes") == [11]
    assert told(read("Winner,Score,,Turns\n,P1,P2,\n1,41,38,30\n"), "points", "turns") == [((41, 38), 30)]


def test_a_sheet_is_kept_and_counts_once(tmp_path):
    (tmp_path / "a.csv").write_text(TIDY)
    (tmp_path / "b.tsv").write_text(TIDY.replace(",", "\t"))
    (tmp_path / "c.csv").write_text(TIDY.replace("31", "32"))
    files, sources = Files(tmp_path), ["a.csv", "a.csv", "./a.csv", "b.tsv", "c.csv"]
    log = log_of(tmp_path, *sources, files=files)
    assert len(log.games) == 6 and "b.tsv repeats 3 games" in log.remarks[-1]
    assert log_of(tmp_path, *sources, files=Files(tmp_path / "gone", files.texts)) == log


def test_one_odd_value_does_not_change_how_its_row_is_read(read):
    log = read(TIDY + "game 4,random,2,25,10,")
    assert told(log, "company", "first", "winners")[3] == ("people", None, (2,)) and "'random'" in reasons(log)
    log = read("players,opponent,winner,result\nAda/Bo,none,Bo,\nAda/Bo,humans,none,tie\nAda/Bo,,Ada,draw\n")
    assert told(log, "sides", "outcome") == [(2, "win"), (2, "draw")] and "but the winner is" in reasons(log)
    assert told(read("first,result\nAda,Ada\nAda,Bo\n"), "winners") == [(1,), (2,)]


@pytest.mark.parametrize(
    ("score", "points"), [("1,041.5", 1041.5), ("1.041,5", 1041.5), ("1 041", 1041), ("1,041", None), ("1.041", None)]
)
def test_thousands_in_a_score_are_read_only_where_they_are_clear(read, score, points):
    assert told(read(f"winner;score 1;score 2\n1;{score};3\n"), "points") == [points and (points, 3)]
