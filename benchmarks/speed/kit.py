"""A game written with the kit, against the same game on bare lists."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import medians
from benchmarks.speed.measuring import Row, compared, on_cores, timed_run

GAMES, REPEATS = 8000, 5
CARAVAN = Path(__file__).parents[1] / "caravan"
FILES = {"kit": CARAVAN / "caravan.py", "bare": CARAVAN / "bare.py"}


def kit(scratch: Path) -> Iterator[Row]:
    def study(file: Path, games: int) -> dict[str, object]:
        return {"game": str(file), "bots": ["random"], "games": games}

    def games_a_second(file: Path) -> float:
        return GAMES / timed_run(study(file, GAMES), scratch)[1]

    with on_cores(1):
        ours, bare = (timed_run(study(file, 200), scratch)[0].games.sort("id").collect() for file in FILES.values())
        assert ours.equals(bare), "the two must play the very same games"
        rates = medians({name: partial(games_a_second, file) for name, file in FILES.items()}, REPEATS)
    detail = f"{rates['kit']:,.0f} against {rates['bare']:,.0f} games/s"
    yield compared("A game written with the kit, against bare lists", detail, 100 * rates["kit"] / rates["bare"], "%")
