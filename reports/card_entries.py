"""The columns of a table of cards, in the words that both the report and the terminal give them."""

import re
from collections.abc import Collection, Sequence

from ballast.experiments.findings.say import phrases
from ballast.experiments.schema.cards import FAULTS, CardRow, CardTable, Price
from ballast.experiments.schema.figures import Metric
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry
from ballast.reports.formatting import NOTHING, PERCENT, entry

_EMPTY = ("", NOTHING)


def tabled(
    table: CardTable, rows: Sequence[CardRow], names: Sequence[str], open_ones: Collection[str | None] = ()
) -> tuple[list[Column], list[list[Entry]]]:
    """The named columns, less those that hold nothing. The games left the question open for `open_ones`."""
    lines = [_entries(table, row, row.name in open_ones) for row in rows]
    names = [each for each in names if each == "name" or any(line[each].text not in _EMPTY for line in lines)]
    return columns(table, names), [[line[each] for each in names] for line in lines]


def columns(table: CardTable, names: Sequence[str]) -> list[Column]:
    unit = formatting.unit_of(formatting.as_change(table.ban, "ban"))
    ban = "Ban" + f" ({unit.replace('percentage', '%')})" * bool(unit)
    texts = {"name": phrases.capital(table.noun), "fault": "Fault", "price": "Fair price", "adapted": "Bot adapted"}
    figures = {
        "ban": ban, "seen": "Seen", "taken": "Taken on offer", "unused": "Left unused", "had": "Had it",
        "could": "Could have", "price_ban": "Ban at that price", "price_taken": "Taken at that price",
    }  # fmt: skip
    known = {key: Column(title) for key, title in texts.items()}
    known |= {key: Column(title, kind="figure") for key, title in figures.items()}
    known |= {"cost": Column(phrases.capital(table.cost_label), kind="number"), "tried": Column("Prices tried")}
    known |= {"copies": Column("Copies", kind="number")}
    return [known[each] for each in names]


def _entries(table: CardTable, row: CardRow, is_open: bool) -> dict[str, Entry]:
    metric, price, ban = ban_metric(table), row.price, entry(row.ban, ban_metric(table))
    return {
        "name": Entry(name(row.name)),
        "fault": _fault(row) if row.fault else Entry("Uncertain" * is_open),
        "cost": Entry(NOTHING) if row.cost is None else Entry(_number(row.cost), "", (row.cost,)),
        "copies": Entry(NOTHING) if row.copies is None else Entry(_number(row.copies), "", (row.copies,)),
        "price": _price(price) if price else Entry(""),
        "ban": ban,
        "adapted": Entry(("yes" if row.adapted else "no") if ban.numbers else NOTHING),
        "seen": entry(row.seen, PERCENT),
        "taken": entry(row.whole.taken, PERCENT),
        "unused": entry(row.unused, PERCENT),
        "had": entry(row.whole.had, table.score),
        "could": entry(row.whole.could, table.score),
        "price_ban": entry(price.ban if price else None, metric),
        "price_taken": entry(price.taken if price else None, PERCENT),
        "tried": Entry(", ".join(map(_number, sorted(price.tried) if price else ()))),
    }


def _fault(row: CardRow) -> Entry:
    other = f"{'by' if row.fault == 'outdone' else 'with'} {name(row.other)}" if row.other else ""
    return Entry(FAULTS[row.fault] if row.fault else "", other)


def _price(price: Price) -> Entry:
    return Entry(_number(price.cost), "confirmed" if price.confirmed else "not confirmed", (price.cost,))


def _number(value: float) -> str:
    """A designer's own number, to every digit."""
    return f"{value + 0.0:,.15g}".replace("-", "−")


def name(text: str) -> str:
    """On one line, as a box of several is taken for a drawing."""
    return re.sub(r"\s*[\n\r\t]\s*", " ", text)


def titled(row: CardRow) -> str:
    return name(row.name) + (f" ({FAULTS[row.fault].lower()})" if row.fault else "")


def ban_metric(table: CardTable) -> Metric:
    return formatting.as_change(table.ban, table.ban.label)
