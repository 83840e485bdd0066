include: "acoustics_inputs.smk"


rule pitch:
    """Measure the fundamental frequency of each rendition of the harmonic types."""
    input:
        data=BIRD_DATA,
        sounds=each_day(DAY / "syllables.parquet"),
        peaks=each_day(DAY / "peaks.npy"),
    output:
        table=BIRD / "pitch.csv",
        renditions=BIRD / "ff.parquet",
        summary=BIRD / "measures/pitch.json",
    log:
        LOGS / "birds/{bird}/pitch.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_day_million=3000),
        runtime=minutes(5, per_million=2),
    params:
        pitch=setting("pitch"),
        baseline=setting("baseline"),
        manipulation_date=setting("manipulation_date"),
        code=code("pitch"),
    script:
        "../scripts/pitch.py"


rule imitation:
    """Compare each day's song with the tutor's."""
    input:
        data=BIRD_DATA,
        tutor_data=tutor_data,
    output:
        days=BIRD / "imitation.csv",
        types=BIRD / "imitation_types.csv",
        examples=BIRD / "tutor.json",
        summary=BIRD / "measures/imitation.json",
    log:
        LOGS / "birds/{bird}/imitation.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_day_million=3000),
        runtime=minutes(5, per_million=2),
    params:
        tutor=setting("tutor"),
        code=code("imitation"),
    script:
        "../scripts/imitation.py"


rule baseline:
    """Compare each day's song with the baseline."""
    input:
        data=BIRD_DATA,
    output:
        days=BIRD / "baseline.csv",
        types=BIRD / "baseline_types.csv",
        summary=BIRD / "measures/baseline.json",
    log:
        LOGS / "birds/{bird}/baseline.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(500, per_day_million=3000),
        runtime=minutes(5, per_million=2),
    params:
        baseline=setting("baseline"),
        manipulation_date=setting("manipulation_date"),
        code=code("baseline"),
    script:
        "../scripts/baseline.py"


for family in (rules.pitch, rules.imitation, rules.baseline):
    BIRD_RESULTS += family.output
    NOTICE_SOURCES.append(family.output.summary)
