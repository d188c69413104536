"""The games that the viewer shows, packed for the page."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from ballast.reports.endings import Seats
from ballast.reports.inputs.evidence import Frame, Playback, Replay
from ballast.reports.inputs.study import MAIN, StoredStudy

ROOM = 2_500_000  # characters, for all of a report's games
_KEPT_FOR_EACH = 50_000  # of that room, so that a long game leaves the later ones their openings

UNCHANGED, AS_FROM_ABOVE = 0, 1  # stand in a packed frame for a view; playback.js reads them


@dataclass(frozen=True)
class Replays:
    games: list[dict[str, Any]]
    others: list[tuple[str, str]]  # the title and command of each game that has no frames here


def replays(study: StoredStudy) -> Replays:
    found, room = Replays([], []), ROOM
    waiting = sum(replay.film is not None for replay in study.evidence.replays)
    for replay in study.evidence.replays:
        command = study.command("replay", str(replay.id), "--html", f"game-{replay.id}.html")
        playback, waiting = replay.film, waiting - (replay.film is not None)
        while playback:
            game = packed(playback, replay.title, _about(study, replay), study.run.game.reasons, command)
            size = len(json.dumps(game, ensure_ascii=False, separators=(",", ":")))
            if size <= min(room, max(_KEPT_FOR_EACH, room - waiting * _KEPT_FOR_EACH)):
                found.games.append(game)
                room -= size
                break
            playback = _first_half(playback)
        else:
            found.others.append((replay.title, command))
    return found


def _about(study: StoredStudy, replay: Replay) -> str:
    cell = study.summary.cells[replay.cell]
    where = f", with {study.name(cell)}" if len(study.main) > 1 or cell.role != MAIN else ""
    return f"Game {replay.id}{where}."


def _first_half(playback: Playback) -> Playback | None:
    """Its lists are in the order of first use, so what the later frames need comes off their ends."""
    frames = playback.frames[: len(playback.frames) // 2]
    if len(frames) < 2:
        return None
    views = [view for frame in frames for view in frame.views]
    tokens = max((each for came, went, _ in views for each in came + went), default=-1)
    texts = max((each for *_, notes in views for each in notes or ()), default=-1)
    accounts = max((each for frame in frames for each in frame.told if each is not None), default=-1)
    groups = playback.groups[: 1 + max((each for frame in frames for view in frame.laid for each in view), default=-1)]
    faces = max((each for *_, shown, _ in groups for each in shown), default=-1)
    return replace(
        playback,
        frames=frames,
        tokens=playback.tokens[: tokens + 1],
        texts=playback.texts[: texts + 1],
        accounts=playback.accounts[: accounts + 1],
        faces=playback.faces[: faces + 1],
        groups=groups,
        cut=True,
    )


def packed(playback: Playback, title: str, about: str, reasons: dict[str, str], command: str = "") -> dict[str, Any]:
    """`command` is the one that shows the whole game, for when this is only its opening."""
    result, seats = playback.result, Seats(len(playback.bots), playback.teams, playback.factions)
    reason = reasons.get(result.reason) or f"Ending: {result.reason.replace('_', ' ')}."
    ending = f"{seats.outcome(result)}. {reason}"
    cut = f"This replay is cut after {playback.frames[-1].turn:,} of the game’s {result.turns:,} turns."
    return {
        "title": title,
        "about": about,
        "ending": f"The replay is cut here, but the game went on. {ending}" if playback.cut else ending,
        "cut": [f"{cut} To watch it all:", command] if playback.cut else None,
        "bots": playback.bots,
        "sides": [seats.name(side + 1) for side in range(seats.sides)],
        "seating": seats.opening(playback.first),
        "points": seats.points(result),
        "course": ("The lead over time" if seats.has_rivals else "How well things stand") * playback.has_standings,
        "board": asdict(playback.board),
        "tokens": playback.tokens,
        "texts": playback.texts,
        "accounts": [
            text if noticed and not hits else (text, hits, noticed) for text, hits, noticed in playback.accounts
        ],
        "faces": playback.faces,
        "groups": playback.groups,
        "frames": [_packed_frame(frame) for frame in playback.frames],
    }


def _packed_frame(frame: Frame) -> list[Any]:
    views = [
        UNCHANGED if view == ([], [], None) else AS_FROM_ABOVE if number and view == frame.views[0] else view
        for number, view in enumerate(frame.views)
    ]
    laid = [AS_FROM_ABOVE if number and view == frame.laid[0] else view for number, view in enumerate(frame.laid)]
    return [frame.side, frame.action, frame.turn, frame.standing, views, frame.told, *([laid] if laid else [])]
