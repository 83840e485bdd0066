"""From the branches of the merge tree to the modes of the day's density."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from songtrace.nnc import valley
from songtrace.nnc.tree import SAMPLE
from songtrace.nnc.veto import Veto
from songtrace.scaling.medians import median

ENOUGH = 500  # points to measure a group by
NEIGHBOURS = 6  # a group that is distinct from this many of its nearest tries no others
# A knot is a group so tight that it fits between the points of another. It needs no valley.
KNOT_POINTS, KNOT_SPACING = 15, 1.4
STRUCTURE = 1.6  # the separation that one pair must reach for a day to have any types


@dataclass
class Group:
    rows: np.ndarray
    centre: np.ndarray
    radius: float  # the median distance of its points from the centre
    refusals: list[float] = field(default_factory=list)  # its separation from groups that it met

    @classmethod
    def of(cls, points: np.ndarray, rows: np.ndarray) -> Self:
        some = points[rows[:: 1 + len(rows) // ENOUGH]]
        centre = some.mean(axis=0)
        return cls(rows, centre, float(median(np.linalg.norm(some - centre, axis=1))))


def merge_branches(
    points: np.ndarray, branch: np.ndarray, spacing: np.ndarray, veto: Veto
) -> list[np.ndarray]:
    """The rows of each mode, or nothing if the points form a single cloud.

    `branch` and `spacing` are each point's, or its nearest one's, in the merge tree of a sample.
    """
    parts = (np.flatnonzero(branch == k) for k in np.unique(branch))
    branches = [Group.of(points, rows) for rows in parts if len(rows) > 1]
    groups = _merge(points, branches, spacing, veto)
    if len(groups) < 2 or max(max(group.refusals, default=0) for group in groups) < STRUCTURE:
        return []
    # A cloud so diffuse that it envelops a tighter one is that one's background.
    radii = np.array([group.radius for group in groups])
    distances = distances_between(np.array([group.centre for group in groups]))
    diffuse = (np.maximum(distances, 2 * radii) < radii[:, None]).any(axis=1)
    return [group.rows for group, drop in zip(groups, diffuse, strict=True) if not drop]


def distances_between(centres: np.ndarray) -> np.ndarray:
    """All pairwise distances, with infinity on the diagonal."""
    distances = np.array([np.linalg.norm(centres - centre, axis=1) for centre in centres])
    np.fill_diagonal(distances, np.inf)
    return distances


def _merge(
    points: np.ndarray, branches: list[Group], spacing: np.ndarray, veto: Veto
) -> list[Group]:
    """Merge groups in pairs until all are distinct.

    Near and small pairs go first (Ward's order), so a type is whole before it meets another.
    """
    groups = dict(enumerate(branches))
    centres = np.array([group.centre for group in branches])
    sizes = np.array([len(group.rows) for group in branches])
    untried = distances_between(centres) / np.sqrt(1 / sizes + 1 / sizes[:, None])
    while np.isfinite(untried.min()):
        a, b = divmod(int(untried.argmin()), len(untried))
        untried[a, b] = untried[b, a] = np.inf
        vetoed = veto.holds(groups[a].rows, groups[b].rows)
        separation = np.inf if vetoed else _separation(points, spacing, groups[a], groups[b])
        if separation >= 1:
            groups[a].refusals.append(separation)
            groups[b].refusals.append(separation)
            done = [k for k, group in groups.items() if len(group.refusals) >= NEIGHBOURS]
            untried[np.ix_(done, done)] = np.inf
            continue
        merged = Group.of(points, np.r_[groups.pop(a).rows, groups.pop(b).rows])
        rest = list(groups)
        groups[a], centres[a], sizes[a] = merged, merged.centre, len(merged.rows)
        distances = np.linalg.norm(centres[rest] - merged.centre, axis=1)
        untried[a, rest] = untried[rest, a] = distances / np.sqrt(1 / sizes[a] + 1 / sizes[rest])
        untried[b] = untried[:, b] = np.inf
    return list(groups.values())


def _separation(points: np.ndarray, spacing: np.ndarray, *pair: Group) -> float:
    """From 1 up, two groups are distinct: a valley divides them, or one is a knot in the other."""
    tight, wide = sorted(pair, key=lambda group: group.radius)
    knot = 0.0
    if len(tight.rows) >= KNOT_POINTS * max(1, len(points) / SAMPLE):
        knot = float(median(spacing[wide.rows])) / (KNOT_SPACING * tight.radius + 1e-9)
    if np.linalg.norm(tight.centre - wide.centre) <= tight.radius:
        return knot
    step = 1 + min(len(tight.rows), len(wide.rows)) // ENOUGH
    return max(knot, valley.separation(points[tight.rows[::step]], points[wide.rows[::step]]))
