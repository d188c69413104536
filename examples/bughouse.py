"""Bughouse chess, in plain Python on the `chess` library (pip install chess).

Sides 1 and 2 play on board a, and their partners, 3 and 4, on board b with the opposite colours. A captured piece goes
to the partner, who may drop it instead of moving. The first mate or fallen flag on either board ends the match.
Time is simulated: every move takes a random while, and the board whose player is ready first moves next.
"""

import copy
from random import Random
from typing import Annotated, Any, Self

import chess
import chess.variant
import numpy as np

import ballast
from ballast import Number, Switch, Whole

BOARDS = "ab"
TEAMS = [[1, 3], [2, 4]]
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 4, chess.QUEEN: 7, chess.KING: 0}


class BughouseRules(ballast.Rules):
    clock: Annotated[int, Whole(1, 3600, label="time on the clocks", meaning="Each player's seconds.")] = 180
    thinking: Annotated[float, Number(0.1, 60, label="time for a move", meaning="Its mean, in seconds.")] = 3.0
    drop_anywhere: Annotated[
        bool, Switch(ruling=True, label="freedom to drop", meaning="A pawn too may drop on the first or last rank.")
    ] = False

    def side_count(self) -> int:
        return 4

    def teams(self) -> list[list[int]]:
        return TEAMS


def team_of(side: int) -> list[int]:
    return TEAMS[(side - 1) % 2]


def board_of(action: str) -> int:
    return BOARDS.index(action.split()[1])


def cell_of(board: int, square: chess.Square) -> str:
    """In a replay, board a is on the left and board b on the right."""
    return ballast.cell_name(chess.square_file(square) + 9 * board, chess.square_rank(square))


class Bughouse(ballast.Position):
    """The side that starts has White, and its board is the first to move."""

    def __init__(self, rules: BughouseRules, first: int, random: Random) -> None:
        self.rules = rules
        self.seats = [(2, 1), (3, 4)] if first in (1, 4) else [(1, 2), (4, 3)]  # by board: Black, then White
        self.boards = [chess.variant.CrazyhouseBoard(), chess.variant.CrazyhouseBoard()]
        self.clocks = [[float(rules.clock)] * 2 for _ in BOARDS]  # by board and colour, as of `since`
        self.since = [0.0, 0.0]  # when each board's running clock was last read
        ready = sorted(self.pause(random) for _ in BOARDS)
        self.ready = ready if first <= 2 else ready[::-1]  # when each board's player will next act
        self.pass_time()

    def pause(self, random: Random) -> float:
        return self.rules.thinking * random.uniform(0.2, 1.8)

    def side_of(self, board: int, colour: chess.Color) -> int:
        return self.seats[board][colour]

    def pass_time(self) -> None:
        """Run the clocks to the next action, unless a flag falls before it."""
        falls = [self.since[index] + self.clocks[index][board.turn] for index, board in enumerate(self.boards)]
        now = min(*self.ready, *falls)
        for index, board in enumerate(self.boards):
            self.clocks[index][board.turn] -= now - self.since[index]
        self.since = [now, now]
        self.active = falls.index(now) if now in falls else self.ready.index(now)
        self.player = self.side_of(self.active, self.boards[self.active].turn)
        if now in falls:
            self.finish(team_of(self.player + 1), "time")

    def moves(self, board: chess.variant.CrazyhouseBoard) -> list[chess.Move]:
        moves = list(board.legal_moves)
        if self.rules.drop_anywhere and board.pockets[board.turn].count(chess.PAWN):
            moves += [chess.Move(at, at, drop=chess.PAWN) for at in board.legal_drop_squares() & chess.BB_BACKRANKS]
        return moves

    def legal(self) -> list[str]:
        """A player with no move must wait for the partner to send a piece."""
        name, moves = BOARDS[self.active], self.moves(self.boards[self.active])
        return [f"{'drop' if move.drop else 'move'} {name} {move.uci()}" for move in moves] or [f"wait {name}"]

    def play(self, action: str, random: Random) -> None:
        board, other = self.boards[self.active], self.boards[1 - self.active]
        if not action.startswith("wait"):
            move, mover = chess.Move.from_uci(action.split()[2]), board.turn
            held = {kind: board.pockets[mover].count(kind) for kind in VALUES}
            board.push(move)
            board.clear_stack()
            self.counts["drops"] += bool(move.drop)
            for kind in VALUES:  # the library hands a capture to its taker, as in crazyhouse
                if board.pockets[mover].count(kind) > held[kind]:
                    board.pockets[mover].remove(kind)
                    other.pockets[not mover].add(kind)
            self.turns += 1
            # A check that a dropped piece could block is no mate, as the partner may yet send one.
            if board.is_check() and not self.moves(board) and not board.legal_drop_squares():
                self.finish(team_of(self.player), "mate")
                return
        self.ready[self.active] += self.pause(random)
        self.pass_time()

    def view(self, side: int) -> dict[str, Any]:
        clocks = [{"white": each[chess.WHITE], "black": each[chess.BLACK]} for each in self.clocks]
        seats = [{"white": white, "black": black} for black, white in self.seats]
        return {"boards": [board.fen() for board in self.boards], "clocks": clocks, "seats": seats}

    def standing(self, side: int) -> float:
        lead = sum(
            value * (board.pieces_mask(kind, colour).bit_count() + board.pockets[colour].count(kind))
            * (1 if self.side_of(index, colour) in team_of(side) else -1)
            for index, board in enumerate(self.boards) for colour in chess.COLORS for kind, value in VALUES.items()
        )  # fmt: skip
        return min(1.0, max(0.0, 0.5 + lead / 120))

    def imagine(self, side: int, random: Random) -> Self:
        """Nobody knows how long the player on the other board will think."""
        twin = copy.deepcopy(self, {id(self.rules): self.rules})
        twin.ready[1 - self.active] = self.since[0] + self.pause(random) * random.random()
        return twin

    def scene(self, viewer: int | None) -> ballast.Scene:
        tokens, notes = [], []
        for index, board in enumerate(self.boards):
            for square, piece in board.piece_map().items():
                side, name = self.side_of(index, piece.color), chess.piece_name(piece.piece_type)
                tokens.append(ballast.Token(cell_of(index, square), side, piece.symbol().upper(), name))
            for colour in chess.COLORS:
                pocket, clock = str(board.pockets[colour]).upper() or "nothing", self.clocks[index][colour]
                notes.append(f"Board {BOARDS[index]}, {chess.COLOR_NAMES[colour]}: {clock:.0f} s, holds {pocket}.")
        return ballast.Scene(tuple(tokens), tuple(notes))


