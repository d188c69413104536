"""The blank sheet on which players note their games, under headings that `ballast playtests` reads."""

from dataclasses import dataclass

from ballast.sim.keys.params import Rules
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin


@dataclass(frozen=True)
class Column:
    heading: str
    width: float = 1  # beside the others; 1 has room for a number


@dataclass(frozen=True)
class PlaytestSheet:
    title: str
    hints: tuple[str, ...]
    columns: tuple[Column, ...]


def playtest_sheet(origin: Origin, rules: Rules, language: str) -> PlaytestSheet:
    say = Voice(language)
    headings = (say("First", "Первый ход"), say("Winner", "Победитель"), say("Turns", "Ходов"), say("Minutes", "Минут"))
    hint = say("Fill in one row for each game.", "Заполняйте по одной строке на партию.")
    return PlaytestSheet(say("Playtest sheet", "Журнал партий"), (hint,), tuple(map(Column, headings)))
