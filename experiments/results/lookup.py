"""Finding games in a results folder: by their columns, or one by its id."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from ballast.experiments.results.conditions import SHOWN, find_column, read_condition, winners_column
from ballast.experiments.results.folder import RECORDS, RUN, SUMMARY, read_json
from ballast.experiments.results.records import Recorded, read_record, recorded
from ballast.experiments.results.replays import Replay
from ballast.experiments.results.results import Results
from ballast.experiments.running.cells import Cell, Cells, rules_of
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.runner import task_for
from ballast.experiments.running.tasks import CHANGED, Taught, play_again
from ballast.experiments.studies.reading import announce_code, read_study
from ballast.sim.errors import InputError, within
from ballast.sim.inputs.files import Warn, read_text
from ballast.sim.inputs.shell import command
from ballast.sim.keys.values import Whole
from ballast.sim.record import Scribe, check_version

_LISTED_IDS = 12


def find_games(
    results: Results, where: Sequence[str], sort: str | None, ascending: bool, top: object
) -> tuple[pl.DataFrame, int]:
    """The first games that meet every condition, with the columns that were named, and how many there are in all."""
    games, limit = results.games, Whole(1, 10**9).read("top", top)
    columns = games.collect_schema()
    if not columns:
        raise InputError(f"{results.folder} holds no games yet.")
    named: list[str] = []
    for condition in where:
        name, test = read_condition(results, columns, condition)
        games, named = games.filter(test), [*named, name]
    order = [find_column(sort, list(columns))] if sort else []
    winners = winners_column(columns)
    shown = [name for name in dict.fromkeys([*SHOWN, *named, *order]) if name in columns]
    if winners and winners not in shown and _has_joint_wins(results.games, winners):
        shown.insert(shown.index("winner") + 1, winners)
    ordered = games.select(shown).sort(
        list(dict.fromkeys([*order, "id"])),
        descending=[not ascending] * len(order) + [False] * (order != ["id"]),
        nulls_last=True,
    )
    return ordered.head(limit).collect(engine="streaming"), games.select(pl.len()).collect(engine="streaming").item()


def _has_joint_wins(games: pl.LazyFrame, winners: str) -> bool:
    joint = pl.col("winner").is_null() & pl.col(winners).is_not_null()
    return bool(games.select(joint.any()).collect(engine="streaming").item())


def find_replay(results: Results, game_id: object, warn: Warn) -> Replay:
    """From its record, which runs only the game's code. One that has none is played again by its bots."""
    folder, games = results.folder, results.games
    wanted, run = Whole(0, 2**62).read("id", game_id), read_json(folder, RUN)
    rows = games.filter(pl.col("id") == wanted).collect().to_dicts() if games.collect_schema() else []
    if not rows:
        raise InputError(f"{folder} has no game {wanted}. `{command(['games', folder])}` lists their ids.")
    try:
        row, schema, keys = rows[0], Schema(**run["schema"]), run["study"]
        game_alone = {key: keys[key] for key in ("game", "files") if key in keys}
        version, stored = run["game"].get("version", 1), results.summary["cells"][row["cell"]]
        cell = Cell(
            bots=tuple(stored["bots"]), changes=stored["changes"], rotate=stored["seats"] == "rotate",
            deals=stored["deals"], earlier=stored["earlier"], twice=stored.get("twice", False),
        )  # fmt: skip
    except (KeyError, IndexError, TypeError, AttributeError):
        raise InputError(f"{folder / SUMMARY} or {RUN} is damaged, or does not cover game {wanted}.") from None
    record, others = _look_up(results, run, row, warn)
    announce_code(folder, game_alone if record else keys, warn)
    with within(f"Game {wanted} cannot be replayed"):
        study = read_study(game_alone)
        check_version(study.played, version)
        try:
            record = record or _from_seed(keys, cell, schema, row, _taught(folder, stored.get("trained", {})))
        except InputError as error:
            cause = str(error).removesuffix(".")
            raise InputError(f"it has no record, so its bots must play it again. {cause}. {others}") from None
        return Replay.of(study.origin, record, record.bots)


def _look_up(results: Results, run: dict[str, Any], row: dict[str, Any], warn: Warn) -> tuple[Recorded | None, str]:
    """The game's record if it has one, and what to say of the other games if this one cannot be replayed."""
    if run["format"] == 1:
        return None, "The figures still hold. No game here has a record, as the folder is in format 1."
    try:
        record, ids = read_record(results.folder, row["id"], row["trace"])
    except InputError as damage:
        warn(f"{damage}\nUntil then, a game can only be played again from its seed.")
        return None, str(damage)
    listed = ", ".join(map(str, ids[:_LISTED_IDS])) + ", …" * (len(ids) > _LISTED_IDS)
    return record, (
        f"The figures still hold, and {len(ids):,} games have records, which replay without their bots: the first "
        f"games of a series, and those that the report names. {RECORDS} has their ids: {listed or 'none'}"
    )


def _taught(folder: Path, files: dict[str, list[str]]) -> Taught:
    from ballast.strategies.training.trained import read_trained

    def read(path: Path) -> Any:
        text = read_text(path)
        with within(path):
            return read_trained(text)

    return {spec: [read(folder / name) for name in names] for spec, names in files.items()}


def _from_seed(keys: dict[str, Any], cell: Cell, schema: Schema, row: dict[str, Any], taught: Taught) -> Recorded:
    """Different games may have the same actions, and so the same trace. So the rest of the row is checked too."""
    study = read_study(keys)
    cells = Cells(study)
    entry = cells.check(cell)
    block, position = divmod(row["id"] // schema.stride, entry.block_size)
    task = replace(task_for(cells, entry, range(block, block + 1), schema), taught=taught)
    take = play_again(task, position, row["trace"])
    scribe = Scribe(study.game, study.played, rules_of(study, cell.changes, cell.earlier))
    record = recorded(scribe, row["id"], entry.cell.bots, take)
    facts = {key: record.result[key] for key in ("outcome", "winner", "reason", "turns")} | {"first": record.first}
    facts |= {f"side_{side}_bot": bot for side, bot in enumerate(record.bots, 1)}
    if any(row.get(key) != value for key, value in facts.items()):
        raise InputError(CHANGED)
    return record
