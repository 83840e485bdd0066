"""The odds that one of a day's groups is a remembered type, by its sound and by its rhythm."""

from statistics import median_low

import numpy as np

from songtrace.repertoire import place
from songtrace.repertoire.expected import DURATION_DRIFT, Expected
from songtrace.repertoire.mixture import Components
from songtrace.repertoire.renditions import Renditions, profiles

ODDS_TO_LINK = 8.0
ORDER_ODDS, TIMING_ODDS = 20.0, 5.0  # for the same neighbours, and then the same gaps and duration
# In standard deviations:
DAILY_DRIFT = 1.5  # a type moves this far in a day without that meaning anything
UNRELATED = 12.0  # the distance of two types, for a bird that has only one


def match(odds: np.ndarray, least: float = ODDS_TO_LINK) -> dict[int, int]:
    """The row of each column, one to one and the surest first, so that a link holds both ways."""
    odds = odds.copy()
    rows = {}
    while odds.max(initial=0) > least:
        row, column = divmod(int(odds.argmax()), odds.shape[1])
        rows[column] = row
        odds[row] = odds[:, column] = 0
    return rows


def sound_odds(
    expected: Expected, known: Components, owners: np.ndarray, groups: Components
) -> np.ndarray:
    """The odds (known, groups) that a group is a known sound. `owners` are their tracks."""
    in_time = DAILY_DRIFT * expected.elapsed[owners, None] ** 0.25
    drift = np.hypot(in_time, np.linalg.norm(expected.shift) / 4)
    odds = _nearness_odds(sound_distances(known, groups), drift)
    # What the common drift leaves unmatched may be calls, which stay where they are.
    unmoved = Components(known.centres - expected.shift, known.scales)
    stayed, drifted = _nearness_odds(sound_distances(unmoved, groups), drift) / 2, match(odds)
    stayed[list(drifted.values())] = stayed[:, list(drifted)] = 0
    return np.maximum(odds, stayed) / (1 + expected.missed[owners, None])


def _nearness_odds(distances: np.ndarray, drift: np.ndarray) -> np.ndarray:
    """A type's chance of moving so far, over an unrelated sound's chance of lying so near.

    An unrelated sound lies about as far away as the other types do. It falls within a fraction f
    of that distance with a chance of about f⁴, for types differ in some four independent ways.
    A type may move further in a longer time, and on a day when the others do.
    """
    unrelated: np.ndarray | float = UNRELATED
    if len(distances) > 1:
        others = [np.delete(distances, k, axis=0) for k in range(len(distances))]
        unrelated = np.median(others, axis=1)
    moves = [distances[row, column] for column, row in match(1 / distances, 0).items()]
    drift = np.hypot(drift, median_low(moves))
    return (unrelated / distances) ** 4 * (drift / np.hypot(drift, distances)) ** 3


def rhythm_odds(expected: Expected, groups: list[Renditions], by_sound: np.ndarray) -> np.ndarray:
    """What it adds to the odds that a group has a type's neighbours, gaps and duration.

    Neighbours can be compared only once they are linked, so the first round goes by timing alone.
    """
    then, now = (
        np.array([some.log_duration for some in types]) for types in (expected.renditions, groups)
    )
    duration = np.exp(-0.5 * np.nan_to_num((then[:, None] - now) / DURATION_DRIFT) ** 2)
    known = profiles(expected.renditions, len(then))

    def likeness(owners: dict[int, int], ignored_axis: int) -> np.ndarray:
        today = profiles([group.renumbered(owners) for group in groups], len(then))
        return place.likeness(known.sum(ignored_axis), today.sum(ignored_axis)).mean(-1).clip(0)

    timing = 1 + TIMING_ODDS * duration * likeness({}, ignored_axis=2)
    weight = ORDER_ODDS * timing / (1 + expected.missed[:, None]) ** 2
    odds = 1 + weight
    for _ in range(2):
        odds = 1 + weight * likeness(match(by_sound * odds, 0), ignored_axis=3) ** 2
    return odds


def sound_distances(known: Components, groups: Components) -> np.ndarray:
    return np.hypot(known.distances(groups), DAILY_DRIFT)
