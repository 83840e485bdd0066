"""What a burst of noise hides, filled in from renditions that escaped it.

The song before and after a burst says which place in the song it covers. The envelope of that place
in the most similar escapes takes the burst's place, so the syllables get their own boundaries.
"""

import numpy as np

from songtrace.scaling.distances import squared_distances
from songtrace.segmentation.bands import HOP_MS
from songtrace.segmentation.levels import Levels

BEFORE_MS = np.r_[-150:-30:6, -30:0:3]
AFTER_MS = np.r_[2:32:3, 32:92:6]
RAMP_MS = 4  # by which the smoothed envelope rises before a burst
MAX_ECHO_MS = 80
STALL_MS, STALL_DB = 8, 1.5  # an echo falls faster than that
LENGTH_STEP_MS = 10
MAX_PLACES = 60_000
DONORS = 3
BLOCK = 128


def fill_in(levels: list[Levels], bursts: list[np.ndarray], threshold_db: float) -> None:
    """Replace the envelopes under each file's `bursts`, (n, 2) seconds."""
    hidden = np.array(
        [
            (file, *_hidden_ms(levels[file].envelope, onset, offset))
            for file, spans in enumerate(bursts)
            for onset, offset in np.rint(1000 * spans).astype(int)
        ]
    ).reshape(-1, 3)
    if not len(hidden):
        return
    lengths = -((hidden[:, 1] - hidden[:, 2]) // LENGTH_STEP_MS) * LENGTH_STEP_MS
    for length in np.unique(lengths):
        places = _open_places(levels, hidden, length, threshold_db)
        if not len(places):
            continue
        known = _contexts(levels, places, length, threshold_db)
        wanted = hidden[lengths == length, :2]
        for block in np.split(wanted, range(BLOCK, len(wanted), BLOCK)):
            distances = squared_distances(_contexts(levels, block, length, threshold_db), known)
            nearest = np.argpartition(distances, min(DONORS, len(places)) - 1)[:, :DONORS]
            for (file, start), donors in zip(block, places[nearest], strict=True):
                courses = [levels[other].envelope[at : at + length] for other, at in donors]
                part = levels[file].envelope[start : start + length]
                part[:] = np.median(courses, axis=0)[: len(part)]


def _hidden_ms(envelope: np.ndarray, onset: int, offset: int) -> tuple[int, int]:
    """From just before a burst until its echo has died away, or a sound rises out of it."""
    lowest = np.minimum.accumulate(envelope[offset : offset + MAX_ECHO_MS])
    stalled = np.r_[lowest[:-STALL_MS] - lowest[STALL_MS:] < STALL_DB, True]
    return max(0, onset - RAMP_MS), offset + int(stalled.argmax()) + HOP_MS


def _open_places(
    levels: list[Levels], hidden: np.ndarray, length: int, threshold_db: float
) -> np.ndarray:
    """(places, 2) files and milliseconds at which `length` ms of song lie clear of any burst.

    Files with bursts come first, since they surely hold the bird's song.
    """
    places, count = [], 0
    hit = np.isin(np.arange(len(levels)), hidden[:, 0])
    for file in np.argsort(~hit, kind="stable"):
        loud = levels[file].envelope[:-length:HOP_MS] > threshold_db
        usable = loud.copy()
        usable[10:] |= loud[:-10]  # a burst may begin just after its syllable has ended
        for _, start, stop in hidden[hidden[:, 0] == file]:
            usable[max(0, start - length) // HOP_MS : stop // HOP_MS + 1] = False
        starts = HOP_MS * np.flatnonzero(usable)
        places.append(np.column_stack([np.full(len(starts), file), starts]))
        if (count := count + len(starts)) > MAX_PLACES:
            break
    return np.vstack(places)[:MAX_PLACES]


def _contexts(
    levels: list[Levels], places: np.ndarray, length: int, threshold_db: float
) -> np.ndarray:
    """The envelope and broadband level on both sides of each place, apart from the gain."""
    around = np.r_[BEFORE_MS, length + AFTER_MS]
    contexts = np.empty((len(places), 2, len(around)), np.float32)
    for file in np.unique(places[:, 0]):
        rows = places[:, 0] == file
        times = places[rows, 1:] + around
        contexts[rows, 0] = levels[file].envelope.take(times, mode="clip").clip(threshold_db)
        contexts[rows, 1] = levels[file].broadband.take(times // HOP_MS, mode="clip")
    contexts -= contexts.mean(axis=2, keepdims=True)
    return contexts.reshape(len(places), -1)
