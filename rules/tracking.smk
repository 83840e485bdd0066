rule track:
    """Trace the reference day's types through all other days."""
    input:
        syllables=each_day(DAY / "syllables.parquet"),
        shapes=each_day(DAY / "shape.npy"),
        clusters=each_day(rules.nnc.output.clusters),
        conditions=BIRD_WORK / "conditions.json",
    output:
        tracks=BIRD_WORK / "tracks.parquet",
        links=BIRD_WORK / "links.parquet",
        summary=BIRD_WORK / "tracking.json",
        repertoire=BIRD / "repertoire.npz",
    log:
        LOGS / "birds/{bird}/track.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_million=250, per_day_million=4000),
        runtime=minutes(10, per_million=5),
    params:
        days=bird_days,
        tracking=setting("tracking"),
        scaling=setting("scaling"),
        nnc=setting("nnc"),
        code=code("track"),
    script:
        "../scripts/track.py"


BIRD_RESULTS.append(rules.track.output.repertoire)
NOTICE_SOURCES.append(rules.track.output.summary)
