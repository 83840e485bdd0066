"""The spectrograms that shapes sum up, each stretched to the same number of time slices."""

from functools import cache

import numpy as np

from songtrace.features.shape import BANDS, HIGH_HZ, LOW_HZ, SIZE, SLICES, summary
from songtrace.segmentation.folding import at_least, folded, hann_basis

WINDOW_S = 0.012
HOP_S = 0.006  # at most
SOUNDS_AT_ONCE = 64


def describe(
    samples: np.ndarray, rate: float, onsets_s: np.ndarray, offsets_s: np.ndarray
) -> np.ndarray:
    """The shape of each sound, float32 (n, SIZE). Times are relative to `samples`.

    Window and bands are set in seconds and hertz and levels are relative, so neither the sample
    rate nor the gain matters.
    """
    samples = np.asarray(samples, np.float32)
    shapes = np.empty((len(onsets_s), SIZE), np.float32)
    for start in range(0, len(shapes), SOUNDS_AT_ONCE):
        rows = slice(start, start + SOUNDS_AT_ONCE)
        shapes[rows] = summary(spectrograms(samples, rate, onsets_s[rows], offsets_s[rows]))
    return shapes


def spectrograms(
    samples: np.ndarray, rate: float, onsets_s: np.ndarray, offsets_s: np.ndarray
) -> np.ndarray:
    """Each sound's power relative to its mean: (n, SLICES, BANDS)."""
    slice_s = (offsets_s - onsets_s) / SLICES
    counts = np.repeat(np.ceil(slice_s / HOP_S).clip(1).astype(int), SLICES)
    firsts = np.cumsum(counts) - counts
    slices = np.repeat(np.arange(len(counts)), counts)
    within = (np.arange(len(slices)) - firsts[slices] + 0.5) / counts[slices]
    sounds, places = np.divmod(slices, SLICES)
    power = _band_power(samples, rate, onsets_s[sounds] + (places + within) * slice_s[sounds])
    power = np.add.reduceat(power, firsts) / counts[:, None].astype(np.float32)
    power = power.reshape(-1, SLICES, BANDS) + 1e-30
    return power / power.mean(axis=(1, 2), keepdims=True)


def _band_power(samples: np.ndarray, rate: float, centres_s: np.ndarray) -> np.ndarray:
    """The power in each band of the frames centred at the given times: (frames, BANDS)."""
    width, cosines, sines, bands = _filters(rate)
    starts = np.rint(centres_s * rate - width / 2).astype(np.int64)
    even, odd = folded(at_least(samples, width), starts, width)
    return (np.square(even @ cosines) + np.square(odd @ sines)) @ bands


@cache
def _filters(rate: float) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    """The samples of a frame, the cosines and sines of its bins, and their shares in the bands."""
    width = round(WINDOW_S * rate)
    hertz = np.arange(LOW_HZ, min(HIGH_HZ, rate / 2), 1 / WINDOW_S)
    # Bands widen with frequency, much as on the mel scale, and overlap their neighbours by half.
    place = np.log((hertz + 1500) / (LOW_HZ + 1500)) / np.log((HIGH_HZ + 1500) / (LOW_HZ + 1500))
    bands = (1 - abs(place[:, None] * (BANDS - 1) - np.arange(BANDS))).clip(0)
    return width, *hann_basis(width, hertz / rate), bands.astype(np.float32)
