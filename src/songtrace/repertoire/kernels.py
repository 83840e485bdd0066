"""The inner loops of the mixture, compiled."""

import numpy as np
from numba import njit

TAIL = 4  # degrees of freedom: renditions stray much further than a Gaussian would let them
NEGLIGIBLE = 1e-7  # a share of a point that moves no component
BLOCK = 256  # points at once, which stay in the processor's nearest cache


@njit(cache=True, nogil=True)
def inverse_triangles(lower: np.ndarray) -> np.ndarray:
    """Of (k, d, d) lower triangular matrices, by forward substitution."""
    inverses = np.zeros(lower.shape)
    for k in range(len(lower)):
        triangle, inverse = lower[k], inverses[k]
        for row in range(len(triangle)):
            inverse[row, row] = 1
            for earlier in range(row):
                for column in range(earlier + 1):
                    inverse[row, column] -= triangle[row, earlier] * inverse[earlier, column]
            for column in range(row + 1):
                inverse[row, column] /= triangle[row, row]
    return inverses


@njit(cache=True, nogil=True, fastmath={"contract"})
def mahalanobis(columns: np.ndarray, centres: np.ndarray, whitening: np.ndarray) -> np.ndarray:
    """The squared distances (k, n) of points (d, n), given lower triangular `whitening`."""
    dimensions, count = columns.shape
    squares = np.zeros((len(centres), count), np.float32)
    offsets, white = np.empty((dimensions, BLOCK), np.float32), np.empty(BLOCK, np.float32)
    for first in range(0, count, BLOCK):
        size = min(BLOCK, count - first)
        for k in range(len(centres)):
            total = squares[k, first:]
            for row in range(dimensions):
                values, centre, own = columns[row, first:], centres[k, row], whitening[k, row, row]
                for i in range(size):
                    offsets[row, i] = values[i] - centre
                    white[i] = own * offsets[row, i]
                for earlier in range(row):
                    factor = whitening[k, row, earlier]
                    for i in range(size):
                        white[i] += factor * offsets[earlier, i]
                for i in range(size):
                    total[i] += white[i] ** 2
    return squares


@njit(cache=True, nogil=True, fastmath={"contract"})
def weighted_sums(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`weights @ rows`, where nearly all weights are negligible."""
    sums = np.zeros((len(weights), rows.shape[1]))
    for first in range(0, len(rows), BLOCK):
        for k in range(len(weights)):
            for i in range(first, min(first + BLOCK, len(rows))):
                weight = weights[k, i]
                if weight > NEGLIGIBLE:
                    for column in range(rows.shape[1]):
                        sums[k, column] += weight * rows[i, column]
    return sums


@njit(cache=True, nogil=True, error_model="numpy")
def held_out_odds(
    members: np.ndarray,
    weights: np.ndarray,
    squares: np.ndarray,
    mass: np.ndarray,
    count: np.ndarray,
    sizes: np.ndarray,
    heights: np.ndarray,
    dimensions: int,
) -> np.ndarray:
    """Each component's size times its density at each point, were it fitted without that point.

    Taking a point out is a rank-one change, so it has a closed form. The first three arguments
    are (k, n). A centre rests on the `mass` of its weights, and a scale on a `count` of points;
    `heights` are the scales' determinants to the power -1/2.
    """
    odds, ratio = np.empty(squares.shape), np.empty(squares.shape[1])
    for k in range(len(odds)):
        for i in range(len(ratio)):
            away = mass[k] / (mass[k] - weights[k, i])
            left = max(1 - weights[k, i] * away * squares[k, i] / count[k], 1e-6)
            fewer = 1 - members[k, i] / count[k]
            base = 1 / (TAIL + away**2 * squares[k, i] * fewer / left)
            others = max(sizes[k] - members[k, i], 0) + 0.5
            odds[k, i] = others * heights[k] * base ** (TAIL // 2) / np.sqrt(left)
            ratio[i] = np.sqrt(fewer * base)
        for _ in range(dimensions):  # a power would be taken one point at a time
            for i in range(len(ratio)):
                odds[k, i] *= ratio[i]
    return odds
