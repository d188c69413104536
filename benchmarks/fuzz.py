"""Feed the readers damaged input. Anything but a result or an InputError is a fault, and so is a slow answer.

python -m benchmarks.fuzz tables workbooks maps bots ranges yaml logs exports --minutes 3
"""

import argparse
import io
import json
import math
import random
import re
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import openpyxl

from ballast.configs import FOLDER
from ballast.experiments.logs.sources import read_logs
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.studies.reading import bundled_studies, read_study
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files
from ballast.strategies.catalogue import find_game

SLOW_SECONDS = 10
MOST_PLANNED = 200  # variants; a larger grid is only read

PIECES = [
    *",;:.-_=+[]{}#&*!|<>'\"`%@~^/\\ \t\n\r\0\x85\xa0\u2028\ufeff012349é٣²…", "..", "---", "<<", "none", "nan", "1e99",
    "1e-99", "-1", "9" * 50, "9" * 5000, " " * 3000, "name", ".py", "1048576", "XFD", '""',
]  # fmt: skip
TABLES = [
    'Decks\nname,deck.fire,values.move,notes\nlean,6,"1,2",a 12" board\n"few\nshots",4,,"so, so"\n',
    "name;map;hand.limit\r\nОсада;siege;7,0\r\n1.10;;5\r\n",
    "| name | deck.fire |\n|---|--:|\n| **lean** | `6` |\n| a<br>b | 8 |\n",
]
BOTS = [
    "search:budget=500,blunder=0.1,forbid=fire+end", "heuristic:wariness=1.5", "casual", "random:forbid=none",
    "trained:effort=0.5,base=heuristic,against=rusher", "trained:base=none,trainings=2", "heuristic:layout=a.txt",
]  # fmt: skip
RANGES = ["deck.fire=4..16:6", "values.move=[1,2],[1,2,3]", "map=siege,crossroads", "reinforcements=yes,no"]
TARGETS = ["turns=10..20", "first_player_score=48%..52%", "turns=..1e3"]
LOGS = [
    "name,first,winner,turns,minutes,notes\na,1,2,31,12,\nb,P2,draw,22,1:15,so\nc,2,first,9,1h 5m,\nTotal,,,62,,\n",
    "Game;P1;P2;First;Winner;Score 1;Score 2;Start;End\nGo;Al;bot;Al;Al;3+4;2;7:30pm;20:10\nGo;Bo;Ada;2;1 & 2;;;;\n",
    "#P,players,first,result,Ada score,Bo score,version,units,how\n2,Ada/Bo,Bo,Ada,4,5,v1,3,\n3,A/B/C,A,won,,,2,,\n",
    "Outcome,Score,,factions,rounds,opponent\n,P1,P2,,,\nloss,1,2,a/b,4,Ada\nsecond,3,,,5,search\n",
]  # fmt: skip
SCORES = [
    {
        "playerRefId": 1,
        "score": "12+19",
        "winner": True,
        "startPlayer": True,
        "seatOrder": 2,
        "role": "P2",
        "team": "1",
    },
    {"playerRefId": 2, "score": 3, "seatOrder": 1, "role": "P1", "metaData": "{}"},
]
PLAY = {"uuid": "a", "gameRefId": 1, "durationMin": 35, "rounds": 9, "board": "b", "usesTeams": True}
EXPORT = {
    "games": [{"id": 1, "name": "Go", "cooperative": False}], "players": [{"id": 2, "metaData": '{"isNpc":1}'}],
    "plays": [PLAY | {"playerScores": SCORES}, PLAY | {"uuid": "", "playerScores": SCORES[:1]}],
}  # fmt: skip
EXAMPLES = Path(__file__).parents[1] / "examples"
LOGGED = ["partial-turn", *(str(EXAMPLES / name) for name in ("lifeboat.py", "bughouse.py", "harbour/harbour.py"))]

# Gives a study, or else a reading to call, and writes any file that it names into the folder.
Maker = Callable[[random.Random, Path], Any]


def mangled(rng: random.Random, text: str) -> str:
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, source = rng.randint(0, len(text)), rng.randint(0, len(text))
        piece = rng.choice([rng.choice(PIECES), text[source : source + rng.randint(0, 12)]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 1, 2, 8]) :]
    return text


def saved(rng: random.Random, path: Path, text: str) -> str:
    encoding = rng.choice(["utf-8"] * 5 + ["utf-16", "utf-16-be", "cp1251", "cp1252"])
    path.write_bytes(mangled(rng, text).encode(encoding, "replace"))
    return str(path)


@cache
def workbook_parts() -> dict[str, str]:
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row in (["Decks"], ["name", "deck", None, "notes"], [None, "fire", "move"], [1.1, 6, 9, "=1"], ["b"], ["c", 4]):
        sheet.append(row)
    for cells in ("A1:D1", "A2:A3", "B2:C2", "B4:B5"):
        sheet.merge_cells(cells)
    sheet["A4"].number_format = '"v"0.00'
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["C"].hidden = True
    book.create_sheet("Other").append(["name", "units"])
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def workbooks(rng: random.Random, folder: Path) -> Any:
    """Mostly with the XML left whole, so that the damage gets past its parser."""
    parts = dict(workbook_parts())
    name = rng.choice(["xl/worksheets/sheet1.xml"] * 20 + ["xl/styles.xml", "xl/workbook.xml"] * 3 + list(parts))
    between = rng.choice(['"', '"', "<v>", "<t>", "\0"])
    pieces = parts[name].split(between)
    at = rng.randrange(len(pieces))
    value, bracket, rest = pieces[at].partition("<") if between.startswith("<") else (pieces[at], "", "")
    pieces[at] = rng.choice([mangled(rng, value), rng.choice(PIECES), rng.choice(pieces)]) + bracket + rest
    with zipfile.ZipFile(folder / "v.xlsx", "w") as archive:
        for each, content in (parts | {name: between.join(pieces)}).items():
            archive.writestr(each, content)
    return {"game": "partial-turn", "variants": folder / "v.xlsx"}


