"""A record that has been followed to its end, ready to be told action by action or drawn as frames."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.narration import Account, apply_and_tell
from ballast.sim.engine.starting import new_match
from ballast.sim.errors import InputError
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.keys.sides import FACTIONS, factions_of
from ballast.sim.record import CHANGED, GameRecord
from ballast.sim.scene import Face, Group, Scene, Token
from ballast.strategies.catalogue import Origin, find_game


@dataclass(frozen=True)
class Replay:
    game: Origin
    rules: Rules
    seed: int
    first: int  # from 0
    bots: tuple[str, ...]  # by side
    actions: tuple[Any, ...]
    result: dict[str, Any]

    @classmethod
    def of(cls, game: Origin, record: GameRecord, players: Iterable[str]) -> "Replay":
        """Raises InputError unless the record's actions still make the game that it tells of."""
        match, actions = record.follow(find_game(game))
        return cls(game, match.rules, record.seed, record.first - 1, tuple(players), tuple(actions), record.result)

    @property
    def starter(self) -> int | None:
        """From 1, in a game that has one."""
        return self.first + 1 if find_game(self.game).has_starter else None

    def start(self) -> AnyMatch:
        return new_match(find_game(self.game), self.rules, self.seed, self.first)

    def record(self) -> dict[str, Any]:
        """What `new_game` needs to reach the same result. The factions that were dealt are among its rules."""
        match = self.start()
        return {
            "game": self.game.name,
            **({} if match.game.version == 1 else {"version": match.game.version}),
            "rules": to_tree(self.rules),
            "seed": self.seed,
            "first": self.first + 1,
            "actions": [match.spell(action) for action in self.actions],
            "result": self.result,
        }

    def playback(self, turns: int | None = None) -> dict[str, Any]:
        """The game as frames to draw, or only its first turns.

        Each frame holds what changed and what was told, for each view: from above, then by side. Raises InputError
        if the game fails or goes otherwise this time.
        """
        try:
            match, writer = self.start(), _FrameWriter(len(self.bots))
            frames = [writer.frame(match, None, None)]
            for number, action in enumerate(self.actions, 1):
                if turns is not None and match.turns >= turns:
                    break
                if action not in match.legal():
                    raise InputError(f"its action {number:,} is no longer legal. {CHANGED}")
                frames.append(writer.play(match, action))
            if len(frames) > len(self.actions) and (match.result() or {}) != (self.result or {}):
                raise InputError(f"its actions now end it otherwise. {CHANGED}")
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"the game’s code failed. {explain(error, self.game.name)}") from None
        return {
            "bots": self.bots,
            "first": self.starter,
            "result": self.result,
            "teams": match.scoring.written_teams,
            "factions": list(getattr(self.rules, FACTIONS)) if factions_of(type(self.rules)) else None,
            "cut": len(frames) <= len(self.actions),
            "board": asdict(match.game.board(self.rules)),
            "tokens": list(writer.tokens),
            "texts": list(writer.texts),
            "accounts": list(writer.accounts),
            **({"faces": list(writer.faces), "groups": list(writer.groups)} if writer.groups else {}),
            "frames": frames,
        }


class _FrameWriter:
    """Frames name tokens, notes, accounts and groups by number, as groups do faces, in the order of first use."""

    def __init__(self, sides: int) -> None:
        self.viewers = [None, *range(sides)]
        self.tokens: dict[Token, int] = {}
        self.texts: dict[str, int] = {}
        self.accounts: dict[Account, int] = {}
        self.faces: dict[Face, int] = {}
        self.groups: dict[tuple[Any, ...], int] = {}
        self._shown = [Scene(()) for _ in self.viewers]
        self._on_board = [set[Token]() for _ in self.viewers]

    def play(self, match: AnyMatch, action: Any) -> dict[str, Any]:
        side, accounts = match.player + 1, apply_and_tell(match, action, self.viewers)
        told = [each and self.accounts.setdefault(each, len(self.accounts)) for each in accounts]
        frame = self.frame(match, side, match.spell(action))
        return frame | {"told": told} if any(accounts) else frame

    def frame(self, match: AnyMatch, side: int | None, action: str | None) -> dict[str, Any]:
        standing = [round(match.standing(each), 3) for each in range(len(self.viewers) - 1)]
        views, laid = [], []
        for index, viewer in enumerate(self.viewers):
            now, before = match.scene(viewer), self._shown[index]
            laid.append([self._number(group) for group in now.groups if group not in before.groups])
            come, gone = ([], []) if now.tokens == before.tokens else self._moved(index, now.tokens)
            views.append([come, gone, None if now.notes == before.notes else _numbered(self.texts, now.notes)])
            self._shown[index] = now
        frame = {"side": side, "action": action, "turn": match.turns, "standing": standing, "views": views}
        return frame | {"laid": laid} if any(laid) else frame

    def _number(self, group: Group) -> int:
        faces = tuple(_numbered(self.faces, group.faces))
        return self.groups.setdefault((group.label, group.side, group.kind, faces, group.unseen), len(self.groups))

    def _moved(self, index: int, tokens: tuple[Token, ...]) -> tuple[list[int], list[int]]:
        """The tokens that have come into a view, and those that have gone."""
        old, new = self._on_board[index], set(tokens)
        self._on_board[index], come = new, new - old
        numbers = _numbered(self.tokens, sorted(come, key=tokens.index) if len(come) > 1 else come)
        return sorted(numbers), sorted(map(self.tokens.__getitem__, old - new))


def _numbered(known: dict[Any, int], items: Iterable[Any]) -> list[int]:
    return [known.setdefault(each, len(known)) for each in items]
