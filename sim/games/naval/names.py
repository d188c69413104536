"""What players call the naval game's pieces and waters, on the pieces, the grid and the rules sheet alike."""

from ballast.sim.wording.voice import Voice

_PIECES = {
    "fort": "Форт", "mine": "Мина", "battleship": "Линкор", "cruiser": "Крейсер", "destroyer": "Эсминец",
    "guard": "Сторожевик", "torpedo_boat": "Торпедный катер", "minesweeper": "Тральщик", "submarine": "Подлодка",
    "nuclear_submarine": "Атомная подлодка", "minelayer": "Минный заградитель", "carrier": "Авианосец",
}  # fmt: skip
_SKILLS = {  # in full, and in a word that fits a piece
    "squadron": (("joins squadrons", "входит в эскадру"), ("squadron", "эскадра")),
    "sweeps": (("sweeps mines", "тралит мины"), ("sweeps", "тралит")),
    "tows": (("tows mines", "буксирует мины"), ("tows", "буксирует")),
    "armour": (("armoured", "броня"), ("armoured", "броня")),
    "explodes": (("explodes", "взрывается"), ("explodes", "взрывается")),
}
_WATERS = {
    ".": ("Open sea", "Открытое море"),
    "1": ("Side 1’s home rows", "Тыл стороны 1"),
    "2": ("Side 2’s home rows", "Тыл стороны 2"),
    "=": ("The strait", "Пролив"),
    "#": ("Island", "Остров"),
}


def title(language: str) -> str:
    return Voice(language)("Naval battle", "Морской бой")


def piece_name(kind: str, language: str) -> str:
    """An invented kind has its designer's name in any language."""
    own = kind.replace("_", " ")
    own = own[:1].upper() + own[1:]
    return Voice(language)(own, _PIECES.get(kind, own))


def skill_name(skill: str, language: str, brief: bool = False) -> str:
    return Voice(language)(*_SKILLS[skill][brief])


def terrain_name(sign: str, language: str) -> str:
    return Voice(language)(*_WATERS[sign])
