"""An audit's table of cards as columns, for the workbook."""

from collections.abc import Mapping
from typing import Any

from ballast.experiments.schema.cards import FAULTS
from ballast.experiments.statistics.measures import SHARE

ENDS = {"value": "", "low": "_low", "high": "_high"}


def card_columns(table: Mapping[str, Any]) -> tuple[dict[str, list[Any]], dict[str, str]]:
    """The columns, and the unit of each figure among them."""
    rows, score, ban = table["rows"], table["score"]["unit"], table["ban"]["unit"]
    prices = [row.get("price") or {} for row in rows]
    columns: dict[str, list[Any]] = {
        table["noun"]: [row["name"] for row in rows],
        "fault": [FAULTS.get(row.get("fault")) for row in rows],
        **{name: [row.get(name) for row in rows] for name in ("other", "copies", "cost")},
        "fair_price": [each.get("cost") for each in prices],
        "confirmed": [each.get("confirmed") for each in prices],
        "adapted": [row["adapted"] if row["ban"] else None for row in rows],
    }
    units = {}

    def add(prefix: str, holders: list[Mapping[str, Any]], **kinds: str) -> None:
        for name, unit in kinds.items():
            units[prefix + name] = unit
            for end, suffix in ENDS.items():
                columns[prefix + name + suffix] = [(each.get(name) or {}).get(end) for each in holders]

    add("", rows, ban=ban, seen=SHARE, unused=SHARE)
    add("", [row["whole"] for row in rows], taken=SHARE, had=score, could=score)
    add("fair_price.", prices, ban=ban, taken=SHARE)
    for word, key in (("stage", "stages"), ("skill", "skills")):
        parts = [{each["label"]: each for each in row[key]} for row in rows]
        for label in dict.fromkeys(label for each in parts for label in each):
            add(f"{word}.{label}.", [each.get(label, {}) for each in parts], taken=SHARE, had=score, could=score)
    return columns, units
