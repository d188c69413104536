"""How strong and how sound the bots are. Give a game's name, and section names to run only those.

The bots were developed on seeds below 1000, and these runs use another.
"""

import math
import sys
import tempfile
import warnings
from collections.abc import Iterator
from typing import Any

from joblib import cpu_count

import ballast
from ballast.experiments.statistics.estimates import wilson
from ballast.sim.params import parameters
from ballast.sim.values import Choice, Switch
from ballast.strategies.catalogue import bots_of, find_roster
from benchmarks.common import mark, print_table, seconds

SEED = 20_261
GAMES, SEARCH_GAMES, MIRROR_GAMES = 2000, 1000, 20_000
WAITS = {"turtle", "camper"}
MAPS = ("proving-ground", "crossroads", "open-base", "siege", "three-way")
REVERSED = {
    "battleship": 3,
    "cruiser": 4,
    "destroyer": 5,
    "guard": 8,
    "torpedo_boat": 12,
    "minesweeper": 18,
    "submarine": 27,
}
CHANGED: dict[str, dict[str, dict[str, Any]]] = {
    "naval": {
        "mixed squadrons": {"squadron.summing": "mixed"},
        "chained squadrons": {"squadron.reach": "chain"},
        "mixed and chained": {"squadron.summing": "mixed", "squadron.reach": "chain"},
        "reversed powers": {f"pieces.{kind}.power": power for kind, power in REVERSED.items()},
        "10×10, four home rows": {"board.width": 10, "board.height": 10, "board.home_rows": 4},
        "all optional ships": {f"pieces.{kind}.count": 1 for kind in ("nuclear_submarine", "minelayer", "carrier")},
    },
    "partial-turn": {
        "one unit": {"units": 1},
        "four units": {"units": 4},
        "reinforcements": {"reinforcements": True},
        "five fire cards": {"deck.fire": 5},
    },
}

Row = tuple[str, str, str, str]


def play(game: str, bots: list[str], games: int = GAMES, rules: dict[str, Any] | None = None) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as out, warnings.catch_warnings(action="ignore"):
        study = {"game": game, "bots": bots, "games": games, "rules": rules, "seed": SEED}
        return ballast.run(study, out, report=False).summary["cells"][0]


def share(count: float, games: int) -> str:
    low, high = wilson(count / games, games, 1.96)
    return f"{100 * count / games:.1f}% ({100 * low:.1f} to {100 * high:.1f})"


def halved(cell: dict[str, Any], key: str = "wins") -> float:
    """The first one's points, with draws and unfinished games as halves."""
    return cell[key][0] + (cell["draws"] + cell["unfinished"]) / 2


def judged(name: str, count: float, cell: dict[str, Any], least: float) -> Row:
    unfinished = f"; {100 * cell['unfinished'] / cell['games']:.1f}% unfinished" if cell["unfinished"] else ""
    return name, share(count, cell["games"]) + unfinished, f"at least {least:.0%}", mark(count >= least * cell["games"])


def strength(game: str) -> Iterator[Row]:
    roster = find_roster(game)
    for bot in ("heuristic", *(style for style in roster.styles if style not in WAITS)):
        cell = play(game, [bot, "random"])
        yield judged(f"`{bot}` wins against `random`", cell["wins"][0], cell, 0.98 if bot == "heuristic" else 0.8)
    for style in roster.styles:
        cell = play(game, ["heuristic", style])
        yield judged(f"`heuristic` scores against `{style}`", halved(cell), cell, 0.55)
    for weaker, stronger in (("novice", "casual"), ("casual", "expert")):
        cell = play(game, [stronger, weaker])
        yield *judged(f"`{stronger}` scores against `{weaker}`", halved(cell), cell, 0)[:2], "", ""
    for name, rules in CHANGED[game].items():
        cell = play(game, ["heuristic", "random"], rules=rules)
        yield judged(f"`heuristic` wins against `random`: {name}", cell["wins"][0], cell, 0.9)


