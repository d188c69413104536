"""The house rules for people: their part of a view, a scene and an account. A rule that is off adds nothing."""

from typing import Any

from ballast.sim.compile.records import Record
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.scene import cell_name


def house_view(public: Record, rules: NavalRules) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    if rules.house.strait_turns:
        side, turns = _hold(public)
        cells = [cell_name(column, row) for column, row in rules.strait()]
        seen["strait"] = {"cells": cells, "holder": side, "turns_left": rules.house.strait_turns - turns}
    if rules.house.quiet_turns:
        seen["verdict"] = {"favours": _favoured(public), "turns_left": rules.house.quiet_turns - _quiet(public)}
    return seen


def house_notes(public: Record, rules: NavalRules) -> list[str]:
    house = rules.house
    if not house.strait_turns and not house.quiet_turns:
        return []
    side, turns = _hold(public)
    if side:
        return [f"Side {side} holds the strait: turn {turns:,} of {house.strait_turns:,}"]
    notes = ["Nobody holds the strait"] if house.strait_turns else []
    if house.quiet_turns:
        notes.append(
            f"A verdict favours side {_favoured(public)}: quiet turn {_quiet(public):,} of {house.quiet_turns:,}"
        )
    return notes


def house_news(before: Record, after: Record, rules: NavalRules) -> str:
    """What the end of a turn brought about under the house rules, if anything."""
    if not rules.house.strait_turns and not rules.house.quiet_turns:
        return ""
    (was, _), (side, turns) = _hold(before), _hold(after)
    if turns == rules.house.strait_turns:
        return f"Side {side} has held the strait long enough to win."
    if side != was:
        return f"Side {side} takes the strait." if side else f"Side {was} no longer holds the strait."
    if _quiet(after) == rules.house.quiet_turns:
        return f"The quiet spell is over, and the verdict goes to side {_favoured(after)}."
    return ""


def _hold(public: Record) -> tuple[int | None, int]:
    """The side that holds the strait, from 1, and for how many turns it has."""
    held = public["fleets"]["held"].tolist()
    return (held.index(max(held)) + 1 if any(held) else None), max(held)


def _quiet(public: Record) -> int:
    return int(public["status"]["turns"] - public["last_loss"] - public["paused"])


def _favoured(public: Record) -> int:
    """As `house.favourite`, but from 1, and with no kernel to compile."""
    first, second = public["fleets"]["strength"].tolist()
    if first != second:
        return 1 if first > second else 2
    return int(public["last_striker"] + 1 if public["last_loss"] else 2 - public["status"]["first"])
