"""SAP's features of single frames, from two Slepian tapers (Tchernichovski et al. 2000).

SAP defines them at 44.1 kHz. Here the spectrum is a matrix product at SAP's frequencies over SAP's
stretch of time, so any sample rate gives the same values. One taper is even and the other odd,
so the frames can be folded.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from songtrace.features.product import Product
from songtrace.features.settings import FeatureSettings
from songtrace.segmentation.folding import at_least, columns, folded

NAMES = ["amplitude", "pitch", "FM", "AM", "entropy", "goodness", "mean_frequency"]

RATE, WINDOW = 44100, 409
BIN_HZ = RATE / 1024
TIME_BANDWIDTH = 1.5
DERIVATIVE_LOW_HZ = 1200  # in SAP's tables, FM and mean frequency ignore what lies below
LAGS = np.arange(3, 55)  # of a 512-point cepstrum
BLOCK = 1024  # frames at once: few enough for the processor's cache, and threads seldom wait


@dataclass(frozen=True)
class _Basis:
    width: int  # of a frame, in samples
    hertz: np.ndarray  # (bins,)
    even: Product  # from half a frame to, for each bin, first taper × cosine and second × sine
    odd: Product  # first taper × sine and second × cosine
    cepstrum: np.ndarray  # (bins, 2 lags): cosine and sine


def frame_features(
    samples: np.ndarray, rate: int, times_s: np.ndarray, settings: FeatureSettings
) -> np.ndarray:
    """The (NAMES, frames) features of the frames centred at `times_s`."""
    basis = _basis(rate, settings)
    lowest = int(np.sum(basis.hertz[:-1] < DERIVATIVE_LOW_HZ))
    samples = at_least(samples, basis.width)
    starts = (times_s * rate).astype(np.int64) - basis.width // 2
    values = np.empty((len(starts), 7))
    for first in range(0, len(starts), BLOCK):
        block = values[first : first + BLOCK]
        even, odd = folded(samples, starts[first : first + BLOCK], basis.width)
        power, slope = _derivatives(basis.even(even), basis.odd(odd), basis.hertz, lowest, block)
        _peaks(slope @ basis.cepstrum, np.log(power, out=power), block)
    total, lag, fm, am, log_power, goodness, mean_frequency = values.T
    entropy = log_power - np.log(total / len(basis.hertz))
    pitch = 43 * 512 / (LAGS[0] + lag)
    tonal = (pitch > 1800) | ((goodness < 100) & (entropy < -2))
    pitch[tonal] = mean_frequency[tonal]
    amplitude = 10 * np.log10(total + 1) - 70
    return np.array([amplitude, pitch, np.degrees(fm), am, entropy, goodness, mean_frequency])


@cache
def _basis(rate: int, settings: FeatureSettings) -> _Basis:
    width = 2 * round((WINDOW * rate / RATE + 1) / 2) - 1
    offsets, weights = columns(width)
    first, second = _tapers(offsets / width) * weights * WINDOW / width
    high = round(min(settings.high_hz, rate / 2) / BIN_HZ)
    bins = np.arange(min(round(settings.low_hz / BIN_HZ), high - 1), high)
    phase = 2 * np.pi * np.outer(offsets / rate, bins * BIN_HZ)
    even = np.dstack([first[:, None] * np.cos(phase), second[:, None] * np.sin(phase)])
    even -= np.multiply.outer(weights, even.sum(axis=0)) / weights.sum()  # blind to a DC offset
    odd = np.dstack([first[:, None] * np.sin(phase), second[:, None] * np.cos(phase)])
    turn = 2 * np.pi * np.outer(bins, LAGS) / 512
    cepstrum = np.hstack([np.cos(turn), np.sin(turn)]).astype(np.float32)
    hertz = (bins * BIN_HZ).astype(np.float32)
    on_even, on_odd = (Product(part.reshape(len(offsets), -1)) for part in (even, odd))
    return _Basis(width, hertz, on_even, on_odd, cepstrum)


def _tapers(places: np.ndarray) -> np.ndarray:
    """The first two Slepian functions at `places` in -1/2..1/2, with RMS 1 and a positive start.

    They are eigenfunctions of a sinc kernel, which a few quadrature nodes give to full precision.
    """
    nodes, weights = np.polynomial.legendre.leggauss(24)
    nodes, roots = nodes / 2, np.sqrt(weights / 2)

    def kernel(at: np.ndarray) -> np.ndarray:
        return np.sinc(2 * TIME_BANDWIDTH * (at[:, None] - nodes)) * roots

    values, vectors = np.linalg.eigh(roots[:, None] * kernel(nodes))
    return (kernel(places) @ (vectors * np.sign(vectors[0]))[:, :-3:-1] / values[:-3:-1]).T


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _derivatives(
    even: np.ndarray, odd: np.ndarray, hertz: np.ndarray, lowest: int, values: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's power and its spectral derivative along the FM, relative to that power.

    Fills in the total power, FM, AM and mean frequency of `values`.
    """
    bins, zero, tiny = len(hertz), np.float32(0), np.float32(1e-12)
    power = np.empty((len(even), bins), np.float32)
    slope = np.empty((len(even), bins), np.float32)
    by_time, by_frequency = np.empty(bins, np.float32), np.empty(bins, np.float32)
    for frame in range(len(even)):
        total = change = zero
        for k in range(bins):
            real1, imag1 = even[frame, np.uint64(2 * k)], -odd[frame, np.uint64(2 * k)]
            real2, imag2 = odd[frame, np.uint64(2 * k + 1)], -even[frame, np.uint64(2 * k + 1)]
            power[frame, k] = real1 * real1 + imag1 * imag1 + real2 * real2 + imag2 * imag2 + tiny
            by_time[k] = -(real1 * real2 + imag1 * imag2)
            by_frequency[k] = imag1 * real2 - real1 * imag2
            total += power[frame, k]
            change += by_time[k]
        time_peak = frequency_peak = moment = zero
        weight, scale = tiny, np.float32(1) / total
        for k in range(bins):
            counted = scale if k >= lowest else zero
            time, frequency = (by_time[k] * counted) ** 2, (by_frequency[k] * counted) ** 2
            time_peak, frequency_peak = max(time_peak, time), max(frequency_peak, frequency)
            weight += time + frequency
            moment += (time + frequency) * hertz[k]
        fm = np.arctan2(time_peak, frequency_peak)
        sine, cosine = np.sin(fm), np.cos(fm)
        for k in range(bins):
            slope[frame, k] = (by_time[k] * sine + by_frequency[k] * cosine) / power[frame, k]
        values[frame, 0], values[frame, 2] = total, fm
        values[frame, 3], values[frame, 6] = change * scale, moment / weight
    return power, slope


@njit(cache=True, nogil=True, fastmath=True)
def _peaks(cepstrum: np.ndarray, log_power: np.ndarray, values: np.ndarray) -> None:
    """Fill in the place and height of each cepstrum's peak, and the mean log power."""
    lags = cepstrum.shape[1] // 2
    for frame in range(len(values)):
        best, goodness, total = 0, np.float32(0), np.float32(0)
        for lag in range(lags):
            height = cepstrum[frame, lag] ** 2 + cepstrum[frame, lags + lag] ** 2
            if height > goodness:
                best, goodness = lag, height
        for k in range(log_power.shape[1]):
            total += log_power[frame, k]
        values[frame, 1], values[frame, 5] = best, goodness
        values[frame, 4] = total / log_power.shape[1]
