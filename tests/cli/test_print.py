"""`ballast print` as a designer types it: their own cards and board, reprints, and what is refused."""

import csv
import io
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest

from ballast.reports.print.document import as_pdf
from ballast.reports.print.log_sheet import log_part
from ballast.reports.print.pages import PAPERS
from ballast.reports.print.rules_sheet import rules_part
from ballast.reports.rulebook.playtest_sheet import Column, PlaytestSheet
from ballast.sim.wording.parts import RulesSheet, Section
from ballast.sim.wording.voice import Voice
from tests.card_lists import stall
from tests.pdfs import boxes, card_texts, headed, inside, pages_of, piece_texts, rules_text, text_in
from tests.studying import EXAMPLES

TUNED = Path(__file__).parents[1] / "stored/format-2/tune"
SMALL = ("partial-turn", "--set", "deck.size=10", "--set", "map=1...2", "--set", "units=1")


def with_text(folder, name="Mill", text="", copies=1):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([("Name", "Qty", "Cost", "Points", "Text"), (name, copies, 0, 0, text)])
    return stall(folder, sheet.getvalue(), fields="    text: str = ''\n")


def edited(game, old, new):
    text = Path(game).read_text(encoding="utf-8")
    assert old in text
    Path(game).write_text(text.replace(old, new), encoding="utf-8")
    return game


def test_the_terminal_says_how_to_print_and_the_same_input_gives_the_same_bytes(ballast_, tmp_path):
    status, out, _ = ballast_("print", *SMALL, "--paper", "Letter", "--out", "new/a.pdf")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0 and lines[0] == f"Partial Turn: {len(pages_of('new/a.pdf'))} pages of Letter"
    assert "1–4 10 cards of 63 × 88 mm, with backs both sides, flipped on the short edge" in lines
    script = "import sys, numba.core.event as e; from ballast.cli.main import app\n"
    script += "with e.install_recorder('numba:compile') as seen: app(standalone_mode=False)\nsys.exit(len(seen.buffer))"
    subprocess.run([sys.executable, "-c", script, "print", *SMALL, "--paper", "letter", "--out", "b.pdf"], check=True)
    assert (tmp_path / "new/a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_users_cards_come_from_the_list(ballast_, tmp_path):
    assert ballast_("print", stall(tmp_path), "--set", "cards.barn.copies=0", "--out", "a.pdf")[0] == 0
    assert Counter(card_texts(pages_of("a.pdf"))) == {"3 Old Mill Points: 4": 2, "1 Well Points: 1": 3}


def test_a_card_leaves_off_only_what_says_nothing(ballast_, tmp_path):
    fields = (
        "    rare: bool = False\n    tags: tuple[str, ...] = ()\n    rank: int = 1\n    odds: float | None = None\n"
    )
    sheet = "Name,Cost,Points,Rare,Tags,Rank,Odds\nA,25000,0,yes,old;wet,0,0.125\nB,0,-1,no,,1,\n"
    ballast_("print", stall(tmp_path, sheet, fields=fields), "--language", "ru", "--out", "a.pdf")
    first = "A Cost: 25000 Rare: да Tags: old, wet Rank: 0 Odds: 0.125"
    assert card_texts(pages_of("a.pdf")) == [first, "0 B Points: -1 Rank: 1"]


def test_each_list_has_its_own_backs_and_starts_on_an_odd_page(ballast_, tmp_path):
    second = "    spare_parts: Annotated[tuple[Ware, ...], ballast.Sheet('cards.csv')] = ()\n    purse:"
    ballast_("print", edited(stall(tmp_path), "    purse:", second), "--out", "a.pdf")
    backs = headed(pages_of("a.pdf"), "Backs")
    named = {page.page_number: [text_in(page, box) for box in boxes(page, 53, 78)] for page in backs}
    assert named == {2: ["Stall Cards"] * 6, 4: ["Stall Spare parts"] * 6}


def test_long_text_shrinks_to_fit_and_markup_stays_text(ballast_, tmp_path):
    text = "<b>Take</b> &amp; {0} (keep) \\ две ка́рты ♥.\n" + "Then draw one more card. " * 30 + "Stop."
    assert ballast_("print", with_text(tmp_path, "<i>Mill", text), "--out", "a.pdf")[0] == 0
    page = pages_of("a.pdf")[0]
    assert card_texts([page]) == [f"0 <i>Mill Text {' '.join(text.split())}"]
    assert 6 <= min(char["size"] for char in inside(page.chars, boxes(page, 63, 88)[0])) < 8


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("Mill", "Draw a card. " * 200, "Card 'Mill': its field 'text' is too long: even in 6-point type"),
        ("Mill", "m" * 40, f"Card 'Mill': its field 'text' has the word '{'m' * 40}', which is too wide"),
        ("Old Mill " * 20, "", "its name is too long"),
        ("水車", "", "Card '水車': its name has '水' (U+6C34), which cannot be drawn"),
        ("Mill", "Draw 🎲", "its field 'text' has '🎲' (U+1F3B2), which cannot be drawn"),
        ("Mill", "שלום", "its field 'text' has 'ש' (U+05E9), of a script that runs from right to left"),
        ("Mill", "ກິ", "a mark that would not sit rightly"),
    ],
    ids=["text", "word", "name", "script", "emoji", "backwards", "mark"],
)
def test_what_cannot_be_printed_is_named_and_the_old_file_stays(ballast_, tmp_path, name, text, told):
    (tmp_path / "a.pdf").write_text("old")
    status, _, errors = ballast_("print", with_text(tmp_path, name, text, copies=3), "--out", "a.pdf")
    assert (
        status == 2 and told in errors and errors.count("\n  Card ") == 1 and (tmp_path / "a.pdf").read_text() == "old"
    )


