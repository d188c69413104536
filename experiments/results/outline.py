"""The outline of a run in progress: enough to turn its stored rows into figures, with no game or bot loaded.

`run.json` holds it until the run ends. So a run that is killed still has figures, though not findings, which only its
kind of study can draw.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.summary import SOME_POINTS, as_data, heading
from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.stock import Stock
from ballast.experiments.running.store import Store
from ballast.experiments.schema.summary import Summary
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import Measure
from ballast.sim.game import Metric


@dataclass(frozen=True)
class Series:
    entry: Entry  # without its metrics, which most series share
    metrics: int  # their place in the outline's list
    trained: dict[str, list[str]]
    point: list[int] | None
    name: str | None


@dataclass(frozen=True)
class Outline:
    heading: Summary
    schema: Schema
    measures: dict[str, Measure]
    metrics: list[tuple[Metric, ...]]
    series: list[Series]

    def summary(self, folder: Path, stock: Stock) -> Summary:
        """Of the games in these parts of a folder of games."""
        entries = [replace(each.entry, metrics=self.metrics[each.metrics]) for each in self.series]
        measurer = Measurer(Store(folder, self.schema, stock=stock), self.measures)
        figures, cells = measurer.kept(entries), measurer.summaries(entries)
        idle = set(self.measures).intersection(*(each.idle for each in figures)) - {self.heading.headline}
        for cell, series in zip(cells, self.series, strict=True):
            cell.metrics = {name: each for name, each in cell.metrics.items() if name not in idle}
            cell.trained, cell.point, cell.name = series.trained, series.point, series.name
        metrics = {name: measure.described() for name, measure in self.measures.items() if name not in idle}
        notes = self.heading.notes + [SOME_POINTS] * any(each.lacks_points for each in figures)
        return replace(self.heading, metrics=metrics, cells=cells, notes=notes)

    def covers(self, stock: Stock) -> bool:
        chunks = (chunk for some in stock.parts.values() for chunk in some)
        return all(each.cell >= len(self.series) or each.key == self.series[each.cell].entry.key for each in chunks)


def extent(kind: Kind) -> tuple[int, int]:
    """It changes whenever the outline would."""
    return len(kind.cells.entries), kind.cells.tutor.seated if kind.cells.tutor else 0


def outline_of(kind: Kind, schema: Schema) -> Any:
    """As plain data, without the wait for an adapter that only a run that is cut off needs."""
    tutor, lists = kind.cells.tutor, dict[tuple[Metric, ...], int]()
    series = [
        Series(
            replace(entry, metrics=()), lists.setdefault(entry.metrics, len(lists)),
            tutor.files(entry) if tutor else {}, *kind.place(entry.index),
        )
        for entry in kind.cells.entries
    ]  # fmt: skip
    outline = Outline(heading(kind), schema, kind.measures, list(lists), series)
    return to_jsonable_python(vars(outline) | {"heading": as_data(outline.heading)})
