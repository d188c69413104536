"""The copy of a designer's sheet that holds a study's changes."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from ballast.experiments.studies.card_sheets import sheets_with
from ballast.experiments.studies.reading import read_study
from tests.card_lists import CARDS, Ware, read, stall, write
from tests.workbooks import edit_sheets, workbook

COST = {"cards.old_mill.cost": 5}


def copied(game, changes, **keys):
    study = read_study({"game": game} | keys, warn=lambda _: None)
    sheets, notes = sheets_with(study, changes, "out")
    ((name, data),) = sheets.items()
    return name, data, " ".join(notes)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name,Cost\nOld Mill,{}\nWell,3", "utf-8"),
        ('\ufeffMy cards;;\r\n\r\nName;Text;Cost\r\nWell;"a;\r\nb";3\r\nOld Mill;"say ""3"""; {} \r\n', "utf-8"),
        ('\ufeff"Name"\t"Cost"\r"Old Mill"\t"{}"\r', "utf-16-be"),
        ("\ufeffName\tCost\nOld Mill\t{}\n", "utf-16-le"),
        ("Name,Cost,Text\nOld Mill,{} gold,Старая мельница у реки\nWell,3 gold,=1+1\n", "cp1251"),
        ("Name,Cost\nOld Mill,${0}\nWell,$1\nOld Mill,${0}\n", "utf-8"),
        ("| Name | Cost |\n|---|---|\n| Old Mill | {} |\n", "utf-8"),
    ],
)
def test_only_the_changed_cells_of_a_text_file_change(tmp_path, text, encoding):
    name, data, note = copied(stall(tmp_path, text.format(3).encode(encoding)), COST)
    assert (name, data) == ("cards.csv", text.format(5).encode(encoding))
    assert note.startswith("out/cards.csv is a copy of")


def test_nothing_is_written_unless_a_card_changes(tmp_path):
    study = read_study({"game": stall(tmp_path)})
    assert sheets_with(study, {"purse": 3, "cards.old_mill.cost": 3}, "out") == ({}, [])


def test_the_copy_is_of_the_list_in_force_with_all_that_was_set(tmp_path):
    other = write(tmp_path / "v2.csv", CARDS.replace(",", ";"))
    name, data, _ = copied(stall(tmp_path), COST, rules={"cards": str(other), "cards.well.points": 7})
    assert (name, data) == ("v2.csv", b"Name;Qty;Cost;Points\nOld Mill;2;5;4\nWell;3;1;7\nBarn;1;2;2\n")


def test_values_are_spelled_as_their_column_spells_them(tmp_path):
    text = "Name;Cost;Odds;Share;Rare;Text\nOld Mill;3;{};{}%;{};{}\nWell;1;0,5;10%;TRUE;+1 Hit\n"
    fields = "    odds: float\n    share: float\n    rare: bool\n    text: str\n"
    game = stall(tmp_path, text.format(2, 20, "FALSE", "a"), fields=fields)
    changes = {"cards": {"Old Mill": {"odds": 1.5, "share": 0.35, "rare": True, "text": "=A1;B"}}}
    assert copied(game, changes)[1].decode() == text.format("1,5", 35, "TRUE", '"\'=A1;B"')


def test_copies_change_as_rows_where_rows_are_copies(tmp_path):
    game = stall(tmp_path, "Old Mill,3\nWell,1\nWell,1\nBarn,2", more=", columns=['name', 'cost']")
    _, data, note = copied(game, {"cards.barn.copies": 3, "cards.well.copies": 1, "cards.old_mill.copies": 0})
    assert data == b"Well,1\nBarn,2\nBarn,2\nBarn,2"
    assert "Rows were added or taken out" in note


