"""The games of a run: which blocks are there, adding more, and reading them back a part at a time.

New rows join the open part, which is written anew every few seconds until it is full. So a crash loses only those
seconds, no row is ever in two files, and files stay few.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import polars as pl

from ballast.experiments.running.parts import (
    HEAT_SHAPE,
    Chunk,
    Packed,
    pack_heat,
    part_files,
    read_chunks,
    read_heats,
    read_takes,
    unpack_heat,
    write_part,
)
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.takes import Takes, first_games, still_notable
from ballast.sim.compile.records import Array

FLUSH_SECONDS = 3.0
PART_VALUES = 5_000_000
PART_CHUNKS = 2000
PART_TAKES = 4_000_000  # bytes


@dataclass(eq=False)
class _Part:
    path: Path
    chunks: list[Chunk] = field(default_factory=list)
    # Held only while the part is open:
    matrices: list[Array] = field(default_factory=list)
    heats: list[str] = field(default_factory=list)
    takes: Packed = field(default_factory=dict)
    values: int = 0
    taken: int = 0  # the bytes of its takes


class Store:
    def __init__(self, folder: Path, schema: Schema, recorded: bool = True) -> None:
        """Take stock of the folder. A part that is damaged, or repeats another, is set aside to be played again."""
        self.folder, self.schema, self._recorded = folder, schema, recorded
        self.set_aside: list[Path] = []
        self._places: dict[int, list[tuple[_Part, int]]] = defaultdict(list)  # by cell: parts and chunks' positions
        self._line_ups: dict[int, Sequence[str]] = {}
        self._notable: dict[int, dict[int, list[int]]] = defaultdict(dict)  # by cell: the facts of its takes
        self._others: list[Store] = []
        for path in part_files(folder):
            self._take_stock(path)
        self._open = self._new_part()
        self._unwritten = False
        self._written_at = time.monotonic()

    def beside(self, name: str, schema: Schema) -> "Store":
        """Another store in the same results folder, which is flushed with this one. Its games have no ids to replay."""
        self._others.append(type(self)(self.folder.with_name(name), schema, recorded=False))
        return self._others[-1]

    def _take_stock(self, path: Path) -> None:
        chunks = read_chunks(path)
        if chunks is None or any(self._overlaps(chunk) for chunk in chunks):
            self.set_aside.append(path)
            path.replace(path.with_suffix(".damaged"))
            return
        part = _Part(path, chunks)
        for position, chunk in enumerate(chunks):
            self._places[chunk.cell].append((part, position))

    def _overlaps(self, chunk: Chunk) -> bool:
        return any(other.start < chunk.stop and chunk.start < other.stop for other in self.chunks(chunk.cell))

    def _new_part(self) -> _Part:
        taken = {path.name for path in part_files(self.folder)}
        names = (f"part-{number:06}.parquet" for number in range(len(taken), 2 * len(taken) + 1))
        return _Part(self.folder / next(name for name in names if name not in taken))

    def chunks(self, cell: int) -> list[Chunk]:
        return [part.chunks[position] for part, position in self._places.get(cell, ())]

    @property
    def games(self) -> int:
        return sum(chunk.games for cell in self._places for chunk in self.chunks(cell))

    def blocks(self, cell: int) -> int:
        return sum(chunk.stop - chunk.start for chunk in self.chunks(cell))

    def missing(self, cell: int, blocks: int) -> list[range]:
        """The gaps among a cell's first blocks."""
        gaps, reached = [], 0
        for chunk in sorted(self.chunks(cell), key=lambda chunk: chunk.start):
            gaps.append(range(reached, min(chunk.start, blocks)))
            reached = chunk.stop
        return [gap for gap in (*gaps, range(reached, blocks)) if gap]

    def first_games(self, cell: int, block_size: int) -> int:
        """How many of a cell's are recorded."""
        return first_games(cell, self.schema.stride, block_size) if self._recorded else 0

    def add(self, chunk: Chunk, bots: Sequence[str], matrix: Array, heat: Array, takes: Takes | None) -> None:
        part = self._open
        if takes:
            self._sift(chunk.cell, takes)
        last = part.chunks[-1] if part.chunks else None
        if last and (last.cell, last.stop) == (chunk.cell, chunk.start):
            part.chunks[-1] = replace(last, stop=chunk.stop)
            part.heats[-1] = pack_heat(unpack_heat(part.heats[-1]) + heat)
        else:
            self._places[chunk.cell].append((part, len(part.chunks)))
            part.chunks.append(chunk)
            part.heats.append(pack_heat(heat))
        part.matrices.append(matrix)
        part.values += matrix.size
        self._line_ups[chunk.cell] = bots
        self._unwritten = True
        if part.values >= PART_VALUES or len(part.chunks) >= PART_CHUNKS or part.taken >= PART_TAKES:
            self.flush()
            part.matrices, part.heats, part.takes = [], [], {}
            self._open = self._new_part()
        elif time.monotonic() - self._written_at >= FLUSH_SECONDS:
            self.flush()

    def _sift(self, cell: int, takes: Takes) -> None:
        """Keep the takes that may still be wanted, and drop from the open part those that they outdo."""
        part, before = self._open, self._notable[cell]
        now = self._notable[cell] = still_notable(takes.first, before | takes.facts) if before else takes.facts
        for number in before.keys() - now.keys():
            part.taken -= len(part.takes.pop((cell, number), ""))
        for number in sorted(now.keys() & takes.packed.keys()):
            part.takes[cell, number] = takes.packed[number]
            part.taken += len(takes.packed[number])

    def takes(self) -> Packed:
        """Those that have been written, of which there are few however many games there are."""
        return {key: take for path in part_files(self.folder) for key, take in read_takes(path).items()}

    def flush(self) -> None:
        for other in self._others:
            other.flush()
        if not self._unwritten:
            return
        chunks = self._open.chunks
        cell = np.repeat([chunk.cell for chunk in chunks], [chunk.games for chunk in chunks])
        number = np.concatenate([np.arange(chunk.games) + chunk.start * chunk.block_size for chunk in chunks])
        frame = self.schema.to_frame(self._matrix(self._open), cell, number, self._line_ups)
        self.folder.mkdir(exist_ok=True)
        write_part(self._open.path, frame, chunks, self._open.heats, self._open.takes)
        self._unwritten, self._written_at = False, time.monotonic()

    def read(self, wanted: Mapping[int, int | None]) -> Iterator[tuple[int, Array]]:
        """Each cell's rows below a block number, or all of them, in whole blocks and no fixed order."""
        for part, positions in self._parts_of(wanted).items():
            matrix = self._matrix(part)
            offsets = np.cumsum([0, *(chunk.games for chunk in part.chunks)])
            for position in positions:
                chunk = part.chunks[position]
                stop = min(chunk.stop, wanted[chunk.cell] or chunk.stop)
                if stop > chunk.start:
                    yield chunk.cell, matrix[offsets[position] :][: (stop - chunk.start) * chunk.block_size]

    def heat(self, cell: int) -> Array:
        total = np.zeros(HEAT_SHAPE, np.int64)
        for part, positions in self._parts_of({cell: None}).items():
            heats = part.heats or read_heats(part.path)
            for position in positions:
                total += unpack_heat(heats[position])
        return total

    def _parts_of(self, wanted: Mapping[int, int | None]) -> dict[_Part, list[int]]:
        parts = defaultdict(list)
        for cell in wanted:
            for part, position in self._places.get(cell, ()):
                parts[part].append(position)
        return parts

    def _matrix(self, part: _Part) -> Array:
        if not part.matrices:
            with part.path.open("rb") as file:
                return self.schema.from_frame(pl.read_parquet(file))
        if len(part.matrices) > 1:
            joined = np.empty(
                (part.values // len(self.schema.columns), len(self.schema.columns)), self.schema.dtype, order="F"
            )
            part.matrices = [np.concatenate(part.matrices, out=joined)]
        return part.matrices[0]
