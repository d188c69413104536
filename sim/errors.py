"""The error for bad input, and the phrases that its messages share."""

import difflib
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

_LONGEST_QUOTE = 60
_LONGEST_LIST = 20


class InputError(ValueError):
    """Rules, a study, a bot or a file that cannot be used. The message names the cause."""

    _has_line = False


class PlayError(RuntimeError):
    """Play could not go on, as when a cluster is lost or a user's own code fails. What was played is kept."""


class CodeFailed(PlayError):
    """A user's game or bot failed, so there is no carrying on until it is mended."""


class _Line(str):
    """A place in a file."""


class Placed(str):
    """Text from a file, which remembers where it stood so that a message about it can say so."""

    place = ""


def placed(text: str, place: str) -> Placed:
    marked = Placed(text)
    marked.place = place
    return marked


def quote(value: object) -> str:
    """A user's value as a message shows it: spelled as in a rules file, and cut short if it is long."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "an enormous number"
    text = repr(value) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def nearest(name: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The known name that is most like this one, if any is close."""
    matches = difflib.get_close_matches(name.casefold()[:200], list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is none of the known ones, offering the nearest."""
    names = list(known)
    message = f"Unknown {what} {quote(name)}."
    if guess := nearest(str(name), names):
        message += f" Did you mean '{guess}'?"
    if 0 < len(names) <= _LONGEST_LIST:
        message += f" Choose from: {', '.join(names)}."
    return InputError(message)


@contextmanager
def within(place: object) -> Iterator[None]:
    """Say where the bad input was found, such as a file or a variant, before the message's own words."""
    try:
        yield
    except InputError as error:
        if not place or (isinstance(place, _Line) and error._has_line):
            raise
        placed_error = InputError(f"{place}: {error}")
        placed_error._has_line = error._has_line or isinstance(place, _Line)
        raise placed_error from None


def at(*values: object) -> AbstractContextManager[None]:
    """As `within`, for the file and line of the first of these values that was read from a file.

    Of several such, one inside another, only the innermost is said.
    """
    return within(next((_Line(value.place) for value in values if isinstance(value, Placed)), ""))
