"""Date a rendition by its sound: at what age did the bird sing like this?

A ridge regression on Gaussian kernels predicts the day from the syllable, whatever its type. Each
day's renditions are dated by a fit to the other days, so that nothing peculiar to one day, such as
where the microphone hung, passes for development. Predicted age as a measure of maturity follows
Brudner et al. 2023.
"""

from collections.abc import Sequence

import numpy as np

from songtrace.scaling.distances import squared_distances
from songtrace.scaling.sampling import sample_rows

# On the simulator, the overnight change is the same within 0.1 days for 100 to 400 kernels and a
# ridge of 1e-6 to 1e-4.
KERNELS = 100
RIDGE = 1e-5
BLOCK = 20_000  # renditions at a time


class Dating:
    def __init__(self, samples: Sequence[np.ndarray], ages: np.ndarray) -> None:
        """Fit to a sample, (renditions, coordinates), of each day. Each day weighs the same."""
        pooled = np.vstack(samples)
        known = np.isfinite(pooled)
        self._centre = np.where(known, pooled, 0).sum(axis=0) / known.sum(axis=0).clip(1)
        chosen = sample_rows(len(pooled), KERNELS)
        self._landmarks = self._centred(pooled[chosen])
        self._width = np.median(self._squared_distances(pooled[chosen])) or 1.0
        self._mean_age = ages.mean()

        grams, moments, means = [], [], []
        for sample, age in zip(samples, ages - self._mean_age, strict=True):
            terms = self._terms(sample)
            grams.append(terms.T @ terms / len(terms))
            means.append(terms.mean(axis=0))
            moments.append(age * means[-1])
        gram, moment = sum(grams), sum(moments)
        ridge = RIDGE * len(ages) * np.eye(len(means[0]))
        self._weights = [
            np.linalg.solve(gram - own_gram + ridge, moment - own_moment)
            for own_gram, own_moment in zip(grams, moments, strict=True)
        ]
        dated = self._mean_age + np.sum(np.multiply(means, self._weights), axis=1)
        self.explained = 1 - np.mean((dated - ages) ** 2) / ages.var()  # of the days' ages

    def date(self, points: np.ndarray, day: int) -> np.ndarray:
        """The ages of renditions that were sung on the day with this index."""
        blocks = np.array_split(points, len(points) // BLOCK + 1)
        offsets = [self._terms(block) @ self._weights[day] for block in blocks]
        return self._mean_age + np.concatenate(offsets)

    def _terms(self, points: np.ndarray) -> np.ndarray:
        kernels = np.exp(-self._squared_distances(points) / self._width)
        return np.column_stack([kernels, np.ones(len(points))])

    def _squared_distances(self, points: np.ndarray) -> np.ndarray:
        return squared_distances(self._centred(points), self._landmarks)

    def _centred(self, points: np.ndarray) -> np.ndarray:
        """An unknown coordinate is taken to be average."""
        return np.nan_to_num(points.astype(float) - self._centre)
