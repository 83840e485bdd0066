"""Two syllables whose gap an echo has filled in, cut as the day's other renditions are."""

import numpy as np

from songtrace.scaling.distances import squared_distances
from songtrace.segmentation.gaps import BLOCK, LIKENESS_DB, VOTERS
from songtrace.segmentation.relief import Relief

COURSE_MS = np.r_[-30:181:5]  # from a sound's onset
NEIGHBOURS, MIN_DIVIDED, DIVIDED_SHARE = 40, 8, 0.6
MIN_PART_MS = 25


def divide_fused(reliefs: list[Relief], edges: list[np.ndarray]) -> list[np.ndarray]:
    """Each file's (sounds, 2) ms, with a sound cut in two where most like it are two sounds."""
    courses = np.vstack(list(map(_courses, reliefs, edges)))
    lengths = np.diff(np.vstack(edges)).ravel()
    to_next = np.concatenate([np.diff(each[:, 0], append=np.inf)[: len(each)] for each in edges])
    voters = np.arange(0, len(lengths), len(lengths) // VOTERS + 1)
    if len(voters) <= NEIGHBOURS:
        return edges
    cuts = np.zeros((len(lengths), 2), int)
    for start in range(0, len(lengths), BLOCK):
        distances = squared_distances(courses[start : start + BLOCK], courses[voters])
        nearest = np.argpartition(distances, NEIGHBOURS)[:, :NEIGHBOURS]
        alike = np.take_along_axis(distances, nearest, axis=1) < LIKENESS_DB**2 * len(COURSE_MS)
        latest = np.minimum(lengths[start : start + BLOCK, None], COURSE_MS[-1]) - MIN_PART_MS
        divided = alike & (to_next[voters[nearest]] < latest)
        needed = np.maximum(MIN_DIVIDED, DIVIDED_SHARE * alike.sum(axis=1))
        for row in np.flatnonzero(divided.sum(axis=1) >= needed):
            models = voters[nearest[row, divided[row]]]
            cuts[start + row] = np.median(lengths[models]), np.median(to_next[models])
    by_file = np.split(cuts, np.cumsum([len(each) for each in edges[:-1]], dtype=int))
    return list(map(_cut, edges, by_file))


def _courses(relief: Relief, edges: np.ndarray) -> np.ndarray:
    if not len(edges):
        return np.empty((0, len(COURSE_MS)), np.float32)
    course = relief.height.take(edges[:, :1] + COURSE_MS, mode="clip").clip(0)
    return course - course.mean(axis=1, keepdims=True)


def _cut(edges: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """`cuts` holds each sound's new offset and second onset, from its onset; 0 for none."""
    return np.sort(np.r_[edges.ravel(), (edges[:, :1] + cuts)[cuts[:, 1] > 0].ravel()]).reshape(
        -1, 2
    )
