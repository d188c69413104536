"""`ballast check` finds what `search` would know and a side would not, and lets honest games be."""

import re
from pathlib import Path

import pytest

import ballast
from ballast.experiments.checking import check_file
from ballast.sim.keys.overlay import resolve
from ballast.strategies.catalogue import find_bot, find_roster
from ballast.strategies.contract import Breach, Trial
from ballast.strategies.inspection import inspect_position
from tests.strategies.hidden_games import BIDS, CARDS, COMPILED, MARKET
from tests.studying import EXAMPLES, command

AUCTION, LIFEBOAT = ((EXAMPLES / name).read_text(encoding="utf-8") for name in ("auction.py", "lifeboat.py"))

REDEAL = "twin.hands[3 - side], twin.deck = unseen[:4], unseen[4:]"
KEEP_HAND = REDEAL, "random.shuffle(twin.deck)"
UNSAID = ("hides=True", "hides=False"), ("def imagine", "def unused")
FROM_THE_TOP = "self.pile.pop(random.randrange(len(self.pile)))", "self.pile.pop()"
KEEP_BID = "if self.bid is not None:", "if False:"
AS_OBJECTS = (
    ("class Tricks", "class Seat:\n    __slots__ = ('cards',)\n\nclass Tricks"),
    ("        self.player, self.led,", "        self.seats = {1: Seat(), 2: Seat()}\n"
     "        self.seats[1].cards, self.seats[2].cards = vars(self).pop('hands').values()\n"
     "        self.player, self.led,"),
    ("    def legal", "    hands = property(lambda self: {n: s.cards for n, s in self.seats.items()})\n    def legal"),
    ("self.hands = {side", "vars(self)['hands'] = {side"),
)  # fmt: skip


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def save(text, *edits):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    Path("game.py").write_text(text, encoding="utf-8")
    return text


def trial(game="game.py", games=4):
    roster = find_roster(game)
    rules = resolve(roster.game.rules, {})
    return Trial(game, rules, [find_bot(roster, "random")] * rules.side_count(), games)


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


SECRETS = {
    "a kept hand": (CARDS, [KEEP_HAND], "def imagine", r"`imagine` keeps `self\.hands\[\d\]`"),
    "a hand that is only reordered": (
        CARDS, [(REDEAL, "random.shuffle(twin.deck); twin.hands[3 - side].sort(key=lambda _: random.random())")],
        "def imagine", r"`imagine` keeps `self\.hands\[\d\]`",
    ),
    "a hand in an object": (CARDS, [KEEP_HAND, *AS_OBJECTS], "def imagine", r"keeps `self\.seats\[\d\]\.cards`"),
    "the top of the deck": (
        CARDS, [("twin.deck + twin", "twin.deck[:-3] + twin"), ("unseen[4:]", "unseen[4:] + twin.deck[-3:]")],
        "def imagine", r"`imagine` keeps `self\.deck`",
    ),
    "a sealed bid": (BIDS, [KEEP_BID], "def imagine", r"`imagine` keeps `self\.bid`, which holds side \d’s sealed bid"),
    "a sealed bid, unsaid": (BIDS, UNSAID, "self.player, self.bid", r"does not say that it hides `self\.bid`"),
    "hands and a deck, unsaid": (CARDS, UNSAID, None, r"does not say that it hides `self\.(deck|hands).*hides=True"),
    "a shuffled pile": (MARKET, [FROM_THE_TOP], "self.pile = ", r"does not say that it hides `self\.pile`"),
    "a pile that is read in order": (
        MARKET, [("return " + FROM_THE_TOP[0], "self.taken += 1\n        return self.pile[self.taken]"),
                 ('"take offer", "take blind",', '"take offer",')],
        "self.pile = ", r"hides `self\.pile`",
    ),
    "a pile that is shuffled in play": (
        MARKET, [FROM_THE_TOP, ("        random.shuffle(self.pile)\n", ""),
                 ("        self.die =", "        if self.turns == 3: random.shuffle(self.pile)\n        self.die =")],
        "self.pile = ", r"hides `self\.pile`.*two shuffles",
    ),
    "a pile that NumPy shuffles": (
        MARKET, [FROM_THE_TOP, ("random.shuffle(", "np.random.default_rng(random.getrandbits(32)).shuffle("),
                 ("import ballast", "import ballast, numpy as np")],
        "self.pile = ", r"hides `self\.pile`",
    ),
    "kept dice": (
        MARKET, [("self.pile = ", "self.dice = random; self.pile = "), ("pop(random.", "pop(self.dice.")],
        "self.dice = ", r"keeps its own random numbers in `self\.dice`",
    ),
    "a compiled hand": (
        COMPILED, [("    state.private[1 - public.status.player].card = ballast.below(stream, 6)\n", "")],
        "@kernel\ndef sample", r"`sample` keeps `state\.private\[\d\]\.card`",
    ),
    "a compiled deck among the public facts": (
        COMPILED, [('{"card":', '{"top": int(public.deck[public.status.turns // 2]), "card":')],
        "@kernel\ndef sample", r"`sample` keeps `state\.public\.deck`.*Move it to a private or the hidden part",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("text", "edits", "place", "message"), SECRETS.values(), ids=SECRETS)
def test_a_secret_is_named_with_its_line(text, edits, place, message):
    text = save(text, *edits)
    with pytest.raises(Breach, match=message) as caught:
        trial().check_secrets()
    assert str(caught.value).startswith(f"game.py, line {line_with(text, place)}:" if place else "game.py, line ")


HONEST = {
    "cards with a history": (CARDS, []),
    "hands that follow from each other": (
        CARDS, [*UNSAID, ("range(1, 31)", "range(1, 9)"), ("== 14", "== 8"), ('"hand": sorted(', '"hand": list('),
                ("self.hands[me].append(self.deck.pop())", "")],
    ),
    "cards with a side's own points only": (CARDS, [('"points": self.points}', '"points": self.points[side]}')]),
    "cards with a burnt one": (CARDS, [("self.history = first, None, {1: 0, 2: 0}, []",
                                        "self.history = first, None, {1: 0, 2: 0}, [self.deck.pop()]")]),
    "bids": (BIDS, []),
    "open bids that only `narrate` tells": (BIDS, [*UNSAID, ("start=", "narrate=lambda *told: told[1], start=")]),
    "bids with a log": (BIDS, [("if self.bid is None:", "self.last = coins\n        if self.bid is None:")]),
    "a bag in any order": (MARKET, []),
    "a generator that is kept but not used": (MARKET, [("self.pile = ", "self.dice = random; self.pile = ")]),
    "a position that cannot be looked into": (MARKET, [("self.pile = ", "self.engine = object(); self.pile = ")]),
    "compiled, with sealed choices and dealt factions": (COMPILED, []),
}  # fmt: skip


@pytest.mark.parametrize(("text", "edits"), HONEST.values(), ids=HONEST)
def test_an_honest_game_passes_without_a_doubt(text, edits):
    save(text, *edits)
    assert len(trial().play(inspect_position)) == 4 and trial().check_secrets() == []


DOUBTS = {
    "a score": (CARDS, [(', "points": self.points}', "}")], "self.points"),
    "a counter": (MARKET, [("self.mills[me] += 1", "self.mills[me] += 1 + ('north' in action)")], "self.mills"),
    "a random constant": (
        MARKET, [("self.pile = ", "self.bonus = random.randint(31, 39); self.pile = "),
         ("self.mills[me] += 1", "self.points[me] += self.bonus")], "self.bonus",
    ),
    "a random board": (
        MARKET, [("self.pile = ", "self.board = random.sample(range(31, 39), 2); self.pile = "),
         ("self.mills[me] += 1", "self.points[me] += self.board['north' in action]")], "self.board",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("text", "edits", "fact"), DOUBTS.values(), ids=DOUBTS)
def test_a_public_fact_that_matters_and_is_left_out_of_the_view_is_only_a_doubt(text, edits, fact):
    save(text, *edits)
    assert [doubt.split(" changes the game")[0] for doubt in trial().check_secrets()] == [f"`{fact}`"]


@pytest.mark.parametrize("game", ["naval", "partial-turn"])
def test_the_bundled_games_keep_their_secrets(game):
    assert trial(game).check_secrets() == []


def test_the_command_passes_a_doubt_and_fails_a_secret():
    save(MARKET, *DOUBTS["a counter"][1])
    done = command("check", "game.py", "--games", 2)
    assert done.returncode == 0 and "?   Market: `self.mills` changes the game" in done.stdout
    save(BIDS, KEEP_BID)
    done = command("check", "game.py", "--games", 2)
    assert done.returncode == 1 and "`imagine` keeps `self.bid`" in done.stderr


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("copy.deepcopy(self)", "copy.copy(self)"), "shares parts with the real one"),
        (("        return twin\n", ""), "must return the copy"),
    ],
)
def test_an_imagine_that_makes_no_copy_of_its_own_is_refused(edit, message):
    save(BIDS, edit)
    with pytest.raises(Breach, match=message):
        trial().play(inspect_position)


