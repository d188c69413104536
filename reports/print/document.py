"""The parts of a printed game, in the order of the file."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from ballast.reports.print.cards import card_parts
from ballast.reports.print.extras import Strip, extras_part
from ballast.reports.print.fields import field_part
from ballast.reports.print.lettering import STAND_IN, Unfit, patched
from ballast.reports.print.log_sheet import log_part
from ballast.reports.print.pages import Paper, Part, bind, check_pages
from ballast.reports.print.rules_sheet import rules_part
from ballast.reports.print.stands import fleet_part
from ballast.reports.rulebook.book import rules_sheet
from ballast.reports.rulebook.playtest_sheet import playtest_sheet
from ballast.sim.components.parts import Components
from ballast.sim.errors import quote
from ballast.sim.inputs.files import Warn
from ballast.sim.keys.params import Rules
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin

T = TypeVar("T")


def parts_to_cut(components: Components, paper: Paper, say: Voice) -> list[Part]:
    """The cards come first, so that every front is on an odd page and no blank one is needed."""
    parts = list(card_parts(components.decks, components.title, paper, say))
    legend: list[Strip] = []
    if components.field:
        board, legend = field_part(components.field, paper, say)
        parts.append(board)
    parts += [fleet_part(fleet, paper, say) for fleet in components.fleets]
    return [part for part in (*parts, extras_part(components, legend, paper, say)) if part.pages]


def parts_to_read(origin: Origin, rules: Rules, paper: Paper, say: Voice, warn: Warn) -> list[Part]:
    """Rules that cannot be set whole are left out, as the rest is of use without them."""
    sheet = _legible(rules_sheet(origin, rules, say.language), "The rules sheet", warn)
    log = log_part(_legible(playtest_sheet(origin, rules, say.language), "The playtest sheet", warn), paper, say)
    try:
        return [rules_part(sheet, paper, say, warn), log]
    except Unfit as unfit:
        warn(f"The rules sheet is left out, as it {unfit}.")
        return [log]


def _legible(sheet: T, name: str, warn: Warn) -> T:
    """A character that cannot be drawn costs a sheet only itself."""
    told: dict[str, str] = {}

    def patch(text: str) -> str:
        words, flaws = patched(text)
        if flaws:
            told[text] = f"{name} has {STAND_IN} in {quote(text)} in place of {flaws[0]}."
        return words

    legible: T = _with_texts(sheet, patch)
    for first in list(told.values())[:1]:
        warn(first + f" The like holds for {len(told) - 1:,} more of its texts." * (len(told) > 1))
    return legible


def _with_texts(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, tuple):
        return tuple(_with_texts(each, change) for each in data)
    if is_dataclass(data) and not isinstance(data, type):
        return replace(data, **{name: _with_texts(each, change) for name, each in vars(data).items()})
    return change(data) if isinstance(data, str) else data


def as_pdf(title: str, parts: Sequence[Part], say: Voice) -> bytes:
    pages = [page for part in parts for page in part.pages]
    check_pages(len(pages), "This game", "Print fewer cards, or a smaller board.")
    return bind(title, pages, say)
