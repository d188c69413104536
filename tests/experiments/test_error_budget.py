"""Over generated games with known truth, few studies say anything false, whatever they are asked."""

import random
from itertools import combinations

import numpy as np
import pytest

from tests.lottery import truth
from tests.studying import summary_of

STUDIES = 500
TINY = 1e-9

# For each key: values that do nothing, next to nothing, just more than the margin, or much.
PLANTS = {
    "salt": [[0, 1], [0, 1, 2, 3]],
    "bonus": [[0, 1], [0, 14], [0, 20], [-14, 0, 14], [0, 7, 14], [-40, -10, 20, 60]],
    "start": [[0, 1], [0, 14], [0, 20], [0, 60]],
    "pace": [[40, 42], [40, 43], [40, 41, 43], [20, 40]],
    "draws": [[10, 11], [10, 14], [0, 4]],
}


def generated(seed):
    """Most true figures lie on a null or just past a margin or a target's end, where mistakes are likeliest."""
    chance = random.Random(seed)
    sides = chance.choice([2, 3, 4])
    rules = {"players": sides, "pace": 40, "push": chance.choice([0, 0, 14, 60]), "draws": chance.choice([0, 10])}
    rules |= chance.choice([{}, {}, {"bonus": 14}, {"start": 15}, {"limit": 116 + sides}, {"limit": 118 + sides}])
    keys = {"game": "lottery", "rules": rules, "seed": seed, "games": chance.choice([300, 1000, 3000])}
    keys["bots"] = chance.choice(["heuristic", "casual"])
    keys["second_opinion"] = chance.choice([None, None, "auto"])
    vary = {key: chance.choice(PLANTS[key]) for key in chance.sample(sorted(PLANTS), chance.choice([1, 1, 2]))}
    figures = truth(rules, [keys["bots"]] * sides)
    edges = {name: figures[name] * chance.choice([0.999, 1.001]) for name in ("first_player_score", "turns")}
    targets = {name: chance.choice([[edge, None], [None, edge], [edge, 1.3 * edge]]) for name, edge in edges.items()}
    keys["targets"] = chance.choice([{}, targets])
    kind = chance.choice(["sweep"] * 4 + ["crossing"] + ["compare"] * 2 + ["audit", "tournament", "tune"])
    if kind == "compare":
        keys["change"] = {key: values[-1] + (values[-1] == rules.get(key)) for key, values in vary.items()}
        keys |= chance.choice([{}, {"metric": "first_player_score"}])
    elif kind == "tournament":
        keys |= {"bots": ["heuristic", "idler", "casual"], "targets": {}, "games": 1000}
    elif kind == "tune":
        keys |= {"vary": {"salt": [0, 1, 2]}, "targets": {"turns": [1.001 * figures["turns"], 1.3 * figures["turns"]]}}
        keys |= {"games": 1000}
    elif kind == "audit":
        keys |= {"only": "fairness,worth,reliance", "games": 500}
    elif kind == "crossing":  # where side 1's score passes even, or only touches it
        keys["rules"], kind = rules | {"bonus": 0}, "sweep"
        keys |= {"vary": {"bonus": chance.choice([[-50, -10, 20, 90], [0, 30, 60]])}, "metric": "side_1_score"}
        keys["games"] = 2000 * sides
    else:
        keys["vary"] = vary
    return keys | {"kind": kind}


