"""The parts of the tables that are made a day at a time."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from songtrace.bird import Bird
from songtrace.domain.species import SPECIES
from songtrace.results import sequences
from songtrace.results.cache import Cache
from songtrace.results.days import counts_of
from songtrace.results.profiles import profile_day


@dataclass(frozen=True)
class DayTables:
    counts: pd.DataFrame
    profiles: pd.DataFrame
    bouts: pd.DataFrame
    transitions: pd.DataFrame

    @classmethod
    def of(cls, bird: Bird, cache: Cache) -> Self:
        counts, profiles, bouts, transitions = [], [], [], []
        for day in bird.days:
            sounds = bird.syllables([*sequences.COLUMNS, "masked", "trigger"], day)
            song = sequences.song_in_order(sounds, SPECIES[bird.species].sings_phrases)
            counts.append(counts_of(sounds))
            profiles.append(profile_day(bird, day, sounds, cache))
            bouts.append(sequences.bout_table(sounds, song))
            transitions.append(sequences.transition_table(song))
        joined = (pd.concat(parts, ignore_index=True) for parts in (profiles, bouts, transitions))
        return cls(pd.DataFrame(counts), *joined)