def test_a_character_that_cannot_be_drawn_costs_the_sheets_only_itself(ballast_, tmp_path):
    game = edited(stall(tmp_path), '"The purse is empty."}', '"The purse 👛 is empty.", "水": "It rains ☔️ שם."}')
    status, _, errors = ballast_("print", game, "--out", "a.pdf")
    assert status == 0 and "The rules sheet has □ in 'The purse 👛 is empty.' in place of '👛' (U+1F45B)" in errors
    assert "1 more of its texts" in errors and "The playtest sheet has □ in" in errors
    assert "The purse □ is empty." in rules_text(pages := pages_of("a.pdf")) and "“□”" in pages[-1].extract_text()


def test_a_card_and_the_rules_sheet_give_a_field_the_same_label(ballast_, tmp_path):
    field = "    vp: Annotated[int, ballast.Whole(0, 9, label='victory points')] = 0\n"
    ballast_("print", stall(tmp_path, "Name,Cost,VP\nA,1,2\n", fields=field), "--out", "a.pdf")
    assert card_texts(pages := pages_of("a.pdf")) == ["1 A Victory points: 2"] and "Victory" in rules_text(pages)


def test_the_playtest_sheet_has_room_for_eight_sides_with_points_and_factions():
    usual = Column("Кто начал", 1.2), Column("Победитель", 2), Column("Концовка", 2), Column("Ходов")
    own = [Column(f"{name} {side}", width) for name, width in (("Очки", 1.1), ("Фракция", 1.6)) for side in "12345678"]
    columns = *usual, Column("Минут", 1.2), *own, Column("Версия", 1.2), Column("Заметки", 4)
    part = log_part(PlaytestSheet("Stall", (), columns), PAPERS["letter"], Voice("ru"))
    assert "Ходов" in pdfplumber.open(io.BytesIO(as_pdf("Stall", [part], Voice("ru")))).pages[0].extract_text()


def test_a_faulty_map_is_printed_with_a_warning(ballast_):
    status, _, errors = ballast_("print", *SMALL, "--out", "a.pdf")
    assert status == 0 and "Warning: Side 1 cannot place 1 unit safely" in errors


@pytest.mark.parametrize(("out", "told"), [("old.pdf", "which is a folder"), ("list/new/a.pdf", "list is a file")])
def test_a_folder_and_a_file_are_not_taken_for_each_other(ballast_, tmp_path, out, told):
    (tmp_path / "old.pdf").mkdir()
    (tmp_path / "list").touch()
    status, _, errors = ballast_("print", "naval", "--out", out)
    assert status == 2 and told in errors


def test_rules_that_are_too_long_are_named_and_the_cards_are_still_printed(ballast_, tmp_path):
    game = edited(stall(tmp_path), "\nfrom typing", f'"""{"Play on. " * 4000}"""\nfrom typing')
    status, _, errors = ballast_("print", game, "--out", "a.pdf")
    assert status == 0 and "The rules sheet is left out, as it is too long for two pages" in errors
    assert len(card_texts(pages := pages_of("a.pdf"))) == 6 and not rules_text(pages)


def test_a_table_that_is_too_long_for_the_rules_sheet_is_named():
    cards = Section("Cards", (), ("Card", "Text"), (("Mill", "Draw a card. " * 9),) * 300)
    settings, warnings = Section("Settings", (), ("Rule", "Value"), (("Rounds", "8"),)), []
    part = rules_part(RulesSheet("Stall", (settings, cards)), PAPERS["a4"], Voice("en"), warnings.append)
    text = rules_text(pdfplumber.open(io.BytesIO(as_pdf("Stall", [part], Voice("en")))).pages)
    assert text == "Stall Settings Rule Value Rounds 8 Cards This table is too long for the sheet."
    assert warnings == ["The rules sheet leaves off its table 'Cards', which would take it past two pages."]


def test_markup_in_the_rules_stays_text(ballast_, tmp_path):
    about = "Roll <b>under</b> 3 &amp; <img src='x'/> win."
    ballast_("print", edited(stall(tmp_path), "\nfrom typing", f'"""{about}"""\nfrom typing'), "--out", "a.pdf")
    assert about in rules_text(pages_of("a.pdf"))


