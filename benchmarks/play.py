"""How soon a bot's reply is on screen, and whether a busy server loses a move. It needs Chromium on the path.

Run from the project's root: python -m benchmarks.play
"""

import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.parse import urljoin

import httpx
from playwright.sync_api import Browser, sync_playwright

from ballast.sim.table_record import read_table_record, records_in
from ballast.strategies.catalogue import find_game
from benchmarks.common import BALLAST, print_table, seconds
from tests.play.browsing import LAPTOP, PHONE
from tests.play.serving import Seat

REPLIES, WARM_UP, TABLES, MOVES = 100, 10, 20, 150

# From sending a move until the frame after the one in which the page shows this side to be asked again.
_TIMED = """async (move) => {
  const drawn = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The page showed no reply.")), 120000);
    const watcher = new MutationObserver(() => {
      if (document.body.dataset.at === move.at || document.body.dataset.phase === "waiting") return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(resolve));
    });
    watcher.observe(document.body, { attributes: true });
  });
  const began = performance.now();
  await fetch("play", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(move) });
  await drawn;
  return performance.now() - began;
}"""


@contextmanager
def server(game: str) -> Iterator[tuple[str, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        line = [*BALLAST, "play", game, "--no-open", "--seed", "1", "--out", folder]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().strip(), Path(folder)
            finally:
                process.kill()


def sit(client: httpx.Client, address: str, rival: str | None) -> list[Seat]:
    links = client.post(f"{address}tables", json={"seats": [{}, {"bot": rival}]}).json()["links"]
    return [Seat(client, urljoin(address, link["path"]), *link["sides"]) for link in links if len(link["sides"]) == 1]


def layout_if_due(seat: Seat) -> list[str]:
    is_due = seat.state["legal"][0].startswith("place fort")
    return seat.get("layout").json()["actions"] if is_due else []


def replies(browser: Browser, address: str, device: dict) -> tuple[list[float], float]:
    """The milliseconds for each move that the bot answered, and for a bare request. The person follows the hints."""
    times: list[float] = []
    with httpx.Client(timeout=300, trust_env=False) as client, browser.new_context(**device) as context:
        page = context.new_page()
        while len(times) < WARM_UP + REPLIES:
            (seat,) = sit(client, address, "heuristic")
            page.goto(seat.link)
            while not seat.wait()["ending"] and len(times) < WARM_UP + REPLIES:
                page.wait_for_selector(f'body[data-at="{seat.state["at"]}"]', state="attached")
                move = {"side": 1, "at": seat.state["at"], "actions": layout_if_due(seat) or [seat.hint()]}
                took = page.evaluate(_TIMED, move)
                seat.next()
                last = seat.wait()["log"][-1]
                times += [took] * (last["side"] == 2 and last["turn"] > 0)
        bare = statistics.median(seconds(lambda: client.get(f"{seat.link}state")) for _ in range(50))
    return times[WARM_UP:], 1000 * bare


def busy_table(seats: list[Seat], random: Random) -> tuple[list[str], list[float], int]:
    """The moves that were accepted, the seconds for each, and how many were accepted twice. Each is sent twice."""
    accepted, times, doubled = [], [], 0
    while len(times) < MOVES:
        asked = seats[0].catch_up()["asked"] if len(seats) > 1 else 1
        if asked is None or (seat := seats[asked - 1]).catch_up()["ending"] or seat.wait()["ending"]:
            break
        actions, began = layout_if_due(seat) or [random.choice(seat.state["legal"])], time.perf_counter()
        answers = [seat.send("play", actions=actions).status_code]
        times.append(time.perf_counter() - began)
        answers.append(seat.send("play", actions=actions).status_code)
        assert answers[0] == 200, answers
        accepted += actions * (not seat.state["formality"])
        doubled += answers[1] != 409
    return accepted, times, doubled


def crowd(game: str, address: str, folder: Path) -> list[object]:
    """Half of the tables have two people, and half a person and `heuristic`."""
    earlier = len(records_in(folder))
    clients = [httpx.Client(timeout=300, trust_env=False) for _ in range(TABLES)]
    tables = [sit(client, address, "heuristic" if number % 2 else None) for number, client in enumerate(clients)]
    began = time.perf_counter()
    with ThreadPoolExecutor(TABLES) as pool:
        played = list(pool.map(lambda number: busy_table(tables[number], Random(number)), range(TABLES)))
    took, lost = time.perf_counter() - began, 0
    for (accepted, _, _), path in zip(played, records_in(folder)[earlier:], strict=True):
        (record := read_table_record(path)).follow(find_game(game))
        kept = [action for action, step in zip(record.actions, record.steps, strict=True) if step.by == "person"]
        lost += abs(len(accepted) - len(kept)) + sum(one != other for one, other in zip(accepted, kept, strict=False))
    times = [1000 * each for _, some, _ in played for each in some]
    return [game, f"{len(times):,}", lost, sum(each[2] for each in played), f"{len(times) / took:.0f}", *spread(times)]


def spread(times: list[float]) -> list[str]:
    return [f"{each:.0f} ms" for each in (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))]


def main() -> None:
    waits, crowds = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for game in ("naval", "partial-turn"):
            with server(game) as (address, folder):
                for name, device in (("laptop", LAPTOP), ("phone", PHONE)):
                    times, bare = replies(browser, address, device)
                    waits.append([game, name, *spread(times), f"{statistics.median(times) / bare:.0f} ×"])
                crowds.append(crowd(game, address, folder))
    print_table(["Game", "Screen", "Median", "19 in 20", "Slowest", "Against a bare request"], waits)
    print_table(["Game", "Moves", "Lost", "Doubled", "Moves a second", "Median", "19 in 20", "Slowest"], crowds)


if __name__ == "__main__":
    main()
