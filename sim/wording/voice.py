"""Saying a thing in English or in Russian. Each text stands beside its twin, and both take the same values."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter
from typing import Any

from ballast.sim.errors import unknown

LANGUAGES = ("en", "ru")


@dataclass(frozen=True)
class Voice(Formatter):
    """Fills in texts as `str.format` does, and makes a noun agree with its number.

    `{n:cell/cells}` gives `2 cells`, and `{n:клетка/клетки/клеток}` has the forms that follow 1, 2 and 5.
    """

    language: str
    on_paper: bool = False  # and not on a screen, where the program is the referee

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise unknown("language", self.language, LANGUAGES)

    def __call__(self, english: str, russian: str, /, **values: object) -> str:
        text = russian if self.language == "ru" else english
        return self.format(text, **values)

    def by_hand(self, english: str, russian: str, /, **values: object) -> str:
        """What only players with paper pieces need to be told."""
        return self(english, russian, **values) if self.on_paper else ""

    def format_field(self, value: Any, format_spec: str) -> str:
        if type(value) is not int:
            return str(value)
        number = f"{value:,}".replace(",", self(",", "\N{NO-BREAK SPACE}"))
        return f"{number} {format_spec.split('/')[self._form(value)]}" if format_spec else number

    def _form(self, number: int) -> int:
        if self.language == "en":
            return int(number != 1)
        last = 0 if 11 <= number % 100 <= 14 else number % 10
        return 0 if last == 1 else 1 if 2 <= last <= 4 else 2

    def number(self, number: int) -> str:
        return self.format_field(number, "")

    def listed(self, items: Iterable[str], joint: str = "") -> str:
        *others, last = list(items) or [""]
        return f" {joint or self('and', 'и')} ".join(filter(None, [", ".join(others), last]))

    def side(self, side: int) -> str:
        return self("Side {side}", "Сторона {side}", side=side)
