"""A fast product with a matrix whose neighbouring columns are much alike."""

import numpy as np

PARTS = 3
TOLERANCE = 1e-6  # about what float32 loses anyway


class Product:
    """`rows @ matrix` in float32, through the low rank of each part of the columns.

    A finely sampled spectrum of a short frame has far fewer degrees of freedom than bins.
    """

    def __init__(self, matrix: np.ndarray) -> None:
        self._outputs = matrix.shape[1]
        reducers, self._expanders = [], []
        for part in np.array_split(matrix, PARTS, axis=1):
            vectors, values, _ = np.linalg.svd(part, full_matrices=False)
            reducer = vectors[:, values > values.max(initial=0) * TOLERANCE]
            reducers.append(reducer)
            self._expanders.append((reducer.T @ part).astype(np.float32))
        self._reducer = np.hstack(reducers).astype(np.float32)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        reduced = rows @ self._reducer
        result = np.empty((len(rows), self._outputs), np.float32)
        source = target = 0
        for expander in self._expanders:
            rank, width = expander.shape
            part = result[:, target : target + width]
            np.matmul(reduced[:, source : source + rank], expander, out=part)
            source, target = source + rank, target + width
        return result
