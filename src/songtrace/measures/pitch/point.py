"""Where in a type its FF is measured, and the measurement there."""

from dataclasses import dataclass

import numpy as np

from songtrace.features.fundamental import Candidates
from songtrace.features.peaks import HIGH_HZ, HOP_S, LOW_HZ
from songtrace.measures.pitch.day import PitchDay, Renditions
from songtrace.measures.settings import PitchSettings
from songtrace.scaling.medians import median

HOP_MS = 1000 * HOP_S
WINDOW_MS = 8.0
MOST_GLIDE = 0.1  # of a frame's FF from its window's median
LEAST_FRAMES = 0.6  # share of a window's frames that have to be harmonic
MAD_TO_SD = 1.4826

# What a point must be for its type to count as harmonic.
LEAST_MEASURED = 0.8  # share of the renditions
MOST_SPREAD = 0.08  # robust CV: noise scatters over the octave that is searched
RESOLVED_HZ = 370.0  # closer harmonics run together in a frame
MOST_SLOPE = 0.0065  # of the FF in a ms, which is what an onset may be off by

# Among such points, these count as much against one as the steepest slope does at the onset.
SPREAD, MISSING = 0.04, 0.3
JITTER_MS = 40.0  # from the onset, by when a rendition's own tempo has doubled the error of timing

OUTLIER_SDS, OUTLIER_SHARE = 5.0, 0.06  # a rendition beyond both is another note or harmonic


@dataclass(frozen=True)
class Point:
    at_ms: float  # the window's middle, from the onset
    window_ms: float
    typical_hz: float
    low_hz: float
    high_hz: float

    def measure(self, day: PitchDay, renditions: Renditions, stretch: float) -> np.ndarray:
        """The FF of one day's renditions; NaN where the window holds no clear harmonic sound."""
        reach = np.ceil(self.window_ms / 2 / HOP_MS)
        at_ms = self.at_ms * stretch
        wanted_ms = at_ms + HOP_MS * np.arange(-reach, reach + 1)
        peaks, times_s = day.nearest(renditions, wanted_ms / 1000)
        low, high = self.typical_hz / np.sqrt(2), self.typical_hz * np.sqrt(2)
        candidates = Candidates.of(peaks, max(low, self.low_hz), min(high, self.high_hz))
        weights = _overlap(1000 * times_s - at_ms, self.window_ms)
        return _without_outliers(_window_mean(candidates.near(self.typical_hz), weights))


def choose_point(peaks: np.ndarray, wanted: PitchSettings) -> Point | None:
    """The type's steadiest point, from the (renditions, frames, 2 PEAKS) of a sample.

    What `wanted` gives is kept, and a type with a given time or band is measured however unsteady.
    """
    low, high = wanted.low_hz or LOW_HZ, wanted.high_hz or HIGH_HZ
    window_ms = wanted.window_ms or WINDOW_MS
    reach = int(np.ceil(window_ms / 2 / HOP_MS))
    candidates = Candidates.of(np.pad(peaks, [(0, 0), (reach, reach), (0, 0)]), low, high)
    typical = candidates.frames(slice(reach, -reach)).typical_hz()
    places = np.arange(len(typical))
    if wanted.at_ms is not None:
        place = min(round(wanted.at_ms / HOP_MS), places[-1])
        return Point(wanted.at_ms, window_ms, float(typical[place]), low, high)

    steps = np.arange(2 * reach + 1)
    hz = np.dstack([candidates.frames(slice(k, k + len(places))).near(typical) for k in steps])
    ff = _window_mean(hz, _overlap(HOP_MS * (steps - reach), window_ms))
    ff[np.isnan(hz).any(axis=-1)] = np.nan  # so that no point lies at the edge of a note
    measured, spread = np.isfinite(ff).mean(axis=0), _spread(ff)
    slope = abs(median((hz[..., -1] - hz[..., 0]) / ff)) / (2 * reach * HOP_MS)
    timing_error = 1 + HOP_MS * places / JITTER_MS
    unsteadiness = spread / SPREAD + timing_error * slope / MOST_SLOPE + (1 - measured) / MISSING
    usable = np.isfinite(unsteadiness) & (places > reach)  # no frame straddles the onset
    if wanted == PitchSettings():
        usable &= (measured >= LEAST_MEASURED) & (spread <= MOST_SPREAD) & (slope <= MOST_SLOPE)
        usable &= median(ff) >= RESOLVED_HZ
    if not usable.any():
        return None
    place = int(np.where(usable, unsteadiness, np.inf).argmin())
    return Point(HOP_MS * place, window_ms, float(median(ff)[place]), low, high)


def _overlap(from_middle_ms: np.ndarray, window_ms: float) -> np.ndarray:
    """How much of the window each frame stands for, in ms."""
    starts = np.maximum(from_middle_ms - HOP_MS / 2, -window_ms / 2)
    ends = np.minimum(from_middle_ms + HOP_MS / 2, window_ms / 2)
    return (ends - starts).round(3).clip(0)


def _window_mean(hz: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Over the last axis, of the frames that hold the same note; NaN if they are too few."""
    hz = np.where(weights > 0, hz, np.nan)
    kept = abs(hz / median(hz.T).T[..., None] - 1) <= MOST_GLIDE
    enough = kept.sum(axis=-1) >= LEAST_FRAMES * np.sum(weights > 0, axis=-1)
    total = np.sum(kept * weights, axis=-1)
    return np.nansum(kept * weights * hz, axis=-1) / np.where(enough, total, np.nan)


def _without_outliers(ff: np.ndarray) -> np.ndarray:
    limit = np.maximum(OUTLIER_SDS * _spread(ff), OUTLIER_SHARE)
    return np.where(abs(ff / median(ff) - 1) <= limit, ff, np.nan)


def _spread(ff: np.ndarray) -> np.ndarray:
    """The CV that the median absolute deviation implies."""
    return MAD_TO_SD * median(abs(ff / median(ff) - 1))
