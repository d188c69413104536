"""A study, once it has been read and checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import SkipValidation

from ballast.experiments.studies.kinds import KINDS, takes
from ballast.experiments.studies.ranges import MAX_CELLS, Target
from ballast.sim.engine.alarms import SECONDS
from ballast.sim.game import AnyGame
from ballast.sim.inputs.code import as_stored
from ballast.sim.inputs.files import Files, is_file
from ballast.sim.keys.overlay import lay
from ballast.sim.keys.params import Section
from ballast.sim.keys.values import Choice, Number, Switch, Text, Whole
from ballast.sim.protocol import MAX_SIDES
from ballast.strategies.catalogue import Entrant, Origin, find_bot, find_roster
from ballast.strategies.roster import Roster
from ballast.strategies.training.options import EFFORT, NAME

DEFAULT_GAMES = 2000
DEFAULT_EFFORT = 1.0  # of the bots that an audit or a tuning trains unasked
MOST_GAMES = 1_000_000  # for a cell that stops early, where the study sets no cap
MAX_GAMES = 1_000_000_000

Layer = dict[str, Any]  # dotted keys with checked values


@dataclass(frozen=True)
class Constraint:
    """A relation among keys that every candidate of a tuning must keep."""

    relation: str  # "sum", "equal" or "descending"
    keys: tuple[str, ...]
    equals: int | None = None

    def written(self) -> dict[str, Any]:
        return {self.relation: list(self.keys)} | ({} if self.equals is None else {"equals": self.equals})


class Settings(Section):
    """The keys of a study that hold one plain value."""

    kind: Annotated[str, Choice(KINDS)] = "sweep"
    title: Annotated[str | None, Text(optional=True)] = None
    seats: Annotated[str, Choice(("rotate", "fixed"))] = "rotate"
    games: Annotated[int | None, Whole(1, MAX_GAMES, optional=True)] = None
    samples: Annotated[int | None, Whole(1, MAX_CELLS, optional=True)] = None
    precision: Annotated[float | None, Number(1e-6, 1e6, optional=True)] = None
    metric: Annotated[str | None, Text(optional=True)] = None
    margin: Annotated[float | None, Number(1e-6, 1e6, optional=True)] = None
    trials: Annotated[int | None, Whole(1, 10_000, optional=True)] = None
    aim: Annotated[str | None, Choice(("own", "panel"), optional=True)] = None  # whose figures a tuning's search heeds
    sides: Annotated[int | None, Whole(1, MAX_SIDES, optional=True)] = None  # of a map that a tuning draws
    pace: Annotated[float | None, Number(0.01, 86_400, optional=True)] = None
    seed: Annotated[int, Whole(0, 2**63 - 1)] = 1
    second_opinion: Annotated[str | None, Text(optional=True)] = "auto"
    effort: Annotated[float | None, Number(0, EFFORT.high, optional=True)] = None
    time_limit: Annotated[float | None, SECONDS] = None
    search: Annotated[bool, Switch()] = False
    strict: Annotated[bool, Switch()] = False
    name: Annotated[str | None, Text(optional=True)] = None  # of the game or the sheet, in a log that has several


class Study(Settings):
    """Every key of a study. `vary`, `variants` and `bots` may name documents, whose texts are in `files`."""

    game: str
    rules: Layer = {}
    vary: dict[str, list[Any]] = {}
    together: tuple[tuple[str, ...], ...] = ()
    variants: dict[str, Layer] = {}
    bots: tuple[str, ...] = ()
    targets: tuple[Target, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    edit: dict[str, int] = {}  # by a drawing's key: the most cells that a tuning may redraw
    lock: tuple[str, ...] = ()  # the cells that it may not
    draw: dict[str, str] = {}  # by a drawing's key: the size of a new one, as in 9x11
    change: Layer = {}
    against: Layer | None = None  # the rules of an earlier run
    only: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # the logs of real games
    columns: dict[str, str] = {}  # by field: its heading in those
    files: SkipValidation[dict[str, str]] = {}  # validation would turn a `Code` into bare text
    _folder: Path = Path()  # of the file that named the game

    @property
    def game_path(self) -> str:
        """The game as a command would name it from the working folder."""
        path = self._folder / self.game
        return path.as_posix() if self.origin.code is not None and is_file(path) else self.game

    def named_in(self, folder: Path) -> Self:
        self._folder = folder
        return self

    @property
    def origin(self) -> Origin:
        return Origin(self.game, self.files.get(self.game))

    @property
    def roster(self) -> Roster:
        return find_roster(self.origin)

    @property
    def played(self) -> AnyGame[Any]:
        return self.roster.game

    def documents(self) -> Files:
        return Files(texts=self.files)

    def files_of(self, *specs: str) -> tuple[tuple[str, str], ...]:
        """The texts that these bots' specs name, which travel with their games."""
        return tuple((name, text) for name, text in self.files.items() if any(name in spec for spec in specs))

    def entrant(self, spec: str) -> Entrant:
        return find_bot(self.roster, spec, self.documents())

    def is_random(self, spec: str) -> bool:
        entrant = self.entrant(spec)
        return entrant.bot.name == "random" or entrant.options.blunder == 1

    def trained(self) -> str | None:
        """The bot that the study trains to check its findings, if it trains any. A game may have taken the name."""
        effort = DEFAULT_EFFORT if self.effort is None else self.effort
        if not (effort and takes(self.kind, "effort") and self.entrant(NAME).needs_training):
            return None
        return NAME if effort == 1 else f"{NAME}:effort={max(effort, EFFORT.low):g}"

    def written(self) -> dict[str, Any]:
        """The study as plain data, with every rule written out, that reads back as a study of the same games."""
        model = self.played.rules
        keys = {name: getattr(self, name) for name in Settings.model_fields} | {
            "bots": list(self.bots),
            "vary": self.vary,
            "together": self.together,
            "variants": self.variants,
            "change": self.change,
            "edit": self.edit,
            "lock": self.lock,
            "draw": self.draw,
            "only": self.only,
            "sources": self.sources,
            "columns": self.columns,
            "targets": {target.metric: target.spelled() for target in self.targets},
            "constraints": [constraint.written() for constraint in self.constraints],
            "rules": lay(model, self.rules),
            "against": None if self.against is None else lay(model, self.against),
            "files": as_stored(self.files),
        }
        given = {name: value for name, value in keys.items() if value or name in ("seed", "second_opinion")}
        given |= {"effort": 0} if self.effort == 0 else {}
        given = {name: value for name, value in given.items() if takes(self.kind, name)}
        return {"kind": self.kind, "game": self.game, **as_plain(given)}


def as_plain(value: Any) -> Any:
    """Nested data with lists for tuples, as JSON and YAML hold it."""
    if isinstance(value, dict):
        return {str(key): as_plain(each) for key, each in value.items()}
    return [as_plain(each) for each in value] if isinstance(value, list | tuple) else value
