"""The order in which a day's types are sung."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from songtrace.domain.type_name import as_word

COLUMNS = ["day", "file", "onset_s", "offset_s", "kind", "bout", "phrase", "type", "type_source"]
CLICK_S = 0.02  # shorter noise in a bout is a click or a breath in a gap


def discarded(syllables: pd.DataFrame) -> np.ndarray:
    """The sounds left out of the song that may have been, or hidden, a syllable."""
    left_out = syllables["kind"].isin(["noise", "playback"]).to_numpy()
    seconds = syllables["offset_s"].to_numpy(float) - syllables["onset_s"].to_numpy(float)
    return left_out & (syllables["type_source"] == "auto").to_numpy() & (seconds >= CLICK_S)


def song_in_order(syllables: pd.DataFrame, by_phrase: bool = False) -> pd.DataFrame:
    """A day's sounds that are in a bout, in order. `follows` says that one follows the one before.

    It is false at a bout's start, and after a `discarded` sound. It passes over a cage mate's
    calls, and what a person has said is not song. A row is a whole phrase if `by_phrase`;
    `syllables` says how many it has.
    """
    bouts, files = syllables["bout"].to_numpy(), pd.factorize(syllables["file"])[0]
    order = np.lexsort((syllables["onset_s"], files))
    breaks = np.cumsum(discarded(syllables)[order])[bouts[order] > 0]
    order = order[bouts[order] > 0]
    follows = (np.diff(bouts[order], prepend=0) == 0) & (np.diff(breaks, prepend=0) == 0)
    song = syllables.iloc[order].assign(follows=follows, syllables=1)
    return _phrases(song) if by_phrase else song


def _phrases(song: pd.DataFrame) -> pd.DataFrame:
    from songtrace.conditions.phrases import phrase_types

    song = song[song["phrase"] > 0]
    song = song.assign(type=phrase_types(song, song["phrase"].to_numpy()))
    edges = _edges(song["phrase"])
    ends = song["offset_s"].to_numpy()[edges[1:] - 1]
    phrases = song.iloc[edges[:-1]].assign(offset_s=ends, syllables=np.diff(edges))
    return phrases.assign(follows=phrases["follows"] & (np.diff(phrases["bout"], prepend=0) == 0))


def bout_table(syllables: pd.DataFrame, song: pd.DataFrame) -> pd.DataFrame:
    """A day's bouts, with the types of `song_in_order` as their `sequence`."""
    codes, names = pd.factorize(song["type"])
    edges = _edges(song["bout"])
    words = pa.array(map(as_word, names), pa.string()).take(codes)
    bouts = {name: song[name].array.take(edges[:-1]) for name in ("day", "bout", "file", "onset_s")}
    bouts["offset_s"] = song["offset_s"].to_numpy()[edges[1:] - 1]
    bouts["syllables"] = np.bincount(syllables["bout"].to_numpy())[bouts["bout"]]
    bouts["sequence"] = pd.array(pc.binary_join(pa.ListArray.from_arrays(edges, words), " "), "str")
    return pd.DataFrame(bouts)


def transition_table(song: pd.DataFrame) -> pd.DataFrame:
    """How often each type follows each other in a day's `song_in_order`."""
    codes, names = pd.factorize(song["type"], sort=True)
    typed = (song["type"] != "").to_numpy()
    follows = song["follows"].to_numpy()[1:] & typed[:-1] & typed[1:]
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (codes[:-1][follows], codes[1:][follows]), 1)
    first, second = counts.nonzero()
    transitions = {
        "day": song["day"].array.take(np.zeros_like(first)),
        "from_type": names[first],
        "to_type": names[second],
        "count": counts[first, second],
        "probability": (counts[first, second] / counts.sum(axis=1)[first]).astype(np.float32),
    }
    return pd.DataFrame(transitions)


def _edges(numbers: pd.Series) -> np.ndarray:
    """Where each run of one number begins, and where the last ends."""
    begins = np.flatnonzero(np.diff(numbers.to_numpy(), prepend=0))
    return np.append(begins, len(numbers)).astype(np.int32)
