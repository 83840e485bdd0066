"""One day's clusters, with a fixed threshold or without one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from songtrace.nnc import clusters
from songtrace.nnc.auto import find_modes, originals
from songtrace.nnc.published import link
from songtrace.nnc.settings import NncSettings
from songtrace.nnc.tree import SAMPLE, branches, merge_tree, nearest
from songtrace.nnc.veto import Veto
from songtrace.repertoire.sounds import COPY, Sounds
from songtrace.scaling.imputing import completed
from songtrace.scaling.robust import scale
from songtrace.scaling.sampling import sample_rows
from songtrace.scaling.settings import ScalingSettings
from songtrace.scaling.space import uses_shapes

CURVE_STEPS = 100


@dataclass(frozen=True)
class Summary:
    threshold: float | None
    clusters: int
    unclustered: float  # the share of the syllables
    curve: dict[str, list[float]]  # how many `clusters` each `threshold` would give


def cluster_day(
    syllables: pd.DataFrame,
    shape: np.ndarray,
    scaled: np.ndarray,
    scaling: ScalingSettings,
    settings: NncSettings,
) -> tuple[pd.DataFrame, Summary]:
    """Each sound's `mode`, `cluster` and `confidence`, in a space where noise has a row of NaN.

    Modes and clusters count from 1, the largest, and 0 is none. A cluster may have several modes.
    """
    voiced = ~np.isnan(scaled).any(axis=1)
    shortest, longest = settings.duration_ms or (-np.inf, np.inf)
    durations = syllables["duration"].to_numpy()
    chosen = voiced & ~(durations < shortest) & ~(durations > longest)
    values = np.zeros((len(scaled), len(settings.veto)), np.float32)
    known = scale(syllables.loc[voiced, list(settings.veto)], scaling.source == "species")
    values[voiced] = np.nan_to_num(completed(known))
    veto = Veto(values, np.array([*settings.veto.values()], float))

    mode, cluster = np.zeros((2, len(scaled)), np.int32)
    confidence = np.ones(len(scaled), np.float32)
    if settings.threshold != "auto":
        linked = by_threshold(scaled[chosen], settings.threshold, veto[chosen], settings.sample)
        mode[chosen] = cluster[chosen] = _by_size(linked, settings.max_clusters)
    elif chosen.any():
        rounded = not uses_shapes(shape, scaling)
        counted = chosen.copy()
        counted[chosen] = originals(scaled[chosen], rounded)
        mode[chosen] = COPY
        mode[counted] = _by_size(find_modes(scaled[counted], veto[counted], rounded), None)
        sounds = Sounds.of(syllables, shape, mode)
        if mode.max() < 1:
            mode[counted] = clusters.is_one_type(sounds)
        if mode.max() > 0:
            lumped = np.arange(1, mode.max() + 1)
            if scaling.features in ("auto", "shape"):
                lumped = clusters.lump_modes(sounds, mode[sounds.rows].clip(0), veto[sounds.rows])
            assigned, confidence[chosen] = clusters.assign(scaled[chosen], mode[chosen], lumped)
            cluster[chosen] = _by_size(assigned, settings.max_clusters)

    summary = Summary(
        None if settings.threshold == "auto" else settings.threshold,
        int(cluster.max(initial=0)),
        float((cluster[voiced] == 0).sum() / max(voiced.sum(), 1)),
        _curve(scaled[chosen]),
    )
    columns = {"mode": mode, "cluster": cluster, "confidence": confidence * (cluster > 0)}
    return pd.DataFrame(columns), summary


def is_steered(scaling: ScalingSettings, settings: NncSettings) -> bool:
    """Whether the user has had a say in the clusters."""
    return (scaling, settings) != (ScalingSettings(), NncSettings())


def _curve(points: np.ndarray) -> dict[str, list[float]]:
    """How many branches each threshold would give, without a veto, on a sample."""
    if len(points) < 2:
        return {"threshold": [], "clusters": []}
    tree = merge_tree(points[sample_rows(len(points), SAMPLE)])
    counts = branches(tree)[1]
    steps = np.unique(np.linspace(0, len(counts) - 1, CURVE_STEPS).astype(int))
    return {"threshold": tree.heights[steps].tolist(), "clusters": counts[steps].tolist()}


def by_threshold(points: np.ndarray, threshold: float, veto: Veto, size: int | None) -> np.ndarray:
    """The published procedure, on all points or on a sample of this size."""
    if size is None or size >= len(points):
        return link(points, threshold, veto)
    # A syllable outside the sample joins its nearest clustered one, as a lone syllable would.
    rows = sample_rows(len(points), size)
    linked = link(points[rows], threshold, veto[rows])
    cluster = np.zeros(len(points), int)
    if linked.any():
        partner, distance = nearest(points, points[rows[linked > 0]])
        cluster = linked[linked > 0][partner] * (distance < threshold)
        cluster[rows] = linked
    return cluster


def _by_size(cluster: np.ndarray, keep: int | None) -> np.ndarray:
    """Number clusters from the largest down, and the earliest first among equals."""
    names, firsts, sizes = np.unique(cluster[cluster > 0], return_index=True, return_counts=True)
    kept = names[np.lexsort((firsts, -sizes))][:keep]
    numbers = np.zeros(cluster.max(initial=0) + 1, np.int32)
    numbers[kept] = np.arange(1, len(kept) + 1)
    return numbers[cluster]
