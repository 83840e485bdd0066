"""Dividing one type by examples of each part, on every day that it is sung.

The parts are clouds of one shape. They are fitted on the day with the best examples, and carried
outward from there. From one day to the next they move together, and any of them may fall silent.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from songtrace.curation.teaching.sounds import (
    normalised,
    principal_axes,
    spaced,
)
from songtrace.scaling.distances import squared_distances

UNDIVIDED = -1
AXES = 6  # principal axes of the type, besides those between its parts
FITTED = 1000  # renditions of a day
ROUNDS, SHIFT_ROUNDS = 12, 4
TAIL_DEGREES = 6  # of Student's t
PRIOR_RENDITIONS = 10  # the weight of what is believed of the parts before a day is seen
GAP = 3.0  # standard deviations; one cloud that is cut in two gives parts nearer than this
TYPICAL = 2.5  # mean squared distance from its part, for each axis, that a rendition stays within
MIN_SUNG = 3  # typical renditions, without which a part counts as silent on that day
INDEPENDENT = 20  # renditions; a day's fit counts as no more evidence than this
USUAL_SHIFT = 1 / 8  # of the distance between the parts, from one day to the next
MIN_CLARITY = 0.85  # mean confidence, below which a day's parts cannot be told apart


@dataclass(frozen=True)
class _Parts:
    centres: np.ndarray  # (parts, axes)
    covariance: np.ndarray
    shares: np.ndarray

    def distances(self, points: np.ndarray) -> np.ndarray:
        """(points, parts) squared, in standard deviations."""
        whitening = np.linalg.cholesky(np.linalg.inv(self.covariance))
        return squared_distances(points @ whitening, self.centres @ whitening)

    def scores(self, points: np.ndarray, examples: np.ndarray | None = None) -> np.ndarray:
        """(points, parts) log densities. An example can only be its own part."""
        power = (TAIL_DEGREES + points.shape[1]) / 2
        scores = -power * np.log1p(self.distances(points) / TAIL_DEGREES)
        scores += np.log(self.shares) - np.linalg.slogdet(self.covariance)[1] / 2
        if examples is not None:
            others = examples[:, None] != np.arange(len(self.centres))
            scores[others & (examples != UNDIVIDED)[:, None]] = -np.inf
        return scores

    @property
    def separation(self) -> float:
        """Of the nearest two parts."""
        pairs = np.triu_indices(len(self.centres), 1)
        return float(np.sqrt(self.distances(self.centres)[pairs].min()))


def split(
    days: np.ndarray, read_points: Callable[[int], np.ndarray], examples: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each rendition's part, or UNDIVIDED, and its probability.

    `days` numbers each rendition's day, `read_points` gives a day's renditions in a fixed space,
    and `examples` holds the part, from 0, of each example and UNDIVIDED for the rest.

    On a day without examples, parts that have run together stay undivided. Where no gap lies
    between the examples to begin with, every day is cut between them instead.
    """
    marked = examples != UNDIVIDED
    taught = np.unique(days[marked]).tolist()
    start = max(taught, key=lambda day: _coverage(examples[marked & (days == day)]))
    given = [_filled(read_points(day))[marked[days == day]] for day in taught]
    by_day = np.flatnonzero(marked)[np.argsort(days[marked], kind="stable")]
    centres = _centres_on(start, np.vstack(given), days[by_day], examples[by_day])
    points = _filled(read_points(start))
    axes = principal_axes(points - points.mean(axis=0), AXES)
    basis = np.linalg.qr(np.hstack([(centres[1:] - centres[0]).T, axes]))[0]
    first = _first_fit(*_some(points @ basis, examples[days == start]), centres @ basis)
    has_gap = first.separation >= GAP

    found, confidence = examples.copy(), np.ones(len(days))
    order = np.unique(days).tolist()
    for path in (order[order.index(start) :], order[: order.index(start)][::-1]):
        parts = first
        for day in path:
            today = days == day
            points, known = _filled(read_points(day)) @ basis, examples[today]
            if day == start:
                chances, distinct = normalised(parts.scores(points, known)), True
            else:
                parts, chances, distinct = _followed(parts, points, known, has_gap)
            if distinct or marked[today].any():
                found[today], confidence[today] = chances.argmax(axis=1), chances.max(axis=1)
    return found, confidence


def _coverage(examples: np.ndarray) -> tuple[int, int]:
    return len(set(examples)), len(examples)


def _filled(points: np.ndarray) -> np.ndarray:
    """With the day's mean where a feature is unknown."""
    known = np.isfinite(points)
    mean = np.where(known, points, 0).sum(axis=0, dtype=float) / known.sum(axis=0).clip(1)
    return np.where(known, points, mean)