def test_a_users_board_is_printed_with_its_legend(ballast_):
    ballast_("new", "board", "mines")
    assert ballast_("print", next(Path("mines").glob("*.py")), "--out", "a.pdf")[0] == 0
    (page,) = headed(pages_of("a.pdf"), "Board")
    cells = [text_in(page, box) for box in boxes(page, 27, 27)]
    assert len(cells) == 25 and [each[:2] for each in cells if "m" in each] == ["c5", "a3", "c3", "e3", "c1"]
    assert "Mine" in page.extract_text()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ((EXAMPLES / "kuhn_poker.py",), "has nothing to cut out"),
        ((EXAMPLES / "harbour/harbour.py", "--set", "cards.ferry.copies=10000"), "pages, and a file may have 200."),
        (("naval", "--paper", "a3"), "Unknown paper 'a3'"),
        (("naval", "--language", "de"), "Unknown language 'de'"),
        (("naval", "--out", "cards.csv"), "ends in .pdf"),
        (("naval", "--set", "pieces.unterseebootzerstoererflottille.count=1"), "its name has the word"),
        (("naval", "--changed", "nowhere"), "There is no folder nowhere."),
        (("naval", "--changed", TUNED), "holds a tuning of partial-turn, not of naval."),
        (("partial-turn", "--changed", TUNED.with_name("sweep")), "takes the results of `ballast tune`"),
    ],
)
def test_what_is_refused(ballast_, tmp_path, arguments, told):
    status, _, errors = ballast_("print", "--out", "a.pdf", *arguments)
    assert status == 2 and told in errors and not list(tmp_path.iterdir())


def test_after_a_tuning_only_the_altered_cards_are_printed(ballast_, tmp_path):
    game = stall(tmp_path)
    tuning = "--vary", "cards.well.cost=1,12", "--target", "turns=..3.5", "--games", "100", "--jobs", "1"
    assert ballast_("tune", game, *tuning, "--second-opinion", "none", "--out", "tuned")[0] == 0
    (tmp_path / "cards.csv").write_text("Name,Qty,Cost,Points\nOld Mill,2,3,4\nWell,3,12,1\nBarn,1,2,2\n")
    status, out, _ = ballast_("print", game, "--changed", "tuned", "--out", "a.pdf")
    assert status == 0 and "Take out of the old set\n  3 × Well\n" in out
    assert card_texts(pages := pages_of("a.pdf")) == ["12 Well Points: 1"] * 3 and len(pages) == 2


def test_a_bundled_deck_gets_only_its_extra_copies(ballast_):
    sets = "--set", "deck.cards.fire=7", "--set", "deck.cards.move3=4", "--set", "hand.limit=4"
    status, out, errors = ballast_("print", "partial-turn", "--changed", TUNED, *sets, "--out", "a.pdf")
    assert status == 0 and "Take out of the old set\n  1 × Move 3\n\nPut in\n  2 × Fire\n" in out
    pages = pages_of("a.pdf")
    assert [text[:4] for text in card_texts(pages)] == ["Fire"] * 2 and len(pages) == 2
    assert "The rules sheet has changed" in out and "not shown to meet every target" in errors


def test_a_mended_map_is_printed_again_without_the_deck(ballast_, tmp_path):
    folder = Path(shutil.copytree(TUNED, tmp_path / "tuned"))
    edited(folder / "rules.yaml", "  .^......\n", "  .^.#....\n")
    _, out, _ = ballast_("print", "partial-turn", "--changed", folder, "--out", "a.pdf")
    assert "Put in\n  The board\n" in out and len(headed(pages := pages_of("a.pdf"), "Map")) == len(pages) == 2


def test_a_fleet_gets_only_its_new_and_altered_pieces(ballast_, tmp_path):
    folder = Path(shutil.copytree(TUNED, tmp_path / "tuned"))
    edited(folder / "summary.json", '"game": "partial-turn"', '"game": "naval"')
    (folder / "study.yaml").write_text("kind: tune\ngame: naval\nrules: {pieces.guard.count: 5}\n")
    (folder / "rules.yaml").write_text("pieces.battleship.power: 30\nsides.2.pieces.guard.count: 4\n")
    _, out, _ = ballast_("print", "naval", "--changed", folder, "--out", "a.pdf")
    pages, battleships = pages_of("a.pdf"), ["Battleship 30 squadron"] * 2
    assert piece_texts(pages, 1) == [*battleships, "Guard 8 squadron"] and piece_texts(pages, 2) == battleships
    assert len(pages) == 2 and "1 × Guard (Side 2’s fleet)" in out.partition("Put in")[0]
    assert "Use the same paper as before" in out


@pytest.mark.parametrize(
    ("sets", "told"), [((), "Nothing that is cut out has changed"), (("--set", "deck.cards.fire=4"), "  1 × Fire")]
)
def test_no_file_is_written_if_there_is_nothing_new(ballast_, tmp_path, sets, told):
    status, out, _ = ballast_("print", "partial-turn", "--changed", TUNED, *sets, "--out", "a.pdf")
    assert status == 0 and told in out and "no file was written" in out and not list(tmp_path.iterdir())
