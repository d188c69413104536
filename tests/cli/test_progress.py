"""Progress where there is no terminal, on a clock that the tests move."""

import pytest

from ballast.cli.progress import Bar, duration


class Run:
    def __init__(self, capsys):
        self.now, self.capsys = 0.0, capsys
        self.bar = Bar(lambda: self.now)

    def play(self, games, seconds, tasks=1):
        for _ in range(tasks):
            self.now += seconds
            self.bar.advance(games)
        return self.capsys.readouterr().err.strip()


@pytest.fixture
def run(capsys, monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return Run(capsys)


def test_the_first_line_comes_three_seconds_into_play(run):
    run.now += 45
    run.bar.expect(10_000)
    assert run.play(10, 0.25, tasks=11) == ""
    assert (
        run.play(10, 0.25) == "120 of the 10,000 games planned so far are played: 1% done, with about 4 minutes left."
    )


def test_a_slow_start_is_kept_out_of_the_estimate(run):
    run.bar.expect(40_000)
    assert run.play(4, 2.5, tasks=2).endswith("0% done; it is too soon to say how long is left.")
    assert run.play(250, 0.25, tasks=24).endswith("15% done, with about 35 seconds left.")


def test_lines_thin_out_to_one_a_minute(run):
    run.bar.expect(1000)
    assert [second for second in range(1, 250) if run.play(1, 1)] == [3, 9, 21, 45, 93, 153, 213]


def test_it_is_not_all_done_until_it_is(run):
    run.bar.expect(1201)
    assert run.play(100, 0.25, tasks=12).endswith("99% done, with a few seconds left.")
    assert run.play(1, 10).endswith("100% done.")


def test_further_games_are_timed_on_their_own_and_the_total_is_left_open(run):
    run.bar.expect(5000)
    run.play(5000, 0.5)
    run.bar.expect(1400)
    assert run.play(10, 0.25, tasks=10) == (
        "5,100 games are played. The latest 1,400 are 7% done, with about 30 seconds left. "
        "More may follow, so the total is not known yet."
    )


def test_games_that_were_already_stored_are_no_round(run):
    run.bar.expect(0)
    run.now += 50
    run.bar.expect(40)
    assert run.play(10, 1) == ""
    assert run.play(10, 9).startswith("20 of the 40 games planned so far are played: 50% done")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (7, "a few seconds"),
        (58, "about 1 minute"),
        (5000, "about 83 minutes"),
        (5400, "about 2 hours"),
        (3e5, "about 3 days"),
    ],
)
def test_times_are_in_plain_words(seconds, words):
    assert duration(seconds) == words


def test_the_panels_games_are_counted_from_the_start(run):
    run.bar.foresee(0.4)
    run.bar.expect(1000)
    assert run.play(125, 0.375, tasks=8).startswith("1,000 of the 1,400 games planned so far are played: 71% done")
    run.bar.expect(200)
    assert run.play(100, 3, tasks=2).startswith("1,200 of the 1,400 games")


def test_a_search_counts_rule_sets_and_then_games_again(run):
    run.bar.expect(400)
    run.bar.search(20, 80)
    assert run.play(400, 60).startswith(
        "20 of at most 80 rule sets are tried: 25% done. If it tries them all, the search has about 3 minutes left"
    )
    run.bar.search(30, 30)
    run.bar.expect(1000)
    assert "The latest 1,000 are 50% done" in run.play(500, 60)
