from itertools import combinations

import numpy as np
import pytest
from scipy.stats import multivariate_t

from songtrace.repertoire import mixture as module
from songtrace.repertoire.components import NEW_APART, _near_pairs
from songtrace.repertoire.kernels import TAIL
from songtrace.repertoire.mixture import Components, Mixture


def two_clouds(sizes, distance):
    rng = np.random.default_rng(0)
    mixing = np.eye(3) + 0.3 * rng.normal(size=(3, 3))
    clouds = [(rng.normal(size=(n, 3)) + distance * k) @ mixing for k, n in enumerate(sizes)]
    return Mixture(np.vstack(clouds), Components.of(clouds, 3), np.arange(2))


def test_probabilities_are_those_of_scipys_t_distribution():
    mixture = two_clouds([60, 30], 2)
    mixture.refine()
    parts = zip(
        mixture.components.centres, mixture.components.scales, mixture.sizes + 0.5, strict=True
    )
    odds = np.array([n * multivariate_t(c, s, TAIL).pdf(mixture.points) for c, s, n in parts])
    found = mixture.components.chances(mixture.points, mixture.sizes)
    np.testing.assert_allclose(found, odds / odds.sum(axis=0), atol=1e-5)


def test_held_out_shares_equal_those_of_refitting_without_each_point():
    mixture = two_clouds([25, 12], 2)
    points, members, components, d = mixture.points, mixture.members.copy(), mixture.components, 3
    odds = np.empty((2, len(points)))
    for k in (1, 2):
        offsets = points - components.centres[k]
        squares = (offsets @ np.linalg.inv(components.scales[k]) * offsets).sum(axis=1)
        for i, point in enumerate(points):
            shares = np.where(np.arange(len(points)) == i, 0, members[k])
            weights = np.append(shares * (TAIL + d) / (TAIL + squares), module.CENTRE_WEIGHT)
            centre = np.average([*points, mixture.seeds.centres[k]], axis=0, weights=weights)
            scatter = (points - centre).T * weights[:-1] @ (points - centre)
            scale = (scatter + 11 * mixture.seeds.scales[k]) / (shares.sum() + 11)
            odds[k - 1, i] = (shares.sum() + 0.5) * multivariate_t(centre, scale, TAIL).pdf(point)
    mixture.refine(most_steps=1)
    found = mixture.members[1] / mixture.members[1:].sum(axis=0)
    np.testing.assert_allclose(found, odds[0] / odds.sum(axis=0), atol=0.002)


def test_distances_are_bhattacharyyas():
    one = Components(np.zeros((1, 1)), np.ones((1, 1, 1)))
    others = Components(np.array([[3.0], [1.0]]), np.array([[[1.0]], [[4.0]]]))
    x = np.linspace(-30, 30, 60001)
    overlap = np.trapezoid(np.sqrt(np.exp(-(x**2) / 2 - (x - 1) ** 2 / 8) / (4 * np.pi)), x)
    np.testing.assert_allclose(one.distances(others), [[3, np.sqrt(-8 * np.log(overlap))]])


def test_a_stray_point_hardly_moves_a_component():
    points = np.random.default_rng(0).normal(size=(100, 3))
    components = Components.of([points, np.vstack([points, [1e3, 0, 0]])], 3)
    assert components.distances(components)[0, 1] < 0.3


@pytest.mark.parametrize("seed", range(4))
def test_no_pair_that_is_near_along_fishers_axis_is_passed_over(seed):
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(12, 3, 3))
    components = Components(rng.normal(0, 4, (12, 3)), factors @ factors.mT + 0.1 * np.eye(3))
    found = {(i, j): apart for i, j, apart, _ in _near_pairs(components, np.full(12, 1e12))}
    assert list(found.values()) == sorted(found.values()) and 0 < len(found) < 55
    for i, j in combinations(range(1, 12), 2):
        offset, scales = components.centres[i] - components.centres[j], components.scales[[i, j]]
        axis = np.linalg.solve(scales.sum(axis=0), offset)
        apart = axis @ offset / np.sqrt(axis @ scales @ axis).mean()
        assert found[i, j] == pytest.approx(apart) if (i, j) in found else apart > NEW_APART[1]
