"""Partial Turn's rules in force, in the order in which a player needs them."""

from collections import Counter
from collections.abc import Callable

from ballast.sim.engine.narration import listed
from ballast.sim.games.partial_turn.grid import name_of
from ballast.sim.games.partial_turn.rulebook.terms import card_name, deck, hill
from ballast.sim.games.partial_turn.rules import PartialTurnRules, Terms
from ballast.sim.wording.parts import Section, many, section, sentences, up_to, when

_GROUND = {
    ".": ("Field", "can drive on it", "fly over it"),
    "^": ("Forest", "can drive into it", "hit a tank in it, but go no further; a tank in it can shoot out"),
    "~": ("Water", "cannot enter", "fly over it"),
    "#": ("Wall", "cannot enter", "stop"),
}


def sections(rules: PartialTurnRules) -> list[Section]:
    parts = (_aim, _set_up, _turn, _cards, _shooting, _ground, _hill, _verdict, _deck, _ending)
    return [part(rules) for part in parts]


def _each(rules: PartialTurnRules, does: Callable[[Terms], str]) -> str:
    """A sentence for all sides, or one for those that share each way of doing it."""
    sides: dict[str, list[str]] = {}
    for side, own in enumerate(rules.terms(), 1):
        sides.setdefault(does(own), []).append(str(side))
    if len(sides) == 1:
        return f"Each side {next(iter(sides))}."
    subjects = {deed: listed([f"side {side}" for side in those]) for deed, those in sides.items()}
    return sentences(
        *(f"{'Each of s' if len(sides[deed]) > 1 else 'S'}{who[1:]} {deed}." for deed, who in subjects.items())
    )


def _has(rules: PartialTurnRules, suit: str) -> bool:
    return any(count and card.startswith(suit) for card, count in deck(rules).items())


def _aim(rules: PartialTurnRules) -> Section:
    hold = when(rules.house.hill, "You can also win by holding the hill for long enough.")
    if rules.side_count() == 2:
        tanks = when(not rules.reinforcements, ", or destroy all the enemy’s tanks")
        return section("How to win", sentences(f"Shoot the enemy’s flag{tanks}.", hold))
    return section(
        "How to win",
        sentences(f"Be the last of the {rules.side_count()} sides left in the game.", hold),
        f"A side is out when its flag is shot{when(not rules.reinforcements, ', or when it loses its last tank')}. "
        "Its tanks leave the board, its cards are discarded, and its flag becomes a wall.",
    )


def _set_up(rules: PartialTurnRules) -> Section:
    first_hand = rules.hand.first_player
    sure = [(side, own.opening_card) for side, own in enumerate(rules.terms(), 1) if own.opening_card]
    return section(
        "Setting up",
        sentences(
            _each(rules, lambda own: f"has {many(own.units, 'tank')}"),
            "Take turns to put one down in your base, facing any way you like.",
            "Your base is the cells around your flag that a tank can drive on.",
            when(rules.first, f"Side {rules.first} starts."),
        ),
        sentences(
            _each(rules, lambda own: f"is then dealt {many(own.opening, 'card')}"),
            f"The side that starts gets {many(first_hand, 'card')} instead." if first_hand else "",
            *(f"Side {side} is sure to get a {card_name(card)} card among them." for side, card in sure),
            "Keep your cards secret.",
        ),
    )


def _turn(rules: PartialTurnRules) -> Section:
    fewest = rules.turn.min_cards

    def plays(own: Terms) -> str:
        if not fewest:
            return f"may play {up_to(own.max_cards, 'card')} in a turn, or none"
        return f"plays {when(fewest < own.max_cards, f'{fewest} to ')}{many(own.max_cards, 'card')} in a turn"

    def draws(own: Terms) -> str:
        if not own.draw:
            return "draws no cards at the end of its turn"
        return f"draws {many(own.draw, 'card')} at the end of its turn, but stops when it holds {own.limit}"

    return section(
        "Your turn",
        sentences(
            _each(rules, plays),
            "You may throw a card away without using it, and that counts as playing it.",
            when(fewest, "If you run out of cards, you may end your turn anyway."),
        ),
        _each(rules, draws),
    )


