"""What the remembered types lead one to expect of a day."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from songtrace.repertoire import memory, place
from songtrace.repertoire.drift import common_shift
from songtrace.repertoire.memory import Track
from songtrace.repertoire.mixture import Components, Mixture
from songtrace.repertoire.model import duration_density
from songtrace.repertoire.projection import Projection
from songtrace.repertoire.renditions import Renditions, profiles
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.medians import median

CURRENT = 3  # a type that was missed on this many days is only recognised, no longer looked for
DURATION_DRIFT = 0.15  # of a type's log duration, from one day to the next
CONVERGED = 0.7  # of their distance on the reference day, relative to other pairs


@dataclass(frozen=True)
class Expected:
    """The tracks on today's axes, moved by the drift that they have in common."""

    tracks: list[Track]
    projection: Projection
    shift: np.ndarray
    elapsed: np.ndarray  # (tracks,) calendar days since each was last found
    types: Components  # one for each track
    variants: Components  # of the current tracks
    examples: list[np.ndarray]  # of each variant
    owners: np.ndarray  # (variants,) the track of each
    has_changed: bool = False  # whether the variants had to be found anew

    @classmethod
    def of(cls, tracks: list[Track], sounds: Sounds, number: float) -> Self:
        """For the day with this number. Without tracks, the axes suit the day's own modes."""
        current = [k for k, track in enumerate(tracks) if track.missed < CURRENT]
        variants = [(k, some) for k in current for some in tracks[k].renditions.by_variant()]
        today, modes = sounds.points[sounds.heard], sounds.modes[sounds.heard]
        known = [some for _, some in variants]
        own = (today[modes == mode] for mode in np.unique(modes[modes > 0]))
        projection = Projection.fit(today, known or list(own), sounds.space.followed)

        types = [np.nan_to_num(projection(track.renditions.points)) for track in tracks]
        centres = np.reshape(
            [median(types[k]) for k in current], (len(current), projection.dimensions)
        )
        shares = np.array([tracks[k].share for k in current])
        shift = common_shift(projection(today), centres, shares)
        examples = [projection(some) + shift for some in known]
        return cls(
            tracks,
            projection,
            shift,
            abs(number - np.array([track.last_seen for track in tracks])),
            Components.of([some + shift for some in types], len(shift)),
            Components.of(examples, len(shift)),
            examples,
            np.array([k for k, _ in variants], int),
        )

    @cached_property
    def shares(self) -> np.ndarray:
        return np.array([track.share for track in self.tracks])

    @cached_property
    def variant_shares(self) -> np.ndarray:
        whole = np.array([len(self.tracks[k].renditions) for k in self.owners])
        return self.shares[self.owners] * [len(some) for some in self.examples] / whole

    @cached_property
    def missed(self) -> np.ndarray:
        return np.array([track.missed for track in self.tracks])

    @cached_property
    def renditions(self) -> list[Renditions]:
        return memory.numbered(self.tracks)

    @cached_property
    def converged(self) -> np.ndarray:
        """Whether each pair has come much closer since the reference day than types in general."""
        origins = np.full_like(self.types.centres, np.nan)
        for origin, track in zip(origins, self.tracks, strict=True):
            if track.origin is not None:
                origin[:] = self.projection(track.origin)
        now, then = (np.linalg.norm(c[:, None] - c, axis=2) for c in (self.types.centres, origins))
        ratios = now / np.where(then > 0, then, np.nan)
        known = ratios[np.isfinite(ratios)]
        return ratios < CONVERGED * (np.median(known) if len(known) > 2 else 1)

    @cached_property
    def affinity(self) -> np.ndarray:
        """As from place.affinities. Gaps may have changed, so half of it ignores their length."""
        before = profiles(self.renditions, len(self.tracks))[:, 0, :-1].T  # (bins, from, to)
        before = before * self.shares / [len(some) for some in self.renditions]
        chance = np.outer(self.shares, self.shares) / self.shares.sum() ** 2
        at_gap = before.sum(axis=(1, 2), keepdims=True) + 1e-3
        by_order = before.sum(axis=0) / (at_gap.sum() * chance)
        affinity = place.SURPRISE + (by_order + before / (at_gap * chance)) / 2
        affinity[place.PAUSE] = 1
        return affinity

    def by_duration(self, sounds: Sounds) -> np.ndarray:
        """The likelihood of each sound's duration for each track."""
        usual = np.array([some.log_duration for some in self.renditions])
        return duration_density(sounds.log_durations, usual, DURATION_DRIFT)

    def held(self, mixture: Mixture) -> np.ndarray:
        """How many syllables of each component each track accounts for: (tracks, components)."""
        counts = np.zeros((len(self.tracks), len(mixture.components) - 1))
        for k, some, share in zip(self.owners, self.examples, self.variant_shares, strict=True):
            chances = mixture.components.chances(some, mixture.sizes)[1:].mean(axis=1)
            counts[k] += chances * share * len(mixture.points)
        return counts
