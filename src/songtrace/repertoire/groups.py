"""Gather a day's components into groups, each of which is one type's variants."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from songtrace.repertoire import variants
from songtrace.repertoire.expected import Expected
from songtrace.repertoire.mixture import Components, Mixture
from songtrace.repertoire.odds import match, sound_odds
from songtrace.repertoire.renditions import Renditions, radius
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.fixed import Space

FORMLESS = 0.4  # a lump of formless song has less than this of the known types' contrast
PIECE = 1 / 3  # a component is a piece of the type that accounts for this much of it
ONE_TYPE = 1.5  # how much further apart two pieces of one type may lie than other variants


@dataclass(frozen=True)
class Groups:
    of_component: np.ndarray  # (components,) each one's group; -1 for the background
    labels: np.ndarray  # (sounds,) each one's group, or -1
    counts: np.ndarray  # (groups,) syllables
    sounds: Components  # one for each group
    renditions: list[Renditions]
    is_faint: np.ndarray  # (groups,) whether each hardly stands out from the day
    sources: np.ndarray  # (groups,) the track that each is a piece of, or -1

    @classmethod
    def of(cls, sounds: Sounds, mixture: Mixture, expected: Expected, widest: float | None) -> Self:
        """`widest` is as for variants.lump; without it, each component is a group."""
        components = np.full(len(sounds), -1)
        components[sounds.heard] = mixture.labels - 1
        sizes, held = np.bincount(mixture.labels)[1:], expected.held(mixture)
        modes, sources = Renditions.of_each(sounds, components, components), _sources(held, sizes)
        is_faint = _contrasts(mixture, modes, sources, expected, sounds.space) < FORMLESS
        group_of = np.arange(len(sizes))
        if widest is not None:
            may_join = ~is_faint | (sources >= 0)
            leeway = _leeway(expected, mixture.components[1:], sources) * np.outer(
                may_join, may_join
            )
            group_of = variants.lump(modes, sizes, sounds.space, leeway, widest)
        members = np.eye(group_of.max() + 1)[group_of].T
        labels, counts = np.append(group_of, -1)[components], members @ sizes
        return cls(
            np.append(-1, group_of),
            labels,
            counts,
            mixture.components[1:].pooled(members * sizes),
            Renditions.of_each(sounds, labels, components),
            2 * members @ (sizes * is_faint) > counts,
            _sources(held @ members.T, counts),
        )


def _contrasts(
    mixture: Mixture, modes: list[Renditions], sources: np.ndarray, expected: Expected, space: Space
) -> np.ndarray:
    """How far each component stands out, relative to those of known types.

    Once the reference day has settled what a type is like, being broader counts against it too.
    """
    contrasts = mixture.contrasts()[1:]
    contrasts /= np.median(contrasts[sources >= 0] if (sources >= 0).any() else contrasts)
    if any(track.origin is not None for track in expected.tracks):
        usual = np.median([radius(some.points, space) for some in expected.renditions])
        contrasts *= usual / np.array([radius(mode.points, space) + 1e-9 for mode in modes])
    return contrasts


def _sources(held: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.vstack([PIECE * sizes, held]).argmax(axis=0) - 1


def _leeway(expected: Expected, components: Components, tracks: np.ndarray) -> np.ndarray | float:
    """For each pair of components, given the track that each is a piece of.

    Two that continue different types stay apart, however alike they have become.
    """
    if not len(expected.owners):
        return 1.0
    continued = match(sound_odds(expected, expected.variants, expected.owners, components))
    tracks[list(continued)] = expected.owners[list(continued.values())]
    continues = np.isin(np.arange(len(tracks)), list(continued))
    same = (tracks == tracks[:, None]) & (tracks >= 0)
    return np.select([same, continues & continues[:, None]], [ONE_TYPE, 0.0], 1.0)
