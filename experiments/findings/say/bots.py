"""Sentences on who beats whom, what things are worth to a bot, and luck."""

from dataclasses import replace

from ballast.experiments.findings.judge.harm import is_vital
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.effects import Dominance, Duel, Effect, Gain, Handicap
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence, Scale, Wording
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import League
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.measures import POINTS, SHARE, Measure

_IN_THE_MIX = 0.005


def _meeting(judged: Judgement, effect: Duel, evidence: Evidence) -> tuple[Scale, str, str]:
    """With more than two teams, or only one, a meeting's figure is made of two, which a reader must be told."""
    entry, measure = effect.entries[0], effect.measure
    scale = evidence.of(effect, f"{measure.label} of {effect.subject} against {effect.against}")
    scale = replace(scale, signed=effect.change)
    figure = scale.own(judged)
    if not entry.scoring.has_rivals:
        what = "points" if measure.unit == POINTS else "win rate"
        own = evidence.scale(f"{what} of a table of each", replace(measure, change=False))
        parts = " and ".join(f"{own.estimate(bot, each)} for {bot}" for bot, each in effect.parts)
        return scale, figure, f"That is the difference in a table’s {what}: {parts}."
    scaled = "Points are counted from the mean of the table." if effect.change else ""
    scaled += "Games that all lost count as even." * effect.with_losses
    if not effect.parts:
        return scale, figure, scaled
    fair = 0.0 if effect.change else entry.fair
    alone = evidence.scale(f"{measure.label} alone at a table of the other", measure, line=fair)
    parts = " and ".join(f"{bot} {alone.estimate(bot, each)}" for bot, each in effect.parts)
    aside = f"That is on a scale where {evidence.even(effect)} is even. Alone at a table of the other, where even is "
    even = evidence.fact("Even alone at a table", phrases.amount(round(fair, 3), measure.unit))
    return scale, figure, phrases.sentences(f"{aside}{even}: {parts}.", scaled)


def _of_what(effect: Gain) -> str:
    """What follows a gain in points, to say what they are."""
    scoring = effect.entries[0].scoring
    if effect.measure.unit == POINTS:
        return f" against {phrases.table_mean(scoring.has_partners)}" * scoring.has_rivals
    return " of score" if scoring.has_rivals else " of win rate"


def _opening(effect: Effect, evidence: Evidence) -> str:
    """A bot's name keeps its letter case, so only a place is capitalised."""
    return phrases.capital(evidence.place(effect))


def duel(judged: Judgement, effect: Duel, evidence: Evidence) -> Wording:
    (scale, figure, aside), one, other = _meeting(judged, effect, evidence), effect.subject, effect.against
    if judged.slight:
        point = f"{one} and {other} are even to within {evidence.bound(judged)}: {one} scores {figure}."
    elif judged.own == "established":
        verbs = (
            ("beats", "loses to") if effect.entries[0].scoring.has_rivals else ("does better than", "does worse than")
        )
        point = f"{one} {verbs[judged.value < effect.null]} {other}, scoring {figure}."
    elif effect.estimate.unfinished > MANY_UNFINISHED:
        point = f"{one} scores {figure} against {other}, but only in the games that finished."
    else:
        point = f"{one} scores {figure} against {other}, which does not show that either is the stronger."
    if effect.overall and judged.status != "uncertain":
        pays = judged.status == "established" and judged.value > effect.null
        point = f"Skill {'does not pay' if not pays else 'pays only a little' if judged.slight else 'pays'}: {point}"
    doubt = f"whether {one} beats {other}: {evidence.place(effect)}its score runs"
    return Wording(_opening(effect, evidence) + point, scale, figure, doubt, aside)


def dominance(judged: Judgement, effect: Dominance, evidence: Evidence) -> Wording:
    (scale, figure, aside), name = _meeting(judged, effect, evidence), effect.subject
    noun, closest = "style" if effect.of_styles else "bot", f"{figure} against {effect.against}"
    if judged.own == "established" and effect.side > 0:
        point = f"{name} beats every other bot: its closest call is {closest}."
    else:
        lead = f"no {noun} {'beats' if judged.own == 'ruled_out' else 'is shown to beat'} everything"
        lead = lead if effect.place else phrases.capital(lead)
        if effect.leads_all:
            mixed = ", which keeps to no one plan," * (effect.side < 0)
            point = f"{lead}: {name}{mixed} leads every pairing, and its closest call is {closest}."
        else:
            point = f"{lead}: even {name}, whose worst result is the best, scores only {closest}."
    doubt = f"whether one {noun} beats everything: {evidence.place(effect)}against {effect.against}, {name} scores"
    return Wording(_opening(effect, evidence) + point, scale, figure, doubt, aside)


