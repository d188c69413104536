"""The match loop for when a game or a bot is plain Python. With compiled ones it gives the compiled loop's own rows."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from ballast.sim.compile.guards import CLOCK
from ballast.sim.compile.records import Array, Record
from ballast.sim.engine.compiled import Played, Player, Progress
from ballast.sim.engine.compiled_loop import LONG_GAME, MOST_ACTIONS, row_layout, trace_of
from ballast.sim.engine.lead import Lead
from ballast.sim.engine.match import AnyMatch, PlainPlayer
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.protocol import NOBODY

_LAST_ACTIONS = 5


class GameFailed(Exception):
    """An error was raised in the game at this position among the fixtures, after these actions."""

    def __init__(self, error: BaseException, position: int, actions: Sequence[str]) -> None:
        self.error, self.position, self.actions = error, position, actions


def course(actions: Sequence[str]) -> str:
    if not actions:
        return "before any action"
    count = f"{len(actions):,} action{'s' * (len(actions) > 1)}"
    return f"after {count}, ending with: {', '.join(actions[-_LAST_ACTIONS:])}"


def steps(match: AnyMatch, players: Sequence[Player | PlainPlayer], fixture: Record) -> Iterator[Any]:
    """Play a fixture on this match, giving each action just before it is carried out."""
    return map(itemgetter(1), _decisions(match, players, fixture))


def _decisions(match: AnyMatch, players: Sequence[Player | PlainPlayer], fixture: Record) -> Iterator[tuple[int, Any]]:
    """As `steps`, with the side that chose each action."""
    match.restart(*opening(match.game, fixture))
    places, seeds = fixture["places"].tolist(), fixture["bot_seeds"].tolist()
    seats = [match.seat(players[places[side]], seeds[side]).decide for side in range(fixture["sides"])]
    has_limit = match.game.rules.__module__.startswith("ballast.sim.games.")
    match.began, count = None if has_limit else int(CLOCK[0]), 0
    while (side := match.player) != NOBODY:
        action = seats[side]()
        yield side, action
        match.apply(action)
        if (count := count + 1) >= LONG_GAME:
            match.goes_on()


def play_plainly(
    game: AnyGame[Any],
    rules: Rules,
    players: Sequence[Player | PlainPlayer],
    fixtures: Array,
    stop: Array | None = None,
    taped: bool = False,
    progress: Progress | None = None,
    leads: bool = True,
) -> Played:
    """Without `leads` the rows do not say who was ahead, which can cost more to find out than the game does."""
    rows, match = np.zeros(len(fixtures), row_layout(game.counts, game.has_points)), None
    rows["leader"] = rows["leaders"] = NOBODY
    tape: list[Any] = []
    position, flag = 0, (0,) if stop is None else stop.data  # which is quicker to read than the array
    if progress:
        progress.position = lambda: position
    for position, fixture in enumerate(fixtures):
        actions: list[Any] = []
        try:
            match = match or new_match(game, rules, *opening(game, fixture))
            if not _play_one(match, players, fixture, rows[position], actions, flag, leads):
                return Played(rows[:position], np.array(match.tally["heat"]))
        except (Exception, SystemExit) as error:
            raise GameFailed(error, position, [match.spell(each) for each in actions] if match else []) from error
        tape += actions if taped else ()
    assert match
    return Played(rows, np.array(match.tally["heat"]), tape)


def _play_one(
    match: AnyMatch,
    players: Sequence[Player | PlainPlayer],
    fixture: Record,
    row: Record,
    actions: list[Any],
    stop: Sequence[int],
    leads: bool,
) -> bool:
    last, lead = NOBODY, None
    for side, action in _decisions(match, players, fixture):
        if stop[0]:
            return False
        if len(actions) == MOST_ACTIONS:
            raise RuntimeError(f"the game has not ended after {MOST_ACTIONS:,} actions, so it needs a limit")
        if last == NOBODY:
            lead = Lead(match) if leads and match.has_standing and match.scoring.has_rivals else None
        elif lead and side != last:
            lead.follow()
        actions.append(action)
        last = side
    if lead:
        lead.follow()
        lead.fill(row)
    _fill(row, match, actions)
    return True


def _fill(row: Record, match: AnyMatch, actions: list[Any]) -> None:
    result = match.ending()
    row["outcome"], row["winners"], row["reason"] = int(result.outcome), result.winners, result.reason
    if result.points:
        row["has_points"], row["points"][: len(result.points)] = True, result.points
    row["actions"], row["turns"] = len(actions), match.turns
    row["trace"] = trace_of([match.code(each) for each in actions])
    for name in ("contact_turn", "first_blood", "counts"):
        row[name] = match.tally[name]
