"""Pig to 100 worked out exactly, for two sides that hold at 20 or to win."""

import numpy as np

GOAL, HOLD, MOST_TURNS = 100, 20, 120


def _one_turn(factor):
    """The chance of going from each score to each other in a turn, where a face counts `factor` times."""
    steps = np.zeros((GOAL, GOAL + 1))
    for score in range(GOAL):
        reached = np.eye(HOLD + 6 * factor)[0]  # by what is at stake
        for stake, chance in enumerate(reached):
            if stake >= HOLD or score + stake >= GOAL:
                steps[score, min(score + stake, GOAL)] += chance
            else:
                steps[score, score] += chance / 6
                reached[stake + factor * np.arange(2, 7)] += chance / 6
    return steps[:, :GOAL]


def _still_playing(score, factor=1):
    """The chance that a side has not reached the goal after 0, 1, 2, … of its turns."""
    steps, scores, chances = _one_turn(factor), np.eye(GOAL)[score], []
    for _ in range(MOST_TURNS):
        chances.append(scores.sum())
        scores = scores @ steps
    return np.array(chances)


def first_player_score(head_start):
    return float(-np.diff(_still_playing(0)) @ _still_playing(head_start)[:-1])


def length(factor):
    """The mean of a game's turns, and their standard deviation."""
    playing = _still_playing(0, factor)
    longer = np.column_stack([playing[:-1] ** 2, playing[1:] * playing[:-1]]).ravel()  # than 0, 1, 2, … turns
    mean = longer.sum()
    return float(mean), float(np.sqrt((2 * np.arange(len(longer)) + 1) @ longer - mean**2))
