"""Changing some cells of a table in a text file, and leaving every other byte as it is."""

import codecs
import re
from collections.abc import Mapping
from itertools import accumulate

from ballast.sim.inputs.files import encoding_of

Edits = Mapping[int, Mapping[int, str]]  # the new texts, by the row's number and then by column

_ENDS = re.compile(r"\r\n|\r|\n")
_SPACE = " \u00a0\u2007\u202f\u200b\ufeff"
_BIG_ENDED = {"utf_16": codecs.BOM_UTF16_BE, "utf_32": codecs.BOM_UTF32_BE}


def edit_text(data: bytes, separator: str, edits: Edits, repeats: Mapping[int, int]) -> bytes:
    """A row in `repeats` is written so many times, which may be none. Markdown has no `separator`."""
    encoding = encoding_of(data)
    if encoding in _BIG_ENDED:  # these would choose their own order of bytes
        encoding += "_be" if data.startswith(_BIG_ENDED[encoding]) else "_le"
    text = data.decode(encoding)
    starts = [int(text.startswith("\ufeff")), *(found.end() for found in _ENDS.finditer(text))]
    usual = found[0] if (found := _ENDS.search(text)) else "\n"
    pieces, done = [], 0
    for number in sorted({*edits, *repeats}):
        start = starts[number - 1]
        cells = _cells(text, start, separator)
        stop = start + [*accumulate(len(cell) + 1 for cell in cells)][-1] - 1
        end = found[0] if (found := _ENDS.match(text, stop)) else ""
        skipped = not separator and not cells[0].strip()  # what stands before a Markdown row's first bar
        for column, new in edits.get(number, {}).items():
            cells += [""] * (column + skipped - len(cells))
            cells[column + skipped - 1] = _written(cells[column + skipped - 1], new, separator)
        rows = [(separator or "|").join(cells)] * repeats.get(number, 1)
        pieces += [text[done:start], (end or usual).join(rows) + end * bool(rows)]
        done = stop + len(end)
    return "".join([*pieces, text[done:]]).encode(encoding)


def _cells(text: str, start: int, separator: str) -> list[str]:
    """Of the row that starts here, each as it is written."""
    bare = rf"[^{re.escape(separator)}\r\n]*"
    pattern = re.compile(rf'(?:[{_SPACE}]*"(?:[^"]|"")*")?{bare}' if separator else r"(?:\\\||[^|\r\n])*")
    cells = []
    while found := pattern.match(text, start):
        cells.append(found[0])
        if not text.startswith(separator or "|", found.end()):
            break
        start = found.end() + 1
    return cells


def _written(old: str, new: str, separator: str) -> str:
    """With the spaces and the quotation marks that the cell had."""
    core = old.strip(_SPACE)
    before, _, after = old.partition(core) if core else (old, "", "")
    if not separator:
        new = new.replace("|", r"\|").replace("\n", "<br>")
    elif core.startswith('"') or any(mark in new for mark in (separator, '"', "\n")):
        new = '"' + new.replace('"', '""') + '"'
    return before + new + after
