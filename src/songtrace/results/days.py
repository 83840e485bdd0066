"""What is said of a whole day."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from songtrace import store
from songtrace.conditions.feedback import hit_rate
from songtrace.records import Skipped
from songtrace.results.contents import Contents
from songtrace.results.syllables import SOURCES

CLUSTERING = ["nnc_threshold", "clusters", "unclustered"]
COLUMNS = [
    "day",
    "day_number",
    "age_days",
    "files",
    "seconds",
    "syllables",
    "noise",
    "threshold_db",
]
COLUMNS += [*CLUSTERING, "typed", "playback", "masked", "feedback", "catch", "hit_rate"]
TYPES = {"day_number": "float64", "age_days": "Int64", "files": "Int64"} | dict.fromkeys(
    ["seconds", "threshold_db", "nnc_threshold", "unclustered", "typed", "hit_rate"], "float32"
)


@dataclass(frozen=True)
class Reading:
    """How much of a day could be read, from the summary of its feature extraction."""

    files: int | None
    seconds: float | None
    threshold_db: float | None
    skipped: list[Skipped]

    @classmethod
    def load(cls, path: Path) -> Self:
        facts = store.read_json(path)
        skipped = [Skipped(**row) for row in facts["skipped"]]
        return cls(facts["files"], facts["seconds"], facts["threshold_db"], skipped)


def counts_of(sounds: pd.DataFrame) -> dict[str, float]:
    """One row, for a day's sounds."""

    columns = {name: sounds[name].array for name in ("kind", "type", "type_source", "trigger")}

    def are(column: str, value: str) -> np.ndarray:
        return columns[column] == value

    is_song, is_typed = are("kind", "song"), ~are("type", "")
    own = is_song | are("kind", "call")
    counts = {kind: are("kind", kind).sum() for kind in ("song", "noise", "playback")}
    counts |= {source: are("type_source", source)[own].sum() for source in SOURCES}
    counts |= {trigger: are("trigger", trigger)[own].sum() for trigger in ("feedback", "catch")}
    counts |= {"syllables": own.sum(), "masked": sounds["masked"].to_numpy()[own].sum()}
    counts["typed_song"] = is_typed[is_song].sum()
    counts["typed"] = is_typed[own].mean() if own.any() else np.nan
    counts["hit_rate"] = hit_rate(sounds[own]) if counts["feedback"] or counts["catch"] else np.nan
    return counts


def day_table(
    contents: Contents, counts: pd.DataFrame, readings: list[Reading], clusterings: list[Path]
) -> pd.DataFrame:
    """days.csv, given each day's `counts_of` and the summary of its clustering."""
    days = pd.DataFrame(contents.days).rename(columns={"name": "day", "number": "day_number"})
    nnc = pd.DataFrame(map(store.read_json, clusterings)).rename(
        columns={"threshold": "nnc_threshold"}
    )
    table = pd.concat([days, counts, pd.DataFrame(map(vars, readings)), nnc[CLUSTERING]], axis=1)
    table = table[COLUMNS].astype(TYPES)
    if table["hit_rate"].notna().any():  # then a day without hits is one on which all escaped
        table.loc[table["hit_rate"].isna() & (table["syllables"] > 0), "hit_rate"] = 0
    return table if contents.audio else table.assign(seconds=np.float32(np.nan))


def skipped_table(skipped: list[Skipped]) -> pd.DataFrame:
    kinds = {"file": "str", "source_row": "Int64", "reason": "str"}
    return pd.DataFrame(map(vars, skipped), columns=list(kinds)).astype(kinds)


def why_empty(readings: list[Reading], skipped: list[Skipped], has_sounds: bool) -> str:
    """For a bird without one syllable."""
    skipped = skipped + [row for reading in readings for row in reading.skipped]
    if skipped and not any(reading.seconds for reading in readings):
        reason = Counter(row.reason for row in skipped).most_common(1)[0][0]
        file = next(row.file for row in skipped if row.reason == reason)
        return f"None of the recordings could be used. For example, {file}: {reason}"
    files = sum(reading.files or 0 for reading in readings)
    return (
        f"Found {'only noise' if has_sounds else 'no sound'} in {files} recording(s). If they hold "
        "song, look at `songtrace check`, and set input.channel or segmentation.threshold_db."
    )
