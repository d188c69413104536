"""Each bot's figures on a map before and after, in the words that both the report and the terminal give them."""

from collections.abc import Mapping

from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.redrawn import Redrawn
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry


def tabled(redrawn: Redrawn, metrics: Mapping[str, Metric]) -> tuple[list[Column], list[list[Entry]]]:
    """A row for each metric and bot."""
    times = ["Before", "After"] if redrawn.before else ["On the new map"]
    columns = [Column("Figure"), Column("Bot"), *(Column(each, "", "figure") for each in times)]
    rows = [
        [Entry(formatting.column(name, metrics[name]).title), Entry(each.bot)]
        + [formatting.entry(some.get(name), metrics[name]) for some in (each.before, each.after)[-len(times) :]]
        for name in redrawn.metrics
        if name in metrics
        for each in redrawn.bots
    ]
    return columns, rows


def remark(redrawn: Redrawn) -> str:
    untrained = bool(redrawn.before) and any(not each.before for each in redrawn.bots)
    return "A score counts only finished games." + " No bot was trained for the map as it was." * untrained
