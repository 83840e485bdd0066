"""The few directions in which two neighbouring days are compared."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from songtrace.repertoire.mixture import Components
from songtrace.scaling.medians import median
from songtrace.scaling.sampling import thinned

DIMENSIONS = 16
SAMPLE = 1000


@dataclass(frozen=True)
class Projection:
    columns: np.ndarray  # (D,), whether each is used
    origin: np.ndarray
    axes: np.ndarray  # (columns used, d)

    @classmethod
    def fit(cls, today: np.ndarray, types: list[np.ndarray], weights: np.ndarray) -> Self:
        """The main axes of today's points and of examples of types, scaled to a type's spread."""
        pooled = np.vstack([thinned(today, SAMPLE), *types])
        columns = np.isfinite(pooled).all(axis=0) & (weights > 0)
        pooled = pooled.compress(columns, axis=1)
        origin = pooled.mean(axis=0, dtype=float).astype(np.float32)
        pooled = (pooled - origin) * weights[columns].astype(np.float32)
        variances, axes = np.linalg.eigh((pooled.T @ pooled).astype(float) / len(pooled))
        main = np.flatnonzero(variances > 1e-6 * variances.max(initial=1e-3))[-DIMENSIONS:]
        rotation = cls(columns, origin, weights[columns, None] * axes[:, main])
        if not len(main):
            return rotation

        samples = map(rotation, types or [today])
        offsets = np.vstack([sample - median(sample) for sample in samples])
        # The floor serves a feature that is rounded to one value within each type.
        spreads = np.sqrt(offsets.var(axis=0) + 1e-4 * variances[main])
        within = Components.of([offsets / spreads], len(main))
        whitening = within.whitening[0].T
        return cls(columns, origin, rotation.axes / spreads @ whitening)

    @property
    def dimensions(self) -> int:
        return self.axes.shape[1]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        centred = points.compress(self.columns, axis=-1) - self.origin
        return (centred @ self.axes.astype(np.float32)).astype(float)
