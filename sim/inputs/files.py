"""Reading users' text files, whatever saved them."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path

from ballast.sim.errors import InputError, unknown

MAX_FILE_BYTES = 5_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\u200b\ufeff")


def read_text(path: Path) -> str:
    """A file's text, with plain line ends and plain spaces."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text in UTF-8.")
    return tidy(text)


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").translate(_ODD_SPACES)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) / 4:  # UTF-16 without a mark: every other byte of Latin text is zero
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Cyrillic fills whole words with high bytes; Western languages put them singly among plain letters.
        among_latin = re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", data)
        among_their_own = re.findall(rb"[\xc0-\xff](?=[\xc0-\xff])", data)
        return "cp1251" if len(among_their_own) > len(among_latin) else "cp1252"
    return "utf-8"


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

    def read(self, name: str, what: str, bundled: Path | None = None) -> str:
        """The text of a bundled file of that name, or else of the file at that path."""
        if name not in self.texts:
            choices = {path.stem: path for path in sorted(bundled.iterdir())} if bundled else {}
            path = choices.get(re.sub(r"[ _]", "-", name.casefold()), self.folder / name)
            if choices and not is_file(path):
                raise InputError(f"{unknown(what, name, choices)} There is no file {path} either.")
            self.texts[name] = read_text(path)
        return self.texts[name]
