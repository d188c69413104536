"""Which bot a sheet's game was against, and whether the person won. Every log here is made up."""

import pytest

from tests.experiments.test_logs import HARBOUR, log_of, reasons, told
from tests.playtesting import sheet


def read(folder, *lines, **options):
    return log_of(folder, sheet(folder / "log.csv", *lines).name, **options)


def winners(log):
    return [[game.seats[side - 1] or "person" for side in game.winners] if game.seats else None for game in log.games]


@pytest.mark.parametrize(
    "lines",
    [
        ["opponent,winner", "casual,Ada", "Casual,casual", "casual bot,draw"],
        ["opponent,first,winner", "casual,AI,me", "casual,Ada,the bot", "AI (casual),me,tie"],
        ["opponent,first,result", "casual,1,won", "casual,2,lost", "casual,1,draw"],
        ["bot level,first,result", "casual,Ada,W", "casual,Ada,L", "casual,bot,draw"],
        ["bot,result", "casual,human", "casual,computer", "casual,draw"],
        ["players,opponent,winner", '"Ada, bot",casual,Ada', '"bot, Ada",casual,casual', "Ada,casual,draw"],
        ["P1,P2,winner", "Ada,casual bot,1", "Casual Bot,Ada,1", "Ada,casual bot,draw"],
        ["P1,P2,bot level,winner", "Ada,bot,casual,won", "AI,Ada,casual,bot", "Ada,bot,casual,draw"],
        ["opponent,bot side,first,winner", "casual,1,1,Ada", "casual,2,1,2", "casual,1,2,draw"],
        ["opponent,my side,winner", "casual,1,1", "casual,2,1", "casual,1,draw"],
        ["opponent,first,first player won", "casual,bot,no", "casual,Ada,no", "casual,Ada,draw"],
    ],
)
def test_a_win_a_loss_and_a_draw_against_one_bot_however_they_are_written(tmp_path, lines):
    log = read(tmp_path, *lines)
    assert (told(log, "bots"), winners(log), log.unread) == ([("casual",)] * 3, [["person"], ["casual"], []], ())


@pytest.mark.parametrize("outcomes", [("1", "2"), ("first", "second")])
def test_where_the_bots_side_is_not_known_a_draw_does_not_count_alone(tmp_path, outcomes):
    log = read(tmp_path, "opponent,winner", *(f"casual,{each}" for each in (*outcomes, "draw")))
    assert winners(log) == [None] * 3


def test_games_between_people_by_side_do_not_cost_the_others_their_score(tmp_path):
    log = read(tmp_path, "opponent,first,result", "casual,me,won", "Bo,1,2", "casual,me,draw")
    assert winners(log) == [["person"], None, []]


def test_a_list_of_players_seats_a_draw_too_and_counts_each_bot(tmp_path):
    lines = ['"Ada, Bo, bot",Ada', '"Ada, Bo, bot",draw', '"Ada, bot, bot",Ada']
    log = read(tmp_path, "players,winner", *lines, game=HARBOUR)
    assert (winners(log), told(log, "sides")) == ([["person"], [], None], [3, 3, 3])


def test_prose_about_the_bot_is_not_its_win(tmp_path):
    lines = ["casual,bot lost", "casual,beat the AI", "casual,bot resigned", "casual,bot wins"]
    log = read(tmp_path, "opponent,result,turns", *(f"{line},9" for line in lines))
    assert (told(log, "outcome"), winners(log)[-1], len(log.unread)) == ([None, None, None, "win"], ["casual"], 3)


def test_bots_keep_their_own_names(tmp_path):
    names = ["Easy AI", "hard AI", "CPU", '"heuristic:blunder=0.1,lookahead=2"', "heuristic bot"]
    log = read(tmp_path, "opponent,result", *(f"{name},won" for name in names))
    bots = ["easy ai", "hard ai", "a bot", "heuristic:blunder=0.1,lookahead=2", "heuristic"]
    assert told(log, "bots") == [(each,) for each in bots]


def test_a_bot_that_is_named_only_where_it_starts_or_wins_gives_no_score_and_no_games_between_people(tmp_path):
    log = read(tmp_path, "first,winner,turns", "Ada,bot,9", "Ada,Ada,8", "bot,Ada,7", "Ada,Bo,6")
    assert told(log, "turns", "company") == [(9, "against a bot"), (7, "against a bot"), (6, "people")]
    assert winners(log) == [None] * 3 and "does not say whether one played" in reasons(log)


def test_several_bots_have_their_seats(tmp_path):
    log = read(tmp_path, "P1,P2,P3,winner", "random bot,Ada,Hal bot,Hal bot", "Bo,Ada,bot,Bo", game=HARBOUR)
    assert told(log, "seats", "winners") == [(("random", None, "hal bot"), (3,)), ((None, None, "a bot"), (1,))]


def test_a_player_who_may_be_a_level_is_pointed_out(tmp_path):
    assert "taken for people: 'casual'" in " ".join(read(tmp_path, "P1,P2,winner", "Ada,casual,1").remarks)
