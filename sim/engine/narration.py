"""Telling what an action did, in the words of the game's own `narrate`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ballast.sim.engine.match import AnyMatch
from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.user_code import explain

_SHAPE = "It must give a sentence, or a sentence and a list of pairs of cells."


class Account(NamedTuple):
    """One action as one viewer knew it. A game may give the text alone, or these fields as a plain tuple."""

    text: str
    strikes: tuple[tuple[str, str], ...] = ()  # each attack, from a cell to a cell; a replay draws no others
    noticed: bool = True  # if not, the viewer cannot tell that there was an action, and the text continues the last


def apply_and_tell(match: AnyMatch, action: Any, viewers: Sequence[int | None]) -> list[Account | None]:
    """Carry out an action. Each viewer, a side or None for above, gets an account unless the game gives none."""
    if match.game.narrate is None:
        match.apply(action)
        return [None] * len(viewers)
    try:
        before = match.snapshot()
        match.apply(action)
        return [_account(match.narrate(before, action, viewer)) for viewer in viewers]
    except Exception as error:
        cause = explain(error, match.game.title)
        raise InputError(f"The action {quote(match.spell(action))} cannot be narrated. {cause}") from error


def _account(told: object) -> Account | None:
    if told is None or isinstance(told, Account):
        return told
    match (told,) if isinstance(told, str) else told:
        case (str(text),):
            return Account(text, noticed=bool(text))
        case (str(text), [*strikes], *rest) if rest in ([], [True], [False]):
            return Account(text, tuple(map(_pair, strikes)), all(rest))
    raise InputError(f"narrate gave {told!r}. {_SHAPE}")


def _pair(strike: object) -> tuple[str, str]:
    match strike:
        case (str(start), str(end)):
            return start, end
    raise InputError(f"narrate gave the attack {strike!r}. {_SHAPE}")


def listed(items: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
