from itertools import combinations

import numpy as np
import pytest
from scipy.stats import binom

from songtrace.nnc import valley


def test_each_place_is_that_of_a_regression_without_the_point():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(7, 5)), rng.normal(1, 1, size=(12, 5))
    x = np.column_stack([np.ones(19), np.vstack([a, b])])
    side, weight = np.repeat([-1, 1], [7, 12]), np.repeat([0.5 / 7, 0.5 / 12], [7, 12])
    ridge = (a.var(axis=0) + b.var(axis=0)).mean() / 2 * (valley.RIDGE + 5 / 14)
    expected = []
    for row in range(19):
        weighted = x.T * weight * (np.arange(19) != row)
        fit = np.linalg.solve(weighted @ x + np.diag([0] + [ridge] * 5), weighted @ side)
        expected.append(x[row] @ fit)
    left, right = valley._project(a, b)
    assert left == pytest.approx(sorted(expected[:7]))
    assert right == pytest.approx(sorted(expected[7:]))


@pytest.mark.parametrize("size", [30, 300, 3000])
@pytest.mark.parametrize("width", [1, 24])
def test_the_halves_of_one_cloud_are_not_distinct(size, width):
    rng = np.random.default_rng(size)
    for draw in (rng.standard_normal, rng.random, rng.standard_exponential):
        points = draw((size, width))
        upper = points[:, 0] > np.median(points[:, 0])
        assert valley.separation(points[upper], points[~upper]) < 1


@pytest.mark.parametrize(("sizes", "gap"), [((6, 6), 12), ((8, 500), 9), ((1000, 1000), 4)])
def test_two_clouds_are_distinct(sizes, gap):
    a, b = (np.random.default_rng(k).normal(size=(size, 6)) for k, size in enumerate(sizes))
    assert valley.separation(a, b + gap * np.eye(6)[0]) > 1


def literal_evidence(places, ranks):
    def against(middle, flank):
        (inside, width), (count, room) = (
            (b - a, places[b] - places[a]) for a, b in (middle, flank)
        )
        share = valley.DEPTH * width / (valley.DEPTH * width + room)
        best = inside / (inside + count)
        ratio = binom.logpmf(inside, inside + count, [best, share]) @ [1, -1]
        return ratio if best < share else 0

    spans = list(combinations(ranks, 2))
    return max(
        min(
            max((against(span, flank) for flank in spans if flank[1] <= span[0]), default=0),
            max((against(span, flank) for flank in spans if flank[0] >= span[1]), default=0),
        )
        for span in spans
    )


@pytest.mark.parametrize("gap", [0, 2, 4, 8])
def test_the_evidence_is_the_best_binomial_ratio_of_any_middleagainst_both_flanks(gap):
    rng = np.random.default_rng(gap)
    places = np.sort(rng.normal(np.repeat([0, gap], 40)))
    ranks = np.sort(rng.choice(80, 9, replace=False))
    assert valley._best_valley(places, ranks) == pytest.approx(literal_evidence(places, ranks))
