"""A seat's page when its server is killed, and beside another site's page."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from ballast.sim.table_record import read_table_record, records_in
from tests.play.browsing import SHOWDOWN, at, check_ending, hand, lay, phase

FOREIGN_MOVES = """async ([link, move]) => {
  const body = JSON.stringify(move);
  const tries = [
    fetch(link + "play", { method: "POST", body, headers: { "content-type": "application/json" } }),
    fetch(link + "play", { method: "POST", body, mode: "no-cors" }),
    fetch(link + "state"),
  ];
  return (await Promise.allSettled(tries)).map(({ value }) => value?.status ?? 0);
}"""


@contextmanager
def running_until_killed(folder):
    command = [sys.executable, "-m", "ballast.cli", "play", SHOWDOWN, "--no-open", "--seed", "1", "--out", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def test_a_game_is_carried_over_a_reload_and_a_killed_server(tmp_path, visit):
    def on_screen():
        return hand(page), page.locator("#log li, .tally").all_text_contents()

    with running_until_killed(tmp_path) as address:
        page = visit(address, expected=["net::ERR_"])
        page.click("#quick")
        phase(page)
        lay(page)
        shown = on_screen()
        page.reload()
        assert phase(page) == "asked" and on_screen() == shown
        lay(page)
        shown, last = on_screen(), at(page)
    page.locator("#away", has_text="Nothing is lost").wait_for()
    page.click('[data-action="pass"]')
    page.locator("#refusal", has_text="did not answer").wait_for()
    with running_until_killed(tmp_path) as same_address:
        assert same_address == address
        assert phase(page, after=last) == "asked" and on_screen() == shown
        assert page.is_hidden("#away") and page.is_hidden("#refusal")
        lay(page, "over")
        [record] = map(read_table_record, records_in(tmp_path))
        check_ending(page, SHOWDOWN, record)
        assert len(record.actions) == 6 and "pass" not in record.actions


def test_a_page_on_another_port_cannot_make_a_move(host, visit, tmp_path):
    served = host()
    [seat] = served.table(None, "heuristic")
    move = {"side": 1, "at": seat.wait()["at"], "actions": ["pass"]}
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,"><title>Elsewhere</title>')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, args=[0.01], daemon=True).start()
        page = visit(f"http://127.0.0.1:{elsewhere.server_port}/", expected=["CORS", "net::ERR_", "403"])
        elsewhere.shutdown()
    assert page.evaluate(FOREIGN_MOVES, [seat.link, move]) == [0, 0, 0]
    assert visit.faults and all(fault.startswith(seat.link) for fault in visit.faults)
    visit.faults.clear()
    assert not served.records()[0].actions
    assert seat.post("play", **move).status_code == 200, "it was a move that could be made"
