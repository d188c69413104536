"""Which cards outdo others on paper, against the same said of one pair at a time."""

from random import Random

from ballast.experiments.findings.measure.cards.paper import betters_among, outdone_by
from ballast.sim.cards import Listed

FIELDS = {
    "goods": {"points": (0, 1, 1.0, 2.5, None), "kind": ("inn", "shop"), "rare": (True, False)},
    "deeds": {"points": (-1, 0, 3), "tags": ((), ("red",))},
}


def outdoes(one, other):
    def is_no_worse(own, theirs):
        return own >= theirs if {type(own), type(theirs)} <= {int, float} else own == theirs

    return (
        bool(one.cost_key and other.cost is not None and one.group == other.group and one.cost <= other.cost)
        and (one.cost, one.features) != (other.cost, other.features)
        and all(is_no_worse(own, other.features[name]) for name, own in one.features.items())
    )


def any_card(number, random):
    group, cost = random.choice(list(FIELDS)), random.choice((None, 1, 2, 2.0, 2.5))
    features = {name: random.choice(values) for name, values in FIELDS[group].items()}
    return Listed(str(number), 1, cost, "cost" if cost and number % 7 else None, features, group)


def test_every_pair_of_a_mixed_list():
    random = Random(1)
    cards = [any_card(number, random) for number in range(150)]
    expected = [[outdoes(rival, card) for rival in cards[50:]] for card in cards]
    assert outdone_by(cards, cards[50:]).tolist() == expected and sum(map(sum, expected)) > 100


def test_a_card_with_no_rival_is_not_outdone():
    card = Listed("card", 1, 2, "cost", {"points": 1})
    assert not outdone_by([card], []).any() and betters_among([card]) == betters_among([]) == {}
