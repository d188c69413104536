"""Large things reach another process by a file, and arrive as they left."""

import pickle

import numpy as np
import pytest

from ballast.experiments.running.parcels import Parcel


@pytest.mark.parametrize("table", [np.arange(60_000.0).reshape(200, 300), np.arange(60_000.0).reshape(200, 300).T])
def test_a_large_array_stays_out_of_the_pipe_even_where_the_file_held_a_larger_one(tmp_path, table):
    pickle.dumps(Parcel(np.ones(100_000), tmp_path / "a"))
    sent = pickle.dumps(Parcel({"table": table}, tmp_path / "a"))
    arrived = pickle.loads(sent)["table"]
    assert len(sent) < 1000 and np.array_equal(arrived, table) and arrived.flags.writeable


def test_a_small_thing_needs_no_file(tmp_path):
    assert pickle.loads(pickle.dumps(Parcel([1, None], tmp_path / "a"))) == [1, None]
    assert not list(tmp_path.iterdir())


def test_the_pipe_takes_what_cannot_be_written(tmp_path):
    assert pickle.loads(pickle.dumps(Parcel(np.ones(100_000), tmp_path / "gone" / "a"))).sum() == 100_000
