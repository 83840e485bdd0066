"""The form of the measures' tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

Row = dict[str, object]

TEXT = ["day", "type", "from_type", "to_type", "motif", "introductory_types", "reason"]
COUNTS = ["transitions", "count", "runs", "longest", "bouts", "motifs", "hour", "renditions"]


def rows_of(columns: Mapping[str, Any]) -> list[Row]:
    """From columns of equal length."""
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def table_of(rows: Iterable[Row], columns: list[str]) -> pd.DataFrame:
    """Those columns in that order, whether measured or not, and each always of the same type."""
    rows, table = list(rows), {}
    for name in columns:
        if name in TEXT:
            table[name] = pd.array([row.get(name) or "" for row in rows], "str")
        else:
            values = np.array([row.get(name) for row in rows], float)
            table[name] = pd.array(values, "Int64") if name in COUNTS else values.astype(np.float32)
    return pd.DataFrame(table)
