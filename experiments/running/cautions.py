"""The warnings of a study's variants, each said of the whole study only if it is true of all of them."""

from collections.abc import Sequence


class Cautions:
    """Keeps the variants' warnings up to date among a study's `warnings`, which it shares with other writers."""

    def __init__(self, warnings: dict[str, None]) -> None:
        self._warnings = warnings
        self._seen: set[str] = set()
        self._shared: list[str] = []  # true of every variant so far
        self._first: str | None = None

    def take(self, variant: str, texts: Sequence[str], is_main: bool) -> None:
        """One more variant's warnings. One that is not a main one can only show that a warning is not true of all."""
        variant = variant or "the present rules"
        if self._first is None:
            if is_main:
                self._first, self._shared, self._seen = variant, list(texts), set(texts)
                self._warnings.update(dict.fromkeys(texts))
            return
        for text in [text for text in self._shared if text not in texts]:
            self._shared.remove(text)
            self._warnings.pop(text, None)
            self._say_of(self._first, text)
        for text in texts if is_main else ():
            if text not in self._seen:
                self._seen.add(text)
                self._say_of(variant, text)

    def _say_of(self, variant: str, text: str) -> None:
        self._warnings[f"With {variant}, but not in every variant: {text}"] = None
