"""What every study measures in its series: are they fair, do their games end, and how long do they last?

Where there are several series, each effect is that of the worst: to the study's own bots if they find a fault, and
otherwise to any bot.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.measure.effects import Effect, Length, Level, Opinion, Peer, Tier
from ballast.experiments.findings.measure.scope import RELATIVE_MARGIN, Scope, line_up
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.measures import MINUTES, TURNS
from ballast.experiments.statistics.samples import Figures
from ballast.experiments.studies.grid import describe

EARLY_ENDINGS = 0.05  # the share of games over in the first round that counts as a fault
MANY_DRAWS = 0.5

_PEERS = 8  # of the figures that reach farthest, one of which sets a bound on all


def basics(scope: Scope) -> Iterator[Effect]:
    yield from (*fairness(scope), *_skill(scope), *completion(scope, scope.entries), *draws(scope))
    yield from (*lengths(scope), *waste(scope))


def fairness(scope: Scope) -> Iterator[Level]:
    """Where a bot keeps to one side, its skill cannot be told from that side's luck."""
    shared = [entry for entry in scope.entries if entry.cell.rotate or entry.mirror]
    starts = [entry for entry in scope.entries if entry.first is None or entry.cell.rotate or entry.mirror]
    yield from _worst(scope, "fairness", "first_player", [(entry, "first_player_score") for entry in starts])
    uneven = [entry for entry in shared if not scope.is_alike(entry)]
    most = max((entry.sides for entry in uneven), default=0)
    every = [(entry, f"side_{side + 1}_score") for entry in uneven for side in range(entry.sides)]
    sound = [each.sound for each in _worst(scope, "fairness", None, every)]  # no side at all is ahead in these
    for side in range(1, (1 if most == 2 else most) + 1):
        scores = [(entry, f"side_{side}_score") for entry in uneven if side == 1 or 2 < entry.sides >= side]
        for effect in _worst(scope, "fairness", f"side_{side}", scores):
            yield replace(effect, against_claim=effect.entries[0].even, sound=sound[0])
    if scope.symmetric:
        scores = [(e, f"side_{n + 1}_score") for e in shared for n in range(1 if e.sides == 2 else e.sides)]
        for effect in _worst(scope, "fairness", "symmetry", scores):
            yield replace(effect, tier=None, opinions=())


def _skill(scope: Scope) -> Iterator[Level]:
    if unlike := [(entry, "bot_1_score") for entry in scope.entries if not entry.mirror]:
        yield from _worst(scope, "skill", unlike[0][0].cell.bots[0], unlike)


def completion(scope: Scope, entries: Sequence[Entry]) -> Iterator[Level]:
    yield from _worst(scope, "completion", None, [(entry, "unfinished_rate") for entry in entries], MANY_UNFINISHED)


def draws(scope: Scope) -> Iterator[Level]:
    """Only where most games look drawn. Such a game is perfectly fair, and nothing else would find fault with it."""
    found = _worst(scope, "draws", None, [(entry, "draw_rate") for entry in scope.entries], MANY_DRAWS)
    yield from (each for each in found if _passes(each, MANY_DRAWS))


def waste(scope: Scope) -> Iterator[Level]:
    """The game's own metrics that have a ceiling: the worst of each family, such as `discarded.*`."""
    families: dict[tuple[str, float], list[str]] = {}
    for name, measure in scope.measures.items():
        if measure.at_most is not None:
            families.setdefault((name.partition(".")[0], measure.at_most), []).append(name)
    for (family, ceiling), names in families.items():
        figures = [(entry, name) for entry in scope.entries for name in names]
        for effect in _worst(scope, "waste", family, figures, ceiling):
            yield replace(effect, tier=Tier.OTHER)


def lengths(scope: Scope) -> Iterator[Effect]:
    played = [each for each in scope.main.kept(scope.entries) if each.games]
    counted = sorted((each for each in played if each[TURNS].known), key=lambda each: each[TURNS].value)
    # A game that is one round long by design has no early endings.
    early = [(each.entry, "first_round_rate") for each in counted if each.fixed_length != each.entry.sides]
    yield from (each for each in _worst(scope, "length", "first_round", early, EARLY_ENDINGS) if _passes(each, 0))
    if counted and counted[0].value(TURNS) < (1 - RELATIVE_MARGIN) * counted[-1].value(TURNS):
        yield replace(_length(scope, counted[-1]), shortest=_length(scope, counted[0]))
    elif played:
        yield replace(_length(scope, (counted or played)[-1]), typical=len(counted) > 1)


def _passes(effect: Effect, level: float) -> bool:
    return any(each.value > level for each in (effect.estimate, *(opinion.estimate for opinion in effect.opinions)))


