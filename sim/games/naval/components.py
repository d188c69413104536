"""What there is to cut out of the naval game: the grid, the two fleets, and the counts of the house rules."""

from collections.abc import Iterator

from ballast.sim.components import shapes
from ballast.sim.components.parts import Components, Field, Fleet, Ground, Stand, Track
from ballast.sim.components.shapes import BLACK, GREY, PALE, WHITE, arc, corners, emblem, line, placed
from ballast.sim.games.naval import names
from ballast.sim.games.naval.display import board
from ballast.sim.games.naval.rulebook.facts import skills
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.voice import Voice

_CELL = 25  # millimetres
_MOST_BOXES = 5  # shots of one kind that there is room to tick off

_BADGES = (line(*arc(0.5, 0.5, 0.3), weight=0.08), line(*corners(0.2, 0.2, 0.8, 0.8), fill=BLACK))  # as the emblems
_SHORE = tuple(
    shapes.around(0.5, 0.52, reach, 36 * step)
    for step, reach in enumerate((0.34, 0.42, 0.4, 0.33, 0.42, 0.38, 0.31, 0.4, 0.36, 0.33))
)
_WATERS = {
    ".": (),
    "1": line(*arc(0.5, 0.5, 0.1), ink=GREY),
    "2": line(*corners(0.41, 0.41, 0.59, 0.59), ink=GREY, fill=PALE),
    "=": shapes.waves(0.32, 0.52, 0.72),
    "#": line(*_SHORE, weight=0.025, fill=PALE)
    + line((0.32, 0.62), (0.46, 0.38), (0.55, 0.53), (0.61, 0.45), (0.71, 0.62), weight=0.02),
}
_MERLONS = tuple(
    corner for x in (0.1, 0.41, 0.72) for corner in ((x, 0.28), (x, 0.1), (x + 0.18, 0.1), (x + 0.18, 0.28))
)
_HORNS = (line((0.5, 0.5), shapes.around(0.5, 0.5, 0.44, angle), weight=0.08) for angle in range(0, 360, 45))
_PICTURES = {
    "fort": line(*_MERLONS, (0.9, 0.92), (0.1, 0.92), weight=0.04, fill=WHITE)
    + line((0.38, 0.92), *arc(0.5, 0.66, 0.12, -90, 90), (0.62, 0.92), fill=BLACK),
    "mine": sum(_HORNS, ())
    + line(*arc(0.5, 0.5, 0.31), weight=0.05, fill=GREY)
    + line(*arc(0.5, 0.5, 0.19, -80, -10), weight=0.05, ink=WHITE),
}
_HOURGLASS = line((0.25, 0.15), (0.75, 0.15), (0.25, 0.85), (0.75, 0.85), weight=0.04, fill=PALE)


def components(rules: NavalRules, language: str) -> Components:
    say = Voice(language)
    rows = tuple(tuple((sign,) for sign in row) for row in board(rules).rows)
    legend = {sign: Ground(names.terrain_name(sign, language), picture) for sign, picture in _WATERS.items()}
    return Components(
        names.title(language),
        field=Field(say("Grid", "Игровое поле"), _CELL, rows, legend),
        fleets=tuple(_fleet(rules, side, say) for side in range(2)),
        tracks=tuple(_tracks(rules, say)),
    )


def _fleet(rules: NavalRules, side: int, say: Voice) -> Fleet:
    ships = rules.ships()
    stands = tuple(
        Stand(
            name=names.piece_name(kind, say.language),
            copies=count,
            number=say.number(ships[kind].power) if kind in ships else "",
            picture=_PICTURES.get(kind, ()),
            notes=tuple(_notes(rules, kind, say)) if kind in ships else (),
        )
        for kind, count in rules.fleet(side).items()
        if count
    )
    return Fleet(say("Side {n}’s fleet", "Флот стороны {n}", n=side + 1), _BADGES[side], stands)


def _notes(rules: NavalRules, kind: str, say: Voice) -> Iterator[str]:
    ship = rules.ships()[kind]
    speed = [say("speed {n}", "скорость {n}", n=ship.speed)] * (ship.speed > 1)
    if able := speed + [names.skill_name(skill, say.language, brief=True) for skill in skills(rules, kind)]:
        yield ", ".join(able)
    weapons = {
        say("torpedoes", "торпеды"): ship.torpedoes,
        say("missiles", "ракеты"): ship.missiles,
        say("flights", "вылеты"): ship.flights,
    }
    for weapon, shots in weapons.items():
        if shots:
            yield f"{weapon} {'☐' * shots if shots <= _MOST_BOXES else f'__/{shots}'}"


def _tracks(rules: NavalRules, say: Voice) -> Iterator[Track]:
    if turns := rules.house.strait_turns:
        for side in (1, 2):
            name = say("Side {n}: turns in a row of holding the strait", "Сторона {n}: ходы удержания пролива", n=side)
            yield Track(name=name, last=turns, marker=placed(emblem(side), 0.5, 0.5, 0.7))
    if turns := rules.house.quiet_turns:
        yield Track(
            name=say("Quiet turns since the last loss", "Тихие ходы с последней потери"), last=turns, marker=_HOURGLASS
        )
