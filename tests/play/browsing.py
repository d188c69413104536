"""Opening the pages of `ballast play` as a person would, and waiting for what they show."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from ballast.experiments.studies.reading import read_study
from ballast.strategies.catalogue import find_game

SHOWDOWN = Path(__file__).with_name("showdown.py")
EXAMPLES = Path(__file__).parents[2] / "examples"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 390}}
PATIENCE = 180_000  # milliseconds; a cold cache compiles the game first


class Visitor:
    """Each page is in a browser context of its own. `faults` are console errors, and requests to anywhere else."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __call__(self, link, device=LAPTOP, expected=(), **options):
        """`expected` are parts of the console errors that the test means to cause."""
        self.contexts.append(self.browser.new_context(**device, **options))
        self.contexts[-1].set_default_timeout(PATIENCE)
        page, own = self.contexts[-1].new_page(), (f"http://{urlsplit(link).netloc}/", "data:")

        def on_console(message):
            if message.type in ("error", "warning") and not any(part in message.text for part in expected):
                self.faults.append(message.text)

        page.on("console", on_console)
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        page.goto(link)
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def phase(page, *phases, after=None):
    """Waits for one of these phases, by default any but `waiting`, in a state other than `after`, and gives it."""
    wanted = ", ".join(f'[data-phase="{each}"]' for each in phases or ("asked", "curtain", "over"))
    body = page.wait_for_selector(f'body:is({wanted}):not([data-at="{after}"])', state="attached")
    return body.get_attribute("data-phase")


def at(page):
    return page.get_attribute("body", "data-at")


def hand_over(page):
    """On a shared screen, from one person's last action to the next person's side."""
    page.click("#hand-over")
    page.click("#lift")
    return phase(page, "asked", "over")


@contextmanager
def next_state(page, *phases):
    """What is done inside leads to a new state in one of these phases, which has been drawn by the end."""
    before = at(page)
    yield
    phase(page, *phases, after=before)


def hand(page):
    """The names of the cards in the hand that is face up, in a game that is drawn by the kit."""
    return page.locator('[data-slot$=" hand"] .face').evaluate_all("(cards) => cards.map((card) => card.dataset.name)")


def lay(page, *phases):
    """Picks a card that can be played, and presses its one action."""
    page.locator(".face.playable").first.click()
    with next_state(page, *phases):
        page.locator("[data-action]").click()


def check_ending(page, game, record):
    """The record replays to its result, and that is the one on the screen."""
    result = record.follow(find_game(read_study({"game": str(game)}).origin))[0].result()
    assert result and result == record.result
    points = page.locator("#ending li b").all_text_contents()
    assert [float(each) for each in points] == list(result.get("points") or ())
    names, verdict = page.locator("#players bdi").all_text_contents(), page.text_content("#ending h2")
    if result["outcome"] != "win":
        assert verdict.startswith("A draw")
    elif page.locator("#players li", has_text="you").get_attribute("class") == f"side-{result['winner']}":
        assert verdict == "You win!" or verdict.startswith(f"{names[result['winner'] - 1]} wins")
    else:
        assert verdict.startswith(f"{names[result['winner'] - 1]} wins")
