"""What each kind of piece is worth under the rules in force, and making a bot's memory ready for them."""

import numpy as np

from ballast.sim.errors import within
from ballast.sim.naval.state import FIRST_SHIP, MINE, Weapon
from ballast.sim.records import Array, Record
from ballast.strategies.naval.layouts import read_layout
from ballast.strategies.naval.options import WEIGHT_NAMES, Weights
from ballast.strategies.roster import Briefing

_FLIGHT_IN_CURIOSITY = 0.3  # a flight in hand, against the worth of what it could show


def prepare(mind: Record, briefing: Briefing) -> None:
    for name in WEIGHT_NAMES:
        mind["weights"][name] = getattr(briefing.options, name)
    mind["options_wanted"] = 1
    _set_prices(mind["prices"], briefing.packed, briefing.options)
    if briefing.options.layout is not None:
        with within("layout"):
            layout = read_layout(briefing.options.layout, briefing.rules, briefing.sides)
        mind["has_layout"] = True
        mind["layout"][: len(layout)] = layout


def _set_prices(prices: Record, rules: Record, weights: Weights) -> None:
    counts, powers = rules["count"].sum(axis=0), rules["power"]
    ships = sorted((kind for kind in np.flatnonzero(counts) if kind >= FIRST_SHIP), key=lambda kind: powers[kind])
    prices["ship_kinds"] = len(ships)
    prices["by_power"][: len(ships)] = ships
    prices["powers"][: len(ships)] = powers[ships]
    prices["shot"][Weapon.TORPEDO] = weights.torpedo
    prices["shot"][Weapon.MISSILE] = weights.missile if rules["blast_radius"] > 0 else weights.torpedo
    prices["shot"][Weapon.FLIGHT] = weights.curiosity * _FLIGHT_IN_CURIOSITY
    prices["aboard"][:] = prices["shot"] * weights.cargo
    prices["worth"][MINE] = weights.mine
    for kind in ships:
        rank = _share_beaten(powers[kind], powers[ships], counts[ships])
        handles_mines = counts[MINE] > 0 and (rules["sweepers"] | rules["tugs"]) >> kind & 1
        prices["rank"][kind] = rank
        prices["worth"][kind] = weights.hull + weights.might * rank**3 + weights.sweeper * handles_mines


def _share_beaten(power: int, powers: Array, counts: Array) -> float:
    return float(counts[powers < power].sum() + counts[powers == power].sum() / 2) / int(counts.sum())
