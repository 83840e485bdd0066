"""Which of a model song's types another song holds, how faithfully, and what else it holds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from songtrace.measures.similarity.copies import Copies, find_copies
from songtrace.measures.similarity.model import ModelSong
from songtrace.measures.similarity.order import order_similarity
from songtrace.measures.similarity.song import Song
from songtrace.scaling.distances import squared_distances

COPIED = 3.1  # the distance at which a type is half alike, and up to which it counts as copied
STEEPNESS = 10  # of the fall from alike to unlike
OWN_SHARE = 0.03  # of the song's sounds, for a type that copies none to count as added


@dataclass(frozen=True)
class Match:
    model_type: str  # empty for an added type
    type: str  # the other song's commonest among the copies; empty if they have none
    status: str  # copied, missing or added
    distance: float
    similarity: float
    example: str  # the id of a typical copy, or of what came nearest to one


@dataclass(frozen=True)
class Comparison:
    similarity: float
    share_copied: float  # of the model's types
    share_added: float  # of the other song's sounds
    sequence_similarity: float
    matches: list[Match]


def compare(model: ModelSong, song: Song, other_rig: bool) -> Comparison:
    copies = find_copies(model, song, other_rig)
    matches = [_match(name, model, song, copies) for name in model.types]
    copied = [match.model_type for match in matches if match.status == "copied"]
    sung, added = _recognise(model, song, copies)
    return Comparison(
        similarity=float(model.weights() @ [match.similarity for match in matches]),
        share_copied=len(copied) / len(matches),
        share_added=float(added.mean()),
        sequence_similarity=order_similarity(model, song, sung, copied),
        matches=matches + _added_types(song, added, {match.type for match in matches}),
    )


def _match(name: str, model: ModelSong, song: Song, copies: Copies) -> Match:
    holding = [place for place, unit in enumerate(model.units) if name in unit.types]
    best = holding[copies.distances[holding].argmin()]
    distance = float(copies.distances[best])
    similarity = 1 / (1 + (distance / COPIED) ** STEEPNESS)
    if distance > COPIED:
        centre = model.units[holding[0]].centre
        nearest = song.sounds.iloc[squared_distances(centre[None], song.points).argmin()]
        return Match(name, "", "missing", distance, similarity, nearest["id"])
    sounds = song.sounds.iloc[song.pieces.first[copies.pieces[best]]]
    return Match(
        name, sounds["type"].mode()[0], "copied", distance, similarity, sounds["id"].iloc[0]
    )


def _recognise(
    model: ModelSong, song: Song, copies: Copies
) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """The model's types that begin with each sound, and whether it is no part of any copy."""
    reach = np.array([COPIED**2 + unit.scatter for unit in model.units])
    within = (copies.distances <= COPIED)[:, None] & (copies.squares <= reach[:, None])
    squares = np.where(within, copies.squares, np.inf)
    nearest, least = squares.argmin(axis=0), squares.min(axis=0)
    sung: list[tuple[str, ...]] = [()] * len(song)
    added = np.ones(len(song), bool)
    for piece in np.argsort(least)[: np.isfinite(least).sum()]:  # the best fits first
        rows = song.pieces.rows(piece)
        if added[rows].all():
            sung[rows.start], added[rows] = model.units[nearest[piece]].types, False
    return sung, added


def _added_types(song: Song, added: np.ndarray, matched: set[str]) -> list[Match]:
    return [
        Match("", str(name), "added", np.nan, np.nan, song.typical(rows)["id"])
        for name, rows in pd.Series(song.types).groupby(song.types).indices.items()
        if name not in {"", *matched}
        and len(rows) >= OWN_SHARE * len(song)
        and added[rows].mean() > 0.5
    ]
