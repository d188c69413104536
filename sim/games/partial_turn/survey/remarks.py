"""What is uneven on a map, in words."""

from collections.abc import Iterator, Mapping, Sequence

from ballast.sim.games.partial_turn.display import counted
from ballast.sim.games.partial_turn.survey.driving import MOVE
from ballast.sim.games.partial_turn.survey.faults import Routes
from ballast.sim.games.partial_turn.survey.routes import Route
from ballast.sim.games.partial_turn.survey.words import cells_named
from ballast.sim.wording.terms import ENGLISH

Cells = Mapping[tuple[int, int], Sequence[int]]  # by the side that shoots and its rival


def on_distances(routes: Routes) -> Iterator[str]:
    found = {pair: route for pair, route in routes.items() if route}
    if len(found) < len(routes):  # which is a fault, and says more
        return
    if len(found) == 2:
        yield _race(found)
        return
    sides = sorted({side for side, _ in found})
    attacks, threats = (
        [min(len(route.cards) for pair, route in found.items() if pair[role] == side) for side in sides]
        for role in (0, 1)
    )
    if len(set(attacks)) == 1:
        yield f"Every side needs {counted(attacks[0], 'card')} for its nearest shot at a flag."
    else:
        needs = (f"{_sides(those)} need{'s' * (len(those) == 1)} {cards}" for cards, those in _alike(attacks))
        yield f"The sides are not equally near to a shot at a flag: {'; '.join(needs)}."
    if len(set(threats)) > 1:
        takes = (f"{cards} against {_sides(those)}" for cards, those in _alike(threats))
        yield f"The flags are not equally safe. The quickest shot takes {'; '.join(takes)}."
    targets = [min(sides, key=lambda rival: _length(found.get((side, rival)))) for side in sides]
    for victim in sides:
        hunters = [side for side in sides if targets[side] == victim and _has_one_nearest(found, side)]
        if len(hunters) > 1:
            yield f"Side {victim + 1}’s flag is the nearest target for {_sides(hunters)}, by cards and then points."


def _length(route: Route | None) -> tuple[float, int]:
    return (len(route.cards), route.points) if route else (float("inf"), 0)


def _has_one_nearest(routes: Mapping[tuple[int, int], Route], side: int) -> bool:
    first, second, *_ = sorted(_length(route) for (shooter, _), route in routes.items() if shooter == side)
    return first < second


def _race(routes: Mapping[tuple[int, int], Route]) -> str:
    ((near, far), short), (_, long) = sorted(routes.items(), key=lambda each: _length(each[1]))
    cards = counted(len(short.cards), "card")
    if len(short.cards) < len(long.cards):
        return (
            f"Side {near + 1} is nearer to a shot at the flag: it needs {cards} ({_effort(short)}), "
            f"and side {far + 1} needs {len(long.cards)} ({_effort(long)})."
        )
    if short.points < long.points:
        return (
            f"Each side needs {cards} for a shot at the flag, but lower ones will do for side {near + 1}: "
            f"its route takes {counted(short.points, 'point')}, and side {far + 1}’s takes {long.points}."
        )
    return f"Each side needs {cards} for a shot at the flag."


def _effort(route: Route) -> str:
    bends = sum(leg.card.suit != MOVE for leg in route.legs)
    return f"{counted(len(route.cells()) - 1, 'cell')} to drive and {counted(bends, 'turning card')}"


def on_lanes(lanes: Sequence[set[int]], bases: Sequence[tuple[int, ...]]) -> str:
    outside = [len(lane.difference(base)) for lane, base in zip(lanes, bases, strict=True)]
    if not any(outside):
        return "No flag can be shot from outside its own base."
    if len(set(outside)) == 1:
        return f"Each flag can be shot from {counted(outside[0], 'cell')} outside its own base."
    open_most = [side for side, count in enumerate(outside) if count == max(outside)]
    others = [
        f"{count} for {_sides([side for side, each in enumerate(outside) if each == count])}"
        for count in sorted(set(outside), reverse=True)[1:]
    ]
    whose = f"Side {open_most[0] + 1}’s flag lies" if len(open_most) == 1 else f"The flags of {_sides(open_most)} lie"
    return (
        f"{whose} {'more' if len(lanes) == 2 else 'most'} open: {'it' if len(open_most) == 1 else 'each'} can be shot "
        f"from {counted(max(outside), 'cell')} outside its own base, against {ENGLISH.listed(others)}."
    )


def on_key_cells(nearest: Cells, gates: Cells) -> Iterator[str]:
    """Where the map alone suggests that games are decided."""
    firing, crossings = ({cell for cells in each.values() for cell in cells} for each in (nearest, gates))
    if firing:
        are = "cells, which are" if len(firing) > 1 else "cell, which is"
        yield f"A race for the flags is decided on the nearest firing {are} {cells_named(firing)}."
    if crossings and all(set(cells) == crossings for cells in gates.values()):
        yield f"Every route to a shot at a flag passes {cells_named(crossings, 'or')}."
    elif crossings:
        yield f"On the way, routes narrow at {cells_named(crossings)}."


def _sides(sides: Sequence[int]) -> str:
    return f"side{'s' * (len(sides) > 1)} {ENGLISH.listed(str(side + 1) for side in sides)}"


def _alike(cards: Sequence[int]) -> Iterator[tuple[str, list[int]]]:
    """Each number of cards, with the sides that have it."""
    for number in sorted(set(cards)):
        yield counted(number, "card"), [side for side, each in enumerate(cards) if each == number]
