"""The only way for a figure to get into a sentence. Each is kept as it was worded, for the picture and the table."""

import re
from dataclasses import dataclass, field, replace

from ballast.experiments.findings.judge.judgement import Ends, Judgement, View
from ballast.experiments.findings.measure.effects import Effect, Reading
from ballast.experiments.findings.say import phrases
from ballast.experiments.schema.figures import Range
from ballast.experiments.schema.findings import Plot, Quote
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.measures import SHARE, Measure

AS_NAMED = "the bots as named"
_FACTS = "Also"


@dataclass
class Evidence:
    plots: dict[str, Plot] = field(default_factory=dict)

    def scale(self, title: str, measure: Measure, change: bool = False, line: float | None = None) -> "Scale":
        plot = self.plots.setdefault(title, Plot(title=phrases.capital(title), line=line))
        return Scale(plot, measure.unit, change or measure.change)

    def of(self, effect: Effect, title: str = "") -> "Scale":
        """The scale of an effect's own figure."""
        line = None if isinstance(effect, Reading) or not (effect.tier or effect.null) else effect.null
        scale = self.scale(title or effect.measure.label, effect.measure, effect.change, line)
        if isinstance(effect, Reading):
            scale.plot.target = Range(low=effect.target.low, high=effect.target.high)
        return scale

    def fact(self, label: str, text: str) -> str:
        """Something that has no place on a scale."""
        _add(self.plots.setdefault(_FACTS, Plot(title=_FACTS)), Quote(label=label, text=text))
        return text

    def bound(self, judged: Judgement) -> str:
        return self.fact("The most that it could be", phrases.rounded_up(judged.bound, judged.effect.measure.unit))

    def even(self, effect: Effect) -> str:
        return self.fact("Even", phrases.amount(round(effect.null, 3), effect.measure.unit, change=effect.change))

    def place(self, effect: Effect) -> str:
        """Which variant, as the opening of a sentence."""
        return f"{self.fact('Where', effect.place)}, " if effect.place else ""

    def written(self) -> list[Plot]:
        plots = [each for each in self.plots.values() if each.quotes]
        return sorted(plots, key=lambda each: each.title == _FACTS)


@dataclass(frozen=True)
class Scale:
    plot: Plot
    unit: str
    change: bool
    signed: bool = False  # a rise has its plus sign
    way: int = 1  # -1 turns every figure round, for a sentence that gives the direction in words

    def turned(self) -> "Scale":
        return replace(self, way=-1)

    def quote(self, label: str, value: float, ends: Ends, places: int | None = None) -> str:
        value, ends = value * self.way, ends if self.way > 0 else (-ends[1], -ends[0])
        text = phrases.with_interval(value, ends, self.unit, self.change, places)
        if self.signed and value > 0 and re.search("[1-9]", text.partition("(")[0]):
            text = text.replace("exactly ", "exactly +") if text.startswith("exactly") else f"+{text}"
        _add(self.plot, Quote(label=label, text=text).at(value, *ends))
        return text

    def own(self, judged: Judgement, label: str = "") -> str:
        return self.quote(label or judged.effect.players or AS_NAMED, judged.value, judged.ends)

    def view(self, view: View) -> str:
        return self.quote(view.bot, view.value, view.ends)

    def estimate(self, label: str, estimate: Estimate, places: int | None = None) -> str:
        low, high = estimate.interval()
        ends = (max(low, 0.0), min(high, 1.0)) if self.unit == SHARE and not self.change else (low, high)
        return self.quote(label, estimate.value, ends, places)


def _add(plot: Plot, quote: Quote) -> None:
    if quote not in plot.quotes:
        plot.quotes.append(quote)


@dataclass(frozen=True)
class Wording:
    """What one kind of effect has to say. The other bots' opinions and any doubts are added to it."""

    point: str
    scale: Scale  # on which the opinions go
    own: str = ""  # the study's own figure, as it was quoted
    doubt: str = ""  # follows "It depends on the players", and ends where a figure would come
    more: str = ""  # said in either case
    opening: str = ""  # said before all else
    caveat: bool = True  # whether to add why it is uncertain
