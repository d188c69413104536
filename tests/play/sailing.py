"""Playing the naval game's page by hand: with a mouse, or with a finger where the page has a touch screen."""

from tests.play.browsing import at, phase

_MIDDLE = """(selector) => {
  const element = document.querySelector(selector);
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return element.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


class Sailor:
    def __init__(self, page):
        self.page = page
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._session = page.context.new_cdp_session(page)
        self._clock = page.evaluate("Date.now() / 1000")
        phase(page, "asked", "waiting")

    def middle(self, what):
        """Of a cell or a selector, which must be in sight and not covered."""
        point = self.page.evaluate(_MIDDLE, f'[data-cell="{what}"]' if what.isalnum() else what)
        assert point, f"{what} is out of sight"
        return point

    def touch(self, *strokes):
        """Each stroke has a point for every finger. A second passes between touches, so that none is a double tap."""
        self._clock += 1
        kinds = ["touchStart", *["touchMove"] * (len(strokes) - 1), "touchEnd"]
        for kind, points in zip(kinds, [*strokes, []], strict=True):
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            event = {"type": kind, "touchPoints": fingers, "timestamp": self._clock}
            self._session.send("Input.dispatchTouchEvent", event)

    def tap(self, what):
        if self.has_touch:
            self.touch([self.middle(what)])
        else:
            self.page.mouse.click(*self.middle(what))

    def drag(self, what, onto):
        start, end = self.middle(what), self.middle(onto)
        if self.has_touch:
            self.touch([start], [end])
            return
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def press(self, order):
        self.tap(f'[data-order="{order}"]')

    def play(self, *taps):
        """Cells and orders, the last of which plays an action. Returns once the next state is shown."""
        before = at(self.page)
        for each in taps:
            (self.tap if each[-1].isdigit() and each.isalnum() else self.press)(each)
        phase(self.page, "asked", "waiting", "over", after=before)

    def take_suggestion(self):
        pressed = self.page.query_selector('[data-order="suggest"]')
        self.press("suggest")
        pressed.wait_for_element_state("hidden")

    def follow_hint(self):
        self.tap("#hint")
        pointed = self.page.wait_for_selector(".mark.hint, .hinted", state="attached")
        cell, before = pointed.get_attribute("data-marks"), at(self.page)
        if cell:
            self.tap(cell)
        if not cell or self.page.query_selector(".hinted"):
            self.tap(".hinted")
        return phase(self.page, after=before)

    def marked(self, kind):
        return set(self.page.eval_on_selector_all(f".mark.{kind}", "all => all.map((each) => each.dataset.marks)"))

    def pieces(self):
        """What is written on the piece on each cell."""
        pairs = "all => all.map((each) => [each.dataset.on, each.textContent])"
        return dict(self.page.eval_on_selector_all(".pieces > g", pairs))

    def reads(self, selector):
        return " ".join(self.page.inner_text(selector).split())
