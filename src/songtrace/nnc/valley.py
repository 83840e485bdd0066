"""Are two groups of points two modes, or two parts of one?"""

import numpy as np
from numba import njit

from songtrace.scaling.medians import median

DEPTH = 0.7  # a valley holds less than this share of the density on either side
EVIDENCE = 4.0  # the log likelihood ratio that proves a valley
GAP_SD = 5.5  # groups too small to prove one are distinct if this far apart
RIDGE = 0.1
QUANTILES = np.array([0, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1])


def separation(a: np.ndarray, b: np.ndarray) -> float:
    """How clearly a valley divides two sets of points, (n, d) and (m, d); from 1 up, one does."""
    left, right = _project(a, b)
    gap = median(right) - median(left)
    spread = (left.std(ddof=1) + right.std(ddof=1)) / 2
    return float(max(gap / (GAP_SD * spread + 1e-9), _evidence(left, right) / EVIDENCE))


def _project(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's place on the line that best divides the groups, as fitted without that point.

    A line fitted to all of a few points in many dimensions would show a valley where none is.
    This is a ridge regression on the group, whose leave-one-out form follows from the leverages.
    """
    sizes = [len(a), len(b)]
    side, weight = np.repeat([-1.0, 1.0], sizes), np.repeat(0.5 / np.array(sizes), sizes)
    x = np.vstack([a, b]).astype(float)
    x -= weight @ x
    width = x.shape[1]
    scatter = (x.T * weight) @ x
    between = (weight * side) @ x
    within = (scatter.trace() - between @ between) / width + 1e-9
    solved = x @ np.linalg.inv(
        scatter + np.eye(width) * within * (RIDGE + width / (2 * min(sizes)))
    )
    leverage = weight * (1 + np.einsum("ij,ij->i", solved, x))
    places = (solved @ between - leverage * side) / (1 - leverage)
    return np.sort(places[: len(a)]), np.sort(places[len(a) :])


def _evidence(left: np.ndarray, right: np.ndarray) -> float:
    """The best evidence that an interval is emptier than one on either side of it."""
    places = np.sort(np.concatenate([left, right]))
    marks = [v[np.rint(QUANTILES * (len(v) - 1)).astype(int)] for v in (left, right)]
    return _best_valley(places, np.unique(np.searchsorted(places, np.concatenate(marks))))


@njit(cache=True, nogil=True, error_model="numpy")
def _best_valley(places: np.ndarray, ranks: np.ndarray) -> float:
    """Among the intervals of the sorted `places` that begin and end at these `ranks`."""
    best = 0.0
    for first in range(1, len(ranks) - 2):
        for last in range(first + 1, len(ranks) - 1):
            start, stop = ranks[first], ranks[last]
            before = _against_flanks(places, start, stop, ranks[: first + 1])
            if before > best:
                best = max(best, min(before, _against_flanks(places, start, stop, ranks[last:])))
    return best


@njit(cache=True, nogil=True, error_model="numpy")
def _against_flanks(places: np.ndarray, start: int, stop: int, ranks: np.ndarray) -> float:
    """Of the points in a valley and its flank, the valley's share is binomial."""
    best, inside, width = 0.0, stop - start, places[stop] - places[start]
    for first in range(len(ranks)):
        for last in range(first + 1, len(ranks)):
            count = ranks[last] - ranks[first]
            odds = DEPTH * width / (places[ranks[last]] - places[ranks[first]])
            if inside < odds * count:
                both = inside + count
                apart = inside * np.log(inside / odds) + count * np.log(count)
                best = max(best, apart - both * np.log(both / (1 + odds)))
    return best
