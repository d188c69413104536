"""What a reader sees first: the answer to the study's question, with related figures gathered into one finding."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ballast.experiments.findings.judge.harm import is_good, is_problem, is_telling, matters, weight
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.targets import shortfall
from ballast.experiments.findings.measure.effects import Duel, Effect, Level, Matchup, Reading, Shift, Tier
from ballast.experiments.findings.measure.targets import bounds

FEWEST, MOST = 3, 6
_RELATED = 2
_LISTED_READINGS = 12  # of a target; past this, only the series that does best and the one that does worst


@dataclass(frozen=True)
class Order:
    first: Sequence[Judgement]  # the verdict
    rest: Sequence[Judgement]


def for_changes(judged: Sequence[Judgement], headline: str) -> Order:
    """A sweep or a comparison: a line for each key, the targets, what is wrong, and how the games go.

    Where nothing is varied and there is no target, the headline opens it.
    """
    judged, targets = _condensed(judged)
    keys = sorted(map(_line_for_key, _grouped(_about(judged, "effect"), _subject)), key=weight, reverse=True)
    scores = [each for each in judged if each.effect.tier == Tier.MAIN and each.effect.measure.name == headline]
    if headline.startswith("side_"):
        scores = scores or [each for each in _about(judged, "fairness") if each.effect.subject == "symmetry"]
    opening = [*keys, *_about(judged, "break_even")[:1], *targets] or scores
    opening += [*_about(judged, "difficulty"), *(each for each in _factions(judged) if not is_problem(each))]
    # Waste that no variant is free of says nothing of what was varied.
    aside = [each for each in _about(judged, "waste") if keys and _is_everywhere(each)]
    answer = [*opening, *[each for each in _problems(judged) if each not in aside][: FEWEST if keys else MOST]]
    extras = [each for each in _about(judged, "interaction") if matters(each)][:1]
    fairness = [each for each in _fairness(judged) if not keys or each.status != "uncertain"]
    plain = [*_about(judged, "skill"), *fairness, *_length(judged)]
    spare = list(filter(is_problem, aside)) if keys else _about(judged, "completion")
    return _order(judged, answer, [*extras, *plain, *spare], MOST - bool(keys))


def for_tournament(judged: Sequence[Judgement], first_bot: str) -> Order:
    """Whether a bot beats all, then the meetings of the bot that was named first, the closest first."""
    judged, targets = _condensed(judged)
    duels = sorted(_about(judged, "skill"), key=lambda each: (first_bot not in _bots(each), each.value))
    leaders = _about(judged, "dominance")[:FEWEST]
    told = [each.effect.entries for each in leaders]
    duels = [each for each in duels if each.effect.entries not in told]
    return _order(judged, [*(leaders or duels[:FEWEST]), *targets, *_problems(judged)], duels, MOST)


def for_audit(judged: Sequence[Judgement]) -> Order:
    """The problems in order of harm, then the good news, then what is worth knowing."""
    judged, targets = _condensed(judged)
    overall = [each for each in judged if isinstance(each.effect, Duel) and each.effect.overall]
    checks = [*targets, *_fairness(judged), *_factions(judged), *_about(judged, "completion"), *overall]
    checks += [*_about(judged, "dominance"), *_about(judged, "difficulty"), *_about(judged, "exploit")]
    problems = [*filter(is_problem, targets), *_problems(judged)]
    best = [[each for each in _about(judged, topic) if matters(each)] for topic in ("worth", "ruling")]
    figures = [*_length(judged), *(some[0].with_related(some[1 : _RELATED + 1]) for some in best if some)]
    order = _order(judged, [*problems, *checks, *figures], [], 0)
    return Order(sorted(order.first, key=lambda each: (not is_problem(each), not is_good(each))), order.rest)


def _order(judged: Sequence[Judgement], sure: Sequence[Judgement], more: Sequence[Judgement], most: int) -> Order:
    """`more` are shown as far as there is room, and others only to make up the fewest."""
    first: dict[int, Judgement] = {}
    told = {id(each.effect) for lead in _about(sure, "effect") for each in lead.related}
    spare = sorted(judged, key=lambda each: (id(each.effect) in told, each.status == "uncertain"))
    for some, room in ((sure, math.inf), (more, most), (spare, FEWEST)):
        for each in some:
            if len(first) < room:
                first.setdefault(id(each.effect), each)
    return Order(list(first.values()), [each for each in judged if id(each.effect) not in first])


def _is_everywhere(judged: Judgement) -> bool:
    return isinstance(judged.effect, Level) and not judged.effect.sound


def _about(judged: Sequence[Judgement], topic: str) -> list[Judgement]:
    return [each for each in judged if each.effect.topic == topic]


def _subject(judged: Judgement) -> object:
    return judged.effect.subject


def _bots(judged: Judgement) -> tuple[str, ...]:
    return judged.effect.entries[0].cell.bots


def _family(judged: Judgement) -> object:
    """Metrics that tell of the same thing."""
    measure, entries = judged.effect.measure, judged.effect.entries
    is_side = measure.sides or (measure.whose == "first_player" and any(entry.first for entry in entries))
    return "length" if measure.is_length else "sides" if is_side else measure.name.partition(".")[0]


def _grouped(judged: Iterable[Judgement], key: Callable[[Judgement], object]) -> list[list[Judgement]]:
    groups: dict[object, list[Judgement]] = {}
    for each in judged:
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def _problems(judged: Sequence[Judgement]) -> list[Judgement]:
    """Of each kind the worst: where one side is behind, that another is ahead is no further news."""
    factions = list(filter(is_problem, _factions(judged)))
    uneven = {each.effect.subject for each in _about(judged, "factions") if is_problem(each)}

    def is_told(effect: Effect) -> bool:
        """A faction that is too strong is so against each other one."""
        return effect.topic == "factions" or (isinstance(effect, Matchup) and not uneven.isdisjoint(effect.pair))

    found = [each for each in judged if is_problem(each) and not each.standing and not is_told(each.effect)]
    return sorted([*(some[0] for some in _grouped(found, _kind_of_problem)), *factions], key=weight, reverse=True)


def _factions(judged: Sequence[Judgement]) -> list[Judgement]:
    """One finding for them all, led by the one that is farthest off. Of two that are as far, the stronger leads."""

    def rank(each: Judgement) -> tuple[bool, float, float]:
        return is_problem(each), round(weight(each) if is_problem(each) else each.bound, 6), each.value

    found = sorted(_about(judged, "factions"), key=rank, reverse=True)
    return [lead.with_related(found[1:]) for lead in found[:1]]


def _kind_of_problem(judged: Judgement) -> object:
    return judged.effect.topic, _family(judged), judged.effect.entries[0].sides


def _fairness(judged: Sequence[Judgement]) -> list[Judgement]:
    found = [each for each in _about(judged, "fairness") if each.effect.tier]
    return [some[0] for some in _grouped(found, _family)]


def _length(judged: Sequence[Judgement]) -> list[Judgement]:
    return [each for each in _about(judged, "length") if each.effect.tier is None]


def _line_for_key(effects: Sequence[Judgement]) -> Judgement:
    """The effect that says most of a key, with the next largest and the main ones that it leaves alone."""
    shown = sorted(filter(matters, effects), key=lambda each: each.holds is False and each.effect.tier == Tier.OTHER)
    moved = [some[0] for some in _grouped(shown, _family)]
    main = [each for each in effects if each.effect.tier != Tier.OTHER and _is_everyday(each)]
    asked = [each for each in effects if each.effect.tier == Tier.ASKED]
    scores = [each for each in main if each.effect.measure.score and (each.status == "established" or _hints(each))]
    slight = [each for each in main if each.slight]
    # More sides make a longer game, which is no news beside what they do to fairness.
    edges = [each for each in main if each.effect.measure.less and matters(each)]
    lead = [*asked, *edges, *filter(is_telling, moved), *scores, *slight, *moved, *main, *effects][0]
    news = [each for each in moved if _family(each) != _family(lead) or not matters(lead)]
    others = [each for each in news if _go_together(lead, each)][:_RELATED]
    return lead.with_related([*others, *(each for each in main if each is not lead and not matters(each))])


def _hints(judged: Judgement) -> bool:
    """Whether an effect that is not established yet looks real and large, so that no lesser one may speak for it."""
    return abs(judged.value) > judged.effect.margin and judged.ends[0] * judged.ends[1] > 0


def _go_together(one: Judgement, other: Judgement) -> bool:
    """Among named values, such as maps, only figures of the same two belong in one finding."""
    assert isinstance(one.effect, Shift) and isinstance(other.effect, Shift)
    axis = one.effect.axis
    return not axis or bool(axis.numbers) or one.effect.pair == other.effect.pair or not matters(one)


def _is_everyday(judged: Judgement) -> bool:
    """Draws and unfinished games are worth a word only where they move."""
    return judged.effect.measure.score or judged.effect.measure.is_length


def _condensed(judged: Sequence[Judgement]) -> tuple[list[Judgement], list[Judgement]]:
    """All in order of weight, and for each target its best series, to which the others are related."""
    kept, leads = [each for each in judged if not each.standing], []
    for readings in _grouped((each for each in judged if each.standing), _subject):
        readings.sort(key=_room, reverse=True)
        leads.append(readings[0].with_related(readings[1:]))
        kept += readings[1:] if len(readings) <= _LISTED_READINGS else readings[-1:]
    kept.sort(key=lambda each: 0.0 if each.standing else weight(each), reverse=True)
    return [*leads, *kept], leads


def _room(judged: Judgement) -> tuple[bool, bool, float, float]:
    assert isinstance(judged.effect, Reading)
    low, high = bounds(judged.effect.target)
    inside = min(judged.ends[0] - low, high - judged.ends[1])
    return (
        judged.verdict == "met",
        judged.standing == "met",
        -shortfall(judged),
        inside if math.isfinite(inside) else -math.inf,
    )
