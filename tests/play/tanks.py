"""Playing Partial Turn's page by hand, with the mouse or finger that plays the naval game's."""

from tests.play.browsing import next_state, phase
from tests.play.sailing import Sailor


class Hands(Sailor):
    def press(self, key):
        self.tap(f'[data-key="{key}"]')

    def card(self, card):
        self.tap(f'[data-card="{card}"]')
        self.page.wait_for_selector(f'[data-card="{card}"][aria-pressed="true"]')

    def acting(self, deed, *arguments):
        """Does it, and waits until all its actions are played and the page can be played on again."""
        with next_state(self.page, "asked", "over"):
            deed(*arguments)
        self.page.wait_for_selector('.tanks:not([aria-busy="true"])')
        return phase(self.page, "asked", "over")

    def follow_hint(self):
        self.tap("#hint")
        cell = self.page.wait_for_selector(".hinted, .mark.hint").get_attribute("data-marks")
        return self.acting(self.tap, cell or ".hinted")

    @property
    def said(self):
        return self.reads("#say")
