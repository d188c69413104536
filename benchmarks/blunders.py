"""How often a blunder that is planted in a game between experts is named. The records are test data.

python -m benchmarks.blunders [--games N] [--first-seed N]
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import Origin
from ballast.strategies.review.mistakes import costliest
from benchmarks.common import print_table, share
from benchmarks.posing import posed

Blunder = Callable[[AnyMatch, Any], Any]  # from the bot's choice, the blunder, or None if there is none to make here


def _first(match: AnyMatch, verb: str) -> Any:
    return next((each for each in match.legal() if match.game.verbs[match.verb(each)] == verb), None)


def wastes_a_torpedo(match: AnyMatch, chosen: Any) -> Any:
    return _first(match, "fire") if match.turns >= 40 and match.spell(chosen).startswith("move") else None


def holds_its_fire(match: AnyMatch, chosen: Any) -> Any:
    return _first(match, "end") if match.spell(chosen).startswith("fire") else None


def planted(game: str, blunder: Blunder, seed: int, longest: int | None) -> tuple[TableRecord, list[int]]:
    """With the number of the action that was changed, if any was. That side is the person."""
    numbers: list[int] = []
    person = 1 + seed % 2

    def meddle(match: AnyMatch, number: int, chosen: Any) -> Any:
        if numbers or match.player + 1 != person or (other := blunder(match, chosen)) is None:
            return chosen
        numbers.append(number)
        return other

    return posed(Origin(game), ["expert"], seed, people=[person], meddle=meddle, longest=longest), numbers


CASES = ("naval", wastes_a_torpedo, None), ("naval", wastes_a_torpedo, 200), ("partial-turn", holds_its_fire, None)


def rows(games: int, first_seed: int) -> Iterator[tuple[object, ...]]:
    for game, blunder, longest in CASES:
        found = others = skipped = moves = 0
        began = time.process_time()
        made = (planted(game, blunder, seed, longest) for seed in count(first_seed))
        for record, (number,) in islice(((record, numbers) for record, numbers in made if numbers), games):
            review = costliest(Origin(game), record)
            hits = sum(each.number <= number < each.number + len(each.played) for each in review.mistakes)
            found, others = found + hits, others + len(review.mistakes) - hits
            skipped, moves = skipped + review.skipped, moves + review.choices + review.skipped
        seconds = f"{(time.process_time() - began) / games:.1f}"
        name = f"{game}, first {longest} actions" if longest else game
        yield name, blunder.__name__.replace("_", " "), share(found, games), others, f"{skipped} of {moves}", seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--first-seed", type=int, default=1001)
    header = "Game", "Blunder", "Named", "Other moves named", "Moves skipped", "Seconds for a record"
    print_table(header, rows(*vars(parser.parse_args()).values()))
