"""A day's motif, the commonest cycle of its types, and the notes that introduce it.

All functions take the song as runs, so a repeated syllable is one step of the motif.
"""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from songtrace.measures.song import UNTYPED, Song

MOST_SEARCHED = 200  # bouts; the commonest cycle of these is that of all
CANDIDATES = 5
LEAST_OPENED = 0.1  # of the bouts, by an introductory type
LONGER_OPENING = 1.25  # how much more often a type is repeated there than later, if introductory

Motif = tuple[int, ...]


def find_motif(runs: Song) -> Motif:
    """Of the common cycles, the one with the most renditions times different types.

    Counting each type once keeps a whole bout that is sung again and again from winning.
    """
    bouts = _bouts(runs)
    candidates = [_as_motif(cycle, runs, bouts) for cycle in _common_cycles(bouts)]
    return max(
        candidates, key=lambda each: len(renditions(runs, each)) * len(set(each)), default=()
    )


def renditions(runs: Song, motif: Motif) -> np.ndarray:
    """The runs, (renditions, len(motif)), at which the whole motif is sung."""
    steps = np.arange(len(motif))
    firsts = np.flatnonzero(runs.type == motif[0]) if motif else steps
    firsts = firsts[firsts + len(motif) <= len(runs)]
    for step in steps[1:]:
        firsts = firsts[(runs.type[firsts + step] == motif[step]) & runs.follows[firsts + step]]
    return firsts[:, None] + steps


def introductory_types(runs: Song, motif: Motif) -> set[int]:
    """Those that open bouts and are no part of the motif, or are repeated more there than in it."""
    openers = Counter(runs.type[runs.opens & (runs.type != UNTYPED)].tolist())
    found = set()
    for each, count in openers.items():
        later = runs.syllables[(runs.type == each) & runs.follows]
        opening = runs.syllables[(runs.type == each) & runs.opens].mean()
        repeated = opening > LONGER_OPENING * (later.mean() if len(later) else 1)
        if count >= LEAST_OPENED * openers.total() and (each not in motif or repeated):
            found.add(each)
    return found


def introductions(runs: Song, motif: Motif, types: set[int]) -> tuple[np.ndarray, np.ndarray]:
    """For each bout that opens with the motif or leads into it: its first run, and how many
    introductory notes come before the motif."""
    firsts = np.flatnonzero(runs.opens)
    introduces = np.isin(runs.type, list(types)) & (runs.opens | runs.follows) & ~runs.closes
    others = np.flatnonzero(~introduces)
    ends = others[np.searchsorted(others, firsts)]
    leads = np.isin(runs.type[ends], motif) & (runs.opens | runs.follows)[ends]
    leads &= ~np.isin(runs.type[ends], list(types))
    before = np.cumsum(runs.syllables) - runs.syllables
    return firsts[leads], (before[ends] - before[firsts])[leads]


def _as_motif(cycle: Motif, runs: Song, bouts: list[list[int]]) -> Motif:
    """The cycle from where a bout usually enters it, and without the introductory notes."""
    introductory = introductory_types(runs, cycle)
    proper = set(cycle) - introductory
    entries = Counter(next((each for each in bout if each in proper), None) for bout in bouts)
    turns = [cycle[place:] + cycle[:place] for place, each in enumerate(cycle) if each in proper]
    motif = max(turns, key=lambda turn: (entries[turn[0]], len(renditions(runs, turn))), default=())
    while motif and motif[-1] in introductory:
        motif = motif[:-1]
    return motif if len(motif) > 1 else ()


def _bouts(runs: Song) -> list[list[int]]:
    """A sample of the bouts' types, with UNTYPED wherever the sequence is broken."""
    spans = np.column_stack([np.flatnonzero(runs.opens), np.flatnonzero(runs.closes) + 1])
    bouts = []
    for first, stop in spans[:: len(spans) // MOST_SEARCHED + 1]:
        types, follows = runs.type[first:stop].tolist(), runs.follows[first:stop].tolist()
        bouts.append(types[:1])
        for each, is_next in zip(types[1:], follows[1:], strict=True):
            bouts[-1] += [each] if is_next else [UNTYPED, each]
    return bouts


def _common_cycles(bouts: list[list[int]]) -> list[Motif]:
    """From a type to its return. A bout's end leads back to its start, for some hold one motif."""
    covered: Counter[Motif] = Counter()
    for bout in bouts:
        twice = tuple(bout + bout)
        by_type = defaultdict(list)
        for place, each in enumerate(bout):
            by_type[each].append(place)
        for places in (by_type[each] for each in sorted(by_type) if each != UNTYPED):
            for first, stop in pairwise([*places, places[0] + len(bout)]):
                if len(cycle := twice[first:stop]) > 1 and UNTYPED not in cycle:
                    covered[cycle] += len(set(cycle))
    cycles: Counter[Motif] = Counter()
    for cycle, count in covered.items():
        least = min(cycle)
        turned = min(cycle[at:] + cycle[:at] for at, each in enumerate(cycle) if each == least)
        cycles[turned] = max(cycles[turned], count)
    return [cycle for cycle, _ in cycles.most_common(CANDIDATES)]
