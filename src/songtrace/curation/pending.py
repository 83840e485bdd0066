"""Edits that are saved but not yet in the results, laid over them for showing at once.

Only the next run teaches, measures new boundaries, finds a split's parts and takes back what it had
applied before.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from songtrace.bird import Bird
from songtrace.curation.edits import NO_OPINION, ON_BOUNDARIES, ON_SYLLABLES, Action, Edit, Row
from songtrace.curation.places import Files, locate
from songtrace.curation.spans import SPAN, layout_of, redrawn
from songtrace.domain.syllable_id import recorded_ids
from songtrace.domain.type_name import JOINT

DECIDED = ["kind", "type", "type_source"]


def pending(bird: Bird, history: list[Edit]) -> list[Edit]:
    included = set(bird.contents.steps)
    return [edit for edit in history if edit.is_live and edit.step not in included]


def renamed(bird: Bird, frame: pd.DataFrame, history: list[Edit]) -> pd.Series:
    """The `type` of each row, which also has a `day`, after the edits of types; "" for noise."""
    types = frame["type"]
    for edit in pending(bird, history):
        if edit.action not in ON_SYLLABLES:
            types = _renamed(bird, types, frame["day"], edit)
    return types


def with_pending(bird: Bird, syllables: pd.DataFrame, history: list[Edit]) -> pd.DataFrame:
    """Some of `Bird.syllables`, with at least their places, `day`, `kind` and `type`."""
    table = syllables.reset_index(drop=True)
    if "type_source" not in table:
        table["type_source"] = "auto"
    edits = pending(bird, history)
    codes, files = pd.factorize(table["file"])
    searching = (edit for edit in edits if edit.action in (*ON_SYLLABLES, Action.SPLIT))
    named = files.get_indexer(list({row.file for edit in searching for row in edit.rows}))
    is_named = np.isin(codes, named)
    if not bird.audio or is_named.all() or not is_named.any():
        return _edited(bird, table, edits)
    # Finding syllables is slow, so the recordings that no edit names stay out of the search.
    parts = [table[rows].reset_index(drop=True) for rows in (is_named, ~is_named)]
    table = pd.concat([_edited(bird, part, edits) for part in parts])
    codes, found = pd.factorize(table["file"])
    return table.iloc[files.get_indexer(found)[codes].argsort(kind="stable")].reset_index(drop=True)


def _edited(bird: Bird, table: pd.DataFrame, edits: list[Edit]) -> pd.DataFrame:
    files = set(table["file"].unique().tolist())
    labels: list[Row] = []  # which wait, since many are found as fast as one
    for edit in edits:
        rows = [row for row in edit.rows if row.file in files]
        if edit.action in (Action.LABEL, Action.DELETE, Action.SPLIT):
            labels += rows
        elif edit.action not in ON_SYLLABLES:
            table, labels = _labelled(table, labels), []
            types = _renamed(bird, table["type"], table["day"], edit)
            table.loc[(types == "") & (table["type"] != ""), "kind"] = "noise"
            table["type"] = types
        elif rows:
            table, labels = _labelled(table, labels), []
            table = _labelled(_drawn(table, replace(edit, rows=rows)), rows)
    return _labelled(table, labels)


def _renamed(bird: Bird, types: pd.Series, days: pd.Series, edit: Edit) -> pd.Series:
    row, old = edit.rows[0], {row.type for row in edit.rows} - {""}
    if edit.action in (Action.LINK, Action.UNLINK):
        position = pd.Index(bird.days).get_indexer
        first, last = position([row.first_day or bird.days[0], row.last_day or bird.days[-1]])
        within = (first <= position(days)) & (position(days) <= last)
        return types.mask(types.isin(old) & within, row.name)
    if edit.action not in (Action.RENAME, Action.MERGE, Action.NOISE):
        return types
    new = dict.fromkeys(old, "" if edit.action == Action.NOISE else row.name)
    for name in set(types.unique().tolist()) - old:
        parts = name.split(JOINT)
        if old.intersection(parts):
            new[name] = JOINT.join(filter(None, dict.fromkeys(new.get(p, p) for p in parts)))
    codes, names = pd.factorize(types)
    return pd.Series(pd.array([new.get(n, n) for n in names], "str").take(codes), types.index)


def _drawn(table: pd.DataFrame, edit: Edit) -> pd.DataFrame:
    spans = edit.spans()
    if edit.action not in ON_BOUNDARIES or spans.empty:
        return table
    layout = redrawn(layout_of(table), spans)
    # A new sound has the day and the like of its file, and no measurements yet.
    is_new = layout["origin"] < 0
    first_in_file = table["file"].drop_duplicates().reset_index().set_index("file")["index"]
    sources = layout["origin"].mask(is_new, layout["file"].map(first_in_file))
    drawn = table.iloc[sources].reset_index(drop=True)
    drawn.loc[is_new, drawn.select_dtypes("floating").columns] = np.nan
    drawn.loc[is_new, DECIDED] = ["song", "", "auto"]
    drawn[SPAN] = layout[SPAN]
    if "id" in drawn:
        drawn["id"] = recorded_ids(drawn["file"], drawn["onset_s"])
    return drawn


def _labelled(table: pd.DataFrame, rows: list[Row]) -> pd.DataFrame:
    if not rows:
        return table
    positions = locate(rows, table, Files(table["file"].unique()))
    kinds, types, sources = (table[column].to_numpy(object, copy=True) for column in DECIDED)
    if done := {row.file for row in rows if row.action == Action.DONE}:
        left_out = table["file"].isin(done) & ~table.index.isin(positions) & (kinds != "playback")
        kinds[left_out], types[left_out], sources[left_out] = "noise", "", "person"
    for row, at in zip(rows, positions, strict=True):
        if at < 0:
            continue
        if row.action == Action.DELETE:
            kinds[at], types[at], sources[at] = "noise", "", "person"
        elif row.name == NO_OPINION:
            sources[at] = "auto"
        else:
            kinds[at] = "call" if kinds[at] == "call" else "song"
            if row.name:
                types[at], sources[at] = row.name, "person"
    decided = table.assign(kind=kinds, type=types, type_source=sources)
    return decided.astype(dict.fromkeys(DECIDED, "str"))
