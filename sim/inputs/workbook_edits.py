"""Changing some cells of a workbook, and leaving all else as it is.

The sheet's XML is edited in place. Saved by openpyxl, a workbook would lose its formulas' values and its drawings.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter

from ballast.sim.errors import InputError
from ballast.sim.inputs.workbooks import part_of

Stored = str | int | float | bool

_ROW = re.compile(r'(<(\w+:|)row\b[^>]*?\br="(\d+)"[^>]*(?<!/)>)(.*?)(?=</\2row>)', re.DOTALL)
_CELL = re.compile(r'<(\w+:|)c\b(?=[^>]*?\br="([A-Z]+)(\d+)")([^>]*?)(?:/>|>.*?</\1c>)', re.DOTALL)
_FORMULA = re.compile(r"<(\w+:|)f\b([^>]*?)(?:/>|>(.*?)</\1f>)", re.DOTALL)
_CHAIN = "calcChain.xml"  # lists the cells with formulas. Excel calls a wrong one damage, and makes a lost one again.


@dataclass(frozen=True)
class EditedBook:
    data: bytes
    replaced: list[str]  # the changed cells that held a formula
    has_formulas: bool  # any others, whose saved values may now be stale


def edit_workbook(data: bytes, title: str, edits: Mapping[int, Mapping[int, Stored]]) -> EditedBook:
    """`edits` has the new values by row and then by column. Text is stored as text, whatever it starts with."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [(info, archive.read(info)) for info in archive.infolist()]
    parts, own = {info.filename: content for info, content in members}, part_of(Path(title), data, title)
    cells = {f"{get_column_letter(column)}{row}" for row, columns in edits.items() for column in columns}
    xml = parts[own].decode()
    formulas = {cell[2] + cell[3]: found for cell in _CELL.finditer(xml) if (found := _FORMULA.search(cell[0]))}
    replaced = [name for name in formulas if name in cells]
    for name in replaced:
        xml = _unshared(xml, name, formulas[name])
    parts[own] = _ROW.sub(lambda row: _row(row, edits.get(int(row[3]), {})), xml).encode()
    sheets = (content for name, content in parts.items() if "worksheets/" in name)
    has_formulas = any(_FORMULA.search(content.decode(errors="replace")) for content in sheets)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for info, _ in members:
            content = parts[info.filename]
            if replaced and info.filename.endswith((".rels", "[Content_Types].xml")):
                content = re.sub(rf"<[^<>]*{_CHAIN}[^<>]*/>".encode(), b"", content)
            if has_formulas and info.filename.endswith("workbook.xml"):
                content = re.sub(rb"(<(?:\w+:)?calcPr\b)(?![^>]*fullCalcOnLoad)", rb'\1 fullCalcOnLoad="1"', content)
            if not (replaced and info.filename.endswith(_CHAIN)):
                archive.writestr(info, content)
    return EditedBook(copy.getvalue(), replaced, has_formulas)


def plain_workbook(title: str, rows: Iterable[Sequence[Stored]]) -> bytes:
    book, file = Workbook(), io.BytesIO()
    book.active.title = title
    for number, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str):
                book.active.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("?", value)).data_type = "s"
            else:
                book.active.cell(number, column, value)
    book.save(file)
    return file.getvalue()


def _unshared(xml: str, name: str, formula: re.Match[str]) -> str:
    """A formula that was filled down is stored only in its first cell. The others get their own before that goes."""
    span, shared = (re.search(rf'\b{key}="([^"]*)"', formula[2]) for key in ("ref", "si"))
    if not span or ":" not in span[1]:
        return xml
    if not shared:
        raise InputError(f"{name} holds a formula that fills several cells")
    translator = Translator(f"={unescape(formula[3])}", name)

    def own(cell: re.Match[str]) -> str:
        found = _FORMULA.search(cell[0])
        if not found or shared[0] not in found[2]:
            return cell[0]
        text = escape(translator.translate_formula(cell[2] + cell[3])[1:], quote=False)
        return cell[0].replace(found[0], f"<{cell[1]}f>{text}</{cell[1]}f>")

    return _CELL.sub(own, xml)


def _row(row: re.Match[str], edits: Mapping[int, Stored]) -> str:
    if not edits:
        return row[0]
    found = {column_index_from_string(cell[2]): cell for cell in _CELL.finditer(row[4])}
    cells = {column: cell[0] for column, cell in found.items()}
    for column, value in edits.items():
        style = re.search(r'\ss="\d+"', found[column][4]) if column in found else None
        start = f'<{row[2]}c r="{get_column_letter(column)}{row[3]}"{style[0] if style else ""}'
        cells[column] = start + _content(value, row[2]) + f"</{row[2]}c>"
    opening = row[1] if found.keys() >= edits.keys() else re.sub(r'\sspans="[^"]*"', "", row[1])
    return opening + "".join(cells[column] for column in sorted(cells)) + _CELL.sub("", row[4])


def _content(value: Stored, space: str) -> str:
    if isinstance(value, str):
        text = f'<{space}t xml:space="preserve">{escape(value, quote=False)}</{space}t>'
        return f' t="inlineStr"><{space}is>{text}</{space}is>'
    kind, number = (' t="b"', int(value)) if isinstance(value, bool) else ("", value)
    return f"{kind}><{space}v>{number}</{space}v>"
