"""Tables that show a designer what a naval rule set comes to."""

from dataclasses import replace

from ballast.sim.games.naval.display import WEAPON_FIELDS, signs, words
from ballast.sim.games.naval.kinds import Ship
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.scene import Exhibit

_SINGULAR = {"torpedoes": "torpedo", "missiles": "missile", "flights": "flight"}
_NEIGHBOURLY_GROUP = 4  # a ship, and one on each side but the enemy's


def exhibits(rules: NavalRules) -> list[Exhibit]:
    return [_fleets(rules), *_match_ups(rules)]


def _fleets(rules: NavalRules) -> Exhibit:
    headings = ["Each side"] if rules.has_equal_fleets() else ["Side 1", "Side 2"]
    fleets = {heading: rules.fleet(side) for side, heading in enumerate(headings)}
    letters, ships = signs(rules.pieces), rules.ships()
    rows = [
        (words(name), letters[name], *(str(fleet[name]) for fleet in fleets.values()), *_describe(ships.get(name)))
        for name in rules.in_play()
    ]
    rows.append(("all pieces", "", *(str(sum(fleet.values())) for fleet in fleets.values()), "", "", ""))
    first, second = rules.room(0), rules.room(1)
    note = f"Side 1 sets up on {first} cells, and side 2 on {second}."
    if first == second:
        note = f"A side sets up on {first} cells."
    if not rules.chart().is_even:
        note += " The islands do not lie alike for the two sides."
    return Exhibit("Fleets", ("Kind", "Sign", *fleets, "Power", "Speed", "Abilities"), tuple(rows), note)


def _describe(ship: Ship | None) -> tuple[str, str, str]:
    if ship is None:
        return "", "", ""
    stocks = {field: getattr(ship, field) for field in WEAPON_FIELDS}
    abilities = [f"{count} {_SINGULAR[field] if count == 1 else field}" for field, count in stocks.items() if count]
    skills = {"forms squadrons": ship.squadron, "sweeps mines": ship.sweeps, "tows mines": ship.tows}
    skills |= {"armour against torpedoes": ship.armour, "blows up with its asker": ship.explodes}
    return f"{ship.power:,}", str(ship.speed), ", ".join(abilities + [skill for skill in skills if skills[skill]])


def _match_ups(rules: NavalRules) -> list[Exhibit]:
    """One table for both sides, unless their fleets make the tables differ."""
    own = [_match_up(rules, side) for side in range(2)]
    if own[0] == own[1]:
        return own[:1]
    titles = [f"Ships that side {side + 1} needs to beat one of side {2 - side}’s" for side in range(2)]
    return [replace(exhibit, title=title) for exhibit, title in zip(own, titles, strict=True)]


def _match_up(rules: NavalRules, side: int) -> Exhibit:
    ships, own, enemy = rules.ships(), rules.fleet(side), rules.fleet(1 - side)
    rivals = {name: ship for name, ship in ships.items() if enemy[name]}
    groups = {name: _largest_group(rules, ship, own[name]) for name, ship in ships.items() if own[name]}
    rows = tuple(
        (words(name), *(_ships_needed(ships[name], rival, largest) for rival in rivals.values()))
        for name, largest in groups.items()
    )
    note = (
        "How many ships of the row's kind outweigh one of the column's. After =, the number that ties with it. "
        "A dash: no group of that kind alone that these rules and counts allow is enough."
    )
    if exploders := [words(name) for name, ship in rivals.items() if ship.explodes]:
        note += f" Power does not count against a {' or '.join(exploders)} that is asked: both ships sink."
    return Exhibit("Ships needed to beat one", ("Kind", *map(words, rivals)), rows, note)


def _largest_group(rules: NavalRules, ship: Ship, count: int) -> int:
    if rules.squadron.summing == "none" or not ship.squadron:
        return 1
    largest = min(rules.squadron.max_size, count)
    return largest if rules.squadron.reach == "chain" else min(largest, _NEIGHBOURLY_GROUP)


def _ships_needed(ship: Ship, rival: Ship, largest: int) -> str:
    sizes = range(1, largest + 1)
    wins = next((str(size) for size in sizes if size * ship.power > rival.power), "–")
    return wins + next((f" (={size})" for size in sizes if size * ship.power == rival.power), "")
