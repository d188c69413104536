"""The drawings on Partial Turn's printed cards, map and counters."""

from ballast.sim.components.shapes import (
    BLACK,
    GREY,
    PALE,
    WHITE,
    Picture,
    arc,
    arrow,
    corners,
    emblem,
    line,
    mirrored,
    placed,
    star,
    waves,
)

_TURRET = line(*arc(0.5, 0.5, 0.45), weight=0.06, fill=WHITE)


def tank(turret: Picture = _TURRET) -> Picture:
    """From above, facing up."""
    track = line(*corners(0.16, 0.32, 0.28, 0.92), weight=0.018, fill=WHITE)
    for link in range(1, 6):
        track += line((0.16, 0.32 + link / 10), (0.28, 0.32 + link / 10))
    hull = line((0.28, 0.38), (0.5, 0.26), (0.72, 0.38), (0.72, 0.88), (0.28, 0.88), weight=0.018, fill=WHITE)
    gun = arrow((0.5, 0.6), (0.5, 0.19), weight=0.06)
    return track + mirrored(track) + hull + gun + placed(turret, 0.5, 0.63, 0.34)


def flag(side: int) -> Picture:
    cloth = line((0.24, 0.16), (0.88, 0.16), (0.76, 0.4), (0.88, 0.64), (0.24, 0.64), weight=0.02, fill=WHITE)
    return cloth + line((0.24, 0.14), (0.24, 0.9), weight=0.04) + placed(emblem(side), 0.5, 0.41, 0.33)


def base(side: int) -> Picture:
    corner = line((0.06, 0.76), (0.06, 0.94), (0.24, 0.94), weight=0.016)
    return corner + mirrored(corner) + placed(emblem(side), 0.85, 0.16, 0.19)


def _bricks() -> Picture:
    picture = line(*corners(0, 0, 1, 1), fill=PALE)
    for course in range(5):
        picture += line((0, course / 5), (1, course / 5), ink=GREY) if course else ()
        for joint in (1 / 3, 2 / 3) if course % 2 == 0 else (1 / 6, 1 / 2, 5 / 6):
            picture += line((joint, course / 5), (joint, (course + 1) / 5), ink=GREY)
    return picture


_BOUGHS = (0.5, 0), (0.76, 0.4), (0.62, 0.4), (0.88, 0.8), (0.12, 0.8), (0.38, 0.4), (0.24, 0.4)
_TREE = line((0.5, 0.8), (0.5, 1), weight=0.08) + line(*_BOUGHS, weight=0.035, fill=WHITE)
WALL = _bricks()
GROUND = {
    ".": (),
    "~": waves(0.27, 0.45, 0.63, 0.81),
    "^": placed(_TREE, 0.5, 0.36, 0.4) + placed(_TREE, 0.3, 0.66, 0.4) + placed(_TREE, 0.7, 0.66, 0.4),
    "#": WALL,
}
_PEAK = line((0.12, 0.76), (0.42, 0.22), (0.58, 0.52), (0.68, 0.4), (0.88, 0.76), weight=0.03, fill=PALE)
HILL = line(*arc(0.5, 0.5, 0.46), weight=0.025) + line(*arc(0.5, 0.5, 0.41), ink=GREY)
BARE_HILL = HILL + placed(_PEAK, 0.5, 0.46, 0.62)
PILE = tuple(
    shape
    for step in (0, 0.1, 0.2)
    for shape in line(*corners(0.2 + step, 0.12 + step, 0.6 + step, 0.68 + step), weight=0.03, fill=WHITE)
)

_RIM = (0.5, 0.06), (0.68, 0.15), (0.86, 0.17), (0.85, 0.5), (0.79, 0.68), (0.67, 0.83), (0.5, 0.95)
SHIELD = line(*_RIM, *((1 - x, y) for x, y in _RIM[-2:0:-1]), weight=0.04, fill=PALE)

_BOTH_WAYS = arrow((0.5, 0.5), (0.5, 0.3), weight=0.13) + arrow((0.5, 0.5), (0.5, 0.7), weight=0.13)
_RIGHT = arrow((0.2, 0.92), *arc(0.55, 0.65, 0.35, -90, 0), (0.66, 0.3), weight=0.13)
_HALF_ROUND = arrow((0.16, 0.92), *arc(0.45, 0.4, 0.29, -90, 90), (0.74, 0.64), weight=0.13)
_BURST = star(0.5, 0.5, 0.5, 0.24, 9)
ICONS = {
    "move": _BOTH_WAYS,
    "left": mirrored(_RIGHT),
    "right": _RIGHT,
    "fire": line(*_BURST, fill=BLACK),
    "uturn": _HALF_ROUND,
    "shield": SHIELD,
}

_TURNING = placed(tank(), 0.3, 0.74, 0.52) + arrow(
    (0.3, 0.44), *arc(0.56, 0.42, 0.26, -90, 0), (0.76, 0.16), weight=0.05
)
SCENES = {
    "move": placed(tank(), 0.28, 0.5, 0.62)
    + arrow((0.76, 0.5), (0.76, 0.2), weight=0.05)
    + arrow((0.76, 0.5), (0.76, 0.8), weight=0.05),
    "left": mirrored(_TURNING),
    "right": _TURNING,
    "fire": placed(tank(), 0.5, 0.76, 0.5)
    + placed(line(*_BURST, weight=0.04, fill=WHITE), 0.5, 0.24, 0.5)
    + placed(ICONS["fire"], 0.5, 0.24, 0.22),
    "uturn": placed(tank(), 0.26, 0.74, 0.52)
    + arrow((0.26, 0.44), *arc(0.52, 0.34, 0.26, -90, 90), (0.78, 0.7), weight=0.05),
    "shield": SHIELD + placed(tank(), 0.5, 0.47, 0.5),
}
