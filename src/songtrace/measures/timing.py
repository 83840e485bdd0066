"""How much a bird sings on a day, and how fast."""

from collections.abc import Iterator

import numpy as np

from songtrace.measures import motif as motifs
from songtrace.measures.motif import Motif
from songtrace.measures.resampling import Resampling, ratio
from songtrace.measures.song import Song
from songtrace.measures.tables import Row

FEWEST_MOTIFS = 5
LEAST_SHARE = 0.1  # of the song. Some cycle is the commonest even in a random sequence.
KEPT_SHARE = 0.5  # of what the day's own motif covers, by the usual one, for that to be kept

INTERVALS = ["motif_ms", "motif_cv", "tempo_hz", "introductory_notes"]
COLUMNS = ["day", "bouts", "song_s", "motif", "motifs", "motif_share", "introductory_types"]
COLUMNS += [*(name + end for name in INTERVALS for end in ("", "_low", "_high")), "reason"]
RATE_COLUMNS = ["day", "hour", "bouts", "motifs", "song_s"]


def day_motif(runs: Song, usual: list[str]) -> Motif:
    """The day's motif, if it has one. The bird's `usual` motif is kept while it fits nearly as
    well, so that durations compare between days."""
    motif = motifs.find_motif(runs)
    if usual and set(usual) <= set(runs.names):
        kept = tuple(map(runs.names.index, usual))
        if _share(runs, kept) >= KEPT_SHARE * _share(runs, motif):
            motif = kept
    often = len(motifs.renditions(runs, motif)) >= FEWEST_MOTIFS
    return motif if often and _share(runs, motif) >= LEAST_SHARE else ()


def motif_row(runs: Song, motif: Motif, resampling: Resampling) -> Row:
    sung = motifs.renditions(runs, motif)
    unit = runs.unit[sung[:, 0]]
    seconds = runs.offset_s[sung[:, -1]] - runs.onset_s[sung[:, 0]]
    mean_s = resampling.means(unit, seconds)[:, 0]
    variance = (resampling.means(unit, seconds**2)[:, 0] - mean_s**2).clip(0)
    cv = np.sqrt(variance * len(sung) / (len(sung) - 1)) / mean_s
    tempo_hz = resampling.means(unit, runs.syllables[sung].sum(axis=1))[:, 0] / mean_s

    introductory = motifs.introductory_types(runs, motif)
    firsts, notes = motifs.introductions(runs, motif, introductory)
    notes_a_bout = resampling.means(runs.unit[firsts], notes)[:, 0]
    return {
        "motif": " ".join(runs.names[each] for each in motif),
        "motifs": len(sung),
        "motif_share": _share(runs, motif),
        "introductory_types": " ".join(runs.names[each] for each in sorted(introductory)),
        **resampling.estimate(1000 * mean_s, low=0).columns("motif_ms"),
        **resampling.estimate(cv, low=0).columns("motif_cv"),
        **resampling.estimate(tempo_hz, low=0).columns("tempo_hz"),
        **resampling.estimate(notes_a_bout, low=0).columns("introductory_notes"),
    }


def amount_row(runs: Song) -> Row:
    seconds = runs.offset_s[runs.closes] - runs.onset_s[runs.opens]
    return {"bouts": len(seconds), "song_s": seconds.sum()}


def rate_rows(runs: Song, motif: Motif) -> Iterator[Row]:
    """For each hour of the day, the bouts that begin in it."""
    bout = np.cumsum(runs.opens) - 1
    hours = np.floor(runs.hour[runs.opens])
    for hour in np.unique(hours[np.isfinite(hours)]):
        sung = runs.take((runs.bout > 0) & (hours[bout] == hour))
        count = len(motifs.renditions(sung, motif)) if motif else None
        yield {"hour": hour, "motifs": count} | amount_row(sung)


def _share(runs: Song, motif: Motif) -> float:
    """Of the bouts' syllables, those in renditions of the motif."""
    is_covered = np.zeros(len(runs), bool)
    is_covered[motifs.renditions(runs, motif)] = True
    covered = runs.syllables[is_covered].sum()
    return float(np.nan_to_num(ratio(covered, runs.syllables[runs.bout > 0].sum())))
