"""The games of a run: which blocks are there, adding more, and reading them back a part at a time.

New rows join the open part, which is written anew every few seconds until it is full. So a crash loses only those
seconds, no row is ever in two files, and files stay few.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ballast.experiments.running.open_part import Part
from ballast.experiments.running.parts import (
    HEAT_SHAPE,
    Chunk,
    Contents,
    Packed,
    free_name,
    read_heats,
    read_rows,
    read_takes,
    unpack_heat,
    write_part,
)
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.stamp import Stamp
from ballast.experiments.running.stock import Stock, put_in_order
from ballast.experiments.running.takes import Takes, first_games, still_notable
from ballast.sim.compile.records import Array
from ballast.sim.inputs.writing import Held

FLUSH_SECONDS = 3.0
PART_VALUES = 5_000_000
PART_CHUNKS = 2000
PART_TAKES = 4_000_000  # bytes
_NEW_NAMES = 2  # that are tried when the open part is held


class Store:
    def __init__(
        self, folder: Path, schema: Schema, recorded: bool = True, stamp: Callable[[], Stamp] = Stamp,
        stock: Stock | None = None,
    ) -> None:  # fmt: skip
        """The folder is put in order first, unless its `stock` is given."""
        self.folder, self.schema, self._recorded, self._stamp = folder, schema, recorded, stamp
        self.before_writing: Callable[[], None] = lambda: None
        self.before_closing: Callable[[Chunk, Array], None] = lambda chunk, matrix: None  # sees a full part's rows
        self._places: dict[int, list[tuple[Part, int]]] = defaultdict(list)  # by cell: parts and chunks' positions
        self._line_ups: dict[int, Sequence[str]] = {}
        self._notable: dict[int, dict[int, list[int]]] = defaultdict(dict)  # by cell: the facts of its takes
        self._others: list[Store] = []
        stock = stock or put_in_order(folder, stamp())
        self.set_aside = stock.unusable
        for path, chunks in stock.parts.items():
            self._place(Part(path, chunks))
        self._open = Part(free_name(folder))
        self._unwritten = False
        self._written_at = time.monotonic()

    def beside(self, name: str, schema: Schema) -> "Store":
        """Another store in the same results folder, which is flushed with this one. Its games have no ids to replay."""
        self._others.append(type(self)(self.folder.with_name(name), schema, recorded=False, stamp=self._stamp))
        return self._others[-1]

    def _place(self, part: Part) -> None:
        for position, chunk in enumerate(part.chunks):
            self._places[chunk.cell].append((part, position))

    def chunks(self, cell: int) -> list[Chunk]:
        return [part.chunks[position] for part, position in self._places.get(cell, ())]

    def numbers(self) -> dict[str, int]:
        """Each stored cell's, by its key."""
        return {chunk.key: cell for cell in self._places for chunk in self.chunks(cell)}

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

    def notable(self, cell: int) -> dict[int, list[int]]:
        """The facts of the takes that a cell's next games have to outdo."""
        return self._notable.get(cell, {})

    def add(self, chunk: Chunk, bots: Sequence[str], matrix: Array, heat: Array, takes: Takes | None) -> None:
        part = self._open
        if takes and takes.facts:
            self._sift(chunk.cell, takes)
        if part.add(chunk, matrix, heat):
            self._places[chunk.cell].append((part, len(part.chunks) - 1))
        self._line_ups[chunk.cell] = bots
        self._unwritten = True
        if self._is_full(part):
            self.flush()
            self._close()
        elif time.monotonic() - self._written_at >= FLUSH_SECONDS:
            self.flush()

    def _is_full(self, part: Part) -> bool:
        return part.matrix.size >= PART_VALUES or len(part.chunks) >= PART_CHUNKS or part.taken >= PART_TAKES

    def _close(self) -> None:
        """The next part takes over the memory, as fresh memory costs more than filling it does."""
        full = self._open
        for chunk, start in zip(full.chunks, full.starts(), strict=True):
            self.before_closing(chunk, full.matrix[start:][: chunk.games])
        self._open = Part(free_name(self.folder), room=full.room)
        full.close()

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
        parts = self._parts_of(dict.fromkeys(self._places))
        paths = sorted(part.path for part in parts if part.on_disk or part.room is None)
        return {key: take for path in paths for key, take in read_takes(path).items()}

    def flush(self) -> None:
        for other in self._others:
            other.flush()
        if not self._unwritten:
            return
        self.before_writing()
        for _ in range(_NEW_NAMES):
            with suppress(Held):
                self._write()
                return
            self._move_on()
        self._write()

    def _move_on(self) -> None:
        """Leave the open part as it is on the disk, and put the games that it lacks there into a new one."""
        held, cells = self._open, {chunk.cell for chunk in self._open.chunks}
        self._open = held.split(free_name(self.folder))
        for cell in cells:
            self._places[cell] = [(part, at) for part, at in self._places[cell] if at < len(part.chunks)]
        self._place(self._open)

    def _write(self) -> None:
        chunks = self._open.chunks
        frame = self.schema.to_frame(self._open.matrix, chunks, self._line_ups)
        self.folder.mkdir(exist_ok=True)
        write_part(self._open.path, frame, Contents(chunks, self._stamp()), self._open.heats, self._open.takes)
        self._open.note_written()
        self._unwritten, self._written_at = False, time.monotonic()

    def read(self, wanted: Mapping[int, int | None], but: Container[Chunk] = ()) -> Iterator[tuple[int, Array]]:
        """Each cell's rows below a block number, or all of them, in whole blocks and no fixed order.

        They must be used, or copied, before any more are added.
        """
        for part, positions in self._parts_of(wanted).items():
            starts, spans = part.starts(), []
            for position in positions:
                chunk, start = part.chunks[position], starts[position]
                stop = min(chunk.stop, wanted[chunk.cell] or chunk.stop)
                if stop > chunk.start and chunk not in but:
                    spans.append((start, start + (stop - chunk.start) * chunk.block_size, chunk.cell))
            if spans:
                rows = range(min(spans)[0], max(spans)[1])
                matrix = self._matrix(part, rows)
                yield from ((cell, matrix[start - rows.start : stop - rows.start]) for start, stop, cell in spans)

    def heat(self, cell: int) -> Array:
        """A layer that was not kept for all of the cell's games is empty, as a part would pass for the whole."""
        total, kept = np.zeros(HEAT_SHAPE, np.int64), HEAT_SHAPE[0]
        for part, positions in self._parts_of({cell: None}).items():
            heats = part.heats or read_heats(part.path)
            for position in positions:
                layers = unpack_heat(heats[position])
                total[: len(layers)] += layers
                kept = min(kept, len(layers))
        total[kept:] = 0
        return total

    def _parts_of(self, wanted: Mapping[int, int | None]) -> dict[Part, list[int]]:
        parts = defaultdict(list)
        for cell in wanted:
            for part, position in self._places.get(cell, ()):
                parts[part].append(position)
        return parts

    def _matrix(self, part: Part, rows: range) -> Array:
        if part.room is None:
            return self.schema.from_frame(read_rows(part.path, rows))
        return part.matrix[rows.start : rows.stop]