def mix(league: League, place: str = "") -> list[Finding]:
    """Where no one bot is best, how often a player who could not be outguessed would choose each."""
    evidence, shares = Evidence(), zip(league.bots, league.mix or (), strict=False)
    scale = evidence.scale("share of games in which to play so", Measure("mix", "", "", SHARE))
    parts = [
        f"{bot} {scale.quote(bot, each.value, (each.low or 0.0, each.high or 0.0))}"
        for bot, each in sorted(shares, key=lambda pair: -(pair[1].value or 0))
        if each.value and each.value > _IN_THE_MIX
    ]
    where = f"{evidence.fact('Where', place)}, " if place else ""
    text = phrases.capital(f"{where}the mix that nothing beats is {phrases.listed(parts, len(parts))}.")
    found = Finding(topic="mix", subject=None, metric=None, status="measured", text=text, evidence=evidence.written())
    return [found] if len(parts) > 1 else []


def handicap(judged: Judgement, effect: Handicap, evidence: Evidence) -> Wording:
    scale, help_given = evidence.of(effect), evidence.fact("Handicap", effect.label)
    meeting = evidence.fact("Meeting", f"{effect.players} against {effect.expert}")
    lead = f"The handicap that comes nearest to evening {meeting} is {help_given}"
    if not effect.enough:
        lead = f"No handicap tried evens {meeting}. The best is {help_given}"
    return Wording(f"{lead}: with it, {effect.players} scores {scale.own(judged)}.", scale)


def worth(judged: Judgement, effect: Gain, evidence: Evidence) -> Wording:
    harms = judged.status == "established" and judged.value < 0
    scale = evidence.of(effect, f"score {'lost' if harms else 'gained'} by having {effect.label}")
    scale = scale.turned() if harms else scale
    figure = scale.own(judged)
    if judged.slight:
        point = f"Having {effect.label} is worth no more than {evidence.bound(judged)} either way."
    else:
        verb = "costs a side" if harms else "is worth" if judged.own == "established" else "may be worth"
        point = f"Having {effect.label} {verb} {figure}{_of_what(effect)}."
    others = [
        f"{each.effect.label} {evidence.of(each.effect).own(each)}" + " for some players only" * (each.holds is False)
        for each in judged.related
        if isinstance(each.effect, Gain)
    ]
    more = f"Next come {phrases.listed(others)}." if others else ""
    return Wording(point, scale, figure, f"what having {effect.label} is worth: it runs", more)


def reliance(judged: Judgement, effect: Gain, evidence: Evidence) -> Wording:
    verb, gains = f"“{effect.label}”", judged.status == "established" and judged.value < 0
    scale = evidence.of(effect, f"score {'gained' if gains else 'lost'} without {verb}")
    scale = scale.turned() if gains else scale
    figure = scale.own(judged)
    if effect.idle:
        point = f"Forbidding {verb} changed no game: the bot never chose it when it could do anything else."
    elif judged.slight:
        point = f"{verb} hardly matters: forbidding it moves a bot’s score by no more than {evidence.bound(judged)}."
    elif judged.own != "established":
        point = f"{verb} may or may not matter: a bot that is forbidden it loses {figure}{_of_what(effect)}."
    elif gains:
        point = (
            f"A bot that is forbidden {verb} gains {figure}{_of_what(effect)}, so it is a trap, or the bot misuses it."
        )
    elif is_vital(effect):
        point = f"A bot cannot do without {verb}: forbidden it, it loses {figure}{_of_what(effect)}, nearly all it had."
    else:
        point = f"A bot that is forbidden {verb} loses {figure}{_of_what(effect)}."
    doubt = f"whether {verb} matters: the score lost without it runs"
    return Wording(point, scale, figure, doubt, caveat=not effect.idle)


def luck(judged: Judgement, effect: Effect, evidence: Evidence) -> Wording:
    scale = evidence.of(effect)
    figure = scale.own(judged)
    if judged.slight:
        point = f"The deal decides next to nothing: {figure} of the result."
    else:
        point = f"The deal {'decides' if judged.own == 'established' else 'may decide'} {figure} of the result."
    more = "The less a player varies, the more the deal seems to decide."
    return Wording(point, scale, figure, "how much of the result the deal decides: it runs", more)
