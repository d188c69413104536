"""An audit's cards, pieces or actions: their worth against their cost, their figures and their fair prices."""

import math
from collections.abc import Callable, Iterator, Sequence

from ballast.experiments.findings.say.phrases import amount, capital, listed, sentences, with_interval
from ballast.experiments.schema.cards import FAULTS, NOT_A_CAUSE, CardRow, CardTable, Holders
from ballast.experiments.schema.figures import Figure
from ballast.reports import card_entries as entries
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.canvas import Scale
from ballast.reports.charts.rows import Dots, Name, dots
from ballast.reports.charts.scatter import MOST_NAMED, Point, scatter
from ballast.reports.formatting import PERCENT, counted, entry
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import MOST_ROWS, size

_PAGE = 40
_MOVES = ("at its fair price", "to a price that is not confirmed")


def section(study: StoredStudy) -> Section | None:
    if not (table := study.summary.cards) or not table.rows:
        return None
    noun, findings = table.noun, study.about("cards")
    open_ones = {each.subject for each in findings if each.status == "uncertain"}
    blocks: list[Chart | Table] = [
        *_chart(table), *_prices(table), _figures(table, open_ones),
        *_parts(table, "By stage of the game", "Stage", lambda row: row.stages),
        *_parts(table, "By skill, the weakest bot first", "Bot", lambda row: row.skills),
    ]  # fmt: skip
    intro = (
        f"To find what each {noun} is worth, {table.banned} alone is banned from it. "
        f"What it loses is the {noun}’s “ban”. The games were played by {table.bot}."
    )
    told = sorted((each for each in findings if not study.is_tabled(each)), key=lambda each: each.subject is not None)
    return Section(f"{capital(noun)}s", f"What each {noun} is worth", intro, blocks, told)


def _chart(table: CardTable) -> Iterator[Chart]:
    noun, metric = table.noun, entries.ban_metric(table)
    if not (tested := [(row, row.ban) for row in table.rows if row.ban and row.ban.value is not None]):
        return
    typical = table.typical.value
    band = None if typical is None else (None, typical + table.margin)
    label = formatting.scale_label(metric)
    scale = Scale(label, formatting.factor(metric), typical, f"a typical {noun}", band, "in line", spans=(0.0,))
    points = [_point(row, row.cost, ban) for row, ban in tested if row.cost is not None]
    caption = f"What {table.banned} loses when it alone may not use the {noun}"
    if len(points) > len(tested) / 2 and len({each.place for each in points}) > 1:
        drawn = [(row, ban) for row, ban in tested if row.cost is not None]
        picture = scatter(points, [each.lower() for each in FAULTS.values()], _MOVES, capital(table.cost_label), scale)
        caption += f", against its {table.cost_label}. Those with the same {table.cost_label} stand side by side."
        unnamed = sum(each.kind is not None for each in points) > MOST_NAMED
    else:
        drawn, unnamed = sorted(tested[:MOST_ROWS], key=lambda pair: -size(pair[1])), False
        rows = [Dots(Name(entries.titled(r), formatting.stated(ban, metric)), [ban], not r.fault) for r, ban in drawn]
        picture, caption = dots(rows, scale, hollow="no fault shown"), caption + "."
    shown = {row.name for row, _ in drawn}
    missing = [entries.titled(row) for row in table.rows if row.fault and row.name not in shown]
    note = sentences(
        _in_line(table),
        f"Of {counted(len(table.rows), noun)}, {len(tested):,} had a ban tested and {len(drawn):,} "
        f"{'is' if len(drawn) == 1 else 'are'} drawn." * (len(drawn) < len(table.rows)),
        f"Faults that are only in the table: {listed(missing)}." * bool(missing),
        f"The first {MOST_NAMED} with a fault are named." * unnamed,
    )  # fmt: skip
    numbers = entries.tabled(table, [row for row, _ in drawn], ("name", "fault", "cost", "ban"))
    yield Chart(_title(table), caption, picture, Table(f"Bans of {noun}s", *numbers), note, ["cards"])


