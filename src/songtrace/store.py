"""Reading and writing songtrace's own files. No reader ever meets a half-written one."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

if TYPE_CHECKING:
    import pandas as pd

PARTIAL = ".partial."  # before the name of a file that is being written
# Text that a spreadsheet would run. A lone sign and a plain number are harmless.
FORMULA = r"^'*\s*[=+\-@]\s*\S"
NUMBER = r"^[+\-][0-9.,]+([eE][+\-]?[0-9]+)?$"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` once the block has finished."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(PARTIAL + path.name)
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_json(value: Any, path: Path) -> None:
    write_text(as_json(value), path)


def as_json(value: Any) -> str:
    """Arrays and dataclasses may stand anywhere in `value`."""
    return json.dumps(
        value, default=lambda item: vars(item) if is_dataclass(item) else item.tolist()
    )


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_frame(frame: "pd.DataFrame", path: Path) -> None:
    with atomic(path) as scratch:
        pq.write_table(pa.Table.from_pandas(frame, preserve_index=False, nthreads=1), scratch)


def read_frame(path: Path, columns: list[str] | None = None) -> "pd.DataFrame":
    return pq.ParquetFile(path).read(columns, use_threads=False).to_pandas(use_threads=False)


def write_matrix(matrix: np.ndarray, path: Path) -> None:
    with atomic(path) as scratch, scratch.open("wb") as file:
        np.save(file, np.ascontiguousarray(matrix), allow_pickle=False)


def read_matrix(path: Path) -> np.ndarray:
    return np.load(path)


def write_csv(frames: "pd.DataFrame | Iterable[pd.DataFrame]", path: Path) -> None:
    """Write a result table, whole or in parts with equal columns. What is unknown stays empty.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    import pandas as pd
    from pyarrow import csv

    with atomic(path) as scratch, scratch.open("wb") as file:
        for frame in [frames] if isinstance(frames, pd.DataFrame) else frames:
            table = pa.Table.from_pandas(frame, preserve_index=False, nthreads=1)
            names = _inert(pa.array(table.column_names, pa.string())).fill_null("").to_pylist()
            table = pa.table([_inert(column) for column in table.columns], names)
            csv.write_csv(table, file, csv.WriteOptions(include_header=file.tell() == 0))


def read_csv(path: Path, text: Iterable[str] = ()) -> "pd.DataFrame":
    """Read a table of `write_csv` back. The columns in `text` stay text, and "" if empty."""
    import pandas as pd

    text = set(text)
    frame = pd.read_csv(path, dtype=dict.fromkeys(text, "str"), keep_default_na=False, na_values="")
    for name in text.intersection(frame.columns):
        frame[name] = unguarded(frame[name].fillna(""))
    return frame


def unguarded(cells: "pd.Series") -> "pd.Series":
    """Text without the apostrophes that `write_csv` put before formulas."""
    marked = cells.str.startswith("'")
    if not marked.any():
        return cells
    return cells.mask(marked & cells.str.contains(FORMULA), cells.str[1:])


def plain_cell(cell: str) -> str:
    """`unguarded`, for one cell."""
    return cell[1:] if cell.startswith("'") and re.search(FORMULA, cell) else cell


def _inert(column: Any) -> Any:
    import pyarrow.compute as pc

    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    column = column.cast(pa.string())
    runs = pc.match_substring_regex(column, FORMULA)
    if pc.any(runs).as_py():
        runs = pc.and_not(runs, pc.match_substring_regex(column, NUMBER))
        column = pc.if_else(runs, pc.binary_join_element_wise("'", column, ""), column)
    return pc.if_else(pc.equal(column, ""), None, column)
