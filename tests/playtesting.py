"""Made-up logs, and studies of them. They are test data, and no playtests."""

import numpy as np

from ballast.experiments.findings.judge.compatibility import judge_pairs
from ballast.experiments.findings.measure.playtests.groups import groups_of
from ballast.experiments.findings.measure.playtests.pairs import Series, pairs_of
from ballast.experiments.findings.measure.playtests.rows import figures_of
from ballast.experiments.logs.logged import Logged
from ballast.experiments.running.rows import OUTCOMES
from ballast.experiments.statistics.measures import TURNS
from tests.studying import played


def sheet(path, header, *rows):
    path.write_text("\n".join([header, *rows, ""]), encoding="utf-8")
    return path


def keep(folder, records):
    (folder / "records").mkdir(parents=True, exist_ok=True)
    for number, record in enumerate(records, 1):
        (folder / "records" / f"{number}.json").write_text(record.text(), encoding="utf-8")
    return folder


def alarms(bots, people, sizes, tables, games=2000):
    """For tables of each size: the share on which any figure is called not compatible, and on which the length is.

    Both are study keys. The tables are drawn from games that `people` plays on other deals.
    """
    kind, measurer = played(**bots, games=games, second_opinion=None)
    series, random = Series(measurer, kind.cells.entries[0]), np.random.default_rng(0)
    store = played(**people, games=5 * games, seed=2, second_opinion=None)[1].store
    rows = [
        dict(zip(store.schema.columns, row, strict=True)) for _, part in store.read({0: None}) for row in part.tolist()
    ]
    pool = [
        Logged(
            place="", first=row["first"], outcome=OUTCOMES[row["outcome"]], winners=(row["winner"],) * bool(row["winner"]),
            reason=store.schema.reasons[row["reason"]], turns=row["turns"],
        )
        for row in rows
    ]  # fmt: skip
    (group,), _ = groups_of(kind.study, pool[:1])

    def denied(size):
        group.games = [pool[each] for each in random.integers(len(pool), size=size)]
        verdicts = judge_pairs(list(pairs_of(group, figures_of(kind.study.played, group), series)), 1)
        names = [each.pair.measure.name for each in verdicts if each.compatible is False]
        return bool(names), TURNS in names

    return {size: tuple(np.mean([denied(size) for _ in range(tables)], axis=0).tolist()) for size in sizes}
