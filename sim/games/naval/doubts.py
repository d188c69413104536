"""What the naval rules allow, but a designer has probably not meant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ballast.sim.errors import nearest
from ballast.sim.games.naval.keys import BoardRules, Flight, House, Missile
from ballast.sim.games.naval.kinds import STANDARD_PIECES, Ship
from ballast.sim.keys.values import fold

if TYPE_CHECKING:
    from ballast.sim.games.naval.rules import NavalRules


def doubts(rules: "NavalRules") -> list[str]:
    return [*_odd_kinds(rules), *_idle_weapons(rules), *_of_map(rules), *_overpowered(rules), *_idle_house_rules(rules)]


def _odd_kinds(rules: "NavalRules") -> Iterator[str]:
    in_play = rules.in_play()
    for name, ship in rules.ships().items():
        if name not in in_play and name not in STANDARD_PIECES:
            guess = nearest(name, STANDARD_PIECES, cutoff=0.6)
            advice = f"Did you mean '{guess}'?" if guess else f"Set {_count_key(rules, name)}."
            yield f"pieces.{name} is a new kind of ship, but neither side has any. {advice}"
        elif name not in STANDARD_PIECES and (guess := nearest(name, STANDARD_PIECES, cutoff=0.8)):
            yield f"pieces.{name} is a new kind of ship, of power {ship.power:,}. Did you mean '{guess}'?"
        elif name not in in_play and ship != Ship(**{**STANDARD_PIECES[name], "count": ship.count}):
            yield f"pieces.{name} is changed, but neither side has any. Set {_count_key(rules, name)}."


def _idle_weapons(rules: "NavalRules") -> Iterator[str]:
    if rules.missile != Missile() and not rules.any_ship("missiles"):
        key = _arming_key(rules, "nuclear_submarine", "missiles")
        yield f"The missile rules are changed, but no ship has missiles. Set {key}."
    if rules.flight != Flight() and not rules.any_ship("flights"):
        yield f"flight.range is changed, but no ship has flights. Set {_arming_key(rules, 'carrier', 'flights')}."
    if rules.any_ship("armour") and not rules.any_ship("torpedoes"):
        yield f"Armour stops only torpedoes, and no ship has any. Set {_arming_key(rules, 'submarine', 'torpedoes')}."


def _of_map(rules: "NavalRules") -> Iterator[str]:
    if not rules.map:
        return
    for key, lines in (("width", "columns"), ("height", "rows")):
        given, drawn, default = (getattr(board, key) for board in (rules.given_board(), rules.board, BoardRules()))
        if given not in (drawn, default):
            yield f"board.{key} ({given}) is not used: the map has {drawn} {lines}."
    yield from rules.chart().warnings(rules.board.home_rows, rules.middle(), rules.combat.direction == "forward")


def _idle_house_rules(rules: "NavalRules") -> list[str]:
    house, limits, notes = rules.house, rules.limits, []
    if house.strait_width != House().strait_width and not house.strait_turns:
        notes.append("house.strait_width is changed, but there is no strait. Set house.strait_turns.")
    waits = [
        ("quiet_turns", house.quiet_turns, "quiet_turns", limits.quiet_turns),
        ("quiet_turns", house.quiet_turns, "turns", limits.turns),
        ("strait_turns", house.strait_turns, "turns", limits.turns),
    ]
    return notes + [
        f"house.{key} is {turns:,}, but limits.{limit} stops a game at {most:,}, so it decides none."
        for key, turns, limit, most in waits
        if turns and turns > most
    ]


def _count_key(rules: "NavalRules", name: str) -> str:
    """A key that brings a kind into play. The common count does not, if each side has one of its own."""
    replaced = all(fold(name) in map(fold, rules.own_counts(side)) for side in range(2))
    return f"{'sides.N.' if replaced else ''}pieces.{name}.count"


def _arming_key(rules: "NavalRules", name: str, weapon: str) -> str:
    return f"pieces.{name}.{weapon}" if name in rules.in_play() else _count_key(rules, name)


def _overpowered(rules: "NavalRules") -> list[str]:
    """The kinds that outweigh all the other ships of a fleet that they meet."""
    ships, even, notes = rules.ships(), rules.has_equal_fleets(), []
    for side in range(1 if even else 2):
        own, enemy = rules.fleet(side), rules.fleet(1 - side)
        whose = "a fleet" if even else f"side {2 - side}"
        total = sum(enemy[name] * ship.power for name, ship in ships.items())
        for name, ship in ships.items():
            if own[name] and ship.power > (others := total - enemy[name] * ship.power) > 0:
                notes.append(
                    f"pieces.{name}.power is {ship.power:,}, more than all of {whose}’s other ships together "
                    f"({others:,}), so no squadron of them can beat it."
                )
    return notes
