import pytest

from tests.play.browsing import Visitor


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
