"""Reading users' text files, whatever saved them."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ballast.sim.errors import InputError, quote, unknown

MAX_FILE_BYTES = 5_000_000

Warn = Callable[[str], None]

_CODE_PAGES = {"cp1251": "Windows-1251", "cp1252": "Windows-1252"}
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")
_SHORTEST_JUDGED = 16  # bytes; in fewer, the library overlooks a word that mixes two alphabets
_ODD_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\u200b\ufeff")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return data


def read_text(path: Path, warn: Warn = warnings.warn, data: bytes | None = None) -> str:
    """A file's text, with plain line ends and plain spaces. A code page can only be guessed, so the guess is told.

    `data` holds the file's bytes, if they have been read already.
    """
    data = read_bytes(path) if data is None else data
    try:
        encoding = encoding_of(data)
        text = tidy(data.decode(encoding)) if encoding else "\0"
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path} is not plain text, or its encoding cannot be told. Save it as UTF-8.")
    if encoding in _CODE_PAGES and len({data.decode(page, "replace") for page in _CODE_PAGES}) > 1:
        words = " ".join(word for word in re.split(r"[ \n\t,;|]", text) if not word.isascii())
        warn(
            f"{path} is not in UTF-8. It was read as {_CODE_PAGES[encoding]}, which gives {quote(words)}. "
            "If that is not what you wrote, save it as UTF-8."
        )
    return text


def encoding_of(data: bytes) -> str:
    """UTF-8 if it is valid, or else the library's choice if it has a clear one, or else nothing.

    The library is shown only the phrases that are not ASCII, as the English round them makes it take Cyrillic for
    Western letters. UTF-16 has zeros, and is shown whole.
    """
    is_wide = b"\0" in data
    if not is_wide:
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf_8"
        phrases = (each.strip() for each in re.split(rb"[\r\n\t,;|]", data) if not each.isascii())
        data = b" ".join([*phrases, b""]).ljust(_SHORTEST_JUDGED)
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    encodings, most_mess = (_WIDE, 1.0) if is_wide else (_CODE_PAGES, 0.1)
    found = list(from_bytes(data, steps=1, chunk_size=len(data), threshold=most_mess, cp_isolation=list(encodings)))
    return found[0].encoding if found and all(found[0] < other for other in found[1:]) else ""


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").translate(_ODD_SPACES)


def one_line(text: str) -> str:
    """A name that was wrapped to fit its box."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def is_file(path: Path) -> bool:
    """As `Path.is_file`, but false for text that cannot be a path at all."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


@dataclass
class Files:
    """Finds the files that rules and bots name, and keeps their texts so that a stored study needs none of them."""

    folder: Path = Path()
    texts: dict[str, str] = field(default_factory=dict)
    warn: Warn = warnings.warn

    def read(self, name: str, what: str, bundled: Path | None = None) -> str:
        """The text of a bundled file of that name, or else of the file at that path."""
        if name not in self.texts:
            choices = {path.stem: path for path in sorted(bundled.glob("[!.]*.txt"))} if bundled else {}
            path = choices.get(re.sub(r"[ _]", "-", name.casefold()), self.folder / name)
            if choices and not is_file(path):
                raise InputError(f"{unknown(what, name, choices)} There is no file {path} either.")
            self.texts[name] = read_text(path, self.warn)
        return self.texts[name]
