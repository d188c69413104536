"""A part: one Parquet file of rows, which also says whose rows they are and proves that it is whole."""

import base64
import hashlib
import io
import json
import re
import zlib
from dataclasses import asdict, astuple, dataclass
from itertools import count
from pathlib import Path

import numpy as np
import polars as pl

from ballast.experiments.running.stamp import Stamp, read_stamp
from ballast.sim.compile.records import Array
from ballast.sim.inputs.litter import is_litter
from ballast.sim.inputs.writing import patiently, write_whole
from ballast.sim.protocol import HEAT_SIDES, MAX_BOARD, Heat

HEAT_SHAPE = (len(Heat), HEAT_SIDES, MAX_BOARD, MAX_BOARD)

Packed = dict[tuple[int, int], str]  # takes, by their cells and their numbers within them

_CHUNKS, _HEAT, _TAKES, _SEAL = "ballast.chunks", "ballast.heat", "ballast.takes", "ballast.seal"
_STAMP, _TYPES = "ballast.stamp", "ARROW:schema"
_OWN_NAME = re.compile(r"part-[0-9]{6}\.parquet")
_SEAL_MARK = b"ballast-seal-sha256:"
_BLANK_SEAL = b"0" * 64


@dataclass(frozen=True)
class Chunk:
    """Consecutive blocks of one cell. A part's chunks follow each other in its rows."""

    cell: int
    key: str
    start: int
    stop: int
    block_size: int

    @property
    def games(self) -> int:
        return (self.stop - self.start) * self.block_size

    def ids(self, stride: int) -> Array:
        step = self.block_size * stride
        return np.arange(self.start * step + self.cell, self.stop * step + self.cell, stride)

    def shared_with(self, other: "Chunk") -> int:
        """The number of games that are in both, given that they are of one cell."""
        return max(0, min(self.stop, other.stop) - max(self.start, other.start)) * self.block_size


@dataclass(frozen=True)
class Contents:
    chunks: list[Chunk]
    stamp: Stamp


def is_part(path: Path) -> bool:
    """Whether it has a name that a run gives. Any other file is someone else's."""
    return bool(_OWN_NAME.fullmatch(path.name))


def part_files(folder: Path) -> list[Path]:
    return sorted(filter(is_part, folder.iterdir())) if folder.is_dir() else []


def copy_files(folder: Path) -> list[Path]:
    """Those that may be copies of parts, such as `part-000000 (conflicted copy).parquet`."""
    others = (path for path in folder.glob("*.parquet*") if not (is_part(path) or is_litter(path.name)))
    return sorted(path for path in others if path.is_file() and not path.name.startswith("."))


def free_name(folder: Path) -> Path:
    paths = (folder / f"part-{number:06}.parquet" for number in count(len(part_files(folder))))
    return next(path for path in paths if not path.exists())


def write_part(path: Path, frame: pl.DataFrame, contents: Contents, heats: list[str], takes: Packed) -> None:
    """The seal is the digest of the file's bytes with the seal itself left blank."""
    buffer = io.BytesIO()
    notes = {
        _TYPES: _with_plain_texts(frame),
        _CHUNKS: json.dumps([astuple(chunk) for chunk in contents.chunks]),
        _STAMP: json.dumps(asdict(contents.stamp)),
        _HEAT: " ".join(heats),
        _TAKES: " ".join(f"{cell}:{number}:{take}" for (cell, number), take in takes.items()),
        _SEAL: (_SEAL_MARK + _BLANK_SEAL).decode(),
    }
    frame.write_parquet(buffer, metadata=notes, compression_level=1)
    data = buffer.getvalue()
    head, mark, tail = data.rpartition(_SEAL_MARK)
    write_whole(path, head + mark + hashlib.sha256(data).hexdigest().encode() + tail[len(_BLANK_SEAL) :])


def _with_plain_texts(frame: pl.DataFrame) -> str:
    """The note that tells a reader the columns' types, with text for each enum.

    Parquet holds the two alike, and an enum is written several times as fast.
    """
    buffer = io.BytesIO()
    frame.clear().cast({pl.selectors.enum(): pl.String}).write_parquet(buffer)
    return pl.read_parquet_metadata(io.BytesIO(buffer.getvalue()))[_TYPES]


def read_rows(path: Path, rows: range) -> pl.DataFrame:
    return pl.scan_parquet(read_bytes(path)).slice(rows.start, len(rows)).collect()


def read_part(path: Path) -> Contents | None:
    """None, if any byte of it has changed since it was written."""
    data = read_bytes(path)
    head, mark, tail = data.rpartition(_SEAL_MARK)
    seal, rest = tail[: len(_BLANK_SEAL)], tail[len(_BLANK_SEAL) :]
    if hashlib.sha256(head + mark + _BLANK_SEAL + rest).hexdigest().encode() != seal:
        return None
    notes = pl.read_parquet_metadata(io.BytesIO(data))
    chunks = [Chunk(*fields) for fields in json.loads(notes[_CHUNKS])]
    return Contents(chunks, read_stamp(json.loads(notes.get(_STAMP, "{}"))))


def read_bytes(path: Path) -> bytes:
    return patiently(path, path.read_bytes)


def _note(path: Path, name: str) -> list[str]:
    with patiently(path, lambda: path.open("rb")) as file:
        return pl.read_parquet_metadata(file)[name].split()


def read_heats(path: Path) -> list[str]:
    """The packed heat map of each chunk."""
    return _note(path, _HEAT)


def read_takes(path: Path) -> Packed:
    takes = (each.split(":") for each in _note(path, _TAKES))
    return {(int(cell), int(number)): take for cell, number, take in takes}


def pack_heat(heat: Array) -> str:
    return base64.b64encode(zlib.compress(heat.astype("<i8").tobytes(), 1)).decode()


def unpack_heat(text: str) -> Array:
    """One that an earlier version stored lacks the last layers."""
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i8").reshape(-1, *HEAT_SHAPE[1:])
