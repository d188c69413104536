"""What every study measures in its series: are they fair, do their games end, and how long do they last?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.measure.effects import Difficulty, Effect, Length, Level, Opinion, Runaway, Tier
from ballast.experiments.findings.measure.factions import factions
from ballast.experiments.findings.measure.scope import RELATIVE_MARGIN, Scope, line_up
from ballast.experiments.findings.measure.worst import worst
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.measures import MINUTES, TURNS
from ballast.experiments.statistics.samples import Figures
from ballast.sim.engine.compiled_loop import STAGES

EARLY_ENDINGS = 0.05  # the share of games over in the first round that counts as a fault
MANY_DRAWS = 0.5
_RUNAWAY = 0.7  # of the way from even to certain; were the lead a fair random walk between two, it would be a half
_LISTED_TABLES = 8


def basics(scope: Scope) -> Iterator[Effect]:
    yield from (*fairness(scope), *_skill(scope), *completion(scope, scope.entries), *draws(scope))
    yield from (*lengths(scope), *waste(scope), *difficulty(scope), *factions(scope), *runaway(scope))


def fairness(scope: Scope) -> Iterator[Level]:
    """Where a bot keeps to one side, its skill cannot be told from that side's luck."""
    rivals = [entry for entry in scope.entries if entry.scoring.has_rivals]
    shared = [entry for entry in rivals if entry.cell.rotate or entry.mirror]
    starts = [entry for entry in rivals if entry.first is None or entry.cell.rotate or entry.mirror]
    if scope.has_starter:
        yield from worst(scope, "fairness", "first_player", [(each, scope.name_of("first_player")) for each in starts])
    uneven = [entry for entry in shared if not scope.is_alike(entry)]
    every = [(entry, scope.name_of(f"side_{side}")) for entry in uneven for side in entry.scoring.first_sides]
    sound = [each.sound for each in worst(scope, "fairness", None, every)]  # no side at all is ahead in these
    for side in sorted({side for entry in uneven for side in entry.telling_sides}):
        scores = [(entry, scope.name_of(f"side_{side}")) for entry in uneven if side in entry.telling_sides]
        for effect in worst(scope, "fairness", f"side_{side}", scores):
            yield replace(effect, against_claim=effect.entries[0].even, assumed=scope.assumed, sound=sound[0])
    if scope.symmetric:
        scores = [(entry, scope.name_of(f"side_{side}")) for entry in shared for side in entry.telling_sides]
        for effect in worst(scope, "fairness", "symmetry", scores):
            yield replace(effect, tier=None, assumed=scope.assumed, opinions=())


def _skill(scope: Scope) -> Iterator[Level]:
    if unlike := [entry for entry in scope.entries if _has_unlike_teams(entry)]:
        yield from worst(scope, "skill", unlike[0].cell.bots[0], [(entry, scope.name_of("bot_1")) for entry in unlike])


def _has_unlike_teams(entry: Entry) -> bool:
    bots, teams = entry.cell.bots, entry.scoring.teams
    return (
        len(set(bots) if len(bots) == len(teams) else {tuple(sorted(bots[side] for side in team)) for team in teams})
        > 1
    )


def difficulty(scope: Scope, own: Entry | None = None) -> Iterator[Difficulty]:
    """How a lone team fares, in this series or else in the one that is hardest for it."""
    name = scope.tables_own
    series = [each for each in scope.main.kept(scope.entries) if not each.entry.scoring.has_rivals and each[name].known]
    if not series:
        return
    hardest, easiest = (pick(series, key=lambda each: each.value(name)) for pick in (min, max))
    shown = series if own and len(series) <= _LISTED_TABLES else [easiest][: len(series) - 1]
    entry = own or hardest.entry
    estimate = next(scope.main.samples([entry]))[name]
    yield Difficulty(
        topic="difficulty", subject=None, measure=scope.measures[name], estimate=estimate, tier=None,
        players="" if scope.bots_differ else line_up(entry), margin=scope.margin_for(name), entries=[entry],
        place=scope.place_of(entry), opinions=scope.opinions([entry], lambda samples: samples[0][name]),
        others=[(scope.place_of(each.entry), each[name]) for each in shown if each.entry is not entry],
        hardest=own is None,
    )  # fmt: skip


def runaway(scope: Scope) -> Iterator[Runaway]:
    """Only among like bots. Otherwise the stronger one both leads and wins, through no fault of the game."""
    halfway = [(entry, "leader.50") for entry in scope.entries if entry.mirror and entry.scoring.has_rivals]
    for effect in worst(scope, "runaway", None, halfway, lambda entry: entry.fair + _RUNAWAY * (1 - entry.fair)):
        (figures,) = scope.main.kept(effect.entries)
        curve = [(stage, figures[f"leader.{stage}"]) for stage in STAGES]
        yield Runaway(**vars(replace(effect, tier=Tier.OTHER)), curve=[each for each in curve if each[1].known])


def completion(scope: Scope, entries: Sequence[Entry]) -> Iterator[Level]:
    yield from worst(scope, "completion", None, [(entry, "unfinished_rate") for entry in entries], MANY_UNFINISHED)


def draws(scope: Scope) -> Iterator[Level]:
    """Only where most games look drawn. Such a game is perfectly fair, and nothing else would find fault with it."""
    rates = [(entry, "draw_rate") for entry in scope.entries if not scope.for_points]
    found = worst(scope, "draws", None, rates, MANY_DRAWS)
    yield from (each for each in found if _passes(each, MANY_DRAWS))


def waste(scope: Scope) -> Iterator[Level]:
    """The game's own metrics that have a ceiling: the worst of each family, such as `discarded.*`."""
    families: dict[tuple[str, float], list[str]] = {}
    for name, measure in scope.measures.items():
        if measure.at_most is not None:
            families.setdefault((name.partition(".")[0], measure.at_most), []).append(name)
    for (family, ceiling), names in families.items():
        figures = [(entry, name) for entry in scope.entries for name in names]
        for effect in worst(scope, "waste", family, figures, ceiling):
            yield replace(effect, tier=Tier.OTHER)


def lengths(scope: Scope) -> Iterator[Effect]:
    played = [each for each in scope.main.kept(scope.entries) if each.games]
    counted = sorted((each for each in played if each[TURNS].known), key=lambda each: each[TURNS].value)
    # A game that is one round long by design has no early endings, and nor has a hand that is played for points.
    early = [(each.entry, "first_round_rate") for each in counted if each.fixed_length != each.entry.sides]
    early = [] if scope.for_points else early
    yield from (each for each in worst(scope, "length", "first_round", early, EARLY_ENDINGS) if _passes(each, 0))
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


def completion_among(scope: Scope, rivals: Sequence[Entry]) -> Iterator[Level]:
    """Of one variant, which other line-ups played too. Where one of those stalls, the usual ones are its opinions."""
    for stalling in completion(scope, [*scope.entries, *rivals]):
        for usual in completion(scope, scope.entries):
            if stalling.entries == usual.entries or stalling.estimate.value <= stalling.null:
                yield replace(usual, peers=stalling.peers, picked_from=stalling.picked_from, among=stalling.among)
            else:
                own = [Opinion(usual.players, usual.estimate, usual.entries)] if scope.players[1:] else []
                yield replace(stalling, sound=(), opinions=[*usual.opinions, *own])
