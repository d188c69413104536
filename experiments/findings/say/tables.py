"""Sentences on factions, on a runaway leader, and on how hard a game is for a lone team."""

from dataclasses import replace

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.effects import Difficulty, Level, Matchup, Runaway
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import AS_NAMED, Evidence, Wording
from ballast.experiments.findings.say.series import Result
from ballast.experiments.statistics.measures import POINTS, SHARE

_FACTIONS_LISTED = 7
_EARLY = 25  # the stage that a sentence gives beside the halfway one


def faction(judged: Judgement, effect: Level, evidence: Evidence) -> Wording:
    result, where = Result.of(judged, evidence), evidence.place(effect)
    who = f"the faction {evidence.fact('Faction', effect.subject or '')}"
    has, aside, doubt = f"it {result}", result.aside, f"{who} {result.verb}"
    if not effect.entries[0].scoring.has_rivals:
        what = "points" if effect.measure.unit == POINTS else "win rate"
        has, aside, doubt = (
            f"it moves a table’s {what} by {result.figure}",
            "",
            f"{who} moves a table’s {what} by anything",
        )
    if judged.related and all(each.slight for each in (judged, *judged.related)):
        point = f"The factions are even to within {evidence.bound(judged)}. "
        point += f"The one that could be farthest off is {effect.subject}: {where}{has}{aside}."
    elif judged.slight:
        point = f"{who} is even to within {evidence.bound(judged)}: {where}{has}{aside}."
    elif judged.own == "established" and effect.owed_to:
        point = f"{where}{who} does much as the rest do, which are off even because {effect.owed_to} is: {has}{aside}."
    elif judged.own == "established":
        way = "strong" if judged.value > effect.null else "weak"
        size = "too" if abs(judged.value - effect.null) > effect.margin else "a little"
        point = f"{where}{who} is {size} {way}: {has}{aside}."
    else:
        point = f"It is open whether {who} is even: {where}{has}{aside}."
    doubt = f"whether {who} is even: {where}{doubt.replace(who, 'it', 1)}"
    return Wording(phrases.capital(point), result.scale, result.figure, doubt, _other_factions(judged, evidence))


def _other_factions(judged: Judgement, evidence: Evidence) -> str:
    """Those whose findings are of the same series. Figures from different tables cannot be set side by side."""
    others = [each for each in judged.related if each.effect.entries == judged.effect.entries]
    if not others or len(others) < len(judged.related):
        return ""
    title, named = f"the other factions, with {judged.effect.players or AS_NAMED}", []
    for each in sorted(others, key=lambda each: -each.value):
        name = each.effect.subject or ""
        named.append(f"{name} {Result.of(each, evidence, title, name).figure}")
    return f"The other{'s' * (len(named) > 1)}: {phrases.listed(named, _FACTIONS_LISTED)}."


def matchup(judged: Judgement, effect: Matchup, evidence: Evidence) -> Wording:
    scale, where = replace(evidence.of(effect), signed=effect.change), evidence.place(effect)
    (one, other), figure = effect.pair, scale.own(judged)
    evidence.fact("Factions", f"{one} against {other}")
    does = f"takes {figure} of the wins that go to it or to {other}"
    does = f"ends {figure} against {other}" if effect.change else does
    lead = {"established": "One match-up is lopsided", "ruled_out": "No match-up is lopsided. The most uneven"}
    point = f"{lead.get(judged.own, 'A match-up may be lopsided')}: {where}the faction {one} {does}."
    return Wording(point, scale, figure, f"how {one} does against {other}: {where}its figure runs")


def runaway(judged: Judgement, effect: Runaway, evidence: Evidence) -> Wording:
    entry, scale, where = effect.entries[0], evidence.of(effect), evidence.place(effect)
    curve = evidence.scale(f"score of the leader at each stage, with {effect.players}", effect.measure, line=entry.fair)
    stages = {stage: curve.estimate(f"after {stage}% of the turns", each) for stage, each in effect.curve}
    limit = evidence.fact("The most that is healthy", phrases.amount(round(effect.null, 3), SHARE))
    who, figure = f"the {'team' if entry.scoring.has_partners else 'side'} that leads halfway", scale.own(judged)
    lead = {"established": "The leader runs away", "ruled_out": "The leader does not run away"}
    point = f"{lead.get(judged.own, 'The leader may run away')}: {where}{who} goes on to score {figure}"
    more = f"With {effect.players}, the leader after a quarter of the game scores {stages.get(_EARLY)}."
    doubt = f"whether the leader runs away: {where}{who} scores"
    return Wording(f"{point}, where over {limit} is a fault.", scale, figure, doubt, more * (_EARLY in stages))


def difficulty(judged: Judgement, effect: Difficulty, evidence: Evidence) -> Wording:
    scale, where, in_points = evidence.of(effect), evidence.place(effect), effect.measure.unit == POINTS
    figure, who = scale.own(judged), "the player" if effect.entries[0].sides == 1 and not effect.others else "the table"
    rest = evidence.scale(
        f"{effect.measure.label} in other variants, with {effect.players or AS_NAMED}", effect.measure
    )
    others = [f"{rest.estimate(place, each)} {place}" for place, each in effect.others]
    does = f"{who} averages {figure}" if in_points else f"{who} wins {figure} of games"
    if effect.hardest and others:
        point, more = f"The game looks hardest {where}where {does}.", f"At its easiest, that is {others[0]}."
    else:
        point, more = (
            phrases.capital(f"{where}{does}."),
            f"That is {phrases.listed(others, len(others))}." * bool(others),
        )
    if more and judged.holds is False:
        more = f"For {effect.players}, {more[0].lower()}{more[1:]}"
    hardest = "at its hardest, " * (effect.hardest and bool(others))
    doubt = f"how hard the game is: {hardest}{where}{who} {'averages' if in_points else 'wins'}"
    return Wording(point, scale, figure, doubt, more)
