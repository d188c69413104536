"""The naval game's rules in force, in the order in which a player needs them."""

from ballast.sim.games.naval.display import signs, words
from ballast.sim.games.naval.rulebook.terms import (
    abilities,
    afloat,
    any_ship,
    blast,
    has_mines,
    joiners,
    may_stall,
    strait,
)
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.parts import Section, many, section, sentences, up_to, when

_TIES = {
    "both": "both sides lose the fight",
    "none": "nothing sinks",
    "attacker_wins": "the side that asked wins",
    "defender_wins": "the side that was asked wins",
}


def sections(rules: NavalRules) -> list[Section]:
    parts = (_aim, _fleet, _set_up, _turn, _asking, _squadrons, _weapons, _strait, _verdict, _ending)
    return [part(rules) for part in parts]


def _aim(rules: NavalRules) -> Section:
    hold = rules.house.strait_turns
    return section(
        "How to win",
        sentences(
            "Find the enemy’s fort, sail a ship up to it and ask it. Or sink all the enemy’s ships.",
            when(hold, "Or hold the strait for long enough."),
        ),
        "You can see where the enemy’s pieces are, but not what they are.",
    )


def _fleet(rules: NavalRules) -> Section:
    fleets = {"How many": rules.fleet(0)} if rules.is_even() else {f"Side {n + 1}": rules.fleet(n) for n in range(2)}
    letters, ships, rows = signs(rules.pieces), afloat(rules), []
    for name in rules.in_play():
        ship = ships.get(name)
        facts = (f"{ship.power:,}", str(ship.speed), abilities(rules, name)) if ship else ("", "", "")
        rows.append(
            (f"{words(name).capitalize()} ({letters[name]})", *(str(each[name]) for each in fleets.values()), *facts)
        )
    note = f"Everything but the fort{when(has_mines(rules), ' and the mines')} is a ship."
    return Section("The fleets", (note,), ("Piece", *fleets, "Power", "Steps", "Special"), tuple(rows))


def _set_up(rules: NavalRules) -> Section:
    board = rules.board
    home = "the row" if board.home_rows == 1 else f"the {board.home_rows} rows"
    return section(
        "Setting up",
        sentences(
            f"The sea is {board.width} cells wide and {board.height} long.",
            f"In secret, put your pieces anywhere in {home} nearest you, one to a cell.",
            when(rules.first, f"Side {rules.first} takes the first turn."),
        ),
    )


def _turn(rules: NavalRules) -> Section:
    tows = has_mines(rules) and any_ship(rules, "tows")
    is_slow = all(ship.speed == 1 for ship in afloat(rules).values())
    return section(
        "Your turn",
        "Move one ship, or attack once. After a move you may attack as well, with any ship. You cannot pass."
        if rules.turn.move_and_attack
        else "Move one ship, or attack once, but not both. You cannot pass.",
        sentences(
            "A step goes up, down, left or right, to an empty cell.",
            "A move is one step."
            if is_slow
            else "A ship may take as many steps as the table gives it, and may turn on the way.",
            "The fort and the mines never move." if has_mines(rules) and not tows else "The fort never moves.",
        ),
        when(
            tows,
            "Instead of a ship, you may move a mine one step. One of your ships that tows mines must touch both the "
            "mine’s old cell and its new one, at an edge or a corner.",
        ),
    )


def _asking(rules: NavalRules) -> Section:
    where = (
        "straight in front of it, on the way to the enemy’s back row"
        if rules.combat.direction == "forward"
        else "next to it: above, below, left or right"
    )
    return section(
        "Asking",
        f"A ship attacks by asking an enemy piece that is {where}. The ship stays where it is.",
        "If the piece is the fort, you win.",
        when(
            has_mines(rules),
            "If it is a mine, the mine and your ship both sink."
            + when(any_ship(rules, "sweeps"), " A ship that sweeps mines removes the mine and is not hurt."),
        ),
        "If it is a ship, there is a fight. Both ships are shown, and the one with less power sinks. "
        f"With equal power, {_TIES[rules.combat.tie]}.",
    )


