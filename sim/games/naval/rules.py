"""A set of naval rules: what follows from its keys, and the checks that it must pass as a whole."""

from typing import Annotated, Any

from pydantic import Field

from ballast.configs import FOLDER
from ballast.sim.errors import InputError, unknown
from ballast.sim.games.naval.doubts import doubts
from ballast.sim.games.naval.islands import Chart, Islands, Place, read_chart
from ballast.sim.games.naval.keys import BoardRules, Combat, Flight, House, Limits, Missile, Squadron, Torpedo, Turn
from ballast.sim.games.naval.kinds import MAX_KINDS, MAX_PIECES, STANDARD_PIECES, Fort, Mine, Ship, Side, SideCount
from ballast.sim.keys.params import Each, Rules
from ballast.sim.keys.values import fold

_MAP = Islands(
    "map", FOLDER / "seas", one_line=r"[.#]+", optional=True, label="map",
    meaning="The islands, drawn as # in a sea of dots. It gives the board its size.",
)  # fmt: skip
_KINDS = Each("KIND", Ship, special={"fort": Fort, "mine": Mine})


def _standard_pieces() -> dict[str, Any]:
    return dict(STANDARD_PIECES)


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
        """A map's size replaces the board's, so that a file with every key written out can take another map."""
        if self.map:
            sized = self.board.model_copy(update={"width": self.chart().width, "height": self.chart().height})
            vars(self).update(board=sized, _given_board=self.board)  # the class is frozen

    def given_board(self) -> BoardRules:
        """As it was before a map sized it."""
        board: BoardRules = vars(self).get("_given_board", self.board)
        return board

    def chart(self) -> Chart:
        return read_chart(self.map) if self.map else Chart(self.board.width, self.board.height)

    def room(self, side: int) -> int:
        """The cells that a side (from 0) may set up on."""
        return len(self.chart().home(side, self.board.home_rows))

    def ships(self) -> dict[str, Ship]:
        return {name: kind for name, kind in self.pieces.items() if isinstance(kind, Ship)}

    def fleet(self, side: int) -> dict[str, int]:
        """How many of each kind a side (from 0) starts with, in the order of `pieces`."""
        own = {fold(name): count for name, count in self.own_counts(side).items()}
        return {name: own.get(fold(name), kind.count) if own else kind.count for name, kind in self.pieces.items()}

    def in_play(self) -> list[str]:
        """The kinds of which either side has any."""
        first, second = self.fleet(0), self.fleet(1)
        return [name for name in self.pieces if first[name] or second[name]]

    def afloat(self) -> dict[str, Ship]:
        """The kinds of ship that are in play."""
        in_play = self.in_play()
        return {name: ship for name, ship in self.ships().items() if name in in_play}

    def any_ship(self, ability: str) -> bool:
        return any(getattr(ship, ability) for ship in self.afloat().values())

    def has_equal_fleets(self) -> bool:
        return self.fleet(0) == self.fleet(1)

    def is_even(self) -> bool:
        return self.has_equal_fleets() and self.chart().is_even

    def strait(self) -> list[Place]:
        """The column and row of each of its cells, if there is one. Islands are no part of it."""
        islands = self.chart().islands
        return [place for place in self.middle() if place not in islands]

    def middle(self) -> list[Place]:
        """Where the strait lies, if there is one. It looks the same from both seats."""
        width, height = self.board.width, self.board.height
        shore = max(0, width - self.house.strait_width) // 2
        rows = range((height - 1) // 2, height // 2 + 1) if self.house.strait_turns else ()
        return [(column, row) for row in rows for column in range(shore, width - shore)]

    def resolved(self) -> dict[str, Any]:
        values: dict[str, Any] = {} if self.map else {"map": "open sea"}
        for side in range(2):
            spelled = {fold(name): name for name in self._own_pieces(side)}
            given = {fold(name) for name in self.own_counts(side)}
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
        return doubts(self)

    def _check_board(self) -> None:
        board = self.board
        if board.home_rows > board.height // 2:
            height = f"a map of {board.height} rows" if self.map else f"board.height {board.height}"
            raise InputError(
                f"board.home_rows cannot be {board.home_rows}: with {height} it takes "
                f"at most {board.height // 2}, half the height."
            )
        if self.map:
            self.chart().check(board.home_rows, self.middle())

    def _own_pieces(self, side: int) -> dict[str, SideCount]:
        return self.sides[str(side + 1)].pieces if str(side + 1) in self.sides else {}

    def own_counts(self, side: int) -> dict[str, int]:
        return {name: entry.count for name, entry in self._own_pieces(side).items() if entry.count is not None}

    def _check_own_counts(self, side: int) -> None:
        kinds = {fold(name) for name in self.pieces}
        for name, count in self.own_counts(side).items():
            key = f"sides.{side + 1}.pieces.{name}.count"
            if fold(name) not in kinds:
                raise InputError(f"{key}: {unknown('kind', name, self.pieces)}")
            if fold(name) == "fort" and count != 1:
                raise InputError(f"{key} cannot be {count}: it takes only 1.")

    def _check_fleet(self, side: int) -> None:
        fleet, board = self.fleet(side), self.board
        keys = "pieces.KIND.count" + (f" and sides.{side + 1}.pieces.KIND.count" if self.own_counts(side) else "")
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
