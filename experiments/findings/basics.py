"""What every study says of its cells: are they fair, do their games end, and how long do they last?

Where there are several cells, each claim is about the one that looks worst, allowing for the choice.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Claim, Finding, Opinion, Status, Verdict
from ballast.experiments.findings.scope import Scope
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.measures import MINUTES, SHARE, TURNS

EARLY_ENDINGS = 0.05  # the share of games over in the first round that counts as a fault


def basic_claims(scope: Scope, ledger: Ledger) -> Iterator[Claim]:
    basics = _Basics(scope, ledger)
    if basics.played:
        yield from (*basics.fairness(), *basics.skill(), *basics.completion(), *basics.early_endings())


def completion_claims(scope: Scope, ledger: Ledger) -> Iterator[Claim]:
    return _Basics(scope, ledger).completion()


def basic_remarks(scope: Scope, ledger: Ledger) -> list[Finding]:
    basics = _Basics(scope, ledger)
    return [basics.length(), *([_symmetry()] if scope.symmetric else [])] if basics.played else []


def _symmetry() -> Finding:
    text = (
        "All sides play by the same rules with the same bot, so their win rates are even by construction, "
        "whatever the rules. Look at who starts, and at how the games go."
    )
    return Finding("fairness", "symmetry", None, Status.MEASURED, text, importance=0.65)


class _Basics:
    def __init__(self, scope: Scope, ledger: Ledger) -> None:
        self.scope, self.ledger = scope, ledger
        summaries = zip(scope.entries, ledger.summaries(list(scope.entries)), strict=True)
        self.figures: dict[Entry, Any] = {entry: cell["metrics"] for entry, cell in summaries if cell["games"]}
        self.played = list(self.figures)

    def fairness(self) -> Iterator[Claim]:
        """Where a bot keeps to the side that always starts, starting cannot be told from skill."""
        shared = [entry for entry in self.played if entry.first is None or entry.cell.rotate or entry.mirror]
        yield from self._score("fairness", "first_player", "first_player_score", shared)
        uneven = [entry for entry in self.played if not entry.alike and (entry.cell.rotate or entry.mirror)]
        most = max((entry.sides for entry in uneven), default=0)
        for side in range(1, (1 if most == 2 else most) + 1):
            entries = [entry for entry in uneven if entry.sides >= side]
            yield from self._score("fairness", f"side_{side}", f"side_{side}_score", entries)

    def skill(self) -> Iterator[Claim]:
        unlike = [entry for entry in self.played if not entry.mirror]
        if unlike:
            yield from self._score("skill", unlike[0].cell.bots[0], "bot_1_score", unlike)

    def _score(self, topic: str, subject: str, metric: str, entries: Sequence[Entry]) -> Iterator[Claim]:
        def says(entry: Entry, verdict: Verdict) -> str:
            who = subject if topic == "skill" else "the side that starts" if subject == "first_player" else subject
            who = who if topic == "skill" else who.replace("_", " ")
            if subject == "first_player" and entry.first:
                who = f"side {entry.first}, which always starts,"
            if topic == "skill" and not (entry.cell.rotate or entry.even):
                who = f"{subject}, kept on side 1 with whatever helps or hinders that side,"
            score, fair = phrases.with_interval(verdict.value, verdict.ends, SHARE), phrases.amount(entry.fair, SHARE)
            if verdict.ruled_out:
                bound = phrases.rounded_up(verdict.bound, SHARE)
                lead = f"{_FAIR.get(subject, 'The bots are even' if topic == 'skill' else 'The sides are even')}"
                return f"{lead} to within {bound}: {self._where(entry, 'at worst, ')}{who} scores {score}."
            way = "an advantage" if verdict.value > entry.fair else "a disadvantage"
            tail = f", {way}: even would be {fair}" if verdict.established else f", where even would be {fair}"
            sentence = f"{self._where(entry)}{who} scores {score}{tail}."
            return sentence if sentence.startswith(subject) and topic == "skill" else phrases.capital(sentence)

        weight = 1.4 if metric == self.scope.headline else 1.0
        for claim in self._worst(topic, subject, metric, entries, lambda entry: entry.fair, says, above=False):
            yield replace(claim, weight=weight * (1.0 if len(self.played) == 1 else 0.75))

    def completion(self) -> Iterator[Claim]:
        def says(entry: Entry, verdict: Verdict) -> str:
            share = phrases.with_interval(verdict.value, verdict.ends, SHARE)
            if verdict.established:
                return f"Too many games never end: {self._where(entry)}{share} reach a limit with no result."
            if verdict.ruled_out and len(self.played) > 1:  # the cell with the widest interval may have the fewest
                most = phrases.amount(math.ceil(verdict.ends[1] * 1000) / 1000, SHARE)
                return f"Games come to an end: in no cell are more than {most} left unfinished."
            lead = "Games come to an end" if verdict.ruled_out else "Too many games may never end"
            return f"{lead}: {self._where(entry, 'at worst, ')}{share} are left unfinished."

        for claim in self._worst("completion", None, "unfinished_rate", self.played, lambda _: MANY_UNFINISHED, says):
            yield replace(claim, margin=0.0, scale=0.2, weight=1.6 if claim.estimate.value > claim.null else 0.8)

    def early_endings(self) -> Iterator[Claim]:
        def says(entry: Entry, verdict: Verdict) -> str:
            share = phrases.with_interval(verdict.value, verdict.ends, SHARE)
            return phrases.capital(f"{self._where(entry)}{share} of games are over before any side has a second turn.")

        for claim in self._worst(
            "length", "first_round", "first_round_rate", self.played, lambda _: EARLY_ENDINGS, says
        ):
            if claim.estimate.value > 0:
                yield replace(claim, margin=0.0, scale=0.2, weight=1.6 if claim.estimate.value > claim.null else 0.3)

    def _worst(
        self,
        topic: str,
        subject: str | None,
        metric: str,
        entries: Sequence[Entry],
        null: Callable[[Entry], float],
        says: Callable[[Entry, Verdict], str],
        above: bool = True,
    ) -> Iterator[Claim]:
        """The cell that is most surely off the mark, or if none is, the one that could be farthest off."""

        def distance(entry: Entry) -> tuple[float, float]:
            figure = self.figures[entry][metric]
            low, high = (
                (figure["value"] if figure[end] is None else figure[end]) - null(entry) for end in ("low", "high")
            )
            return (max(low, 0), high) if above else (max(low, -high, 0), max(high, -low))

        known = [entry for entry in entries if self.figures[entry][metric]["value"] is not None]
        if not known:
            return
        entry, again = max(known, key=distance), None
        if self.scope.seconds:
            second = self.scope.seconds[self.scope.entries.index(entry)]
            again = Opinion(self.scope.second_bot, self.ledger.sample(second)[metric])
        yield Claim(
            topic=topic, subject=subject, measure=self.scope.measures[metric],
            estimate=self.ledger.sample(entry)[metric], says=lambda verdict: says(entry, verdict),
            margin=self.scope.margin_for(metric), null=null(entry), above=above,
            main=True, picked_from=len(known), level=ALPHA / len(known), cells=(entry.index,), again=again,
        )  # fmt: skip

    def _where(self, entry: Entry, lead: str = "") -> str:
        return f"{lead}with {self.scope.name_of(entry)}, " if len(self.scope.entries) > 1 else ""

    def length(self) -> Finding:
        ordered = sorted(self.played, key=lambda entry: self.figures[entry]["turns"]["value"])
        shortest, longest = ordered[0], ordered[-1]
        if shortest is longest:
            text = (
                f"A game lasts {self._lasts(longest)} on average. Half are over within "
                f"{self._stated(longest, 'turns_median')}, and nine in ten within {self._stated(longest, 'turns_p90')}."
            )
        else:
            text = (
                f"Games are shortest with {shortest.name}, at {self._lasts(shortest)} on average, "
                f"and longest with {longest.name}, at {self._lasts(longest)}."
            )
        if self.figures[longest]["unfinished_rate"]["value"] > MANY_UNFINISHED:
            text += " Unfinished games count only as far as they were played, so real games would be longer."
        value, ends = _numbers(self.figures[longest]["turns"])
        cells = tuple(dict.fromkeys((shortest.index, longest.index)))
        return Finding(
            "length", None, "turns", Status.MEASURED, text, value, ends, 1.0 if len(cells) == 1 else 0.6, cells
        )

    def _lasts(self, entry: Entry) -> str:
        minutes = f", or {self._stated(entry, MINUTES)}," if MINUTES in self.scope.measures else ""
        return self._stated(entry, TURNS) + (minutes if len(self.played) == 1 else minutes.removesuffix(","))

    def _stated(self, entry: Entry, metric: str) -> str:
        return phrases.with_interval(*_numbers(self.figures[entry][metric]), self.scope.measures[metric].unit)


_FAIR = {"first_player": "Moving first is fair"}


def _numbers(figure: dict[str, float | None]) -> tuple[float, tuple[float, float]]:
    value, low, high = (math.nan if number is None else number for number in figure.values())
    return value, (low, high)
