"""Find the components that one day's syllables support, starting from those that are expected."""

from collections.abc import Iterator

import numpy as np

from songtrace.repertoire.expected import Expected
from songtrace.repertoire.mixture import Components, Mixture
from songtrace.repertoire.renditions import FEWEST
from songtrace.scaling.distances import squared_distances
from songtrace.scaling.sampling import thinned

# What the neighbouring day knows needs less proof than what only this day suggests.
KNOWN_EVIDENCE, NEW_EVIDENCE = 3.0, 15.0  # held-out log likelihood, besides 1 or 2 a syllable
# The standard deviations between two components: with a dip in density, and regardless.
KNOWN_APART, NEW_APART = (2.5, 4.5), (4.0, 6.0)
BROADENED_APART = 2.0
BROADENING = 1.2  # of a known component in a day, relative to the others
STANDARD_ERRORS = 3.0  # by which a small component may seem further off than it is
ROUNDS = 4
PEAK_SAMPLE = 300
ISOLATED = 2.5  # a peak's squared distance from denser points, over that from its neighbours


def find_components(points: np.ndarray, modes: np.ndarray, expected: Expected) -> Mixture:
    """Fit the expected variants, add components for what they leave out, and keep what holds up.

    The day's own `modes` are only suggestions, tried along with the peaks within each component.
    Types that had run together must prove themselves as if new.
    """
    if len(expected.owners):
        has_fused = np.array([expected.tracks[k].fused > 0 for k in expected.owners])
        mixture = Mixture(points, expected.variants, np.where(has_fused, -1, expected.owners))
    else:
        own = [points[modes == mode] for mode in np.unique(modes[modes > 0])]
        mixture = Mixture(points, Components.of(own, points.shape[1]), np.full(len(own), -1))
    _settle(mixture, expected.converged)
    for attempt in range(ROUNDS):
        before = len(mixture.components)
        proposals = _around_peaks(mixture) if attempt else _unexplained(mixture, modes)
        if proposals:
            mixture.add(proposals)
            _settle(mixture, expected.converged)
        if attempt and len(mixture.components) <= before:
            break
    return mixture


def _settle(mixture: Mixture, converged: np.ndarray) -> None:
    """Refit and remove components, until all are compact, distinct and supported."""
    while True:
        mixture.refine()
        kept = _compact(mixture)
        if kept.all():
            kept = _distinct(mixture, converged)
        if kept.all():
            kept[1:] = _supported(mixture)[1:]
        if kept.all():
            return
        mixture.keep(kept)


def _compact(mixture: Mixture) -> np.ndarray:
    """Which components have not spread over formless song, as known ones would in a single day."""
    is_known = mixture.owners >= 0
    if not is_known.any():
        return ~is_known
    volumes = mixture.components.volumes - mixture.seeds.volumes
    # In just a feature or two, a spread differs much from day to day by chance alone.
    growth = np.exp(volumes / (2 * max(mixture.points.shape[1], 6)))
    return ~is_known | (growth < BROADENING * max(1, np.quantile(growth[is_known], 0.25)))


def _supported(mixture: Mixture) -> np.ndarray:
    """Which components explain their syllables much better than the others could."""
    sizes, is_new = mixture.sizes, mixture.owners < 0
    needed = np.where(is_new, NEW_EVIDENCE + 2 * sizes, KNOWN_EVIDENCE + sizes)
    counts = np.bincount(mixture.labels, minlength=len(sizes))
    return (counts >= np.where(is_new, FEWEST, 1)) & (mixture.evidence() >= needed)


def _distinct(mixture: Mixture, converged: np.ndarray) -> np.ndarray:
    """Which components to keep so that each is a peak of its own. One of a pair goes at a time.

    Two types that have only grown broader, and no closer, need no dip between them.
    """
    components, labels = mixture.components, mixture.labels
    sizes, owners = mixture.sizes, mixture.owners
    kept = np.ones(len(components), bool)
    touched = set()
    for i, j, separation, axis in _near_pairs(components, sizes):
        is_new = min(owners[i], owners[j]) < 0
        margin = STANDARD_ERRORS / np.sqrt(min(sizes[i], sizes[j]) + 1)
        with_dip, regardless = (limit + margin for limit in (NEW_APART if is_new else KNOWN_APART))
        if not is_new and owners[i] != owners[j] and not converged[owners[i], owners[j]]:
            regardless = BROADENED_APART
        if separation >= regardless or not (kept[i] and kept[j]):
            continue
        if separation >= with_dip:
            both = mixture.points[(labels == i) | (labels == j)]
            if _has_dip((both - components.centres[j]) @ axis, must_be_clear=is_new):
                continue
        if is_new:
            loser = max(i, j, key=lambda k: (owners[k] < 0, -sizes[k]))
        else:
            strayed = components[[i, j]].distances(mixture.seeds[[i, j]]).diagonal()
            loser = (i, j)[strayed.argmax()]
        if loser not in touched:
            kept[loser] = False
            touched |= {i, j}
    return kept


