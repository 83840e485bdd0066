"""Which valleys of a day's envelopes are gaps between sounds, and which lie within one.

Echo fills gaps in, so that no one level is crossed by all of them. What remains is their depth.
"""

import numpy as np

from songtrace.scaling.distances import squared_distances
from songtrace.segmentation.relief import Relief

SHORT_GAP_MS = 50
REACH_MS = 150
DRY_DEPTH_DB = 33  # the depth of gaps in a good recording; more makes no difference
MIN_DEPTH_DB = 15
PRIOR_GAPS = 5  # a day with very few gaps is taken for a good recording
DEPTH_SHARE = 0.55  # of the typical depth, from which a valley is a gap
THRESHOLD_WEIGHT = 1.5
USUAL_FLOOR_DB, FLOOR_WEIGHT = 15, 0.2  # a valley that lies higher than that must be deeper
# After a loud sound, its echo fills the gap up to the level of a soft one. So in an echoing room
# the fall into a valley counts too, by this share of what it exceeds the rise out of it.
FALL_WEIGHT, ECHOING_DEPTH_DB, MAX_FALL_DB = 0.6, 21, 20

DOUBT_DB = 10  # valleys this close to the limit are put to the vote
CONTEXT_MS = np.r_[-90:-11:6, 12:91:6]
LIKENESS_DB = 4  # RMS difference of two contexts that are the same place in the song
VOTERS = 1500
NEIGHBOURS = 25
ROUNDS = 3
BLOCK = 1024


def typical_depth(reliefs: list[Relief]) -> float:
    """The depth in dB of the short gaps between loud sounds: the less, the more a room echoes."""
    rims = np.concatenate([relief.rims(SHORT_GAP_MS).min(axis=0) for relief in reliefs])
    depths = rims - np.concatenate([relief.height[relief.valleys] for relief in reliefs])
    clear = (rims > 0) & (depths > DEPTH_SHARE * MIN_DEPTH_DB)
    if not clear.any():
        return DRY_DEPTH_DB
    # Beside a faint sound the background limits the depth, and some valleys lie within syllables.
    depths = depths[clear & (rims >= np.median(rims[clear]) - 3)]
    found = np.quantile(depths, 0.8).clip(MIN_DEPTH_DB, DRY_DEPTH_DB)
    return float(np.average([found, DRY_DEPTH_DB], weights=[len(depths), PRIOR_GAPS]))


def find_gaps(reliefs: list[Relief], typical_depth_db: float) -> list[np.ndarray]:
    """For each valley of each relief, whether it is deep enough or reaches below the threshold.

    A doubtful valley goes the way of the day's valleys at the same place in the song, so that
    every rendition of a syllable is cut alike.
    """
    margins = [_margins(relief, typical_depth_db) for relief in reliefs]
    doubts = [abs(margin) < DOUBT_DB for margin in margins]
    contexts = [_contexts(r.height, r.valleys[d]) for r, d in zip(reliefs, doubts, strict=True)]
    joined, doubtful = np.concatenate(margins), np.concatenate(doubts)
    joined[doubtful] = _vote(np.concatenate(contexts), joined[doubtful])
    return np.split(joined > 0, np.cumsum([len(margin) for margin in margins[:-1]], dtype=int))


def _margins(relief: Relief, typical_depth_db: float) -> np.ndarray:
    """By how many dB each valley is a gap; negative if it is none."""
    floors = relief.height[relief.valleys]
    fall, rise = relief.rims(REACH_MS) - floors
    weight = np.interp(typical_depth_db, [ECHOING_DEPTH_DB, DRY_DEPTH_DB], [FALL_WEIGHT, 0])
    depth = np.minimum(fall, rise) + weight * (fall - rise).clip(
        0, np.minimum(2 * rise, MAX_FALL_DB)
    )
    needed = DEPTH_SHARE * typical_depth_db + FLOOR_WEIGHT * (floors - USUAL_FLOOR_DB)
    return np.maximum(depth - needed, -THRESHOLD_WEIGHT * floors)


def _contexts(height: np.ndarray, valleys: np.ndarray) -> np.ndarray:
    """The course of the envelope around each valley, without the valley itself or the gain."""
    around = height.take(valleys[:, None] + CONTEXT_MS, mode="clip").clip(0)
    return around - around.mean(axis=1, keepdims=True)


def _vote(contexts: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """Each margin averaged over like contexts. One that has none like it stays as it is."""
    if not len(margins):
        return margins
    chosen = np.linspace(0, len(margins) - 1, min(VOTERS, len(margins))).astype(int)
    voters, votes = contexts[chosen], margins[chosen]
    limit = LIKENESS_DB**2 * len(CONTEXT_MS)
    distances = squared_distances(voters, voters)
    count = min(NEIGHBOURS, len(voters))
    nearest = np.argpartition(distances, count - 1)[:, :count]
    alike = np.take_along_axis(distances, nearest, axis=1) < limit
    for _ in range(ROUNDS):
        votes = np.average(votes[nearest], axis=1, weights=alike)
    decided = margins.copy()
    for start in range(0, len(margins), BLOCK):
        block = slice(start, start + BLOCK)
        distances = squared_distances(contexts[block], voters)
        np.copyto(decided[block], votes[distances.argmin(1)], where=distances.min(1) < limit)
    return decided
