"""The shape of `run.json`, as far as a report reads it."""

from dataclasses import dataclass

from ballast.experiments.schema.figures import Count


@dataclass(kw_only=True)
class Game:
    name: str
    title: str
    reasons: dict[str, str]


@dataclass(kw_only=True)
class Run:
    game: Game
    bots: dict[str, str]
    versions: dict[str, str]
    engine: str
    complete: bool = False
    games: Count | None = None
