"""One game's replay as a page of its own."""

from html import escape
from pathlib import Path
from typing import Any

from ballast.experiments.running.disk import write_whole


def write_viewer(path: Path, film: dict[str, Any], title: str) -> None:
    items = "".join(f"<li>{escape(frame['action'])}</li>" for frame in film["frames"][1:])
    write_whole(path, f'<!doctype html><meta charset="utf-8"><h1>{escape(title)}</h1><ol>{items}</ol>')
