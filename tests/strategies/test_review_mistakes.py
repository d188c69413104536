"""The costliest moves of a record, held to costs that are known exactly."""

from dataclasses import replace

import pytest

from ballast.sim.errors import InputError
from ballast.strategies.catalogue import Origin, find_roster, origin_of
from ballast.strategies.review import inquest
from ballast.strategies.review.judge import Judge
from ballast.strategies.review.mistakes import costliest
from ballast.strategies.review.moves import moments
from ballast.strategies.review.replaying import rewound
from benchmarks.posing import posed
from tests.strategies import hidden_games
from tests.studying import EXAMPLES

KUHN, PIG, TIC_TAC_TOE = (origin_of(EXAMPLES / f"{name}.py") for name in ("kuhn_poker", "pig", "tic_tac_toe"))

TOSSES = """
import dataclasses

def toss(self, action, random):
    self.turns += 1
    luck = random.random(), random.random()
    self.luck = getattr(self, "luck", 0) + luck[action == "bet"]
    if self.turns == 6:
        self.pay(1 + (self.luck % 1 < 0.5), "fold")

Kuhn.play, GAME = toss, dataclasses.replace(GAME, default_bot=None)
"""


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(inquest, "WORK", 300_000)


def scripted(origin, script, seed=1, **more):
    def meddle(match, number, chosen):
        return next(each for each in match.legal() if match.spell(each) == script[number - 1])

    return posed(origin, ["random"], seed, meddle=meddle, longest=len(script), **more)


def kuhn(cards, script):
    """The starter and the other side hold these cards, and only the other is a person."""
    for seed in range(200):
        record = scripted(KUHN, script, seed, people=[2], first=1)
        if tuple(rewound(find_roster(KUHN).game, record)[0].position.cards.values()) == cards:
            return record
    raise AssertionError(cards)


@pytest.mark.parametrize(
    ("card", "played", "better", "cost"), [("king", "fold", "call", 3), ("jack", "call", "fold", 1)]
)
def test_a_blunder_at_poker_costs_its_chips(card, played, better, cost):
    review = costliest(KUHN, kuhn(("queen", card), ["bet", played]))
    (mistake,) = review.mistakes
    assert (mistake.number, mistake.turn, mistake.side) == (2, 2, 2)
    assert (mistake.played, mistake.preferred, mistake.cost.value) == ((played,), (better,), cost)
    assert (review.unit, review.judge, review.choices, review.skipped) == ("points", "equilibrium", 1, 0)


def test_twins_that_differ_in_the_rivals_card_get_one_review():
    """With hindsight, folding the queen loses three chips to the jack, and saves one against the king."""
    one, other = (costliest(KUHN, kuhn((rival, "queen"), ["bet", "fold"])) for rival in ("jack", "king"))
    assert one == other
    assert one.mistakes[0].cost.low < 1 < one.mistakes[0].cost.high


def test_twins_that_differ_in_the_rivals_fleet_get_one_review(monkeypatch):
    naval, seen = Origin("naval"), []
    record = posed(naval, ["novice"], 1, people=[1], longest=84)
    placed = [number for number, step in enumerate(record.steps) if (step.side, step.turn) == (2, 0)]
    words = [record.actions[number].split() for number in placed]
    fort, mine = (next(rank for rank, each in enumerate(words) if kind in each) for kind in ("fort", "mine"))
    swapped = list(record.actions)
    for rank, other in ((fort, mine), (mine, fort)):
        swapped[placed[rank]] = " ".join([*words[rank][:-1], words[other][-1]])
    worths = Judge.worths
    monkeypatch.setattr(Judge, "worths", lambda *given: seen[-1].append(worths(*given)) or seen[-1][-1])
    for each in (record, replace(record, actions=swapped)):
        seen.append([])
        costliest(naval, each)
    assert swapped != record.actions and len({str(each) for each in seen[0]}) > 10
    assert seen[0] == seen[1]


def test_sound_play_has_no_mistakes():
    review = costliest(KUHN, kuhn(("queen", "king"), ["bet", "call"]))
    assert (review.mistakes, review.choices) == ((), 1)


def test_moves_that_are_all_as_good_are_seldom_named(tmp_path):
    """Each is a toss of a coin, so the one that screens worst always looks costly."""
    origin = changed_kuhn(tmp_path, TOSSES)
    reviews = [costliest(origin, posed(origin, ["random"], seed), seed) for seed in range(12)]
    assert all(review.choices == 6 for review in reviews)
    assert sum(bool(review.mistakes) for review in reviews) <= 1


def test_a_win_that_is_thrown_away_costs_a_whole_game(monkeypatch):
    monkeypatch.setattr(inquest, "WORK", 1_000_000)
    record = scripted(TIC_TAC_TOE, [f"mark {cell}" for cell in ("a1", "b1", "a2", "b2", "c1", "b3")])
    worst = costliest(TIC_TAC_TOE, record).mistakes[0]
    assert (worst.number, worst.played, worst.preferred, worst.cost.value) == (5, ("mark c1",), ("mark a3",), 1)