def endings(game: str) -> Iterator[Row]:
    cell = play(game, ["heuristic"])
    yield (
        "Unfinished, default rules",
        share(cell["unfinished"], cell["games"]),
        "under 3%",
        mark(cell["unfinished"] < 0.03 * GAMES),
    )
    changes: list[dict[str, Any]] = [{"map": name} for name in MAPS if game == "partial-turn"]
    for each in parameters(find_roster(game).game.rules()):
        values = (
            each.kind.options
            if isinstance(each.kind, Choice)
            else (True, False)
            if isinstance(each.kind, Switch)
            else ()
        )
        if not each.is_pattern and not each.key.startswith("pieces."):
            changes += [{each.key: value} for value in values if value != each.value]
    cells = [(play(game, ["heuristic"], rules=rules), rules) for rules in changes]
    cell, rules = max(cells, key=lambda pair: pair[0]["unfinished"] / pair[0]["games"])
    name = f"Unfinished, worst of {len(changes)} switches and maps: `{'='.join(map(str, *rules.items()))}`"
    yield name, share(cell["unfinished"], cell["games"]), "under 10%", mark(cell["unfinished"] < 0.1 * cell["games"])


def verbs(game: str) -> Iterator[Row]:
    """With the ships or the rule that the rarer verbs need, too."""
    for name in (None, "all optional ships" if game == "naval" else "reinforcements"):
        rules = CHANGED[game].get(name or "")
        cells = {
            verb: play(game, [f"heuristic:forbid={verb}", "heuristic"], 4000, rules)
            for verb in find_roster(game).game.verbs
        }
        verb = max(cells, key=lambda each: halved(cells[each]))
        points, games = halved(cells[verb]), cells[verb]["games"]
        yield (
            f"Best score with a verb forbidden, {name or 'default rules'}: `{verb}`",
            share(points, games),
            "at most 52%",
            mark(points <= 0.52 * games),
        )


def mirror(game: str, bot: str, games: int) -> Row:
    cell = play(game, [bot], games)
    errors = (cell["side_wins"][0] - cell["side_wins"][1]) / math.sqrt(max(1, sum(cell["side_wins"])))
    stated = f"{share(halved(cell, 'side_wins'), games)}, {errors:+.1f} standard errors"
    return f"Side 1, `{bot}` against itself, {games:,} games", stated, "within 4", mark(abs(errors) <= 4)


def symmetry(game: str) -> Iterator[Row]:
    for bot in ("heuristic", *(style for style in find_roster(game).styles if style not in WAITS)):
        yield mirror(game, bot, MIRROR_GAMES)


def search(game: str) -> Iterator[Row]:
    budget = bots_of(find_roster(game))["search"].options().budget  # type: ignore[attr-defined]
    play(game, ["search", "heuristic"], 4)
    cells: list[dict[str, Any]] = []
    spent = seconds(lambda: cells.append(play(game, ["search", "heuristic"], SEARCH_GAMES)))
    yield judged(f"`search` scores against `heuristic`, {SEARCH_GAMES:,} games", halved(cells[0]), cells[0], 0.55)
    yield "`search`’s time for a game", f"{spent * cpu_count() / SEARCH_GAMES:.2f} s of one core", "about 1 s", ""
    cell = play(game, ["search", f"search:budget={budget // 16}"], 400)
    yield judged("`search` scores against a sixteenth of its budget, 400 games", halved(cell), cell, 0.5)
    yield mirror(game, f"search:budget={budget // 16}", 600)


def main() -> None:
    sections = {each.__name__: each for each in (strength, endings, verbs, symmetry, search)}
    game, *names = sys.argv[1:]
    print_table(("Measure", "Measured", "Aim", ""), (row for name in names or sections for row in sections[name](game)))


if __name__ == "__main__":
    main()
