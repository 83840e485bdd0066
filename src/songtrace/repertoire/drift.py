"""The drift that moves all types together from one day to the next."""

import numpy as np

from songtrace.scaling.distances import squared_distances

SAMPLE = 300
STARTS = 30
PRICE = 0.75  # of a large shift, in types that it brings onto syllables: one could be chance


def common_shift(points: np.ndarray, centres: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The shift that lays most of the types' `centres` on as many points as their `shares` expect.

    The search is global, so the shift may well exceed the distance between types. It starts from
    no shift, and from each shift that puts one of the commonest types on one of a few points.
    """
    dimensions = points.shape[1]
    if len(centres) < 2:
        return np.zeros(dimensions)
    points = points[:: len(points) // SAMPLE + 1].astype(np.float32)
    gaps = np.sort(squared_distances(centres, centres), axis=1)[:, 1]
    width = max(
        float(np.median(gaps)) / 16, 2.0
    )  # a variance: the nearest type is 4 deviations away
    expected = len(points) * shares * (1 + 1 / width) ** (-dimensions / 2)

    commonest = centres[np.argsort(-shares, kind="stable")[:3]]
    starts = points[:: len(points) // STARTS + 1, None] - commonest
    shifts = np.vstack([np.zeros(dimensions), starts.reshape(-1, dimensions)])
    for _ in range(4):
        moved = shifts[:, None] + centres
        squares = squared_distances(moved.astype(np.float32), points)
        near = np.exp((squares / (-2 * width)).clip(-60, 0))
        mass = near.sum(axis=2)
        support = np.sqrt(mass / expected).clip(max=1)
        pulls = near @ points / mass[..., None] - moved
        shifts = shifts + (support[..., None] * pulls).sum(axis=1) / (
            support.sum(axis=1)[:, None] + 0.01
        )
    price = PRICE * (1 - np.exp((shifts**2).sum(axis=1) / (-8 * width)))
    return shifts[np.argmax(support.sum(axis=1) - price)]
