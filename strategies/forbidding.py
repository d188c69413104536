"""The option `forbid`, which names verbs, and cards in brackets: `fire+[Old Mill]`."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

from ballast.sim.errors import InputError, unknown
from ballast.sim.game import AnyGame
from ballast.sim.keys.values import fold

_CARD = re.compile(r"\s*\[(.+)\]\s*", re.DOTALL)
_RESERVED = re.compile(r"[%+,;\s](?<! )")  # in a card's name these are written as in a web address: %2C for a comma


def verb_mask(game: AnyGame[Any], forbid: str | None) -> int:
    mask = 0
    for verb in (part for part in _parts(forbid) if not _CARD.fullmatch(part)):
        if fold(verb) not in game.verbs:
            raise InputError(f"forbid: {unknown('verb', verb, game.verbs)}")
        mask |= 1 << game.verbs.index(fold(verb))
    return mask


def cards_in(forbid: str | None) -> tuple[str, ...]:
    return tuple(unquote(found[1]) for part in _parts(forbid) if (found := _CARD.fullmatch(part)))


def as_forbidden(cards: Iterable[str]) -> str:
    return "+".join(f"[{_RESERVED.sub(lambda found: quote(found[0]), name)}]" for name in cards)


def _parts(forbid: str | None) -> list[str]:
    return forbid.split("+") if forbid is not None else []
