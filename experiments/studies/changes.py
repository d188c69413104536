"""The differences between two rule sets, in a designer's words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ballast.experiments.schema.summary import Change
from ballast.experiments.studies.grid import show
from ballast.sim.game import AnyGame, Game
from ballast.sim.keys.card import Card, card_fields
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.labels import the
from ballast.sim.keys.params import Rules, parameters, to_tree

_PRESENT, _ABSENT = "in the list", "not in the list"
_LONGEST_TOLD = 30  # characters of a card's text


@dataclass(frozen=True)
class Difference:
    key: str
    label: str
    before: Any
    after: Any
    follows: bool = False  # it is unset, and comes to another number because of the keys that are set

    def doing(self) -> str:
        if any(isinstance(value, str) and "\n" in value for value in (self.before, self.after)):
            return f"changing {the(self.label)}"
        if isinstance(self.after, bool):
            return f"turning “{self.label}” {'on' if self.after else 'off'}"
        if self.before is None:
            return f"setting {the(self.label)} to {show(self.after)}"
        return f"changing {the(self.label)} from {show(self.before)} to {show(self.after)}"

    def written(self) -> Change:
        return Change(**asdict(self), text=self.doing())


class _CardDifference(Difference):
    """In one field of a card, or in whether the list has the card at all."""

    def doing(self) -> str:
        if _ABSENT in (self.before, self.after):
            return f"{'adding' if self.before == _ABSENT else 'removing'} {self.label}"
        is_brief = all(0 < len(show(value)) <= _LONGEST_TOLD for value in (self.before, self.after))
        return super().doing() if is_brief else f"changing {the(self.label)}"


def _among_cards(key: str, before: Sequence[Card], after: Sequence[Card]) -> Iterator[Difference]:
    """The order of the cards is no difference."""
    old, new = CardList(before).by_key, CardList(after).by_key
    for name, card in (old | new).items():
        if name not in old or name not in new:
            states = (_PRESENT if name in cards else _ABSENT for cards in (old, new))
            yield _CardDifference(f"{key}.{name}", card.name, next(states), next(states))
        elif card != old[name]:
            for field in card_fields(type(card)).values():
                was, now = (to_tree(getattr(each, field.name)) for each in (old[name], card))
                if was != now:
                    yield _CardDifference(f"{key}.{name}.{field.name}", field.label(card.name), was, now)


def differences(before: Rules, after: Rules, implied: Mapping[str, Any] | None = None) -> list[Difference]:
    """The keys that are set otherwise, then the numbers that follow from those, such as the rest of a deck.

    `implied` holds what further keys that are unset before, and set after, stood for.
    """
    lists = lists_of(before)
    listed = (parameters(rules, cards=False) for rules in (before, after))
    old, new = ({each.key: each for each in some if not each.is_pattern and each.key not in lists} for some in listed)
    was, now = ({key: each.value for key, each in rules.items() if each.value is not None} for rules in (old, new))
    follow = {key for key in new if key not in was and key not in now}
    was = {**before.resolved(), **{key: value for key, value in (implied or {}).items() if key in now}, **was}
    now = {**after.resolved(), **now}
    found = [
        Difference(key, each.label, was.get(key), now.get(key), key in follow) for key, each in (new | old).items()
    ]
    given = [each for each in found if each.before != each.after and not each.follows]
    steps = [(each.before, each.after) for each in given]  # a key that merely copies one of these is no news
    given += [each for key, cards in lists_of(after).items() for each in _among_cards(key, lists[key], cards)]
    return given + [
        each for each in found if each.follows and each.before != each.after and (each.before, each.after) not in steps
    ]


def play_alike(game: AnyGame[Any], one: Rules, other: Rules) -> bool:
    """Whether two rule sets come to the same game, as when one spells out a number that the other implies."""
    if not isinstance(game, Game) or one.first != other.first:
        return one == other
    return bool(game.pack(one).tobytes() == game.pack(other).tobytes())
