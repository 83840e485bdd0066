"""A median that is quick enough to take thousands of times."""

from typing import Any

import numpy as np


def median(values: np.ndarray) -> Any:
    """Of the known values along the first axis. Where there are none it is NaN, and silently so."""
    if not len(values):
        return np.full(values.shape[1:], np.nan, np.float32)[()]
    ordered = np.sort(values, axis=0)
    if np.isfinite(ordered[-1]).all():
        return (ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2
    known = np.isfinite(values).sum(axis=0, keepdims=True)
    middles = np.concatenate([known - 1, known]) // 2
    return np.take_along_axis(ordered, middles, axis=0).mean(axis=0)
