"""A coarse spectrogram, which is cheap enough to take of every recording from end to end."""

from functools import cache

import numpy as np
from numba import njit

from songtrace.segmentation.envelope import SILENCE_DB
from songtrace.segmentation.folding import at_least, folded, hann_basis

HOP_MS = 2
WINDOW_S = 0.004
BIN_HZ = 375.0  # the bandwidth of that window, so that neighbouring bins hardly overlap
BANDS = 13  # of two bins each: one below the band of song, and then 1 to 10 kHz
CENTRES_HZ = BIN_HZ * (1.5 + 2 * np.arange(BANDS))
BLOCK = 512  # frames at once


def spectrogram(samples: np.ndarray, rate: int) -> np.ndarray:
    """The (frames, bands) level in dB of each whole HOP_MS, in the bands that the rate covers."""
    width, cosines, sines = _basis(rate)
    count = len(samples) * 1000 // rate // HOP_MS
    starts = ((np.arange(count) + 0.5) * (rate * HOP_MS / 1000)).astype(np.int64) - width // 2
    power = np.empty((count, cosines.shape[1] // 2), np.float32)
    samples = at_least(samples, width)
    for first in range(0, count, BLOCK):
        even, odd = folded(samples, starts[first : first + BLOCK], width)
        _paired(even @ cosines, odd @ sines, power[first : first + BLOCK])
    return np.float32(10 / np.log(10)) * np.log(power + np.float32(10 ** (SILENCE_DB / 10)))


def broadband(levels: np.ndarray) -> np.ndarray:
    """The mean level of the bands of song in each frame.

    Unlike their total it is not ruled by the loudest tone or its echo, and a microphone's colour
    only adds a constant to it.
    """
    weights = 1 / (CENTRES_HZ[: levels.shape[1]] + 1500)  # much as on the mel scale
    weights[0] = 0
    return levels @ (weights / weights.sum()).astype(np.float32)


@cache
def _basis(rate: int) -> tuple[int, np.ndarray, np.ndarray]:
    """The samples of a frame, and the cosines and sines of its bins."""
    half = round(WINDOW_S * rate / 2)
    bands = max(2, len(CENTRES_HZ[rate / 2 - BIN_HZ > CENTRES_HZ]))
    cosines, sines = hann_basis(2 * half, BIN_HZ * np.arange(1, 2 * bands + 1) / rate)
    return 2 * half, cosines / half, sines / half


@njit(cache=True, nogil=True, fastmath=True)
def _paired(real: np.ndarray, imaginary: np.ndarray, power: np.ndarray) -> None:
    for frame in range(len(power)):
        for band in range(power.shape[1]):
            low = real[frame, 2 * band] ** 2 + imaginary[frame, 2 * band] ** 2
            high = real[frame, 2 * band + 1] ** 2 + imaginary[frame, 2 * band + 1] ** 2
            power[frame, band] = low + high
