"""Bursts of noise that a rig plays over the song, as in pitch-shift experiments.

A burst begins abruptly, holds its level and its broad spectrum, and ends abruptly. A hissing
syllable can do most of that once. Only a loudspeaker does all of it, and alike every time.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from songtrace.segmentation.bands import HOP_MS

FRAME_S = HOP_MS / 1000
# A plateau: the mean level of the bands steps up, stays, and steps down. Lengths are in frames.
MIN_STEP_DB, DROP_DB = 5, 3.5
MIN_FRAMES, MAX_FRAMES = 10, 250
BLOCK_FRAMES = 3
LEAD_FRAMES = 4  # a syllable's own attack is over in less, so what sounds by then is another
MAX_WAVERING_DB = 2  # of that level, as a standard deviation from block to block
NOISE_SCATTER_DB = (2.6, 4.4)  # of one band from frame to frame; that of Gaussian noise is 3.5

# A plateau that is clearly a burst.
STEADY_DB = 1.2
CLEAR_STEP_DB = 6  # up, and down
PEAKS_DB = (0, 6, 9)  # of the strongest band over the median one; more is no broad noise
CLEAR_STEPS_DB = (18, 36, 36)  # up and down together: the whiter the noise, the less is needed
LOGGED_STEPS_DB = 24  # of any spectrum, where a log says that feedback was played
UNDER_WAY_DB = 6  # over the background before it, since a syllable sets it off
LATENCY_S = (-0.01, 0.05)  # from a logged detection to its sound

# The bursts of one sound file.
LIKE_S, LIKE_DB, SOFTER_DB = 0.007, 2.5, 10
MIN_CLEAR, MIN_CLEAR_SHARE = 3, 0.3
MAX_TRIALS = 30
# By how much they differ on average: in length by under a frame, and in a band's level by what
# chance gives one frame of noise, over the root of their frames. A hissing note gives over twice
# either. One of the two will do, as echo blurs the length, and a bird that moves the spectrum.
EXACT_S, EXACT_DB = 0.0015, 2 * 2.8


@dataclass(frozen=True)
class Plateau:
    onset_s: float
    offset_s: float
    up_db: float
    down_db: float
    wavering_db: float
    before_db: float  # over the background, LEAD_FRAMES earlier
    spectrum: np.ndarray  # dB in the bands of song


def find_plateaus(spectrogram: np.ndarray, start_s: float) -> list[Plateau]:
    """The stretches of steady noise in a bands.spectrogram that begins `start_s` into its file."""
    bands = spectrogram[:, 1:]
    level = bands @ np.full(bands.shape[1], 1 / bands.shape[1], np.float32)
    found = _plateaus(level, bands)
    if not len(found):
        return []
    background = np.partition(level, len(level) // 20)[len(level) // 20]
    return [
        Plateau(
            onset_s=start_s + first * FRAME_S,
            offset_s=start_s + (last + 1) * FRAME_S,
            up_db=up,
            down_db=down,
            wavering_db=wavering,
            before_db=before - background,
            spectrum=bands[int(first) + 1 : int(last)].mean(axis=0),
        )
        for first, last, up, down, wavering, before in found.tolist()
    ]


def find_bursts(plateaus: list[list[Plateau]], logged_s: list[np.ndarray]) -> list[np.ndarray]:
    """Each file's (bursts, 2) onsets and offsets, given the times of its logged feedback."""
    files = np.arange(len(plateaus)).repeat([len(each) for each in plateaus])
    every = [plateau for each in plateaus for plateau in each]
    spans = np.array([(plateau.onset_s, plateau.offset_s) for plateau in every]).reshape(-1, 2)
    clear = np.array([_clear(p, logged_s[file]) for p, file in zip(every, files, strict=True)])
    burst = np.zeros(len(every), bool)
    if clear.sum() >= MIN_CLEAR:
        shared = min(len(plateau.spectrum) for plateau in every)
        spectra = np.array([plateau.spectrum[:shared] for plateau in every])
        burst = _recurring(np.diff(spans).ravel(), spectra, clear)
    return np.split(spans[burst], np.searchsorted(files[burst], np.arange(len(plateaus))))[1:]


