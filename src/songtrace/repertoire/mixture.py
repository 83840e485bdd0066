"""A day's syllables as a mixture of Student's t distributions: a background, then the groups.

Every likelihood used in fitting is held out: a syllable is scored by the model that all other
syllables give. So a group cannot vouch for itself, however few its members are.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from songtrace.repertoire.kernels import (
    TAIL,
    held_out_odds,
    inverse_triangles,
    mahalanobis,
    weighted_sums,
)
from songtrace.scaling.medians import median

CENTRE_WEIGHT = 0.5  # of a seed's centre, in syllables
BACKGROUND_PULL = 0.25  # how strongly the background is drawn to the shape of the whole day
STRAY = 3.0  # times a member's usual squared distance from its centre
LONE_SPREAD = 4.0  # of the background, relative to the only type of a bird


@dataclass(frozen=True)
class Components:
    """Several t distributions, in a space where a type's spread is about 1 in each direction."""

    centres: np.ndarray  # (k, d)
    scales: np.ndarray  # (k, d, d)

    @classmethod
    def of(cls, samples: list[np.ndarray], dimensions: int) -> Self:
        """One for each sample: robust to strays, and the rounder the smaller the sample is."""
        centres = np.empty((len(samples), dimensions))
        scales = np.empty((len(samples), dimensions, dimensions))
        for k, points in enumerate(samples):
            squares = ((points - median(points)) ** 2).sum(axis=1)
            variance = (median(squares) / dimensions * len(points) + 2) / (len(points) + 2)
            weights = _weight(squares / variance, dimensions)
            centres[k] = weights @ points / weights.sum()
            offsets = points - centres[k]
            scatter = offsets.T * weights @ offsets + dimensions * variance * np.eye(dimensions)
            scales[k] = scatter / (len(points) + dimensions)
        return cls(centres, scales)

    def pooled(self, shares: np.ndarray) -> "Components":
        """One for each row of `shares` (pools, k), with the centre and scale of those it mixes."""
        weights = shares / shares.sum(axis=1, keepdims=True)
        centres = weights @ self.centres
        offsets = self.centres - centres[:, None]
        between = (offsets.mT * weights[:, None]) @ offsets
        return Components(centres, np.tensordot(weights, self.scales, 1) + between)

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, which: np.ndarray | slice | list[int]) -> "Components":
        return Components(self.centres[which], self.scales[which])

    def __add__(self, other: "Components") -> "Components":
        return Components(
            np.vstack([self.centres, other.centres]), np.vstack([self.scales, other.scales])
        )

    @cached_property
    def whitening(self) -> np.ndarray:
        """The inverse of each scale's Cholesky factor."""
        return inverse_triangles(np.linalg.cholesky(self.scales))

    @cached_property
    def volumes(self) -> np.ndarray:
        """The log determinant of each scale."""
        return -2 * np.log(self.whitening.diagonal(axis1=1, axis2=2)).sum(axis=1)

    def distances(self, other: "Components") -> np.ndarray:
        """Bhattacharyya's distance of each pair, in standard deviations: (k, other's k).

        Equal shapes whose centres lie x deviations apart get x. Unequal shapes get more.
        """
        d = self.centres.shape[1]
        scales = (self.scales[:, None] + other.scales) / 2
        offsets = self.centres[:, None] - other.centres
        pairs = Components(offsets.reshape(-1, d), scales.reshape(-1, d, d))
        apart = np.square(np.matvec(pairs.whitening, pairs.centres)).sum(axis=1)
        volumes = pairs.volumes.reshape(len(self), len(other))
        unlike = volumes - (self.volumes[:, None] + other.volumes) / 2
        return np.sqrt((apart.reshape(unlike.shape) + 4 * unlike).clip(0))

    def squares(self, points: np.ndarray) -> np.ndarray:
        """Squared Mahalanobis distances (k, n)."""
        parts = points.T, self.centres, self.whitening
        return mahalanobis(*(np.ascontiguousarray(part, np.float32) for part in parts))

    def chances(self, points: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Each component's probability (k, n) of having made each point."""
        volumes = self.volumes.astype(np.float32)[:, None]
        density = _log_density(self.squares(points), volumes, points.shape[1])
        density += np.log(sizes + 0.5, dtype=np.float32)[:, None]
        return _shares(np.exp((density - density.max(axis=0)).clip(-80)))


class Mixture:
    """The fit to a sample of one day. Component 0 is the background, which belongs to no type."""

    def __init__(self, points: np.ndarray, seeds: Components, owners: np.ndarray) -> None:
        """`owners` holds a number for the known type of each seed, and -1 for a new one."""
        self.points = points
        self._columns = np.asfortranarray(points, np.float32)  # as `squares` likes them
        self._products = _products(points)
        d = points.shape[1]
        # The background spans the day and all types, even if one type fills most of the day.
        day = Components.of([points], d)
        self._span = _weight(day.squares(self._columns)[0], d) @ self._products / len(points)
        if len(seeds):
            self._span = (self._span + _products(seeds.centres).mean(axis=0)) / 2
            between = np.atleast_2d(np.cov(seeds.centres.T, ddof=0))
            if len(seeds) == 1:
                between = LONE_SPREAD**2 * seeds.scales[0]
                self._span += np.pad(between, (1, 0))[_terms(d)]
            day = Components(seeds.centres.mean(axis=0, keepdims=True), day.scales + between / 2)
        self.seeds = self.components = day + seeds
        self.owners = np.append(-1, owners)
        self._squares = self.components.squares(self._columns)
        self._odds = np.exp(_log_density(self._squares, self.components.volumes[:, None], d))
        self.members = _shares(self._odds)  # (k, n): each point's share in each component

        # Formless song must start in the background, or the nearest type would swell to take it.
        for _ in range(2):
            self._step(keep_shapes=True)
        strays = self._squares[1:].min(axis=0, initial=np.inf) > STRAY * d
        self.members[:, strays] = np.eye(len(self.seeds), 1)

    @property
    def sizes(self) -> np.ndarray:
        return self.members.sum(axis=1)

    @property
    def labels(self) -> np.ndarray:
        return self.members.argmax(axis=0)

    def add(self, proposals: list[np.ndarray]) -> None:
        """Start a new component from each set of rows."""
        d, before = self.points.shape[1], self.sizes
        seeds = Components.of([self.points[rows] for rows in proposals], d)
        self.members = np.vstack([self.members, np.zeros((len(seeds), len(self.points)))])
        for k, rows in enumerate(proposals, len(before)):
            self.members[:, rows] = 0
            self.members[k, rows] = 1
        centres = np.vstack([self.seeds.centres, seeds.centres])
        scales = np.vstack([self.seeds.scales, seeds.scales])
        self.owners = np.append(self.owners, [-1] * len(seeds))
        self._squares = np.vstack([self._squares, seeds.squares(self._columns)])
        for k in range(1, len(before)):  # the seed of a whole is no guide to what is left of it
            left = self.points[self.members[k] > 0.5]
            if 0 < len(left) < 0.7 * before[k]:
                seed = Components.of([left], d)
                centres[k], scales[k] = seed.centres[0], seed.scales[0]
        self.seeds = Components(centres, scales)

    def keep(self, kept: np.ndarray) -> None:
        """Remove the other components. Their points go where they are next most likely."""
        self.seeds, self.components = self.seeds[kept], self.components[kept]
        self.owners = self.owners[kept]
        self._squares, self._odds = self._squares[kept], self._odds[kept]
        self.members = _shares(self._odds)

    def refine(self, most_steps: int = 20) -> None:
        """Expectation maximisation, until hardly a point changes its component."""
        for step in range(most_steps):
            before = self.members
            self._step()
            moved = abs(self.members - before).sum(axis=1) / (self.sizes + 10)
            if step and moved.max() < 0.02:
                break

    def reweigh(self, odds: np.ndarray) -> None:
        """One more step, given the `odds` (k, n) that something other than sound adds."""
        self.members = self.members * odds / (self.members * odds).sum(axis=0)
        self._step()

    def evidence(self) -> np.ndarray:
        """The held-out log likelihood that would be lost without each component."""
        rest = 1 - self.members.clip(max=1 - 1e-12)
        weights = (self.sizes + 0.5) / (self.sizes + 0.5).sum()
        return len(self.points) * np.log((1 - weights).clip(1e-12)) - np.log(rest).sum(axis=1)

    def contrasts(self) -> np.ndarray:
        """How far each component stands out, in log density, from the whole day and background."""
        d, span = self.points.shape[1], self.seeds[:1]
        own = _log_density(self._squares, self.components.volumes[:, None], d)
        flat = np.maximum(own[0], _log_density(span.squares(self._columns), span.volumes, d))
        return (self.members * (own - flat)).sum(axis=1) / (self.sizes + 1e-9)

    def _step(self, keep_shapes: bool = False) -> None:
        d = self.points.shape[1]
        sizes = self.sizes
        weights = self.members * _weight(self._squares, d)
        sums = weighted_sums(weights, self._products)
        borrowed = BACKGROUND_PULL * sizes[0]
        sums[0] += borrowed * self._span
        moments = np.empty((len(sums), d + 1, d + 1))
        rows, columns = _terms(d)
        moments[:, rows, columns] = moments[:, columns, rows] = sums

        mass = moments[:, :1, 0] + CENTRE_WEIGHT
        centres = (moments[:, 0, 1:] + CENTRE_WEIGHT * self.seeds.centres) / mass
        lift = np.empty((len(centres), d, d + 1))  # from (1, point) to its offset from each centre
        lift[..., 0], lift[..., 1:] = -centres, np.eye(d)
        # A seed's scale counts for about as many syllables as it takes to estimate one.
        shape_weight = 1e9 if keep_shapes else 2 * d + 5
        count = (sizes + shape_weight)[:, None]
        count[0] += borrowed
        scatter = lift @ moments @ lift.mT + shape_weight * self.seeds.scales
        self.components = Components(centres, scatter / count[..., None])
        self._squares = self.components.squares(self._columns)
        heights = np.exp(-self.components.volumes / 2)
        parts = self.members, weights, self._squares, mass[:, 0], count[:, 0], sizes, heights
        self._odds = held_out_odds(*parts, d)
        self.members = _shares(self._odds)


@cache
def _terms(dimensions: int) -> tuple[np.ndarray, ...]:
    """The two factors of each of the `_products`, where 0 stands for 1."""
    return np.triu_indices(dimensions + 1)


def _products(points: np.ndarray) -> np.ndarray:
    """1, the coordinates and their products (n, terms), which make each step a matrix product."""
    lifted = np.column_stack([np.ones(len(points)), points])
    rows, columns = _terms(points.shape[1])
    return lifted.take(rows, axis=1) * lifted.take(columns, axis=1)


def _weight(squares: np.ndarray, dimensions: int) -> np.ndarray:
    """How much a point at this squared distance counts towards a t distribution's shape."""
    return (TAIL + dimensions) / (TAIL + squares)


def _log_density(squares: np.ndarray, volumes: np.ndarray, dimensions: int) -> np.ndarray:
    return -0.5 * (volumes + (TAIL + dimensions) * np.log(TAIL + squares))


def _shares(odds: np.ndarray) -> np.ndarray:
    return odds * (1 / odds.sum(axis=0))
