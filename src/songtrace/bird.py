"""The one way to a bird's results: for notebooks, measures, the report and the review."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from songtrace import store
from songtrace.domain.notice import Notice
from songtrace.errors import InputError
from songtrace.records import Catalog, Recording
from songtrace.results.contents import (
    CATALOG,
    CONTENTS,
    CORRECTIONS,
    DATA,
    MARKS,
    METADATA,
    Contents,
    StoredDay,
)
from songtrace.results.metadata import KEYS
from songtrace.results.summary import SUMMARY, Summary
from songtrace.results.syllables import INTERNAL, PUBLIC

FREQUENCIES = "ff.parquet"
TEXT = ["type", "day", "kind", "parent_type", "parent_day", "emergence_day", "event", "reason",
        "from_type", "to_type", "sequence", "tutor_type", "baseline_type",
        "status", "example", "method", "note", "file", "code", "message",
        "id", "label", "type_source", "trigger", "source", "time"]  # fmt: skip


class Bird:
    """A bird's final syllables and tables. Nothing is read until it is asked for."""

    def __init__(self, folder: Path, contents: Contents) -> None:
        self.folder, self.contents = folder, contents
        self.name = contents.name
        self.species = contents.species
        self.reference_day = contents.reference_day
        self.audio = contents.audio  # False for a bird that came as a table
        self.parts = contents.parts  # of each prototype
        self.days = [day.name for day in contents.days]  # in time order

    @classmethod
    def open(cls, folder: str | Path) -> Self:
        """The results in a folder such as `results/birds/G402`."""
        folder = Path(folder).expanduser().absolute()
        if not (folder / DATA / CONTENTS).is_file():
            raise InputError(
                f"{folder} holds no bird's results, or those of an older version. Give a folder "
                "such as results/birds/<bird>, after `songtrace run` has brought it up to date."
            )
        return cls(folder, Contents.load(folder / DATA / CONTENTS))

    def table(self, name: str, text: Sequence[str] = ()) -> pd.DataFrame:
        """A result table, such as `days`. Names stay text, as do the columns in `text`."""
        words = {*TEXT, *text}
        table = store.read_csv(self.folder / f"{name}.csv", words)
        numbers = {column: float for column in table if column not in words}
        return table if len(table) else table.astype(numbers)

    @cached_property
    def types(self) -> pd.DataFrame:
        return self.table("types")

    @cached_property
    def lineage(self) -> pd.DataFrame:
        return self.table("lineage")

    @cached_property
    def summary(self) -> Summary:
        return Summary.load(self.folder / SUMMARY)

    @cached_property
    def notices(self) -> list[Notice]:
        """What needs a look, worst first."""
        from songtrace.workflow.notices import read

        return read(self.folder / "notices.csv")

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog.load(self.folder / DATA / CATALOG)

    @cached_property
    def marks(self) -> pd.DataFrame:
        """The `file`, `onset_s`, `offset_s` and `label` of all marks in annotation files."""
        return store.read_frame(self.folder / DATA / MARKS)

    @cached_property
    def corrections(self) -> pd.DataFrame:
        """The rows of the corrections files that were applied, as text."""
        return store.read_frame(self.folder / DATA / CORRECTIONS)

    @cached_property
    def metadata(self) -> pd.DataFrame:
        """The user's own columns, by `day` and `file`."""
        return store.read_frame(self.folder / DATA / METADATA)

    def day(self, name: str) -> StoredDay:
        return self.contents.days[self.days.index(name)]

    def recording(self, file: str) -> Recording:
        return self._recordings[file][1]

    def day_of(self, file: str) -> str:
        """The day of a recording."""
        return self._recordings[file][0]

    def syllables(
        self, columns: Sequence[str] | None = None, day: str | None = None, file: str | None = None
    ) -> pd.DataFrame:
        """The sounds of the bird, or of a day or recording, with noise and playback among them."""
        if file is not None and self.audio:
            day = self.day_of(file)
        days = self.contents.days if day is None else [self.day(day)]
        tables = [self.arrow(columns, stored.name, file) for stored in days]
        whole = pa.concat_tables(tables, promote_options="permissive")
        return whole.to_pandas(use_threads=False, types_mapper={pa.int64(): pd.Int64Dtype()}.get)

    def arrow(self, columns: Sequence[str] | None, day: str, file: str | None = None) -> pa.Table:
        """As `syllables`, but in Arrow's form."""
        stored, facts = self.day(day), self._facts
        wanted = list(dict.fromkeys([*PUBLIC, *INTERNAL, *facts] if columns is None else columns))
        needed = {*wanted, *(["id"] if "ff_hz" in wanted else [])}
        needed |= {"file"} if file is not None or needed.intersection(facts) else set()
        found: dict[str, pa.Array | pa.ChunkedArray] = {}
        for name in (stored.types_file, stored.measured_file):
            with pq.ParquetFile(self.folder / DATA / name) as source:
                here = needed.intersection(source.schema.names).difference(found)
                table, rows = source.read(list(here), use_threads=False), source.metadata.num_rows
            found |= zip(table.column_names, table.columns, strict=True)
        constants = {"day": pa.scalar(day), "age_days": pa.scalar(stored.age_days, pa.int64())}
        found |= {name: pa.repeat(constants[name], rows) for name in needed.intersection(constants)}
        if "ff_hz" in wanted:
            found |= _joined(found["id"], self.frequencies(day), "id")
        if needed.intersection(facts):
            today = self.metadata.loc[self.metadata["day"] == day, ["file", *facts]]
            found |= _joined(
                found["file"], pa.Table.from_pandas(today, preserve_index=False), "file"
            )
        table = pa.table({name: found[name] for name in wanted})
        return table if file is None else table.filter(pc.equal(found["file"], file))

    def shapes(self, day: str) -> np.ndarray:
        """The shape of each row of `syllables(day=day)`; a table's syllables have no columns."""
        stored, sounds = self.day(day), self.arrow(["id", "remeasured"], day)
        folder = self._work / "days" / stored.key
        shapes = store.read_matrix(folder / "shape.npy")
        ids = pq.ParquetFile(folder / "syllables.parquet").read(["id"], use_threads=False)["id"]
        if not ids.equals(sounds["id"]):  # people drew boundaries, or a later run was cut short
            rows = pc.index_in(sounds["id"], ids.combine_chunks()).fill_null(-1).to_numpy()
            shapes = np.vstack([shapes, np.full((1, shapes.shape[1]), np.nan, np.float32)])[rows]
        if (remeasured := sounds["remeasured"].to_numpy()).any():
            shapes[remeasured] = store.read_matrix(self.folder / DATA / stored.shapes_file)
        return shapes

    def frequencies(self, day: str) -> pa.Table:
        """The `id` and `ff_hz` of the syllables that have one; none before they are measured."""
        if not (path := self.folder / FREQUENCIES).exists():
            return pa.schema({"id": pa.string(), "ff_hz": pa.float32()}).empty_table()
        return pq.read_table(
            path, columns=["id", "ff_hz"], filters=[("day", "=", day)], use_threads=False
        )

    @cached_property
    def _facts(self) -> list[str]:
        return [name for name in self.metadata if name not in KEYS]

    @cached_property
    def _work(self) -> Path:
        """Shapes are too large to be kept twice, so they stay where they were measured."""
        places = (parent / "work" / "birds" / self.name for parent in self.folder.parents)
        if found := next(filter(Path.is_dir, places), None):
            return found
        raise InputError(
            f"The shapes of {self.name} are gone. `songtrace run` measures them again."
        )

    @cached_property
    def _recordings(self) -> dict[str, tuple[str, Recording]]:
        return {each.file: (day.name, each) for day in self.catalog.days for each in day.recordings}


def _joined(keys: pa.ChunkedArray, table: pa.Table, key: str) -> dict[str, pa.ChunkedArray]:
    """The table's other columns, for each of the `keys`."""
    rows = pc.index_in(keys, table[key].cast(keys.type).combine_chunks())
    return {name: table[name].take(rows) for name in table.column_names if name != key}
