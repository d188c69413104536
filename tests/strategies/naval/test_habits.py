"""Files with several layouts, the rival that knows them, and the layouts that a search is offered."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import ballast
from ballast.sim.games.naval.rules import STANDARD_PIECES, NavalRules
from ballast.sim.keys.overlay import resolve
from ballast.strategies.naval.drafter import NavalDrafter
from ballast.strategies.naval.layouts import read_mix
from tests.playing import checksum, play, win_share
from tests.test_docs import saved_files

FLEET = dict.fromkeys(list(STANDARD_PIECES)[1:], 0) | {"mine": 2, "cruiser": 2, "minesweeper": 1}
RULES = {
    "board": {"width": 5, "height": 7, "home_rows": 2},
    "pieces": {kind: {"count": count} for kind, count in FLEET.items()},
}
# An island on side 1's left, and one more cruiser for side 2.
UNEVEN = RULES | {"map": ".....\n" * 5 + "#....\n.....\n", "sides.2.pieces.cruiser.count": 3}
LEFT, RIGHT = "MC.CW\nFM...\n", "WC.CM\n...MF\n"
MIX = f"# Two layouts, one for each corner\ndie 1-2\n{LEFT}\ndie 3-6\n{RIGHT}"


def mix_in(text, rules=RULES, side=0):
    return read_mix(text, resolve(NavalRules, rules), side)


def own_pieces(spec, rules, side, seed=1):
    table = ballast.new_game("naval", rules)
    bots = {each: table.bot(spec, each, seed) for each in (1, 2)}
    while table.legal()[0].startswith("place"):
        table.play(bots[table.player].choose())
    return {cell: each["kinds"][0] for cell, each in table.view(side)["pieces"].items() if each["owner"] == side}


def test_the_die_picks_one_whole_layout_as_often_as_it_has_faces():
    singles = [own_pieces(f"heuristic:layout={text}", RULES, 1) for text in (LEFT, RIGHT)]
    spec = "heuristic:layout=" + MIX.partition("\n")[2]
    picked = Counter(singles.index(own_pieces(spec, RULES, 1, seed)) for seed in range(150))
    assert 35 <= picked[0] <= 65


@pytest.mark.parametrize(
    "headings",
    [
        ("On 1–2:", "On 3–6:"),
        ("DIE 1, 2", "Die 3 to 6"),
        ("```text\n1 or 2", "3 4 5 6"),
        ("die 1-2;;;;\n;;;;", '"die 3-6",,,,'),
    ],
)
def test_headings_as_people_type_them_give_the_same_mix(headings):
    assert mix_in(f"{headings[0]}\n{LEFT}{headings[1]}\n{RIGHT}") == mix_in(MIX)
    assert [faces for _, faces in mix_in(MIX)] == [2, 4]


def test_a_spreadsheets_empty_row_between_layouts_is_no_row_of_either():
    rows = [",".join(row) if len(row) == 5 else row or ",,,," for row in MIX.splitlines()[1:]]
    assert mix_in("\n".join([*rows, ",,,,"])) == mix_in(MIX)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MIX.replace("3-6", "4-6"), "a roll of 3 has no layout"),
        (MIX.replace("3-6", "2-6"), "a roll of 2 has more than one layout"),
        (MIX.replace("3-6", "3-8"), "line 6 has 'die 3-8', but a die has the faces 1 to 6"),
        (MIX.replace("die 1-2\n", ""), "line 2 needs a line such as “die 1-3” above it"),
        (LEFT + "\n" + RIGHT, "it has 4 rows, .* If they are several layouts"),
        (MIX.replace("WC.CM", "WC..M"), r"under line 6: it does not fit the fleet: cruiser \(C\) 1 drawn"),
        ("die 1-6\nF,M,M,C,C\n,,,,", "line 3 could be an empty back row, or only a gap"),
        (f"side 2\n{LEFT}", "no layout for side 1"),
        (f"side 3\n{LEFT}", "line 1 names side 3"),
        ("MC#CW\nFM...", "line 1 has # in column 3, where side 1 has no island"),
    ],
)
def test_a_mix_that_does_not_fit_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        mix_in(text)


@pytest.mark.parametrize("island", "#.")
def test_each_side_has_its_own_layout_round_its_own_islands(island):
    spec = f"heuristic:layout=side 1\n{island}CCMW\n...FM\n# a comment\nside 2\nMCCCW\nFM...\n"
    assert own_pieces(spec, UNEVEN, 1) == {
        "b2": "cruiser", "c2": "cruiser", "d2": "mine", "e2": "minesweeper", "d1": "fort", "e1": "mine",
    }  # fmt: skip
    assert own_pieces(spec, UNEVEN, 2) == {
        "e6": "mine", "d6": "cruiser", "c6": "cruiser", "b6": "cruiser", "a6": "minesweeper",
        "e7": "fort", "d7": "mine",
    }  # fmt: skip


def test_a_piece_on_an_island_is_refused():
    with pytest.raises(ValueError, match="line 1 has M in column 1, where side 1 has an island"):
        mix_in(LEFT, UNEVEN)


def test_a_layout_is_placed_and_played_as_it_was_released():
    spec = f"heuristic:blunder=0.3,layout={LEFT}"
    assert checksum("naval", [spec, "heuristic"], 40, RULES) == "b988aaec89519210"


BLUFF, TWIN, ELSEWHERE = "F....\nMMCCW\n", "M....\nFMCCW\n", "....M\nFMCCW\n"


def test_a_rival_that_knows_the_habit_calls_a_bluff():
    unknown, known = (
        win_share("naval", [rival, f"heuristic:layout={BLUFF}"], 400, RULES)
        for rival in ("heuristic", f"heuristic:knows={BLUFF}")
    )
    assert known > unknown + 0.1


def test_it_rules_layouts_out_by_where_the_pieces_stand_and_is_never_told_the_roll():
    def games(knows):
        return play("naval", [f"heuristic{knows}", f"heuristic:layout={BLUFF}"], 40, RULES)[0]["trace"]

    certain = games(f":knows={BLUFF}")
    assert np.array_equal(games(f":knows={ELSEWHERE}"), games(""))
    assert np.array_equal(games(f":knows=die 1-5\n{ELSEWHERE}die 6\n{BLUFF}"), certain)
    assert not np.array_equal(games(f":knows=die 1-5\n{TWIN}die 6\n{BLUFF}"), certain)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        RULES,
        UNEVEN,
        RULES | {"board": {"width": 3, "home_rows": 2}},
        {"board.home_rows": 1, "board.width": 32, "pieces.mine.count": 0},
    ],
    ids=["default", "small", "uneven", "full", "one row"],
)
def test_every_layout_that_is_drafted_reads_back_and_a_disguise_looks_the_same(rules):
    drafter, random = NavalDrafter(resolve(NavalRules, rules)), Random(1)
    for _ in range(15):
        varied = drafter.vary(drafter.draw(random), random)
        disguised = drafter.disguise(varied, random)
        text = drafter.spell([(varied, [1]), (disguised, range(2, 7))])
        for side in range(2):
            one, other = varied[side % len(varied)], disguised[side % len(varied)]
            assert mix_in(text, rules, side) == [(one, 1), (other, 5)]
            assert [kind < 0 for kind in one] == [kind < 0 for kind in other] and one.index(0) != other.index(0)


@pytest.mark.parametrize(
    ("text", "sealed"), [(LEFT, True), (RIGHT, True), ("CM.CW\nFM...", False), ("CM.CW\nMF...", False), (BLUFF, False)]
)
def test_a_sealed_corner_has_a_mine_on_each_side_of_the_fort(text, sealed):
    assert NavalDrafter(resolve(NavalRules, RULES)).has_trait((mix_in(text)[0][0],)) == sealed


def test_the_mix_in_the_docs_fits_the_fleet():
    assert [faces for _, faces in mix_in(saved_files("set-ups.md")["two-corners.txt"], {})] == [4, 2]


def test_knowing_of_an_open_fort_does_not_lure_the_rival_to_its_ruin():
    bait = "CCGSDD..............\nGGTSSDD......M......\nGBTCGWD......M......\n"
    bait += "M.GCWWDB..MM........\nF.MWWTT.............\n"
    rival = "heuristic:layout=" + saved_files("set-ups.md")["two-corners.txt"]
    unknown, known = (
        win_share("naval", [rival + more, f"heuristic:layout={bait}"], 240) for more in ("", f",knows={bait}")
    )
    assert known > unknown - 0.05


def test_no_drafted_layout_baits_a_bot_with_a_walled_in_cell_beside_the_fort():
    drafter, random = NavalDrafter(resolve(NavalRules, RULES)), Random(1)
    bait = (mix_in("CMC..\nF.MW.")[0][0],)
    for _ in range(200):
        front, back = drafter.pictures(drafter.vary(bait, random))[None]
        assert not (back[:2] == "F." and "." not in back[2] + front[1])
