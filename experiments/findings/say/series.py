"""Sentences on one series: fairness, endings, waste, length, and targets."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Length, Level, Reading
from ballast.experiments.findings.measure.scope import SHARE_MARGIN
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence, Scale, Wording
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.statistics.measures import MINUTES, POINTS, SHARE, TURNS
from ballast.sim.keys.labels import the

_NEAR_ENOUGH = 0.1  # for games to bear out a claim of symmetry


@dataclass(frozen=True)
class Result:
    """The words for someone's result, which differ for a score, for points, and for an edge."""

    scale: Scale
    verb: str
    figure: str
    against: str  # follows the figure
    aside: str  # follows that, where even is worth saying

    @classmethod
    def of(cls, judged: Judgement, evidence: Evidence, title: str = "", label: str = "") -> "Result":
        effect = judged.effect
        in_points, is_edge = effect.measure.unit == POINTS, bool(effect.measure.less)
        scale = replace(evidence.of(effect, title), signed=effect.measure.is_signed)
        mean = phrases.table_mean(effect.entries[0].scoring.has_partners)
        against = f" against {mean if in_points else 'an even share of the wins'}" * is_edge
        aside = "" if is_edge else f", where even is {evidence.even(effect)}"
        return cls(scale, "averages" if in_points else "scores", scale.own(judged, label), against, aside)

    def __str__(self) -> str:
        return f"{self.verb} {self.figure}{self.against}"


def score(judged: Judgement, effect: Level, evidence: Evidence) -> Wording:
    entry, result, where = effect.entries[0], Result.of(judged, evidence), evidence.place(effect)
    if effect.topic == "skill":
        kept = "" if entry.cell.rotate or entry.even else ", kept on side 1 with whatever helps or hinders that side,"
        who, fair, whether = f"{effect.subject}{kept}", "The bots are even", "which bot is the stronger"
    elif effect.subject == "first_player":
        who = f"the {'team' if entry.scoring.has_partners else 'side'} that starts"
        who = f"{_side(entry, entry.first)}, which always starts," if entry.first else who
        fair, whether = "Moving first is fair", "whether moving first is fair"
    else:
        who, fair, whether = _side(entry, effect.measure.sides), "The sides are even", "whether the sides are even"
    evidence.fact("Whose score", who.removesuffix(","))
    scores = f"{where}{who} {result}"
    if effect.subject == "symmetry":
        return Wording(_symmetry(judged, effect, scores, result.aside), result.scale)
    if judged.slight:
        every = " in every variant" * (effect.among > 1)
        point = f"{fair} to within {evidence.bound(judged)}{every}: {scores}."
    elif judged.own == "established":
        way = "an advantage" if judged.value > effect.null else "a disadvantage"
        lead = f"{where}{who}" if effect.topic == "skill" and not where else phrases.capital(f"{where}{who}")
        point = f"{lead} has {way}: it {result}{result.aside}."
    else:
        point = f"It is open {whether}: {scores}{result.aside}."
    claim = f"{_likeness(effect)}, which these games deny: give the rules an is_even that owns up to it."
    doubt = f"{whether}: {where}{who} {result.verb}{f',{result.against},' * bool(result.against)}"
    return Wording(point, result.scale, result.figure, doubt, claim * effect.against_claim)


def _side(entry: Entry, side: int) -> str:
    team = entry.scoring.teams[entry.scoring.team_of[side - 1]]
    if len(team) == 1:
        return f"side {side}"
    return f"the team of sides {phrases.listed([str(each + 1) for each in team], len(team))}"


def _likeness(effect: Level) -> str:
    return "The sides were taken to be alike" if effect.assumed else "The rules say that the sides are alike"


def _symmetry(judged: Judgement, effect: Level, scores: str, aside: str) -> str:
    near = _NEAR_ENOUGH * (effect.margin / SHARE_MARGIN if effect.measure.unit == POINTS else 1)
    if all(abs(end - effect.null) <= near for end in judged.ends):
        claim = _likeness(effect) if effect.assumed else "The rules make the sides even by construction"
        return f"{claim}, and the games agree: {scores}{aside}."
    return f"{_likeness(effect)}, but these games are too few to check that: {scores}."


def completion(judged: Judgement, effect: Level, evidence: Evidence) -> Wording:
    scale, where = evidence.of(effect), evidence.place(effect)
    figure = scale.own(judged)
    if judged.own == "established":
        point = f"Too many games never end: {where}{figure} reach a limit with no result."
    elif judged.own == "ruled_out" and effect.among > 1:
        most = phrases.amount(math.ceil((effect.null + judged.bound) * 1000) / 1000, SHARE)
        point = f"Games come to an end: in no series are more than {evidence.fact('At most', most)} left unfinished."
    elif judged.own == "ruled_out":
        point = f"Games come to an end: {where}{figure} are left unfinished."
    else:
        limit = evidence.fact("Too many", phrases.amount(effect.null, SHARE))
        point = f"{where}{figure} of games were left unfinished, which does not settle whether over {limit} would be."
    doubt = f"whether games come to an end: {where}the share that never do runs"
    return Wording(phrases.capital(point), scale, figure, doubt)


def first_round(judged: Judgement, effect: Level, evidence: Evidence) -> Wording:
    scale, where = evidence.of(effect), evidence.place(effect)
    figure = scale.own(judged)
    point = phrases.capital(f"{where}{figure} of games are over before any side has a second turn.")
    return Wording(point, scale, figure, f"whether games end at once: {where}the share over in the first round runs")