def _clear(plateau: Plateau, logged_s: np.ndarray) -> bool:
    if plateau.wavering_db > STEADY_DB or min(plateau.up_db, plateau.down_db) < CLEAR_STEP_DB:
        return False
    steps = plateau.up_db + plateau.down_db
    latencies = plateau.onset_s - logged_s
    if steps > LOGGED_STEPS_DB and np.any((latencies > LATENCY_S[0]) & (latencies < LATENCY_S[1])):
        return True
    peak = plateau.spectrum.max() - np.sort(plateau.spectrum)[len(plateau.spectrum) // 2]
    needed = np.interp(peak, PEAKS_DB, CLEAR_STEPS_DB, right=np.inf)
    return bool(steps > needed and plateau.before_db > UNDER_WAY_DB)


def _recurring(lengths_s: np.ndarray, spectra: np.ndarray, clear: np.ndarray) -> np.ndarray:
    """Which plateaus belong to a set of like ones, of which many are clearly bursts."""

    def like(rows: np.ndarray) -> np.ndarray:
        unlike, louder = _colour_differences(spectra, np.median(spectra[rows], axis=0))
        same_length = abs(lengths_s - np.median(lengths_s[rows])) < LIKE_S
        return same_length & (unlike < LIKE_DB) & (clear | (louder > -SOFTER_DB))

    burst, untried = np.zeros(len(clear), bool), clear.copy()
    for _ in range(MAX_TRIALS):
        if not untried.any():
            break
        waiting = np.flatnonzero(untried)
        seed = waiting[np.argsort(lengths_s[waiting], kind="stable")[[len(waiting) // 2]]]
        members = like(np.flatnonzero(like(seed) & clear))
        if clear[members].sum() >= max(MIN_CLEAR, MIN_CLEAR_SHARE * members.sum()):
            burst |= members & _are_exact(lengths_s[members], spectra[members])
        untried &= ~members
        untried[seed] = False
    return burst


def _are_exact(lengths_s: np.ndarray, spectra: np.ndarray) -> bool:
    """Whether like plateaus are as alike as only a loudspeaker makes them."""
    length_s = np.median(lengths_s)
    by_colour = np.median(_colour_differences(spectra, np.median(spectra, axis=0))[0])
    by_length = abs(lengths_s - length_s).mean()
    return bool(by_length < EXACT_S or by_colour < EXACT_DB / np.sqrt(length_s / FRAME_S))


def _colour_differences(spectra: np.ndarray, usual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By how many dB each differs from the usual spectrum in shape, and is louder."""
    louder = np.median(spectra - usual, axis=1)
    return abs(spectra - usual - louder[:, None]).mean(axis=1), louder


@njit(cache=True, nogil=True)
def _plateaus(level: np.ndarray, bands: np.ndarray) -> np.ndarray:
    """Rows of first frame, last frame, step up, step down, wavering and the level before."""
    found = np.empty((len(level) // MIN_FRAMES + 1, 6))
    count, first = 0, 7
    while (first := first + 1) < len(level) - MIN_FRAMES - 8:
        if level[first + 1] - level[first - 2] < MIN_STEP_DB:
            continue
        height, before = _mean(level, first + 1, 8), _mean(level, first - 4, 3)
        if level[first] < height - MIN_STEP_DB:  # still rising
            continue
        last, end = first + 1, min(first + MAX_FRAMES, len(level) - 8)
        while last < end and _mean(level, last + 1, 2) > height - DROP_DB:
            last += 1
        if height - before < MIN_STEP_DB or last - first < MIN_FRAMES or last == end:
            continue
        total = squares = 0.0
        blocks = (last - first - 1) // BLOCK_FRAMES
        for block in range(blocks):
            apart = _mean(level, first + 1 + BLOCK_FRAMES * block, BLOCK_FRAMES) - height
            total, squares = total + apart, squares + apart**2
        wavering = np.sqrt(max(0, squares - total**2 / blocks) / (blocks - 1))
        if wavering < MAX_WAVERING_DB and _is_noise(bands[first + 1 : last]):
            down = height - _mean(level, last + 4, 3)
            earlier = np.float64(level[first - LEAD_FRAMES])
            found[count] = float(first), float(last), height - before, down, wavering, earlier
            count, first = count + 1, last
    return found[:count]


@njit(cache=True, nogil=True)
def _mean(values: np.ndarray, first: int, count: int) -> float:
    total = 0.0
    for index in range(first, first + count):
        total += values[index]
    return total / count


@njit(cache=True, nogil=True)
def _is_noise(bands: np.ndarray) -> bool:
    """Whether most bands scatter as those of noise do: neither held as by a tone, nor swept."""
    low = high = 0
    for band in range(bands.shape[1]):
        scatter = bands[:, band].std()
        low += scatter < NOISE_SCATTER_DB[0]
        high += scatter > NOISE_SCATTER_DB[1]
    return 2 * max(low, high) < bands.shape[1]
