"""What each kind of piece is worth under the rules in force, and making a bot's memory ready for them."""

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.state import FIRST_SHIP, MINE, Weapon, has
from ballast.strategies.naval.odds import MOST_SHOTS_PRICED
from ballast.strategies.naval.options import WEIGHT_NAMES, Weights
from ballast.strategies.roster import Briefing

_FLIGHT_IN_CURIOSITY = 0.3  # a flight in hand, against the worth of what it could show
_SHIPS_IN_A_BLAST = 3
_BARGAIN = 0.85  # a torpedo never costs more than this share of the best ship left to fire at


def prepare(mind: Record, briefing: Briefing) -> None:
    for name in WEIGHT_NAMES:
        mind["weights"][name] = getattr(briefing.options, name)
    mind["options_wanted"] = 1
    _set_prices(mind["prices"], briefing.packed, briefing.options)


def _set_prices(prices: Record, rules: Record, weights: Weights) -> None:
    counts, powers = rules["count"].sum(axis=0), rules["power"]
    ships = sorted((kind for kind in np.flatnonzero(counts) if kind >= FIRST_SHIP), key=lambda kind: powers[kind])
    prices["ship_kinds"] = len(ships)
    prices["by_power"][: len(ships)] = ships
    prices["powers"] = np.iinfo(np.int32).max
    prices["powers"][: len(ships)] = powers[ships]
    prices["worth"][MINE] = weights.mine
    for kind in ships:
        rank = _share_beaten(powers[kind], powers[ships], counts[ships])
        handles_mines = counts[MINE] > 0 and (rules["sweepers"] | rules["tugs"]) >> kind & 1
        prices["rank"][kind] = rank
        prices["worth"][kind] = weights.hull + weights.might * rank**3 + weights.sweeper * handles_mines
    prices["armoured"], prices["exploders"] = rules["armoured"], rules["exploders"]
    fleet = np.repeat(ships, counts[ships])[::-1]
    # A ship that explodes is worth at least the average one that it will take with it.
    exploders = [kind for kind in ships if rules["exploders"] >> kind & 1]
    prices["worth"][exploders] = np.maximum(prices["worth"][exploders], prices["worth"][fleet].mean())
    _price_shots(prices, rules, weights, fleet)
    steps = np.arange(len(prices["bounty"]))
    nearness = 1.0 - (steps - 1) / weights.watch
    prices["bounty"] = np.where(steps > weights.watch, 0.0, weights.defence * nearness * nearness)


def _price_shots(prices: Record, rules: Record, weights: Weights, fleet: Array) -> None:
    """A shot is worth the ships that there are for it to sink, strongest first, so it is cheap where shots are many."""
    worths = prices["worth"][fleet]
    soft = worths[rules["armoured"] >> fleet & 1 == 0]
    torpedoes, missiles, _ = np.maximum(1, rules["count"].sum(axis=0) @ rules["stock"].astype(np.int64))
    blast = weights.missile * min(float(worths.mean()), float(worths.sum()) / (_SHIPS_IN_A_BLAST * missiles))
    prices["shot"][Weapon.TORPEDO] = weights.torpedo * soft[:torpedoes].sum() / torpedoes
    prices["shot"][Weapon.MISSILE] = blast if rules["blast_radius"] > 0 else blast / _SHIPS_IN_A_BLAST
    prices["shot"][Weapon.FLIGHT] = weights.curiosity * _FLIGHT_IN_CURIOSITY
    prices["aboard"][:] = prices["shot"] * weights.cargo
    prices["stock"] = sum((prices["aboard"] * np.minimum(rules["stock"], MOST_SHOTS_PRICED)).T)


@kernel
def price_torpedoes(mind: Record, enemy: Record) -> None:
    """Price a torpedo afresh, as above, for those that are left and the enemy ships that are still afloat."""
    left, worth, best = mind.torpedoes, 0.0, 0.0
    for rank in range(mind.prices.ship_kinds - 1, -1, -1):
        kind = mind.prices.by_power[rank]
        if has(mind.prices.armoured, kind):
            continue
        sunk = min(left, enemy.afloat[kind])
        best = max(best, mind.prices.worth[kind] * (enemy.afloat[kind] > 0))
        left, worth = left - sunk, worth + sunk * mind.prices.worth[kind]
    price = mind.weights.torpedo * worth / max(1, mind.torpedoes)
    mind.prices.shot[Weapon.TORPEDO] = min(price, _BARGAIN * best)


def _share_beaten(power: int, powers: Array, counts: Array) -> float:
    return float(counts[powers < power].sum() + counts[powers == power].sum() / 2) / int(counts.sum())
