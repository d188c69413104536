import pytest

import ballast
from ballast.sim.games.naval.rules import STANDARD_PIECES

RULES = {
    "board": {"width": 4, "height": 6, "home_rows": 3},
    "pieces": {**{kind: {"count": 0} for kind in STANDARD_PIECES if kind != "fort"}, "mine": {"count": 1}},
    "sides": {side: {"pieces": {"cruiser": {"count": 2}}} for side in "12"},
}
GRID = "# front row first\n.CC.\nFM..\n"


def set_up(tmp_path, text, bot="heuristic", encoding="utf-8", rules=RULES):
    """Both sides' pieces, once each has placed them from this layout."""
    file = tmp_path / "layout.txt"
    file.write_bytes(text.encode(encoding))
    table = ballast.new_game("naval", rules)
    bots = {side: table.bot(f"{bot}:layout={file}", side) for side in (1, 2)}
    while table.legal()[0].startswith("place"):
        table.play(bots[table.player].choose())
    pieces = [(side, *item) for side in bots for item in table.view(side)["pieces"].items()]
    return {cell: piece["kinds"][0] for side, cell, piece in pieces if piece["owner"] == side}


@pytest.mark.parametrize("bot", ["heuristic", "turtle"])
def test_each_side_places_the_layout_as_it_sees_it(tmp_path, bot):
    assert set_up(tmp_path, GRID, bot) == {
        "a1": "fort", "b1": "mine", "b2": "cruiser", "c2": "cruiser",
        "d6": "fort", "c6": "mine", "c5": "cruiser", "b5": "cruiser",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GRID.replace("\n", "\r\n"), "utf-16"),
        (GRID, "utf-8-sig"),
        (". c c .\n\nf m . .", "utf-8"),
        (",cruiser,Cruiser,\nfort,M,,\n", "utf-8"),
        ("\tC\tC\t\nF\tM\t\t\n", "utf-8"),
    ],
)
def test_other_spellings_and_encodings_give_the_same_set_up(tmp_path, text, encoding):
    assert set_up(tmp_path, text, encoding=encoding) == set_up(tmp_path, GRID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".C..\nFM..", r"does not fit the fleet: cruiser \(C\) 1 drawn, 2 in the fleet"),
        (".CCB\nFM..", r"battleship \(B\) 1 drawn, 0 in the fleet"),
        (".CC\nFM..", "line 1 has 3 cells, but board.width is 4"),
        ("....\n....\n.CC.\nFM..", "it has 4 rows, but board.home_rows is 3"),
        (".CC.\nFM?.", r"line 2 has the unknown sign '\?'. Use F fort, M mine, C cruiser"),
        ("# nothing\n", r"fort \(F\) 0 drawn"),
    ],
)
def test_a_layout_that_does_not_fit_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=f"layout: .*{cause}"):
        set_up(tmp_path, text)


def test_with_unequal_fleets_the_side_is_named(tmp_path):
    with pytest.raises(ValueError, match="side 2's fleet: guard"):
        set_up(tmp_path, GRID, rules=RULES | {"sides.2.pieces.guard.count": 1})


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="layout: Cannot read"):
        ballast.new_game("naval").bot(f"heuristic:layout={tmp_path / 'absent.txt'}", 1)
