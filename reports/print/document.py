"""The parts of a printed game, in the order of the file."""

from collections.abc import Sequence

from ballast.reports.print.cards import card_parts
from ballast.reports.print.extras import Strip, extras_part
from ballast.reports.print.fields import field_part
from ballast.reports.print.lettering import Unfit
from ballast.reports.print.log_sheet import log_part
from ballast.reports.print.pages import Paper, Part, bind, check_pages
from ballast.reports.print.rules_sheet import rules_part
from ballast.reports.print.stands import fleet_part
from ballast.reports.rulebook.book import rules_sheet
from ballast.reports.rulebook.playtest_sheet import playtest_sheet
from ballast.sim.components.parts import Components
from ballast.sim.inputs.files import Warn
from ballast.sim.keys.params import Rules
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin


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
    log = log_part(playtest_sheet(origin, rules, say.language), paper, say)
    try:
        return [rules_part(rules_sheet(origin, rules, say.language), paper, say, warn), log]
    except Unfit as unfit:
        warn(f"The rules sheet is left out, as it {unfit}.")
        return [log]


def as_pdf(title: str, parts: Sequence[Part], say: Voice) -> bytes:
    pages = [page for part in parts for page in part.pages]
    check_pages(len(pages), "This game", "Print fewer cards, or a smaller board.")
    return bind(title, pages, say)
