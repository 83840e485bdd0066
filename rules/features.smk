rule features:
    """Segment one day's recordings and measure each sound."""
    input:
        recordings=ancient(DAY / "recordings.json"),
    output:
        syllables=DAY / "syllables.parquet",
        shape=DAY / "shape.npy",
        peaks=DAY / "peaks.npy",
        signatures=DAY / "signatures.npy",
        summary=DAY / "features.json",
    log:
        LOGS / "birds/{bird}/{day}/features.log",
    wildcard_constraints:
        bird=RECORDED_BIRDS,
    conda:
        "../envs/audio.yaml"
    threads: 4
    resources:
        mem_mb=memory(1500, per_million=1500),
        runtime=minutes(10, per_million=120),
    params:
        content=day_content,
        segmentation=day_segmentation,
        features=setting("features"),
        code=code("features"),
    script:
        "../scripts/features.py"


rule table_features:
    """Take one day's syllables from a SAP table."""
    input:
        rows=ancient(DAY / "rows.parquet"),
    output:
        syllables=DAY / "syllables.parquet",
        shape=DAY / "shape.npy",
        peaks=DAY / "peaks.npy",
        summary=DAY / "features.json",
    log:
        LOGS / "birds/{bird}/{day}/features.log",
    wildcard_constraints:
        bird=TABULATED_BIRDS,
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_million=1000),
        runtime=10,
    params:
        content=day_content,
        bout_gap_ms=setting("segmentation.bout_gap_ms"),
        code=code("table_features"),
    script:
        "../scripts/table_features.py"