def _cards(rules: PartialTurnRules) -> Section:
    turns = [way for way in ("left", "right") if _has(rules, way)]
    has_points = any(count and card[-1] in "23456789" for card, count in deck(rules).items())
    return section(
        "The cards",
        when(_has(rules, "move"), "Move: each point drives a tank one cell forwards or backwards, onto an empty cell."),
        *(f"{way.capitalize()}: each point turns a tank a quarter turn to its {way}." for way in turns),
        when(_has(rules, "fire"), "Fire: one tank shoots once."),
        when(
            has_points,
            "The number on a card is its points. You may share them among your tanks, and need not use them all. "
            "What is left is lost when you play another card or end your turn.",
        ),
    )


def _shooting(rules: PartialTurnRules) -> Section:
    if not _has(rules, "fire"):
        return section("Shooting")
    reach, bonus = rules.shot.range, rules.bonus.cards
    longer = (
        f"You may also play {many(bonus, 'more card')} in that turn."
        if rules.bonus.extends_turn
        else "That does not let you play more cards in the turn."
    )
    return section(
        "Shooting",
        f"A tank shoots straight ahead, {up_to(reach, 'cell') if reach else 'any distance'}. "
        "It destroys the first tank or flag in its way. You cannot shoot at your own, or through them.",
        when(
            bonus,
            f"When you destroy a tank, you draw {many(bonus, 'bonus card')} at once, however many you hold. {longer}",
        ),
        when(
            rules.reinforcements,
            "Instead of shooting, a Fire card can bring back one of your destroyed tanks, "
            "on an empty cell of your base. "
            "It can move and turn at once, but cannot shoot until your next turn.",
        ),
    )


def _ground(rules: PartialTurnRules) -> Section:
    terrain = rules.terrain()
    counts = Counter("".join(terrain.rows))
    rows = tuple((name, str(counts[sign]), *effects) for sign, (name, *effects) in _GROUND.items() if counts[sign])
    note = sentences(
        f"It is {many(len(terrain.rows[0]), 'cell')} wide and {len(terrain.rows)} long.",
        *(f"Side {side}’s flag is on {name_of(flag)}." for side, flag in enumerate(terrain.flags, 1)),
        "No tank can drive onto a flag.",
    )
    return Section("The map", (note,), ("Ground", "Cells", "Tanks", "Shots"), rows)


def _hill(rules: PartialTurnRules) -> Section:
    if not rules.house.hill:
        return section("The hill")
    return section(
        "The hill",
        f"The hill is {hill(rules)}. The side that starts last holds it at first. "
        "You take it by ending your turn with a tank on it, while no enemy tank is on it. "
        "You keep it, even if you drive away, until another side takes it"
        f"{when(rules.side_count() > 2, ' or puts you out')}.",
        "Each time you end your turn as its holder, you count one, and you never lose what you have counted. "
        f"Reach {rules.house.hill:,} and you win.",
    )


def _verdict(rules: PartialTurnRules) -> Section:
    if not rules.house.passes:
        return section("When the deck runs out")
    return section(
        "When the deck runs out",
        f"When the discards have been shuffled into a new deck {many(rules.house.passes, 'time')}, "
        "the game ends with "
        "that turn. The side with the most tanks wins.",
        f"If that is a tie, {when(rules.house.hill, 'the most turns of holding the hill win, then ')}"
        f"the most ground gained{when(not rules.house.hill, ' wins')}, then the first to have gained that much, "
        "then the last to start.",
        "A tank’s ground is how many steps nearer it is to an enemy’s flag than your own flag is, counting rows plus "
        "columns. Your best is noted as each of your turns begins, and never lost.",
    )


def _deck(rules: PartialTurnRules) -> Section:
    rows = tuple((card_name(card), str(count)) for card, count in deck(rules).items() if count)
    note = (
        f"All sides draw from one deck of {sum(rules.copies())} cards. "
        "When it is empty, the discards are shuffled into a new one."
    )
    return Section("The deck", (note,), ("Card", "How many"), rows)


def _ending(rules: PartialTurnRules) -> Section:
    turns = many(rules.limits.turns, "turn")
    return section("If nobody wins", f"The game stops with no winner after {turns}, counting every side’s turns.")
