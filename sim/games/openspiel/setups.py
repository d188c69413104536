"""A game with all its parameters given, which has come through a trial in another process and so is safe to load."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from ballast.sim.errors import InputError
from ballast.sim.games.openspiel import trial
from ballast.sim.games.openspiel.library import load
from ballast.sim.games.openspiel.states import Sight
from ballast.sim.protocol import MAX_SIDES

_SECONDS = 30
_LONGEST_REMARK = 200
_PLACE_IN_SOURCE = re.compile(r"\S+\.(?:cc|h):\d+ ")


@dataclass(frozen=True, eq=False, kw_only=True)
class Setup:
    parameters: dict[str, Any]
    title: str
    players: int
    together: bool  # they all get the same return
    at_once: bool
    hides: bool
    has_chance: bool
    sampled: bool  # it draws its own chance, from its seed
    seed_key: str | None
    sight: Sight
    best: float  # no return is higher
    settled: dict[str, Any]  # the values that OpenSpiel says it used

    def game(self, random: Random) -> Any:
        """OpenSpiel's game, loaded afresh if it has chance of its own to seed."""
        if self.seed_key:
            return load(self.parameters | {self.seed_key: random.randrange(1, 1 << 30)})
        return self._game

    @cached_property
    def _game(self) -> Any:
        return load(self.parameters)

    @cached_property
    def unimaginable(self) -> str | None:
        """Why `search` cannot be given positions to try its actions in, if it cannot."""
        if self.sampled:
            return "OpenSpiel draws this game’s chance itself, so a copy of a position would know the luck to come"
        if self.hides and _ask("redeals", self.parameters):
            return "there is no quick way to deal this game’s hidden part afresh so that it agrees with a side’s view"
        return None


def setup_for(parameters: dict[str, Any]) -> Setup:
    """Raises InputError, with the reason, if the game cannot be played."""
    found = _tried(json.dumps(parameters, sort_keys=True))
    if isinstance(found, str):
        raise InputError(found)
    return found


@lru_cache(maxsize=4096)
def _tried(text: str) -> Setup | str:
    parameters = json.loads(text)
    answer = _ask("facts", parameters)
    if "error" in answer:
        remark = " ".join(_PLACE_IN_SOURCE.sub("", answer["error"]).split())[:_LONGEST_REMARK].rstrip(".")
        if missing := re.search(r"Missing parameter (\w+)", remark):
            return f"It needs the parameter {missing[1]}. Give it in the name, as in NAME({missing[1]}=…)."
        return f"OpenSpiel cannot play it with these parameters. It says: {remark}."
    if "refusal" in answer:
        return str(answer["refusal"])
    if answer["players"] > MAX_SIDES:
        return f"It has {answer['players']} players, but a game can have at most {MAX_SIDES} sides."
    return Setup(parameters=parameters, sight=Sight(*answer.pop("sight")), **answer)


def _ask(question: str, parameters: dict[str, Any]) -> dict[str, Any]:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", trial.__name__],
            input=json.dumps([question, parameters]).encode(),
            capture_output=True,
            timeout=_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    except subprocess.TimeoutExpired:
        return {"refusal": f"OpenSpiel takes more than {_SECONDS} seconds to try one game of it."}
    if done.returncode or not done.stdout.strip():
        return {"refusal": "OpenSpiel breaks down when it plays with these parameters. Try other values."}
    answer: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    return answer
