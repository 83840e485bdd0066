"""The space in which the sounds of two songs are compared."""

import numpy as np

from songtrace.features import shape
from songtrace.features.shape import BROAD_TERMS, LEVEL_TERMS, TEXTURE_TERMS

# Unrelated birds differ most in these parts of a shape, so they weigh more than within a bird.
DETAIL = 2.0  # the places of the harmonics
COLOUR = 1.5  # the outline of the spectrum that lasts through the sound
ENVELOPE = 0.5  # the course of the loudness weighs less, since every room changes it

SLICES = 32  # in time, of several sounds as one
GAP_DB = 5.0  # the depth of a brief gap, below the mean level of the sounds around it


def points(shapes: np.ndarray, durations_s: np.ndarray) -> np.ndarray:
    weights = np.ones(LEVEL_TERMS, np.float32)
    weights[:, BROAD_TERMS:], weights[0, :BROAD_TERMS] = DETAIL, COLOUR
    weights[:, 0] = ENVELOPE
    found = shape.coordinates(shapes, 1000 * durations_s)
    found[:, : weights.size] *= weights.ravel()
    return found


def joined(shapes: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The shape that each run of sounds would have as one, without reading the recordings.

    `shapes` is (runs, sounds, SIZE) and `spans` (runs, sounds, 2). A shape holds the cosine terms
    of three images, which are laid end to end and transformed again.
    """
    places = (np.arange(SLICES) + 0.5) / SLICES
    times = spans[:, :1, :1] + np.ptp(spans, axis=(1, 2))[:, None, None] * places
    within = (times - spans[..., :1]) / np.diff(spans).clip(1e-3)
    inside = (within >= 0) & (within <= 1)

    def end_to_end(terms: np.ndarray) -> np.ndarray:
        """From (runs, sounds, time terms, frequency terms) to the same without the sounds."""
        count = terms.shape[2]
        mixing = _cosines(places, count).T @ (_cosines(within, count) * inside[..., None]) / SLICES
        return (mixing @ terms).sum(axis=1)

    runs, weights = shapes.shape[:2], shape.level_weights()
    level, ripple, slope = np.split(shapes, weights.size + np.arange(2) * np.prod(TEXTURE_TERMS), 2)
    level = level.reshape(*runs, *LEVEL_TERMS) / weights
    level[..., 0, 0] = GAP_DB
    level = end_to_end(level) * weights
    level[:, 0, 0] = 0  # levels are relative to their mean
    textures = [end_to_end(each.reshape(*runs, *TEXTURE_TERMS)) for each in (ripple, slope)]
    flat = [image.reshape(len(image), np.prod(image.shape[1:])) for image in (level, *textures)]
    return np.hstack(flat, dtype=np.float32)


def _cosines(places: np.ndarray, count: int) -> np.ndarray:
    """Waves of RMS 1 over the places 0 to 1."""
    orders = np.arange(count)
    return np.cos(np.pi * places[..., None] * orders) * np.where(orders, np.sqrt(2), 1)