def _length(scope: Scope, figures: Figures) -> Length:
    entries, turns = [figures.entry], next(scope.main.samples([figures.entry]))[TURNS]
    return Length(
        topic="length", subject=None, measure=scope.measures[TURNS], estimate=turns, players=line_up(figures.entry),
        tier=None, margin=scope.margin_for(TURNS, turns.value), place=scope.place_of(figures.entry), entries=entries,
        opinions=scope.opinions(entries, lambda samples: samples[0][TURNS]), figures=figures,
        minutes=MINUTES in scope.measures,
    )  # fmt: skip


def _worst(
    scope: Scope, topic: str, subject: str | None, among: Sequence[tuple[Entry, str]], ceiling: float | None = None
) -> Iterator[Level]:
    """The figure that is most surely off the mark, or if none is, the one that could be farthest off.

    The mark is a ceiling, or else an even score.
    """

    def null(entry: Entry) -> float:
        return entry.fair if ceiling is None else ceiling

    def distance(figures: Figures, name: str) -> tuple[float, float]:
        ends = (figures[name].value if math.isnan(end) else end for end in figures.ends(name, sure=False))
        low, high = (end - null(figures.entry) for end in ends)
        return (max(low, -high, 0), max(high, -low)) if ceiling is None else (max(low, 0), high)

    def harm(own: Figures, name: str) -> tuple[float, float]:
        """Other bots' figures count only where they are surely off by more than the margin."""
        theirs = (distance(each.kept([own.entry])[0], name)[0] for each in scope.others([own.entry]))
        surely, at_most = distance(own, name)
        return max([surely, *(each for each in theirs if each > scope.margin_for(name))]), at_most

    def reach(figures: Figures, name: str) -> float:
        low, high = (end - null(figures.entry) for end in figures.ends(name, scope.measures[name].score))
        return math.inf if math.isnan(low) else max(high, -low) if ceiling is None else high

    series = scope.main.kept([entry for entry, _ in among])
    known = [(each, name) for each, (_, name) in zip(series, among, strict=True) if math.isfinite(each.value(name))]
    if not known:
        return
    harms = [harm(*pair) for pair in known]
    own = [distance(*pair) for pair in known]
    telling = own if max(own)[0] > (scope.margin_for(known[0][1]) if ceiling is None else 0.0) else harms
    figures, metric = known[telling.index(max(telling))]
    margin = scope.margin_for(metric) if ceiling is None else 0.0
    gaps = [each.value(name) - null(each.entry) for each, name in known]
    off = {
        each.entry
        for (each, _), gap, (surely, _) in zip(known, gaps, harms, strict=True)
        if max(surely, abs(gap) if ceiling is None else gap) > margin
    }
    entry, measure = figures.entry, scope.measures[metric]
    every = dict.fromkeys(each.entry for each, _ in known)
    farthest = heapq.nlargest(_PEERS, known, key=lambda pair: reach(*pair))
    yield Level(
        topic=topic, subject=subject, measure=measure, estimate=next(scope.main.samples([entry]))[metric],
        players="" if scope.bots_differ else line_up(entry),
        tier=Tier.MAIN, margin=margin, null=null(entry), side=int(ceiling is not None),
        picked_from=len(known), among=len(every), place=scope.place_of(entry),
        sound=_spared(scope, off),
        entries=[entry], read=lambda samples: samples[0][metric],
        opinions=scope.opinions([entry], lambda samples: samples[0][metric]),
        peers=[Peer(each[name], null(each.entry), margin, measure.score) for each, name in farthest],
    )  # fmt: skip


def _spared(scope: Scope, off: set[Entry]) -> list[str]:
    """The other series. Where those are all that have some value of a key, that value stands for them."""
    groups: dict[str, list[Entry]] = {}
    for entry in scope.entries:
        for key, value in entry.cell.params.items() if len(entry.cell.params) > 1 else ():
            groups.setdefault(describe({key: value}), []).append(entry)
    whole = {name: some for name, some in groups.items() if len(some) > 1 and off.isdisjoint(some)}
    told = off.union(*whole.values())
    return [*(f"all with {name}" for name in whole), *(scope.place_of(e) for e in scope.entries if e not in told)]


def completion_among(scope: Scope, rivals: Sequence[Entry]) -> Iterator[Level]:
    """Of one variant, which other line-ups played too. Where one of those stalls, the usual ones are its opinions."""
    for worst in completion(scope, [*scope.entries, *rivals]):
        for usual in completion(scope, scope.entries):
            if worst.entries == usual.entries or worst.estimate.value <= worst.null:
                yield replace(usual, peers=worst.peers, picked_from=worst.picked_from, among=worst.among)
            else:
                own = [Opinion(usual.players, usual.estimate, usual.entries)] if scope.players[1:] else []
                yield replace(worst, sound=(), opinions=[*usual.opinions, *own])
