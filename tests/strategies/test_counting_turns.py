"""`ballast check` follows a game's count of turns."""

import pytest

from ballast.experiments.checking import check_file
from ballast.strategies import contract
from ballast.strategies.contract import Breach
from tests.studying import EXAMPLES

RELAY = """
import ballast

class Relay(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.legs = first, 0
        {start}

    def legal(self):
        return ["run"]

    def play(self, action, random):
        self.legs += 1
        {count}
        if {end}:
            self.finish(self.player, "home")
        self.player = 3 - self.player

    def view(self, side):
        return dict(legs=self.legs)

GAME = ballast.PlainGame(
    name="relay", title="Relay", rules=ballast.Rules, verbs=("run",), reasons=dict(home="The baton is home."),
    has_chance=True, start=Relay,
)
"""


def checks(folder, start="", count="", end="self.legs == 4"):
    (folder / "relay.py").write_text(RELAY.format(start=start, count=count, end=end))
    return check_file(str(folder / "relay.py"), None, [], 20)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({}, "never moves, so every game would seem to last 0 turns"),
        ({"start": "self.turns = 1"}, "never moves, so every game would seem to last 1 turn"),
        ({"end": "self.turns == 4"}, "has not ended after 50 actions; `turns` never moves"),
        ({"count": "self.turns = self.legs % 3"}, "goes backwards, from 2 to 0"),
        ({"count": "self.turns = self.legs % 4"}, "goes backwards, from 3 to 0"),  # only as the game ends
        ({"start": "self.turns = 4", "count": "self.turns -= 1"}, "goes backwards, from 4 to 3"),
        ({"count": "self.turns += 0.5"}, "is 0.5, but it must be a whole number"),
    ],
)
def test_turns_that_do_not_count_up_are_explained(tmp_path, monkeypatch, parts, words):
    monkeypatch.setattr(contract, "MOST_ACTIONS", 50)
    with pytest.raises(Breach, match=rf"relay\.py: .*{words}.*In `play`, write `self\.turns \+= 1`"):
        list(checks(tmp_path, **parts))


def test_some_games_may_end_within_their_first_turn(tmp_path):
    lines = checks(tmp_path, count="self.turns = self.legs - 1", end="random.random() < 0.5")
    assert any("`turns` counts up" in line for line in lines)


def test_a_compiled_game_is_told_its_own_names(tmp_path):
    (tmp_path / "pig.py").write_text((EXAMPLES / "pig.py").read_text().replace("    status.turns += 1\n", ""))
    with pytest.raises(Breach, match=r"never moves.*In `apply`, write `status\.turns \+= 1`"):
        list(check_file(str(tmp_path / "pig.py"), None, [{"goal": 10}], 2))
