BIRD_DATA = BIRD / "data"  # the final syllables, which `Bird.open` reads


rule read_labels:
    """Read people's annotations."""
    input:
        catalog=ancient(CATALOG),
        rows=table_rows,
        syllables=each_day(DAY / "syllables.parquet"),
        tracks=rules.track.output.tracks,
    output:
        marks=BIRD_WORK / "marks.parquet",
        named=BIRD_WORK / "named.parquet",
        labelling=BIRD_WORK / "labelling.json",
    log:
        LOGS / "birds/{bird}/read_labels.log",
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=memory(500, per_million=500),
        runtime=minutes(10, per_million=10),
    params:
        content=annotation_content,
        edits=str(EDITS),
        labels=setting("labels"),
        code=code("read_labels"),
    script:
        "../scripts/read_labels.py"


rule curate:
    """Lay people's labels and edits over the traced types."""
    input:
        catalog=ancient(CATALOG),
        rows=table_rows,
        syllables=each_day(DAY / "syllables.parquet"),
        shapes=each_day(DAY / "shape.npy"),
        readings=each_day(DAY / "features.json"),
        clusters=each_day(rules.nnc.output.clusters),
        tracks=rules.track.output.tracks,
        links=rules.track.output.links,
        tracing=rules.track.output.summary,
        conditions=BIRD_WORK / "conditions.json",
        marks=rules.read_labels.output.marks,
        labelling=rules.read_labels.output.labelling,
    output:
        data=directory(BIRD_DATA),
        curation=BIRD_WORK / "curation.json",
    log:
        LOGS / "birds/{bird}/curate.log",
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=memory(500, per_million=700),
        runtime=minutes(10, per_million=20),
    params:
        content=bird_content,
        edits=str(EDITS),
        edits_content=edits_content,
        published=str(PUBLISHED),
        corrections=setting("corrections"),
        corrections_content=file_content("corrections"),
        metadata=setting("metadata"),
        metadata_content=file_content("metadata"),
        hatch_date=setting("hatch_date"),
        species=setting("species"),
        labels=setting("labels"),
        features=setting("features"),
        bout_gap_ms=setting("segmentation.bout_gap_ms"),
        code=code("curate"),
    script:
        "../scripts/curate.py"


rule tabulate:
    """Write the tables that sum a bird up."""
    input:
        data=BIRD_DATA,
        readings=each_day(DAY / "features.json"),
        clusterings=each_day(rules.nnc.output.summary),
        labelling=rules.read_labels.output.labelling,
    output:
        summary=BIRD / "summary.json",
        types_csv=BIRD / "types.csv",
        lineage_csv=BIRD / "lineage.csv",
        days_csv=BIRD / "days.csv",
        bouts_csv=BIRD / "bouts.csv",
        transitions_csv=BIRD / "transitions.csv",
        skipped_csv=BIRD / "skipped.csv",
    log:
        LOGS / "birds/{bird}/tabulate.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_million=100, per_day_million=3000),
        runtime=minutes(10, per_million=10),
    params:
        cache=str(BIRD_WORK / "cache/tabulate"),
        code=code("tabulate"),
    script:
        "../scripts/tabulate.py"


rule list_syllables:
    """Write the table of all sounds."""
    input:
        data=BIRD_DATA,
        frequencies=BIRD / "ff.parquet",
    output:
        syllables_csv=BIRD / "syllables.csv",
    log:
        LOGS / "birds/{bird}/list_syllables.log",
    priority: -1  # it can be written while the page is drawn
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_day_million=1500),
        runtime=minutes(10, per_million=10),
    params:
        cache=str(BIRD_WORK / "cache/list_syllables"),
        code=code("list_syllables"),
    script:
        "../scripts/list_syllables.py"


BIRD_TABLES = list(rules.tabulate.output)
BIRD_RESULTS += [BIRD_DATA, *BIRD_TABLES]
NOTICE_SOURCES += [
    rules.read_labels.output.labelling,
    rules.curate.output.curation,
    rules.tabulate.output.summary,
]
