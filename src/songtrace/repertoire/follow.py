"""Settle the reference day's types, and follow them through all other days."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

import numpy as np

from songtrace.repertoire import memory, renditions, variants
from songtrace.repertoire.day import FittedDay, fit_day
from songtrace.repertoire.memory import Track
from songtrace.repertoire.records import Identity, outward
from songtrace.repertoire.renditions import Renditions
from songtrace.repertoire.sounds import Sounds
from songtrace.scaling.fixed import Space

RUN_UP = 5  # days with song that lead up to the reference day
THIN = 0.25  # of the usual amount of song: too little for a reference day
CLEAR = 0.9  # of the widest variance between types: clear enough to judge variants by


def follow(
    load: Callable[[int], Sounds], numbers: list[float], reference: int | None
) -> Iterator[tuple[int, Sounds, FittedDay]]:
    """Each day's position, sounds and fit, from the reference day outward.

    `numbers` place the days in time. Unless given, the reference is the last day with enough song.
    """
    new_ids = count()
    load = lru_cache(1)(load)  # a single day is its own run-up
    reference, first, widest = _reference(load, numbers, reference, new_ids)
    identities = [Identity(identity.types) for identity in first.identities]
    yield reference, load(reference), replace(first, identities=identities)

    start = [
        replace(track, origin=track.renditions.centre) if not track.missed else track
        for track in first.tracks
    ]
    for order in outward(reference, len(numbers)):
        fit = FittedDay(start)
        for day in order:
            sounds = load(day)
            fit = fit_day(sounds.sample(), numbers[day], fit.tracks, new_ids, widest)
            yield day, sounds, fit


def _reference(
    load: Callable[[int], Sounds], numbers: list[float], reference: int | None, ids: Iterator[int]
) -> tuple[int, FittedDay, float]:
    """The reference day, its fit, and the widest variance between types on the days up to it.

    Each variant is followed through those days, so the reference also gets the types that it has
    too few syllables to show by itself. They are lumped on the last day that shows them clearly.
    """
    samples = {}
    for day in range(len(numbers) - 1 if reference is None else reference, -1, -1):
        samples[day] = load(day).sample()
        if sum((sounds.modes[sounds.in_song] > 0).any() for sounds in samples.values()) == RUN_UP:
            break
    fits, variances, fit = {}, {}, FittedDay([])
    for day in sorted(samples):
        fits[day] = fit = fit_day(samples[day], numbers[day], fit.tracks, ids, None)
        seen = [track for track in fit.tracks if track.last_seen == numbers[day]]
        modes, shares = [track.renditions for track in seen], np.array([t.share for t in seen])
        variances[day] = variants.variance(modes, shares, samples[day].space) if seen else 0.0
    usual = np.median([fit.sung for fit in fits.values() if fit.sung] or 0)
    full = [day for day, fit in fits.items() if fit.sung >= THIN * usual]
    reference = max(full) if reference is None else reference
    full = [day for day in full if day <= reference]
    widest = max(variances[day] for day in full)
    clear = max(day for day in full if variances[day] >= CLEAR * widest)

    # What that day should have shown, and did not, has to be found afresh.
    current = [
        track
        for track in fits[clear].tracks
        if track.last_seen == numbers[clear] or track.share * fits[clear].sung < 10
    ]
    fit = FittedDay(_lumped(current, samples[clear].space, widest))
    for day in range(clear, reference + 1):
        fit = fit_day(samples[day], numbers[day], fit.tracks, ids, widest)
    return reference, fit, widest


def _lumped(tracks: list[Track], space: Space, widest: float) -> list[Track]:
    """One track for each type, from those of its variants."""
    if not tracks:
        return []
    modes, shares = memory.numbered(tracks), np.array([track.share for track in tracks])
    types = variants.lump(modes, shares, space, widest=widest)
    ids = {k: min(tracks[np.argmax(types == own)].types) for k, own in enumerate(types)}
    lumped = []
    for own in np.unique(types):
        members = np.flatnonzero(types == own)
        share = shares[members].sum()
        parts = [replace(modes[k], variants=np.full(len(modes[k]), k)) for k in members]
        counts = np.ceil(renditions.MOST * shares[members] / share).astype(int)
        joined = Renditions.joined([part[:n] for part, n in zip(parts, counts, strict=True)])
        last_seen = max(tracks[k].last_seen for k in members)
        lumped.append(Track(frozenset([ids[members[0]]]), joined.renumbered(ids), share, last_seen))
    return lumped
