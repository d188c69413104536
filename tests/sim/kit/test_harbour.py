"""The example that is made with the kit."""

from random import Random

import pytest

import ballast
from ballast.experiments.checking import Doubt, check_file
from tests.studying import EXAMPLES

HARBOUR = EXAMPLES / "harbour" / "harbour.py"
HEADER = "name,kind,cost,points,income,bonus,copies\n"


def test_it_keeps_the_contract():
    lines = list(check_file(str(HARBOUR), None, [], 2))
    assert "games repeat" in lines[-1] and not any(isinstance(line, Doubt) for line in lines)


def test_a_game_worked_by_hand(tmp_path):
    """The pilots pay 2 and 3, and end with 8 coins: 6 - 2 + 3 - 3 + 4. The tower's bonus makes their cards worth 7."""
    sheet = tmp_path / "cards.csv"
    sheet.write_text(f"{HEADER}Mast,tower,3,1,0,2,3\nOld Mill,tower,4,4,1,0,2\n", encoding="utf-8")
    rules = {"cards": str(sheet), "players": 2, "rounds": 2, "factions": ["pilots", "masons"]}
    table = ballast.new_game(HARBOUR, rules, first=1)
    for action in ("buy Mast", "fish", "buy Old Mill", "fish"):
        table.play(action)
    assert (table.result["winner"], table.result["points"]) == (1, [7 + 8 // 2, 16 // 2])


@pytest.mark.parametrize(("kinds", "players"), [(1, 5), (300, 2)])
def test_it_plays_with_any_list(tmp_path, kinds, players):
    sheet, random = tmp_path / "cards.csv", Random(1)
    sheet.write_text(HEADER + "".join(f"Card {n},inn,{n % 8},{n % 9},0,0,1\n" for n in range(kinds)), encoding="utf-8")
    table = ballast.new_game(HARBOUR, {"cards": str(sheet), "players": players})
    while table.player:
        table.play(random.choice(table.legal()))
    assert table.result["turns"] == 8 * players
