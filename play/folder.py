"""The folder in which `ballast play` keeps its games, and the secrets of its tables beside them."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from ballast.experiments.results.claim import lock
from ballast.experiments.results.folder import LOCK
from ballast.play.customs import Formality
from ballast.reports.inputs.reading import shaped
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import read_bytes
from ballast.sim.inputs.litter import is_litter
from ballast.sim.inputs.writing import patiently, write_whole
from ballast.sim.streams import derive
from ballast.sim.table_record import RECORDS, TableRecord, read_table_record, records_in

T = TypeVar("T")

PRIVATE = "private"
_SERVER = "server.json"
_ELSEWHERE = "Choose another folder with --out."


class Luck(IntEnum):
    DEAL = 1
    STARTER = 2
    BOTS = 3
    HINTS = 4


@dataclass(frozen=True)
class Booking:
    """What a table keeps from one game to the next."""

    number: int
    seed: int
    links: dict[str, list[int]]  # the sides that each secret plays
    game: int = 1
    formalities: tuple[Formality, ...] = ()  # those that were still to be answered,
    actions: int = 0  # when its record had so many actions

    def luck(self, purpose: Luck, *parts: int) -> int:
        return int(derive(self.seed, self.game, int(purpose), *parts)[0]) >> 1


@dataclass(frozen=True)
class _Server:
    game: str
    secret: str
    port: Annotated[int, Field(ge=0, le=65535)] | None = None
    run: int = 0  # how often it has been started, so that a move from before a restart is known to be stale


def new_secret() -> str:
    return secrets.token_hex(16)


class Folder:
    def __init__(self, path: Path, game: str) -> None:
        self.path, self._private = path, path / PRIVATE
        file = self._private / _SERVER
        found = _read(file, _Server) if file.exists() else _Server(game, new_secret())
        if found.game != game:
            raise InputError(f"{path} holds games of {found.game}. {_ELSEWHERE}")
        (path / RECORDS).mkdir(exist_ok=True)
        self._private.mkdir(mode=0o700, exist_ok=True)
        self._server = replace(found, run=found.run + 1)
        self.secret, self.port, self.run = found.secret, found.port, self._server.run

    def begin(self, port: int) -> None:
        write_whole(self._private / _SERVER, json.dumps(asdict(replace(self._server, port=port))))

    def booking_files(self) -> list[Path]:
        return [path for path in self._private.glob("table-*.json") if re.fullmatch(r"table-\d+", path.stem)]

    def last_number(self) -> int:
        names = (re.match(r"table-(\d+)", path.name) for path in (*records_in(self.path), *self.booking_files()))
        return max((int(found[1]) for found in names if found), default=0)

    def booking(self, file: Path) -> Booking:
        return _read(file, Booking)

    def record(self, booking: Booking) -> TableRecord:
        return read_table_record(self._record_file(booking))

    def keep_record(self, booking: Booking, record: TableRecord) -> None:
        write_whole(self._record_file(booking), record.text())

    def keep_booking(self, booking: Booking) -> None:
        write_whole(self._booking_file(booking), json.dumps(asdict(booking)))

    def forget(self, booking: Booking) -> None:
        """Its records stay."""
        file = self._booking_file(booking)
        patiently(file, lambda: file.unlink(missing_ok=True))

    def _record_file(self, booking: Booking) -> Path:
        return self.path / RECORDS / f"table-{booking.number:04}-game-{booking.game:03}.json"

    def _booking_file(self, booking: Booking) -> Path:
        return self._private / f"table-{booking.number:04}.json"


def _read(file: Path, shape: type[T]) -> T:
    damaged = f"{file} is damaged, and can be deleted with no loss but its links"
    try:
        content = json.loads(read_bytes(file))
    except ValueError:
        raise InputError(f"{damaged}.") from None
    return shaped(content, shape, damaged)


@contextmanager
def claimed(path: Path, game: str) -> Iterator[Folder]:
    """One server has it at a time, and a folder of other files is left alone."""
    names = sorted(each.name for each in path.iterdir()) if path.is_dir() else []
    others = [name for name in names if name != LOCK and not is_litter(name)]
    if others and not ((path / PRIVATE).is_dir() or records_in(path) or others == [RECORDS]):
        raise InputError(f"{path} holds files that are not games, such as {others[0]}. {_ELSEWHERE}")
    held = lock(path)
    try:
        yield Folder(path, game)
    finally:
        held.release()
