"""NNC without a threshold: the merge tree is cut branch by branch, wherever a valley lies."""

import numpy as np

from songtrace.nnc import modes
from songtrace.nnc.tree import BRANCH, SAMPLE, branches, merge_tree, nearest
from songtrace.nnc.veto import Veto
from songtrace.repertoire.sounds import STRETCH
from songtrace.scaling.distances import squared_distances
from songtrace.scaling.medians import median
from songtrace.scaling.sampling import sample_rows

LEARN_FROM = 1500  # points
LEAST_VARIANCE = 0.02  # in any direction, relative to the mean; bounds how far it is stretched
CHANCE_WIDTH = 3  # with no more features than this, different syllables may have equal rows
COPY_DB = 0.2  # no bird sings two syllables as alike as this
GRID_VALUES = 8  # fewer distinct values than this are categories, not a rounded measure


def find_modes(points: np.ndarray, veto: Veto, rounded: bool) -> np.ndarray:
    """Each point's mode of the density, from 1; 0 for none, and for all if they are one cloud.

    `rounded` says that the points come from a table, whose values may lie on a grid.
    """
    found = np.zeros(len(points), int)
    if len(points) >= 2 * BRANCH:
        even = _evened(_dithered(points) if rounded else points)
        sample = even[sample_rows(len(even), SAMPLE)]
        tree, proxy = merge_tree(sample), nearest(even, sample)[0]
        merged = modes.merge_branches(even, branches(tree)[0][proxy], tree.spacing[proxy], veto)
        for number, members in enumerate(merged, 1):
            found[members] = number
    return found


def originals(points: np.ndarray, rounded: bool) -> np.ndarray:
    """Whether each point counts: all do, unless most are near-copies, which prove no type.

    Then only a sample's first of each kind counts. In a table, a copy is an equal row.
    """
    counts = np.ones(len(points), bool)
    if points.shape[1] <= CHANCE_WIDTH:
        return counts
    rows = sample_rows(len(points), LEARN_FROM, STRETCH)
    sample = points[rows] - points[rows].mean(axis=0)
    squares = squared_distances(sample, sample)
    is_earlier = np.tri(len(rows), k=-1, dtype=bool)
    to_earlier = np.sqrt(squares.min(axis=1, where=is_earlier, initial=np.inf))
    limit = 0.01 if rounded else COPY_DB
    if (to_earlier >= limit).mean() >= 0.75:
        return counts
    if not rounded and (to_earlier >= limit).sum() > 2:
        # Noise moves a faint sound's copies further, yet far less than the bird would.
        limit = max(limit, median(to_earlier[to_earlier >= limit]) / 2)
    counts[:] = False
    counts[rows[to_earlier >= limit]] = True
    return counts


def _dithered(points: np.ndarray) -> np.ndarray:
    """Spread rounded values over their step, so that the gaps in a grid are not valleys."""
    noise = np.random.default_rng(0).random(points.shape, np.float32) - 0.5
    for column, shift in zip(points.T, noise.T, strict=True):
        values, places = np.unique(column.round(4), return_inverse=True)
        gaps = np.diff(values, prepend=-np.inf, append=np.inf)
        shift *= np.minimum(gaps[1:], gaps[:-1])[places] if len(values) >= GRID_VALUES else 0
    return points + noise


def _evened(points: np.ndarray) -> np.ndarray:
    """The points in axes along which neighbours differ equally.

    Neighbours are nearly always of one type. So this shrinks the directions in which a type
    varies, and brings out those in which types differ.
    """
    width = points.shape[1]
    sample = points[sample_rows(len(points), LEARN_FROM)].astype(float)
    steps = np.subtract(*sample[merge_tree(sample).ends.T])
    scatter = steps.T @ steps
    least = (LEAST_VARIANCE + width / len(steps)) * scatter.trace() / width
    variances, axes = np.linalg.eigh(scatter + (least or 1) * np.eye(width))
    axes *= np.sqrt(variances.mean() / variances)
    return ((points - sample.mean(axis=0)) @ axes).astype(np.float32)
