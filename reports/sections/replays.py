"""The games that the viewer shows, packed for the page."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from ballast.reports.stored.evidence import Film, Frame
from ballast.reports.stored.study import Stored

_ROOM = 2_500_000  # characters, for all of a report's films

UNCHANGED, AS_FROM_ABOVE = 0, 1  # stand in a packed frame for a view; viewer.js reads them


@dataclass(frozen=True)
class Replays:
    reels: list[dict[str, Any]]
    others: list[tuple[str, str]]  # the title and command of each game that has no film here


def replays(stored: Stored) -> Replays:
    found, room = Replays([], []), _ROOM
    for replay in stored.evidence.replays:
        if replay.film:
            where = f", with {stored.name(stored.summary.cells[replay.cell])}" if len(stored.main) > 1 else ""
            packed = reel(replay.film, replay.title, f"Game {replay.id}{where}.", stored.run.game.reasons)
            if (size := len(json.dumps(packed, separators=(",", ":")))) <= room:
                found.reels.append(packed)
                room -= size
                continue
        found.others.append(
            (replay.title, stored.command("replay", str(replay.id), "--html", f"game-{replay.id}.html"))
        )
    return found


def reel(film: Film, title: str, about: str, reasons: dict[str, str]) -> dict[str, Any]:
    result = film.result
    outcome = {"draw": "A draw", "unfinished": "Unfinished"}.get(result.outcome, f"Side {result.winner} wins")
    reason = reasons.get(result.reason) or f"Ending: {result.reason.replace('_', ' ')}."
    return {
        "title": title,
        "about": about,
        "ending": f"{outcome} after {result.turns:,} turn{'s' * (result.turns != 1)}. {reason}",
        "bots": film.bots,
        "first": film.first,
        "board": asdict(film.board),
        "tokens": film.tokens,
        "texts": film.texts,
        "frames": [_packed(frame) for frame in film.frames],
    }


def _packed(frame: Frame) -> list[Any]:
    views = [
        UNCHANGED if view == ([], [], None) else AS_FROM_ABOVE if number and view == frame.views[0] else view
        for number, view in enumerate(frame.views)
    ]
    return [frame.side, frame.action, frame.turn, frame.standing, views]
