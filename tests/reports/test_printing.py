"""Reports on paper: Chromium's own PDF, read back with pdftotext."""

import os
import re
import shutil
import subprocess

import pytest

from ballast.reports.page import write_report
from tests.reports.studies import edited, overhang

A4 = 688  # pixels within its margins
UNFOLD = """() => Promise.all([...document.querySelectorAll("details:not([open])")].map(
    (fold) => new Promise((opened) => Object.assign(fold, { ontoggle: opened, open: true }))
))"""
EVERY_COLUMN = """(picker) => {
    while (picker.options.length > 1) {
        picker.selectedIndex = 1;
        picker.dispatchEvent(new Event("change"));
    }
}"""
CUT_TABLES = """[...document.querySelectorAll("table")].filter((table) => table.offsetWidth
    && table.getBoundingClientRect().right > table.closest(".card").getBoundingClientRect().right + 1
).map((table) => table.rows[0].innerText)"""


@pytest.fixture
def printed():
    """The text of each sheet of paper."""
    if not shutil.which("pdftotext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need pdftotext, from Poppler, on PATH.")

    def sheets(page):
        line = ["pdftotext", "-layout", "-", "-"]
        done = subprocess.run(line, input=page.pdf(format="A4"), capture_output=True, check=True)
        return done.stdout.decode().split("\f")

    return sheets


def as_on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def with_a_table(folder, header, rows):
    with edited(folder, "evidence.json") as evidence:
        evidence["exhibits"][0] |= {"header": header, "rows": rows}
    return write_report(folder)


@pytest.mark.parametrize("name", ["naval", "audit", "hostile", "long-grid"])
def test_print_fits_the_paper_and_drops_the_controls(played, visit, name):
    page = visit(played(name) / "report.html", A4)
    page.evaluate(UNFOLD)
    page.locator("#tables-1 select").evaluate(EVERY_COLUMN)
    as_on_paper(page)
    assert overhang(page) == 0
    assert page.evaluate(CUT_TABLES) == []
    assert page.locator("#rules").is_visible()
    assert page.locator("nav:visible, input:visible, select:visible, .copy:visible").count() == 0


def test_a_paged_table_prints_every_row_under_its_headings_and_is_paged_again_after(played, visit, printed):
    page, numbers, sheets = visit(played("100-cells") / "report.html"), [], 0
    for sheet in printed(page):
        if rows := re.findall(r"^ *(\d+) +\d+ +\d+ +heuristic +20 ", sheet, re.MULTILINE):
            numbers, sheets = numbers + rows, sheets + 1
            assert re.search(r"Bots +Games", sheet)
    assert numbers == [str(number) for number in range(100)] and sheets > 1
    assert page.locator("#tables-1 tbody tr").count() == 25


def test_a_wide_table_loses_no_box_and_keeps_its_headings_on_every_sheet(copy_of, visit, printed):
    header = ["Name", *(f"head{column}x " + "of a rather long name " * 8 for column in range(14))]
    rows = [[f"row{row}x", *(f"box{row}x{column}x" for column in range(14))] for row in range(110)]
    found = []
    for sheet in printed(visit(with_a_table(copy_of("compare"), header, rows))):
        boxes = re.findall(r"box(\d+)x(\d+)x", sheet)
        assert all(f"row{row}x" in sheet and f"head{column}x" in sheet for row, column in boxes)
        found += boxes
    assert sorted(found) == sorted((str(row), str(column)) for row in range(110) for column in range(14))


def test_paper_says_which_rows_it_leaves_out(copy_of, visit):
    page = visit(with_a_table(copy_of("compare"), ["Name"], [[f"row {row}"] for row in range(1200)]), A4)
    table = page.locator("#components .table").first
    as_on_paper(page)
    assert table.locator("tbody tr:visible").count() == 1000
    assert "Only the first 1,000 of 1,200 rows" in table.inner_text()
    page.emulate_media(media="screen")
    table.get_by_role("searchbox").fill("119")
    as_on_paper(page)
    assert "The filter “119” keeps 12 of 1,200 rows." in table.inner_text()


def test_without_scripts_a_wide_table_wraps(copy_of, visit):
    report = with_a_table(copy_of("compare"), ["W" * 70] * 14, [["1,000,000"] * 14])
    page = visit(report, A4, java_script_enabled=False)
    page.emulate_media(media="print")
    assert page.evaluate(CUT_TABLES) == []
