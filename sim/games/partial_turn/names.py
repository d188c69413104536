"""What players call Partial Turn's cards and ground, on the cards, the map and the rules sheet alike."""

from ballast.sim.wording.voice import Voice

_SUITS = {
    "move": ("Move", "Движение"),
    "left": ("Left", "Налево"),
    "right": ("Right", "Направо"),
    "fire": ("Fire", "Огонь"),
    "uturn": ("U-turn", "Разворот"),
    "shield": ("Shield", "Щит"),
}
_GROUND = {".": ("Field", "Равнина"), "^": ("Forest", "Лес"), "~": ("Water", "Вода"), "#": ("Wall", "Стена")}


def title(language: str) -> str:
    return Voice(language)("Partial Turn", "Partial Turn")  # a name, so it is not translated


def suit_of(card: str) -> str:
    return card.rstrip("123456789")


def card_name(card: str, language: str) -> str:
    """`Move 3` for `move3`, and `Move` for the whole suit."""
    suit = suit_of(card)
    return f"{Voice(language)(*_SUITS[suit])} {card.removeprefix(suit)}".strip()


def terrain_name(sign: str, language: str) -> str:
    return Voice(language)(*_GROUND[sign])
