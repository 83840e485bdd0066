"""What the model is given of one day."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from songtrace.repertoire.place import PAUSE, gap_bins
from songtrace.scaling.fixed import Space, repertoire_space
from songtrace.scaling.sampling import sample_rows, thinned

SAMPLE, STRETCH = 3000, 50  # the syllables that a day is fitted to, and how many follow each other
FROM_EACH_MODE = 30  # at least, so that the sample shows a rare type
COPY = -1  # the mode of a near-copy of another sound, which no fit counts
MOST_MODES = 60  # as a fixed threshold may give thousands


@dataclass(frozen=True)
class Sounds:
    """The bird's own sounds, or a sample of them, in time order."""

    space: Space
    total: int  # of the whole day
    rows: np.ndarray  # (n,) in the day's table, which also holds noise and playback
    points: np.ndarray  # (n, columns); a row of NaN where the sound is masked or unknown
    log_durations: np.ndarray  # (n,)
    gaps: np.ndarray  # (n,) the bin of the gap before each
    in_song: np.ndarray  # (n,) false for a call
    modes: np.ndarray  # (n,) of the day's density, from 1 by size; 0 for none, or COPY

    @classmethod
    def of(cls, syllables: pd.DataFrame, shape: np.ndarray, modes: np.ndarray) -> Self:
        """From a day's table, and the shape (no columns without audio) and mode of each row."""
        in_song = (syllables["kind"] == "song").to_numpy()
        rows = np.flatnonzero(in_song | (syllables["kind"] == "call").to_numpy())
        own = syllables.iloc[rows]
        space, points = repertoire_space(own, shape[rows])
        points[own["masked"].to_numpy(bool)] = np.nan
        log_durations = np.log(own["duration"].to_numpy(np.float32).clip(1))
        gaps_s = own["onset_s"].to_numpy() - np.roll(own["offset_s"].to_numpy(), 1)
        gaps_s[np.diff(pd.factorize(own["file"])[0], prepend=-2) != 0] = np.inf
        kept = np.where(modes[rows] <= MOST_MODES, modes[rows], 0)
        gaps = gap_bins(gaps_s)
        return cls(space, len(rows), rows, points, log_durations, gaps, in_song[rows], kept)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def heard(self) -> np.ndarray:
        """Whether each one's sound is known."""
        return np.isfinite(self.points).any(axis=1)

    def sample(self) -> Self:
        """Enough to fit the day to. Where sounds are left out, the sample has a pause."""
        counted = np.flatnonzero(self.modes != COPY)
        modes, sizes = np.unique(self.modes[counted], return_counts=True)
        rare = modes[sizes * SAMPLE < FROM_EACH_MODE * len(counted)]
        extra = [thinned(np.flatnonzero(self.modes == mode), FROM_EACH_MODE) for mode in rare]
        usual = counted[sample_rows(len(counted), SAMPLE, STRETCH)]
        chosen = np.unique(np.concatenate([usual, *extra]))
        follows = np.diff(chosen, prepend=-2) == 1
        return replace(
            self,
            rows=self.rows[chosen],
            points=self.points[chosen],
            log_durations=self.log_durations[chosen],
            gaps=np.where(follows, self.gaps[chosen], PAUSE),
            in_song=self.in_song[chosen],
            modes=self.modes[chosen],
        )