def test_a_column_that_the_sheet_lacks_is_added(tmp_path):
    game = stall(tmp_path, workbook(["Name", "Cost"], ["Well", 1], ["Well", 1], ["Barn", 2]), "cards.xlsx")
    name, data, note = copied(game, {"cards.well.copies": 5, "cards.barn.points": 4})
    assert read(write(tmp_path / "out" / name, data))[0] == (
        Ware("Well", copies=5, cost=1),
        Ware("Barn", cost=2, points=4),
    )
    assert "The column Copies was added" in note


def test_a_workbook_keeps_its_sheets_formats_formulas_and_saved_values(tmp_path):
    book = workbook(["Name", "Cost", "Points"], ["Old Mill", 3, "=B2*2"], ["Well", 1, "=B3*2"], title="Wares")
    book.active["B2"].font = Font(bold=True)
    book.create_sheet("Ideas").append(["anchor?"])
    game = stall(tmp_path, book, "cards.xlsx")
    edit_sheets(tmp_path / "cards.xlsx", "<f>B2*2</f><v", '<f t="shared" ref="C2:C3" si="0">B2*2</f><v>6</v><x')
    edit_sheets(tmp_path / "cards.xlsx", "<f>B3*2</f><v", '<f t="shared" si="0"/><v>2</v><x')
    name, data, note = copied(game, COST)
    assert [(card.cost, card.points) for card in read(write(tmp_path / "out" / name, data))[0]] == [(5, 6), (1, 2)]
    sheet = openpyxl.load_workbook(io.BytesIO(data))["Wares"]
    assert (sheet["B2"].font.bold, sheet["C2"].value) == (True, "=B2*2")
    assert "out of date" in note
    assert "place of a formula" not in note
    old, new = zipfile.ZipFile(tmp_path / "cards.xlsx"), zipfile.ZipFile(io.BytesIO(data))
    assert [each for each in old.namelist() if old.read(each) != new.read(each)] == ["xl/worksheets/sheet1.xml"]

    _, data, note = copied(game, {"cards.old_mill.points": 9})
    sheet = openpyxl.load_workbook(io.BytesIO(data))["Wares"]
    assert (sheet["C2"].value, sheet["C3"].value) == (9, "=B3*2")
    assert "the place of a formula in C2" in note


def test_text_stays_text_in_a_workbook(tmp_path):
    book = workbook(["Name", "Cost", "Text"], ["Old Mill", 3, "a"])
    _, data, _ = copied(stall(tmp_path, book, "cards.xlsx", fields="    text: str\n"), {"cards.old_mill.text": "=A1<2"})
    cell = openpyxl.load_workbook(io.BytesIO(data)).active["C2"]
    assert (cell.value, cell.data_type) == ("=A1<2", "s")


def test_a_plain_list_stands_in_where_a_merged_cell_cannot_change(tmp_path):
    book = workbook(["Name", "Cost"], ["Old Mill", 3], ["'=Well"], merged=["B2:B3"])
    book.active["A3"] = "=Well"
    book.active["A3"].data_type = "s"
    name, data, note = copied(stall(tmp_path, book, "cards.xlsx"), COST)
    assert read(write(tmp_path / "out" / name, data))[0] == (Ware("Old Mill", cost=5), Ware("=Well", cost=3))
    assert "the cost of Old Mill is in a merged cell" in note


def test_lists_that_share_a_workbook_share_its_copy(tmp_path):
    book = workbook(["Name", "Cost"], ["Old Mill", 3], title="Wares")
    gear = book.create_sheet("Gear")
    gear.append(["Name", "Cost"])
    gear.append(["Oar", 1])
    more = ", 'Wares')] = ()\n    gear: Annotated[tuple[Ware, ...], ballast.Sheet('summary.xlsx', 'Gear'"
    name, data, _ = copied(stall(tmp_path, book, "summary.xlsx", more), COST, rules={"gear.oar.cost": 2})
    copy = openpyxl.load_workbook(io.BytesIO(data))
    assert (name, copy["Wares"]["B2"].value, copy["Gear"]["B2"].value) == ("new-summary.xlsx", 5, 2)
