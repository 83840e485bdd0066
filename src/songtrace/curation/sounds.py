"""All of a bird's sounds as one slim table, whose boundaries can be drawn anew."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from songtrace.curation.spans import SPAN
from songtrace.records import Catalog, Day
from songtrace.results.cache import digest
from songtrace.segmentation.bouts import group_bouts

KINDS = pd.CategoricalDtype(["song", "call", "noise", "playback"])
NOT_SUNG = ["noise", "playback"]
NEW = {"row": -1, "kind": "song", "bout": 0, "masked": False, "label": "", "type": ""}
NEW |= {"confidence": 0.0}


@dataclass(frozen=True)
class DayFiles:
    """What the earlier steps stored about one day, all in one folder."""

    day: Day
    folder: Path

    @property
    def syllables(self) -> Path:
        return self.folder / "syllables.parquet"

    @property
    def shapes(self) -> Path:
        return self.folder / "shape.npy"

    @property
    def clusters(self) -> Path:
        return self.folder / "clusters.parquet"

    @cached_property
    def digest(self) -> str:
        return digest(self.syllables.read_bytes())


@dataclass(frozen=True)
class Sounds:
    """`table` has a row for each sound, day after day.

    Its columns are `day` (a position in `days`), `row` (in that day's files, or -1 for a sound with
    new boundaries), `file`, `onset_s`, `offset_s`, `kind`, `bout`, `masked`, a table's own `label`,
    and the traced `type` with its `confidence`. A table's sounds also have their `source` and
    `source_row`.
    """

    days: list[DayFiles]
    table: pd.DataFrame

    @classmethod
    def load(
        cls, catalog: Catalog, syllables: list[Path], tracks: Path, playback: list[str]
    ) -> Self:
        """`playback` lists the ids of sounds that only a comparison of days showed to be played."""
        days = [
            DayFiles(day, path.parent) for day, path in zip(catalog.days, syllables, strict=True)
        ]
        columns = ["id", *SPAN, "kind", "bout", "masked", "label"]
        stored = [_read(files.syllables, columns) for files in days]
        sizes = [len(day) for day in stored]
        whole, traced = pa.concat_tables(stored), _read(tracks, ["id", "type", "confidence"])
        ids = whole["id"].cast(traced["id"].type)
        if not ids.equals(traced["id"]):
            traced = traced.take(pc.index_in(ids, traced["id"].combine_chunks()))
        table = whole.drop_columns("id").to_pandas(use_threads=False)
        table = table.join(traced.drop_columns("id").to_pandas(use_threads=False))
        table["day"] = np.repeat(np.arange(len(days), dtype=np.int32), sizes)
        table["row"] = np.concatenate([np.arange(size, dtype=np.int32) for size in sizes])
        table["kind"] = table["kind"].cat.set_categories(KINDS.categories)
        for column in ("label", "type"):
            known = sorted({"", *table[column].cat.categories})
            table[column] = table[column].cat.set_categories(known)
        if recorded := [each.file for files in days for each in files.day.recordings]:
            table["file"] = table["file"].cat.set_categories(recorded)
        if catalog.tables:
            rows = (files.folder / "rows.parquet" for files in days)
            origins = pa.concat_tables(_read(path, ["source", "source_row"]) for path in rows)
            table = table.join(origins.to_pandas(use_threads=False))
        if playback:
            played = pc.is_in(ids, pa.array(playback, ids.type)).to_numpy()
            table.loc[played, ["kind", "bout", "type"]] = ["playback", 0, ""]
        return cls(days, table)

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each day begins in the table, and where the last one ends."""
        return np.searchsorted(self.table["day"].to_numpy(), np.arange(len(self.days) + 1))

    def rows(self, day: int) -> slice:
        return slice(self.starts[day], self.starts[day + 1])

    def files_by_day(self) -> Iterator[tuple[str, str]]:
        """Each day with each of its files, or with "" if it has none."""
        for number, files in enumerate(self.days):
            for file in list(self.table["file"][self.rows(number)].unique()) or [""]:
                yield files.day.name, file

    def laid_out(self, layout: pd.DataFrame, bout_gap_s: float) -> Self:
        """The sounds of a `spans.redrawn` layout. Each is what its origin was."""
        if not layout["moved"].any() and len(layout) == len(self.table):
            return self
        blank = pd.DataFrame([NEW]).astype(self.table.dtypes[list(NEW)])
        table = pd.concat([self.table[list(NEW)], blank]).iloc[layout["origin"]]
        table = table.reset_index(drop=True).join(layout[SPAN])
        day_of_file = [
            number for number, files in enumerate(self.days) for _ in files.day.recordings
        ]
        table["day"] = np.array(day_of_file, np.int32)[table["file"].cat.codes]
        table.loc[layout["moved"], "row"] = -1
        sounds = replace(self, table=table)
        return sounds.regrouped(table["kind"], layout["moved"].to_numpy(), bout_gap_s)

    def regrouped(self, kinds: pd.Series, changed: np.ndarray, bout_gap_s: float) -> Self:
        """With these `kinds`, and bouts found again on the days that have a `changed` sound."""
        table = self.table
        codes, bouts = kinds.cat.codes.to_numpy(copy=True), table["bout"].to_numpy(copy=True)
        files, spans = table["file"].cat.codes.to_numpy(), table[SPAN[1:]].to_numpy()
        left_out = kinds.isin(NOT_SUNG).to_numpy()
        for day in np.unique(table["day"].to_numpy()[changed]):
            rows = self.rows(day)
            found, bouts[rows] = group_bouts(files[rows], spans[rows], left_out[rows], bout_gap_s)
            codes[rows] = np.where(left_out[rows], codes[rows], found == "call")
        kinds = pd.Categorical.from_codes(codes, dtype=KINDS)
        return replace(self, table=table.assign(kind=kinds, bout=bouts))


def _read(path: Path, columns: list[str]) -> pa.Table:
    repeating = [name for name in columns if name in ("file", "kind", "label", "type", "source")]
    return pq.ParquetFile(path, read_dictionary=repeating).read(columns, use_threads=False)
