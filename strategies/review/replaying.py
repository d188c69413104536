"""Going through a record of people's play again, one action at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.errors import InputError
from ballast.sim.game import AnyGame
from ballast.sim.inputs.user_code import explain
from ballast.sim.table_record import SET_UP, Step, TableRecord
from ballast.strategies.catalogue import Entrant

Progress = Callable[[float], None]  # hears what part of the work is done, from 0 to 1

_CALL_STEPS = 5.0
_SEARCH_STEPS = 0.25  # of an action in a compiled rollout


def is_own(step: Step) -> bool:
    """Whether a person chose it unaided. A set-up may be the one that was suggested."""
    return step.by == "person" and not step.hinted and step.turn != SET_UP


def rewound(game: AnyGame[Any], record: TableRecord) -> tuple[AnyMatch, list[Any]]:
    """The game at its start, and the actions as the engine takes them."""
    match, actions = record.follow(game)
    match.restart(record.seed, record.first - 1)
    return match, actions


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Lay a failure of a user's game or bot at its line."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"The code of the game or of a bot failed. {explain(error, game)}") from error


def steps_of(bot: Entrant) -> float:
    """About the microseconds that one of its actions takes, when it is asked from Python."""
    is_compiled_search = bot.bot.name == "search" and not bot.is_plain
    return _CALL_STEPS + bot.action_steps * (_SEARCH_STEPS if is_compiled_search else 1)
