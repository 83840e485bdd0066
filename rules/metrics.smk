rule table_metrics:
    """Score a table's clusters beside those of the standard methods."""
    input:
        space=rules.encode_table.output.space,
        truth=rules.encode_table.output.truth,
        labels=rules.ca_cluster_table.output.labels,
    output:
        metrics_csv=TABLE / "metrics.csv",
    log:
        LOGS / "tables/{table}/metrics.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        metrics=setting("metrics"),
        code=code("table_metrics"),
    script:
        "../scripts/table_metrics.py"


rule day_metrics:
    """Score one day's clusters."""
    input:
        scaled=DAY / "scaled.npy",
        clusters=DAY / "clusters.parquet",
    output:
        scores=DAY / "metrics.json",
    log:
        LOGS / "birds/{bird}/{day}/metrics.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(1200, per_million=500),
        runtime=30,
    params:
        metrics=setting("metrics"),
        code=code("day_metrics"),
    script:
        "../scripts/day_metrics.py"


rule bird_metrics:
    """Gather the days' scores, and compare all methods on the CA's day."""
    input:
        scaled=each_day(rules.scale.output.scaled),
        clusters=each_day(rules.nnc.output.clusters),
        scores=each_day(rules.day_metrics.output.scores),
        named=BIRD_WORK / "named.parquet",
        labels=rules.ca_cluster_bird.output.labels,
        summary=rules.ca_cluster_bird.output.summary,
    output:
        metrics_csv=BIRD / "metrics.csv",
    log:
        LOGS / "birds/{bird}/metrics.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(1500, per_million=200),
        runtime=30,
    params:
        days=bird_days,
        metrics=setting("metrics"),
        code=code("bird_metrics"),
    script:
        "../scripts/bird_metrics.py"
