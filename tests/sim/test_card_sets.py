"""The cards of Partial Turn and the pieces of the naval game, as they are declared."""

import ballast
from ballast.sim.engine.card_sets import cards_of
from ballast.sim.games.naval.game import GAME as NAVAL
from ballast.sim.games.partial_turn.game import GAME as PARTIAL_TURN
from ballast.sim.keys.overlay import resolve
from tests.strategies.partial_turn.scenes import scene


def declared(game, *layers):
    return cards_of(game, resolve(game.rules, *layers))


def test_partial_turn_lists_each_card_of_its_deck():
    cards = declared(PARTIAL_TURN, {"deck.cards.move5": 0, "deck.cards.move9": 3})
    assert "move5" not in cards.by_name and sum(card.copies for card in cards.cards) == 41
    figures = {name: (card.copies, card.cost, card.cost_key) for name, card in cards.by_name.items()}
    assert (figures["move9"], figures["fire"]) == ((3, 9, None), (10, None, None))
    assert (cards.cost_label, cards.meant_level) == ("value", False)
    for card in cards.cards:
        assert [cards.used_in(PARTIAL_TURN.spell(code, None), {}) for code in card.codes] == [card.name]


def test_a_side_holds_its_hand_and_uses_a_card_only_by_playing_it():
    cards, table = declared(PARTIAL_TURN), scene("c4 e", "g4 n", hand="fire move2 move2")
    assert list(cards.held(table.view(1))) == ["fire", "move2", "move2"]
    table.play("play fire")
    used = {action: cards.used_in(action, table.view(1)) for action in table.legal()}
    assert used == {"fire c4": None, "play move2": "move2", "end": None}


def test_the_fleet_lists_each_kind_in_play_but_the_fort():
    cards = declared(NAVAL, {"pieces.guard.count": 0, "pieces.carrier.count": 1})
    kinds = "mine battleship cruiser destroyer torpedo_boat minesweeper submarine carrier"
    assert list(cards.by_name) == kinds.split()
    assert [(card.copies, card.cost) for card in cards.cards[:2]] == [(6, None), (2, 27)]
    assert (cards.noun, cards.cost_label, cards.meant_level) == ("piece", "power", False)


def test_a_kind_is_taken_from_one_side_alone():
    whole = resolve(NAVAL.rules).fleet(0)
    for card in declared(NAVAL).cards:
        for side in range(2):
            rules = resolve(NAVAL.rules, card.without(side))
            assert (rules.fleet(side), rules.fleet(1 - side)) == (whole | {card.name: 0}, whole)


def test_a_sides_only_kind_of_ship_is_not_listed():
    others = [name for name in resolve(NAVAL.rules).ships() if name != "cruiser"]
    cards = declared(NAVAL, {f"sides.2.pieces.{name}.count": 0 for name in others})
    assert "cruiser" not in cards.by_name and "battleship" in cards.by_name


def test_an_action_uses_the_own_piece_that_moves_or_attacks():
    cards, table, verbs = declared(NAVAL), ballast.new_game("naval"), set()
    bots = {side: table.bot("random", side, side) for side in (1, 2)}
    while table.result is None and not verbs >= {"place", "move", "ask", "fire", "end"}:
        view = table.view(table.player)
        own = {cell: each["kinds"][0] for cell, each in view["pieces"].items() if each["owner"] == table.player}
        assert sorted(cards.held(view)) == sorted(kind for kind in own.values() if kind != "fort")
        for action in table.legal():
            verb, *cells = action.split()
            assert cards.used_in(action, view) == (None if verb in ("place", "end", "done") else own[cells[0]])
            verbs.add(verb)
        table.play(bots[table.player].choose())
    assert verbs >= {"place", "move", "ask", "fire", "end"}
