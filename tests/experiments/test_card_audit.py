"""The audit of cards, on games whose answers are known."""

import csv
from dataclasses import replace

import pytest

import ballast
from ballast.experiments.findings.measure.cards.paper import betters_among
from ballast.experiments.findings.measure.cards.price_search import Pricing, Trial
from ballast.sim.cards import Listed
from ballast.strategies.forbidding import as_forbidden, cards_in
from benchmarks.cards import BAZAAR, write
from tests.studying import EXAMPLES, finding, findings, summary_of

# Each side takes one of three cards that it is shown from all six, and the higher wins.
PICK = """
import ballast

WORTH = {"pick a": 1, "pick b": 2, "pick c": 3, "pick d": 4, "pick e": 5, "pick f": 6}


class Pick(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.taken = first, {}
        self.shown = {side: sorted(random.sample(sorted(WORTH), 3)) for side in (1, 2)}

    def legal(self):
        return self.shown[self.player]

    def view(self, side):
        return {"shown": self.shown[side]}

    def play(self, action, random):
        self.taken[self.player] = WORTH[action]
        self.turns, self.player = self.turns + 1, 3 - self.player
        if self.turns == 2:
            self.finish(None if self.taken[1] == self.taken[2] else max(self.taken, key=self.taken.get), "shown")


def best(legal):
    return legal[-1]


GAME = ballast.PlainGame(
    name="pick", title="Pick", rules=ballast.Rules, verbs=("pick",), reasons={"shown": ""}, has_chance=True, start=Pick
)
BOTS = [best]
"""

SHOPPER = """
def choose(view, legal, rules, random):
    cards = {card["name"]: card for card in rules["cards"]}

    def worth(action):
        card = cards.get(action.removeprefix("buy "))
        if not card:
            return 0.5
        bonus = card["together"] * (1 if card["partner"] in view["wares"] else 0.2)
        return card["points"] - card["cost"] + bonus * (action[4:] not in view["wares"]) + random.gauss(0, 1)

    return max(legal, key=worth)
"""
CHEAP, DUD, PAIR = 'Mill, "old"', "Склад №5 <b>", ("a+b", "50%; x=y")


def _cards(planted):
    names = [CHEAP, DUD, *PAIR, "e", "f", "g", "h"]
    costs = [7, 3, 4, 4, 4, 5, 5, 4] if planted else [4] * 8
    blank = {"copies": 3, "rebate": 0, "partner": "", "together": 0}
    cards = [{"name": n, "cost": cost, "points": cost + 2} | blank for n, cost in zip(names, costs, strict=True)]
    if planted:
        cards[0]["cost"], cards[1]["cost"] = 3, 7
        for card, partner in zip(cards[2:4], PAIR[::-1], strict=True):
            card |= {"points": 4, "partner": partner, "together": 14}
    return cards


def _bazaar(folder, planted, **keys):
    rules = {"cards": str(write(_cards(planted), folder / "mine.csv")), "rounds": 4}
    return {"kind": "audit", "game": str(BAZAAR), "only": ["cards"], "rules": rules} | keys


def _rows(summary):
    return {row["name"]: row for row in summary["cards"]["rows"]}


def _faults(summary):
    return {name: row["fault"] for name, row in _rows(summary).items() if "fault" in row}


def _covers(figure, truth):
    """With room for the one figure in twenty whose interval misses."""
    reach = 0.7 * (figure["high"] - figure["low"]) / 2
    return figure["low"] - reach <= truth <= figure["high"] + reach and figure["high"] - figure["low"] < 0.15


def test_the_figures_of_distinct_actions_are_the_exact_ones(tmp_path):
    (game := tmp_path / "pick.py").write_text(PICK)
    summary = summary_of(kind="audit", game=str(game), only=["cards"], bots=["best"], effort=0, games=2000)
    rows = _rows(summary)
    assert summary["cards"]["noun"] == "action" and sorted(rows) == [f"pick {each}" for each in "abcdef"]
    # The best of three is c, d, e or f in 1, 3, 6 and 10 hands of 20, and each card is in 10 of them.
    for name, taken in zip("cdef", (0.1, 0.3, 0.6, 1.0), strict=True):
        row = rows[f"pick {name}"]
        assert _covers(row["seen"], 0.5) and _covers(row["whole"]["taken"], taken) and _covers(row["unused"], 1 - taken)
    # So c, d, e and f score 1, 5, 14 and 30 in 40. Those who pass e over have f. Without f, its hands fall back on
    # b, c, d or e in 1, 2, 3 and 4 cases of 10.
    assert _covers(rows["pick e"]["whole"]["had"], 14 / 40) and _covers(rows["pick e"]["whole"]["could"], 30 / 40)
    truth = (10 * 30 - (2 * 1 + 3 * 5 + 4 * 14)) / 40 / 20
    found = finding(summary, "cards", subject="pick f")
    assert _covers(found, truth) and found["problem"] and found["metric"] == "ban.pick f"
    assert _faults(summary) == {"pick f": "strong", "pick e": "strong", "pick a": "dud", "pick b": "dud"}
    assert rows["pick a"]["ban"]["value"] == pytest.approx(0, abs=1e-9)


