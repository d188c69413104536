"""What an action of Partial Turn did, in sentences. Only the cards that a side draws are kept from the others."""

from ballast.sim.compile.records import Record
from ballast.sim.engine.calling import plain_parts
from ballast.sim.engine.narration import Account, listed
from ballast.sim.games.partial_turn.cards import CARD_NAMES, FIRE_CARD, POINTS_OF, SUIT_NAMES, SUIT_OF, UTURN_CARD, Suit
from ballast.sim.games.partial_turn.display import counted
from ballast.sim.games.partial_turn.grid import COMPASS, STEPS, name_of
from ballast.sim.games.partial_turn.rules import MAX_UNITS, PartialTurnRules
from ballast.sim.games.partial_turn.state import NO_UNIT, Reason, Verb
from ballast.sim.protocol import NOBODY, split_action

_VERDICTS = (
    "with the most units", "with the most turns on the hill", "with the most ground", "as the first to gain its ground",
    "as the last to start",
)  # fmt: skip


def narrate(before: Record, action: int, after: Record, viewer: int | None, rules: PartialTurnRules) -> Account:
    before, after = plain_parts(before), plain_parts(after)
    verb, subject, target = split_action(action)
    was, now = before["public"], after["public"]
    who = f"Side {was['status']['player'] + 1}"
    if verb == Verb.PLAY:
        return Account(f"{who} {listed([*_unused(was), f'plays {_card(subject)}'])}.")
    if verb == Verb.END:
        draws = [f"draws {drawn}"] if (drawn := _drawn(before, after, viewer)) else []
        text = f"{who} {listed([*_unused(was), 'ends its turn', *draws])}.{_reshuffle(was, now)}"
        return Account(text + _hill(was, now, rules) + _ground(was, now) + _verdict(now))
    if verb == Verb.PLACE:
        dealt = " The hands are dealt." * (not now["sides"]["to_place"].any())
        return Account(f"{who} places a unit on {name_of(subject)}, facing {COMPASS[target]}.{dealt}")
    if verb == Verb.REINFORCE:
        return Account(f"{who} brings a unit back on {name_of(subject)}, facing {COMPASS[target]}.")
    if verb == Verb.FIRE:
        return _shot(before, subject, after, viewer, rules)
    if verb == Verb.SHIELD:
        return Account(f"{who}’s unit on {name_of(subject)} raises a shield.")
    unit = now["units"][was["occupant"][subject]]
    if verb == Verb.TURN:
        way = "half round" if was["turn"]["card"] == UTURN_CARD else SUIT_NAMES[SUIT_OF[was["turn"]["card"]]]
        return Account(f"{who}’s unit on {name_of(subject)} turns {way} to face {COMPASS[unit['facing']]}.")
    way = "advances" if verb == Verb.FORWARD else "reverses"
    return Account(f"{who}’s unit {way} from {name_of(subject)} to {name_of(unit['cell'])}.")


def _name(card: int) -> str:
    return "U-turn" if card == UTURN_CARD else CARD_NAMES[card]


def _card(card: int) -> str:
    if card >= FIRE_CARD:
        return f"a {_name(card)} card"
    point = "step" if SUIT_OF[card] == Suit.MOVE else "quarter turn"
    return f"{CARD_NAMES[card]}, worth {counted(int(POINTS_OF[card]), point)}"


def _unused(public: Record) -> list[str]:
    """A clause for what is lost of the card in play, if anything, when another is played or the turn ends."""
    card, points = int(public["turn"]["card"]), int(public["turn"]["points"])
    if not points:
        return []
    part = "" if points == POINTS_OF[card] else f"{counted(points, 'point')} of "
    return [f"leaves {part}its {_name(card)} card unused"]


def _hill(was: Record, now: Record, rules: PartialTurnRules) -> str:
    side = int(was["status"]["player"])
    if now["holder"] != side:
        return ""
    held, verb = int(now["claims"][side]["hill_turns"]), "holds" if was["holder"] == side else "takes"
    wins = ", and wins" * (held == rules.house.hill)
    return f" Side {side + 1} {verb} the hill, which makes {counted(held, 'turn')} of {rules.house.hill}{wins}."


def _ground(was: Record, now: Record) -> str:
    grounds = enumerate(zip(was["claims"]["ground"].tolist(), now["claims"]["ground"].tolist(), strict=True), 1)
    return "".join(
        f" Side {side} has now gained {counted(new, 'step')} of ground." for side, (old, new) in grounds if new > old
    )


def _verdict(now: Record) -> str:
    """The winner, and what put it ahead of its nearest rival."""
    status = now["status"]
    if status["player"] != NOBODY or status["reason"] != Reason.DECK:
        return ""
    winner, claims = int(status["winner"]), now["claims"]
    counts = now["sides"]["unit_count"], claims["hill_turns"], claims["ground"], claims["ground_turn"]
    level = [side for side in range(status["sides"]) if side != winner and not now["sides"][side]["is_out"]]
    tied = 0
    while tied < len(counts) and (level := [side for side in level if counts[tied][side] == counts[tied][winner]]):
        tied += 1
    return f" The last pass through the deck is over, and side {winner + 1} wins {_VERDICTS[tied]}."


def _shot(before: Record, cell: int, after: Record, viewer: int | None, rules: PartialTurnRules) -> Account:
    was, now, flags = before["public"], after["public"], rules.terrain().flags
    step = int(STEPS[was["units"][was["occupant"][cell]]["facing"]])
    target = cell + step
    while was["occupant"][target] == NO_UNIT and target not in flags:  # a legal shot hits the first that it meets
        target += step
    is_flag = target in flags
    victim = flags.index(target) if is_flag else int(was["occupant"][target]) // MAX_UNITS
    who = f"Side {was['status']['player'] + 1}"
    is_saved = now["occupant"][target] != NO_UNIT
    hit = f"side {victim + 1}’s {'flag' if is_flag else 'unit'} on {name_of(target)}"
    text = f"{who}’s unit on {name_of(cell)} shoots {'the shield off ' * bool(is_saved)}{hit}."
    if now["sides"][victim]["is_out"]:
        text += f" Side {victim + 1} {'is out' if is_flag else 'has no unit left and is out'}"
        leaving = "its units leave the board and " * bool(is_flag and was["sides"][victim]["unit_count"])
        text += "." if now["status"]["player"] == NOBODY else f": {leaving}its flag becomes a wall."
    if now["holder"] != was["holder"] and now["status"]["player"] != NOBODY:
        text += f" The hill passes to side {now['holder'] + 1}."
    if drawn := _drawn(before, after, viewer):
        text += f" {who} draws {drawn} as a bonus.{_reshuffle(was, now)}"
    return Account(text, ((name_of(cell), name_of(target)),))


def _drawn(before: Record, after: Record, viewer: int | None) -> str:
    """The cards that the player gained: by name for itself and from above, and otherwise by number."""
    side = int(before["public"]["status"]["player"])
    if viewer in (None, side):
        gained = (after["private"][side]["hand"] - before["private"][side]["hand"]).tolist()
        return listed([name for name, copies in zip(CARD_NAMES, gained, strict=True) for _ in range(copies)])
    count = int(after["public"]["sides"][side]["hand_size"] - before["public"]["sides"][side]["hand_size"])
    return counted(count, "card") if count else ""


def _reshuffle(was: Record, now: Record) -> str:
    side = was["status"]["player"]
    drawn = now["sides"][side]["hand_size"] - was["sides"][side]["hand_size"]
    return " The discards are shuffled into a new deck." if drawn > was["deck_size"] else ""
