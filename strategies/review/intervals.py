"""Figures with intervals, for samples that are small or come in games."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ballast.sim.compile.records import Array

ERROR = 0.05


@dataclass(frozen=True)
class Figure:
    """With its 95% interval."""

    value: float
    low: float
    high: float


def mean_of(values: Array, error: float = ERROR) -> Figure:
    """Student's interval. The spread counts one more value, of zero, so that a few equal ones prove nothing."""
    count, mean = len(values), float(np.mean(values))
    if count < 2:
        return Figure(mean, -math.inf, math.inf)
    margin = float(special.stdtrit(count - 1, 1 - error / 2) * np.append(values, 0.0).std(ddof=1)) / math.sqrt(count)
    return Figure(mean, mean - margin, mean + margin)


def rate_of(hits: Array, tries: Array) -> Figure:
    """From each game's sums. Korn and Graubard's interval, which counts only as many tries as the games bear out."""
    hits, tries = hits[tries > 0], tries[tries > 0]
    games, total = len(tries), float(tries.sum())
    rate = min(1.0, float(hits.sum()) / total)
    if games < 2:
        return Figure(rate, 0.0, 1.0)
    variance = float(np.square(hits - rate * tries).sum()) / total**2 * games / (games - 1)
    count = min(total, rate * (1 - rate) / variance) if variance > 1e-18 and rate < 1 else min(total, games)
    count *= float(special.ndtri(1 - ERROR / 2) / special.stdtrit(games - 1, 1 - ERROR / 2)) ** 2
    return Figure(rate, *exact_share(rate * count, count, ERROR))


def exact_share(won: float, tries: float, alpha: float) -> tuple[float, float]:
    """Clopper and Pearson's interval. Half a win varies less than a whole one, so it holds with draws too."""
    low = special.betaincinv(won, tries - won + 1, alpha / 2) if won > 0 else 0.0
    high = special.betaincinv(won + 1, tries - won, 1 - alpha / 2) if won < tries else 1.0
    return float(low), float(high)
