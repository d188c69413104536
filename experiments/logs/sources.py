"""Reading each source of real games in its own way."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ballast.experiments.logs.logged import Log, Logged, Unread
from ballast.experiments.logs.played import has_a_person_acted, played_game
from ballast.sim.game import AnyGame
from ballast.sim.inputs.files import Files, read_bytes
from ballast.sim.inputs.packing import pack, unpack
from ballast.sim.inputs.tables import read_table
from ballast.sim.keys.params import Rules
from ballast.sim.table_record import read_table_record, records_in


def read_logs(
    sources: Sequence[str], game: AnyGame[Any], rules: Rules, files: Files, name: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Log:  # fmt: skip
    """The games of all the sources, each once. What is read is kept in `files`, and is read from there again."""
    found: list[Logged | Unread] = []
    for source in sources:
        path = files.folder / source
        if source not in files.texts and f"{source}/" not in files.texts and path.is_dir():
            files.texts[f"{source}/"] = json.dumps([each.name for each in records_in(path)])
            files.texts |= {f"{source}/{each.name}": pack(read_bytes(each)) for each in records_in(path)}
        if f"{source}/" in files.texts:
            for place in (f"{source}/{each}" for each in json.loads(files.texts[f"{source}/"])):
                record = read_table_record(Path(place), unpack(files.texts[place], place))
                found += [played_game(place, record, game)] if has_a_person_acted(record) else []
            continue
        if source not in files.texts:
            files.texts[source] = pack(read_bytes(path))
        data = unpack(files.texts[source], source)
        table = read_table(Path(source), lambda texts: "winner" in texts, "a winner column", files.warn, name, data)
        for row in table.rows:
            cells = {parts[-1]: row.text(column) for column, parts in table.headings.items()}
            found.append(
                Logged(
                    place=row.place, sides=rules.side_count(), first=int(cells["first"]), outcome="win",
                    winners=(int(cells["winner"]),), turns=int(cells["turns"]), minutes=float(cells["minutes"]),
                )
            )  # fmt: skip
    games = tuple(each for each in found if isinstance(each, Logged))
    return Log(games, tuple(each for each in found if isinstance(each, Unread)))
