"""Finding a game's cards: those that it declares, those of its lists, or else its distinct actions."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import fields, replace
from functools import cache
from random import Random
from typing import Any

from ballast.sim.cards import ACTION, Ban, CardSet, Listed, View
from ballast.sim.engine.starting import new_match
from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.game import AnyGame, Game
from ballast.sim.keys.cards import Card, card_key, has_lists, lists_of
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.keys.sides import factions_of, fixed_factions
from ballast.sim.keys.values import fold
from ballast.sim.protocol import MOST_BANNED, NOBODY

_COSTS = ("cost", "price")
_PARTING = ("discard", "trash", "sell")  # verbs that name a card without using it
_SAMPLE_GAMES, _SAMPLE_ACTIONS = 200, 10_000
_KEPT = 16
_sets: dict[tuple[AnyGame[Any], str], CardSet] = {}


def declares_cards(game: AnyGame[Any]) -> bool:
    return game.cards is not None or has_lists(game.rules)


def cards_of(game: AnyGame[Any], rules: Rules) -> CardSet:
    key = game, json.dumps(to_tree(rules))
    if (found := _sets.get(key)) is None:
        if len(_sets) >= _KEPT:
            _sets.clear()
        found = _sets[key] = game.cards(rules) if game.cards else _derived(game, rules)
    return found


def find_card(game: AnyGame[Any], cards: CardSet, name: str) -> Listed:
    """Letter case is forgiven. A plain game may have an action that no random game has come upon."""
    found = cards.by_name.get(name) or next((each for each in cards.cards if fold(each.name) == fold(name)), None)
    if not found and cards.noun == ACTION and not isinstance(game, Game) and name.partition(" ")[0] in game.verbs:
        return as_action(name)
    if not found:
        raise unknown(cards.noun, name, cards.by_name)
    return found


def ban_of(game: AnyGame[Any], rules: Rules, names: Collection[str]) -> Ban | None:
    if not names:
        return None
    cards = cards_of(game, rules)
    found = [find_card(game, cards, name) for name in names]
    for card in found:
        if card.without:
            keys = ", ".join(f"{key}={value}" for key, value in card.without(0).items())
            raise InputError(f"The {cards.noun} {quote(card.name)} cannot be forbidden. Take it away, as in {keys}.")
    codes = tuple(code for card in found for code in card.codes)
    if len(codes) > MOST_BANNED:
        raise InputError(f"{len(codes):,} actions use {quote(found[0].name)}, and at most {MOST_BANNED} can be banned.")
    return Ban(cards, frozenset(card.name for card in found), codes)


def as_action(text: str) -> Listed:
    """Actions are held against those of the same verb, and bare verbs against each other."""
    verb, _, rest = text.partition(" ")
    return Listed(text, group=verb if rest else "")


def _derived(game: AnyGame[Any], rules: Rules) -> CardSet:
    if not has_lists(game.rules):
        offered = _sampled(game, rules)
        found = CardSet([as_action(text) for text in sorted(set(offered.values()))], lambda text, _: text, noun=ACTION)
    else:
        listed = _of_lists(rules)
        verbs = game.card_verbs or [verb for verb in game.verbs if verb not in _PARTING]
        found = CardSet(list(listed.values()), _finder(listed, verbs))
        offered = _sampled(game, rules) if isinstance(game, Game) else {}
    if not isinstance(game, Game):
        return found
    codes: dict[str | None, list[int]] = {}
    for code, text in offered.items():
        codes.setdefault(found.used_in(text, {}), []).append(code)
    return replace(found, cards=[replace(card, codes=tuple(codes.get(card.name, ()))) for card in found.cards])


def _of_lists(rules: Rules) -> dict[str, Listed]:
    """An action knows a card only by its name, so one that is in two lists must be the same card."""
    found: dict[str, Listed] = {}
    for card in (_listed(key, each) for key, some in lists_of(rules).items() for each in some if each.copies):
        first = found.setdefault(fold(card.name), card)
        if (first.cost, first.features) != (card.cost, card.features):
            raise InputError(
                f"{first.group} and {card.group} have different cards that are both named {quote(card.name)}, so "
                "their figures could not be told apart. Rename one."
            )
        if first is not card:  # no one key holds its cost
            found[fold(card.name)] = replace(first, copies=(first.copies or 0) + (card.copies or 0), cost_key=None)
    return {card.name: card for card in found.values()}


def _listed(key: str, card: Card) -> Listed:
    features = {each.name: getattr(card, each.name) for each in fields(card) if each.name not in ("name", "copies")}
    field = next((name for name in _COSTS if type(features.get(name)) in (int, float)), None)
    cost, cost_key = (features.pop(field), card_key(key, card.name, field)) if field else (None, None)
    return Listed(card.name, card.copies, cost, cost_key, features, group=key)


def _finder(names: Iterable[str], verbs: Collection[str]) -> Callable[[str, View], str | None]:
    """An action uses the first card that it names after its verb. Of two names that begin there, it is the longer."""
    folded = {fold(name): name for name in names}
    either = "|".join(map(re.escape, sorted(folded, key=len, reverse=True)))

    @cache
    def named_in(text: str) -> str | None:
        verb, _, rest = text.partition(" ")
        if verb not in verbs or not folded:
            return None
        if fold(rest) in folded:
            return folded[fold(rest)]
        found = re.search(rf"(?<![^\W_])({either})(?![^\W_])", fold(rest))
        return folded[found[1]] if found else None

    return lambda text, _: named_in(text)


def _sampled(game: AnyGame[Any], rules: Rules) -> dict[Any, str]:
    """The actions that were on offer in some random games, with their texts."""
    random, offered, left = Random(0), dict[Any, str](), _SAMPLE_ACTIONS
    sides, factions = rules.side_count(), range(len(factions_of(game.rules)))
    for number in range(_SAMPLE_GAMES):
        dealt = fixed_factions(rules) or random.sample(factions, sides if factions else 0)
        match = new_match(game, rules, number, number % sides, dealt)
        while match.player != NOBODY and left:
            actions, left = match.legal(), left - 1
            offered |= {action: match.spell(action) for action in actions if action not in offered}
            match.apply(random.choice(actions))
    return offered
