"""`records.jsonl.gz`: a line for each game whose actions a run keeps, with its id, its bots and its record."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ballast.experiments.results.folder import RECORDS, mend
from ballast.experiments.running.cells import Cells, Entry, rules_of
from ballast.experiments.running.runner import task_for
from ballast.experiments.running.store import Store
from ballast.experiments.running.takes import Take, unpack
from ballast.experiments.running.tasks import play_again
from ballast.experiments.schema.adapting import adapter
from ballast.sim.errors import InputError
from ballast.sim.inputs.user_code import explain
from ballast.sim.inputs.writing import write_whole
from ballast.sim.record import GameRecord, Scribe


@dataclass(frozen=True, kw_only=True)
class Recorded(GameRecord):
    """The record of one of a run's games."""

    id: int
    trace: int  # as in its row, which ties the two together
    bots: list[str]  # by side


class Recorder:
    """Makes a run's records from the takes that are stored with its rows."""

    def __init__(self, cells: Cells, store: Store, warn: Callable[[str], None], may_play: bool) -> None:
        self.cells, self.store, self.warn, self.may_play = cells, store, warn, may_play
        self._packed = store.takes()
        self._named: dict[int, Recorded] = {}

    def name(self, game_id: int) -> bool:
        """Record a game that the report names, and say whether it may be named.

        One that has no take is played again. A run that was stopped plays nothing more, and names it all the same.
        """
        number, index = divmod(game_id, self.store.schema.stride)
        entry, packed = self.cells.entries[index], self._packed.get((index, number))
        if game_id not in self._named and (packed or self.may_play):
            try:
                take = unpack(packed) if packed else self._again(entry, number)
                self._named[game_id] = self._recorded(self._scribe(entry), entry, number, take)
            except (Exception, SystemExit) as error:
                self.warn(f"Game {game_id} cannot be recorded, so the report leaves it out. {self._cause(error)}")
                return False
        return True

    def __getitem__(self, game_id: int) -> Recorded:
        return self._named[game_id]

    def write(self, folder: Path) -> None:
        """The same games give the same bytes."""
        buffer = io.BytesIO()
        with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=4, mtime=0) as file:
            for each in self._all():
                file.write(json.dumps({"id": each.id} | vars(each), separators=(",", ":")).encode() + b"\n")
        write_whole(folder / RECORDS, buffer.getvalue())

    def _all(self) -> Iterator[Recorded]:
        yield from (self._named[game_id] for game_id in sorted(self._named))
        try:
            for entry in self.cells.entries:
                first = range(self.store.first_games(entry.index, entry.block_size))
                if numbers := [number for number in first if (entry.index, number) in self._packed]:
                    scribe = self._scribe(entry)
                    made = (self._recorded(scribe, entry, n, unpack(self._packed[entry.index, n])) for n in numbers)
                    yield from (each for each in made if each.id not in self._named)
        except (
            Exception,
            SystemExit,
        ) as error:  # a game's `spell` may fail, which must not cost its figures
            self.warn(f"Not all of the first games can be recorded. {self._cause(error)}")

    def _cause(self, error: BaseException) -> str:
        return explain(error, self.cells.study.game)

    def _scribe(self, entry: Entry) -> Scribe:
        study = self.cells.study
        return Scribe(study.game, study.played, rules_of(study, entry.cell.changes, entry.cell.earlier))

    def _recorded(self, scribe: Scribe, entry: Entry, number: int, take: Take) -> Recorded:
        return recorded(scribe, number * self.store.schema.stride + entry.index, entry.cell.bots, take)

    def _again(self, entry: Entry, number: int) -> Take:
        (block, position), columns = divmod(number, entry.block_size), self.store.schema.columns
        rows = (matrix[matrix[:, columns["block"]] == block] for _, matrix in self.store.read({entry.index: block + 1}))
        trace = int(next(each for each in rows if len(each))[position, columns["trace"]])
        return play_again(task_for(self.cells, entry, range(block, block + 1), self.store.schema), position, trace)


def recorded(scribe: Scribe, game_id: int, line_up: tuple[str, ...], take: Take) -> Recorded:
    record = scribe.record(take.opening, take.actions, take.result)
    return Recorded(id=game_id, trace=take.trace, bots=[line_up[place] for place in take.places], **vars(record))


def read_record(folder: Path, game_id: int, trace: int) -> tuple[Recorded | None, list[int]]:
    """A game's record if it has one, and the ids of all that do. Raises InputError if the file cannot be trusted."""
    path, ids = folder / RECORDS, []
    found: Any = None
    try:
        with gzip.open(path) as file:
            for line in file:  # to the end, where the checksum is
                ids.append(json.loads(line)["id"])
                found = adapter(Recorded).validate_json(line) if ids[-1] == game_id else found
        if not ids and not path.stat().st_size:
            raise EOFError
    except FileNotFoundError:
        raise InputError(f"{path} is missing. {mend(folder)}") from None
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. {mend(folder)}") from None
    if found and found.trace != trace:
        raise InputError(f"{path} holds another game as game {game_id}. {mend(folder)}")
    return found, sorted(ids)
