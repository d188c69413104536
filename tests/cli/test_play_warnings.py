"""What `ballast play` says of its rules before it serves them."""

from ballast.cli import serving
from ballast.sim.errors import InputError


def test_a_faulty_map_is_warned_of(ballast_, monkeypatch):
    def stop(title, door, folder):
        door.listener.close()
        raise InputError("Stopped before serving.")

    monkeypatch.setattr(serving, "_introduce", stop)
    _, _, errors = ballast_("play", "partial-turn", "--set", "map=1...2", "--set", "units=1", "--no-open")
    assert "Warning: Side 1 cannot place 1 unit safely" in errors
