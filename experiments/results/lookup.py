"""Finding games in a results folder: by their columns, or one by its id."""

import operator
import re
from collections.abc import Sequence
from typing import Any

import polars as pl

from ballast.experiments.results.folder import RUN, SUMMARY, flat, read_json
from ballast.experiments.results.replays import Replay, replay
from ballast.experiments.results.results import Results
from ballast.experiments.running.cells import Cell, Cells
from ballast.experiments.running.rows import OUTCOMES, Schema
from ballast.experiments.running.runner import task_for
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.reading import Warn, announce_code, read_study
from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.keys.values import Whole, fold, read_number

SHOWN = ("id", "cell", "first", "outcome", "winner", "reason", "turns")

_CONDITION = re.compile(r"([^<>=!]+)(<=|>=|!=|=|<|>)(.*)", re.DOTALL)
_TESTS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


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
        name, test = _condition(results, columns, condition)
        games, named = games.filter(test), [*named, name]
    order = [_column(sort, list(columns))] if sort else []
    shown = [name for name in dict.fromkeys([*SHOWN, *named, *order]) if name in columns]
    ordered = games.select(shown).sort(
        list(dict.fromkeys([*order, "id"])),
        descending=[not ascending] * len(order) + [False] * (order != ["id"]),
        nulls_last=True,
    )
    return ordered.head(limit).collect(engine="streaming"), games.select(pl.len()).collect(engine="streaming").item()


def _column(name: str, known: Sequence[str]) -> str:
    found = next((each for each in known if fold(each) == fold(name)), None)
    if found is None:
        raise InputError(f"{unknown('column', name.strip(), known)} Some columns: {', '.join(SHOWN)}.")
    return found


def _condition(results: Results, columns: pl.Schema, condition: str) -> tuple[str, pl.Expr]:
    found = _CONDITION.fullmatch(condition)
    if not found:
        raise InputError(
            f"{quote(condition)} is not a condition. Write COLUMN=VALUE, as in outcome=unfinished or 'turns>500'."
        )
    cells = results.summary["cells"]
    keys = dict.fromkeys(key for cell in cells for key in cell["params"])
    name, sign, text = _column(found[1], [*columns, *keys]), found[2], found[3].strip()
    if name not in columns:
        study = read_json(results.folder, RUN)["study"]
        present, earlier = (flat(study.get(key, {})).get(name) for key in ("rules", "against"))
        values = [cell["params"].get(name, earlier if cell["earlier"] else present) for cell in cells]
        matching = [index for index, value in enumerate(values) if _holds(value, sign, text)]
        return name, pl.col("cell").is_in(matching)
    if fold(text) in ("none", "null", "") and sign in ("=", "!="):
        return name, pl.col(name).is_null() if sign == "=" else pl.col(name).is_not_null()
    value: Any = text
    if columns[name].is_numeric():
        if (number := read_number(text)) is None:
            raise InputError(f"{name} holds numbers, so it cannot be compared with {quote(text)}.")
        value = float(number)
    elif name in ("outcome", "reason"):
        known = OUTCOMES[1:] if name == "outcome" else list(read_json(results.folder, RUN)["game"]["reasons"])
        if (value := next((each for each in known if fold(each) == fold(text)), None)) is None:
            raise unknown(name, text, known)
    return name, pl.col(name).ne_missing(value) if sign == "!=" else _TESTS[sign](pl.col(name), value)


def _holds(value: Any, sign: str, text: str) -> bool:
    left, right = read_number(value), read_number(text)
    if left is not None and right is not None:
        return bool(_TESTS[sign](left, right))
    return sign in ("=", "!=") and _TESTS[sign](fold(show(value)), fold(text))


def find_replay(results: Results, game_id: object, warn: Warn) -> Replay:
    """Play a stored game again. This runs the game's and the bots' code."""
    wanted, run = Whole(0, 2**62).read("id", game_id), read_json(results.folder, RUN)
    games = results.games
    rows = games.filter(pl.col("id") == wanted).collect().to_dicts() if games.collect_schema() else []
    if not rows:
        raise InputError(f"{results.folder} has no game {wanted}. `ballast games {results.folder}` lists their ids.")
    try:
        row, schema, study = rows[0], Schema(**run["schema"]), run["study"]
        stored = results.summary["cells"][row["cell"]]
        cell = Cell(
            bots=tuple(stored["bots"]), changes=stored["changes"], rotate=stored["seats"] == "rotate",
            deals=stored["deals"], earlier=stored["earlier"], twice=stored.get("twice", False),
        )  # fmt: skip
    except (KeyError, IndexError, TypeError):
        raise InputError(f"{results.folder / SUMMARY} or {RUN} is damaged, or does not cover game {wanted}.") from None
    announce_code(results.folder, study, warn)
    cells = Cells(read_study(study))
    entry = cells.check(cell)
    block, position = divmod(wanted // schema.stride, entry.block_size)
    return replay(task_for(cells, entry, range(block, block + 1), schema), position, row["trace"])