class Oracle:
    """For a finding: its true figure less its null, every figure that ruling it out speaks for, and its margin."""

    def __init__(self, keys, summary):
        self.summary, self.rules = summary, keys["rules"]
        self.main = [index for index, cell in enumerate(summary["cells"]) if cell["role"] == "main"]
        self.known = {}

    def of(self, index, metric):
        if index not in self.known:
            cell = self.summary["cells"][index]
            self.known[index] = truth(self.rules | cell["changes"], cell["bots"])
        return self.known[index].get(metric, 0.0)

    def mean(self, metric, **params):
        cells = [at for at in self.main if params.items() <= self.summary["cells"][at]["params"].items()]
        return np.mean([self.of(at, metric) for at in cells])

    def values(self, key):
        return sorted({self.summary["cells"][at]["params"][key] for at in self.main})

    def margin(self, found, *figures):
        return 0.03 if self.summary["metrics"][found["metric"]]["unit"] == "share" else 0.05 * max(figures)

    def effect(self, found):
        metric, key = found["metric"], found["subject"]
        if self.summary["kind"] == "compare":
            before, after = means = [self.of(at, metric) for at in found["cells"]]
        else:
            before, after = (self.mean(metric, **{key: int(level)}) for level in found["levels"])
            means = [self.mean(metric, **{key: value}) for value in self.values(key)]
        return after - before, [max(means) - min(means)], self.margin(found, *means)

    def interaction(self, found):
        """Which four variants it is of, it does not say; so it is false only if no four bear it out."""
        one, other = found["subject"].split(" × ")
        mean = lambda a, b: self.mean(found["metric"], **{one: a, other: b})  # noqa: E731
        gaps = [
            mean(b, d) - mean(a, d) - mean(b, c) + mean(a, c)
            for a, b in combinations(self.values(one), 2)
            for c, d in combinations(self.values(other), 2)
        ]
        return max(gaps, key=lambda gap: gap * found["value"]), gaps, self.margin(found, self.mean(found["metric"]))

    def fairness(self, found):
        cells = found["cells"] if self.summary["kind"] == "compare" else self.main
        gaps = {at: self.of(at, found["metric"]) - 1 / self.rules["players"] for at in cells}
        return gaps[found["cells"][0]], gaps.values(), 0.03

    def completion(self, found):
        cells = found["cells"] if self.summary["kind"] == "compare" else self.main
        excess = {at: max(0.0, self.of(at, found["metric"]) - 0.05) for at in cells}
        return excess[found["cells"][0]], excess.values(), 0.0

    length = completion

    def worth(self, found):
        gain = self.of(found["cells"][0], "side_1_score") - self.of(0, "side_1_score")
        return gain, [gain], 0.03

    def reliance(self, found):
        loss = 1 / self.rules["players"] - self.of(found["cells"][0], "bot_1_score")
        return loss, [loss], 0.03

    def skill(self, found):
        scores = {self.summary["cells"][at]["bots"][0]: self.of(at, "bot_1_score") for at in found["cells"]}
        one, other = (scores.get(bot, 1 - sum(scores.values())) for bot in (found["subject"], found["against"]))
        return (one - other) / 2, [(one - other) / 2], 0.03

    dominance = skill

    def null(self, found):
        nulls = {"fairness": 1 / self.rules["players"], "completion": 0.05, "length": 0.05}
        return 0.5 if "against" in found else nulls.get(found["topic"], 0.0)

    def mistakes(self, found):
        """Whether it establishes something false, and whether it rules out something real."""
        topic, status = found["topic"], found["status"]
        if status not in ("established", "ruled_out") or topic == "tuning":
            return False, False
        if topic == "target":
            low, high = (
                -np.inf if each is None else each for each in (found["target"]["low"], found["target"]["high"])
            )
            figure = self.of(found["cells"][0], found["metric"])
            inside = low <= figure and (found["target"]["high"] is None or figure <= high)
            return inside != (found["verdict"] == "met"), False
        if topic == "break_even":
            gaps = [self.of(at, found["metric"]) - 1 / self.rules["players"] for at in found["cells"]]
            return not min(gaps) < -TINY < TINY < max(gaps), False
        gap, covered, margin = getattr(self, topic)(found)
        if status == "established":
            return gap * np.sign(found["value"] - self.null(found)) < TINY, False
        return False, max(map(abs, covered)) > margin + TINY


@pytest.fixture(scope="module")
def judged():
    found = []
    for keys in map(generated, range(STUDIES)):
        summary = summary_of(**keys)
        oracle = Oracle(keys, summary)
        found.append([(each, *oracle.mistakes(each)) for each in summary["findings"]])
    return found


def test_at_most_one_study_in_twenty_establishes_anything_false(judged):
    wrong = [[each["text"] for each, false, _ in study if false] for study in judged]
    print(f"{sum(map(bool, wrong))} of {STUDIES}")
    assert np.mean(list(map(bool, wrong))) <= 0.05, list(filter(None, wrong))[:10]


def test_at_most_one_study_in_twenty_rules_out_anything_real(judged):
    wrong = [[each["text"] for each, _, real in study if real] for study in judged]
    print(f"{sum(map(bool, wrong))} of {STUDIES}")
    assert np.mean(list(map(bool, wrong))) <= 0.05, list(filter(None, wrong))[:10]


@pytest.mark.parametrize(
    ("topic", "status"),
    [
        *((topic, "established") for topic in ("effect", "fairness", "target", "break_even", "skill", "reliance")),
        *((topic, "ruled_out") for topic in ("effect", "fairness", "target", "completion", "interaction")),
    ],
)
def test_it_is_not_by_saying_nothing(judged, topic, status):
    assert sum((each["topic"], each["status"]) == (topic, status) for study in judged for each, *_ in study) >= 10


def test_the_intervals_of_quantiles_cover_the_truth():
    """Lengths are whole, so where few are possible an interval covers more often. These games are long."""
    covered = {"turns_median": [], "turns_p90": []}
    for seed in range(1000):
        rules = {"pace": 200, "players": 2 + seed % 3}
        keys = {"game": "lottery", "rules": rules, "games": (100, 300)[seed % 2] * rules["players"] ** 2}
        cell = summary_of(seed=seed, second_opinion=None, **keys)["cells"][0]
        for name, found in covered.items():
            found.append(
                cell["metrics"][name]["low"] <= truth(rules, cell["bots"])[name] <= cell["metrics"][name]["high"]
            )
    shares = {name: np.mean(found) for name, found in covered.items()}
    print(shares)
    assert all(0.93 <= share <= 0.98 for share in shares.values()), shares
