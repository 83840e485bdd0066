"""Write the tables that sum a bird up."""

from pathlib import Path

from songtrace import store
from songtrace.bird import Bird
from songtrace.conditions.unrecognised import unrecognised_notices
from songtrace.records import Skipped
from songtrace.results.cache import Cache
from songtrace.results.contents import LINKS
from songtrace.results.days import Reading, day_table, skipped_table
from songtrace.results.lineage import reference_types, traced_to
from songtrace.results.metadata import with_metadata
from songtrace.results.profiles import type_table
from songtrace.results.summary import Summary, table_notices
from songtrace.results.syllables import SOURCES
from songtrace.results.tables import DayTables
from songtrace.workflow import job


def main(
    data: Path,
    readings: list[Path],
    clusterings: list[Path],
    labelling: Path,
    cache: Path,
    code: str,
    summary: Path,
) -> None:
    """The tables go beside the `summary`."""
    bird = Bird.open(data.parent)
    read = [Reading.load(path) for path in readings]
    skipped = [Skipped(**row) for row in store.read_json(labelling)["skipped"]]
    skipped = bird.catalog.skipped + skipped + [row for day in read for row in day.skipped]
    profiles = Cache(cache, code)
    whole = DayTables.of(bird, profiles)
    profiles.prune()
    days = day_table(bird.contents, whole.counts, read, clusterings)
    lineage = store.read_frame(data / LINKS)
    adults = reference_types(lineage, bird.days, bird.reference_day)
    types = type_table(whole.profiles, days, adults, bird)
    tables = {
        "types": types,
        "lineage": lineage,
        "days": with_metadata(days, bird.metadata),
        "bouts": with_metadata(whole.bouts, bird.metadata),
        "transitions": whole.transitions,
        "skipped": skipped_table(skipped),
    }
    for name, frame in tables.items():
        store.write_csv(frame, summary.with_name(f"{name}.csv"))

    calls = set(types["type"][types["kind"] == "call"])
    song_types = [name for name in adults if name not in calls]
    song = days[["day"]].assign(song=whole.counts["song"], typed=whole.counts["typed_song"])
    facts = Summary(
        bird=bird.name,
        audio=bird.audio,
        days=len(days),
        syllables=int(days["syllables"].sum()),
        reference_day=bird.reference_day,
        song_types=song_types,
        call_types=[name for name in adults if name in calls],
        traced_to=traced_to(lineage, bird.days),
        typed=float(types["count"].sum() / days["syllables"].sum()),
        skipped=len(skipped),
        parts=bird.parts,
        type_sources=whole.counts[SOURCES].sum().to_dict(),
        annotated_files=bird.contents.annotated_files,
        corrections_applied=bird.contents.corrections_applied,
        expected_error=bird.contents.expected_error,
        notices=table_notices(days, song_types, bird.reference_day) + unrecognised_notices(song),
    )
    store.write_json(facts, summary)


if __name__ == "__main__":
    job.run(main, globals()["snakemake"])
