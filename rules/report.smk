include: "report_inputs.smk"


rule bird_report:
    """Draw a bird's page."""
    input:
        data=BIRD_DATA,
        results=registered(BIRD_RESULTS),
        nnc_summaries=each_day(rules.nnc.output.summary),
        metrics_csv=BIRD / "metrics.csv",
        ca_summary=BIRD_WORK / "ca.json",
    output:
        html=BIRD / "report.html",
        figures=figure_folder(BIRD, "{bird}"),
    log:
        LOGS / "birds/{bird}/report.log",
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        settings=all_settings,
        versions=VERSIONS,
        code=code("bird_report"),
    script:
        "../scripts/bird_report.py"


rule table_report:
    """Draw a table's page."""
    input:
        labels_csv=TABLE / "labels.csv",
        metrics_csv=TABLE / "metrics.csv",
        space=TABLE_WORK / "space.npy",
        rows=rules.encode_table.output.rows,
        ca_summary=TABLE_WORK / "ca.json",
    output:
        html=TABLE / "report.html",
        figures=figure_folder(TABLE, "{table}"),
    log:
        LOGS / "tables/{table}/report.log",
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        settings=all_settings,
        versions=VERSIONS,
        code=code("table_report"),
    script:
        "../scripts/table_report.py"
