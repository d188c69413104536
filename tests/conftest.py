import signal

from hypothesis import HealthCheck, settings

from ballast.experiments.studies import study
from ballast.strategies import catalogue

catalogue.GAMES |= {"dice-race": "tests.dice_race", "lottery": "tests.lottery"}
catalogue.GAMES |= {name: f"tests.raffles.{name.replace('-', '_')}" for name in ("raffle", "for-points", "factions")}

# An audit or a tuning trains bots for minutes, so here it does that only where a test gives it an `effort`.
study.DEFAULT_EFFORT = 0

# Examples wait for the compiler, and CI must give the same answer every time.
settings.register_profile("ballast", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
settings.load_profile("ballast")

# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)