def narrate(
    before: Bughouse, action: str, after: Bughouse, viewer: int | None, rules: BughouseRules
) -> str | tuple[str, list[tuple[str, str]]]:
    """Squares go by the names that the replay's one wide board gives them."""
    index, board = before.active, before.boards[before.active]
    who = f"On board {BOARDS[index]}, side {before.player}"
    if action.startswith("wait"):
        return f"{who} has no move and waits for a piece."
    move = chess.Move.from_uci(action.split()[2])
    start, end = cell_of(index, move.from_square), cell_of(index, move.to_square)
    check = ", with check" * after.boards[index].is_check()
    if move.drop:
        return f"{who} drops a {chess.piece_name(move.drop)} on {end}{check}."
    if board.is_castling(move):
        return f"{who} castles{check}."
    piece = f"{who}’s {chess.piece_name(board.piece_type_at(move.from_square))}"
    promotion = f" and becomes a {chess.piece_name(move.promotion)}" if move.promotion else ""
    if not board.is_capture(move):
        return f"{piece} moves from {start} to {end}{promotion}{check}."
    taken = board.piece_type_at(move.to_square)
    what = f"a {chess.piece_name(taken)} on {end}" if taken else "a pawn in passing"
    return f"{piece} takes {what}{promotion}{check}.", [(start, end)]


def heuristic(view: dict[str, Any], legal: list[str], random: Random) -> str:
    """Takes the most valuable piece that it can, and otherwise plays at random."""
    board = chess.variant.CrazyhouseBoard(view["boards"][board_of(legal[0])])
    gains = [VALUES.get(board.piece_type_at(chess.Move.from_uci(each.split()[2]).to_square), 0) for each in legal]
    return random.choice([action for action, gain in zip(legal, gains, strict=True) if gain == max(gains)])


SQUARES = {
    ".": ballast.Terrain("light square", "#f3ead8"),
    ":": ballast.Terrain("dark square", "#d9c7a3"),
    "|": ballast.Terrain("between the boards", "#ffffff"),
}

GAME = ballast.PlainGame(
    name="bughouse",
    title="Bughouse chess",
    rules=BughouseRules,
    verbs=("move", "drop", "wait"),
    reasons={"mate": "A king was mated on one board.", "time": "A player ran out of time."},
    has_chance=True,
    hides=True,
    start=Bughouse,
    narrate=narrate,
    counts=ballast.layout(drops=np.int32),
    metrics=lambda rules: [ballast.Metric("pieces.dropped", "drops in a game", "On both boards.", ("drops",))],
    board=lambda rules: ballast.Board((".:.:.:.:|.:.:.:.:", ":.:.:.:.|:.:.:.:.") * 4, SQUARES),
)

BOTS = [heuristic]
