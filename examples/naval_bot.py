"""Hides its fort on the back row, sails straight ahead and attacks whatever it meets."""

GAME = "naval"


def choose(view, legal, side, random, boldness=0.9):
    def row(cell):
        return int(cell.lstrip("abcdefghijklmnopqrstuvwxyz")) * (1 if side == 1 else -1)

    def worth(action):
        verb, *words = action.split()
        if verb == "place":
            return -row(words[1]) if words[0] in ("fort", "mine") else 0
        if verb == "move":
            return row(words[1]) - row(words[0])
        if verb in ("ask", "join"):
            return 5 if random.random() < boldness else -5
        return 0

    return max(legal, key=lambda action: worth(action) + random.random())
