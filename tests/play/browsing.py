"""Opening the pages of `ballast play` as a person would, and waiting for what they show."""

from urllib.parse import urlsplit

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
