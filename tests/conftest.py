import gc
import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from ballast.experiments.studies import study
from ballast.strategies import catalogue

catalogue.GAMES |= {"dice-race": "tests.dice_race", "lottery": "tests.lottery"}
catalogue.GAMES |= {name: f"tests.raffles.{name.replace('-', '_')}" for name in ("raffle", "for-points", "factions")}

# An audit or a tuning trains bots for minutes, so here it does that only where a test gives it an `effort`.
study.DEFAULT_EFFORT = 0

# Examples wait for the compiler, and CI must give the same answer every time.
settings.register_profile("ballast", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
settings.load_profile("ballast")

# As the command does, or Python searches the libraries' objects for garbage again and again.
gc.set_threshold(50_000)

# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# What `make quick` runs, to tell whether Ballast works on a machine: files, or the starts of tests' names.
QUICK = (
    "tests/test_promises.py",
    "tests/test_docs.py",
    "tests/test_installing.py",
    "tests/cli/test_commands.py::test_a_sweep_to_its_report_and_any_game_back_to_its_result[partial-turn",
    "tests/cli/test_commands.py::test_bad_input",
    "tests/cli/test_commands.py::test_games_finds",
    "tests/cli/test_commands.py::test_users_text",
    "tests/cli/test_progress.py",
    "tests/experiments/test_reading.py::test_every_bundled_study",
    "tests/experiments/test_reading.py::test_mangled_tables",
    "tests/experiments/test_variant_tables.py",
    "tests/experiments/test_tuning.py::test_a_stopped_tuning",
    "tests/sim/test_texts.py",
    "tests/sim/naval/test_invariants.py::test_random_play_has_not_changed",
    "tests/sim/partial_turn/test_invariants.py::test_random_play_has_not_changed",
    "tests/strategies/partial_turn/test_styles.py::test_the_heuristics_play_has_not_changed",
    "tests/strategies/test_folders.py::test_each_way_to_read",
    "tests/strategies/test_own_code.py::test_a_plain_game_gives_the_same_rows",
)
# What `make test` leaves to `make test-long`: many simulated studies, trainings, browsers, kills and empty caches.
LONG = (
    "tests/cli/test_commands.py::test_a_suggested_command_works",
    "tests/cli/test_commands.py::test_the_same_seed_gives_the_same_rows",
    "tests/experiments/test_any_table.py",
    "tests/experiments/test_calibration.py",
    "tests/experiments/test_card_audit.py",
    "tests/experiments/test_cluster.py",
    "tests/experiments/test_error_budget.py",
    "tests/experiments/test_mending.py",
    "tests/experiments/test_mishaps.py",
    "tests/experiments/test_planted_faults.py",
    "tests/experiments/test_playtests.py",
    "tests/experiments/test_reading.py::test_mangled_maps",
    "tests/experiments/test_resuming.py",
    "tests/experiments/test_second_core.py",
    "tests/experiments/test_trained_studies.py",
    "tests/experiments/test_true_verdicts.py",
    "tests/experiments/test_tuning.py",
    "tests/experiments/test_tuning_cards.py",
    "tests/experiments/test_tuning_panel.py",
    "tests/play/test_naval_page.py",
    "tests/play/test_pages",
    "tests/play/test_partial_turn_page.py",
    "tests/play/test_secrets.py",
    "tests/reports/test_any_table.py",
    "tests/reports/test_browser.py",
    "tests/reports/test_cards.py",
    "tests/reports/test_evidence.py",
    "tests/reports/test_folders.py",
    "tests/reports/test_playtests.py",
    "tests/reports/test_printing.py",
    "tests/reports/test_viewer.py",
    "tests/sim/test_cache.py",
    "tests/sim/test_stock_numba.py",
    "tests/strategies/naval/test_any_rules.py",
    "tests/strategies/partial_turn/test_any_rules.py",
    "tests/strategies/test_mistakes.py",
    "tests/strategies/test_training.py",
)
# These fork, or send a process a signal that Windows lacks.
NOT_ON_WINDOWS = (
    "tests/cli/test_commands.py::test_ctrl_c",
    "tests/experiments/test_resuming.py::test_a_run_killed_at_twenty_random_moments",
)

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.nodeid.startswith("tests/sim/"))  # short files last, so the workers end together
    for item in items:
        if item.nodeid.startswith(QUICK):
            item.add_marker(pytest.mark.quick)
        if item.nodeid.startswith(LONG):
            item.add_marker(pytest.mark.long)
        if os.name == "nt" and item.nodeid.startswith(NOT_ON_WINDOWS):
            item.add_marker(pytest.mark.skip("It needs POSIX signals."))
