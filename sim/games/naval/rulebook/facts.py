"""Which of the naval game's rules come into play."""

from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.scene import cell_name
from ballast.sim.wording.parts import when
from ballast.sim.wording.voice import Voice


def has_mines(rules: NavalRules) -> bool:
    return "mine" in rules.in_play()


def joiners(rules: NavalRules) -> set[str]:
    """The kinds of ship that can find themselves in a squadron."""
    found: set[str] = set()
    for side in range(2 if rules.squadron.summing != "none" and rules.squadron.max_size > 1 else 0):
        fleet = rules.fleet(side)
        able = {name: fleet[name] for name, ship in rules.ships().items() if ship.squadron and fleet[name]}
        is_mixed = rules.squadron.summing == "mixed"
        found |= {name for name, count in able.items() if (sum(able.values()) if is_mixed else count) > 1}
    return found


def has_armour(rules: NavalRules) -> bool:
    return rules.any_ship("armour") and rules.any_ship("torpedoes")


def skills(rules: NavalRules, kind: str) -> list[str]:
    """Those of a ship's for which the sheet has a rule."""
    ship, mines = rules.ships()[kind], has_mines(rules)
    told = {
        "squadron": bool(joiners(rules)),
        "sweeps": mines,
        "tows": mines,
        "armour": has_armour(rules),
        "explodes": True,
    }
    return [skill for skill in told if told[skill] and getattr(ship, skill)]


def strait(rules: NavalRules, say: Voice) -> str:
    columns, rows = zip(*rules.strait(), strict=True)
    first, last = cell_name(min(columns), min(rows)), cell_name(max(columns), max(rows))
    if first == last:
        return say("{cell}", "клетка {cell}", cell=first)
    cells = say("{first} to {last}", "клетки от {first} до {last}", first=first, last=last)
    has_gaps = len(rows) < (max(columns) - min(columns) + 1) * len(set(rows))
    return cells + when(has_gaps, say(" (but for islands)", " (кроме островов)"))


def may_stall(rules: NavalRules) -> bool:
    """Not if a verdict always comes first."""
    return not rules.house.quiet_turns or rules.house.quiet_turns > rules.limits.quiet_turns
