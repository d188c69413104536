"""Line drawings in shades of grey. A picture fills a square of side 1, from its top left corner."""

import math
from dataclasses import dataclass, replace

BLACK, GREY, PALE, WHITE = 0.0, 0.45, 0.88, 1.0

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    points: tuple[Point, ...]
    weight: float  # of its line
    ink: float = BLACK
    fill: float | None = None  # a shape with a fill is closed


@dataclass(frozen=True)
class Label:
    """A sign or a number, by its middle."""

    text: str
    x: float
    y: float
    size: float
    ink: float = BLACK


Picture = tuple[Shape | Label, ...]


def line(*points: Point, weight: float = 0.012, ink: float = BLACK, fill: float | None = None) -> Picture:
    return (Shape(points, weight, ink, fill),)


def corners(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    """Angles go clockwise from straight up."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    return tuple(around(x, y, radius, start + (end - start) * step / 36) for step in range(37))


def star(x: float, y: float, outer: float, inner: float, rays: int) -> tuple[Point, ...]:
    return tuple(around(x, y, inner if step % 2 else outer, 180 * step / rays) for step in range(2 * rays))


def arrow(*points: Point, weight: float) -> Picture:
    """Its head stands on the last point."""
    (from_x, from_y), (x, y) = points[-2:]
    heading = math.degrees(math.atan2(x - from_x, from_y - y))
    head = (around(x, y, reach * weight, heading + turn) for reach, turn in ((1.6, -90), (2.4, 0), (1.6, 90)))
    return line(*points, weight=weight) + line(*head, weight=weight / 8, fill=BLACK)


def hatching(step: float, width: float = 1, height: float = 1, weight: float = 0.006, ink: float = GREY) -> Picture:
    """Rising lines across a rectangle."""
    sums = (step * number for number in range(1, math.ceil((width + height) / step - 1e-9)))
    ends = (((max(0, s - height), min(s, height)), (min(s, width), max(0, s - width))) for s in sums)
    return tuple(Shape(each, weight, ink) for each in ends)


def waves(*heights: float) -> Picture:
    ripples = (tuple((0.14 + 0.02 * n, y + 0.03 * math.sin(n * math.pi / 6)) for n in range(37)) for y in heights)
    return tuple(Shape(each, 0.014, GREY) for each in ripples)


def placed(picture: Picture, x: float, y: float, size: float) -> Picture:
    """At that size, with its middle at that point."""

    def moved(across: float, down: float) -> Point:
        return x + (across - 0.5) * size, y + (down - 0.5) * size

    return tuple(
        replace(each, points=tuple(moved(*point) for point in each.points), weight=each.weight * size)
        if isinstance(each, Shape)
        else Label(each.text, *moved(each.x, each.y), each.size * size, each.ink)
        for each in picture
    )


def mirrored(picture: Picture, width: float = 1) -> Picture:
    return tuple(
        replace(each, points=tuple((width - x, y) for x, y in each.points))
        if isinstance(each, Shape)
        else replace(each, x=width - each.x)
        for each in picture
    )


_EMBLEMS = (
    (arc(0.5, 0.5, 0.47), WHITE),
    (corners(0.1, 0.1, 0.9, 0.9), BLACK),
    (((0.5, -0.12), (1.05, 0.88), (-0.05, 0.88)), WHITE),
    (star(0.5, 0.5, 0.56, 0.56, 2), BLACK),
)


def emblem(side: int) -> Picture:
    """A side's number, from 1 to 4, in a shape of its own."""
    outline, fill = _EMBLEMS[side - 1]
    return (*line(*outline, weight=0.06, fill=fill), Label(str(side), 0.5, 0.52, 0.6, WHITE - fill))