@pytest.fixture(scope="module")
def shopped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shopped")
    (folder / "shopper.py").write_text(SHOPPER)
    study = _bazaar(folder, True, bots=[str(folder / "shopper.py")], effort=0, games=400)
    return study, ballast.run(study, out=folder / "run", jobs=2)


def test_each_plant_is_named_and_priced_whatever_its_name(shopped):
    summary = shopped[1].summary
    assert _faults(summary) == {CHEAP: "strong", DUD: "dud", PAIR[0]: "pair", PAIR[1]: "pair"}
    rows = _rows(summary)
    assert [rows[name]["other"] for name in PAIR] == list(PAIR[::-1])
    assert abs(rows[CHEAP]["price"]["cost"] - 7) <= 1 and abs(rows[DUD]["price"]["cost"] - 3) <= 1
    leading = [summary["findings"][index] for index in summary["verdict"]]
    assert {each["subject"] for each in leading if each["problem"]} == {CHEAP, DUD, *PAIR}
    assert "not always why they won" in leading[-1]["text"]
    for each in findings(summary, "cards", problem=True):
        assert each["value"] == rows[each["subject"]]["ban"]["value"]
    page = (shopped[1].folder / "report.html").read_text(encoding="utf-8")
    assert "Склад №5 &lt;b&gt;" in page and DUD not in page


def test_the_sheet_comes_back_with_the_fair_costs_and_nothing_else_changed(shopped):
    rows, expected = _rows(shopped[1].summary), {card["name"]: card for card in _cards(True)}
    with (shopped[1].folder / "mine.csv").open(encoding="utf-8", newline="") as file:
        written = {row["name"]: row for row in csv.DictReader(file)}
    assert list(written) == list(expected)
    changed = {name for name, row in written.items() if int(row["cost"]) != expected[name]["cost"]}
    assert {CHEAP, DUD} <= changed <= {CHEAP, DUD, *PAIR}
    assert all(int(written[name]["cost"]) == rows[name]["price"]["cost"] for name in changed)
    assert all(int(row["points"]) == expected[name]["points"] for name, row in written.items())


def test_a_run_that_is_given_more_games_is_the_same_as_one_that_had_them_all(shopped, tmp_path):
    study = shopped[0] | {"games": 60}
    ballast.run(study | {"games": 24}, out=tmp_path / "run", jobs=2, report=False)
    grown = ballast.run(study, out=tmp_path / "run", jobs=2, report=False).summary
    assert grown["cards"] == summary_of(**study)["cards"]


def test_a_card_that_is_outdone_is_named_only_if_play_bears_that_out(shopped, tmp_path):
    cards = _cards(False)
    cards[7]["points"] -= 1
    study = shopped[0] | {"games": 400, "rules": {"cards": str(write(cards, tmp_path / "less.csv")), "rounds": 4}}
    summary = summary_of(**study)
    assert _faults(summary) == {"h": "outdone"} and _rows(summary)["h"]["price"]["cost"] == 3
    assert _faults(summary_of(**study | {"bots": ["random"], "games": 200})) == {}


def test_with_no_bot_written_it_finds_the_plants(tmp_path):
    summary = summary_of(**_bazaar(tmp_path, True, effort=0.04, games=500))
    assert _faults(summary) == {CHEAP: "strong", DUD: "dud", PAIR[0]: "pair", PAIR[1]: "pair"}
    rows = _rows(summary)
    assert rows[CHEAP]["adapted"] and abs(rows[CHEAP]["price"]["cost"] - 7) <= 1
    taken = [each["taken"]["value"] for each in rows[DUD]["skills"]]
    assert len(taken) == 3 and taken[0] > 3 * taken[-1]
    assert "Random play" not in summary["findings"][0]["text"]


def test_equal_cards_are_not_named(shopped, tmp_path):
    summary = summary_of(**_bazaar(tmp_path, False, bots=shopped[0]["bots"], effort=0, games=300))
    assert _faults(summary) == {} and not findings(summary, "cards", problem=True)


def test_outdoing_needs_every_number_and_the_same_in_all_else():
    plain = Listed("plain", 1, 3, "cards.plain.cost", {"points": 2, "kind": "boat"})
    others = [
        replace(plain, name="twin"),
        replace(plain, name="cheaper", cost=2),
        replace(plain, name="dearer and better", cost=4, features={"points": 9, "kind": "boat"}),
        replace(plain, name="of another kind", cost=1, features={"points": 9, "kind": "inn"}),
        replace(plain, name="of another list", cost=1, group="other"),
    ]
    assert betters_among([plain, *others]) == {"plain": {"cheaper"}, "twin": {"cheaper"}}


@pytest.mark.parametrize(("fault", "cost", "fair"), [("strong", 2, 3), ("strong", 2, 9), ("dud", 9, 4), ("dud", 3, 0)])
def test_the_search_for_a_price_ends_on_it_within_four_tries(fault, cost, fair):
    pricing, tried = Pricing(Listed("card", 1, cost), fault, 1), cost
    while tried is not None:
        pricing.tried[tried] = Trial(None, None, tried != cost and abs(tried - fair) <= 1, True, 1.3 * (fair - tried))
        tried = pricing.next_cost(2)
    assert pricing.best == fair and len(pricing.tried) <= 5