def test_rolling_on_with_the_game_won_costs_what_the_dice_say():
    """With a goal of 2, whoever first throws no 1 wins. So a roll loses a sixth of the time, six times in seven."""
    records = (scripted(PIG, ["roll", "roll"], seed, rules={"goal": 2}) for seed in range(9))
    record = next(each for each in records if each.steps[1].turn == 1)
    (mistake,) = costliest(PIG, record).mistakes
    assert (mistake.number, mistake.preferred) == (2, ("hold",))
    assert 0.09 < mistake.cost.low < 1 / 7 < mistake.cost.high < 0.2


def test_only_a_persons_own_choices_are_judged():
    record = kuhn(("queen", "king"), ["bet", "fold"])
    for change in ({"hinted": True}, {"by": "bot"}, {"turn": 0}):
        review = costliest(KUHN, replace(record, steps=[record.steps[0], replace(record.steps[1], **change)]))
        assert (review.mistakes, review.choices) == ((), 0)


def moves_in(origin, record):
    match, actions = rewound(find_roster(origin).game, record)
    made = moments(match, Judge(find_roster(origin), match).world, actions, record.steps)
    return [[match.spell(action) for action in each.played.actions] for each in made]


def test_a_move_lasts_until_the_turn_ends_or_the_side_learns_something():
    assert {len(move) for move in moves_in(PIG, posed(PIG, ["heuristic"], 1))} == {1}
    moves = moves_in(Origin("partial-turn"), posed(Origin("partial-turn"), ["rusher"], 1))
    assert max(map(len, moves)) > 5
    assert {move[-1].split()[0] for move in moves} == {"end", "fire"}


def test_a_win_that_is_only_put_off_costs_nothing():
    """The rival has no ship that can move in time, though the count of material is near level."""
    naval = Origin("naval")
    record = posed(naval, ["expert", "random"], 3, people=[1])
    judge = Judge(find_roster(naval), rewound(find_roster(naval).game, record)[0])
    match, actions = rewound(find_roster(naval).game, record)
    last = list(moments(match, judge.world, actions, record.steps))[-1]
    judge.world.imagine(last.place, 0)
    idle = replace(last.played, actions=(judge.world.match.legal()[0],), seen=())
    pairs = [judge.worths(last, [last.played, idle], seed, 1) for seed in range(20)]
    assert any(1 in pair for pair in pairs)
    assert all(set(pair) <= {0, 0.5, 1} for pair in pairs if 1 in pair)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("auction.py", {"bidders": 3}),
        ("lifeboat.py", {"sailors": 1}),
        ("lifeboat.py", None),
        ("harbour/harbour.py", None),
    ],
)
def test_any_game_is_reviewed_alike_each_time(game, rules):
    origin, heard = origin_of(EXAMPLES / game), []
    record = posed(origin, ["random"], 1, rules)
    review = costliest(origin, record, progress=heard.append)
    assert review.choices > 0 and review == costliest(origin, record)
    assert heard == sorted(heard) and heard[-1] == 1
    for each in review.mistakes:
        assert tuple(record.actions[each.number - 1 :][: len(each.played)]) == each.played != each.preferred


def test_a_choice_made_at_once_is_judged_without_the_rivals(tmp_path, monkeypatch):
    (path := tmp_path / "bids.py").write_text(hidden_games.COMPILED, "utf-8")
    origin, seen, worths = origin_of(path), [], Judge.worths
    monkeypatch.setattr("ballast.strategies.review.judge._SEARCH", "random")  # which is quicker to compile
    monkeypatch.setattr(Judge, "worths", lambda *given: seen[-1].append(worths(*given)) or seen[-1][-1])
    match = rewound(find_roster(origin).game, posed(origin, ["random"], 1, first=1))[0]
    bids = [match.spell(each) for each in match.legal()]
    for rivals in bids[0], bids[-1]:
        seen.append([])
        costliest(origin, scripted(origin, [rivals, bids[0]], people=[2], first=1))
    assert len({str(each) for each in seen[0]}) > 1 and seen[0] == seen[1]


def changed_kuhn(tmp_path, more):
    (path := tmp_path / "kuhn.py").write_text((EXAMPLES / "kuhn_poker.py").read_text("utf-8") + more, "utf-8")
    return origin_of(path)


def test_a_game_that_cannot_be_imagined_says_why(tmp_path):
    more = "import dataclasses\nGAME = dataclasses.replace(GAME, unimaginable=lambda rules: 'its cards are stuck')\n"
    review = costliest(changed_kuhn(tmp_path, more), kuhn(("queen", "king"), ["bet", "fold"]))
    assert (review.mistakes, review.barred) == ((), "its cards are stuck")


def test_a_failure_of_the_games_code_is_laid_at_its_line(tmp_path):
    origin = changed_kuhn(tmp_path, "Kuhn.imagine = lambda self, side, random: 1 / 0\n")
    with pytest.raises(InputError, match=r"kuhn.py, line \d+: ZeroDivisionError"):
        costliest(origin, kuhn(("queen", "king"), ["bet", "fold"]))
