"""Trace a bird's syllable types through its days."""

from pathlib import Path
from typing import Any

from songtrace import store
from songtrace.conditions.summary import read_conditions
from songtrace.nnc.day import is_steered
from songtrace.nnc.settings import NncSettings
from songtrace.repertoire.records import ClusteredDay
from songtrace.repertoire.settings import TrackingSettings
from songtrace.repertoire.trace import trace
from songtrace.scaling.settings import ScalingSettings
from songtrace.workflow import job


def main(
    syllables: list[Path],
    shapes: list[Path],
    clusters: list[Path],
    conditions: Path,
    days: list[dict[str, Any]],
    scaling: ScalingSettings,
    nnc: NncSettings,
    tracking: TrackingSettings,
    tracks: Path,
    links: Path,
    summary: Path,
    repertoire: Path,
) -> None:
    playback = read_conditions(conditions).playback

    def read_day(day: int) -> ClusteredDay:
        table = store.read_frame(syllables[day])
        if playback:
            table.loc[table["id"].isin(playback), "kind"] = "playback"
        return ClusteredDay(table, store.read_matrix(shapes[day]), store.read_frame(clusters[day]))

    numbers = {day["name"]: day["number"] for day in days}
    tracing = trace(numbers, read_day, tracking, is_steered(scaling, nnc))
    store.write_frame(tracing.tracks, tracks)
    store.write_frame(tracing.links, links)
    store.write_json({"reference_day": tracing.reference_day, "notices": tracing.notices}, summary)
    tracing.repertoire.save(repertoire)
    print(f"Traced {tracing.links['type'].nunique()} types from {tracing.reference_day}.")


if __name__ == "__main__":
    job.run(main, globals()["snakemake"])
