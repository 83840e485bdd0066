"""A day's spectral peaks by recording and time, so that they serve whatever the boundaries are."""

import numpy as np
import pandas as pd

from songtrace.features.peaks import HOP_S, frame_counts

FILE_S = 1e6  # longer than any recording: a day's recordings lie this far apart on one clock
NEAR_S = 0.501 * HOP_S  # a time midway between two frames takes the earlier, however it is rounded


class DayFrames:
    def __init__(self, sounds: pd.DataFrame, peaks: np.ndarray) -> None:
        """`sounds` has the `file`, `onset_s` and `offset_s` that `peaks` were measured on."""
        self._files = pd.Index(sounds["file"].unique())
        counts = frame_counts((sounds["offset_s"] - sounds["onset_s"]).to_numpy())
        within = np.arange(len(peaks)) - (counts.cumsum() - counts).repeat(counts)
        times = self.onsets(sounds).repeat(counts) + within * HOP_S
        self._order = np.argsort(times, kind="stable")
        self._times, self._peaks = times[self._order], peaks

    def nearest(
        self, onsets: np.ndarray, durations_s: np.ndarray, at_s: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The frames nearest to each time from each of `onsets`: their peaks, and their own times.

        Shapes are (syllables, times, 2 PEAKS) and (syllables, times). A time beyond the syllable's
        end, or where no sound was found, has no peaks.
        """
        onsets, durations = onsets[:, None], durations_s[:, None]
        earliest = onsets + at_s - NEAR_S
        found = np.searchsorted(self._times, earliest).clip(0, len(self._times) - 1)
        times = self._times[found] - onsets
        present = (abs(times - at_s) <= NEAR_S) & (times < durations + HOP_S / 2)
        peaks = self._peaks[self._order[found]]
        peaks[~present] = 0
        return peaks, np.where(present, times, at_s)

    def onsets(self, sounds: pd.DataFrame) -> np.ndarray:
        """On the day's one clock."""
        codes, files = pd.factorize(sounds["file"])
        return FILE_S * self._files.get_indexer(files)[codes] + sounds["onset_s"].to_numpy()
