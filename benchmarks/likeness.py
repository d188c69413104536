"""How often the bot that made 30 records is picked from a game's levels and styles. The records are test data.

python -m benchmarks.likeness [--seeds N] [--first-seed N] [--report] [GAME…]
"""

import argparse
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from ballast.sim.table_record import RECORDS, read_table_record, records_in
from ballast.strategies.catalogue import GAMES, Origin, find_roster
from ballast.strategies.review.likeness import nearest_bots
from benchmarks.common import BALLAST, print_table, share
from benchmarks.posing import posed

GAMES_IN_A_SET = 30


def write_records(folder: Path, game: str, bot: str, seed: int) -> None:
    (folder / RECORDS).mkdir()
    for number in range(GAMES_IN_A_SET):
        record = posed(Origin(game), [bot], seed * GAMES_IN_A_SET + number)
        (folder / RECORDS / f"{number:02}.json").write_text(record.text(), encoding="utf-8")


def picked(folder: Path, game: str, seed: int) -> str:
    records = [read_table_record(path) for path in records_in(folder)]
    return nearest_bots(Origin(game), records, seed=seed).candidates[0].spec


def picked_by_report(folder: Path, game: str, seed: int) -> str:
    line = [*BALLAST, "playtests", game, str(folder), "--out", str(folder / "run")]
    subprocess.run(line, check=True, capture_output=True)
    summary = json.loads((folder / "run" / "summary.json").read_text(encoding="utf-8"))
    return str(summary["playtests"]["nearest"]["bot"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--bots", nargs="+", help="in place of all the levels and styles")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--report", action="store_true", help="read the pick from the summary of `ballast playtests`")
    asked = parser.parse_args()
    pick, picks = picked_by_report if asked.report else picked, defaultdict(list)
    for seed in range(asked.first_seed, asked.first_seed + asked.seeds):
        for game in asked.games:
            roster = find_roster(game)
            for bot in asked.bots or (*roster.levels, *roster.styles):
                with tempfile.TemporaryDirectory() as folder:
                    write_records(Path(folder), game, bot, seed)
                    picks[game, bot].append(pick(Path(folder), game, seed))
                print(f"seed {seed}, {game}, {bot}: {picks[game, bot][-1]}", flush=True)
    rows = [
        (game, bot, f"{each.count(bot)} of {len(each)}", ", ".join(other for other in each if other != bot))
        for (game, bot), each in picks.items()
    ]
    hits, sets = sum(each.count(bot) for (_, bot), each in picks.items()), sum(map(len, picks.values()))
    print_table(("Game", "Bot", "Picked", "Taken for"), [*rows, ("all", f"{hits} of {sets}", share(hits, sets), "")])


if __name__ == "__main__":
    main()
