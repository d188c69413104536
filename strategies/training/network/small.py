"""A game so small that practice shows all of it. It is then solved as it was seen, and the net is taught the answer.

The tree has a node for each course of play up to a decision. Luck, and whatever a rival's target does, are known only
by how often one node followed another. Nodes that look alike to their side are one position, and share their chances,
which come from counterfactual regret minimisation.
"""

from dataclasses import dataclass

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, layout
from ballast.sim.streams import derive
from ballast.strategies.training.network.learning import Experience, Lesson, Pupil

_MOST_NODES, _MOST_POSITIONS = 40_000, 3000
_KNOWN_FROM = 5  # games for each node
_ROUNDS = 1000
_RATES, _PASSES, _FEWEST_EXAMPLES = (3e-3, 2e-3, 1e-3, 5e-4, 2e-4), 60, 20_000  # of the lessons that teach the answer
# An edge is an action at a node, and an offer is one at a position. Those of one node or position lie side by side.
_NODE = layout(parent=np.int64, edges=np.int64, offers=np.int64, count=np.int64, side=np.int64, visits=np.float64)


class Tree:
    def __init__(self, sides: int) -> None:
        self._positions: dict[int, int] = {}
        self._examples: list[Experience] = []  # a decision in each position
        self._numbers: dict[tuple[int, int], int] = {}  # of the nodes, by the edge above and the position
        self._nodes: list[tuple[int, int, int]] = []  # the edge above, the first below, and the position
        self._visits: list[int] = []
        self._tries = [0]  # of each edge; the first starts a game
        self._ends = np.zeros((1, sides))  # for each edge, the sum of the worths of the games that ended with it

    @property
    def games_for_a_node(self) -> float:
        return self._tries[0] / max(1, len(self._nodes))

    @property
    def is_known(self) -> bool:
        return self.games_for_a_node >= _KNOWN_FROM

    @property
    def size(self) -> int:
        return len(self._positions)

    def grown(self, seen: Experience, worths: Array) -> "Tree | None":
        """With these games, whose worths are by game and side. None once the game has shown itself too large."""
        decisions, last = seen.decisions, dict[int, int]()
        if not len(decisions):
            return self
        looks = np.add.reduceat(derive(seen.facts), decisions["facts"])
        looks += np.add.reduceat(derive(1, seen.words[:, 0]), decisions["words"])
        columns = (each.tolist() for each in (looks, decisions["game"], decisions["count"], decisions["choice"]))
        for index, (look, game, count, choice) in enumerate(zip(*columns, strict=True)):
            if (position := self._positions.setdefault(look, self.size)) == len(self._examples):
                self._examples.append(seen.only(index))
            above = last.get(game, 0)
            if (node := self._numbers.setdefault((above, position), len(self._nodes))) == len(self._nodes):
                self._nodes.append((above, len(self._tries), position))
                self._visits.append(0)
                self._tries += [0] * count
            if node >= _MOST_NODES or position >= _MOST_POSITIONS:
                return None
            last[game] = self._nodes[node][1] + choice
            self._visits[node] += 1
            self._tries[last[game]] += 1
        self._tries[0] += len(last)
        self._ends = np.pad(self._ends, ((0, len(self._tries) - len(self._ends)), (0, 0)))
        np.add.at(self._ends, list(last.values()), worths[list(last)])
        return self

    def puzzle(self) -> "Puzzle":
        positions, nodes = Experience.joined(self._examples), np.zeros(len(self._nodes), _NODE)
        nodes["parent"], nodes["edges"], which = np.array(self._nodes).T
        own = positions.decisions[which]
        nodes["offers"], nodes["count"], nodes["side"] = own["words"], own["count"], own["side"]
        nodes["visits"] = self._visits
        return Puzzle(positions, nodes, which, np.array(self._tries, float), self._ends)


@dataclass(frozen=True, eq=False)
class Puzzle:
    positions: Experience
    nodes: Array
    which: Array  # each node's position
    tries: Array
    ends: Array

    def taught_to(self, pupil: Pupil, seed: int) -> Pupil:
        positions, aims = self._solved()
        passes = max(_PASSES, _FEWEST_EXAMPLES // len(positions.decisions))
        for number, rate in enumerate(_RATES):
            pupil = pupil.taught(positions, Lesson(rate, 0.0, 0.0, 0.0, passes, seed + number, meetings=1), aims)
        return pupil

    def _solved(self) -> tuple[Experience, Array]:
        """Every position with its worth, and the chance that each of its actions should have."""
        decisions, nodes = self.positions.decisions.copy(), self.nodes
        regrets, sums = np.zeros((2, len(self.positions.words)))
        edges, own = np.zeros((3, len(self.tries))), np.zeros((2, len(nodes)))

        def chances(weights: Array) -> Array:
            weights = weights + 1e-100
            return np.asarray(weights / np.add.reduceat(weights, decisions["words"]).repeat(decisions["count"]))

        for number in range(1, _ROUNDS + 1):
            for side in range(self.ends.shape[1]):
                edges[0] = self.ends[:, side]
                _reckon(nodes, self.tries, side, chances(regrets), float(number) ** 2, regrets, sums, edges, own)
                np.maximum(regrets, 0, out=regrets)
        decisions["worth"] = np.bincount(self.which, own[0] * nodes["visits"]) / np.bincount(
            self.which, nodes["visits"]
        )
        return Experience(decisions, self.positions.facts, self.positions.words), chances(sums)


@kernel
def _reckon(
    nodes: Array, tries: Array, side: int, chances: Array, weight: float, regrets: Array, sums: Array, edges: Array,
    own: Array,
) -> None:  # fmt: skip
    """Add to one side's regrets, and to the sums from which its mean chances come."""
    totals, by_itself, by_others, worths, reached = edges[0], edges[1], edges[2], own[0], own[1]
    by_itself[0] = by_others[0] = 1.0  # how likely an edge is, for all that the side does and for all the rest
    for index in range(len(nodes)):
        node = nodes[index]
        reached[index] = by_others[node.parent] * node.visits / tries[node.parent]
        for action in range(node.count):
            chance, is_own = chances[node.offers + action], node.side == side
            by_itself[node.edges + action] = by_itself[node.parent] * (chance if is_own else 1.0)
            by_others[node.edges + action] = reached[index] * (1.0 if is_own else chance)
    for index in range(len(nodes) - 1, -1, -1):
        node, usual, worth = nodes[index], 0.0, 0.0
        for edge in range(node.edges, node.edges + node.count):
            usual += totals[edge] / node.visits
        for action in range(node.count):
            edge = node.edges + action
            totals[edge] = totals[edge] / tries[edge] if tries[edge] > 0 else usual
            worth += chances[node.offers + action] * totals[edge]
        totals[node.parent] += node.visits * worth
        if node.side == side:
            worths[index] = worth
            for action in range(node.count):
                regrets[node.offers + action] += reached[index] * (totals[node.edges + action] - worth)
                sums[node.offers + action] += weight * (by_itself[node.parent] + 1e-9) * chances[node.offers + action]
