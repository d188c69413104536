"""A part as a store holds it. Only the one that is still being filled has its rows in memory."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from ballast.experiments.running.parts import Chunk, Packed, pack_heat, unpack_heat
from ballast.sim.compile.records import Array

_ROOM = 6_000_000  # values, a little more than a full part has. Its memory grows to this in a few long steps.


@dataclass(eq=False)
class Part:
    path: Path
    chunks: list[Chunk] = field(default_factory=list)
    # Held only while the part is open:
    room: Array | None = None  # its rows come first in this matrix
    games: int = 0
    heats: list[str] = field(default_factory=list)
    takes: Packed = field(default_factory=dict)
    taken: int = 0  # the bytes of its takes
    on_disk: "Part | None" = None  # what it held when it was last written

    @property
    def matrix(self) -> Array:
        assert self.room is not None
        return self.room[: self.games]

    def starts(self) -> list[int]:
        """Each chunk's first row."""
        return list(accumulate((chunk.games for chunk in self.chunks[:-1]), initial=0))

    def add(self, chunk: Chunk, matrix: Array, heat: Array) -> bool:
        """Say whether that began a new chunk."""
        games = self.games + len(matrix)
        if self.room is None or games > len(self.room):
            rows = max(games + self.games // 4, min(8 * games, _ROOM // matrix.shape[1]))
            room = np.empty((rows, matrix.shape[1]), matrix.dtype, order="F")
            room[: self.games] = self.matrix if self.games else 0
            self.room = room
        self.room[self.games : games], self.games = matrix, games
        last = self.chunks[-1] if self.chunks else None
        if last and (last.cell, last.stop) == (chunk.cell, chunk.start):
            self.chunks[-1] = replace(last, stop=chunk.stop)
            if heat.any():
                self.heats[-1] = pack_heat(unpack_heat(self.heats[-1]) + heat)
            return False
        self.chunks.append(chunk)
        self.heats.append(pack_heat(heat))
        return True

    def note_written(self) -> None:
        self.on_disk = Part(self.path, list(self.chunks), heats=list(self.heats), takes=dict(self.takes))

    def close(self) -> None:
        self.room, self.heats, self.takes, self.on_disk = None, [], {}, None

    def split(self, path: Path) -> "Part":
        """Close it as it is on the disk, and give a new part with the rest."""
        old = self.on_disk or Part(self.path)
        kept, rows = len(old.chunks), self.matrix[sum(chunk.games for chunk in old.chunks) :]
        takes = {key: take for key, take in self.takes.items() if key not in old.takes}
        rest = Part(path, self.chunks[kept:], rows, len(rows), self.heats[kept:], takes, sum(map(len, takes.values())))
        if kept and self.chunks[kept - 1] != old.chunks[-1]:
            rest.chunks.insert(0, replace(self.chunks[kept - 1], start=old.chunks[-1].stop))
            rest.heats.insert(0, pack_heat(unpack_heat(self.heats[kept - 1]) - unpack_heat(old.heats[-1])))
        self.chunks = old.chunks
        self.close()
        return rest
