"""A server on loopback for a test, and a seat that is driven without a browser."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx

from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.reading import read_study
from ballast.play.bots import Bots
from ballast.play.folder import claimed
from ballast.play.room import Room
from ballast.play.server import Server, open_door
from ballast.play.venue import Venue
from ballast.sim.table_record import read_table_record, records_in

POLLS = 10  # that may bring no news, while a bot compiles, before a test fails


@dataclass
class Served:
    room: Room
    root: str  # with no path
    client: httpx.Client
    warnings: list = field(default_factory=list)

    @property
    def address(self):
        return f"{self.root}/{self.room.venue.folder.secret}/"

    def links(self, *seats, first=1):
        """Opens a table, and gives its addresses by the tuple of sides that each plays. None is a person."""
        answer = self.client.post(
            f"{self.address}tables", json={"seats": [{"bot": bot} for bot in seats], "first": first}
        )
        assert answer.status_code == 201, answer.text
        return {tuple(link["sides"]): self.root + link["path"] for link in answer.json()["links"]}

    def table(self, *seats, first=1):
        """Opens a table, and gives a `Seat` for each person."""
        links = self.links(*seats, first=first)
        return [Seat(self.client, link, sides[0]) for sides, link in links.items() if len(sides) == 1]

    def records(self):
        return [read_table_record(path) for path in records_in(self.room.venue.folder.path)]


@contextmanager
def serving(game, folder, rules=None, bots=(), seed=1, time_limit=None):
    study, warnings = read_study({"game": str(game), "rules": rules or {}}), []
    with claimed(folder, study.played.name) as kept, httpx.Client(timeout=300, trust_env=False) as client:
        door = open_door(None, None, kept.port)
        kept.begin(door.port)
        offered = Bots(study.origin, rules_of(study), bots)
        room = Room(Venue(study.origin, rules_of(study), offered, kept, warnings.append, time_limit), seed)
        server = Server(room, door)
        thread = threading.Thread(target=server.serve_until_stopped, daemon=True)
        thread.start()
        try:
            yield Served(room, door.address, client, warnings)
        finally:
            server.should_exit = True
            thread.join()


class Seat:
    """It fetches every state in order, as a page does, and keeps all that it is sent."""

    def __init__(self, client, link, side):
        self.client, self.link, self.side, self.received, self.state = client, link, side, [], None

    def _kept(self, answer):
        self.received.append((answer.status_code, answer.text))
        return answer

    def get(self, route, **query):
        return self._kept(self.client.get(self.link + route, params={"side": self.side} | query))

    def post(self, route, **body):
        return self._kept(self.client.post(self.link + route, json=body))

    def next(self):
        for _ in range(POLLS):
            if (answer := self.get("state", **({"after": self.state["at"]} if self.state else {}))).status_code != 204:
                break
            self.received.pop()
        assert answer.status_code == 200, answer.text
        self.state = answer.json()
        return self.state

    def until(self, holds):
        while not (self.state and holds(self.state)):
            self.next()
        return self.state

    def catch_up(self):
        """As far as the state that is the latest now."""
        if not self.state:
            return self.next()
        latest = self.client.get(f"{self.link}state", params={"side": self.side}).json()["at"]
        return self.until(lambda state: state["at"] == latest)

    def wait(self):
        """Until it is asked, or never will be."""
        return self.until(lambda state: state["legal"] or state["ending"] or state["fault"])

    def send(self, route, **body):
        return self.post(route, **{"side": self.side, "at": self.state["at"]} | body)

    def play(self, *actions):
        self.wait()
        answer = self.send("play", actions=list(actions))
        assert answer.status_code == 200, answer.text
        return self.next()

    def hint(self):
        self.wait()
        return self.send("hint").json()["action"]

    def set_up(self, seed=1):
        return self.play(*self.get("layout", seed=seed).json()["actions"])
