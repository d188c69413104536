"""Every kind of report, in Chromium."""

import pytest

from tests.reports.studies import FORMULAS, GAMES, HOSTILE, KINDS, LONG, TITLE, downloaded, overhang, pictures, read

UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
MISPLACED_LABELS = """(pictures) => pictures.flatMap((picture) => {
    document.body.innerHTML = picture;
    const frame = document.querySelector("svg").getBoundingClientRect();
    const labels = [...document.querySelectorAll("text")].map((t) => [t.textContent, t.getBoundingClientRect()]);
    const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left),
                                      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    const isClipped = (box) => box.left < frame.left - 1 || box.right > frame.right + 1
                               || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
    return labels.filter(([, box], n) => isClipped(box) || labels.slice(n + 1).some(([, b]) => shared(box, b) > 2))
                 .map(([text]) => text);
})"""


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("name", [*KINDS, *GAMES])
def test_a_report_opens_sorts_and_replays(played, visit, name, width):
    folder = played(name)
    summary, page = read(folder, "summary.json"), visit(folder / "report.html", width)
    shown = page.locator("#verdict .finding p").all_inner_texts()
    assert shown == [f"{summary['findings'][index]['text']} Evidence" for index in summary["verdict"]]
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth && image.alt)")
    assert page.evaluate("[...document.links].every((link) => document.getElementById(link.hash.slice(1)))")
    assert overhang(page) == 0

    table = page.locator("#tables-1")
    listed = [cell for cell in summary["cells"] if cell["role"] != "trial"]
    for order, extreme in (("ascending", min), ("descending", max)):
        table.get_by_role("button", name="Mean length (turns)").click()
        assert table.locator("th[aria-sort]").get_attribute("aria-sort") == order
        first = summary["cells"][int(table.locator("tbody td").first.inner_text())]["metrics"]["turns"]["value"]
        assert first == pytest.approx(extreme(cell["metrics"]["turns"]["value"] for cell in listed))

    film = read(folder, "evidence.json")["replays"][0]["film"]
    page.locator(".viewer").press("Home")
    assert page.locator(".result").inner_text() == ""
    page.locator("[data-do=forward]").evaluate("(on, n) => { while (n--) on.click(); }", len(film["frames"]) - 1)
    result = film["result"]
    outcome = f"Side {result['winner']} wins" if result["winner"] else result["outcome"]
    assert f"{outcome} after {result['turns']:,} turn".lower() in page.locator(".result").inner_text().lower()

    page.evaluate(UNFOLD)
    assert overhang(page) == 0


@pytest.mark.parametrize("name", [*KINDS, *GAMES, "hostile", "long-grid", "100-cells", "never-ends"])
def test_no_label_of_a_picture_is_clipped_or_overlaps(played, browser, name):
    drawn, page = pictures(played(name)), browser.new_page()
    assert len(drawn) >= 4
    assert page.evaluate(MISPLACED_LABELS, drawn) == []
    page.close()


def test_hostile_names_show_as_typed_and_fit_a_phone(played, visit):
    page = visit(played("hostile") / "report.html", 390)
    assert page.title() == page.locator("h1").inner_text() == TITLE
    assert page.locator("#tables-1 tbody td:nth-child(2)").all_inner_texts() == [*HOSTILE, *FORMULAS, *LONG]
    page.evaluate(UNFOLD)
    assert overhang(page) == 0


def test_a_download_holds_the_stored_figures_and_no_formula(played, visit):
    folder = played("hostile")
    page = visit(folder / "report.html")
    rows = downloaded(page, page.locator("#tables-1"))
    assert [row["Variant"] for row in rows] == [*HOSTILE, *(f"'{name}" for name in FORMULAS), *LONG]
    for row, cell in zip(rows, read(folder, "summary.json")["cells"], strict=True):
        figure = [float(row[f"lead_changes{end}"]) for end in ("", "_low", "_high")]
        assert figure == pytest.approx(list(cell["metrics"]["lead_changes"].values()), abs=1e-6)
    headed_by_names = downloaded(page, page.locator("#play-1"))[0]
    assert not any(name.startswith(("=", "+", "-", "@")) for name in headed_by_names)


def test_a_table_filters_pages_and_adds_columns(played, visit):
    page = visit(played("100-cells") / "report.html")
    table = page.locator("#tables-1")
    rows = table.locator("tbody tr")
    assert rows.count() == 25
    table.get_by_role("button", name="Show more").click()
    assert rows.count() == 100
    table.get_by_role("searchbox").fill("HEURISTIC 99")
    assert (
        [row["cell"] for row in downloaded(page, table)] == rows.locator("td:first-child").all_inner_texts() == ["99"]
    )
    assert "draw_rate" not in table.locator("thead").inner_text()
    table.get_by_role("combobox").select_option("draw_rate")
    assert "draw_rate" in table.locator("thead").inner_text()


def test_a_link_opens_the_folded_table_that_it_leads_to(played, visit):
    page = visit(played("two-keys") / "report.html")
    page.locator("#effects .more a").click()
    assert page.locator("#findings :target tbody tr").first.is_visible()


def test_a_command_is_copied_whole(played, visit):
    folder = played("compare")
    page = visit(folder / "report.html", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#verdict .copy").first.click()
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == read(folder, "summary.json")["next"][0]["command"]


def test_the_figures_show_without_scripts(played, visit):
    page = visit(played("two-keys") / "report.html", 390, java_script_enabled=False)
    assert page.locator("#tables-1 tbody tr").count() == 6
    assert page.locator("#effects img").first.is_visible()