def _near_pairs(
    components: Components, sizes: np.ndarray
) -> Iterator[tuple[int, int, float, np.ndarray]]:
    """The pairs of groups that might be one, nearest first.

    Each has its separation along Fisher's axis, and that axis, on which it spans 0 to 1.
    """
    centres, scales = components.centres, components.scales
    one, other = np.add(np.triu_indices(len(centres) - 1, 1), 1)
    by_chance = centres.shape[1] * (1 / (sizes[one] + 1) + 1 / (sizes[other] + 1))
    widest = NEW_APART[1] + STANDARD_ERRORS / np.sqrt(np.minimum(sizes[one], sizes[other]) + 1)

    # Fisher's axis parts a pair at least as well as the line between its centres does.
    lines = centres[:, None] - centres
    spreads, lengths = (lines @ scales * lines).sum(axis=-1), np.square(lines).sum(axis=-1)
    least = (2 * lengths**2 / (spreads + spreads.T + 1e-12))[one, other]
    near = least - by_chance < widest**2
    one, other = one[near], other[near]

    pairs = Components(lines[one, other], scales[one] + scales[other])
    axes = np.matvec(pairs.whitening.mT, np.matvec(pairs.whitening, pairs.centres))
    axes /= np.vecdot(axes, pairs.centres)[:, None] + 1e-12
    widths = sum(np.sqrt(np.vecdot(axes, np.matvec(scales[k], axes))) for k in (one, other))
    separations = np.sqrt((4 / (widths + 1e-12) ** 2 - by_chance[near]).clip(0))
    for pair in separations.argsort(kind="stable"):
        yield one[pair], other[pair], separations[pair], axes[pair]


def _has_dip(places: np.ndarray, must_be_clear: bool) -> bool:
    """Whether points are scarcer between 0 and 1 than at both of these places."""
    counts = (abs(places - np.array([0, 1, 1 / 3, 1 / 2, 2 / 3])[:, None]) < 1 / 6).sum(axis=1)
    if must_be_clear:
        peak, dip = counts[:2].min(), counts[2:].min()
        return bool(2 * dip <= peak and peak - dip >= 2 * np.sqrt(peak + dip))
    # A small type makes only a shoulder on a large one, which one bell-shaped cloud would lack.
    return bool(counts[3] < 0.8 * np.sqrt(counts[0] * counts[1]))


def _unexplained(mixture: Mixture, modes: np.ndarray) -> list[np.ndarray]:
    """What the background holds of each of the day's modes, and a group of all but one."""
    labels, proposals = mixture.labels, []
    for k in range(len(mixture.components)):
        rows = np.flatnonzero((labels == k) & (modes > 0))
        proposals += _lesser(k, [rows[modes[rows] == c] for c in np.unique(modes[rows])])
    return proposals


def _lesser(component: int, parts: list[np.ndarray]) -> list[np.ndarray]:
    """The parts of a component that could be new groups. A group itself keeps the largest."""
    parts = sorted(parts, key=len, reverse=True)[component > 0 :]
    return [part for part in parts if len(part) >= FEWEST]


def _around_peaks(mixture: Mixture) -> list[np.ndarray]:
    """The neighbourhood of each peak in the background, and each group's lesser peaks' parts."""
    labels, proposals = mixture.labels, []
    for k in range(len(mixture.components)):
        rows = np.flatnonzero(labels == k)
        if len(rows) < FEWEST:
            continue
        peaks, reaches = _peaks(mixture.points[thinned(rows, PEAK_SAMPLE)])
        squares = squared_distances(peaks, mixture.points[rows])
        nearest = squares.argmin(axis=0)
        if k == 0:
            nearest[squares.min(axis=0) > 1.5 * reaches[nearest]] = -1
        proposals += _lesser(k, [rows[nearest == peak] for peak in range(len(peaks))])
    return proposals


def _peaks(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points far from any denser one (Rodriguez and Laio 2014), and their neighbourhoods' reach."""
    squares = squared_distances(points, points) + 1e-6
    reaches = np.partition(squares, FEWEST - 1, axis=1)[:, FEWEST - 1]
    rank = reaches.argsort(kind="stable").argsort()
    isolation = np.where(rank < rank[:, None], squares, np.inf).min(axis=1) / reaches
    peaks = np.argsort(-isolation, kind="stable")[:8]
    peaks = peaks[isolation[peaks] > ISOLATED]
    return points[peaks], reaches[peaks]
