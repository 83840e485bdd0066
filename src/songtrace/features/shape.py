"""A syllable's shape: what its spectrogram looks like, in a few hundred numbers."""

from functools import cache

import numpy as np

# The spectrogram, stretched to the same number of time slices for every sound.
SLICES, BANDS = 16, 48
LOW_HZ, HIGH_HZ = 500.0, 10_000.0
FLOOR_DB = -20.0  # relative to the sound's mean power

# The cosine terms that are kept, in time and in frequency.
LEVEL_TERMS, TEXTURE_TERMS = (6, 32), (4, 8)
SIZE = int(np.prod(LEVEL_TERMS) + 2 * np.prod(TEXTURE_TERMS))

# Weights, where 1 is a dB of difference in the spectrogram's broad outline.
OUTLINE_TERMS = 6
TIME_TERMS = 4
DETAIL = 0.3  # the exact place of each harmonic, which moves with the slightest change of pitch
COLOUR = 0.4  # an outline that lasts through the sound, which moves with the bird's perch
RIPPLE, SLOPE = 0.7, 1.0
DURATION = 4.0  # for each factor of e
BROAD_TERMS = 8  # in frequency; too few to resolve harmonics


def coordinates(shape: np.ndarray, duration_ms: np.ndarray) -> np.ndarray:
    """Shapes and durations as points whose Euclidean distance says how unlike two sounds are."""
    length = DURATION * np.log(np.maximum(duration_ms, 1), dtype=np.float32)
    return np.column_stack([shape, length])


def broad_weights() -> np.ndarray:
    """For `coordinates`: none for the level's fine detail in frequency, and double for duration.

    As pitch varies, the harmonics move a syllable along a winding path. Without that detail a type
    is nearer to one plain cloud, which drifts in a straight line.
    """
    terms = np.arange(SIZE)
    broad = (terms >= np.prod(LEVEL_TERMS)) | (terms % LEVEL_TERMS[1] < BROAD_TERMS)
    return np.append(broad, 2).astype(np.float32)


def broad_coordinates(shape: np.ndarray, duration_ms: np.ndarray) -> np.ndarray:
    """The `coordinates` that have broad weights."""
    weights = broad_weights()
    return coordinates(shape.compress(weights[:-1] > 0, axis=1), duration_ms) * weights[weights > 0]


def summary(power: np.ndarray) -> np.ndarray:
    """The level, and the strength and slope of harmonics wherever they lie: (n, SIZE)."""
    level = 10 * np.log10(power + 10 ** (FLOOR_DB / 10))
    across = np.diff(level, axis=2)
    ripple = abs(np.diff(across, axis=2))
    # A rising harmonic brightens its upper flank as time passes, and a falling one its lower.
    flank = across[:, 1:] + across[:, :-1]
    change = np.diff(level[:, :, 1:] + level[:, :, :-1], axis=1)
    slope = flank * change / np.sqrt(flank**2 + change**2 + 1)

    parts = [
        level_weights()
        * _cosine_terms(level - level.mean(axis=(1, 2), keepdims=True), LEVEL_TERMS),
        RIPPLE * _cosine_terms(ripple, TEXTURE_TERMS),
        SLOPE * _cosine_terms(slope, TEXTURE_TERMS),
    ]
    return np.hstack([part.reshape(len(power), -1) for part in parts])


@cache
def level_weights() -> np.ndarray:
    """The weight of each of the level's cosine terms."""
    outline = np.exp(-0.5 * (np.arange(LEVEL_TERMS[1]) / OUTLINE_TERMS) ** 2)
    weights = np.outer(
        np.exp(-0.5 * (np.arange(LEVEL_TERMS[0]) / TIME_TERMS) ** 2),
        DETAIL + (1 - DETAIL) * outline,
    )
    weights[0] *= 1 - (1 - COLOUR) * outline
    return weights


def _cosine_terms(images: np.ndarray, terms: tuple[int, int]) -> np.ndarray:
    """The lowest terms of each image's 2-D DCT, scaled so that distances are RMS differences."""
    return _cosines(images.shape[1], terms[0]) @ images @ _cosines(images.shape[2], terms[1]).T


@cache
def _cosines(length: int, terms: int) -> np.ndarray:
    waves = np.cos(np.pi * np.outer(np.arange(terms), np.arange(length) + 0.5) / length)
    return (waves / np.sqrt(length * np.square(waves).sum(axis=1, keepdims=True))).astype("f4")
