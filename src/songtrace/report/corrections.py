"""The example syllables by which a correction names a type, on the page and in the review."""

from dataclasses import asdict, dataclass

import pandas as pd

from songtrace import store
from songtrace.curation.edits import COLUMNS, Action, Row
from songtrace.report.view import PLACE, BirdView

EXAMPLES = 5  # they vote, so a correction survives the loss or retyping of two


@dataclass(frozen=True)
class Download:
    """What the page needs in order to write a corrections file."""

    applied: list[dict[str, str]]  # the rows in force
    examples: list[tuple[str, list[dict[str, object]]]]  # of each type
    columns: tuple[str, ...] = tuple(COLUMNS)
    formula: str = store.FORMULA


def pack(view: BirdView) -> Download:
    days = {trace.name: best_day(view, trace.days) for trace in view.final_traces}
    examples = {
        name: rows_for(view.ranking(day).typical(name, EXAMPLES), Action.RENAME)
        for name, day in sorted(days.items(), key=lambda pair: pair[1])
    }
    applied = view.bird.corrections.to_dict("records")
    return Download(applied, [(name, list(map(asdict, examples[name]))) for name in days])


def best_day(view: BirdView, counts: pd.DataFrame) -> str:
    """Among a type's rows of types.csv: the reference day, or else the day with the most."""
    by_day = dict(zip(counts["day"].tolist(), counts["count"].tolist(), strict=True))
    reference = view.bird.reference_day
    return reference if reference in by_day else max(by_day, key=by_day.__getitem__)


def rows_for(syllables: pd.DataFrame, action: Action, name: str = "") -> list[Row]:
    """An edit's rows that point to these syllables."""
    return [
        Row(
            action,
            name,
            syllable.file,
            None if pd.isna(syllable.onset_s) else round(float(syllable.onset_s), 4),
            None if pd.isna(syllable.offset_s) else round(float(syllable.offset_s), 4),
            syllable.type,
            syllable.source,
            None if pd.isna(syllable.source_row) else int(syllable.source_row),
        )
        for syllable in syllables[[*PLACE, "type"]].itertuples()
    ]
