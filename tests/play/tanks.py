"""Playing Partial Turn's page by hand: with a mouse, or with a finger where the page has one."""

from tests.play.browsing import at, phase


class Hands:
    def __init__(self, page):
        self.page, self.is_touch = page, page.evaluate("navigator.maxTouchPoints > 0")
        phase(page, "asked", "waiting", "over")

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        x, y, size = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, self.page.viewport_size
        assert 0 < x < size["width"] and 0 < y < size["height"], f"{selector} is out of sight"
        return x, y

    def press(self, selector):
        """A finger keeps off the spot that it pressed last, which would be a double tap."""
        x, y = self.middle(selector)
        if not self.is_touch:
            return self.page.mouse.click(x, y)
        if abs(x - self.last[0]) + abs(y - self.last[1]) < 36:
            self.page.wait_for_timeout(320)
        self.last = x, y
        return self.page.touchscreen.tap(x, y)

    last = (-99, -99)

    def cell(self, cell):
        self.press(f'[data-cell="{cell}"]')

    def key(self, key):
        self.press(f'[data-key="{key}"]')

    def card(self, card):
        self.press(f'[data-card="{card}"]')
        self.page.wait_for_selector(f'[data-card="{card}"][aria-pressed="true"]')

    def drag(self, selector, cell):
        (x, y), (to_x, to_y) = self.middle(selector), self.middle(f'[data-cell="{cell}"]')
        path = [(x + (to_x - x) * part / 4, y + (to_y - y) * part / 4) for part in range(5)]
        if self.is_touch:
            screen = self.page.context.new_cdp_session(self.page)
            for kind, points in [("Start", path[:1]), *(("Move", [point]) for point in path[1:]), ("End", [])]:
                touches = [{"x": x, "y": y} for x, y in points]
                self.page.wait_for_timeout(150 * (kind == "End"))  # or it is a fling, which the next tap only stops
                screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(to_x, to_y, steps=4)
            self.page.mouse.up()

    def acting(self, deed, *arguments):
        """Does it, and waits until the page can be played on again."""
        before = at(self.page)
        deed(*arguments)
        phase(self.page, "asked", "over", after=before)
        self.page.wait_for_selector('.tanks:not([aria-busy="true"])')
        return phase(self.page, "asked", "over")

    def marked(self, kind):
        return set(self.page.eval_on_selector_all(f".mark.{kind}", "all => all.map((mark) => mark.dataset.marks)"))

    def follow_hint(self):
        self.press("#hint")
        target = self.page.wait_for_selector(".hinted, .mark.hint").get_attribute("data-marks")
        return self.acting(self.cell, target) if target else self.acting(self.press, ".hinted")

    @property
    def said(self):
        return self.page.inner_text("#say")
