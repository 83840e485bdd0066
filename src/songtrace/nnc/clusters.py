"""From the modes of a day's density to its clusters: the repertoire's model, without memory."""

import numpy as np

from songtrace.nnc.veto import Veto
from songtrace.repertoire import variants
from songtrace.repertoire.mixture import Components
from songtrace.repertoire.renditions import FEWEST, MOST, Renditions, radius
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.sampling import thinned

WIDEST_TYPE_DB = 2.3  # the median distance from the centre; a broader cloud is formless song
ADULT_VARIANCE = 14.0  # dB² between types; a day alone cannot know the bird's own
OUTLIER_RADII = 3.0  # how many times further out than its median member an outlier lies


def is_one_type(sounds: Sounds) -> bool:
    """Whether sounds that form a single cloud are as alike as the renditions of one type."""
    points = sounds.points[sounds.heard]
    return len(points) >= FEWEST and radius(points, sounds.space) < WIDEST_TYPE_DB


def lump_modes(sounds: Sounds, modes: np.ndarray, veto: Veto) -> np.ndarray:
    """The cluster of each mode from 1 up. `modes` and `veto` have a row for each of the sounds."""
    members = [np.flatnonzero(modes == mode) for mode in range(1, modes.max() + 1)]
    leeway = np.array([[not veto.holds(one, other) for one in members] for other in members])
    renditions = Renditions.of_each(sounds, modes - 1, modes)
    return (
        variants.lump(renditions, np.bincount(modes)[1:], sounds.space, leeway, ADULT_VARIANCE) + 1
    )


def assign(
    points: np.ndarray, modes: np.ndarray, clusters: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each point's likeliest cluster, or 0 for an outlier, and the confidence in it."""
    members = [np.flatnonzero(modes == mode) for mode in range(1, len(clusters) + 1)]
    samples = [points[thinned(rows, 10 * MOST)].astype(float) for rows in members]
    fitted = Components.of(samples, points.shape[1])
    chances = fitted.chances(points, np.array([len(rows) for rows in members]))
    best, outness = chances.argmax(axis=0), np.empty(len(points))
    for k, sample in enumerate(samples):
        edge = OUTLIER_RADII**2 * np.median(fitted[[k]].squares(sample)) + 1e-6
        outness[best == k] = fitted[[k]].squares(points[best == k])[0] / edge
    posterior = chances.sum(axis=0, where=clusters[:, None] == clusters[best])
    return np.where(outness < 1, clusters[best], 0), posterior / (1 + outness.clip(max=1) ** 4)
