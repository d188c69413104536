"""One game's replay as a page of its own."""

from pathlib import Path
from typing import Any

from ballast.experiments.running.disk import write_whole
from ballast.reports.rendering import render
from ballast.reports.sections.replays import reel
from ballast.reports.stored.evidence import Film
from ballast.reports.stored.reading import shaped


def write_viewer(path: Path, film: dict[str, Any], title: str) -> None:
    """`film` is what `Replay.film` returns."""
    reels = [reel(shaped(film, Film, "This game cannot be drawn"), title, "", {})]
    write_whole(path, render("replay.html.j2", title=title, reels=reels))
