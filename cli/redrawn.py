"""A mended or a new map in the terminal."""

from rich.text import Text

from ballast.cli.terminal import print_table, say
from ballast.experiments.schema.redrawn import Redrawn
from ballast.experiments.schema.summary import Summary
from ballast.reports import redrawn_entries
from ballast.sim.scene import column_name


def print_redrawn(summary: Summary, redrawn: Redrawn) -> None:
    maps = {"Before": redrawn.before, "After": redrawn.after} if redrawn.changed else {"": redrawn.after}
    say()
    for parts in zip(*(_lines(title, rows, redrawn.changed) for title, rows in maps.items()), strict=True):
        line = Text("    ").join(parts)
        line.rstrip()
        say(line)
    if summary.tuning and redrawn.changed:
        for change in summary.tuning.finalists[summary.tuning.recommended].changes:
            say(f"  {change.text}")
    columns, rows = redrawn_entries.tabled(redrawn, summary.metrics)
    say()
    print_table(
        [each.title for each in columns],
        [[f"{text} ({ends})" if ends else text for text, ends, _ in row] for row in rows],
    )
    say(f"{redrawn_entries.remark(redrawn)} The map is in {redrawn.file}, beside the report.", "dim")


def _lines(title: str, rows: list[str], changed: set[tuple[int, int]]) -> list[Text]:
    """A redrawn cell stands in brackets, so that it shows without colour too."""
    columns = range(len(rows[0]))
    lines = [Text(f"    {title}".ljust(3 + 3 * len(columns)), "bold")] * bool(title)
    for down, row in enumerate(rows):
        signs = [(f"[{row[at]}]", "bold red") if (down, at) in changed else f" {row[at]} " for at in columns]
        lines.append(Text.assemble(f"{len(rows) - down:>2} ", *signs))
    return [*lines, Text("   " + "".join(column_name(at).center(3) for at in columns))]
