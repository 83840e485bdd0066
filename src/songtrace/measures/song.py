"""A day's sounds in the order in which the bird made them."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from songtrace.results.sequences import discarded

COLUMNS = ["file", "onset_s", "offset_s", "duration", "time", "kind", "bout", "phrase", "type"]
COLUMNS += ["type_source"]
UNTYPED = -1


@dataclass(frozen=True)
class Song:
    """Each array has an entry for each element: a syllable, or several that were joined."""

    names: list[str]
    type: np.ndarray  # index into `names`, or UNTYPED
    syllables: np.ndarray  # how many the element holds
    file: np.ndarray
    bout: np.ndarray  # 0 for a call
    phrase: np.ndarray
    onset_s: np.ndarray  # NaN for a table without times
    offset_s: np.ndarray
    duration_s: np.ndarray  # of its first syllable
    hour: np.ndarray  # of the day; NaN if unknown
    discarded: np.ndarray  # how many sounds were discarded before it on that day
    unit: np.ndarray  # what is resampled as one: a bout, with the calls that follow it

    @classmethod
    def of(cls, sounds: pd.DataFrame) -> Self:
        """From a day's rows with COLUMNS. A call in the midst of a bout is a cage mate's."""
        files = pd.factorize(sounds["file"])[0]
        order = np.lexsort((sounds["onset_s"], files))

        def ordered(column: pd.Series, kind: type) -> np.ndarray:
            return column.to_numpy(kind)[order]

        bout, onset_s = ordered(sounds["bout"], int), ordered(sounds["onset_s"], float)
        latest, coming = _filled(bout), _filled(bout[::-1])[::-1]
        amid = (bout == 0) & (latest == coming) & (latest > 0)
        own = ordered(sounds["kind"].isin(["song", "call"]), bool)
        codes, names = pd.factorize(sounds["type"], sort=True)
        untyped = int("" in names[:1])  # which sorts first
        # Without times there are no bouts, and each syllable stands for itself.
        opens = (bout > 0) & _changes(latest) | np.isnan(onset_s)
        every = cls(
            names=names.tolist()[untyped:],
            type=codes[order] - untyped,
            syllables=np.ones(len(sounds), int),
            file=files[order],
            bout=bout,
            phrase=ordered(sounds["phrase"], int),
            onset_s=onset_s,
            offset_s=ordered(sounds["offset_s"], float),
            duration_s=ordered(sounds["duration"], float) / 1000,
            hour=hours(sounds["time"])[order],
            discarded=np.cumsum(discarded(sounds)[order]),
            unit=np.cumsum(opens).clip(1) - 1,
        )
        return every.take(own & ~amid)

    def __len__(self) -> int:
        return len(self.type)

    def take(self, chosen: np.ndarray) -> Self:
        arrays = [field.name for field in fields(self) if field.name != "names"]
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})

    @cached_property
    def gap_s(self) -> np.ndarray:
        """The silence before each element; infinite at the start of a file."""
        return np.where(_changes(self.file), np.inf, self.onset_s - np.roll(self.offset_s, 1))

    @cached_property
    def adjoins(self) -> np.ndarray:
        """Whether it comes next in the same file, with no discarded sound between."""
        return np.isfinite(self.gap_s) & ~_changes(self.discarded)

    @cached_property
    def opens(self) -> np.ndarray:
        """Whether it is the first of a bout."""
        return (self.bout > 0) & _changes(self.bout)

    @cached_property
    def closes(self) -> np.ndarray:
        return (self.bout > 0) & np.roll(_changes(self.bout), -1)

    @cached_property
    def follows(self) -> np.ndarray:
        """Whether a transition leads to it: from one type to another, within a bout."""
        typed = self.type != UNTYPED
        return self.adjoins & (self.bout > 0) & ~self.opens & typed & np.roll(typed, 1)

    def runs(self) -> Self:
        """With each run of one type as one element."""
        return self._joined(~self.follows | _changes(self.type))

    def phrases(self) -> Self:
        """With each phrase as one element, of the type that takes up most of it."""
        from songtrace.conditions.phrases import phrase_types  # numba is slow to import

        names = np.array([*self.names, ""], object)[self.type]
        sounds = pd.DataFrame({"type": names, "onset_s": self.onset_s, "offset_s": self.offset_s})
        names = np.where(self.phrase > 0, phrase_types(sounds, self.phrase), names)
        typed = replace(self, type=pd.Index(self.names).get_indexer(pd.Index(names)))
        return typed._joined(_changes(self.phrase) | (self.phrase == 0))

    def _joined(self, begins: np.ndarray) -> Self:
        firsts = np.flatnonzero(begins)
        lasts = np.flatnonzero(np.roll(begins, -1))
        return replace(
            self.take(firsts),
            offset_s=self.offset_s[lasts],
            syllables=np.add.reduceat(self.syllables, firsts),
            discarded=np.cumsum(_changes(self.discarded)[firsts]),
        )


def hours(times: pd.Series) -> np.ndarray:
    """The time of day in hours, of the syllables' `time`."""
    moments = times.to_numpy("datetime64[ms]")
    return (moments - moments.astype("datetime64[D]")) / np.timedelta64(1, "h")


def _filled(numbers: np.ndarray) -> np.ndarray:
    """With each 0 replaced by the last other number before it."""
    return numbers[np.maximum.accumulate(np.arange(len(numbers)) * (numbers > 0))]


def _changes(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before. The first does."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes
