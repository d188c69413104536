"""The cells as a table, for `summary.csv` and for data frames."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from ballast.experiments.studies.grid import show
from ballast.sim.inputs.sheets import FORMULA_STARTS


def cell_columns(cells: Sequence[dict[str, Any]]) -> dict[str, list[Any]]:
    """The cells as a table: the varied keys, the bots, the counts, and each metric with the ends of its interval."""
    columns: dict[str, list[Any]] = {"cell": list(range(len(cells)))}
    metrics = dict.fromkeys(name for cell in cells for name in cell["metrics"])
    own = ("cell", "role", "bots", "games", "draws", "unfinished", *metrics)
    for key in dict.fromkeys(key for cell in cells for key in cell["params"]):
        values = [cell["params"].get(key) for cell in cells]
        if len({type(value) for value in values} - {type(None)}) > 1 or any(
            isinstance(v, list | tuple) for v in values
        ):
            values = [None if value is None else show(value) for value in values]
        columns[f"rules.{key}" if key in own else key] = values
    columns["role"] = [cell["role"] for cell in cells]
    columns["bots"] = [" v ".join(cell["bots"]) for cell in cells]
    columns |= {name: [cell[name] for cell in cells] for name in ("games", "draws", "unfinished")}
    for name in ("shared", "losses"):
        if any(name in cell for cell in cells) and name not in (*columns, *metrics):
            columns[name] = [cell.get(name, 0) for cell in cells]
    for whose, key in (("bot", "wins"), ("side", "side_wins")):
        for index in range(max((len(cell[key]) for cell in cells), default=0)):
            columns[f"{whose}_{index + 1}_wins"] = [
                cell[key][index] if index < len(cell[key]) else None for cell in cells
            ]
    for name in metrics:
        for part, suffix in (("value", ""), ("low", "_low"), ("high", "_high")):
            columns[name + suffix] = [cell["metrics"].get(name, {}).get(part) for cell in cells]
    return columns


def as_csv(cells: Sequence[dict[str, Any]]) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""

    def safe(value: Any) -> Any:
        if isinstance(value, str):
            return f"'{value}" if value.startswith(FORMULA_STARTS) else value
        return str(value).lower() if isinstance(value, bool) else value

    columns, text = cell_columns(cells), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(safe, columns))
    writer.writerows(map(safe, row) for row in zip(*columns.values(), strict=True))
    return text.getvalue()