def test_a_game_that_hides_things_needs_an_imagine_however_it_starts():
    save(AUCTION, ("start=Auction", "hides=True, start=Auction"))
    with pytest.raises(ballast.InputError, match=r"needs its own `imagine`.*at once, leave `hides` out"):
        find_roster("game.py")
    save(AUCTION, ("start=Auction", "hides=True, start=lambda *given: Auction(*given)"))
    with pytest.raises(Breach, match="needs its own `imagine`"):
        trial().check_secrets()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (('return f"{who} rows the boat ashore."', "return after.shore"), r"game\.py, line \d+: AttributeError.*seed="),
        (('return f"{who} rows the boat ashore."', "return 7"), "narrate gave 7"),
        (('    who = f"Sailor', '    after.water = 0\n    who = f"Sailor'), "goes otherwise when `narrate` is called"),
    ],
)
def test_narration_is_tried_to_a_games_end(edit, message):
    save(LIFEBOAT, ("] = 30", "] = 12"), edit)
    setting = trial(games=10)
    with pytest.raises(Breach, match=message):
        setting.check_narration(setting.play())


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (('default_bot="careful"', 'default_bot="carful"'), "default_bot names no bot. Unknown bot 'carful'. Did you"),
        (('default_bot="careful"', "default_bot=careful"), 'in quotes, such as "careful"'),
        (
            ('("bails",))', '("bail",))'),
            "metric dice.bails names a counter that `counts` lacks. Unknown counter 'bail'",
        ),
        (('("bails",))', '("bails",), ("rounds",))'), "Unknown counter 'rounds'"),
        (('("bails",))', '("bails"))'), 'write ("bails",)'),
    ],
)
def test_a_name_that_leads_nowhere_is_refused_by_check_and_before_any_study(folder, edit, message):
    save(LIFEBOAT, edit)
    for attempt in (lambda: list(check_file("game.py", None, [], 2)), lambda: ballast.run({"game": "game.py"}, "out")):
        with pytest.raises(ballast.InputError, match=re.escape(message)):
            attempt()
    assert not (folder / "out").exists()


def test_a_counter_that_is_not_declared_is_named():
    save(LIFEBOAT, ('self.counts["bails"]', 'self.counts["buckets"]'))
    with pytest.raises(Breach, match="counts 'buckets', which GAME does not declare"):
        trial().play()
