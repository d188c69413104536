"""With more sides and factions there are more figures, and a verdict must not deny or hide any of them."""

from tests.studying import finding, summary_of

DRAW = """
from typing import Annotated
import ballast

BEATS = {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}

class DrawRules(ballast.Rules):
    players: Annotated[int, ballast.Whole(2, 4)] = 4
    shift: Annotated[int, ballast.Whole(0, 9, meaning="Tickets that the last side takes from the one before.")] = 0
    cycle: Annotated[int, ballast.Whole(0, 90, meaning="Tickets for each faction at the table that one beats.")] = 0
    pointless: Annotated[int, ballast.Whole(0, 4, meaning="A side whose wins come with no points.")] = 0
    factions: Annotated[tuple[str, ...], ballast.Factions("rock", "paper", "scissors", "plain")] = ()

    def side_count(self):
        return self.players

class Draw(ballast.Position):
    def __init__(self, rules, first, random):
        self.rules, self.player = rules, first

    def legal(self):
        return ["wait"]

    def play(self, action, random):
        rules, self.turns = self.rules, self.turns + 1
        self.player = self.player % rules.players + 1
        if self.turns == 2 * rules.players:
            tickets = [10 + rules.cycle * sum((a, b) in BEATS for b in rules.factions) for a in rules.factions]
            tickets[-2:] = tickets[-2] - rules.shift, tickets[-1] + rules.shift
            (winner,) = random.choices(range(1, rules.players + 1), tickets)
            self.finish(winner, "drawn", None if winner == rules.pointless else tickets)

    def view(self, side):
        return {}

GAME = ballast.PlainGame(
    name="draw", title="Draw", rules=DrawRules, verbs=("wait",), reasons={"drawn": "Drawn."},
    has_chance=True, start=Draw,
)
"""


def draw(**keys):
    return summary_of(game="draw.py", files={"draw.py": DRAW}, **keys)


def verdict(summary):
    return [summary["findings"][index] for index in summary["verdict"]]


def test_a_key_that_moves_only_the_later_sides_is_not_said_to_hardly_matter():
    lead = verdict(draw(kind="compare", change={"shift": 6}, games=4000))[0]
    assert lead["metric"] in ("side_3_score", "side_4_score") and lead["established"]
    assert abs(abs(lead["value"]) - 0.15) < 0.03


def test_a_metric_that_was_asked_for_and_stays_put_does_not_hide_another_side():
    lead = verdict(draw(kind="compare", change={"shift": 6}, metric="side_1_score", games=4000))[0]
    assert lead["metric"] == "side_1_score" and (
        "side 3’s score by" in lead["text"] or "side 4’s score by" in lead["text"]
    )


def test_a_factions_key_is_told_by_that_faction():
    lead = verdict(summary_of(game="factions", kind="compare", change={"orcs": 100}, games=6000))[0]
    assert lead["metric"] == "faction.orcs.score"


def test_a_fault_at_another_table_is_mended_at_that_table_and_hides_no_match_up():
    summary = draw(kind="audit", only="factions", rules={"players": 2, "cycle": 30}, games=600)
    weak, lopsided = (each for each in verdict(summary) if each["problem"])
    assert (weak["subject"], lopsided["topic"]) == ("plain", "matchups") and "plain" not in lopsided["subject"]
    assert "players" not in [each["key"] for each in weak["keys"]] and weak["keys"][0]["key"] == "cycle"
    assert "--set players=4" in weak["command"] and "0.22..0.28" in weak["command"]


def test_the_variant_that_does_best_on_a_target_is_the_nearest_and_not_the_least_known():
    """The starter scores 75% among two, and 60% among three, whose blocks tell less for as many games."""
    keys = {"rules": {"start": 200}, "vary": {"players": [2, 3]}, "targets": {"first_player_score": "82%..90%"}}
    for seed in range(20):
        summary = summary_of(game="raffle", games=72, seed=seed, second_opinion=None, **keys)
        nearest = min(summary["cells"], key=lambda cell: abs(cell["metrics"]["first_player_score"]["value"] - 0.86))
        best = summary["cells"][next(each for each in verdict(summary) if each["topic"] == "target")["cells"][0]]
        assert best is nearest
        (step,) = summary["next"]
        assert "does best" not in step["why"] or f"players={nearest['params']['players']}" in step["why"]


def test_a_variant_is_cleared_of_a_fault_only_on_enough_games():
    keys = {"game": "raffle", "vary": {"start": [0, 900]}, "rules": {"players": 5}, "second_opinion": None}
    for games, cleared in ((40, False), (4000, True)):
        text = finding(summary_of(games=games, **keys), "fairness", subject="first_player")["text"]
        assert ("These look free of it: start=0." in text, "No variant is shown" in text) == (cleared, not cleared)


def test_points_that_only_some_endings_give_carry_a_note():
    for pointless, noted in ((0, False), (2, True)):
        notes = draw(rules={"pointless": pointless}, games=40)["notes"]
        assert any("ended without points" in each for each in notes) == noted


def test_rules_that_are_silent_on_symmetry_are_not_quoted():
    text = finding(draw(games=2000), "fairness", subject="symmetry")["text"]
    assert text.startswith("The sides were taken to be alike, and the games agree") and "rules" not in text


def test_an_edge_in_points_among_unequal_teams_names_its_mean():
    summary = summary_of(game="for-points", rules={"players": 4, "partners": "one", "seat": 900})
    assert "against the mean of the teams" in finding(summary, "fairness", subject="side_1")["text"]
