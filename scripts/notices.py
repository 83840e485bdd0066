"""Gather all that needs a look in a bird's results into one list."""

from pathlib import Path

from songtrace import store
from songtrace.domain.notice import read_notices
from songtrace.workflow import job, notices


def main(
    catalog: Path,
    summaries: list[Path],
    skipped_csv: Path,
    days_csv: Path,
    audio: bool,
    missing_days: list[str],
    csv: Path,
) -> None:
    reasons = store.read_csv(skipped_csv, ["reason"])["reason"].tolist()
    days = store.read_csv(days_csv)
    used = days["files"].sum() if audio else days["syllables"].sum() + days["noise"].sum()
    found = notices.of_missing_days(missing_days)
    found += notices.of_skipped(reasons, int(used), "file" if audio else "row")
    found += [notice for path in [catalog, *summaries] for notice in read_notices(path)]
    if any(notice.code == "no_song" for notice in found):  # which names the silent days too
        found = [notice for notice in found if notice.code != "silent_day"]
    notices.write(found, csv)


if __name__ == "__main__":
    job.run(main, globals()["snakemake"])
