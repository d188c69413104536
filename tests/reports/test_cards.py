"""An audit's table of cards, on the page."""

import pytest

from ballast.experiments.schema.cards import NOT_A_CAUSE
from ballast.experiments.schema.figures import Figure
from ballast.reports.page import write_report
from tests.card_tables import made_up, stored
from tests.reports.studies import HOSTILE, LONG, downloaded, edited, overhang, page_text, pictures, texts_in
from tests.reports.test_printing import A4, CUT_TABLES, UNFOLD, as_on_paper


def with_cards(folder, table):
    with edited(folder, "summary.json") as summary:
        summary["cards"] = stored(table)
        for row in (row for row in table.rows if row.ban):
            status = "established" if row.fault else "uncertain" if row.name == "Plain 5" else "measured"
            found = {"topic": "cards", "subject": row.name, "metric": f"ban.{row.name}", "status": status}
            summary["findings"].append(found | {"text": f"Of the ban on {row.name}.", "problem": bool(row.fault)})
    return write_report(folder)


def listing(page, title):
    return page.locator(".listing", has=page.get_by_text(title, exact=True))


def test_the_table_and_the_chart_give_the_stored_figures(copy_of, visit):
    folder, table = copy_of("compare"), made_up()
    page = visit(with_cards(folder, table))
    rows = {row["Card"]: row for row in downloaded(page, listing(page, "Every card"))}
    assert list(rows) == [row.name for row in table.rows]
    for row in table.rows:
        figures = {"Ban (% points)": row.ban or Figure(), "Seen": row.seen, "Left unused": row.unused}
        figures |= {"Taken on offer": row.whole.taken, "Had it": row.whole.had, "Could have": row.whole.could}
        for name, each in figures.items():
            shown = [float(text) if (text := rows[row.name][name + end]) else None for end in ("", "_low", "_high")]
            assert shown == pytest.approx([each.value, each.low, each.high], abs=1e-6)
    assert [(row["Fault"], row["Fair price"], row["Bot adapted"]) for row in rows.values()][:6] == [
        ("Too strong", "5: confirmed", "yes"), ("Strong in a pair: with Forge", "8: not confirmed", "yes"),
        ("Strong in a pair: with Smith", "", "yes"), ("Never worth taking", "", "–"), ("Outdone: by Mill", "", "no"),
        ("Uncertain", "", "no"),
    ]  # fmt: skip
    assert NOT_A_CAUSE in listing(page, "Every card").inner_text()
    assert "wares.csv" in listing(page, "Fair prices").inner_text()
    assert "only in the table: Idol (never worth taking)" in page.locator("#cards-1").inner_text()
    named = next(texts for texts in map(texts_in, pictures(folder)) if "Mill" in texts)
    assert set(named) & set(rows) == {"Mill", "Smith", "Forge", "Hovel"}
    evidence = page.locator("#evidence").text_content()
    assert "ban on Mill" in evidence and "ban on Plain" not in evidence


@pytest.mark.parametrize(
    ("keys", "width"),
    [({"size": 300}, 360), ({"noun": "action", "costs": False}, A4), ({"noun": "piece", "unit": "points"}, A4)],
)
def test_any_names_stay_text_and_fit_a_phone_and_paper(copy_of, visit, keys, width):
    folder, names = copy_of("compare"), [*HOSTILE[3:], *HOSTILE[:3], *LONG]
    table = made_up(names=names, **keys)
    page = visit(with_cards(folder, table), width)
    assert listing(page, f"Every {table.noun}").locator("td:first-child").all_inner_texts()[: len(names)] == names
    assert any(text.startswith("$5_$") for svg in pictures(folder) for text in texts_in(svg))
    page.evaluate(UNFOLD)
    if width == A4:
        as_on_paper(page)
        assert page.evaluate(CUT_TABLES) == []
    assert overhang(page) == 0


def test_a_table_with_no_bans_has_no_chart_and_clears_no_card(copy_of):
    folder, table = copy_of("compare"), made_up()
    table.typical = Figure()
    for row in table.rows:
        row.ban = row.fault = row.other = row.price = None
    with_cards(folder, table)
    assert "Every card" in page_text(folder) and "too strong" not in page_text(folder)
