"""The loudness of a recording in the band of birdsong, millisecond by millisecond."""

from functools import cache

import numpy as np
from numba import njit

BAND_HZ = (1000.0, 10000.0)  # fans, hum and footsteps lie mostly below
SMOOTHING_MS = 3
SILENCE_DB = -100

Recent = tuple[float, float, float]  # the newest first


def envelope(samples: np.ndarray, rate: int, min_gap_ms: int) -> np.ndarray:
    """The level of each whole millisecond, in dB above an RMS of 1 on the int16 scale.

    Dips shorter than `min_gap_ms` are filled in (a morphological closing), so the pulses of a buzz
    make one sound, while onsets and offsets stay where they are.
    """
    return _closed_db(_band_power(samples, rate, *_filter(rate)), min_gap_ms)


@cache
def _filter(rate: int) -> tuple[float, np.ndarray]:
    """Butterworth high-pass and low-pass of order 4: their gain, and each section's (a1, a2).

    Together their zeros are (1 - z⁻²)⁴, so each section takes one such difference.
    """
    gain, poles = 1.0, []
    for edge_hz, is_low_pass in ((BAND_HZ[0], False), (min(BAND_HZ[1], 0.47 * rate), True)):
        k = np.tan(np.pi * edge_hz / rate)
        for damping in 2 * np.cos(np.pi * np.array([1, 3]) / 8):
            a0 = 1 + damping * k + k * k
            gain *= (k * k if is_low_pass else 1) / a0
            poles.append([2 * (k * k - 1) / a0, (1 - damping * k + k * k) / a0])
    return gain, np.array(poles)


@njit(cache=True, nogil=True, fastmath={"contract"})
def _band_power(samples: np.ndarray, rate: int, gain: float, poles: np.ndarray) -> np.ndarray:
    power = np.empty(len(samples) * 1000 // rate, np.float32)
    start = np.float64(samples[0]) if len(samples) else 0.0  # a DC offset is then no step
    # The last three values before and after each section. Unlike arrays, they stay in registers.
    x = (start, start, start)
    first = second = third = last = (0.0, 0.0, 0.0)
    for ms in range(len(power)):
        part = samples[ms * rate // 1000 : (ms + 1) * rate // 1000]
        total = 0.0
        for sample in part:
            x = (np.float64(sample), x[0], x[1])
            first = _section(x, first, poles[0, 0], poles[0, 1])
            second = _section(first, second, poles[1, 0], poles[1, 1])
            third = _section(second, third, poles[2, 0], poles[2, 1])
            last = _section(third, last, poles[3, 0], poles[3, 1])
            total += last[0] ** 2
        power[ms] = gain**2 * total / len(part)
    return power


@njit(cache=True, nogil=True, fastmath={"contract"})
def _section(x: Recent, y: Recent, a1: float, a2: float) -> Recent:
    # The small constant keeps digital silence clear of slow subnormal numbers.
    return x[0] - x[2] + 1e-12 - a2 * y[1] - a1 * y[0], y[0], y[1]


@njit(cache=True, nogil=True)
def _closed_db(power: np.ndarray, width: int) -> np.ndarray:
    """In dB, the moving minimum of the moving maximum of the moving mean, with the ends held."""
    count, reach = len(power), SMOOTHING_MS // 2 + width - 1
    levels = np.zeros(count + 2 * (width - 1), np.float32)
    for ms in range(len(levels) if count else 0):
        for lag in range(SMOOTHING_MS):
            levels[ms] += power[min(max(ms + lag - reach, 0), count - 1)]
    for ms in range(count + width - 1):
        for lag in range(1, width):
            levels[ms] = max(levels[ms], levels[ms + lag])
    for ms in range(count):
        for lag in range(1, width):
            levels[ms] = min(levels[ms], levels[ms + lag])
        levels[ms] = 10 * np.log10(levels[ms] / SMOOTHING_MS + 10 ** (SILENCE_DB / 10))
    return levels[:count]
