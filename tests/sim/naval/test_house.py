"""Our house rules. On the 8×8 board of these positions the strait is c4 to f5."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ballast.sim.engine.narration import Account, apply_and_tell
from ballast.sim.games.naval.game import GAME
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import parameters
from tests.sim.naval.positions import play, position
from tests.sim.naval.test_endings import ending

STRAIT = {"house.strait_turns": 4}
VERDICT = {"house.quiet_turns": 2}


def hold(table):
    assert table.view(1)["strait"] == table.view(2)["strait"]
    return table.view(1)["strait"]["holder"], table.view(1)["strait"]["turns_left"]


def told(table, action, viewer=None):
    match = table._match
    return apply_and_tell(match, next(each for each in match.legal() if match.spell(each) == action), [viewer])[0]


def notes(table):
    return GAME.scene(table._match.state, 1, table._match.rules).notes


def test_house_rules_are_marked_as_ours_and_show_nowhere_while_off():
    keys = [each.kind for each in parameters(NavalRules()) if each.key.startswith("house.")]
    assert keys and all(key.meaning.startswith("A house rule of ours.") and not key.ruling for key in keys)
    table = position("guard c3", "guard c8")
    assert told(table, "move c3 c4").text == "Side 1’s guard moves from c3 to c4."
    assert (set(table.view(1)), notes(table)) == ({"pieces", "lost", "fight"}, ())
    assert "=" not in GAME.board(NavalRules()).legend


@given(st.integers(2, 32), st.integers(2, 32), st.integers(1, 32))
def test_the_strait_is_drawn_the_same_from_both_seats(width, height, wanted):
    house = {"strait_turns": 9, "strait_width": wanted}
    board = {"width": width, "height": height, "home_rows": 1}
    pieces = {"fort": {}, "guard": {"count": 1}}
    rules = NavalRules(board=board, pieces=pieces, house=house)
    drawn = [[sign == "=" for sign in row] for row in GAME.board(rules).rows]
    assert drawn == drawn[::-1] == [row[::-1] for row in drawn]
    assert sum(map(any, drawn)) == 2 - height % 2
    assert max(map(sum, drawn)) - min(wanted, width) in (0, 1)


def test_holding_the_strait_wins_and_is_told():
    table = position("guard c3", "battleship c8", STRAIT | {"limits.turns": 4})
    assert (hold(table), notes(table)) == ((None, 4), ("Nobody holds the strait",))
    assert told(table, "move c3 c4").text.endswith("Side 1 takes the strait.")
    play(table, "move c8 b8", "move c4 d4")
    assert (hold(table), notes(table)) == ((1, 1), ("Side 1 holds the strait: turn 3 of 4",))
    assert told(table, "move b8 a8").text.endswith("Side 1 has held the strait long enough to win.")
    assert ending(table) == ("win", 1, "strait", 4)


def test_the_holder_keeps_the_strait_until_it_is_outnumbered():
    table = play(position("guard c3 h1", "guard f6 e6", STRAIT), "move c3 c4", "move f6 f5", "move h1 g1")
    assert hold(table) == (1, 1)
    assert hold(play(table, "move e6 e5")) == (2, 3)


def test_sinking_the_holder_takes_the_strait_and_leaving_gives_it_up():
    table = play(position("guard c3 h1", "cruiser c6", STRAIT), "move c3 c4", "move c6 c5", "ask c5 c4")
    assert hold(table) == (2, 3)
    assert told(play(table, "move h1 g1"), "move c5 c6").text.endswith("Side 2 no longer holds the strait.")
    assert hold(table) == (None, 4)


@pytest.mark.parametrize("south", ["mine c4, guard h1 g2", "mine g2, guard h1 c4"])
def test_any_piece_holds_the_strait_so_a_hold_shows_no_kind(south):
    table = play(position(south, "guard c8", STRAIT), "move h1 g1")
    assert hold(table) == (1, 3)
    assert set(table.view(2)["pieces"]["c4"]["kinds"]) == {"fort", "mine", "guard"}


def test_news_of_the_strait_does_not_show_that_an_attack_was_passed_up():
    table = play(position("submarine c3", "guard c8", STRAIT), "move c3 c4")
    assert told(table, "end", viewer=1) == Account("Side 1 takes the strait.", (), noticed=False)


def test_the_fleet_counts_before_the_strait():
    table = position("guard c4 d4 e4", "mine h5, guard c5", {"house.strait_turns": 1})
    assert ending(play(table, "ask c4 c5", "done")) == ("win", 1, "fleet", 1)


def test_a_hold_pauses_the_quiet_spell_but_does_not_start_it_again():
    table = position("guard c3", "cruiser c8", STRAIT | VERDICT | {"limits.quiet_turns": 2}, first=2)
    play(table, "move c8 b8", "move c3 c4", "move b8 a8")
    assert table.view(1)["verdict"] == {"favours": 2, "turns_left": 1}
    assert ending(play(table, "move c4 c3")) == ("win", 2, "verdict", 4)


def test_a_verdict_goes_to_the_side_with_more_afloat_before_the_game_stalls():
    table = play(position("cruiser c1", "guard c8, mine a8 b8", VERDICT | {"limits.quiet_turns": 2}), "move c1 c2")
    assert table.view(2)["verdict"] == {"favours": 1, "turns_left": 1}
    assert notes(table) == ("A verdict favours side 1: quiet turn 1 of 2",)
    assert told(table, "move c8 c7").text.endswith("the verdict goes to side 1.")
    assert ending(table) == ("win", 1, "verdict", 2)


@pytest.mark.parametrize("first", [1, 2])
def test_a_tie_before_any_loss_goes_against_the_starter(first):
    table = position("guard c1", "guard c8", VERDICT, first)
    assert table.view(1)["verdict"]["favours"] == 3 - first
    assert ending(play(table, *["move c1 c2", "move c8 c7"][:: 3 - 2 * first])) == ("win", 3 - first, "verdict", 2)


def test_a_later_tie_goes_to_the_side_that_struck_last():
    table = play(position("guard c4 h1", "guard c5 a8", VERDICT), "ask c4 c5", "move a8 a7")
    assert table.view(2)["verdict"] == {"favours": 1, "turns_left": 1}
    assert ending(play(table, "move h1 g1")) == ("win", 1, "verdict", 3)


def test_the_side_about_to_win_by_the_strait_stands_ahead():
    table = position("guard c3", "battleship c8", {"house.strait_turns": 6})
    match, leads = table._match, []
    for action in ("move c3 c4", "move c8 b8", "move c4 d4", "move b8 a8", "move d4 c4"):
        table.play(action)
        first, second = (GAME.standing(match.state.public, match.packed, side) for side in range(2))
        leads.append(first - second)
    assert leads == sorted(leads) and leads[0] < 0 < leads[-1]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"house.strait_width": 6}, "Set house.strait_turns"),
        ({"house.quiet_turns": 301}, "limits.quiet_turns stops a game at 300"),
        ({"house.strait_turns": 3001}, "limits.turns stops a game at 3,000"),
    ],
)
def test_a_house_rule_that_can_decide_nothing_is_warned_of(keys, words):
    (warning,) = resolve(NavalRules, keys).warnings()
    assert words in warning
