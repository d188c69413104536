import os
import signal
import sys
import time
from types import ModuleType

import pytest

from ballast.experiments.running import pools
from ballast.experiments.running.pools import dismiss, hired


@pytest.fixture(autouse=True)
def no_pool_waits():
    dismiss()
    yield
    dismiss()


def asked(question=os.getpid):
    with hired(1) as pool:
        return pool.result(pool.submit(question), 60)


def test_a_worker_serves_the_next_run_unless_it_would_differ_from_a_new_one(tmp_path, monkeypatch):
    first = asked()
    assert asked() == first
    monkeypatch.setenv("SOME_SETTING", "on")
    assert asked(lambda: os.environ.get("SOME_SETTING")) == "on"
    monkeypatch.chdir(tmp_path)
    assert tmp_path.samefile(asked(os.getcwd))


def test_a_worker_is_replaced_once_a_library_is_edited(tmp_path, monkeypatch):
    library = ModuleType("some_library")
    library.__file__ = str(file := tmp_path / "some_library.py")
    file.touch()
    monkeypatch.setitem(sys.modules, library.__name__, library)
    first = asked()
    file.write_text("COST = 3")
    assert asked() != first


def test_a_worker_that_failed_or_died_is_replaced():
    first = asked()
    with pytest.raises(ZeroDivisionError):
        asked(lambda: 1 / 0)
    second = asked()
    assert second != first
    os.kill(second, signal.SIGTERM)
    assert asked() != second


def test_a_pool_waits_neither_unused_nor_busy_nor_for_ever(monkeypatch):
    with hired(1):
        pass
    assert not pools._WAITING
    with hired(1) as pool:
        pool.result(pool.submit(os.getpid), 60)
        with pytest.raises(TimeoutError):
            pool.result(pool.submit(time.sleep, 1000), 0.3)
    assert not pools._WAITING
    monkeypatch.setattr(pools, "WAIT_SECONDS", 0.5)
    asked()
    pools._WAITING[1][1].join()
    assert not pools._WAITING
