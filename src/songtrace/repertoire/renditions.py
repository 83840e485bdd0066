"""A sample of one type's syllables, each with its place in the song."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from songtrace.repertoire import place
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.fixed import Space
from songtrace.scaling.medians import median
from songtrace.scaling.sampling import thinned

MOST = 150
FEWEST = 6  # that show a form of their own


@dataclass(frozen=True)
class Renditions:
    points: np.ndarray  # (n, columns)
    log_durations: np.ndarray  # (n,)
    variants: np.ndarray  # (n,) a number for the component that each belongs to
    neighbours: np.ndarray  # (n, 2) a number for the type before and after; -1 for none
    gaps: np.ndarray  # (n, 2) the bins of the gaps before and after

    @classmethod
    def of_each(cls, sounds: Sounds, labels: np.ndarray, variants: np.ndarray) -> list[Self]:
        """One for each label from 0 up, which also numbers the neighbours."""
        around, gaps = np.r_[-1, labels, -1], np.r_[sounds.gaps, place.PAUSE]
        heard = np.where(sounds.heard, labels, -1)
        samples = (thinned(np.flatnonzero(heard == k), MOST) for k in range(labels.max() + 1))
        return [
            cls(
                sounds.points[rows],
                sounds.log_durations[rows],
                variants[rows],
                around[rows[:, None] + [0, 2]],
                gaps[rows[:, None] + [0, 1]],
            )
            for rows in samples
        ]

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        columns = zip(*(part._columns() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        return type(self)(*(column[rows] for column in self._columns()))

    def _columns(self) -> tuple[np.ndarray, ...]:
        return self.points, self.log_durations, self.variants, self.neighbours, self.gaps

    @cached_property
    def centre(self) -> np.ndarray:
        return self.points.mean(axis=0)

    @cached_property
    def log_duration(self) -> float:
        return float(median(self.log_durations))

    def by_variant(self) -> list[np.ndarray]:
        """The points of the largest variant, and of each other one that has enough."""
        numbers, sizes = np.unique(self.variants, return_counts=True)
        return [self.points[self.variants == k] for k in numbers[sizes >= min(sizes.max(), FEWEST)]]

    def moved(self, step: np.ndarray) -> Self:
        return replace(self, points=self.points + step)

    def renumbered(self, numbers: dict[int, int]) -> Self:
        """With other numbers for the neighbours. One that is given none becomes -1."""
        table = np.full(max([self.neighbours.max(), *numbers]) + 2, -1)
        table[list(numbers)] = list(numbers.values())
        return replace(self, neighbours=table[self.neighbours])


def profiles(types: list[Renditions], states: int) -> np.ndarray:
    """The place of each, whose neighbours are numbered below `states`."""
    return np.array([place.profile(some.neighbours, some.gaps, states) for some in types])


def radius(points: np.ndarray, space: Space) -> float:
    """Their median distance from their centre, in dB."""
    offsets = (points - points.mean(axis=0)) * space.compared
    offsets[np.isnan(offsets)] = 0
    return float(median(np.sqrt(np.einsum("ij,ij->i", offsets, offsets))))
