"""Frames folded about their centres, which halves the work of a Fourier product.

Under an even window, cosines see only a frame's even part and sines only its odd part.
"""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True, fastmath=True)
def folded(samples: np.ndarray, starts: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The sums and differences of the samples after and before each frame's centre.

    A frame that would overhang an end is moved inwards. `samples` must hold at least one.
    """
    half = (width + 1) // 2
    even = np.empty((len(starts), half), np.float32)
    odd = np.empty((len(starts), half), np.float32)
    for frame in range(len(starts)):
        start = min(max(starts[frame], 0), len(samples) - width)
        window = samples[start : start + width]
        for n in range(half):
            after, before = window[np.uint64(width // 2 + n)], window[np.uint64(half - 1 - n)]
            even[frame, n], odd[frame, n] = after + before, after - before
    return even, odd


def columns(width: int) -> tuple[np.ndarray, np.ndarray]:
    """How many samples each column of `folded` lies from the centre, and its weight in a sum."""
    offsets = np.arange(width // 2, width) - (width - 1) / 2
    return offsets, np.where(offsets == 0, 0.5, 1)  # a middle sample was added to itself


def hann_basis(width: int, cycles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cosines and sines (columns, frequencies) under a Hann window, for `cycles` per sample."""
    offsets, weights = columns(width)
    window = (weights * np.cos(np.pi * offsets / width) ** 2)[:, None]
    phase = 2 * np.pi * np.outer(offsets, cycles)
    cosines, sines = window * np.cos(phase), window * np.sin(phase)
    cosines -= window * cosines.sum(axis=0) / window.sum()  # blind to a DC offset
    return cosines.astype(np.float32), sines.astype(np.float32)


def at_least(samples: np.ndarray, width: int) -> np.ndarray:
    """Lengthened to one frame, if they are fewer."""
    if len(samples) >= width:
        return samples
    return np.pad(samples, (0, width - len(samples)), "mean" if len(samples) else "constant")
