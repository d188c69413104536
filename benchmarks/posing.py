"""Records of bots' games that pass for people's. They are test data, and no playtests."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.starting import new_match
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import NOBODY
from ballast.sim.record import Scribe
from ballast.sim.table_record import SET_UP, Sitter, Step, TableRecord
from ballast.strategies.catalogue import Origin, find_bot, find_roster

Meddler = Callable[[AnyMatch, int, Any], Any]  # from the action's number and the bot's choice, what is played


def posed(
    origin: Origin, specs: Sequence[str], seed: int, rules: Mapping[str, Any] | None = None,
    people: Sequence[int] | None = None, meddle: Meddler | None = None, longest: int | None = None,
    first: int | None = None,
) -> TableRecord:  # fmt: skip
    """One game. The specs take the sides in turn, and those in `people`, or else all, are said to be people."""
    roster, random = find_roster(origin), Random(seed)
    game, resolved = roster.game, resolve(roster.game.rules, rules)
    sides, known = range(resolved.side_count()), factions_of(game.rules)
    opening = seed, first - 1 if first else random.choice(sides), [random.randrange(len(known)) for _ in sides if known]
    match, bots = new_match(game, resolved, *opening), [specs[side % len(specs)] for side in sides]
    seated = [
        match.seat(find_bot(roster, bots[side]).player(resolved, [side]), random.getrandbits(63)) for side in sides
    ]
    seats = [
        Sitter(f"Test {side + 1}") if not people or side + 1 in people else Sitter(bot=bots[side]) for side in sides
    ]
    actions: list[Any] = []
    steps = []
    while (side := match.player) != NOBODY and len(actions) != longest:
        action = seated[side].decide()
        actions.append(meddle(match, len(actions) + 1, action) if meddle else action)
        is_set_up = not match.turns and game.verbs[match.verb(action)] == "place"
        steps.append(
            Step(side + 1, SET_UP if is_set_up else match.turns + 1, 1.0, "bot" if seats[side].bot else "person")
        )
        match.apply(actions[-1])
    record = Scribe(origin.name, game, resolved).record(opening, actions, match.result() or {})
    unaided = [0] * len(sides)
    return TableRecord(
        **vars(record), began="2000-01-01T00:00:00", seats=seats, steps=steps, hints=unaided, take_backs=unaided
    )
