"""The folder `data` among a bird's results, which `Bird` reads: its files, and their index."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from songtrace import store

DATA = "data"
CONTENTS, CATALOG = "contents.json", "catalog.json"
MARKS, LINKS, METADATA, CORRECTIONS = (
    f"{name}.parquet" for name in ("marks", "links", "metadata", "corrections")
)


@dataclass(frozen=True)
class StoredDay:
    """A day's measurements are kept apart from its types, which a correction alone rewrites."""

    name: str
    number: float  # its place in time, in days
    age_days: int | None
    key: str  # its name among files
    measured: str  # a digest of its sounds' boundaries, features and shapes
    digest: str  # changes whenever anything about its syllables does

    @property
    def measured_file(self) -> str:
        return f"days/{self.key}.measured.parquet"

    @property
    def types_file(self) -> str:
        return f"days/{self.key}.types.parquet"

    @property
    def shapes_file(self) -> str:
        """Only of the sounds that were measured again."""
        return f"days/{self.key}.shapes.npy"


@dataclass(frozen=True)
class ExpectedError:
    """Of the taught types, on annotated files that were left out of the fit."""

    share: float
    syllables: int
    files: int


@dataclass(frozen=True)
class Contents:
    name: str
    audio: bool
    species: str
    reference_day: str
    days: list[StoredDay]  # in time order
    parts: dict[str, list[str]]  # the types that each prototype divides into
    steps: list[str]  # of edits.csv, which these results include
    annotated_files: int
    corrections_applied: int
    expected_error: ExpectedError | None

    @classmethod
    def load(cls, path: Path) -> Self:
        fields = store.read_json(path)
        fields["days"] = [StoredDay(**day) for day in fields["days"]]
        fields["expected_error"] = (error := fields["expected_error"]) and ExpectedError(**error)
        return cls(**fields)
