"""The model of one day: a hidden Markov model of its groups, as in docs/model.md."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from songtrace.repertoire import place
from songtrace.repertoire.kernels import TAIL
from songtrace.repertoire.mixture import Components, Mixture
from songtrace.repertoire.projection import Projection
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.medians import median

SPOILED = 0.02  # a first guess at the share of renditions that noise makes unrecognisable
LEAST_SPREAD = 0.04  # of a type's log duration
ROUNDS = 4


@dataclass(frozen=True)
class DayModel:
    """How each group sounds, how long it lasts, and where it stands in the song.

    The states are the groups and, last, none of them.
    """

    projection: Projection
    components: Components  # the first is the background
    sizes: np.ndarray  # (components,) syllables
    states: np.ndarray  # (components,) the state of each, where -1 is the last
    outliers: np.ndarray  # (2, states) syllables in the background, and those that are masked
    durations: np.ndarray  # (states, 2) the centre and scale of the log duration
    affinity: np.ndarray  # (gap bins, states, states), from place.affinities

    @classmethod
    def fit(
        cls,
        sounds: Sounds,
        labels: np.ndarray,
        projection: Projection,
        mixture: Mixture,
        states: np.ndarray,
    ) -> Self:
        """Add durations and places to the mixture of the heard `sounds`, and refit all of them.

        `labels` are the sounds' groups so far, and -1 for none.
        """
        heard, is_stray = sounds.heard, sounds.heard & (labels < 0)
        members = labels == np.arange(labels.max() + 1)[:, None]
        lengths = [*(sounds.log_durations[rows] for rows in members), sounds.log_durations]
        durations = np.array([_centre_and_scale(some) for some in lengths])
        spoiled, masked = SPOILED * members.sum(axis=1), members[:, ~heard].sum(axis=1)
        outliers = np.array([[*spoiled, is_stray.sum() + 1], [*masked + 1, 1]])
        no_place = np.ones((place.BINS, len(durations), len(durations)))
        model = cls(
            projection, mixture.components, mixture.sizes, states, outliers, durations, no_place
        )
        points = np.nan_to_num(projection(sounds.points))
        chances = None
        for _ in range(ROUNDS):
            by_sound = model._by_sound(sounds, points)
            affinity = place.affinities(by_sound if chances is None else chances, sounds.gaps)
            chances = place.in_place(by_sound, sounds.gaps, affinity)
            mixture.reweigh((chances / by_sound)[heard][:, states].T)
            outliers = _outliers(chances[is_stray], chances[~heard], spoiled)
            fitted = mixture.components, mixture.sizes, states, outliers, durations, affinity
            model = cls(projection, *fitted)
        return model

    def predict(self, sounds: Sounds) -> np.ndarray:
        """Each sound's probability of each state: (n, states)."""
        points = np.nan_to_num(self.projection(sounds.points))
        return place.in_place(self._by_sound(sounds, points), sounds.gaps, self.affinity)

    def _by_sound(self, sounds: Sounds, points: np.ndarray) -> np.ndarray:
        """The probabilities without place. Of an outlier or masked sound, duration counts."""
        heard = sounds.heard
        in_state = np.eye(len(self.durations), dtype=np.float32)[self.states]
        chances = self.components.chances(points, self.sizes).T @ in_state
        outlier = np.where(heard, chances[:, -1], 1)
        chances[~heard] = chances[:, -1] = 0

        weights = duration_density(sounds.log_durations, *self.durations.T)
        weights[~heard] += weights[~heard, -1:] / 10  # noise may also hide where a sound ends
        weights *= np.where(heard[:, None], *self.outliers)
        chances += (outlier / weights.sum(axis=1))[:, None] * weights
        return chances + 1e-9


def duration_density(
    log_durations: np.ndarray, centres: np.ndarray, scales: np.ndarray | float
) -> np.ndarray:
    """Student's t for each sound and state, but for a factor."""
    squares = np.nan_to_num((log_durations[:, None] - centres) / scales) ** 2
    return (TAIL + squares) ** (-(TAIL + 1) / 2) / scales


def _outliers(strays: np.ndarray, masked: np.ndarray, spoiled: np.ndarray) -> np.ndarray:
    """From the chances of each. Noise spoils all types alike, while feedback aims at one."""
    typed, untyped = strays[:, :-1].sum() + 0.5, strays[:, -1].sum() + 1
    targets = masked[:, :-1].sum(axis=0) + 1
    return np.array(
        [[*(typed * spoiled / spoiled.sum()), untyped], [*targets, SPOILED * targets.sum()]]
    )


def _centre_and_scale(values: np.ndarray) -> tuple[float, float]:
    values = values[np.isfinite(values)]
    if not len(values):
        return 0.0, 1.0
    centre = float(median(values))
    return centre, max(1.4 * float(median(abs(values - centre))), LEAST_SPREAD)
