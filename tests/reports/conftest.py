import shutil
from functools import cache

import pytest

import ballast
from tests.reports.climb import TABLES
from tests.reports.studies import STUDIES
from tests.studying import without_workers


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The folder of one of `STUDIES` or `TABLES`, with its report. Each is played once; do not change it."""

    @cache
    def folder_of(name):
        folder = tmp_path_factory.mktemp("reports") / name
        with without_workers():
            ballast.run({"game": "dice-race", "games": 100} | (STUDIES | TABLES)[name], out=folder, jobs=1)
        return folder

    return folder_of


@pytest.fixture
def copy_of(played, tmp_path):
    return lambda name: shutil.copytree(played(name), tmp_path / name)


@pytest.fixture
def visit(browser):
    """Opens a file offline. Any console error, dialog or request for something else fails the test."""
    contexts, faults = [], []

    def open_page(path, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options))
        page, address = contexts[-1].new_page(), path.as_uri()
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
