"""Pairs of naval games that differ only in what one side may not know. A script is a list of (side, action, turn)."""

from itertools import combinations
from random import Random

import ballast

PASSES = {"end", "done"}


def naval_twins(rules, seed, viewer, turns=10):
    """A short game, with each in which two of the rival's pieces that were never told apart have changed places."""
    table, random, script, rival = ballast.new_game("naval", rules), Random(seed), [], 3 - viewer
    homes = {}  # where each of the rival's pieces began, by where it is
    while table.player and table._match.turns < turns:
        legal = table.legal()
        asks = [each for each in legal if each.startswith("ask")]
        passes = [each for each in legal if each in PASSES] * (random.random() < 0.8)
        action = random.choice(asks if asks and random.random() < 0.5 else passes or legal)
        verb, *words = action.split()
        if table.player == rival and verb in ("place", "move"):
            homes[words[1]] = homes.pop(words[0]) if verb == "move" else words[1]
        _play(table, action, script)
    seen, truth = table.view(viewer)["pieces"], table.view(rival)["pieces"]
    for one, other in combinations([cell for cell, piece in truth.items() if piece["owner"] == rival], 2):
        kinds = {truth[one]["kinds"][0], truth[other]["kinds"][0]}
        if len(kinds) == 2 and kinds <= set(seen[one]["kinds"]) & set(seen[other]["kinds"]):
            twin, end = _swapped(rules, script, rival, {homes[one]: homes[other], homes[other]: homes[one]})
            assert end.view(viewer) == table.view(viewer)
            yield script, twin


def _play(table, action, script):
    script.append((table.player, action, table._match.turns))
    table.play(action)


def _swapped(rules, script, rival, swap):
    """The rival passes wherever it is asked now."""
    table, twin = ballast.new_game("naval", rules), []
    for side, action, turn in [*script, (None, "", None)]:
        if side == rival and action in PASSES:
            continue
        while table.player == rival and (passes := PASSES & set(table.legal())):
            if (side, turn) == (rival, table._match.turns):
                break
            _play(table, passes.pop(), twin)
        if action.startswith("place") and side == rival:
            start, _, cell = action.rpartition(" ")
            action = f"{start} {swap.get(cell, cell)}"
        if action:
            _play(table, action, twin)
    return twin, table


def telling_twins(rules, viewer):
    """Three pairs in which the rival's passes differ: one each for an attack, a defence and an attacking group."""
    found = {}
    for seed in range(1000):
        for script, twin in naval_twins(rules, seed, viewer):
            for _, action, turn in {step for step in set(script) ^ set(twin) if step[1] in PASSES}:
                attacker = next(side for side, each, when in script if when == turn and not each.startswith("place"))
                found.setdefault((action, attacker == viewer), (script, twin))
        if len(found) == 3:
            return list(found.values())
    raise AssertionError(f"Only {list(found)} were found.")


def scripted_bot(script, side):
    actions = [action for each, action, _ in script if each == side]
    choose = "left = memory.setdefault('left', {!r})\n    while (action := left.pop(0)) not in legal:\n        pass"
    return f"def choose(legal, memory):\n    {choose.format(actions)}\n    return action\n"


def follow(script, seats, play=lambda seat, *actions: seat.play(*actions)):
    """Play the actions of those sides that have seats, and answer their formalities."""
    left = [(side, action) for side, action, _ in script if side in seats]
    first = next(iter(seats.values()))
    while True:
        asked = first.until(lambda state: state["asked"] in (None, *seats))["asked"]
        if asked is None:
            return
        seat = seats[asked]
        if seat.wait()["formality"]:
            play(seat, "done")
        elif not left:
            return
        else:
            count = sum(side == asked and action.startswith("place") for side, action in left) or 1
            play(seat, *(left.pop(0)[1] for _ in range(count)))
        for each in seats.values():
            each.catch_up()
