"""NNC's merge tree: the order in which points link as the threshold rises."""

from dataclasses import dataclass

import numpy as np
from numba import njit

SAMPLE = 3000  # points of a day that its tree is built on
BRANCH = 4  # the fewest points that count as a branch


@dataclass(frozen=True)
class Tree:
    ends: np.ndarray  # (points - 1, 2): the pair that makes each merge, nearest first
    heights: np.ndarray  # their mean squared differences
    spacing: np.ndarray  # each point's Euclidean distance from its nearest neighbour


def merge_tree(points: np.ndarray) -> Tree:
    """The minimum spanning tree, by Prim's method. Quadratic, so meant for a sample."""
    width = points.shape[1]
    centred = points - points.mean(axis=0, dtype=float)
    partner = _partners(np.array(centred.T, np.float32, order="C"))
    heights = np.square(centred[1:] - centred[partner[1:]]).sum(axis=1) / width
    order = np.argsort(heights, kind="stable")
    ends, heights = np.column_stack([order + 1, partner[order + 1]]), heights[order]
    first_merge = np.unique(ends, return_index=True)[1] // 2
    return Tree(ends, heights, np.sqrt(width * heights[first_merge]))


@njit(cache=True, nogil=True, fastmath={"contract"})
def _partners(columns: np.ndarray) -> np.ndarray:
    """The point to which each is linked when it joins the tree. `columns` (d, n) is shuffled."""
    count = columns.shape[1]
    partner, points = np.zeros(count, np.int64), np.arange(count)
    gaps, squares = np.full(count, np.inf, np.float32), np.empty(count, np.float32)
    newest = 0
    for left in range(count - 1, 0, -1):  # the first so many are outside the tree
        point = points[newest]
        points[newest], gaps[newest] = points[left], gaps[left]
        squares[:] = 0
        for column in columns:
            own, column[newest] = column[newest], column[left]
            for other in range(left):
                squares[other] += (column[other] - own) ** 2
        newest = 0
        for other in range(left):
            if squares[other] < gaps[other]:
                gaps[other], partner[points[other]] = squares[other], point
            if gaps[other] < gaps[newest]:
                newest = other
    return partner


def branches(tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """Cut the tree wherever two branches of at least BRANCH points meet.

    Returns each point's branch, from 0, and the number of such branches, were none cut, after
    each merge.
    """
    parent = list(range(len(tree.ends) + 1))
    sizes = [1] * len(parent)

    def root(point: int) -> int:
        while parent[point] != point:
            point = parent[point]
        return point

    changes = []
    for i, j in tree.ends.tolist():
        small, big = sorted((root(i), root(j)), key=sizes.__getitem__)
        if sizes[small] >= BRANCH:
            changes.append(-1)
            continue
        changes.append(int(sizes[big] < BRANCH <= sizes[big] + sizes[small]))
        parent[small] = big
        sizes[big] += sizes[small]
    roots = [root(point) for point in range(len(parent))]
    return np.unique(roots, return_inverse=True)[1], np.cumsum(changes, dtype=int)


def nearest(points: np.ndarray, sample: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each point, the nearest row of `sample` and their mean squared difference."""
    middle = sample.mean(axis=0)
    table = np.vstack([-2 * (sample - middle).T, np.square(sample - middle).sum(axis=1)])
    queries = np.column_stack([points - middle, np.ones(len(points), points.dtype)])
    blocks = np.array_split(queries, 1 + len(points) // 64)
    rows = np.concatenate([(block @ table).argmin(axis=1) for block in blocks])
    return rows, np.square(points - sample[rows]).mean(axis=1)
