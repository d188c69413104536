"""`summary.xlsx` holds what `summary.csv` does, and users' text stays text in it."""

import csv
import io

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from ballast.experiments.results import workbook
from tests.card_tables import made_up, stored
from tests.studying import run, summary_of

NAMES = ["Крейсер 船", "=1+1", "1.10", "#N/A", "2026-01-05T10:00:00Z", "+1", "TRUE", "<b>&", "007"]


def test_the_workbook_has_the_figures_of_the_csv(tmp_path):
    run(tmp_path, games=8, variants={name: {"goal": goal} for goal, name in enumerate(NAMES, 5)})
    assert (tmp_path / "summary.csv").read_bytes().startswith(b"cell,variant,")
    with (tmp_path / "summary.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    sheet = load_workbook(tmp_path / "summary.xlsx").active
    columns = {column[0].value: column[1:] for column in sheet.columns}
    assert list(columns) == header and sheet.freeze_panes == "B2"
    assert [(cell.value, cell.data_type) for cell in columns["variant"]] == [(name, "s") for name in NAMES]
    for index, name in enumerate(header[4:], 4):
        assert [cell.value for cell in columns[name]] == [float(row[index]) if row[index] else None for row in rows]
    formats = [columns[name][0].number_format for name in ("variant", "games", "first_player_score_low", "turns")]
    assert formats == ["@", "General", "0.0%", "#,##0.00#"]
    assert sheet.column_dimensions["B"].width > max(map(len, NAMES))


@pytest.fixture(scope="module")
def summary():
    return summary_of(games=8)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        *((text, text) for text in ("a\0b\x07\r\n\ufffe", " _x0041_ ", "</sheetData>")),
        ("\ud800", "?"),
        ("🙂" * 20_000, "🙂" * 16_383),
        (2**62, str(2**62)),
    ],
    ids=range(6),
)
def test_text_that_a_workbook_cannot_hold_as_it_is(summary, value, shown):
    cells = [summary["cells"][0] | {"params": {"name": value, "on": True}}]
    sheet = load_workbook(io.BytesIO(workbook.as_workbook(summary | {"cells": cells}))).active
    assert unescape(sheet["B2"].value) == shown and sheet["C2"].value is True


def test_columns_beyond_the_limit_go_on_in_another_sheet(summary, monkeypatch):
    def columns():
        book = load_workbook(io.BytesIO(workbook.as_workbook(summary)))
        return [list(sheet.iter_cols(values_only=True)) for sheet in book]

    (whole,) = columns()
    monkeypatch.setattr(workbook, "MOST_COLUMNS", 30)
    assert columns() == [whole[start : start + 30] for start in range(0, len(whole), 30)] != [whole]


@pytest.mark.parametrize(("noun", "unit", "style"), [("card", "share", "0.0%"), ("piece", "points", "#,##0.00#")])
def test_a_table_of_cards_has_a_sheet_of_its_own(summary, noun, unit, style):
    table = made_up(len(NAMES), NAMES, noun, unit=unit)
    book = load_workbook(io.BytesIO(workbook.as_workbook(summary | {"cards": stored(table)})))
    assert book.sheetnames == ["Series", f"{noun.title()}s"]
    columns = {column[0].value: column[1:] for column in book.worksheets[1].columns}
    values = {name: [cell.value for cell in cells] for name, cells in columns.items()}
    assert [(cell.value, cell.data_type) for cell in columns[noun]] == [(name, "s") for name in NAMES]
    assert (values["fair_price"][:3], values["confirmed"][:3]) == ([5, 8, None], [True, False, None])
    assert values["ban_low"] == [row.ban and row.ban.low for row in table.rows]
    assert values["stage.late.had"] == [row.stages[2].had.value for row in table.rows]
    assert [columns[name][0].number_format for name in ("ban", "could_high", "taken")] == [style, style, "0.0%"]
