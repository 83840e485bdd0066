"""Intervals from resampled bouts. A bout's syllables are not independent of one another."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

RESAMPLES = 200  # enough for a standard error within 5%
MOST_UNITS = 400  # further bouts are pooled, which changes the cost but not the standard error
FEWEST_BOUTS = 3


class Estimate(NamedTuple):
    """With its 95% interval. Each is a number, or an array of them."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def columns(self, name: str) -> dict[str, np.ndarray]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


class Resampling:
    """Totals over a day's bouts: in row 0 as they were sung, in the other rows as resampled."""

    def __init__(self, bouts: int) -> None:
        self.units = min(max(bouts, 1), MOST_UNITS)
        self._weights = _weights(self.units)

    def totals(
        self, bout: np.ndarray, category: np.ndarray, size: int, values: np.ndarray | None = None
    ) -> np.ndarray:
        """The items' count, or the sum of their `values`, in each of `size` categories."""
        cells = bout % self.units * size + category
        by_unit = np.bincount(cells, values, self.units * size).reshape(self.units, size)
        return self._weights @ by_unit

    def means(
        self,
        bout: np.ndarray,
        values: np.ndarray,
        category: np.ndarray | None = None,
        size: int = 1,
    ) -> np.ndarray:
        category = np.zeros(len(bout), int) if category is None else category
        return ratio(self.totals(bout, category, size, values), self.totals(bout, category, size))

    def error(self, values: np.ndarray) -> np.ndarray:
        """The standard error of a measure that was computed on each row of totals."""
        if self.units < FEWEST_BOUTS:
            return np.full(values.shape[1:], np.nan)
        known = np.isfinite(values[1:])
        resampled = np.where(known, values[1:], 0)
        mean = ratio(resampled.sum(axis=0), known.sum(axis=0))
        variance = ratio((known * (resampled - mean) ** 2).sum(axis=0), known.sum(axis=0))
        return np.sqrt(variance * self.units / (self.units - 1))

    def estimate(self, values: np.ndarray, low: float = -np.inf, high: float = np.inf) -> Estimate:
        """Student's interval, within the measure's range.

        Percentiles would be off centre, since a resample holds fewer different bouts than the day.
        """
        margin = t_quantile(self.units - 1) * self.error(values)
        ends = np.clip([values[0] - margin, values[0] + margin], low, high)
        return Estimate(values[0], *ends)

    def share(self, counts: np.ndarray, totals: np.ndarray) -> Estimate:
        """Wilson's interval, which has a width also at 0 and 1, for the count that the bouts
        are worth."""
        shares = ratio(counts, totals)
        share, error = shares[0], self.error(shares)
        worth = np.fmin(totals[0], ratio(share * (1 - share), error**2))
        spread = np.where(np.isnan(error), np.nan, t_quantile(self.units - 1) ** 2 / worth)
        middle = (share + spread / 2) / (1 + spread)
        margin = np.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return Estimate(share, (middle - margin).clip(0), (middle + margin).clip(max=1))


@lru_cache(64)
def _weights(units: int) -> np.ndarray:
    drawn = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), RESAMPLES)
    return np.vstack([np.ones(units), drawn])


def t_quantile(degrees: float | np.ndarray) -> np.ndarray:
    """How many standard errors a 95% interval reaches to each side."""
    return stdtrit(degrees, 0.975)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """NaN where `below` is 0."""
    return above / np.where(below > 0, below, np.nan)
