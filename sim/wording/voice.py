"""Saying a thing in English or in Russian. Each text stands beside its twin, and both take the same values."""

from collections.abc import Iterable, Sequence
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

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise unknown("language", self.language, LANGUAGES)

    def __call__(self, english: str, russian: str, /, **values: object) -> str:
        text = russian if self.language == "ru" else english
        return self.format(text, **values) if values else text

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

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        return self(" and ", " и ").join(filter(None, [", ".join(others), last]))

    def yes_or_no(self, holds: object) -> str:
        return self("yes", "да") if holds else self("no", "нет")

    def or_none(self, number: int | None) -> str:
        return self.number(number) if number else self("none", "нет")

    def side(self, side: int) -> str:
        return self("Side {side}", "Сторона {side}", side=side)

    def by_side(self, values: Sequence[object]) -> str:
        """One value if the sides share it, and otherwise each side's."""
        if len(set(values)) == 1:
            return str(values[0])
        return self.listed(
            self("{value} for side {side}", "{value} у стороны {side}", value=value, side=side)
            for side, value in enumerate(values, 1)
        )