def _point(row: CardRow, cost: float, ban: Figure) -> Point:
    kind, price = list(FAULTS).index(row.fault) if row.fault else None, row.price
    move = (price.cost, price.ban) if price and price.ban.value is not None else None
    return Point(row.name, cost, ban, kind, move, bool(price and price.confirmed))


def _title(table: CardTable) -> str:
    if strong := [entries.name(row.name) for row in table.rows if row.fault == "strong"]:
        return f"{listed(strong)} {'is' if len(strong) == 1 else 'are'} too strong"
    if table.typical.value is None:
        return f"What the ban of each {table.noun} costs"
    return f"No {table.noun} is shown to be too strong by itself"


def _in_line(table: CardTable) -> str:
    if (value := table.typical.value) is None:
        return ""
    low, high = (math.nan if end is None else end for end in (table.typical.low, table.typical.high))
    typical = with_interval(value, (low, high), table.ban.unit, change=True)
    margin = amount(float(f"{table.margin:.2g}"), table.ban.unit, change=True)
    return f"A ban on a typical {table.noun} loses {typical}. One that loses up to {margin} more is in line."


def _prices(table: CardTable) -> Iterator[Table]:
    copies = "A copy of your list with new prices is" if len(table.sheets) == 1 else "Copies with new prices are"
    if priced := [row for row in table.rows if row.price]:
        names = ("name", "cost", "price", "ban", "price_ban", "taken", "price_taken", "tried")
        unsure = any(row.price and not row.price.confirmed for row in priced)
        note = sentences(
            "The figures at a fair price come from fresh games.",
            "A price that is not confirmed is only the nearest that was found: test it before you print it." * unsure,
            f"{copies} in this report’s folder: {', '.join(table.sheets)}." * bool(table.sheets),
        )
        yield Table("Fair prices", *entries.tabled(table, priced, names), note)


def _figures(table: CardTable, open_ones: set[str | None]) -> Table:
    noun = table.noun
    names = ("name", "fault", "copies", "cost", "price", "ban", "adapted", "seen", "taken", "unused", "had", "could")
    note = sentences(
        f"“Seen” is the share of sides that saw the {noun} in their game. “Left unused” is the share that never took "
        "or played it, of those that could have. A bot that had not adapted was not trained to do without it, so its "
        f"ban may overstate the {noun}’s worth. Small figures are 95% intervals, and a dash was not measured. "
        f"All but the bans come from {counted(table.games, 'game')}.",
    )
    return Table(
        f"Every {noun}", *entries.tabled(table, table.rows, names, open_ones), note, page=_PAGE, lead=_caution(table)
    )


def _caution(table: CardTable) -> str:
    unit = formatting.unit_of(table.score)
    what = table.score.label + (f", in {unit}," if unit not in ("", "%") else "")
    even = entry(Figure(value=table.even, low=table.even, high=table.even), table.score).text
    return (
        f"“Had it” is the {what} of the sides that had the {table.noun}, and “Could have” of those that could have "
        f"taken it and did not, or of all the others if it is only ever dealt. Even is {even}. {NOT_A_CAUSE}"
    )


def _held(table: CardTable, holders: Holders) -> list[Entry]:
    return [entry(holders.taken, PERCENT), entry(holders.had, table.score), entry(holders.could, table.score)]


def _parts(table: CardTable, title: str, part: str, of: Callable[[CardRow], Sequence[Holders]]) -> Iterator[Table]:
    columns = [Column(capital(table.noun)), Column(part), *entries.columns(table, ("taken", "had", "could"))]
    rows = [
        [Entry(entries.name(row.name)), Entry(each.label, "", (order,)), *_held(table, each)]
        for row in table.rows
        for order, each in enumerate(of(row))
    ]
    if rows:
        yield Table(title, columns, rows, folded=True, lead=_caution(table))