def _some(points: np.ndarray, examples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = examples != UNDIVIDED
    rows[spaced(np.arange(len(rows)), FITTED)] = True
    return points[rows], examples[rows]


def _centres_on(day: int, points: np.ndarray, days: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """Least squares, with each example as its part's centre plus a shift for any other day."""
    own = np.eye(parts.max() + 1)[parts]
    others = days[:, None] == np.setdiff1d(days, day)
    design = np.hstack([own, others])
    penalty = np.diag(np.r_[np.full(own.shape[1], 1e-9), np.ones(others.shape[1])])
    return np.linalg.solve(design.T @ design + penalty, design.T @ points)[: own.shape[1]]


def _first_fit(points: np.ndarray, examples: np.ndarray, centres: np.ndarray) -> _Parts:
    """Of all rounds of expectation-maximisation, the likeliest that explains the most examples."""
    offsets = points - points.mean(axis=0)
    total = offsets.T @ offsets / len(points)
    round_cloud = np.eye(len(total)) * (total.diagonal().mean() + 1e-9)
    prior = _Parts(centres, round_cloud, np.ones(len(centres)) / len(centres))
    fits = []
    # The parts may lie along the type's long axis or across it, so nearness is tried both ways.
    for covariance in (round_cloud, total + PRIOR_RENDITIONS / len(points) * round_cloud):
        nearest = replace(prior, covariance=covariance).scores(points, examples).argmax(axis=1)
        chances = np.eye(len(centres))[nearest]
        for _ in range(ROUNDS):
            fits.append(_updated(prior, points, chances, prior_renditions=1))
            chances = normalised(fits[-1].scores(points, examples))
    best = max(fits, key=lambda parts: _merit(parts, points, examples))
    return best if best.separation >= GAP else fits[0]


def _merit(parts: _Parts, points: np.ndarray, examples: np.ndarray) -> tuple[int, float]:
    scores = parts.scores(points)
    return (scores.argmax(axis=1) == examples).sum(), np.logaddexp.reduce(scores, axis=1).mean()


def _updated(
    prior: _Parts, points: np.ndarray, chances: np.ndarray, prior_renditions: int
) -> _Parts:
    sizes = chances.sum(axis=0) + prior_renditions
    centres = (chances.T @ points + prior_renditions * prior.centres) / sizes[:, None]
    offsets = points - centres[chances.argmax(axis=1)]
    scatter = offsets.T @ offsets + PRIOR_RENDITIONS * prior.covariance
    return _Parts(centres, scatter / (len(points) + PRIOR_RENDITIONS), sizes / sizes.sum())


def _followed(
    before: _Parts, points: np.ndarray, examples: np.ndarray, has_gap: bool
) -> tuple[_Parts, np.ndarray, bool]:
    """The parts on the next day, each rendition's chance of each, and whether they are distinct.

    The parts may have stayed, all have moved, or have run together, or one alone may be sung.
    Where two of these fit alike, the smaller move is the likelier.
    """
    some, known = _some(points, examples)
    moved = replace(before, centres=before.centres + some.mean(0) - before.shares @ before.centres)
    if not has_gap:
        return moved, normalised(moved.scores(points, examples)), True
    starts = [before.centres, moved.centres]
    starts += [before.centres + some.mean(axis=0) - centre for centre in before.centres]
    starts.append(np.tile(some.mean(axis=0), (len(before.centres), 1)))
    options = [_shifted(replace(before, centres=centres), some, known) for centres in starts]
    middles = np.array([option.centres.mean(axis=0) for option in options])
    moves = replace(before, centres=before.centres.mean(axis=0)[None]).distances(middles)[:, 0]
    usual = moves.min() / points.shape[1] + (USUAL_SHIFT * before.separation) ** 2
    evidence = np.array([_evidence(option, some, known) for option in options])
    weights = normalised((evidence - moves / usual / 2)[None])[0]
    each = np.array([normalised(option.scores(points, examples)) for option in options])
    chances = np.tensordot(weights, each, 1)
    after = best = options[weights.argmax()]
    sung = best.shares * len(some) >= min(MIN_SUNG, len(some) / 2)
    for _ in range(SHIFT_ROUNDS):
        after = _updated(best, some, normalised(after.scores(some, known)) * sung, PRIOR_RENDITIONS)
        after = replace(after, shares=best.shares)
    # Which part is sung alone shows only where the parts lay well apart.
    needed = GAP if sung.all() else 2 * GAP
    if after.separation >= needed and chances.max(axis=1).mean() >= MIN_CLARITY:
        return after, chances, True
    centres = before.centres + some.mean(axis=0) - before.centres.mean(axis=0)
    return replace(before, centres=centres, covariance=after.covariance), chances, False


def _shifted(parts: _Parts, points: np.ndarray, examples: np.ndarray) -> _Parts:
    """The parts moved together onto the points, with the share of each that is sung."""
    parts = replace(parts, shares=np.ones(len(parts.shares)) / len(parts.shares))
    for _ in range(SHIFT_ROUNDS):
        chances = normalised(parts.scores(points, examples))
        shift = (points - chances @ parts.centres).mean(axis=0)
        sizes = chances.sum(axis=0) + 1e-3
        parts = replace(parts, centres=parts.centres + shift, shares=sizes / sizes.sum())
    distances = parts.distances(points)
    limit = TYPICAL * max(points.shape[1], np.median(distances.min(axis=1)))
    sung = (chances * (distances < limit)).sum(axis=0) >= min(MIN_SUNG, len(points) / 2)
    sung[examples[examples != UNDIVIDED]] = True
    sizes = np.where(sung, sizes, 1e-6)
    return replace(parts, shares=sizes / sizes.sum())


def _evidence(parts: _Parts, points: np.ndarray, examples: np.ndarray) -> float:
    each = np.logaddexp.reduce(parts.scores(points, examples), axis=1)
    return min(INDEPENDENT, len(each)) * each.mean() + each[examples != UNDIVIDED].sum()
