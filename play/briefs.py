"""What a page is told once: of the game on offer, and of the game at a table. None of it is anyone's secret."""

from dataclasses import asdict
from typing import Any

from ballast.experiments.results.replays import Replay
from ballast.play.live_game import LiveGame
from ballast.play.room import LONGEST_NAME
from ballast.play.sights import reasons_of
from ballast.play.venue import Venue
from ballast.reports.inputs.evidence import Board
from ballast.reports.inputs.reading import shaped
from ballast.reports.rulebook.book import rulebook
from ballast.reports.viewer import viewer_page
from ballast.sim.keys.params import to_tree
from ballast.strategies.catalogue import find_game


def on_offer(venue: Venue) -> dict[str, Any]:
    game, rules = find_game(venue.origin), venue.rules
    return {
        "title": game.title,
        "sides": rules.side_count(),
        "teams": game.scoring(rules).written_teams,
        "may_choose_first": game.has_starter and not rules.first and rules.side_count() > 1,
        "bots": [asdict(offer) for offer in venue.bots.offers.values()],
        "opponents": venue.bots.opponents,
        "longest_name": LONGEST_NAME,
        "rulebook": rulebook(venue.origin, rules),
    }


def at_table(venue: Venue, live: LiveGame) -> dict[str, Any]:
    game, record, offers = live.game, live.record, venue.bots.offers
    trains = {spec for spec, offer in offers.items() if offer.trains}
    return {
        "title": game.title,
        "surface": live.customs.surface,
        "hides": live.has_secrets,
        "seats": [vars(sitter) | {"trains": sitter.bot in trains} for sitter in record.seats],
        "factions": record.factions,
        "teams": game.scoring(live.rules).written_teams,
        "first": record.first if game.has_starter else None,
        "verbs": game.verbs,
        "board": asdict(shaped(asdict(game.board(live.rules)), Board, "The board cannot be drawn")),
        "rules": to_tree(live.rules, spread=True) if live.customs.surface else None,
        "rulebook": rulebook(venue.origin, live.rules),
        "adviser": venue.bots.adviser,
    }


def replay_page(venue: Venue, live: LiveGame) -> str:
    """Of a game that is over, with every secret."""
    record = live.record
    replay = Replay.of(venue.origin, record, (sitter.name or sitter.bot or "a person" for sitter in record.seats))
    return viewer_page(replay.playback() | {"result": record.ending}, live.game.title, reasons_of(live))
