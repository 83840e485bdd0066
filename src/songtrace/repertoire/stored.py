"""A bird's fitted repertoire, which can be stored and asked again."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from songtrace import store
from songtrace.repertoire.mixture import Components
from songtrace.repertoire.model import DayModel
from songtrace.repertoire.projection import Projection
from songtrace.repertoire.sounds import Sounds


@dataclass(frozen=True)
class Repertoire:
    """For each day that has types: its model, and the names of that model's groups."""

    models: dict[str, DayModel]
    names: dict[str, list[str]]

    def predict(self, day: str, syllables: pd.DataFrame, shape: np.ndarray) -> pd.DataFrame:
        """For any of the bird's sounds, the probability of each type as it was sung on `day`."""
        sounds = Sounds.of(syllables, shape, np.zeros(len(syllables), int))
        chances = self.models[day].predict(sounds)[:, :-1]
        return pd.DataFrame(chances, syllables.index[sounds.rows], self.names[day])

    def save(self, path: Path) -> None:
        arrays = {"days": np.array(list(self.models), str)}
        for number, (day, model) in enumerate(self.models.items()):
            fields = vars(model) | vars(model.projection) | asdict(model.components)
            fields["names"] = np.array(self.names[day], str)
            arrays |= {f"{number}/{k}": v for k, v in fields.items() if isinstance(v, np.ndarray)}
        with store.atomic(path) as scratch, scratch.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        repertoire = cls({}, {})
        with np.load(path) as arrays:
            for number, day in enumerate(arrays["days"].tolist()):
                prefix = f"{number}/"
                own = {k.removeprefix(prefix): arrays[k] for k in arrays if k.startswith(prefix)}
                repertoire.names[day] = own.pop("names").tolist()
                projection = Projection(own.pop("columns"), own.pop("origin"), own.pop("axes"))
                components = Components(own.pop("centres"), own.pop("scales"))
                repertoire.models[day] = DayModel(projection, components, **own)
        return repertoire
