rule scale:
    """Put one day's syllables into the space in which they are clustered."""
    input:
        syllables=DAY / "syllables.parquet",
        shape=DAY / "shape.npy",
    output:
        scaled=DAY / "scaled.npy",
    log:
        LOGS / "birds/{bird}/{day}/scale.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(400, per_million=4000),
        runtime=minutes(5, per_million=10),
    params:
        scaling=setting("scaling"),
        code=code("scale"),
    script:
        "../scripts/scale.py"


rule nnc:
    """Find one day's syllable types."""
    input:
        syllables=DAY / "syllables.parquet",
        shape=DAY / "shape.npy",
        scaled=rules.scale.output.scaled,
    output:
        clusters=DAY / "clusters.parquet",
        summary=DAY / "nnc.json",
    log:
        LOGS / "birds/{bird}/{day}/nnc.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(400, per_million=4000),
        runtime=minutes(5, per_million=10),
    params:
        scaling=setting("scaling"),
        nnc=setting("nnc"),
        code=code("nnc"),
    script:
        "../scripts/nnc.py"
