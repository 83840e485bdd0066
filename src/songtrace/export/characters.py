"""The single characters that stand for longer names in .not.mat files.

Their key lies among a bird's edits and only grows, so a file can come back long after its export.
"""

from collections.abc import Collection
from itertools import chain
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import pandas as pd

from songtrace import store
from songtrace.errors import InputError

KEY = "notmat_labels.csv"
IDEOGRAPHS = range(0x4E00, 0xA000)


def read_key(edits: Path) -> dict[str, str]:
    """The type that each spare character stands for."""
    if not (edits / KEY).exists():
        return {}
    from songtrace.inputs.tables import read_table

    key = read_table(edits / KEY, text=True).rename(columns=str.casefold)
    if not {"label", "type"} <= set(key):
        raise InputError(f"{edits / KEY} needs the columns label and type.")
    return dict(zip(store.unguarded(key["label"]), store.unguarded(key["type"]), strict=True))


def characters_for(types: Collection[str], labels: Collection[str], edits: Path) -> dict[str, str]:
    """A character for each type: its own name if that is one, or else one that no label uses."""
    key = read_key(edits)
    own = {name for name in types if len(name) == 1 and not name.isspace() and name not in key}
    letters = chain(ascii_uppercase, digits, ascii_lowercase[::-1], map(chr, IDEOGRAPHS))
    taken = {*types, *labels, *key}
    spare = (letter for letter in letters if letter not in taken)
    if new := [name for name in types if name not in own and name not in key.values()]:
        key |= zip(spare, new, strict=False)
        write_key(key, edits)
    characters = {name: letter for letter, name in key.items()}
    return {name: name if name in own else characters[name] for name in types}


def write_key(key: dict[str, str], folder: Path) -> None:
    store.write_csv(pd.DataFrame({"label": key.keys(), "type": key.values()}), folder / KEY)
