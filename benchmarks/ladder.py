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
from ballast.sim.keys.params import parameters
from ballast.sim.keys.values import Choice, Switch
from ballast.strategies.catalogue import bots_of, find_roster
from benchmarks.common import print_table, seconds, share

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

Row = tuple[str, str]


def play(game: str, bots: list[str], games: int = GAMES, rules: dict[str, Any] | None = None) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as out, warnings.catch_warnings(action="ignore"):
        study = {"game": game, "bots": bots, "games": games, "rules": rules, "seed": SEED}
        return ballast.run(study, out, report=False).summary["cells"][0]


def halved(series: dict[str, Any], key: str = "wins") -> float:
    """The first one's points, with draws and unfinished games as halves."""
    return series[key][0] + (series["draws"] + series["unfinished"]) / 2


def result_row(name: str, count: float, series: dict[str, Any]) -> Row:
    unfinished = f"; {100 * series['unfinished'] / series['games']:.1f}% unfinished" if series["unfinished"] else ""
    return name, share(count, series["games"]) + unfinished


def strength(game: str) -> Iterator[Row]:
    roster = find_roster(game)
    for bot in ("heuristic", *(style for style in roster.styles if style not in WAITS)):
        series = play(game, [bot, "random"])
        yield result_row(f"`{bot}` wins against `random`", series["wins"][0], series)
    for style in roster.styles:
        series = play(game, ["heuristic", style])
        yield result_row(f"`heuristic` scores against `{style}`", halved(series), series)
    for weaker, stronger in (("novice", "casual"), ("casual", "expert")):
        series = play(game, [stronger, weaker])
        yield result_row(f"`{stronger}` scores against `{weaker}`", halved(series), series)
    for name, rules in CHANGED[game].items():
        series = play(game, ["heuristic", "random"], rules=rules)
        yield result_row(f"`heuristic` wins against `random`: {name}", series["wins"][0], series)


def endings(game: str) -> Iterator[Row]:
    series = play(game, ["heuristic"])
    yield "Unfinished, default rules", share(series["unfinished"], series["games"])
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
    played = [(play(game, ["heuristic"], rules=rules), rules) for rules in changes]
    series, rules = max(played, key=lambda pair: pair[0]["unfinished"] / pair[0]["games"])
    name = f"Unfinished, worst of {len(changes)} switches and maps: `{'='.join(map(str, *rules.items()))}`"
    yield name, share(series["unfinished"], series["games"])


def verbs(game: str) -> Iterator[Row]:
    """With the ships or the rule that the rarer verbs need, too."""
    for name in (None, "all optional ships" if game == "naval" else "reinforcements"):
        rules, declared = CHANGED[game].get(name or ""), find_roster(game).game
        played = {
            verb: play(game, [f"heuristic:forbid={verb}", "heuristic"], 4000, rules)
            for verb in declared.verbs
            if verb not in declared.dormant(declared.rules())
        }
        verb = max(played, key=lambda each: halved(played[each]))
        points, games = halved(played[verb]), played[verb]["games"]
        yield f"Best score with a verb forbidden, {name or 'default rules'}: `{verb}`", share(points, games)


def mirror(game: str, bot: str, games: int) -> Row:
    series = play(game, [bot], games)
    errors = (series["side_wins"][0] - series["side_wins"][1]) / math.sqrt(max(1, sum(series["side_wins"])))
    stated = f"{share(halved(series, 'side_wins'), games)}, {errors:+.1f} standard errors".replace("-", "−")
    return f"Side 1, `{bot}` against itself, {games:,} games", stated


def symmetry(game: str) -> Iterator[Row]:
    for bot in ("heuristic", *(style for style in find_roster(game).styles if style not in WAITS)):
        yield mirror(game, bot, MIRROR_GAMES)


def search(game: str) -> Iterator[Row]:
    budget = bots_of(find_roster(game))["search"].options().budget  # type: ignore[attr-defined]
    play(game, ["search", "heuristic"], 4)
    played: list[dict[str, Any]] = []
    spent = seconds(lambda: played.append(play(game, ["search", "heuristic"], SEARCH_GAMES)))
    yield result_row(f"`search` scores against `heuristic`, {SEARCH_GAMES:,} games", halved(played[0]), played[0])
    yield "`search`’s time for a game", f"{spent * cpu_count() / SEARCH_GAMES:.2f} s of one core"
    series = play(game, ["search", f"search:budget={budget // 16}"], 400)
    yield result_row("`search` scores against a sixteenth of its budget, 400 games", halved(series), series)
    yield mirror(game, f"search:budget={budget // 16}", 600)


def main() -> None:
    sections = {each.__name__: each for each in (strength, endings, verbs, symmetry, search)}
    game, *names = sys.argv[1:]
    print_table(("What", "Measured"), (row for name in names or sections for row in sections[name](game)))


if __name__ == "__main__":
    main()
