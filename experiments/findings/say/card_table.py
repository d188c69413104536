"""All the cards together: their table, the finding that sums them up, and the first figures of a long audit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ballast.experiments.findings.measure.cards.claims import TAKEN
from ballast.experiments.findings.measure.cards.trials import ROLE
from ballast.experiments.findings.measure.probes import banned_one
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.cards import CardVoice, named
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.running.census import STAGES, WHOLE_GAME, Sum
from ballast.experiments.schema.cards import NOT_A_CAUSE, CardRow, CardTable, Holders, Price
from ballast.experiments.schema.figures import Figure, Metric
from ballast.experiments.schema.findings import Finding
from ballast.experiments.statistics.estimates import ALPHA, Case, Estimate, figure
from ballast.experiments.statistics.measures import POINTS, SHARE
from ballast.experiments.statistics.usage import Usage

_FIRST_NAMED, _FEWEST_OFFERS = 3, 10


def _one(estimate: Estimate | None) -> Figure:
    return figure(estimate.value, *estimate.interval()) if estimate else Figure()


def _row_of(estimates: Estimate) -> list[Figure]:
    values, lows, highs = (each[Case.FINISHED] for each in (estimates.cases, *estimates.intervals()))
    return [figure(*each) if math.isfinite(each[0]) else Figure() for each in zip(values, lows, highs, strict=True)]


def _holders(usage: Usage, label: str, stage: int = WHOLE_GAME) -> dict[str, Holders]:
    rows = map(_row_of, (usage.taken_in(stage), *usage.holders(stage)))
    return {
        name: Holders(label=label, taken=taken, had=had, could=could)
        for name, taken, had, could in zip(usage.names, *rows, strict=True)
    }


def card_table(voice: CardVoice, sheets: Sequence[str]) -> CardTable:
    inquiry, usage, bot = voice.inquiry, voice.inquiry.usage, voice.inquiry.base.bots[0]
    whole, stages = _holders(usage, ""), [_holders(usage, label, at) for at, label in enumerate(STAGES)]
    skills, rows = [_holders(theirs, weaker) for weaker, theirs in inquiry.weaker.items()], []
    for name, seen, unused in zip(usage.names, _row_of(usage.seen()), _row_of(usage.unused()), strict=True):
        card, ban, charge, pricing = (
            inquiry.listed[name],
            inquiry.ban(name),
            voice.charges.get(name),
            voice.pricings.get(name),
        )
        row = CardRow(
            name=name, copies=card.copies, cost=card.cost, seen=seen, unused=unused, whole=whole[name],
            stages=[each[name] for each in stages], adapted=name in inquiry.adapted, ban=_one(ban) if ban else None,
            skills=[*(each[name] for each in skills), replace(whole[name], label=bot)],
            fault=charge.fault if charge else None, other=next(iter(charge.others), None) if charge else None,
        )  # fmt: skip
        if pricing and pricing.final:
            row.price = Price(
                key=str(card.cost_key), cost=pricing.best, confirmed=pricing.confirmed, ban=_one(pricing.final.ban),
                taken=_one(pricing.final.taken), tried=sorted(pricing.tried),
            )  # fmt: skip
        rows.append(row)
    rows.sort(key=lambda row: (not row.fault, not row.ban, -((row.ban and row.ban.value) or 0)))
    scoring, groups = usage.entry.scoring, [card.group for card in inquiry.listed.values()]
    usual = next(
        card for card in inquiry.listed.values() if card.group == max(set(groups), key=lambda e: (groups.count(e), e))
    )
    is_edge = scoring.for_points and scoring.has_rivals
    label = "points over the table’s mean" if is_edge else "points" if scoring.for_points else "score"
    score = Metric(
        label=label, meaning=f"An unfinished game counts as {'even' if scoring.has_rivals else 'lost'}.",
        unit=POINTS if scoring.for_points else SHARE, score=True, change=is_edge,
    )  # fmt: skip
    return CardTable(
        noun=inquiry.cards.noun, cost_label=inquiry.cards.cost_label, bot=bot, games=usage.games,
        played=inquiry.trials.played, banned=banned_one(scoring), score=score,
        ban=replace(voice.ban_of("it").described(), label="ban"), even=usage.mean_score, rows=rows, sheets=list(sheets),
        typical=_one(inquiry.typical(usual.group) if inquiry.cards.meant_level else None), margin=inquiry.margin(usual),
    )  # fmt: skip


def summing_up(voice: CardVoice) -> Finding:
    """That no card is too strong needs only the one that really is the strongest to be bounded."""
    inquiry, evidence, noun = voice.inquiry, Evidence(), voice.inquiry.cards.noun
    reach = [
        (excess.sure_interval(ALPHA)[1], inquiry.margin(card))
        for card in inquiry.listed.values()
        if card.name not in voice.charges and (ban := inquiry.ban(card.name)) and (excess := inquiry.excess(card, ban))
    ]
    is_judged, faults = inquiry.cards.meant_level and bool(reach or voice.charges), len(voice.charges)
    all_tried, count = len(inquiry.screened) == len(inquiry.candidates), f"{len(inquiry.listed):,}"
    if not is_judged:
        parts = [_ranking(voice, evidence)]
    elif faults:
        parts = [f"Of the {count} {noun}s, {faults:,} {'is' if faults == 1 else 'are'} out of line."]
    else:
        parts = [f"None of the {count} {noun}s is shown to be out of line."]
    if not all_tried:
        parts += [f"All were screened by how they were used, and {len(inquiry.screened):,} were then banned."]
    evidence.fact(f"{noun.capitalize()}s", f"{count}, with {len(inquiry.screened):,} banned and {faults:,} named")
    if is_judged and math.isfinite(most := max((each for each, _ in reach), default=math.nan)):
        bound = evidence.fact("The most that it could be", phrases.rounded_up(most, voice.ban_of("").unit))
        parts += [f"No {'other ' * bool(faults)}ban that was tried could cost over {bound} more than a typical one."]
    parts += [
        *_cautions(voice, evidence),
        f"Played by {evidence.fact('Played by', inquiry.base.bots[0])}.",
        NOT_A_CAUSE,
    ]
    is_clear = (
        is_judged and all_tried and not (faults or inquiry.untestable) and all(each <= margin for each, margin in reach)
    )
    return Finding(
        topic=ROLE, subject=None, metric=None, status="ruled_out" if is_clear else "measured", good=is_clear,
        text=phrases.sentences(*parts), evidence=evidence.written(),
    )  # fmt: skip


def _ranking(voice: CardVoice, evidence: Evidence) -> str:
    """Where none can be called out of line, as they are meant to differ or too few are alike."""
    bans = {name: ban for name in voice.inquiry.screened if (ban := voice.inquiry.ban(name))}
    scale = evidence.scale("loss by a ban", voice.ban_of(""), line=0.0)
    ranked = sorted(bans, key=lambda name: -bans[name].value)[:_FIRST_NAMED]
    told = [f"{named(name)}, at {scale.estimate(name, bans[name])}" for name in ranked]
    return f"The bans that cost a side most are of {'; '.join(told)}." if told else "Nothing could be banned."


def _cautions(voice: CardVoice, evidence: Evidence) -> Iterator[str]:
    usage, cards = voice.inquiry.usage, voice.inquiry.listed.values()
    if idle := [
        named(name) for name, count in zip(usage.names, usage.count(Sum.WITHIN_REACH), strict=True) if not count
    ]:
        yield f"No side ever held or could take {evidence.fact('Never on offer', phrases.listed(idle))}."
    if untested := [named(name) for name in voice.inquiry.untestable]:
        names = evidence.fact("Not tested", phrases.listed(untested))
        yield (
            f"No ban could be made of {names}, so {'their' if untested[1:] else 'its'} worth is not known. "
            "A ban needs actions that name the card, as “buy Old Mill” does."
        )
    elif usage.is_dealt.mean() > 0.5 and not any(card.without for card in cards):
        yield "A banned card is still dealt, and takes up room in the hand, so even a poor card’s ban costs something."
    if len({card.copies for card in cards}) > 1:
        yield "A ban is of all the copies, so it weighs more where there are many."


def first_figures(usage: Usage) -> str:
    offered = np.flatnonzero(usage.count(Sum.OFFERS) >= _FEWEST_OFFERS)
    ranked = sorted(offered.tolist(), key=lambda at: -usage.taken[at].value)
    scale, some = Evidence().scale("", TAKEN), min(_FIRST_NAMED, len(ranked) // 2)
    most, least = (
        ", ".join(f"{named(usage.names[at])} {scale.estimate('', usage.taken[at], 0)}" for at in part)
        for part in (ranked[:some], ranked[::-1][:some])
    )
    lead = f"First figures, from {usage.games:,} games of a bot that has only begun to learn. They may yet change."
    return f"{lead}\n  Most often taken when on offer: {most}\n  Least often: {least}" if some else ""
