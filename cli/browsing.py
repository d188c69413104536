"""What `games` and `replay` print."""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from rich.text import Text

from ballast.cli.terminal import print_board, print_table, say, warn
from ballast.experiments.results.lookup import find_games, find_replay
from ballast.experiments.results.replays import Replay
from ballast.experiments.results.results import Results
from ballast.experiments.studies.grid import describe
from ballast.sim.engine.narration import apply_and_tell


def print_games(folder: Path, where: Sequence[str], sort: str | None, ascending: bool, top: str) -> None:
    results = Results(folder)
    games, count = find_games(results, where, sort, ascending, top)
    names = [describe(cell["params"]) for cell in results.summary["cells"]]
    rows = [(*row, names[row[1]] if row[1] < len(names) else "") for row in games.rows()]
    print_table([*games.columns, "rules" if any(names) else ""], rows)
    say(f"{len(games):,} of {count:,} games. To see one: ballast replay {folder} ID", "dim", errors=True)


def print_replay(folder: Path, game_id: str, as_json: bool, html: Path | None, boards: bool) -> None:
    with redirect_stdout(sys.stderr):  # what a user's bot prints is no part of the record
        replay = find_replay(Results(folder), game_id, warn)
    if html:
        from ballast.reports.viewer import write_viewer  # slow to import

        title = f"Game {game_id} of {folder.resolve().name}"
        write_viewer(html, replay.playback(), title, dict(replay.start().game.reasons))
        say(f"Viewer: {html}", errors=as_json)
    if as_json:
        print(json.dumps(replay.record()))
    elif not html:
        _print_turns(replay, boards)


def _print_turns(replay: Replay, boards: bool) -> None:
    match = replay.start()
    game, board = match.game, match.game.board(replay.rules)
    seats = ", ".join(f"side {side} is {bot}" for side, bot in enumerate(replay.bots, 1))
    say(f"{game.title}: {seats}. Side {replay.first + 1} starts.", "bold")
    print_board(board, match.scene(None))
    spelled: list[str] = []
    for action in replay.actions:
        side, turns = match.player, match.turns
        (account,) = apply_and_tell(match, action, [None])
        text, hands_over = account.text if account else "", match.player != side or match.turns != turns
        if not text:
            spelled.append(match.spell(action))
        if spelled and (text or hands_over):
            say(f"{turns + 1:>4}  side {side + 1}: {', '.join(spelled)}")
            spelled = []
        if text:
            say(Text.assemble(f"{turns + 1:>4}  {text}  ", (f"[{match.spell(action)}]", "dim")))
        if boards and hands_over and match.result() is None:
            print_board(board, match.scene(None))
    print_board(board, match.scene(None))
    result = replay.result
    outcome = f"Side {result['winner']} wins" if result["winner"] else result["outcome"].capitalize()
    say(f"{outcome} after {result['turns']:,} turns ({result['reason']}): {game.reasons[result['reason']]}", "bold")
