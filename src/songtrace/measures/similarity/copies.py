"""Finding the copy of each of a model song's types among another song's sounds.

The sounds that come nearest to a type are its copy, so the other song needs no types of its own.
One sound may copy several close types, and several close sounds one type.
"""

from dataclasses import dataclass

import numpy as np

from songtrace.measures.similarity.model import ModelSong
from songtrace.measures.similarity.song import Song
from songtrace.scaling.distances import squared_distances

BEST_SHARE = 1 / 3  # of the renditions that the model would sing: those that stand for a copy
FEWEST = 3  # renditions that stand for a copy
RIVALRY = 3.0  # the cost of a sound that lies nearer to another type, for each squared unit
ROUNDS = 4  # of estimating the difference of the rigs
MOST_RIG = 3.0  # the farthest that another rig moves a sound
FEWEST_FOR_RIG = 4  # types; with fewer, what they have in common may be the song's


@dataclass(frozen=True)
class Copies:
    """Of each of the model's units."""

    pieces: list[np.ndarray]  # of the song, nearest first
    distances: np.ndarray  # of their median from the unit's
    squares: np.ndarray  # the squared distances (units, pieces)


def find_copies(model: ModelSong, song: Song, other_rig: bool) -> Copies:
    """With `other_rig`, the difference that all types share is put down to the recording."""
    centres, types = np.array([unit.centre for unit in model.units]), len(model.types)
    counts = [max(FEWEST, int(BEST_SHARE * unit.share * len(song))) for unit in model.units]
    adapts = other_rig and types >= FEWEST_FOR_RIG
    offsets = np.zeros_like(centres)
    if adapts:
        offsets += song.points.mean(axis=0) - model.song.points.mean(axis=0)
    for _ in range(ROUNDS if adapts else 1):
        squares = squared_distances(centres + offsets, song.pieces.points)
        squares[types:, len(song) :] = np.inf  # a run in both songs is compared type by type
        rivalry = RIVALRY * (squares - squares[:types].min(axis=0)).clip(0)
        ranked = np.argsort(squares + rivalry, axis=1)
        pieces = [order[:count] for order, count in zip(ranked, counts, strict=True)]
        residuals = np.array([np.median(song.pieces.points[each], 0) for each in pieces]) - centres
        if adapts:
            offsets = _rig_offsets(residuals, types)
    costs = [rivalry[unit, each].mean() for unit, each in enumerate(pieces)]
    return Copies(pieces, np.sqrt(np.square(residuals - offsets).sum(axis=1) + costs), squares)


def _rig_offsets(residuals: np.ndarray, types: int) -> np.ndarray:
    """For each unit from the other types alone, so that none explains its own difference away."""
    others = (residuals[:types][np.arange(types) != unit] for unit in range(len(residuals)))
    offsets = np.array([np.median(each, axis=0) for each in others])
    return offsets * MOST_RIG / np.linalg.norm(offsets, axis=1, keepdims=True).clip(MOST_RIG)
