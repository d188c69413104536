"""Shoots whenever it can, keeps its fire cards until an enemy is in line, and otherwise drives on."""

GAME = "partial-turn"


def choose(view, legal, side, random, restlessness=0.3):
    def in_line(cell, other):
        return cell[0] == other[0] or cell[1:] == other[1:]

    mine = [cell for cell, unit in view["units"].items() if unit["owner"] == side]
    theirs = [cell for cell, unit in view["units"].items() if unit["owner"] != side]
    has_target = any(in_line(cell, other) for cell in mine for other in theirs)

    def worth(action):
        if action == "play fire":
            return 3 if has_target else -1
        if action.startswith("play move"):
            return 1
        return {"fire": 5, "forward": 2, "turn": restlessness, "back": -1}.get(action.split()[0], 0)

    return max(legal, key=lambda action: worth(action) + random.random())
