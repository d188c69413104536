"""What `rules`, `bots` and `metrics` print."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ballast.cli.surveys import print_survey, warnings_of
from ballast.cli.terminal import print_board, print_exhibit, print_table, say, warn
from ballast.experiments.findings.say.phrases import listed
from ballast.experiments.running.cells import rules_of
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.experiments.statistics.metric_list import measures_of
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.keys import presets
from ballast.experiments.studies.reading import read_study
from ballast.sim.engine.card_sets import cards_of, declares_cards
from ballast.sim.keys.card_cells import as_cell
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.params import Parameter, parameters, unset_values
from ballast.strategies.catalogue import UNTRAINED, bots_of, find_roster
from ballast.strategies.roster import Options

_ANY_PACE = 1.0


def _value(each: Parameter, unset: Mapping[str, Any]) -> str:
    if each.value is None and each.key in unset:
        return f"{show(unset[each.key])} (unset)"
    return "" if each.is_pattern and each.value is None else show(each.value).replace("own text", "(see below)")


def _rows(listed: list[Parameter], unset: Mapping[str, Any] | None = None) -> list[tuple[str, str, str, str]]:
    return [
        (
            each.key,
            _value(each, unset or {}),
            each.kind.allowed(),
            each.kind.meaning + (" (A ruling.)" if each.kind.ruling else ""),
        )
        for each in listed
    ]


def print_rules(game: str, layers: list[Any]) -> None:
    study = read_study({"game": game, "rules": layers}, warn=warn)
    rules, played = rules_of(study), study.played
    say(played.title, "bold")
    lists = {key: CardList(cards) for key, cards in lists_of(rules).items()}
    keys = [
        replace(each, value=lists[each.key].count_of_kinds()) if each.key in lists else each
        for each in parameters(rules, cards=False)
    ]
    print_table(("Key", "Value", "Takes", "Meaning"), _rows(keys, unset_values(rules)))
    for key, cards in lists.items():
        _print_cards(key, cards)
    for exhibit in played.exhibits(rules):
        print_exhibit(exhibit)
    board = played.board(rules)
    if board.rows:
        say("\nBoard", "bold")
        print_board(board)
        say(", ".join(f"{sign} {terrain.name}" for sign, terrain in board.legend.items()))
    if played.survey:
        print_survey(played.survey(rules), board)
    if known := presets(study.roster):
        say(f"\nPresets for --rules: {', '.join(known)}")
    for warning in warnings_of(played, rules):
        warn(warning)


def _print_cards(key: str, cards: CardList) -> None:
    say(f"\n{key.replace('_', ' ').capitalize()}", "bold")
    data = cards.as_data()
    rows = ([*map(as_cell, card.values()), f"{key}.{name}"] for name, card in zip(cards.by_key, data, strict=True))
    print_table([*data[0], "keys start with"], rows)


def print_bots(game: str) -> None:
    roster = find_roster(game)
    bots = bots_of(roster)
    bots = bots | {UNTRAINED.name: bots.get(UNTRAINED.name, UNTRAINED)}
    print_table(("Bot", "How it plays"), [*((name, bot.about) for name, bot in bots.items()), *roster.levels.items()])
    common = parameters(Options())
    say("\nOptions of every bot, as in NAME:blunder=0.1,forbid=VERB+VERB", "bold")
    print_table(("Option", "Default", "Takes", "Meaning"), _rows(common))
    say(f"Verbs: {', '.join(roster.game.verbs)}")
    options: dict[str, dict[str, Parameter]] = {}
    for name, bot in bots.items():
        for each in parameters(bot.options())[len(common) :]:
            options.setdefault(each.key, {})[name] = each
    if options:
        say("\nOptions of some bots", "bold")
        print_table(("Option", "Default", "Takes", "Meaning", "Bots"), [_option_row(each) for each in options.values()])


def _option_row(by_bot: dict[str, Parameter]) -> tuple[str, ...]:
    """Each bot that takes it, with its own default where that differs from the first one's."""
    first = next(iter(by_bot.values()))
    bots = (name if each.value == first.value else f"{name}={show(each.value)}" for name, each in by_bot.items())
    return *_rows([first])[0], ", ".join(bots)


def _repeats_the_win_rate(measure: Measure) -> bool:
    """As every score of a lone team does, but for a faction's."""
    return measure.unit == SHARE and bool(measure.whose) and not measure.whose.startswith("faction.")


def print_metrics(game: str, layers: list[Any]) -> None:
    study = read_study({"game": game, "rules": layers}, warn=warn)
    rules = rules_of(study)
    scoring = study.played.scoring(rules)
    measures = measures_of(study.played, [scoring], study.played.metrics(rules), _ANY_PACE).values()
    shown = [each for each in measures if scoring.has_rivals or not _repeats_the_win_rate(each)]
    print_table(("Metric", "Meaning"), [(each.name, each.meaning) for each in shown])
    say("\nMinutes need --pace. A tuning can also aim at an audit’s metrics: skill, dominance, reliance.VERB and")
    say(
        ", ".join(f"worth.{gift.name}" for gift in study.played.gifts(rules, 0)) or "worth.NAME, where a game has gifts"
    )
    cards = cards_of(study.played, rules) if declares_cards(study.played) else None
    what = f"{cards.noun} ({listed([card.name for card in cards.cards])})" if cards else "action, written out in full"
    say(f"It can also aim at ban.NAME, for any {what}, or at ban.* for all.")
