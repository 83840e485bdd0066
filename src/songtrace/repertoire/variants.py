"""Which modes are variants of one syllable type?

A syllable changes a little with the bird's perch, with its place in the song and along a run of
repeats. Each variant can be a mode of its own, with a real valley around it, yet people give them
one name. Modes are one type if they sound alike, and may differ more if the song treats them alike.
"""

import numpy as np

from songtrace.repertoire import place
from songtrace.repertoire.renditions import Renditions, profiles, radius
from songtrace.scaling.distances import squared_distances
from songtrace.scaling.fixed import Space

ALIKE_DB = 2.8
USUAL_RADIUS_DB = 1.3  # of a mode; those that are more exact must be more alike
LEAST_CONTRAST = 0.6
# What is added to the limit, as a share of it, for modes that the song treats alike:
INTERCHANGEABLE, GRADED = 0.6, 0.7
# In a graded series, these shares of a mode's syllables repeat it, and adjoin the other mode.
REPEATING, ADJOINING = 0.08, 0.4


def lump(
    modes: list[Renditions],
    sizes: np.ndarray,
    space: Space,
    leeway: np.ndarray | float = 1.0,
    widest: float = 0.0,
) -> np.ndarray:
    """Each mode's type, from 0. Neighbours must be numbered as the modes are.

    The most alike pair is joined until none is alike enough, by the mean distance between their
    modes. `leeway` scales that limit for each pair of modes: with 0, they are never one type.
    Youth, noise and echo make all types more alike, so the limit also shrinks as their `variance`
    falls short of the `widest` that this bird has shown.
    """
    centres = np.nan_to_num([mode.centre * space.compared for mode in modes])
    radii = [radius(mode.points, space) for mode in modes]
    leeway = leeway * np.clip(variance(modes, sizes, space) / (widest + 1e-9), LEAST_CONTRAST, 1)
    distances = np.sqrt(squared_distances(centres, centres) + 1e-9) / (leeway + 1e-15)
    places = profiles(modes, len(modes))
    places[..., -1, : place.PAUSE - 1] = 0  # a neighbour without a type says nothing
    places = places.sum(axis=-1) + 1e-9
    places *= sizes[:, None, None] / places.sum(axis=-1, keepdims=True)

    types = np.arange(len(modes))
    while True:
        members = np.eye(types.max() + 1)[types].T
        weights = members * sizes / (members @ sizes)[:, None]
        joined = np.tensordot(members, places, 1)
        joined = np.concatenate([joined[..., :-1] @ members.T, joined[..., -1:]], axis=-1)
        unlike = weights @ distances @ weights.T / _limits(weights @ radii, joined)
        np.fill_diagonal(unlike, np.inf)
        if unlike.min() >= 1:
            return types
        one, other = divmod(int(unlike.argmin()), len(unlike))
        types = np.unique(np.where(types == other, one, types), return_inverse=True)[1]


def variance(modes: list[Renditions], sizes: np.ndarray, space: Space) -> float:
    """The mean squared distance of the modes from their common centre."""
    centres = np.nan_to_num([mode.centre * space.compared for mode in modes])
    shares = sizes / sizes.sum()
    return float(shares @ np.square(centres - shares @ centres).sum(axis=1))


def _limits(radii: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The distance under which each pair is one type."""
    exactness = np.sqrt((radii + radii[:, None]) / (2 * USUAL_RADIUS_DB)).clip(0.5, 1)
    same_place = place.likeness(places, places).min(axis=-1)
    by_place = np.maximum(INTERCHANGEABLE * same_place, GRADED * _graded(places))
    return ALIKE_DB * (exactness + by_place)


def _graded(places: np.ndarray) -> np.ndarray:
    """How far each pair forms a graded series, from 0 to 1: both repeat, and their runs adjoin."""
    sizes = places[:, 0].sum(axis=1)
    shares = places[..., :-1] / sizes[:, None, None]
    repeating = shares[:, 0].diagonal() - sizes / sizes.sum()
    adjoining = shares.sum(axis=1)
    both_repeat = np.minimum(repeating, repeating[:, None]) / REPEATING
    return both_repeat.clip(0, 1) * (np.maximum(adjoining, adjoining.T) / ADJOINING).clip(max=1)
