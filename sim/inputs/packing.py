"""Any file's bytes as text that comes back from a study file unchanged."""

import base64
import zlib

from ballast.sim.errors import InputError

MAX_UNPACKED_BYTES = 20_000_000

_MARK = "zlib+base64\n"
_LONGEST_PLAIN = 50_000


def pack(data: bytes) -> str:
    """Short, tidy text stays readable. Reading YAML would alter a tab, a line end or a space at the end of a line."""
    if len(data) <= _LONGEST_PLAIN and data.count(b"\n"):
        text = data.decode(errors="surrogateescape")
        is_tidy = all(line.isprintable() and line == line.rstrip() for line in text.split("\n"))
        if is_tidy and not text.startswith((" ", "\n", _MARK)) and not text.endswith("\n\n"):
            return text
    return _MARK + base64.encodebytes(zlib.compress(data)).decode()


def unpack(text: str, name: str) -> bytes:
    if not text.startswith(_MARK):
        return text.encode(errors="replace")
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.b64decode(text.removeprefix(_MARK)), MAX_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if not stream.eof:
        raise InputError(f"The stored copy of {name} is damaged.")
    return data


def stored_size(text: str) -> int:
    """In bytes, with the indent that each line gets in a study file."""
    return len(text.encode(errors="replace")) + 4 * text.count("\n")
