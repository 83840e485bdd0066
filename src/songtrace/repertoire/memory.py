"""What is remembered of each type from day to day. None is ever given up for being absent."""

from dataclasses import dataclass, replace

import numpy as np

from songtrace.repertoire.renditions import Renditions
from songtrace.scaling.distances import squared_distances

FEWEST_RENDITIONS = 50  # older ones make up the number, moved to where the type is now
FUSED_FOR_GOOD = 3  # days; until then, types that have run together may come apart again
MOST_ABSENT = 50  # tracks; only junk exceeds this, and that absent longest goes first


@dataclass(frozen=True)
class Track:
    types: frozenset[int]  # several for a prototype
    renditions: Renditions  # the latest, whose neighbours are numbered as `types` are
    share: float  # of a day's syllables
    last_seen: float  # the number of that day
    origin: np.ndarray | None = None  # its centre on the reference day, if it was sung then
    missed: float = 0.0  # days since that show the other types, a thin one counting for less
    fused: int = 0  # days in a row on which it could not be told from another


def numbered(tracks: list[Track]) -> list[Renditions]:
    """The tracks' renditions, with each neighbour numbered by its track's position."""
    positions = {member: k for k, track in enumerate(tracks) for member in track.types}
    return [track.renditions.renumbered(positions) for track in tracks]


def movement(parts: list[Track], seen: Track) -> np.ndarray:
    """How far the tracks moved to be `seen` as one group today. A few syllables say little."""
    centres = [part.renditions.centre for part in parts]
    before = np.average(centres, axis=0, weights=[part.share for part in parts])
    count = len(seen.renditions)
    return np.nan_to_num((seen.renditions.centre - before) * count / (count + 1)).astype("f4")


def renewed(parts: list[Track], seen: Track) -> list[Track]:
    """The tracks after a day on which they were `seen` as one group."""
    step, today = movement(parts, seen), seen.renditions
    if len(parts) > 1 and min(part.fused for part in parts) + 1 < FUSED_FOR_GOOD:
        moved = (replace(part, renditions=part.renditions.moved(step)) for part in parts)
        return [replace(p, last_seen=seen.last_seen, missed=0, fused=p.fused + 1) for p in moved]
    older = parts[0].renditions[: max(0, FEWEST_RENDITIONS - len(today))].moved(step)
    distances = squared_distances(np.nan_to_num(older.points), np.nan_to_num(today.points))
    older = replace(older, variants=today.variants[distances.argmin(axis=1)])
    shares = [seen.share, sum(part.share for part in parts)]
    share = float(np.average(shares, weights=[len(today), 10]))
    renditions = Renditions.joined([today, older])
    return [replace(seen, renditions=renditions, share=share, origin=parts[0].origin)]


def absent(tracks: list[Track], steps: list[np.ndarray], syllables: int) -> list[Track]:
    """The tracks after a day on which they were not found among so many `syllables` of others.

    They drift along with those, which took the given `steps`.
    """
    step = np.median(steps, axis=0) if len(steps) > 1 else np.zeros(1, np.float32)
    later = [
        replace(
            track,
            renditions=track.renditions.moved(step),
            missed=track.missed + float(would_show(track.share * syllables)),
            fused=0,
        )
        for track in tracks
    ]
    return sorted(later, key=lambda track: track.missed)[:MOST_ABSENT]


def would_show(due: np.ndarray | float) -> np.ndarray:
    """The chance that a type is found on a day when so many of its syllables are due."""
    return 1 - np.exp(-np.asarray(due) / 3)
