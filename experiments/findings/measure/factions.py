"""Whether any faction is stronger than the rest, or than one other.

Only series that deal the factions count. There each takes every seat and every place in the turn order alike.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from ballast.experiments.findings.measure.effects import Effect, Level, Matchup, Opinion, Peer, Tier
from ballast.experiments.findings.measure.scope import Scope, line_up
from ballast.experiments.findings.measure.worst import worst
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema import summary
from ballast.experiments.statistics.estimates import Case, Estimate, figure
from ballast.experiments.statistics.measures import POINTS, SHARE, Measure
from ballast.experiments.statistics.samples import Figures, Sample

MOST_TABLES = 8  # of match-ups; they are of series spread over the study
_LOPSIDED = 3  # margins; some unevenness between two factions is what gives them character

_BY_WINS = Measure(
    "matchup", "match-up", "A faction’s part of the wins that go to it or to the other.", SHARE, score=True
)
_BY_POINTS = Measure("matchup", "match-up", "A faction’s points less the other’s.", POINTS, score=True, change=True)


def factions(scope: Scope) -> Iterator[Effect]:
    dealt = [entry for entry in scope.entries if entry.seating.dealt > 1]
    rivals = [entry for entry in dealt if entry.scoring.has_rivals]
    for name in _names(scope) if dealt else ():
        if scope.has_rivals:
            found = worst(scope, "factions", name, [(entry, scope.name_of(f"faction.{name}")) for entry in rivals])
        else:
            found = _in_one_team(scope, name, [entry for entry in dealt if entry.seating.dealt > entry.sides])
        yield from (replace(each, owed_to=_cause(scope, each)) for each in found)
    if rivals and len(_names(scope)) > 2:
        yield from _most_lopsided(scope)


def _names(scope: Scope) -> Sequence[str]:
    return scope.main.measurer.store.schema.factions


def _cause(scope: Scope, effect: Level) -> str:
    """The faction that stands out, if this one is only like the rest. What one gains, the rest must lose."""
    (figures,) = scope.main.kept(effect.entries)
    if figures.entry.scoring.has_rivals:
        gaps = {name: figures.value(scope.name_of(f"faction.{name}")) - effect.null for name in _names(scope)}
    else:
        gaps = {name: _difference_made(scope, name, figures).value for name in _names(scope)}
    own, farthest = gaps.pop(effect.subject or ""), max(gaps, key=lambda name: abs(gaps[name]))
    gap, (low, high) = gaps.pop(farthest), effect.estimate.interval()
    like_the_rest = gaps and abs(own - sum(gaps.values()) / len(gaps)) <= max(effect.margin, high - low)
    return farthest if like_the_rest and own * gap < 0 and abs(gap) > abs(own) else ""


def _difference_made(scope: Scope, name: str, figures: Figures) -> Estimate:
    """Tables with a faction against those without it, from its distance to all tables. It is in a fixed part."""
    absent = 1 - figures.entry.sides / figures.entry.seating.dealt
    return (figures[scope.compared(f"faction.{name}")] - figures[scope.tables_own]) * (1 / absent)


def _in_one_team(scope: Scope, name: str, entries: Sequence[Entry]) -> Iterator[Level]:
    """With no rival there is no even, so tables with the faction are held against those without it."""
    metric = scope.compared(f"faction.{name}")

    def read(samples: Sequence[Sample]) -> Estimate:
        return _difference_made(scope, name, samples[0])

    gaps = [(each.entry, gap.kept()) for each in scope.main.samples(entries) if (gap := read([each])).known]
    if gaps:
        entry, margin = max(gaps, key=lambda pair: abs(pair[1].value))[0], scope.margin_for(metric)
        measure = replace(scope.measures[metric], label=f"difference that {name} makes to a table", change=True)
        yield Level(
            topic="factions", subject=name, measure=measure, estimate=read(list(scope.main.samples([entry]))),
            players=line_up(entry), tier=Tier.MAIN, margin=margin, change=True, picked_from=len(gaps),
            place=scope.place_of(entry), entries=[entry], opinions=scope.opinions([entry], read),
            peers=[Peer(gap, 0.0, margin, True) for _, gap in gaps],
        )  # fmt: skip


def _tabled(scope: Scope, entries: Sequence[Entry]) -> list[Entry]:
    store = scope.main.measurer.store
    entries = [e for e in entries if e.seating.dealt and e.scoring.has_rivals and store.blocks(e.index)]
    return [entries[round(at)] for at in np.linspace(0, len(entries) - 1, min(MOST_TABLES, len(entries)))]


def _most_lopsided(scope: Scope) -> Iterator[Matchup]:
    names, (measure, even) = _names(scope), (_BY_POINTS, 0.0) if scope.for_points else (_BY_WINS, 0.5)
    margin = _LOPSIDED * scope.margin_for(scope.name_of("first_player")) * (2 if scope.for_points else 1)
    found = []
    for entry in _tabled(scope, scope.entries):
        table = scope.main.measurer.matchups(entry)
        lows, highs = (each[Case.FINISHED] for each in table.intervals())
        for one, other in permutations(range(len(names)), 2):
            place = one * len(names) + other
            if math.isfinite(lows[place]):
                found.append((lows[place], highs[place], entry, place, table))
    if not found:
        return
    *_, entry, place, table = max(found, key=lambda each: each[0])
    widest, pair = max(found, key=lambda each: each[1]), (names[place // len(names)], names[place % len(names)])
    theirs = [(some, some.own([entry])) for some in scope.others([entry])]
    opinions = [Opinion(some.name, some.measurer.matchups(own[0])[place], own) for some, own in theirs]
    yield Matchup(
        topic="matchups", subject=" v ".join(pair), measure=measure, estimate=table[place], players=line_up(entry),
        tier=Tier.OTHER, margin=margin, null=even, side=1, beyond_margin=True, change=measure.change,
        picked_from=len(found), place=scope.place_of(entry), entries=[entry], pair=pair,
        opinions=[each for each in opinions if each.estimate.known],
        peers=[Peer(widest[4][widest[3]], even, margin, True)],
    )  # fmt: skip


def matchup_tables(scope: Scope, entries: Sequence[Entry]) -> list[summary.Matchups]:
    names, metric = list(_names(scope)), (_BY_POINTS if scope.for_points else _BY_WINS).described()
    tables = []
    for entry in _tabled(scope, entries):
        table = scope.main.measurer.matchups(entry)
        numbers = np.stack([each[Case.FINISHED] for each in (table.cases, *table.intervals())], axis=1)
        rows = numbers.reshape(len(names), len(names), -1)
        scores = [
            [None if one == other else figure(*each) for other, each in enumerate(row)] for one, row in enumerate(rows)
        ]
        tables.append(summary.Matchups(cell=entry.index, factions=names, scores=scores, metric=metric))
    return tables
