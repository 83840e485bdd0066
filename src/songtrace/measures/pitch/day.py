"""What the FF is measured on: a day's final syllables, and the peaks of its sounds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from songtrace.measures.pitch.frames import DayFrames

COLUMNS = ["id", "file", "onset_s", "offset_s", "bout", "type", "masked", "trigger"]


@dataclass(frozen=True)
class Renditions:
    """Arrays rather than a table, which would take longer to select from than to measure."""

    row: np.ndarray  # among the day's syllables
    duration_s: np.ndarray
    interval_s: np.ndarray  # to the next onset in the bout; NaN if there is none
    masked: np.ndarray
    catch: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def __len__(self) -> int:
        return len(self.row)


class PitchDay:
    def __init__(self, name: str, syllables: pd.DataFrame, read: Callable[[], DayFrames]) -> None:
        """`syllables` has the COLUMNS. The frames are read only if they are needed."""
        self.name, self.syllables, self._read = name, syllables, read

    @cached_property
    def by_type(self) -> dict[str, Renditions]:
        onsets, offsets = (
            self.syllables["onset_s"].to_numpy(),
            self.syllables["offset_s"].to_numpy(),
        )
        everything = Renditions(
            np.arange(len(onsets)),
            offsets - onsets,
            _intervals_s(onsets, self.syllables["bout"].to_numpy()),
            self.syllables["masked"].to_numpy(bool),
            _catch_trials(self.syllables),
        )
        codes, names = pd.factorize(self.syllables["type"], sort=True)
        rows = {name: np.flatnonzero(codes == code) for code, name in enumerate(names.tolist())}
        return {name: everything[own] for name, own in rows.items() if name}

    def nearest(self, renditions: Renditions, at_s: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """See `DayFrames.nearest`."""
        return self._frames.nearest(self._onsets[renditions.row], renditions.duration_s, at_s)

    @cached_property
    def _frames(self) -> DayFrames:
        return self._read()

    @cached_property
    def _onsets(self) -> np.ndarray:
        return self._frames.onsets(self.syllables)


def _intervals_s(onsets_s: np.ndarray, bouts: np.ndarray) -> np.ndarray:
    song = np.flatnonzero(bouts > 0)
    intervals = np.full(len(bouts), np.nan)
    intervals[song[:-1]] = np.where(np.diff(bouts[song]) == 0, np.diff(onsets_s[song]), np.nan)
    return intervals


def _catch_trials(syllables: pd.DataFrame) -> np.ndarray:
    """Where feedback was withheld: on that rendition, or throughout its recording.

    A rig logs only renditions that would have been hit, which alone would be a biased sample.
    """
    caught = (syllables["trigger"] == "catch").to_numpy()
    if not caught.any():
        return caught
    files, hit = pd.factorize(syllables["file"])[0], (syllables["trigger"] == "feedback").to_numpy()
    return caught | (np.isin(files, files[caught]) & ~np.isin(files, files[hit]))
