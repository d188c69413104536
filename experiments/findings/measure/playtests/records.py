"""What only whole records can tell: which bot chooses as these people do, and which of their moves cost the most."""

from collections.abc import Sequence

from ballast.experiments.logs.logged import Logged
from ballast.experiments.running.runner import Watcher
from ballast.experiments.schema import playtests
from ballast.experiments.schema.figures import Figure, Metric
from ballast.experiments.statistics.measures import POINTS, SHARE
from ballast.experiments.studies.study import Study
from ballast.sim.errors import CodeFailed, InputError
from ballast.sim.table_record import TableRecord
from ballast.strategies.review.likeness import Likeness, nearest_bots
from ballast.strategies.review.mistakes import Review, costliest

MOST_REVIEWED = 12

_COSTS = {
    "wins": Metric(label="chance of winning that it cost", unit=SHARE),
    "points": Metric(label="points that it cost", unit=POINTS),
}


class Scrutiny:
    def __init__(self, study: Study, games: Sequence[Logged]) -> None:
        self._study = study
        self._records = sorted(((e.place, e.record) for e in games if e.record), key=lambda each: each[1].began)[::-1]
        self.likeness: Likeness | None = None
        self.reviews: list[tuple[str, TableRecord, Review]] = []
        self.notes: list[str] = []

    def carry_out(self, watcher: Watcher) -> None:
        """If a user's code fails in this, the figures stand, with a note."""
        origin, seed, records = self._study.origin, self._study.seed, self._records
        if not records:
            return
        try:
            watcher.stage("Setting the people’s choices beside the bots’", slow=True)
            self.likeness = nearest_bots(origin, [record for _, record in records], seed=seed)
        except (InputError, CodeFailed) as error:
            self.notes.append(f"The people’s choices could not be set beside the bots’: {error}")
        for number, (place, record) in enumerate(latest := records[:MOST_REVIEWED], 1):
            watcher.stage(f"Looking for costly moves in record {number} of {len(latest)}", slow=True)
            try:
                review = costliest(origin, record, seed)
            except (InputError, CodeFailed) as error:
                self.notes.append(f"{place} could not be searched for costly moves: {error}")
                continue
            if review.barred:
                self.notes.append(f"No moves were judged, as no bot can look ahead in this game: {review.barred}.")
                return
            self.reviews.append((place, record, review))
        if len(records) > len(latest):
            self.notes.append(
                f"Only the latest {len(latest)} of the {len(records):,} records were searched for costly moves, as "
                "each takes several seconds. To have another searched, give its file as the only source."
            )

    def written(self) -> list[playtests.Review]:
        return [_written(*each) for each in self.reviews]


def _written(place: str, record: TableRecord, review: Review) -> playtests.Review:
    mistakes = [
        playtests.Mistake(
            number=each.number, turn=each.turn, side=each.side, played=", ".join(each.played),
            better=", ".join(each.preferred), cost=Figure().at(each.cost.value, each.cost.low, each.cost.high),
        )
        for each in review.mistakes
    ]  # fmt: skip
    return playtests.Review(
        place=place, players=record.players, judge=review.judge, metric=_COSTS[review.unit], mistakes=mistakes,
        moves=review.choices, skipped=review.skipped, horizon=review.horizon,
    )  # fmt: skip
