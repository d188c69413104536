"""The cells that a designer keeps from being redrawn: `c4`, a block such as `a1:h2`, or all of a kind of ground."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ballast.sim.errors import InputError, quote
from ballast.sim.survey import places_on

_CELL = r"([a-z]+)\s*(\d+)"
_TO = r"\s*(?::|-|–|\.\.)\s*"
_BLOCK = re.compile(rf"{_CELL}(?:{_TO}{_CELL})?")
_WORD = re.compile(rf"{_BLOCK.pattern}(?!\S)|\S+", re.IGNORECASE)  # a block may have spaces in it


def cell_names(rows: Sequence[str]) -> list[str]:
    """In the order of reading."""
    return list(places_on(rows))


def locked_cells(locks: Iterable[str], rows: Sequence[str], ground: Mapping[str, str]) -> set[int]:
    """Each by its number in the order of reading."""
    kinds = {name.casefold(): sign for sign, name in ground.items()} | {sign: sign for sign in ground}
    found: set[int] = set()
    for lock in locks:
        if sign := kinds.get(lock) or kinds.get(lock.casefold()) or kinds.get(lock.casefold().removesuffix("s")):
            found |= {cell for cell, each in enumerate("".join(rows)) if each == sign}
        elif block := _BLOCK.fullmatch(lock.casefold()):
            found |= _block(block, rows)
        elif len(words := [each[0] for each in _WORD.finditer(lock)]) > 1:
            found |= locked_cells(words, rows, ground)
        else:
            raise InputError(
                f"lock cannot hold {quote(lock)}: it takes cells such as c4, blocks such as a1:h2, "
                f"and the kinds of ground, which are {', '.join(ground.values())}."
            )
    return found


def _block(block: re.Match[str], rows: Sequence[str]) -> set[int]:
    names, width = cell_names(rows), len(rows[0])
    corners = [block[at] + (block[at + 1].lstrip("0") or "0") for at in (1, 3) if block[at]]
    if outside := [each for each in corners if each not in names]:
        raise InputError(f"lock: the map has no cell {outside[0]}. Its cells run from a1 to {names[width - 1]}.")
    downs, acrosses = zip(*(divmod(names.index(each), width) for each in corners), strict=True)
    columns = range(min(acrosses), max(acrosses) + 1)
    return {down * width + across for down in range(min(downs), max(downs) + 1) for across in columns}
