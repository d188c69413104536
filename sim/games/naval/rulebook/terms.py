"""Each of the naval game's rules in a few words."""

from collections.abc import Iterator

from ballast.sim.games.naval.names import piece_name
from ballast.sim.games.naval.rulebook.facts import has_mines, joiners, may_stall, strait
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.terms import ENGLISH, Term, by_side, many, starter, yes_or_no

_SUMMING = {"same_type": "ships of one kind", "mixed": "ships of any kinds", "none": "nobody"}
_TIES = {
    "both": "both lose",
    "none": "nobody loses",
    "attacker_wins": "the asker wins",
    "defender_wins": "the defender wins",
}


def terms(rules: NavalRules) -> Iterator[Term]:
    yield starter(rules.first)
    yield Term("The sea", f"{rules.board.width} by {rules.board.height} cells")
    islands = rules.chart().islands
    yield Term("Islands", many(len(islands), "cell") if islands else "none", whole=islands)
    yield Term("Rows to set up in", str(rules.board.home_rows))
    yield from _fleet_terms(rules)
    yield Term("Attacking after a move", yes_or_no(rules.turn.move_and_attack))
    yield Term("Which way a ship asks", "only forwards" if rules.combat.direction == "forward" else "any way")
    yield from _fight_terms(rules)
    yield from _weapon_terms(rules)
    yield from _ending_terms(rules)


def _fleet_terms(rules: NavalRules) -> Iterator[Term]:
    fleets, in_play = (rules.fleet(0), rules.fleet(1)), rules.afloat()
    for name in rules.pieces:
        kind = piece_name(name, "en")
        counts = [fleet[name] or "none" for fleet in fleets]
        yield Term(f"{kind}: how many", by_side(counts))
        if ship := rules.ships().get(name):
            bears, stocks = name in in_play, ("torpedoes", "missiles", "flights")
            yield Term(f"{kind}: power", f"{ship.power:,}", bears)
            yield Term(f"{kind}: steps in a move", str(ship.speed), bears)
            yield from (Term(f"{kind}: {stock}", str(getattr(ship, stock) or "none"), bears) for stock in stocks)
            skills = {"joins squadrons": ship.squadron, "sweeps mines": ship.sweeps, "tows mines": ship.tows}
            for skill, has_it in skills.items():
                matters = has_mines(rules) if "mines" in skill else bool(joiners(rules)) or not has_it
                yield Term(f"{kind}: {skill}", yes_or_no(has_it), bears and matters, missing="no")
            is_tried = bears and rules.any_ship("torpedoes")
            yield Term(f"{kind}: armoured", yes_or_no(ship.armour), is_tried, missing="no")
            yield Term(f"{kind}: explodes", yes_or_no(ship.explodes), bears, missing="no")


def _fight_terms(rules: NavalRules) -> Iterator[Term]:
    squadron, groups = rules.squadron, bool(joiners(rules))
    yield Term("Who may fight together", _SUMMING[squadron.summing if groups else "none"])
    yield Term("Most ships in a squadron", str(squadron.max_size), groups)
    yield Term(
        "A ship joins from beside",
        "any ship of the squadron" if squadron.reach == "chain" else "the first ship",
        groups,
    )
    yield Term(
        "A beaten squadron loses", "all its ships" if rules.combat.losses == "group" else "its first ship", groups
    )
    yield Term("With equal power", _TIES[rules.combat.tie])


def _weapon_terms(rules: NavalRules) -> Iterator[Term]:
    torpedoes, missiles = rules.any_ship("torpedoes"), rules.any_ship("missiles")
    yield Term("A torpedo runs", many(rules.torpedo.range, "cell"), torpedoes)
    yield Term("A torpedo sinks a mine", yes_or_no(rules.torpedo.sinks_mines), torpedoes and has_mines(rules))
    yield Term("A missile flies", many(rules.missile.range, "cell"), missiles)
    across = 2 * rules.missile.radius + 1
    yield Term("A blast covers", f"{across} by {across} cells" if across > 1 else "1 cell", missiles)
    yield Term("A blast destroys a fort", yes_or_no(rules.missile.destroys_fort), missiles)
    yield Term("A scout flies", many(rules.flight.range, "step"), rules.any_ship("flights"))


def _ending_terms(rules: NavalRules) -> Iterator[Term]:
    hold, quiet = rules.house.strait_turns, rules.house.quiet_turns
    yield Term("Winning by holding the strait", f"{strait(rules, ENGLISH)}, for {many(hold, 'turn')}" if hold else "no")
    yield Term("The stronger fleet wins", f"after {many(quiet, 'quiet turn')}" if quiet else "no")
    yield Term("The game stops after", many(rules.limits.turns, "turn"))
    yield Term("With nothing sunk, it stops after", many(rules.limits.quiet_turns, "turn"), may_stall(rules))
