"""Ships that have armour or that explode: the odds of meeting one, and the use of its own as bait."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import DIRECTIONS, STEPS, steps_between
from ballast.sim.games.naval.state import FIRST_SHIP, FORT, has

_BITE = 0.5  # how often an enemy is taken to ask a hidden ship that lies beside it


@kernel
def weigh_hulls(mind: Record, profile: Record) -> None:
    """Add to a profile whose odds are filled in."""
    prices = mind.prices
    profile.soft = profile.soft_worth = 0.0
    for rank in range(prices.ship_kinds):
        kind = prices.by_power[rank]
        chance, worth = profile.odds[kind], profile.worth_below[rank + 1] - profile.worth_below[rank]
        if not has(prices.armoured, kind):
            profile.soft += chance
            profile.soft_worth += worth
        explodes = has(prices.exploders, kind)
        profile.blast_below[rank + 1] = profile.blast_below[rank] + chance * explodes
        profile.blast_worth_below[rank + 1] = profile.blast_worth_below[rank] + worth * explodes


@inlined
def with_blasts(mind: Record, profile: Record, beaten: int, withstood: int) -> tuple[float, float, float]:
    """What explosions add to an ask's chance of sinking a ship and to its booty, and take from its chance to live.

    The asker's power beats so many of the weakest kinds, and withstands so many.
    """
    kinds = mind.prices.ship_kinds
    wins = profile.blast_below[kinds] - profile.blast_below[beaten]
    booty = profile.blast_worth_below[kinds] - profile.blast_worth_below[beaten]
    return float(wins), float(booty), float(profile.blast_below[withstood])


@kernel
def armoured_afloat(mind: Record, enemy: Record, rules: Record) -> int:
    count = 0
    for kind in range(FIRST_SHIP, rules.kind_count):
        count += enemy.afloat[kind] * has(mind.prices.armoured, kind)
    return count


@inlined
def may_be_armour(mind: Record, rules: Record, kinds: int) -> bool:
    """Whether a piece has never moved, and if it is a ship, must be an armoured one: it has outlived a torpedo."""
    return bool(kinds & mind.prices.armoured and has(kinds, FORT) and kinds & rules.ships & ~mind.prices.armoured == 0)


@kernel
def loss_by_exploding(mind: Record, public: Record, rules: Record, piece: int, cell: int, sunk: int) -> float:
    """What its ship that is known to explode stands to lose: its worth, less that of the cheapest enemy in reach."""
    loss, enemy = 0.0, public.fleets[1 - mind.side]
    for index in range(mind.afloat.count):
        asker = mind.afloat.pieces[index]
        foe = mind.foes[asker]
        profile = mind.profiles[foe.profile]
        if asker != sunk and steps_between(enemy.cell[asker], cell) <= 1 + profile.speed * rules.move_and_attack:
            loss = max(loss, foe.activity * (mind.ships[piece].worth - profile.worth - foe.arms))
    return loss


@kernel
def worth_as_bait(mind: Record, public: Record, rules: Record, piece: int, cell: int) -> float:
    """What its hidden ship that explodes gains by lying where a dearer enemy may ask it."""
    ship, gain = mind.ships[piece], 0.0
    for direction in range(0 if ship.shown else DIRECTIONS):
        post = cell + STEPS[direction]
        if public.sea.owner[post] == 1 - mind.side and has(rules.ask_directions[mind.side], direction):
            foe = mind.foes[public.sea.piece[post]]
            gain = max(gain, foe.activity * (mind.profiles[foe.profile].worth + foe.arms - ship.worth))
    return float(_BITE * gain)
