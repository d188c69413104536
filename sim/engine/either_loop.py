"""Playing games in the faster loop that can play them, and saying where a failure was."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled import Played, Player, Progress, engine_for
from ballast.sim.engine.compiled_loop import Unsound
from ballast.sim.engine.plain_loop import GameFailed, course, play_plainly
from ballast.sim.engine.watchdog import playing
from ballast.sim.errors import CodeFailed
from ballast.sim.game import AnyGame, Game
from ballast.sim.inputs.user_code import Stuck, explain, withheld_from
from ballast.sim.keys.params import Rules

_ONLY_ONCE = (
    "Played again by itself, that game {}. So something outlasts a game, as when a kernel writes past the end of an "
    "array, which `ballast check` looks for."
)
_AUDITED = "The audit forbade that, as it forbids each verb or card in turn to see what it is worth. "


@dataclass(frozen=True)
class Blame:
    """How a message speaks of some games."""

    file: str  # where an error names no line
    game: Callable[[int], str]  # such as "game 12", from its position among the fixtures
    is_audit: bool = False

    def failed(self, error: BaseException, position: int, actions: Sequence[str] | None = None) -> str:
        more = "" if actions is None else f", {course(actions)}"
        text = f"{explain(error, self.file).removesuffix('.')}. That was in {self.game(position)}{more}."
        if verbs := " and ".join(f"“{verb}”" for verb in withheld_from(error)):
            text += f" The rules allowed {verbs} there, but the bot was forbidden it. {_AUDITED * self.is_audit}"
            text += "A bot must choose from `legal`, whatever that lacks."
        return text


def play_in_either_loop(
    game: AnyGame[Any], rules: Rules, players: Sequence[Any], fixtures: Array, stop: Array | None, taped: bool,
    blame: Blame, leads: bool = True,
) -> Played:  # fmt: skip
    """In the compiled one where the game and all its players allow. A failure is always a `CodeFailed`."""
    progress = Progress()
    with playing(lambda: f"in {blame.game(progress.position())}"):
        if not (isinstance(game, Game) and all(isinstance(each, Player) for each in players)):
            try:
                return play_plainly(game, rules, players, fixtures, stop, taped, progress, leads)
            except GameFailed as failure:
                raise CodeFailed(blame.failed(failure.error, failure.position, failure.actions)) from None
        try:
            return engine_for(game).play(game.pack(rules), players, fixtures, stop, taped, progress)
        except Stuck as error:
            raise CodeFailed(blame.failed(error, progress.position())) from None
        except Exception as error:
            first, position = error, progress.position()
        try:  # The plain loop can say more of the same error. Its rows are never used.
            again = play_plainly(game, rules, players, fixtures[position:][:1], stop)
        except GameFailed as failure:
            if isinstance(first, Unsound | type(failure.error)):
                raise CodeFailed(blame.failed(failure.error, position, failure.actions)) from None
            otherwise = _ONLY_ONCE.format(f"failed in another way ({explain(failure.error, blame.file)})")
        else:
            otherwise = _ONLY_ONCE.format("did not fail") * len(again.rows)
        raise CodeFailed(f"{blame.failed(first, position)} {otherwise}".strip())
