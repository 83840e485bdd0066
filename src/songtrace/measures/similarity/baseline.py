"""A bird's song on each day, compared with its own before a manipulation.

No sound is ever compared with itself. A baseline day is compared with the other baseline days,
and what that gives is the floor: the change that days show when nothing has happened.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from songtrace.bird import Bird
from songtrace.domain.notice import Notice
from songtrace.measures.similarity.compare import compare
from songtrace.measures.similarity.model import ModelSong
from songtrace.measures.similarity.song import FEWEST, SAMPLE, Song
from songtrace.measures.similarity.tables import DECIMALS, day_table, type_table
from songtrace.measures.summary import Summary
from songtrace.scaling.distances import squared_distances

NO_BASELINE = "The bird has neither a `baseline` nor a `manipulation_date`."
TOO_LITTLE = "No change was measured, since the baseline has too little song to hold some back."
NO_AUDIO = "Similarity needs the recordings; the distance is in SAP's features."
NO_TYPES = "Similarity needs types, and the baseline has none."
METHODS = (
    "Change from the baseline ({first} to {last}) was the mean distance, in {space}, from each of "
    "up to {sample:,} song sounds a day to the nearest of {size:,} baseline sounds, less the same "
    "distance for {held_out}."
)
COLUMNS = ["day", "baseline", "change", "distance", "distance_floor", "similarity"]
COLUMNS += [
    "similarity_floor",
    "share_kept",
    "share_added",
    "sequence_similarity",
    "count",
    "reason",
]


@dataclass(frozen=True)
class Change:
    days: pd.DataFrame
    types: pd.DataFrame
    summary: Summary

    @classmethod
    def unmeasured(cls, reason: str) -> Self:
        notices = [] if reason == NO_BASELINE else [Notice("baseline", reason)]
        summary = Summary(reason=reason, notices=notices)
        return cls(pd.DataFrame(columns=COLUMNS), type_table({}, "baseline"), summary)


@dataclass(frozen=True)
class _Baseline:
    songs: dict[str, Song]  # of each baseline day, as it is compared
    parts: dict[str, Song]  # what it is compared with, by the day that must not be
    size: int  # of every reference, since a larger one has nearer neighbours
    held_out: str

    @classmethod
    def of(cls, songs: dict[str, Song]) -> Self | None:
        full = {day: song for day, song in songs.items() if len(song) >= FEWEST}
        counts = sorted(map(len, full.values()))
        if sum(counts[:-1]) >= min(sum(counts) / 4, SAMPLE) > 0:
            return cls(songs, full, min(sum(counts[:-1]), SAMPLE), "each baseline day left out")
        day = max(songs, key=lambda day: len(songs[day]))
        reference, rest = songs[day].halves() if full else (songs[day], songs[day])
        if min(len(reference), len(rest)) < FEWEST:
            return None
        return cls(songs | {day: rest}, {"": reference}, SAMPLE, "a held-out half of the baseline")

    def reference(self, without: str | None = None) -> Song:
        return Song.pooled([song for day, song in self.parts.items() if day != without], self.size)


def measure_change(bird: Bird, days: list[str]) -> Change:
    """`days` are those of the baseline."""
    if not days:
        return Change.unmeasured(NO_BASELINE)
    baseline = _Baseline.of({day: Song.of(bird, day) for day in days})
    if baseline is None:
        return Change.unmeasured(TOO_LITTLE)
    whole = baseline.reference()
    whole_model = ModelSong.of(whole) if bird.audio else None
    counts, distances, comparisons = {}, {}, {}
    for day in bird.days:
        song = baseline.songs[day] if day in days else Song.of(bird, day)
        counts[day] = len(song)
        if len(song) < FEWEST:
            continue
        reference, model = whole, whole_model
        if day in baseline.parts:
            reference = baseline.reference(without=day)
            model = ModelSong.of(reference) if bird.audio else None
        distances[day] = np.sqrt(
            squared_distances(song.points, reference.points).min(axis=1)
        ).mean()
        if model and model.types:
            comparisons[day] = compare(model, song, other_rig=False)
    table = day_table(counts, comparisons, NO_TYPES if bird.audio else NO_AUDIO)
    table = table.assign(baseline=table["day"].isin(days), distance=table["day"].map(distances))
    methods = METHODS.format(
        first=days[0],
        last=days[-1],
        space="spectrogram shape and duration" if bird.audio else "six of SAP's features",
        sample=SAMPLE,
        size=len(whole),
        held_out=baseline.held_out,
    )
    types = type_table(comparisons, "baseline").replace({"status": {"copied": "kept"}})
    return Change(_with_floors(table), types, Summary(methods))


def _with_floors(table: pd.DataFrame) -> pd.DataFrame:
    """A floor is the mean over the held-out sounds, so that a thin day counts for little."""
    held_out = table[table["baseline"]]
    values, counts = held_out[["distance", "similarity"]].astype(float), held_out["count"]
    floors = values.mul(counts, axis=0).sum() / values.notna().mul(counts, axis=0).sum()
    table = table.assign(distance_floor=floors["distance"], similarity_floor=floors["similarity"])
    table = table.assign(distance=table["distance"].astype(float), share_kept=table["share_copied"])
    return table.assign(change=table["distance"] - floors["distance"])[COLUMNS].round(DECIMALS)