def test_any_name_can_be_forbidden_and_an_unknown_one_is_refused():
    names = (CHEAP, DUD, *PAIR, "[x]", "two\nlines")
    assert cards_in(f"save+{as_forbidden(names)}") == names
    table = ballast.new_game(str(BAZAAR))
    offered = table.legal()[0]
    bot = table.bot(f"random:forbid=[{offered[4:].upper()}]", table.player)
    assert {bot.choose() for _ in range(80)} == set(table.legal()) - {offered}
    with pytest.raises(ballast.InputError, match=r"Unknown card 'Wear 12'\. Did you mean 'Ware 12'"):
        table.bot("random:forbid=[Wear 12]", 1)


def _changed_bazaar(folder, *pairs):
    text = BAZAAR.read_text(encoding="utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    write(_cards(False), folder / "cards.csv")
    (folder / "game.py").write_text(text, encoding="utf-8")
    return {"kind": "audit", "game": str(folder / "game.py"), "only": ["cards"], "effort": 0, "games": 40}


def test_cards_that_no_action_names_are_not_cleared(tmp_path):
    by_slot = 'self.offers("buy", [card for card in self.stalls if card.cost <= self.coins[self.player]])', '["buy 1"]'
    summary = summary_of(**_changed_bazaar(tmp_path, by_slot, ("self.take(self.stalls, action)", "self.stalls.pop(0)")))
    (found,) = findings(summary, "cards")
    assert not found["good"] and "No ban could be made" in found["text"]
    assert all(row["ban"] is None for row in summary["cards"]["rows"])


def test_a_cost_that_nobody_can_pay_is_not_fair(shopped, tmp_path):
    cards = _cards(False)
    for card, cost in zip(cards, (4, 3, 4, 5, 3, 4, 5, 4), strict=True):
        card |= {"cost": cost, "points": cost + 2}
    cards[0]["points"] = 60
    rules = {"cards": str(write(cards, tmp_path / "huge.csv")), "rounds": 4}
    row = _rows(summary_of(**shopped[0] | {"games": 100, "rules": rules}))[CHEAP]
    assert row["fault"] == "strong" and max(row["price"]["tried"]) > 50
    assert row["price"]["taken"]["value"] is not None or not row["price"]["confirmed"]


def test_different_cards_of_one_name_in_two_lists_are_refused(tmp_path):
    write([_cards(False)[4] | {"cost": 9}], tmp_path / "more.csv")
    more = "    players:", '    more: Annotated[tuple[Ware, ...], ballast.Sheet("more.csv")] = ()\n    players:'
    with pytest.raises(ballast.InputError, match="cards and more have different cards that are both named 'e'"):
        summary_of(**_changed_bazaar(tmp_path, more))


def test_a_lone_team_is_banned_together():
    summary = summary_of(kind="audit", game=str(EXAMPLES / "lifeboat.py"), only=["cards"], effort=0, games=200)
    found = finding(summary, "cards", subject="bail")
    assert "a team that may not use it loses" in found["text"] and summary["cards"]["banned"] == "a team"


def test_in_a_long_list_it_bans_only_some_and_finds_a_card_that_nobody_passes_by(shopped, tmp_path):
    cards = [_cards(False)[4] | {"name": f"card {number}", "copies": 1} for number in range(44)]
    cards[20]["points"] = 20
    rules = {"cards": str(write(cards, tmp_path / "long.csv")), "rounds": 3}
    summary = summary_of(**shopped[0] | {"games": 80, "rules": rules})
    assert _faults(summary) == {"card 20": "strong"} and _rows(summary)["card 20"]["whole"]["could"]["value"] is None
    assert sum(row["ban"] is not None for row in summary["cards"]["rows"]) == 24


@pytest.mark.parametrize(("game", "noun", "vital"), [("partial-turn", "card", "fire"), ("naval", "piece", None)])
def test_the_bundled_games_get_the_table_and_a_ranking(game, noun, vital):
    summary = summary_of(kind="audit", game=game, only=["cards"], effort=0, games=60 if vital else 12)
    rows, (summing_up,) = summary["cards"]["rows"], findings(summary, "cards", subject=None)
    assert summary["cards"]["noun"] == noun and all(row["ban"] and row["seen"]["value"] for row in rows)
    assert not findings(summary, "cards", problem=True) and "The bans that cost a side most" in summing_up["text"]
    assert not vital or (rows[0]["name"] == vital and rows[0]["ban"]["low"] > 0)


def test_a_whole_audit_takes_in_the_cards_of_a_list(shopped):
    summary = summary_of(**{key: value for key, value in shopped[0].items() if key != "only"} | {"games": 40})
    assert len(summary["cards"]["rows"]) == 8 and findings(summary, "fairness") and findings(summary, "cards")
