"""All of a series' games, divided by how they came out. Each game is in one part, so a bar adds up."""

from collections.abc import Sequence

from ballast.experiments.findings.say.phrases import listed, sentences
from ballast.experiments.schema.summary import Cell
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Key, Table
from ballast.reports.charts.canvas import COLOURS, INK
from ballast.reports.charts.rows import Name, stacks
from ballast.reports.endings import sides_named
from ballast.reports.inputs.study import UNFINISHED, StoredStudy, bots_by_team
from ballast.reports.sections.common import of_cells, size

_SHARED = Key("win shared by rivals", "#8d99a6", "hatched")
_DRAWN = Key("drawn", "#b9c0c8")
_NEVER_ENDED = Key("unfinished", INK, "hatched")
_LOST = "#7a4a2b"

Parts = dict[Key, list[int]]  # the games of each series


def chart(study: StoredStudy, cells: Sequence[Cell]) -> Chart:
    parts, how = _parts(study, cells)
    counts = list(zip(*parts.values(), strict=True))
    shares = [[count / cell.games for count in each] for cell, each in zip(cells, counts, strict=True)]
    names = [Name(study.name(cell), _aside(study, cell)) for cell in cells]
    columns = [Column("Series"), *(Column(part.text, "", "number") for part in parts)]
    rows = [[Entry(name.text), *map(formatting.count, each)] for name, each in zip(names, counts, strict=True)]
    worst = max((cell[UNFINISHED] for cell in (*study.main, *cells)), key=size)
    title = f"{'Up to ' * (len(cells) > 1)}{formatting.stated(worst, formatting.PERCENT)} of games never end"
    players = listed(list(dict.fromkeys(bot for cell in cells for bot in cell.bots)))
    return Chart(
        title if size(worst) else f"With {players}, every game came to an end",
        sentences("The outcomes of all games.", how),
        stacks(names, shares, list(parts), "Share of all games (%)"),
        Table("Outcomes, in games", columns, rows),
        of_cells(study, cells),
        ["completion", "fairness", "draws"],
    )


def _aside(study: StoredStudy, cell: Cell) -> str:
    if cell.unfinished:
        return f"unfinished {formatting.stated(cell[UNFINISHED], formatting.PERCENT)}"
    if cell.losses and cell.rivals > 1 and study.metric("loss_rate").common:
        return f"lost by all {formatting.stated(cell['loss_rate'], formatting.PERCENT)}"
    return ""


def _parts(study: StoredStudy, cells: Sequence[Cell]) -> tuple[Parts, str]:
    """Also what the caption must say of them."""
    unfinished = {_NEVER_ENDED: [cell.unfinished for cell in cells]}
    if study.stakes.for_points:
        return {Key("played to the end", COLOURS[0]): [cell.games - cell.unfinished for cell in cells]} | unfinished, ""
    by_bot = any(cell.rivals > 1 and len(set(cell.bots)) > 1 for cell in cells) and all(map(_keeps_partners, cells))
    names, how = _bots(cells) if by_bot else _sides(cells)
    wins = [[*_wins(cell, by_bot), *[0] * len(names)] for cell in cells]
    parts = {Key(f"{name} won".strip(), COLOURS[n]): [each[n] for each in wins] for n, name in enumerate(names)}
    lost = Key("lost" if study.stakes.one_team else "lost by all", _LOST)
    rest = {_SHARED: [c.shared for c in cells], _DRAWN: [c.draws for c in cells], lost: [c.losses for c in cells]}
    return parts | {key: each for key, each in rest.items() if any(each) or key is _DRAWN} | unfinished, how


def _teams(cell: Cell) -> list[list[int]]:
    return cell.teams or [[side] for side in range(1, len(cell.side_wins) + 1)]


def _keeps_partners(cell: Cell) -> bool:
    """Bots that go round teams of unlike sizes get new partners, so no bar could divide the wins among them."""
    return len(cell.bots) == cell.rivals or cell.seats == "fixed" or len(set(map(len, _teams(cell)))) == 1


def _wins(cell: Cell, by_bot: bool) -> list[int]:
    """For each team. Every partner counts its wins, so the first speaks for it."""
    if by_bot and len(cell.wins) == cell.rivals:
        return cell.wins
    return [(cell.wins if by_bot else cell.side_wins)[team[0] - 1] for team in _teams(cell)]


def _bots(cells: Sequence[Cell]) -> tuple[list[str], str]:
    rivals, most = {tuple(bots_by_team(cell)) for cell in cells}, max(cell.rivals for cell in cells)
    if len(rivals) == 1 and len(set(names := rivals.pop())) == most:
        return list(names), ""
    noun = "team" if any(len(cell.bots) > cell.rivals for cell in cells) else "bot"
    return [f"{noun} {number + 1}" for number in range(most)], f"{noun.title()}s are numbered as they are named."


def _sides(cells: Sequence[Cell]) -> tuple[list[str], str]:
    most = max(cell.rivals for cell in cells)
    if most == 1:
        return [""], ""
    if not any(cell.teams for cell in cells):
        return [f"side {number + 1}" for number in range(most)], ""
    if all(cell.teams == cells[0].teams for cell in cells):
        return list(map(sides_named, _teams(cells[0]))), ""
    return [f"team {number + 1}" for number in range(most)], "Teams are numbered in the order of their first sides."