def waste(judged: Judgement, effect: Level, evidence: Evidence) -> Wording:
    scale, where, label = evidence.of(effect), evidence.place(effect), the(effect.measure.label)
    figure = scale.own(judged)
    limit = evidence.fact("The most that is healthy", phrases.amount(effect.null, effect.measure.unit))
    verb = {"established": "is too high", "ruled_out": "is in bounds"}.get(judged.own, "may be too high")
    point = phrases.capital(f"{where}{label} {verb}: {figure}, where over {limit} is a fault.")
    return Wording(point, scale, figure, f"whether {label} is over {limit}: {where}it runs")


def length(judged: Judgement, effect: Length, evidence: Evidence) -> Wording:
    scale, figures = evidence.of(effect), effect.figures
    if not effect.estimate.known:
        return Wording("The game never counts a turn, so its length is unknown: add one to turns after each.", scale)
    cut = "Unfinished games count only as far as they were played, so real ones would be longer."
    cut *= effect.estimate.unfinished > MANY_UNFINISHED
    if effect.shortest:
        return Wording(_spread(judged, [effect.shortest, effect], evidence), scale, more=cut)
    where, mean = evidence.place(effect), scale.own(judged)
    minutes = _minutes(effect, evidence)
    if figures.fixed_length:
        turns = evidence.fact("Every game", phrases.amount(figures.fixed_length, TURNS))
        verb = "was cut off after" if effect.estimate.unfinished == 1 else "lasted"
        point = f"{where}every game {verb} exactly {turns}{minutes}."
    else:
        median, long = (_quantile(effect, evidence, name) for name in ("turns_median", "turns_p90"))
        point = f"{where}a game lasts {mean} on average{minutes}."
        cut = phrases.sentences(
            f"With {effect.players}, half are over within {median}, and nine in ten within {long}.", cut
        )
    cut = phrases.sentences(cut, "The other variants are about as long." * effect.typical)
    if minutes and judged.holds is False:
        cut = phrases.sentences(f"With {effect.players} the mean comes to {minutes.removeprefix(', or ')}.", cut)
    return Wording(phrases.capital(point), scale, mean, f"how long a game lasts: {where}the mean runs", cut)


def _spread(judged: Judgement, ends: Sequence[Length], evidence: Evidence) -> str:
    """The variants whose games are shortest and longest, and the range over the bots in the second."""
    own, every = [], []
    for effect in ends:
        scale = evidence.of(effect, f"mean length {effect.place}")
        found = [(effect.players, effect.estimate), *((each.bot, each.estimate) for each in effect.opinions)]
        every = [f"{scale.estimate(bot, each)} with {bot}" for bot, each in sorted(found, key=lambda e: e[1].value)]
        own.append(f"{effect.place}, at {scale.estimate(effect.players, effect.estimate)}{_minutes(effect, evidence)}")
    text = f"For {ends[0].players}, games are shortest {own[0]}, and longest {own[1]}."
    span = f"from {every[0]} to {every[-1]}"
    if judged.holds is False:
        return f"{text} It depends on the players, though: the longest run {span}."
    if all(each.estimate.value == ends[-1].estimate.value for each in ends[-1].opinions):
        return text + " The panel’s longest are just as long." * bool(judged.views)
    return f"{text} Over the panel, the longest run {span}." if judged.views else text


def _minutes(effect: Length, evidence: Evidence) -> str:
    if not effect.minutes:
        return ""
    scale = Scale(evidence.scale(f"mean length in minutes {effect.place}".strip(), effect.measure).plot, MINUTES, False)
    return f", or {scale.estimate(effect.players, effect.figures[MINUTES])}"


def _quantile(effect: Length, evidence: Evidence, name: str) -> str:
    label = "Half are over within" if name == "turns_median" else "Nine in ten are over within"
    scale = evidence.scale(f"length with {effect.players}", effect.measure)
    return scale.quote(label, effect.figures.value(name), effect.figures.quantiles[name])


def target(judged: Judgement, effect: Reading, evidence: Evidence) -> Wording:
    scale, where, label = evidence.of(effect), evidence.place(effect), the(effect.measure.label)
    aim = evidence.fact("Target", phrases.wanted(*effect.target.ends, effect.measure.unit, effect.change))
    if not effect.estimate.known:
        return Wording(
            f"Target undecided: {where}{label} could not be measured, and should be {aim}.", scale, caveat=False
        )
    figure = scale.own(judged)
    word = "not shown for every bot" if judged.unproven else judged.standing
    point = f"Target {word}: {where}{label} is {figure}, and should be {aim}."
    narrow = judged.standing == "undecided" and standing(effect) != "undecided" and judged.holds is not False
    more = [f"It looks {standing(effect)}, but so narrowly that among all the checks it could be luck." * narrow]
    if effect.present and effect.present.estimate.known:
        before = effect.present
        text = scale.quote("with the present rules", before.estimate.value, before.exact or before.estimate.interval())
        more.append(f"With the present rules it is {text}.")
    if judged.related:
        counts = Counter("disputed" if each.holds is False else each.verdict for each in (judged, *judged.related))
        tally = phrases.listed([f"{word} in {count:,}" for word, count in counts.items()])
        more.append(f"No variant does better; the target is {evidence.fact('In all variants', tally)}.")
    doubt = f"whether the target is met: {where}{label} should be {aim}, and runs"
    return Wording(point, scale, figure, doubt, phrases.sentences(*more))
