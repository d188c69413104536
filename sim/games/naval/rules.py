"""The naval game's parameters, and the checks that a rule set must pass as a whole."""

from typing import Annotated, Any

from pydantic import Field

from ballast.configs import FOLDER
from ballast.sim.errors import InputError, nearest, unknown
from ballast.sim.games.naval.islands import Chart, Islands, Place, read_chart
from ballast.sim.keys.params import Each, Rules, Section
from ballast.sim.keys.values import Choice, Switch, Whole, fold
from ballast.sim.protocol import MAX_BOARD

MAX_KINDS = 16
MAX_PIECES = 128
MAX_SPEED = 3
MAX_COUNT = MAX_PIECES - 1

SUMMING = ("same_type", "mixed", "none")
TIES = ("both", "none", "attacker_wins", "defender_wins")

_SIZES = {"width": "columns", "height": "rows"}
_COUNTED = "How many each side has, unless it has a count of its own."
_MAP = Islands(
    "map", FOLDER / "seas", one_line=r"[.#]+", optional=True, label="map",
    meaning="The islands, drawn as # in a sea of dots. It gives the board its size.",
)  # fmt: skip


class BoardRules(Section):
    width: Annotated[int, Whole(2, MAX_BOARD, label="board width", meaning="Columns.")] = 20
    height: Annotated[int, Whole(2, MAX_BOARD, label="board height", meaning="Rows.")] = 15
    home_rows: Annotated[
        int, Whole(1, MAX_BOARD // 2, label="home rows", meaning="Rows that a side sets up in; at most half of all.")
    ] = 5


class Fort(Section):
    count: Annotated[int, Whole(1, 1, label="number of forts", meaning="Each side has one.")] = 1


class Mine(Section):
    count: Annotated[int, Whole(0, MAX_COUNT, label="number of mines", meaning=_COUNTED)] = 6


class Ship(Section):
    count: Annotated[int, Whole(0, MAX_COUNT, label="{0} count", meaning=_COUNTED)] = 0
    power: Annotated[int, Whole(0, 1_000_000, label="{0} power", meaning="What it adds to its group in a fight.")] = 1
    speed: Annotated[int, Whole(1, MAX_SPEED, label="{0} speed", meaning="The most steps in one move.")] = 1
    torpedoes: Annotated[int, Whole(0, 99, label="torpedoes per {0}", meaning="Torpedoes that it starts with.")] = 0
    missiles: Annotated[int, Whole(0, 99, label="missiles per {0}", meaning="Missiles that it starts with.")] = 0
    flights: Annotated[int, Whole(0, 99, label="flights per {0}", meaning="Scouting flights that it starts with.")] = 0
    squadron: Annotated[bool, Switch(label="{0} in squadrons", meaning="It may fight in a group.")] = False
    sweeps: Annotated[bool, Switch(label="mine sweeping by {0}", meaning="It survives asking a mine.")] = False
    tows: Annotated[bool, Switch(label="mine towing by {0}", meaning="Friendly mines may move around it.")] = False
    armour: Annotated[bool, Switch(label="{0} armour", meaning="A torpedo does not sink it.")] = False
    explodes: Annotated[
        bool, Switch(label="{0} blowing up when asked", meaning="When it is asked, it and the asker both sink.")
    ] = False


STANDARD_PIECES: dict[str, dict[str, Any]] = {
    "fort": {},
    "mine": {},
    "battleship": {"count": 2, "power": 27, "squadron": True},
    "cruiser": {"count": 4, "power": 18, "squadron": True},
    "destroyer": {"count": 6, "power": 12, "squadron": True},
    "guard": {"count": 6, "power": 8, "squadron": True},
    "torpedo_boat": {"count": 4, "power": 5, "speed": 2, "torpedoes": 1},
    "minesweeper": {"count": 5, "power": 4, "sweeps": True},
    "submarine": {"count": 3, "power": 3, "torpedoes": 2},
    "nuclear_submarine": {"power": 3, "missiles": 1},
    "minelayer": {"power": 3, "tows": True},
    "carrier": {"power": 6, "flights": 3},
}


_KINDS = Each("KIND", Ship, special={"fort": Fort, "mine": Mine})


def _standard_pieces() -> dict[str, Any]:
    return dict(STANDARD_PIECES)


class SideCount(Section):
    count: Annotated[
        int | None,
        Whole(0, MAX_COUNT, optional=True, label="side {0}'s {1} count", meaning="Replaces the count for one side."),
    ] = None


class Side(Section):
    pieces: Annotated[dict[str, SideCount], Each("KIND", SideCount)] = Field(default_factory=dict)


class Squadron(Section):
    summing: Annotated[
        str, Choice(SUMMING, label="squadron summing", meaning="Who may add powers: one kind, any kinds, or nobody.")
    ] = "same_type"
    reach: Annotated[
        str,
        Choice(
            ("neighbours", "chain"),
            label="squadron reach",
            meaning="A ship joins from beside the group's first ship, or from beside any of its ships.",
            ruling=True,
        ),
    ] = "neighbours"
    max_size: Annotated[
        int, Whole(1, MAX_PIECES, label="largest squadron", meaning="The most ships in a group.", ruling=True)
    ] = 5


class Combat(Section):
    losses: Annotated[
        str,
        Choice(("group", "ship"), label="losses in a fight", meaning="The losing group sinks, or only its first ship."),
    ] = "group"
    tie: Annotated[
        str, Choice(TIES, label="tie rule", meaning="On equal sums both lose, neither, or one side wins.", ruling=True)
    ] = "both"
    direction: Annotated[
        str,
        Choice(
            ("any", "forward"),
            label="asking direction",
            meaning="A ship asks any way, or only towards the enemy's back row.",
            ruling=True,
        ),
    ] = "any"


class Turn(Section):
    move_and_attack: Annotated[
        bool, Switch(label="attacking after a move", meaning="A move may be followed by an attack.", ruling=True)
    ] = True


class Torpedo(Section):
    range: Annotated[int, Whole(1, MAX_BOARD - 1, label="torpedo range", meaning="Cells that a torpedo runs.")] = 4
    sinks_mines: Annotated[
        bool, Switch(label="torpedoes sinking mines", meaning="A torpedo removes a mine that it hits.", ruling=True)
    ] = False


class Missile(Section):
    range: Annotated[int, Whole(1, MAX_BOARD - 1, label="missile range", meaning="Cells that a missile flies.")] = 4
    radius: Annotated[int, Whole(0, 3, label="blast radius", meaning="How far the blast spreads; 1 makes it 3×3.")] = 1
    destroys_fort: Annotated[
        bool, Switch(label="missiles destroying forts", meaning="A blast removes a fort too.", ruling=True)
    ] = False


class Flight(Section):
    range: Annotated[
        int, Whole(1, 2 * (MAX_BOARD - 1), label="flight range", meaning="Rows plus columns that a scout covers.")
    ] = 6


class Limits(Section):
    turns: Annotated[
        int, Whole(1, 1_000_000, label="turn limit", meaning="Turns after which a game is left unfinished.")
    ] = 3000
    quiet_turns: Annotated[
        int, Whole(1, 1_000_000, label="quiet-turn limit", meaning="Turns without a loss that leave it unfinished.")
    ] = 300


class House(Section):
    """Rules of our own against waiting. They are no rulings: the game is whole without them, and they start off."""

    quiet_turns: Annotated[
        int | None,
        Whole(
            1,
            1_000_000,
            optional=True,
            label="quiet turns before a verdict",
            meaning="A house rule of ours. After so many turns without a loss, the side with more afloat wins.",
        ),
    ] = None
    strait_turns: Annotated[
        int | None,
        Whole(
            1,
            1_000_000,
            optional=True,
            label="turns to hold the strait",
            meaning="A house rule of ours. A side wins by holding the middle of the sea for so many turns in a row.",
        ),
    ] = None
    strait_width: Annotated[
        int,
        Whole(
            1,
            MAX_BOARD,
            label="strait width",
            meaning="A house rule of ours. Columns of the strait, if there is one; one more if that centres it.",
        ),
    ] = 4


class NavalRules(Rules):
    board: BoardRules = BoardRules()
    map: Annotated[str | None, _MAP] = None
    pieces: Annotated[dict[str, Fort | Mine | Ship], _KINDS] = Field(default_factory=_standard_pieces)
    sides: Annotated[dict[str, Side], Each("N", Side, names=("1", "2"))] = Field(default_factory=dict)
    squadron: Squadron = Squadron()
    combat: Combat = Combat()
    turn: Turn = Turn()
    torpedo: Torpedo = Torpedo()
    missile: Missile = Missile()
    flight: Flight = Flight()
    limits: Limits = Limits()
    house: House = House()

    def model_post_init(self, _context: Any) -> None:
        """A map's width and height take the place of the default ones. `check` refuses any others."""
        if self.map:
            chart, default = self.chart(), BoardRules()
            sizes = {key: getattr(chart, key) for key in _SIZES if getattr(self.board, key) == getattr(default, key)}
            vars(self)["board"] = self.board.model_copy(update=sizes)  # the class is frozen

    def chart(self) -> Chart:
        return read_chart(self.map) if self.map else Chart(self.board.width, self.board.height)

    def room(self, side: int) -> int:
        """The cells that a side (from 0) may set up on."""
        return len(self.chart().home(side, self.board.home_rows))

    def ships(self) -> dict[str, Ship]:
        return {name: kind for name, kind in self.pieces.items() if isinstance(kind, Ship)}

    def fleet(self, side: int) -> dict[str, int]:
        """How many of each kind a side (from 0) starts with, in the order of `pieces`."""
        own = {fold(name): count for name, count in self._own_counts(side).items()}
        return {name: own.get(fold(name), kind.count) if own else kind.count for name, kind in self.pieces.items()}

    def in_play(self) -> list[str]:
        """The kinds of which either side has any."""
        first, second = self.fleet(0), self.fleet(1)
        return [name for name in self.pieces if first[name] or second[name]]

    def has_equal_fleets(self) -> bool:
        return self.fleet(0) == self.fleet(1)

    def is_even(self) -> bool:
        return self.has_equal_fleets() and self.chart().is_even

    def strait(self) -> list[Place]:
        """The column and row of each of its cells, if there is one. Islands are no part of it."""
        islands = self.chart().islands
        return [place for place in self._middle() if place not in islands]

    def _middle(self) -> list[Place]:
        """Where the strait lies, if there is one. It looks the same from both seats."""
        width, height = self.board.width, self.board.height
        shore = max(0, width - self.house.strait_width) // 2
        rows = range((height - 1) // 2, height // 2 + 1) if self.house.strait_turns else ()
        return [(column, row) for row in rows for column in range(shore, width - shore)]

    def resolved(self) -> dict[str, Any]:
        values: dict[str, Any] = {} if self.map else {"map": "open sea"}
        for side in range(2):
            spelled = {fold(name): name for name in self._own_pieces(side)}
            given = {fold(name) for name in self._own_counts(side)}
            for name, count in self.fleet(side).items():
                if fold(name) not in given:
                    values[f"sides.{side + 1}.pieces.{spelled.get(fold(name), name)}.count"] = count
        return values

    def check(self) -> None:
        if len(self.pieces) > MAX_KINDS:
            raise InputError(
                f"pieces.{list(self.pieces)[MAX_KINDS]} is one kind too many: pieces has {len(self.pieces)} kinds "
                f"and takes at most {MAX_KINDS}, the {len(STANDARD_PIECES)} standard ones included."
            )
        self._check_board()
        for side in range(2):
            self._check_own_counts(side)
            self._check_fleet(side)

    def warnings(self) -> list[str]:
        notes = []
        in_play = self.in_play()
        for name, ship in self.ships().items():
            if name not in in_play and name not in STANDARD_PIECES:
                guess = nearest(name, STANDARD_PIECES, cutoff=0.6)
                advice = f"Did you mean '{guess}'?" if guess else f"Set {self._count_key(name)}."
                notes.append(f"pieces.{name} is a new kind of ship, but neither side has any. {advice}")
            elif name not in STANDARD_PIECES and (guess := nearest(name, STANDARD_PIECES, cutoff=0.8)):
                notes.append(f"pieces.{name} is a new kind of ship, of power {ship.power:,}. Did you mean '{guess}'?")
            elif name not in in_play and ship != Ship(**{**STANDARD_PIECES[name], "count": ship.count}):
                notes.append(f"pieces.{name} is changed, but neither side has any. Set {self._count_key(name)}.")
        afloat = [ship for name, ship in self.ships().items() if name in in_play]
        if self.missile != Missile() and not any(ship.missiles for ship in afloat):
            key = self._arming_key("nuclear_submarine", "missiles")
            notes.append(f"The missile rules are changed, but no ship has missiles. Set {key}.")
        if self.flight != Flight() and not any(ship.flights for ship in afloat):
            key = self._arming_key("carrier", "flights")
            notes.append(f"flight.range is changed, but no ship has flights. Set {key}.")
        if self.map:
            notes += self.chart().warnings(self.board.home_rows, self._middle(), self.combat.direction == "forward")
        if any(ship.armour for ship in afloat) and not any(ship.torpedoes for ship in afloat):
            key = self._arming_key("submarine", "torpedoes")
            notes.append(f"Armour stops only torpedoes, and no ship has any. Set {key}.")
        return notes + self._overpowered() + self._idle_house_rules()

    def _check_board(self) -> None:
        board, chart = self.board, self.chart()
        for key, lines in _SIZES.items():
            if (given := getattr(board, key)) != (drawn := getattr(chart, key)):
                raise InputError(
                    f"board.{key} cannot be {given}: the map has {drawn} {lines}, and it gives the board its size. "
                    f"Leave board.{key} out, or set it to {drawn}."
                )
        if board.home_rows > board.height // 2:
            height = f"a map of {board.height} rows" if self.map else f"board.height {board.height}"
            raise InputError(
                f"board.home_rows cannot be {board.home_rows}: with {height} it takes "
                f"at most {board.height // 2}, half the height."
            )
        if self.map:
            chart.check(board.home_rows, self._middle())

    def _idle_house_rules(self) -> list[str]:
        house, limits, notes = self.house, self.limits, []
        if house.strait_width != House().strait_width and not house.strait_turns:
            notes.append("house.strait_width is changed, but there is no strait. Set house.strait_turns.")
        waits = [
            ("quiet_turns", house.quiet_turns, "quiet_turns", limits.quiet_turns),
            ("quiet_turns", house.quiet_turns, "turns", limits.turns),
            ("strait_turns", house.strait_turns, "turns", limits.turns),
        ]
        return notes + [
            f"house.{key} is {turns:,}, but limits.{limit} stops a game at {most:,}, so it decides none."
            for key, turns, limit, most in waits
            if turns and turns > most
        ]

    def _count_key(self, name: str) -> str:
        """A key that brings a kind into play. The common count does not, if each side has one of its own."""
        replaced = all(fold(name) in map(fold, self._own_counts(side)) for side in range(2))
        return f"{'sides.N.' if replaced else ''}pieces.{name}.count"

    def _arming_key(self, name: str, weapon: str) -> str:
        return f"pieces.{name}.{weapon}" if name in self.in_play() else self._count_key(name)

    def _overpowered(self) -> list[str]:
        """The kinds that outweigh all the other ships of a fleet that they meet."""
        ships, even, notes = self.ships(), self.has_equal_fleets(), []
        for side in range(1 if even else 2):
            own, enemy = self.fleet(side), self.fleet(1 - side)
            whose = "a fleet" if even else f"side {2 - side}"
            total = sum(enemy[name] * ship.power for name, ship in ships.items())
            for name, ship in ships.items():
                if own[name] and ship.power > (others := total - enemy[name] * ship.power) > 0:
                    notes.append(
                        f"pieces.{name}.power is {ship.power:,}, more than all of {whose}’s other ships together "
                        f"({others:,}), so no squadron of them can beat it."
                    )
        return notes

    def _own_pieces(self, side: int) -> dict[str, SideCount]:
        return self.sides[str(side + 1)].pieces if str(side + 1) in self.sides else {}

    def _own_counts(self, side: int) -> dict[str, int]:
        return {name: entry.count for name, entry in self._own_pieces(side).items() if entry.count is not None}

    def _check_own_counts(self, side: int) -> None:
        kinds = {fold(name) for name in self.pieces}
        for name, count in self._own_counts(side).items():
            key = f"sides.{side + 1}.pieces.{name}.count"
            if fold(name) not in kinds:
                raise InputError(f"{key}: {unknown('kind', name, self.pieces)}")
            if fold(name) == "fort" and count != 1:
                raise InputError(f"{key} cannot be {count}: it takes only 1.")

    def _check_fleet(self, side: int) -> None:
        fleet, board = self.fleet(side), self.board
        keys = "pieces.KIND.count" + (f" and sides.{side + 1}.pieces.KIND.count" if self._own_counts(side) else "")
        whose = "each side" if self.has_equal_fleets() else f"side {side + 1}"
        total, room = sum(fleet.values()), self.room(side)
        if not any(fleet[name] for name in self.ships()):
            raise InputError(f"The counts ({keys}) give {whose} 0 ships: it needs at least one.")
        if total > MAX_PIECES:
            raise InputError(f"The counts ({keys}) give {whose} {total} pieces: it may have at most {MAX_PIECES}.")
        if total > room and self.map:
            raise InputError(
                f"The fleet does not fit: the counts ({keys}) give side {side + 1} {total} pieces, but with "
                f"board.home_rows {board.home_rows} the map leaves it {room} cells of sea to set up on."
            )
        if total > room:
            raise InputError(
                f"The fleet does not fit: the counts ({keys}) give {whose} {total} pieces, but board.width "
                f"{board.width} × board.home_rows {board.home_rows} holds at most {room}."
            )
