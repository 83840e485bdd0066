"""Distances between two sets of points, from one matrix product."""

import numpy as np


def squared_distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """From each of `points`, (..., d), to each of `others`, (n, d)."""
    squares = points @ (-2 * others.T)
    squares += np.einsum("...d,...d->...", points, points)[..., None]
    squares += np.einsum("nd,nd->n", others, others)
    return np.maximum(squares, 0, out=squares)