def tables(rng: random.Random, folder: Path) -> Any:
    return {"game": "partial-turn", "variants": saved(rng, folder / "v.csv", rng.choice(TABLES))}


def maps(rng: random.Random, folder: Path) -> Any:
    text = rng.choice(sorted((FOLDER / "maps").iterdir())).read_text(encoding="utf-8")
    redrawn = "".join(rng.choice(".~^#1234") if sign != "\n" and rng.random() < 0.03 else sign for sign in text)
    given = rng.choice([redrawn, mangled(rng, text), saved(rng, folder / "m.txt", text)])
    return {"game": "partial-turn", "rules": {"map": given}}


def bots(rng: random.Random, folder: Path) -> Any:
    key = rng.choice(["bots", "bots", "second_opinion"])
    return {"game": rng.choice(["naval", "partial-turn"]), key: mangled(rng, rng.choice(BOTS))}


def ranges(rng: random.Random, folder: Path) -> Any:
    key, samples = rng.choice([("vary", RANGES), ("targets", TARGETS)])
    name, _, values = rng.choice(samples).partition("=")
    return {"game": "partial-turn", key: rng.choice([f"{name}={mangled(rng, values)}", mangled(rng, name) + "=1..2"])}


def yaml(rng: random.Random, folder: Path) -> Any:
    return saved(rng, folder / "s.yaml", rng.choice(list(bundled_studies().values())).read_text(encoding="utf-8"))


def read_log(source: str, name: str) -> None:
    game = game_named(name)
    rules = game.rules()
    for each in read_logs([source], game, rules, Files(warn=lambda _: None)).games:
        sides = each.sides or rules.side_count()
        assert each.changes or all(1 <= side <= sides for side in (each.first or 1, *each.winners)), each
        assert each.changes or all(len(values) == sides for values in (each.points, each.factions) if values), each
        assert bool(each.winners) == (each.outcome == "win"), each


def logs(rng: random.Random, folder: Path) -> Any:
    """Half of them with whole cells changed about, so that words turn up in columns that do not expect them."""
    text = rng.choice(LOGS)
    pieces, others = re.split("([,;\n])", text), re.split("[,;\n]", "".join(LOGS))
    for _ in range(rng.choice([0, 0, 2, 6])):
        pieces[rng.randrange(0, len(pieces), 2)] = rng.choice(others)
    return partial(read_log, saved(rng, folder / "log.csv", "".join(pieces)), rng.choice(LOGGED))


def with_odd_values(rng: random.Random, value: Any) -> Any:
    if rng.random() < 0.03:
        return rng.choice([None, [], {}, [1], True, 0, -1, 1e300, 10**40, math.nan, "\ud800", mangled(rng, str(value))])
    if isinstance(value, dict):
        return {key: with_odd_values(rng, each) for key, each in value.items()}
    return [with_odd_values(rng, each) for each in value] if isinstance(value, list) else value


def exports(rng: random.Random, folder: Path) -> Any:
    path, text = folder / "export.json", json.dumps(with_odd_values(rng, EXPORT))
    path.write_text(text, encoding="utf-8")
    return partial(read_log, saved(rng, path, text) if rng.random() < 0.1 else str(path), rng.choice(LOGGED))


game_named = cache(find_game)
MAKERS: dict[str, Maker] = {
    maker.__name__: maker for maker in (tables, workbooks, maps, bots, ranges, yaml, logs, exports)
}


def outcome_of(given: Any) -> str:
    try:
        if callable(given):
            given()
            return "read"
        study = read_study(given, warn=lambda _: None)
        if sum(map(len, study.vary.values())) <= MOST_PLANNED:
            plan(study)
    except InputError:
        return "refused"
    except Exception:
        traceback.print_exc(-3)
        return "faults"
    return "read"


def fuzz(name: str, minutes: float, seed: int, folder: Path) -> Counter[str]:
    """Each input has its own seed, so that `--seed N --minutes 0` makes one again."""
    counts, end = Counter[str](), time.monotonic() + 60 * minutes
    while not counts or time.monotonic() < end:
        given, start = MAKERS[name](random.Random(seed + counts.total()), folder), time.process_time()
        outcome = outcome_of(given)
        if counts["read"] and time.process_time() - start > SLOW_SECONDS:  # the first may have to compile
            outcome = "faults"
        if outcome == "faults":
            print(f"{name} --seed {seed + counts.total()}: {given!r:.300}", flush=True)
        counts[outcome] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="+", choices=MAKERS)
    parser.add_argument("--minutes", type=float, default=3, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    options, faults = parser.parse_args(), 0
    for name in options.readers:
        with tempfile.TemporaryDirectory() as folder:
            counts = fuzz(name, options.minutes, options.seed, Path(folder))
        faults += counts["faults"]
        print(f"{name}: {counts['read']:,} read, {counts['refused']:,} refused, {counts['faults']} faults", flush=True)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
