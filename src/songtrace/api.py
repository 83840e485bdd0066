"""songtrace for notebooks: whole runs, their results, and the same steps in memory.

`settings` takes the keys of `--set`, as in `{"nnc.threshold": 0.015}`.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from songtrace import store
from songtrace.config.reading import put
from songtrace.config.resolve import plain, typed
from songtrace.config.schema import Config
from songtrace.errors import InputError
from songtrace.features.recordings import measure_day
from songtrace.features.table import syllable_table
from songtrace.inputs.catalog import catalog
from songtrace.inputs.tables import read_table
from songtrace.metrics import table as tables
from songtrace.nnc.day import cluster_day, is_steered
from songtrace.records import Skipped
from songtrace.repertoire import trace as tracking
from songtrace.repertoire.records import ClusteredDay
from songtrace.repertoire.stored import Repertoire
from songtrace.scaling.space import day_space

Settings = dict[str, Any] | None
TEXT_COLUMNS = "file source day label type parent_type parent_day from_type to_type emergence_day"
TEXT_COLUMNS += " sequence reason"


@dataclass(frozen=True)
class Sounds:
    """One day of one bird."""

    day: str
    number: float  # its place in time, in days
    syllables: pd.DataFrame  # place, kind, bout and SAP's features
    shape: np.ndarray  # (syllables, terms of its spectrogram); no columns for a SAP table


@dataclass(frozen=True)
class Measured:
    days: list[Sounds]
    skipped: list[Skipped]


@dataclass(frozen=True)
class Traced:
    syllables: pd.DataFrame  # of all days, with `day`, `cluster`, `type` and `confidence`
    lineage: pd.DataFrame
    repertoire: Repertoire


def run(
    *birds: str | Path,
    output: str | Path = "results",
    configfile: str | Path | None = None,
    settings: Settings = None,
) -> None:
    """`songtrace run`, in a process of its own. Raises InputError with what failed."""
    line = [sys.executable, "-m", "songtrace", "run", *map(str, birds), f"--output={output}"]
    line += [f"--configfile={configfile}"] if configfile else []
    for key, value in (settings or {}).items():
        line.append(f"--set={key}={json.dumps(plain(value), ensure_ascii=False)}")
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    print(done.stdout, end="")
    if done.returncode:
        raise InputError(done.stderr.partition("Error: ")[2].strip() or done.stderr)


def load(folder: str | Path, table: str = "syllables") -> pd.DataFrame:
    """A result table from a bird's folder. Names stay text, even `NA` or `0`."""
    return store.read_csv(Path(folder, f"{table}.csv"), TEXT_COLUMNS.split())


def measure(*paths: str | Path, settings: Settings = None, threads: int = 1) -> Measured:
    """Find one bird's days in its recordings or SAP tables, and measure each day's sounds."""
    config = _config(settings)
    found, rows = catalog([Path(path) for path in paths], config.input, None)
    result = Measured([], list(found.skipped))
    for position, day in enumerate(found.days):
        if rows:
            noise = np.zeros(len(rows[position]), bool)
            table = syllable_table(rows[position], noise, config.segmentation.bout_gap_ms, day.name)
            shape = np.empty((len(table), 0), np.float32)
        else:
            segmentation = config.segmentation.for_day(day.name)
            with _as_in_a_job():
                heard = measure_day(day.recordings, segmentation, config.features, threads)
            table, shape = heard.syllables, heard.shape
            result.skipped.extend(heard.skipped)
        result.days.append(Sounds(day.name, day.number, table, shape))
    return result


def cluster(day: Sounds, settings: Settings = None) -> pd.DataFrame:
    """Scale one day and find its types: each sound's `cluster` (0 for none) and `confidence`."""
    return _clustered(day, _config(settings)).clusters[["cluster", "confidence"]]


def trace(days: Sequence[Sounds], settings: Settings = None) -> Traced:
    """Cluster each day, and trace the reference day's types through the others."""
    config = _config(settings)
    data = [_clustered(day, config) for day in days]
    steered = is_steered(config.scaling, config.nnc)
    numbers = {day.day: day.number for day in days}
    with _as_in_a_job():
        tracing = tracking.trace(numbers, data.__getitem__, config.tracking, steered)
    parts = [
        each.syllables.assign(day=name, cluster=each.clusters["cluster"].to_numpy())
        for name, each in zip(numbers, data, strict=True)
    ]
    table = pd.concat(parts, ignore_index=True).join(tracing.tracks[["type", "confidence"]])
    return Traced(table, tracing.links, tracing.repertoire)


def cluster_table(
    table: pd.DataFrame | str | Path, k: int, settings: Settings = None
) -> tables.ClusteredTable:
    """`songtrace cluster` in memory: its `labels`, `metrics` and `summary`."""
    config = _config((settings or {}) | {"ca.k": k})
    frame = table if isinstance(table, pd.DataFrame) else read_table(Path(table))
    with _as_in_a_job():
        return tables.cluster_table(frame, config.ca, config.metrics)


def _clustered(day: Sounds, config: Config) -> ClusteredDay:
    with _as_in_a_job():
        scaled = day_space(day.syllables, day.shape, config.scaling)
        found, _ = cluster_day(day.syllables, day.shape, scaled, config.scaling, config.nnc)
    return ClusteredDay(day.syllables, day.shape, found)


def _as_in_a_job() -> threadpool_limits:
    """Matrix products on one thread round as they do in a run, and ours are too small to split."""
    return threadpool_limits(1)


def _config(settings: Settings) -> Config:
    config: dict[str, Any] = {}
    for key, value in (settings or {}).items():
        put(config, key, plain(value))
    return typed(config)
