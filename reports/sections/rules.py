"""What each variant comes to, and the rules as a sheet to bring to the table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ballast.experiments.findings.say.phrases import capital, listed
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports.blocks import Column, Entry, Section, Table
from ballast.reports.inputs.evidence import Exhibit, Rule
from ballast.reports.inputs.study import StoredStudy
from ballast.sim.keys.card_cells import as_cell

_OPEN_EXHIBITS = 4  # of one title; of more, only the first and the last stand open
_MATRIX = 3  # the fewest things with like keys that are set out as one table


@dataclass(frozen=True)
class Line:
    rule: Rule
    value: str
    tag: str  # how the value came about, if it is not simply the default


@dataclass(frozen=True)
class Matrix:
    """Keys of the form GROUP.NAME.FIELD, with a row for each name."""

    group: str
    fields: dict[str, str]  # with their meanings
    rows: dict[str, dict[str, Line]]


@dataclass(frozen=True)
class Sheet:
    intro: str
    lines: Sequence[Line]
    matrices: Sequence[Matrix]


def exhibit_table(exhibit: Exhibit, title: str, note: str = "", folded: bool = False) -> Table:
    width = max([len(exhibit.header), *map(len, exhibit.rows)])
    columns = [Column(name) for name in [*exhibit.header, *[""] * width][:width]]
    rows = [[Entry(text) for text in [*row, *[""] * width][:width]] for row in exhibit.rows]
    return Table(title, columns, rows, f"{note} {exhibit.note}".strip(), folded=folded, page=100)


def variants(study: StoredStudy) -> Section | None:
    """Each different table once, with the variants that it belongs to."""
    evidence, owners = study.evidence, dict[int, dict[str, None]]()
    for variant in evidence.variants:
        for index in variant.exhibits:
            owners.setdefault(index, {})[study.rules_name(study.summary.cells[variant.cell]) or "the present rules"] = (
                None
            )
    if not owners:
        return None
    titles = Counter(evidence.exhibits[index].title for index in owners)
    everyone = {name for names in owners.values() for name in names}
    tables: list[Table] = []
    for title, count in titles.items():
        alike = [index for index in owners if evidence.exhibits[index].title == title]
        for number, index in enumerate(alike):
            names = list(owners[index])
            named = count > 1 or len(names) < len(everyone)
            whose = f" · {names[0]}{f' and {len(names) - 1:,} more' * (len(names) > 1)}" if named else ""
            note = f"For {listed([f'“{name}”' for name in names], 8)}." if named and len(names) > 1 else ""
            folded = count > _OPEN_EXHIBITS and 0 < number < count - 1
            tables.append(exhibit_table(evidence.exhibits[index], title + whose, note, folded))
    intro = "The real components under these rules."
    if len(evidence.variants) > 1:
        intro += " A table that names no variant is the same in each."
    if len(evidence.variants) < len(study.main) and not study.summary.tuning:
        intro += f" These are of {len(evidence.variants):,} of the {len(study.main):,} series."
    shown, reserve = ([table for table in tables if table.folded == folded] for folded in (False, True))
    return Section("Components", "What the rules come to", intro, shown, reserve=reserve)


def sheet(study: StoredStudy) -> Sheet | None:
    if not study.evidence.rules:
        return None
    tried: dict[str, dict[str, None]] = {}
    for cell in study.main if study.summary.kind in ("sweep", "tournament") else ():
        for key, value in cell.params.items():
            tried.setdefault(key, {})[show(value)] = None
    lines = [_line(rule, list(tried.get(rule.key, ())), bool(tried)) for rule in _with_varied(study, tried)]
    groups: dict[str, Matrix] = {}
    for line in lines:
        if len(parts := line.rule.key.rsplit(".", 2 if line.rule.card else -1)) == 3:
            matrix = groups.setdefault(parts[0], Matrix(parts[0], {}, {}))
            matrix.fields[parts[2]] = line.rule.meaning or matrix.fields.get(parts[2], "")
            matrix.rows.setdefault(line.rule.card or parts[1], {})[parts[2]] = line
    lists = {line.rule.key.rsplit(".", 2)[0] for line in lines if line.rule.card}
    matrices = [matrix for matrix in groups.values() if len(matrix.rows) >= _MATRIX or matrix.group in lists]
    placed = {line.rule.key for matrix in matrices for row in matrix.rows.values() for line in row.values()}
    tuning = study.summary.tuning
    others = {"compare": "the rules after the change", "playtests": "the rules of any game whose log gives no others"}
    which = others.get(study.summary.kind, "the rules that were played")
    if tuning:
        which = (
            "the recommended rules"
            if tuning.success
            else "the nearest rules found. They are not shown to meet every target"
        )
    elif study.summary.kind != "compare" and any(cell.params for cell in study.main):
        which = "the rules from which the variants depart. A value that is worked out may be another in a variant"
    return Sheet(f"{capital(which)}.", [line for line in lines if line.rule.key not in placed], matrices)


def _with_varied(study: StoredStudy, tried: Iterable[str]) -> list[Rule]:
    """The rules, and the varied keys that only the variants have, such as one side's own count."""
    rules = study.evidence.rules
    known = {VARIANT, *(rule.key for rule in rules)}
    return rules + [
        Rule(key=key, label=study.label(key), value=None, meaning="", ruling=False, changed=True)
        for key in tried
        if key not in known
    ]


def _line(rule: Rule, tried: Sequence[str], has_variants: bool) -> Line:
    if rule.card and not tried:
        return Line(rule, as_cell(rule.value), "changed" * rule.changed)
    if tried:
        return Line(rule, ", ".join(tried if len(tried) <= 6 else [*tried[:3], "…", tried[-1]]), "varied")
    if rule.comes_to is None:
        return Line(rule, _worded(rule.value), "changed" * rule.changed)
    if isinstance(rule.comes_to, str):
        return Line(rule, rule.comes_to, "changed" * rule.changed)
    return Line(rule, _worded(rule.comes_to), "worked out, may vary" if has_variants else "worked out")


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else show(value)
