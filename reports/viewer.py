"""One game's replay as a page of its own."""

from pathlib import Path
from typing import Any

from ballast.reports.inputs.evidence import Playback
from ballast.reports.inputs.reading import shaped
from ballast.reports.rendering import render
from ballast.reports.sections.replays import packed
from ballast.sim.inputs.writing import write_whole


def write_viewer(path: Path, playback: dict[str, Any], title: str, reasons: dict[str, str] | None = None) -> None:
    write_whole(path, viewer_page(playback, title, reasons))


def viewer_page(playback: dict[str, Any], title: str, reasons: dict[str, str] | None = None) -> str:
    """`playback` is what `Replay.playback` returns, and `reasons` gives the meaning of each ending."""
    games = [packed(shaped(playback, Playback, "This game cannot be drawn"), title, "", reasons or {})]
    return render("replay.html.j2", title=title, games=games)
