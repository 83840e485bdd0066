import numpy as np
import pytest
from sklearn.metrics import v_measure_score

from songtrace.nnc.auto import find_modes, originals
from songtrace.nnc.clusters import assign
from songtrace.nnc.veto import Veto


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def find_types(points, veto, shapes):
    modes = find_modes(points, veto, rounded=not shapes)
    return assign(points, modes, np.arange(1, modes.max() + 1)) if modes.any() else (modes, modes)


def types_of(points, shapes=False):
    return find_types(points.astype(np.float32), Veto.none(len(points)), shapes)[0]


def clouds(rng, centres, sizes, spreads=1.0):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    scatter = rng.normal(size=(len(truth), np.shape(centres)[1]))
    scatter *= np.broadcast_to(spreads, len(sizes))[truth, None]
    return np.asarray(centres)[truth] + scatter, truth


def test_a_day_of_150(rng):
    points, truth = clouds(rng, rng.normal(0, 4, (8, 13)), [40, 30, 20, 20, 15, 10, 9, 6])
    assert v_measure_score(truth, types_of(points)) > 0.98


def test_a_type_of_half_a_percent_in_a_day_of_100_000(rng):
    points, truth = clouds(rng, rng.normal(0, 5, (6, 6)), [500, 39_500, *[15_000] * 4])
    found = types_of(points)
    rare = found == np.bincount(found[truth == 0]).argmax()
    assert (rare != (truth == 0)).sum() < 10
    assert v_measure_score(truth, found) > 0.98  # two of the large types overlap


@pytest.mark.parametrize("size", [0, 1, 9, 150, 3000])
@pytest.mark.parametrize("width", [1, 6, 24])
def test_a_day_without_structure_has_no_clusters(rng, size, width):
    normal = rng.normal(size=(size, width))
    heavy = normal / np.sqrt(rng.chisquare(3, (size, 1)))
    for points in (normal * 0.7 ** np.arange(width), heavy, rng.random(normal.shape), 0 * normal):
        assert types_of(points, shapes=width == 24).tolist() == [0] * size


@pytest.mark.parametrize("sizes", [(300, 100), (3000, 3000)])
def test_a_dense_type_beside_a_sparse_one(rng, sizes):
    points, truth = clouds(rng, 3.5 * np.eye(6)[:2] * [[0], [1]], sizes, [0.1, 1])
    found = types_of(points)
    assert v_measure_score(truth, found) > 0.95 and (found > 0).mean() > 0.99


def test_a_long_curved_type_stays_whole(rng):
    points, truth = clouds(rng, np.zeros((2, 6)), [900, 300], 0.3)
    angles = rng.uniform(0, np.pi, 900)
    points[:900, :2] += 5 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert v_measure_score(truth, types_of(points)) > 0.97


def test_broad_heavy_tailed_types(rng):
    truth = rng.integers(4, size=3000)
    scatter = rng.normal(size=(3000, 6)) * np.sqrt(4 / rng.chisquare(4, (3000, 1)))
    found = types_of(4 * np.eye(6)[truth] + scatter)
    assert len(set(found) - {0}) == 4
    assert sum(np.bincount(found[truth == k]).max() for k in range(4)) > 0.9 * 3000


def test_outliers_stay_unclustered_and_confidence_falls_towards_them(rng):
    points, _ = clouds(rng, 3 * np.eye(6)[:3], [200] * 3, 0.3)
    points = np.vstack([points, rng.uniform(-6, 6, (60, 6)), [[3, 0, 0, 0, 0, 1.8]]])
    found, confidence = find_types(points.astype(np.float32), Veto.none(661), False)
    assert found[:600].all() and not found[600:660].any()
    assert found[660] == found[0]
    assert 0.4 < confidence[660] < 0.97 < np.median(confidence[:600])


def test_the_gaps_between_rounded_values_are_not_valleys(rng):
    points, truth = clouds(rng, [[0, 0], [12, 0]], [2000, 2000], 1.5)
    points[:, 0] = points[:, 0].round()
    assert v_measure_score(truth, types_of(points)) > 0.97


@pytest.mark.parametrize(("noise", "rounded"), [(0, True), (0.02, False)])
def test_of_near_copies_only_the_first_counts(rng, noise, rounded):
    points, _ = clouds(rng, 8 * np.eye(6)[:3], [20] * 3)
    assert originals(points, rounded).all()
    copies = np.tile(points, (20, 1)) + rng.normal(0, noise, (1200, 6))
    counted = originals(copies, rounded)
    assert not counted[60:].any() and counted[:60].sum() >= (60 if rounded else 50)


def test_the_noisier_copies_of_a_few_faint_sounds_count_once_too(rng):
    points, _ = clouds(rng, 8 * np.eye(12)[:3], [20] * 3)
    noise = np.where(np.arange(1200) % 60 == 0, 0.1, 0.02)[:, None]
    copies = np.tile(points, (20, 1)) + rng.normal(0, noise, (1200, 12))
    assert np.flatnonzero(originals(copies, False)).tolist() == list(range(60))


def test_a_veto_parts_what_would_be_one_type(rng):
    points = rng.uniform(0, [6, 1], (600, 2)).astype(np.float32)
    found = find_types(points, Veto(points[:, :1], np.array([1.5])), False)[0]
    means = sorted(points[found == k, 0].mean() for k in set(found) - {0})
    assert len(means) > 1 and np.diff(means).min() > 1.4
    assert not types_of(points).any()
