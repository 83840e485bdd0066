"""The song that others are compared with: a tutor's, or a baseline."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from songtrace.measures.similarity.song import Song
from songtrace.scaling.distances import squared_distances

FEWEST = 5  # renditions of a type
RARE = 0.25  # of the renditions that the median type has
USUALLY_CLOSE = 1 / 3  # share of a type's renditions, for a run to count as a possible syllable
FEW_MOTIFS = 100  # sounds, among which a type may be sung only once
SAME_SOUND = 4.5  # distance of two renditions of a type


@dataclass(frozen=True)
class Unit:
    """A type, or several that are sung so close together that they might be one sound."""

    types: tuple[str, ...]
    centre: np.ndarray
    scatter: float  # the squared distance from the centre that holds nine renditions in ten
    share: float  # of the song's sounds

    @classmethod
    def of(cls, types: tuple[str, ...], points: np.ndarray, total: int) -> Self:
        centre = np.median(points, axis=0)
        scatter = np.quantile(np.square(points - centre).sum(axis=1), 0.9)
        return cls(types, centre, float(scatter), len(points) / total)


@dataclass(frozen=True)
class ModelSong:
    song: Song
    names: np.ndarray  # each sound's type, or "" if that is too rare to count
    types: list[str]  # in the order of their names
    units: list[Unit]  # the types, and then the runs of close types

    @classmethod
    def of(cls, song: Song) -> Self:
        names = _common_types(song)
        if len(song) <= FEW_MOTIFS and np.mean(names == "") > 0.5:
            names = _numbered(song.points)
        types = sorted(set(names) - {""})
        pieces: dict[tuple[str, ...], list[int]] = {(name,): [] for name in types}
        for piece in range(len(song.pieces.first)):
            sung = tuple(names[song.pieces.rows(piece)])
            if all(sung) and len(set(sung)) == len(sung):
                pieces.setdefault(sung, []).append(piece)
        units = [
            Unit.of(sung, song.pieces.points[rows], len(song))
            for sung, rows in pieces.items()
            if len(rows) >= USUALLY_CLOSE * min(len(pieces[name,]) for name in sung)
        ]
        return cls(song, names, types, units)

    def weights(self) -> np.ndarray:
        """Each type's part of the song: as in a motif, but less for a type that is rare."""
        durations = self.song.sounds["duration"].groupby(self.names).median()[self.types].to_numpy()
        shares = np.array([unit.share for unit in self.units[: len(self.types)]])
        weights = durations * np.minimum(shares / np.median(shares), 1)
        return weights / weights.sum()

    def example(self, name: str) -> pd.Series:
        """The type's most typical rendition."""
        return self.song.typical(np.flatnonzero(self.names == name))


def _common_types(song: Song) -> np.ndarray:
    counts = pd.Series(song.types[song.types != ""]).value_counts()
    common = counts.index[(counts >= FEWEST) & (counts >= RARE * counts.median())]
    return np.where(np.isin(song.types, common), song.types, "")


def _numbered(points: np.ndarray) -> np.ndarray:
    """Types for a song of a motif or two, such as is played to pupils, numbered as they come."""
    firsts: list[int] = []
    numbers = []
    for row, distances in enumerate(np.sqrt(squared_distances(points, points))):
        if distances[firsts].min(initial=np.inf) > SAME_SOUND:
            firsts.append(row)
        numbers.append(f"{distances[firsts].argmin() + 1:02}")
    return np.array(numbers, object)
