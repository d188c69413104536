from contextlib import ExitStack

import pytest

from tests.play.browsing import SHOWDOWN, Visitor
from tests.play.serving import serving


@pytest.fixture
def visit(browser):
    """`visit(link, PHONE)` gives a page. Any console error, dialog or request to elsewhere fails the test.

    A server that stops under an open page is such an error, so ask for a server's fixture before this one, or call
    `visit.close()` while it still runs.
    """
    visitor = Visitor(browser)
    yield visitor
    visitor.close()
    assert not visitor.faults


@pytest.fixture
def host(tmp_path, visit):
    """`host(game, **rules)` serves a game until the pages have been closed."""
    with ExitStack() as servers:
        yield lambda game=SHOWDOWN, **rules: servers.enter_context(serving(game, tmp_path / "play", rules))
        visit.close()
