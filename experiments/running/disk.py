"""Writing files so that a crash or a full disk leaves the old file or the new one, never a half."""

import os
from collections.abc import Iterable
from pathlib import Path

UNFINISHED = ".writing"


def write_whole(path: Path, content: bytes | str | Iterable[str]) -> None:
    """Write beside the file, sync, and rename. Text is written as UTF-8, and may come in pieces."""
    beside = path.with_name(f".{path.name}{UNFINISHED}")
    try:
        with beside.open("wb") as file:
            pieces: Iterable[bytes | str] = [content] if isinstance(content, bytes | str) else content
            for piece in pieces:
                file.write(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        beside.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        beside.unlink(missing_ok=True)
