"""Opening a results folder as it stands, however its last run ended. It writes nothing and runs nobody's code."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ballast.experiments.results.folder import GAMES, RUN, STUDY, SUMMARY, Lost, mend, read_json, remedy
from ballast.experiments.results.outline import Outline
from ballast.experiments.results.summary import as_data
from ballast.experiments.running.parts import part_files
from ballast.experiments.running.stamp import read_stamp
from ballast.experiments.running.stock import REPEATED, Stock, take_stock
from ballast.experiments.schema.adapting import adapter
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import is_file
from ballast.sim.inputs.shell import quoted, typed

CARRY_ON = "Carry on where it stopped."
_NOT_ENDED = "The last run in this folder did not end: it was cut off, or is still going."


@dataclass
class Opened:
    folder: Path
    run: dict[str, Any]
    summary: dict[str, Any]
    gaps: list[str] = field(default_factory=list)  # what a reader must be told of a run that did not end
    counted: Stock | None = None  # the parts that the summary was just worked out from, if it was
    evidence: dict[str, Any] | None = None  # where the folder's own is not to be read

    @cached_property
    def parts(self) -> list[Path]:
        """The files that hold each game once. Raises InputError if any games are damaged or missing."""
        if self.counted:
            return list(self.counted.parts)
        games, stamp = self.run.get("games"), read_stamp(self.run.get("stamp"))
        for with_copies in (False, True):
            if (stock := take_stock(self.folder / GAMES, stamp, with_copies)).games == games:
                return list(stock.parts)
        if faults := _faults(stock):
            raise InputError(f"{faults[0]} {mend(self.folder, 'play its games')}")
        if isinstance(games, int):
            held = f"{self.folder / GAMES} holds {stock.games:,} games, and should hold {games:,}."
            raise InputError(f"{held} {mend(self.folder, 'play the rest')}")
        return list(stock.parts)


def open_folder(folder: Path) -> Opened:
    _check_is_results(folder)
    run = read_json(folder, RUN)
    if not run.get("complete") and "outline" in run:
        return _cut_off(folder, run)
    return Opened(folder, run, read_json(folder, SUMMARY))


def _cut_off(folder: Path, run: dict[str, Any]) -> Opened:
    """The stored summary stands only if it is of the very games that are stored."""
    stock, way, opened = take_stock(folder / GAMES, read_stamp(run.get("stamp"))), remedy(folder), None
    with suppress(Lost, KeyError, TypeError):
        summary = read_json(folder, SUMMARY)
        if sum(cell["games"] for cell in summary["cells"]) == stock.games and not _faults(stock):
            opened = Opened(folder, run, summary, [f"{_NOT_ENDED} These figures cover all the games that are stored."])
    opened = opened or _worked_out(folder, run, stock)
    can_go_on = way.in_place and way.command
    opened.gaps += [way.told("carry on")] * (not can_go_on)
    opened.summary["next"] = [{"why": CARRY_ON, "command": way.command}] if can_go_on else []
    return opened


def _worked_out(folder: Path, run: dict[str, Any], stock: Stock) -> Opened:
    try:
        outline: Outline = adapter(Outline).validate_python(run["outline"])
        if not outline.covers(stock):
            raise LookupError
        summary = outline.summary(folder / GAMES, stock)
    except (ValidationError, LookupError):
        raise Lost(f"{folder / RUN} is damaged, and its run did not end. {remedy(folder).told('carry on')}") from None
    games = sum(cell.games for cell in summary.cells)
    gaps = [f"{_NOT_ENDED} These figures come from the {games:,} games stored so far, and no findings are drawn yet."]
    gaps += [f"{fault} Its games are left out." for fault in _faults(stock)]
    gaps += ["The summary files beside this report are from an earlier run."] * (folder / SUMMARY).exists()
    summary.notes = [*gaps, *summary.notes]
    return Opened(folder, run, as_data(summary), gaps, stock)


def _faults(stock: Stock) -> list[str]:
    return [f"{path} {fault}." for path, fault in stock.unusable.items() if fault != REPEATED]


def _check_is_results(path: Path) -> None:
    if _is_results(path):
        return
    if not is_file(path) and not path.is_dir():
        raise InputError(f"There is no folder {path}.")
    what = "file" if is_file(path) else "folder"
    if owner := next(filter(_is_results, [*path.parents[:2], *path.absolute().parents[:2]]), None):
        raise InputError(f"{path} is a {what} inside a results folder. Give that folder itself: {quoted(typed(owner))}")
    if what == "file":
        raise InputError(
            f"{path} is a file, not a results folder. Give the folder that a study wrote, which is under runs/ unless "
            "--out named another."
        )
    inner = sorted(each.parent for pattern in ("*", "runs/*") for each in path.glob(f"{pattern}/{RUN}"))
    hint = f" Give one that is, such as: {quoted(typed(inner[0]))}" if inner else ""
    raise InputError(f"{path} is not a results folder: it has no {RUN}.{hint}")


def _is_results(path: Path) -> bool:
    """It may have lost its `run.json`."""
    return is_file(path / RUN) or (is_file(path / STUDY) and bool(part_files(path / GAMES)))
