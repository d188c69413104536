"""Groups and the nearest bot, as the summary holds them."""

from collections.abc import Mapping, Sequence

from ballast.experiments.findings.judge.compatibility import Verdict
from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.measure.playtests.outcomes import Ranking
from ballast.experiments.findings.measure.playtests.pace import paces_of
from ballast.experiments.findings.measure.playtests.rows import Figured, is_resigned
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema import playtests
from ballast.experiments.schema.figures import Figure
from ballast.experiments.statistics.estimates import figure
from ballast.experiments.studies.study import as_plain
from ballast.strategies.review.likeness import Likeness


def written(
    group: Group, figures: Mapping[str, Figured], verdicts: Sequence[Verdict], entry: Entry | None
) -> playtests.Group:
    own, version, games = [each for each in verdicts if each.pair.group is group], group.version, group.games
    metrics = {name: figure(each.few.value, *each.few.interval()) for name, each in figures.items()}
    records = [each.record for each in games if each.record]
    return playtests.Group(
        name=group.name,
        company=group.company,
        opponents=list(group.opponents),
        version=version.name,
        changes=as_plain(version.changes),
        sides=version.scoring.sides,
        rules_known=version.is_known,
        cell=entry.index if entry else None,
        games=len(games),
        no_result=sum(each.outcome is None for each in games),
        unfinished=sum(each.outcome == "unfinished" for each in games),
        resigned=sum(map(is_resigned, games)),
        hinted=sum(any(each.hints) for each in records),
        taken_back=sum(any(each.take_backs) for each in records),
        metrics=metrics | {each.pair.measure.name: each.pair.figure for each in own},
        comparisons=list(map(_compared, own)),
        paces=list(paces_of(games)),
    )


def _compared(verdict: Verdict) -> playtests.Comparison:
    pair = verdict.pair
    bots = figure(*pair.measure.within([pair.bots.value, *pair.bots.interval()])) if pair.bots else None
    return playtests.Comparison(
        metric=pair.measure.name, main=pair.is_main, games=pair.people.games, bots=bots, compatible=verdict.compatible,
        doubtful=verdict.doubtful, gap=verdict.gap,
    )  # fmt: skip


def nearest(likeness: Likeness | None, ranking: Ranking | None) -> playtests.Nearest | None:
    outcomes = ranking.candidates if ranking else []
    choices = [
        playtests.Candidate(
            bot=each.spec,
            close=each.is_near,
            foretold=each.likelihood,
            agreement=Figure().at(each.agreement.value, each.agreement.low, each.agreement.high),
        )
        for each in (likeness.candidates if likeness else ())
    ]
    if not (ranked := choices or outcomes):
        return None
    return playtests.Nearest(
        bot=ranked[0].bot, by="choices" if choices else "outcomes", choices=choices, outcomes=outcomes
    )