def _squadrons(rules: NavalRules) -> Section:
    if not joiners(rules):
        return section("Squadrons")
    squadron = rules.squadron
    kinds = "be of the same kind" if squadron.summing == "same_type" else "be of any kind that joins squadrons"
    beside = "any ship that is already in the squadron" if squadron.reach == "chain" else "the first ship"
    return section(
        "Squadrons",
        sentences(
            "If the ship in a fight is one that joins squadrons, its friends can help, and their powers add up.",
            f"A friend must {kinds}, and lie next to {beside}.",
            f"A squadron has at most {squadron.max_size} ships.",
        ),
        sentences(
            "The side that was asked shows its squadron first. Then the side that asked makes its own.",
            "The whole of the losing squadron sinks."
            if rules.combat.losses == "group"
            else "Only the first ship of the losing squadron sinks.",
        ),
    )


def _weapons(rules: NavalRules) -> Section:
    mines, sinks_mines = has_mines(rules), rules.torpedo.sinks_mines
    torpedo = sentences(
        f"A torpedo runs {up_to(rules.torpedo.range, 'cell')} along a row or a column, at an enemy piece "
        "with only water between.",
        f"It sinks any ship, however strong{when(mines and sinks_mines, ', and any mine')}.",
        f"It does nothing to {when(mines and not sinks_mines, 'a mine or ')}the fort.",
    )
    missile = sentences(
        f"A missile flies {up_to(rules.missile.range, 'cell')} along a row or a column, over anything.",
        f"Its blast covers {blast(rules)}, and sinks every ship{when(mines, ' and mine')} there, even your own.",
        "It destroys a fort too, and the side that loses its fort loses the game."
        if rules.missile.destroys_fort
        else "It does nothing to a fort.",
    )
    flight = (
        f"A scouting flight shows you one enemy piece {up_to(rules.flight.range, 'step')} away, "
        "counting rows plus columns."
    )
    texts = {"torpedoes": torpedo, "missiles": missile, "flights": flight}
    told = [text for stock, text in texts.items() if any_ship(rules, stock)]
    return section("Other attacks", *told, when(told, "What the table gives a ship must last it for the whole game."))


def _strait(rules: NavalRules) -> Section:
    if not (hold := rules.house.strait_turns):
        return section("The strait")
    return section(
        "The strait",
        f"The strait is {strait(rules)}, in the middle of the sea. After every turn, the side with more pieces in it "
        "holds it. With equal numbers the holder keeps it, unless it is empty.",
        f"Hold it for {many(hold, 'turn')} in a row, counting both sides’ turns, and you win. "
        "If you lose it, you start again from nothing.",
    )


def _verdict(rules: NavalRules) -> Section:
    if not (quiet := rules.house.quiet_turns):
        return section("If nothing sinks")
    return section(
        "If nothing sinks",
        f"When nothing has sunk for {many(quiet, 'turn')}, counting both sides’ turns, "
        f"the stronger fleet wins.{_pause(rules)}",
        "A ship’s strength is its power, plus the average power of the kinds of ship in the game. If the fleets are "
        "equal, the winner is the side in whose turn something last sank or, if nothing has, "
        "the side that did not start.",
    )


def _pause(rules: NavalRules) -> str:
    return when(rules.house.strait_turns, " Turns after which somebody holds the strait do not count.")


def _ending(rules: NavalRules) -> Section:
    both_forts = any_ship(rules, "missiles") and rules.missile.destroys_fort
    quiet = f"It also stops when nothing has sunk for {many(rules.limits.quiet_turns, 'turn')}.{_pause(rules)}"
    return section(
        "Other endings",
        "If you can neither move nor attack on your turn, you lose. "
        f"If both sides lose their last ships{when(both_forts, ', or their forts,')} at once, it is a draw.",
        sentences(
            f"The game stops with no winner after {many(rules.limits.turns, 'turn')}, counting both sides’ turns.",
            when(may_stall(rules), quiet),
        ),
    )
