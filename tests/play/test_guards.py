"""Who may ask what of the server, and its limits. Every request here goes to the test's own server on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urljoin

import httpx
import pytest

from ballast.play import room, server
from ballast.play.folder import claimed
from ballast.sim.errors import InputError
from tests.play.games import RACE, written
from tests.play.serving import serving

TWO = {"seats": [{"name": "A"}, {"bot": "random"}]}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    with serving(written(folder, "race.py", RACE), folder / "games") as each:
        yield each


def test_nothing_is_reached_without_its_secret(served):
    (seat,) = served.table(None, "random")
    secret, get = seat.link.split("/")[-2], served.client.get
    for path in ["", "x/", "é/brief", f"{secret}/", f"{secret}/tables", "seat/x/", f"seat/{secret[:-1]}/state"]:
        assert get(f"{served.root}/{path}").status_code == 404
    assert served.client.post(f"{served.root}/{secret}/tables", json=TWO).status_code == 404
    assert served.client.delete(f"{served.root}/{secret}/tables/1").status_code == 404
    assert get(f"{served.root}/static/%2e%2e/folder.py").status_code == 404
    assert served.room.venue.folder.secret not in seat.get("").text + seat.get("brief").text
    assert secret not in served.records()[-1].text()


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"host": "other.example"},
    ],
)
def test_requests_from_other_sites_are_refused(served, headers):
    (seat,) = served.table(None, "random")
    move = {"side": 1, "at": seat.next()["at"], "actions": ["step"]}
    assert served.client.post(f"{seat.link}play", json=move, headers=headers).status_code == 403
    assert served.client.get(f"{seat.link}state", headers=headers).status_code == 403
    assert not served.records()[-1].actions
    own = {"origin": served.root, "sec-fetch-site": "same-origin"}
    assert served.client.post(f"{seat.link}play", json=move, headers=own).status_code == 200


def test_a_link_may_be_followed_from_another_site_but_not_framed(served):
    followed = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    page = served.client.get(served.address, headers=followed)
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert served.client.get(served.address, headers=followed | {"sec-fetch-dest": "iframe"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": [{}]}, "2 sides, and 1 were given"),
        ({"seats": [{"bot": "random"}] * 2}, "at least one person"),
        ({"seats": [{}, {"bot": "race.py"}]}, "not on offer"),
        ({"seats": [{}, {"bot": ""}]}, "not on offer"),
        ({"seats": [{"name": "x" * 41}, {}]}, "at most 40"),
        ({"seats": [{"name": "a\x1b[2J"}, {}]}, "cannot be shown"),
        (TWO | {"first": 3}, "Side 3 cannot start"),
        (TWO | {"first": "1"}, "first"),
        (TWO | {"seed": 1}, "seed"),
        ([], "cannot be read"),
        ({"seats": [{"name": "x" * 30_000}]}, "at most 20,000 bytes"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(served, body, cause):
    before = len(served.records())
    answer = served.client.post(f"{served.address}tables", json=body)
    assert answer.status_code in (413, 422) and cause in answer.json()["error"]
    assert len(served.records()) == before


def test_what_is_not_json_is_refused(served):
    post = served.client.post
    assert post(f"{served.address}tables", data={"seats": "x"}).status_code == 415
    for content in (b"{", b"\xff", b"[" * 10_000):
        answer = post(f"{served.address}tables", content=content, headers={"content-type": "application/json"})
        assert answer.status_code == 422
    assert served.table(None, None)[0].get("state", side="²").status_code == 422


def test_tables_are_limited_and_a_closed_one_keeps_its_record(served, monkeypatch):
    (seat,) = served.table(None, "random")
    seat.next()
    tables, records = served.client.get(f"{served.address}tables").json(), served.records()
    monkeypatch.setattr(room, "MOST_TABLES", len(tables))
    assert served.client.post(f"{served.address}tables", json=TWO).status_code == 429
    assert served.client.delete(f"{served.address}tables/{tables[0]['number']}").status_code == 200
    assert seat.get("state").status_code == 404 and served.records() == records
    assert served.client.post(f"{served.address}tables", json=TWO).json()["number"] == tables[0]["number"] + 1


def test_a_folder_of_other_files_or_games_or_in_use_is_left_alone(served, tmp_path):
    written(tmp_path, "notes.txt", "")
    with claimed(tmp_path / "other", "other") as other:
        other.begin(1)
    for folder, cause in [
        (tmp_path, "such as notes.txt"),
        (tmp_path / "other", "holds games of other"),
        (served.room.venue.folder.path, "in progress"),
        (tmp_path / "notes.txt", "Cannot write"),
    ]:
        with pytest.raises(InputError, match=cause), claimed(folder, "race"):
            pass


def test_a_port_that_is_taken_is_refused_only_if_it_was_asked_for():
    taken = server.open_door(None, None, None)
    with taken.listener:
        assert taken.address.startswith("http://127.0.0.1:") and not taken.phone_addresses
        with pytest.raises(InputError, match=f"port {taken.port}"):
            server.open_door(None, taken.port, None)
        with (other := server.open_door(None, None, taken.port)).listener:
            assert other.port != taken.port


def test_phones_are_given_this_machines_address_on_the_network(monkeypatch):
    cards = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.7", "169.254.0.3")]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=cards)])
    door = server.Door(SimpleNamespace(getsockname=lambda: (server.EVERYWHERE, 80)), "all")
    assert (door.address, door.phone_addresses) == (
        "http://127.0.0.1:80",
        ["http://192.168.1.7:80", "http://172.17.0.1:80"],
    )


def test_damaged_links_cost_only_their_table(tmp_path):
    game, private = written(tmp_path, "race.py", RACE), tmp_path / "games" / "private"
    with serving(game, private.parent) as server:
        for _ in range(3):
            server.table(None, "random")
    written(private, "table-0001.json", "{")
    written(private, "table-0002.json", (private / "table-0002.json").read_text().replace("[1]", "[2]"))
    with serving(game, private.parent) as server:
        assert [table["number"] for table in server.room.summaries()] == [3] and len(server.warnings) == 2
        assert len(server.records()) == 3
    written(private, "server.json", '{"game": "race", "secret": "s", "port": 99999}')
    with pytest.raises(InputError, match=r"server\.json is damaged"), claimed(private.parent, "race"):
        pass


@contextmanager
def command(folder, *options):
    written(folder, "race.py", f"print('loading')\n{RACE}")
    line = [sys.executable, "-m", "ballast.cli", "play", "race.py", "--no-open", "--bot", "random", *options]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def test_the_command_prints_its_address_first(tmp_path):
    with command(tmp_path) as (_, address):
        assert address.startswith("http://127.0.0.1:")
        assert httpx.get(f"{address}brief", trust_env=False, timeout=60).json()["opponents"] == ["random"]
    assert (tmp_path / "runs" / "play-race" / "records").is_dir()


@pytest.mark.skipif(os.name == "nt", reason="It needs POSIX signals.")
def test_ctrl_c_stops_it_while_a_game_is_stuck(tmp_path):
    with command(tmp_path, "--set", "faulty=true") as (process, address), httpx.Client(trust_env=False) as client:
        table = client.post(f"{address}tables", json={"seats": [{}, {}], "first": 1}, timeout=60).json()
        link = urljoin(address, table["links"][0]["path"])
        move = {"side": 1, "at": client.get(f"{link}state", timeout=60).json()["at"], "actions": ["spin"]}
        with pytest.raises(httpx.TimeoutException):
            client.post(f"{link}play", json=move, timeout=0.5)
        process.send_signal(signal.SIGINT)
        told, errors = process.communicate(timeout=45)
    assert process.returncode == 0 and "ballast playtests race.py runs/play-race" in told and "Traceback" not in errors
