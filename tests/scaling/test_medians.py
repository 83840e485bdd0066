import numpy as np
import pandas as pd
import pytest

from songtrace.scaling.medians import median


@pytest.mark.parametrize("unknown", [0, 0.4, 1])
@pytest.mark.parametrize("rows", [0, 1, 6, 7])
def test_it_is_pandas_median_of_the_known_values(rows, unknown):
    rng = np.random.default_rng(rows)
    values = np.where(rng.random((rows, 20)) < unknown, np.nan, rng.normal(size=(rows, 20)))
    expected = pd.DataFrame(values).median().to_numpy()
    np.testing.assert_allclose(median(values), expected)
    np.testing.assert_allclose(median(values[:, 0]), expected[0])
