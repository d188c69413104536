"""All that a seat's browser is ever sent of a game. It is made from that side's own scene, view and log."""

import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from ballast.experiments.findings.say.phrases import capital
from ballast.play.live_game import LiveGame
from ballast.play.telling import scene_as_data
from ballast.reports.endings import Seats, sides_named
from ballast.reports.inputs.evidence import Result
from ballast.sim.table_record import RESIGNED

_QUEUED = 40  # states that a slow browser may still fetch one by one

State = dict[str, Any]


class Feed:
    """One seat's states, numbered only as they change, so that not even their count tells of a secret."""

    def __init__(self, run: int) -> None:
        self._run, self._count, self._told = run, 0, 0
        self._content: State = {}
        self._states: deque[State] = deque(maxlen=_QUEUED)
        self._position: State = {}
        self._entries = 0
        self.is_owed = False  # a new state, even if it is the same, as the seat has moved from the last one
        self.listeners: set[Callable[[], Any]] = set()

    @property
    def latest(self) -> State:
        return self._states[-1]

    def after(self, at: str | None) -> State | None:
        """The state that followed that one, or the latest if it is not known, or None if there is no news."""
        states = list(self._states)
        place = next((number for number, state in enumerate(states) if state["at"] == at), None)
        return states[-1] if place is None else next(iter(states[place + 1 :]), None)

    def look(self, live: LiveGame, side: int, afresh: bool = False) -> None:
        """Take in the position as it stands. Until the next look, the seat is shown this one."""
        log, view = live.logs[side], live.match.view(side - 1) if live.customs.surface else None
        scene = scene_as_data(log.scene)
        self._position = {"turns": int(live.match.turns), "scene": scene, "view": view, "log": log.as_data()}
        self._entries, self._told = log.count, log.count if afresh else self._told

    def publish(self, about_table: State) -> None:
        content = self._position | about_table
        if content != self._content or self._entries != self._told or self.is_owed:
            news = min(self._entries - self._told, len(content["log"]))
            state = {"at": f"{self._run}.{self._count + 1}", "news": news, **content}
            json.dumps(state, allow_nan=False)  # what a game gives that cannot be sent must fail here, as its own fault
            self._content, self._count, self._told, self.is_owed = content, self._count + 1, self._entries, False
            self._states.append(state)
            self.wake()

    def stop(self, why: str) -> None:
        self._position, self._entries = self._content, self._told
        self.publish({"legal": [], "formality": None, "may_take_back": False, "fault": why})

    def wake(self) -> None:
        for listener in list(self.listeners):
            with suppress(RuntimeError):  # the server's loop has closed
                listener()


def prompt(live: LiveGame, side: int) -> State:
    """Who is asked, and what this side may answer."""
    is_asked = live.asked == side and side not in live.record.resigned
    formality = live.formalities[0] if is_asked and live.formalities else None
    return {
        "asked": live.asked,
        "legal": [formality.answer] if formality else list(live.legal()) if is_asked else [],
        "formality": formality and asdict(formality),
        "may_take_back": is_asked and live.people == [side] and any(step.side == side for step in live.record.steps),
    }


def reasons_of(live: LiveGame) -> dict[str, str]:
    conceded = live.record.conceded_to is not None
    resigned = {RESIGNED: f"{capital(sides_named(live.record.resigned))} resigned."} if conceded else {}
    return dict(live.game.reasons) | resigned


def ending(live: LiveGame) -> State | None:
    if live.asked:
        return None
    record, result = live.record, Result(**live.record.ending)
    seats = Seats(len(record.seats), live.match.scoring.written_teams)
    return {
        "outcome": result.outcome,
        "winners": result.winners or [result.winner] * bool(result.winner),
        "text": f"{seats.outcome(result)}.",
        "reason": reasons_of(live)[result.reason],
        "points": [points for _, points in seats.points(result)],
    }
