"""What studies measure in a naval game, and what an audit may add to a fleet. Every count is of both sides."""

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.game import Gift, Metric
from ballast.sim.games.naval.display import words
from ballast.sim.games.naval.kinds import MAX_PIECES
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import Cause, Weapon

_HANDICAPS = (1, 2, 4, 8, 16, 32)
_PLAIN_COUNTS = (
    "asks", "fights", "fights_won_by_asker", "squadrons", "squadron_ships", "mines_swept", "tows",
    "torpedoes_withstood",
)  # fmt: skip
_OPTIONAL_FIELDS = ("armour", "explodes")
_USED = {Weapon.TORPEDO: "torpedoes_fired", Weapon.MISSILE: "missiles_launched", Weapon.FLIGHT: "flights_flown"}
_SUNK_BY = {cause: f"sunk_by_{cause.name.lower()}" for cause in Cause}
_HOW = {
    Cause.FIGHT: "in fights",
    Cause.TORPEDO: "by torpedoes",
    Cause.MINE: "by mines",
    Cause.MISSILE: "by missiles",
    Cause.EXPLOSION: "in explosions",
}


def counters(counts: Array, rules: NavalRules) -> dict[str, Array]:
    columns = {name: counts[name] for name in _PLAIN_COUNTS}
    columns |= {name: counts["used"][:, weapon] for weapon, name in _USED.items()}
    columns |= {name: counts["sunk_by"][:, cause] for cause, name in _SUNK_BY.items()}
    first, second = rules.fleet(0), rules.fleet(1)
    for kind, name in enumerate(rules.pieces):
        if name != "fort":
            columns[f"lost_{name}"] = counts["lost"][:, kind]
            columns[f"survived_{name}"] = np.int32(first[name] + second[name]) - counts["lost"][:, kind]
            columns[f"kills_{name}"] = counts["kills"][:, kind]
    return columns


def metrics(rules: NavalRules) -> list[Metric]:
    kinds = [name for name in rules.in_play() if name != "fort"]
    return [*_cause_metrics(rules), *_fight_metrics(rules), *_weapon_metrics(rules), *_kind_metrics(kinds)]


def _cause_metrics(rules: NavalRules) -> list[Metric]:
    possible = {
        Cause.FIGHT: True,
        Cause.TORPEDO: rules.any_ship("torpedoes"),
        Cause.MINE: "mine" in rules.in_play(),
        Cause.MISSILE: rules.any_ship("missiles"),
        Cause.EXPLOSION: rules.any_ship("explodes"),
    }
    every_cause = tuple(_SUNK_BY.values())
    return [
        Metric("ships.sunk", "ships sunk in a game", "Ships that both sides lose in a game.", every_cause),
        *(
            Metric(
                f"kill_share.{cause.name.lower()}",
                f"share of sinkings {_HOW[cause]}",
                f"Of all the ships sunk, the share sunk {_HOW[cause]}.",
                (_SUNK_BY[cause],),
                every_cause,
                share=True,
            )
            for cause in Cause
            if possible[cause]
        ),
    ]


def _fight_metrics(rules: NavalRules) -> list[Metric]:
    found = [
        Metric("fights.count", "fights in a game", "Asks that lead to a fight, in a game.", ("fights",)),
        Metric(
            "fights.won_by_asker",
            "fights that the asker wins",
            "The share of fights in which only the defender loses ships.",
            ("fights_won_by_asker",),
            ("fights",),
            share=True,
        ),
    ]
    if rules.squadron.summing != "none" and rules.squadron.max_size > 1 and rules.any_ship("squadron"):
        formed = "Groups of two or more ships that fight, in a game."
        size = "The mean size of the groups of two or more ships that fight."
        found.append(Metric("squadrons.count", "squadrons formed in a game", formed, ("squadrons",)))
        found.append(Metric("squadrons.size", "ships in a squadron", size, ("squadron_ships",), ("squadrons",)))
    return found


def _weapon_metrics(rules: NavalRules) -> list[Metric]:
    mines = "mine" in rules.in_play()
    armour = rules.any_ship("armour") and rules.any_ship("torpedoes")
    uses = [
        ("torpedoes", "torpedoes fired", _USED[Weapon.TORPEDO], rules.any_ship("torpedoes")),
        ("missiles", "missiles launched", _USED[Weapon.MISSILE], rules.any_ship("missiles")),
        ("flights", "scouting flights", _USED[Weapon.FLIGHT], rules.any_ship("flights")),
        ("sweeps", "mines swept", "mines_swept", mines and rules.any_ship("sweeps")),
        ("tows", "moves of mines under tow", "tows", mines and rules.any_ship("tows")),
        ("armour", "torpedoes withstood by armour", "torpedoes_withstood", armour),
    ]
    return [
        Metric(f"used.{name}", f"{label} in a game", f"{label.capitalize()} by both sides in a game.", (counter,))
        for name, label, counter, possible in uses
        if possible
    ]


def _kind_metrics(kinds: list[str]) -> list[Metric]:
    survival, losses, kills = [], [], []
    for name in kinds:
        kind, lost, survived = words(name), f"lost_{name}", f"survived_{name}"
        meaning = f"The share of pieces of the kind {kind} that are on the board when a game ends."
        survival.append(Metric(f"survival.{name}", f"{kind} survival", meaning, (survived,), (survived, lost), True))
        meaning = f"Pieces of the kind {kind} that both sides lose in a game."
        losses.append(Metric(f"losses.{name}", f"{kind} losses in a game", meaning, (lost,)))
        meaning = f"Enemy ships sunk for each {kind} that starts. A group's kills go to its first ship."
        kills.append(Metric(f"kills.{name}", f"ships sunk per {kind}", meaning, (f"kills_{name}",), (survived, lost)))
    return survival + losses + kills


def dormant(rules: NavalRules) -> list[str]:
    """An audit gives no ship armour or explosions, which are a designer's additions, and cannot resize a map."""
    ships = rules.ships().items()
    keys = [f"pieces.{name}.{field}" for name, ship in ships for field in _OPTIONAL_FIELDS if not getattr(ship, field)]
    return [*keys, "board.width", "board.height"] if rules.map else keys


def gifts(rules: NavalRules, side: int) -> list[Gift]:
    """One more mine, and one more ship of each kind in play, as far as the home rows have room."""
    fleet = rules.fleet(side)
    return [
        Gift(name, f"one more {words(name)}", {f"sides.{side + 1}.pieces.{name}.count": fleet[name] + 1})
        for name in dict.fromkeys([*rules.in_play(), "mine"])
        if name != "fort" and _room(rules, side) > 0
    ]


def handicaps(rules: NavalRules, side: int) -> list[Gift]:
    """Ever more of the most powerful ship, as far as the home rows have room."""
    fleet, ships = rules.fleet(side), rules.ships()
    name = max((name for name in rules.in_play() if name in ships), key=lambda name: ships[name].power)
    key = f"sides.{side + 1}.pieces.{name}.count"
    return [
        Gift(f"{name}+{extra}", f"{extra} more {words(name)}{'s' * (extra > 1)}", {key: fleet[name] + extra})
        for extra in sorted({min(extra, _room(rules, side)) for extra in _HANDICAPS} - {0})
    ]


def _room(rules: NavalRules, side: int) -> int:
    return min(MAX_PIECES, rules.room(side)) - sum(rules.fleet(side).values())
