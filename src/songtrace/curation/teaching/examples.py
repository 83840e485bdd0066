"""Which of people's labels serve as examples."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from songtrace.curation.teaching.sounds import (
    NOISE,
    NOT_SONG,
    UNTYPED,
    Sounds,
    blocks,
    principal_axes,
    spaced,
)
from songtrace.scaling.distances import squared_distances

KEPT = "(kept)"  # marks an example of a type that has no label
MIN_EXAMPLES = 2  # of one change, since one may be a slip
MAX_EXAMPLES = 400  # of one label in one group; more add only time
NEIGHBOURS = 3
NEAR = 2.0  # times the squared distance at which those neighbours have their own
MIN_TO_OVERRULE = 3  # typical renditions, against the name under which a person saw the type
TYPICAL_SHARE = 0.8
IMPLIED = 3  # examples of a name that was left alone
CLOUD_AXES, MIN_CLOUD = 3, 10
CLOUD_GAP = 4.0  # standard deviations; an even spread that is cut in two gives 3.5
BLOCK = 1000


def trusted_labels(sounds: Sounds, are_corrections: bool) -> np.ndarray:
    """The labels without those that stand alone amid another, or whose sound is unknown.

    People leave out song that they have no time for, so NOT_SONG on a sound like named ones
    is dropped too, unless it is a correction.
    """
    labels = np.where(sounds.heard, sounds.label, "")
    for alike in pd.Series(labels).groupby([sounds.group, labels]).indices.values():
        labels[np.setdiff1d(alike, spaced(alike, MAX_EXAMPLES))] = ""
    rows = np.flatnonzero(labels != "")
    named = rows[labels[rows] != NOT_SONG]
    trusted = labels.copy()
    if len(named) <= NEIGHBOURS:
        return trusted
    nearest, distances = _nearest(sounds.points, named, named)
    reach = np.zeros(len(sounds))
    reach[named] = distances.mean(axis=1)
    others = labels[nearest]
    alone = (others == others[:, :1]).all(axis=1) & (others[:, 0] != labels[named])
    trusted[named[alone & (reach[named] < NEAR * reach[nearest].mean(axis=1))]] = ""
    if are_corrections:
        return trusted
    left_out = rows[(labels[rows] == NOT_SONG) & (sounds.group[rows] != NOISE)]
    nearest, distances = _nearest(sounds.points, left_out, named)
    trusted[left_out[distances.mean(axis=1) < NEAR * reach[nearest].mean(axis=1)]] = ""
    return trusted


def _nearest(
    points: np.ndarray, rows: np.ndarray, among: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other rows, and their squared distances: both (rows, NEIGHBOURS)."""
    nearest = np.empty((len(rows), NEIGHBOURS), int)
    distances = np.empty(nearest.shape)
    for block in blocks(len(rows), BLOCK):
        each = squared_distances(points[rows[block]], points[among])
        each[rows[block, None] == among] = np.inf
        columns = np.argpartition(each, NEIGHBOURS - 1)[:, :NEIGHBOURS]
        nearest[block], distances[block] = among[columns], np.take_along_axis(each, columns, 1)
    return nearest, distances


def with_implied_labels(sounds: Sounds, labels: np.ndarray, shown: Mapping[str, str]) -> np.ndarray:
    """Adds examples of what a person saw and left alone.

    Where a type holds a second cloud that the labels avoid, that cloud keeps its name. A type that
    was shown keeps its name too, unless several of its typical renditions were given another.
    """
    labels = labels.copy()
    annotated = pd.Index(sounds.file).isin(sounds.file[sounds.label != ""])
    for group in sorted(set(sounds.group[sounds.heard]) - {NOISE, UNTYPED}):
        rows = np.flatnonzero((sounds.group == group) & sounds.heard)
        name, open_rows = shown.get(group, KEPT), rows[sounds.label[rows] == ""]
        if not shown and annotated[open_rows].sum() < IMPLIED:
            continue
        points = sounds.points[rows]
        offsets = (
            points - pd.DataFrame(points).groupby(sounds.day[rows]).transform("mean").to_numpy()
        )
        avoided = _avoided_cloud(offsets, (labels[rows] != "") & (labels[rows] != name))
        if avoided.any() and (shown or annotated[rows[avoided]].sum() >= IMPLIED):
            rows = _most_typical_first(rows[avoided], offsets[avoided])
        elif shown:
            rows = _most_typical_first(rows, offsets)
            said = Counter(labels[rows[: int(np.ceil(TYPICAL_SHARE * len(rows)))]])
            del said[""]
            if name not in said and max(said.values(), default=0) >= MIN_TO_OVERRULE:
                continue
        else:
            continue
        labels[rows[sounds.label[rows] == ""][:IMPLIED]] = name
    return labels


def _most_typical_first(rows: np.ndarray, points: np.ndarray) -> np.ndarray:
    return rows[np.square(points - np.median(points, axis=0)).sum(axis=1).argsort(kind="stable")]


def _avoided_cloud(offsets: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """The points beyond a gap from all marked ones, along their own or a main axis. Often none."""
    if marked.any() and len(offsets) >= 2 * MIN_CLOUD:
        axes = np.column_stack([offsets[marked].mean(axis=0), principal_axes(offsets, CLOUD_AXES)])
        for values in (offsets @ axes).T:
            # Otsu's threshold, which leaves the least variance within the two sides.
            ordered, sizes = np.sort(values), np.arange(1, len(values))
            below = ordered.cumsum()[:-1] / sizes
            apart = (ordered.sum() - below * sizes) / sizes[::-1] - below
            between = apart**2 * sizes * sizes[::-1] / len(values) ** 2
            best = between.argmax()
            beyond = values > ordered[best]
            beyond ^= beyond[marked][0]
            has_gap = apart[best] ** 2 > CLOUD_GAP**2 * (values.var() - between[best])
            if has_gap and beyond.sum() >= MIN_CLOUD and not beyond[marked].any():
                return beyond
    return np.zeros(len(offsets), bool)
