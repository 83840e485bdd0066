"""A bird's sounds as teaching sees them: a sample of all days, in one space."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from songtrace.columns import FEATURES
from songtrace.features.shape import coordinates

ReadDay = Callable[[str], tuple[pd.DataFrame, np.ndarray]]  # a day's table, and its shapes

NOT_SONG = "(not song)"  # a label like any other
NOISE, UNTYPED = "(noise)", ""  # the groups of sounds that have no traced type

AXES = 32  # of the shape
FEATURE_WEIGHT = 0.5  # a standard deviation of one of SAP's features, in the shape's units
FEATURE_LIMIT = 4  # standard deviations; one misjudged frame can raise a variance a hundredfold
LINEAR_FEATURES = ["mean_amplitude", "mean_FM", "mean_entropy"]  # the others vary in proportion
RIDGE = 0.05  # of the mean variance
STRETCH = 50  # sounds that are sampled together, so that they keep their neighbours
MIN_SOUNDS_A_DAY = 300
SOUNDS_OF_EACH_KIND = 3
BLOCK = 20_000  # sounds at a time, to bound the memory


@dataclass(frozen=True)
class Sounds:
    """One row for each sound, by day, file and onset."""

    id: np.ndarray
    day: np.ndarray  # numbered in order of time
    file: np.ndarray
    spans: np.ndarray  # (sounds, 2) onsets and offsets in seconds; NaN if unknown
    group: np.ndarray  # the traced type, NOISE or UNTYPED
    confidence: np.ndarray  # in the group
    label: np.ndarray  # a person's word, or ""
    heard: np.ndarray  # False where noise covers the sound, or its features are unknown
    points: np.ndarray

    @classmethod
    def of(cls, day: int, table: pd.DataFrame, shapes: np.ndarray) -> Self:
        """With raw points: SAP's features, followed by the shape if there is audio."""
        features = table[FEATURES].to_numpy(np.float32, copy=True)
        proportional = ~np.isin(FEATURES, LINEAR_FEATURES)
        values = features[:, proportional]
        features[:, proportional] = np.log(np.where(values > 0, values, np.nan))
        if shapes.shape[1]:
            shapes = coordinates(shapes, table["duration"].to_numpy(np.float32))
        noise = table["kind"].isin(["noise", "playback"]).to_numpy()
        return cls(
            id=table["id"].to_numpy(object),
            day=np.full(len(table), day),
            file=table["file"].to_numpy(object),
            spans=table[["onset_s", "offset_s"]].to_numpy(float),
            group=np.where(noise, NOISE, table["type"].to_numpy(object)),
            confidence=np.where(noise, 1, table["confidence"].fillna(0).to_numpy(float)),
            label=table["label"].to_numpy(object, copy=True),
            heard=~table["masked"].to_numpy(bool) & np.isfinite(features).any(axis=1),
            points=np.hstack([features, shapes]),
        )

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __len__(self) -> int:
        return len(self.id)

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True)
class Space:
    """SAP's features and the shape's main axes, in units of the spread within a traced type."""

    centre: np.ndarray
    limit: np.ndarray
    axes: np.ndarray
    colouring: np.ndarray  # back to the shape's own units, in which a type's parts lie apart

    @classmethod
    def fit(cls, sounds: Sounds) -> Self:
        if not len(sounds):
            size = sounds.points.shape[1]
            return cls(np.zeros(size), np.zeros(size), np.zeros((size, 0)), np.zeros((0, 0)))
        typed = sounds.heard & (sounds.group != NOISE) & (sounds.group != UNTYPED)
        sounds = sounds[typed] if typed.sum() > AXES else sounds
        centre = pd.DataFrame(sounds.points).mean().fillna(0).to_numpy(np.float32)
        points = np.nan_to_num(sounds.points - centre)
        features, shapes = np.hsplit(points, [len(FEATURES)])
        spread = features.std(axis=0)
        limit = np.r_[FEATURE_LIMIT * spread, np.full(shapes.shape[1], np.inf)].astype(np.float32)
        shape_axes = principal_axes(shapes, AXES)
        axes = np.zeros((len(centre), len(FEATURES) + shape_axes.shape[1]))
        np.fill_diagonal(axes[: len(FEATURES)], FEATURE_WEIGHT / np.maximum(spread, 1e-3))
        axes[len(FEATURES) :, len(FEATURES) :] = shape_axes
        axes = axes[:, np.r_[spread > 0, np.ones(shape_axes.shape[1], bool)]]
        points = pd.DataFrame(points.clip(-limit, limit) @ axes)
        offsets = points - points.groupby([sounds.day, sounds.group]).transform("mean")
        whitening = _whitening(offsets.to_numpy())
        return cls(centre, limit, (axes @ whitening).astype(np.float32), np.linalg.inv(whitening))

    def place_day(self, day: int, table: pd.DataFrame, shapes: np.ndarray) -> Sounds:
        parts = (Sounds.of(day, table[rows], shapes[rows]) for rows in blocks(len(table)))
        return Sounds.joined([self.place(part) for part in parts])

    def place(self, sounds: Sounds) -> Sounds:
        points = np.nan_to_num(sounds.points - self.centre).clip(-self.limit, self.limit)
        return replace(sounds, points=points @ self.axes)


def principal_axes(centred: np.ndarray, count: int) -> np.ndarray:
    """(dimensions, count) directions of the largest variance."""
    return np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :count]


def _whitening(offsets: np.ndarray) -> np.ndarray:
    """Directions that hardly vary are not blown up, since they may on another day."""
    covariance = offsets.T @ offsets / len(offsets)
    ridge = RIDGE * np.trace(covariance) / max(len(covariance), 1) + 1e-6
    return np.linalg.cholesky(np.linalg.inv(covariance + ridge * np.eye(len(covariance))))


def sample(days: list[str], read_day: ReadDay, size: int) -> Sounds:
    """About `size` sounds spread over all days, and up to as many again around the labels."""
    stretches = max(size // len(days), MIN_SOUNDS_A_DAY) // STRETCH
    parts = []
    for number, day in enumerate(days):
        table, shapes = read_day(day)
        stretch = np.arange(len(table)) // STRETCH
        labelled = np.unique(stretch[table["label"] != ""])
        rare = table.groupby(["type", "label"]).cumcount().to_numpy() < SOUNDS_OF_EACH_KIND
        chosen = [spaced(np.unique(stretch), stretches), spaced(labelled, stretches), stretch[rare]]
        rows = np.isin(stretch, np.concatenate(chosen))
        parts.append(Sounds.of(number, table[rows], shapes[rows]))
    return Sounds.joined(parts)


def blocks(count: int, size: int = BLOCK) -> list[slice]:
    """At least one, so that no rows give an empty result of the right kind."""
    return [slice(start, start + size) for start in range(0, max(count, 1), size)]


def spaced(values: np.ndarray, count: int) -> np.ndarray:
    """At most `count` of the values, at even intervals."""
    return values[np.linspace(0, len(values) - 1, min(count, len(values))).astype(int)]


def normalised(scores: np.ndarray) -> np.ndarray:
    """Each row's probabilities, from their logarithms up to a constant."""
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)
