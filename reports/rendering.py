"""Filling the templates. The style sheets, scripts and pictures go inside the page, which asks for nothing else."""

import base64
import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ballast.reports import formatting
from ballast.reports.blocks import Chart, Picture, Table
from ballast.reports.charts.strips import strips
from ballast.reports.sections.verdict import MOST_CARDS, split
from ballast.reports.template_cache import template_cache


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("ballast.reports"),
        bytecode_cache=template_cache(Path(__file__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"inline": _inline, "MARKS": formatting.MARKS, "split": split}
    environment.globals |= {"MEANINGS": formatting.MEANINGS, "MOST_CARDS": MOST_CARDS}
    environment.filters |= {"strips": strips, "trust": formatting.trust}
    environment.filters |= {
        "embedded": _embedded,
        "data": _data,
        "table_data": _table_data,
        "counted": formatting.counted,
    }
    environment.tests["chart"] = lambda block: isinstance(block, Chart)
    return environment


def _inline(*names: str) -> Markup:
    folder = files("ballast.reports") / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def _embedded(picture: Picture) -> str:
    """As an image, since SVG set straight into a page shares its ids and styles with every other."""
    return "data:image/svg+xml;base64," + base64.b64encode(picture.svg.encode(errors="replace")).decode()


def _data(content: Any) -> Markup:
    """JSON for a script element, which no text can close early."""
    return Markup(json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))


def _table_data(table: Table) -> Markup:
    columns = [[column.title, column.key, column.kind, column.hidden] for column in table.columns]
    rows = [[entry if entry.aside or entry.numbers else entry.text for entry in row] for row in table.rows]
    return _data({"title": table.title, "page": table.page, "columns": columns, "rows": rows})
