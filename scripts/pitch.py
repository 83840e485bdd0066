"""Measure the fundamental frequency of each rendition of a bird's harmonic types."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from songtrace import store
from songtrace.bird import Bird
from songtrace.errors import InputError
from songtrace.measures.baseline_days import baseline_days
from songtrace.measures.pitch.day import COLUMNS, PitchDay
from songtrace.measures.pitch.frames import DayFrames
from songtrace.measures.pitch.meter import choose_meters
from songtrace.measures.pitch.summary import NO_AUDIO, summarise
from songtrace.measures.pitch.table import measure_day, pitch_table
from songtrace.measures.settings import PitchSettings
from songtrace.measures.summary import Summary
from songtrace.workflow import job

RENDITIONS = pa.schema({"day": pa.string(), "id": pa.string(), "ff_hz": pa.float32()})


def main(
    data: Path,
    sounds: list[Path],
    peaks: list[Path],
    pitch: dict[str, dict[str, float | None]],
    baseline: list[str] | None,
    manipulation_date: str | None,
    table: Path,
    renditions: Path,
    summary: Path,
) -> None:
    bird = Bird.open(data.parent)
    settings = {name: PitchSettings(**fields) for name, fields in pitch.items()}
    try:
        before = baseline_days(bird.catalog.days, baseline, manipulation_date) or None
    except InputError:  # the comparison with the baseline gives the notice
        before = []

    @lru_cache(1)  # for a bird of one day
    def read_day(name: str) -> PitchDay:
        place = bird.days.index(name)
        frames = partial(read_frames, sounds[place], peaks[place])
        return PitchDay(name, bird.syllables(COLUMNS, day=name), frames)

    def read(names: list[str]) -> Iterator[PitchDay]:
        return map(read_day, names if bird.audio else [])

    # Points are chosen on the song before any manipulation, or else on the adult's.
    anchor = bird.day(before[-1] if before else bird.reference_day).number
    order = sorted(
        bird.contents.days, key=lambda day: (day.number > anchor, abs(day.number - anchor))
    )
    meters = choose_meters(read([day.name for day in order]), settings)
    rows = []
    with store.atomic(renditions) as scratch, pq.ParquetWriter(scratch, RENDITIONS) as writer:
        for day in read(bird.days):
            day_rows, ff = measure_day(day, meters)
            rows += day_rows
            if (known := np.isfinite(ff)).any():
                ids = pa.array(day.syllables["id"]).filter(known)
                columns = [pa.repeat(day.name, len(ids)), ids, ff[known]]
                writer.write_table(pa.table(columns, schema=RENDITIONS))
    result = pitch_table(rows, before)
    store.write_csv(result, table)
    about = (
        summarise(result, settings, before is not None) if bird.audio else Summary(reason=NO_AUDIO)
    )
    store.write_json(about, summary)
    print(f"Measured {len(meters)} types: {', '.join(meters)}")


def read_frames(sounds: Path, peaks: Path) -> DayFrames:
    spans = store.read_frame(sounds, ["file", "onset_s", "offset_s"])
    return DayFrames(spans, store.read_matrix(peaks))


if __name__ == "__main__":
    job.run(main, globals()["snakemake"])
