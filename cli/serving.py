"""What `play` does."""

import os
import re
import sys
import threading
import webbrowser
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any, NoReturn

from ballast.cli.surveys import warnings_of
from ballast.cli.terminal import say, warn
from ballast.cli.watching import watched
from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.reading import read_study
from ballast.play.bots import Bots
from ballast.play.folder import claimed
from ballast.play.room import Room
from ballast.play.server import Door, Server, open_door
from ballast.play.venue import Venue
from ballast.sim.engine.alarms import read_limit
from ballast.sim.engine.table import SEED
from ballast.sim.errors import InputError
from ballast.sim.inputs.shell import command
from ballast.sim.keys.values import Whole

_PORT = Whole(0, 65535, optional=True)


def serve(
    game: str, layers: list[Any], specs: list[str], port: str | None, host: str | None, out: Path | None,
    seed: str | None, time_limit: str | None, open_it: bool,
) -> NoReturn:  # fmt: skip
    """What it has to say of the input waits until the address is out, which is always its first line."""
    remarks: list[str] = []
    wanted, luck = _PORT.read("--port", port), None if seed is None else SEED.read("--seed", seed)
    with watched(time_limit), redirect_stdout(sys.stderr):
        study = read_study({"game": game, "rules": layers}, warn=remarks.append)
        rules, name = rules_of(study), study.played.name
        study.played.scoring(rules)
        bots = Bots(study.origin, rules, [spec.strip() for spec in specs])
    with claimed(out or Path("runs") / re.sub(r"\W+", "-", f"play {name}").strip("-"), name) as folder:
        door = open_door(host, wanted, folder.port)
        folder.begin(door.port)
        venue = Venue(study.origin, rules, bots, folder, warn, read_limit(time_limit))
        print(address := f"{door.address}/{folder.secret}/", flush=True)
        if folder.port not in (None, door.port):
            remarks.append(f"Links from before have the port {folder.port}. Find their tables again at this address.")
        for remark in (*remarks, *warnings_of(study.played, rules)):
            warn(remark)
        _introduce(study.played.title, door, folder.path)
        server = Server(Room(venue, luck), door)
        threading.Thread(target=_warm, args=[venue], daemon=True).start()
        if open_it:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            (serving := threading.Thread(target=server.serve_until_stopped, daemon=True)).start()
            while serving.is_alive():
                serving.join(0.5)  # Windows hears Ctrl-C only between waits
        say("Stopped. The same command carries every game on. To set the games beside the bots’:")
        say(f"  {command(['playtests', game, folder.path.as_posix()])}")
        sys.stdout.flush()
        os._exit(0)  # all that was shown is stored, and a bot may be in code that would not return for minutes


def _introduce(title: str, door: Door, folder: Path) -> None:
    say(f"Open that address to play {title}. It leads to every seat, so give others only their own link.")
    if phones := door.phone_addresses:
        say(f"Phones on this network reach it at {' or '.join(phones)}. Its traffic is not encrypted.")
    else:
        say("Only this computer can reach it. For phones, join a network and give --host all.")
    say(f"Games are kept in {folder}. Ctrl-C stops the server.")


def _warm(venue: Venue) -> None:
    try:
        with venue.running_code():
            venue.warm()
    except InputError as error:
        warn(str(error))
