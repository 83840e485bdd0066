include: "publish_inputs.smk"


rule publish_bird:
    """Replace a bird's results, all at once."""
    input:
        staged=registered([*BIRD_RESULTS, *OTHER_RESULTS, exports]),
    output:
        receipt=BIRD_FOLDERS.receipt,
    log:
        LOGS / "birds/{bird}/publish.log",
    localrule: True
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=1000,
        runtime=minutes(10, per_million=10),
    params:
        output_folder=output_folder,
        state=run_state,
        code=code("publish"),
    script:
        "../scripts/publish.py"


use rule publish_bird as publish_table with:
    input:
        staged=[TABLE / name for name in ("labels.csv", "metrics.csv", "report.html", "figures")],
        summary=TABLE_WORK / "ca.json",
    output:
        receipt=TABLE_FOLDERS.receipt,
    log:
        LOGS / "tables/{table}/publish.log",


rule overview:
    """Compare all birds and tables of the output folder."""
    input:
        birds=each_bird(BIRD_FOLDERS.receipt),
        tables=each_table(TABLE_FOLDERS.receipt),
    output:
        receipt=overview_receipt(OUT),
        figures=figure_folder(SHARED / "results", "Overview"),
    log:
        LOGS / "overview.log",
    localrule: True
    conda:
        "../envs/audio.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        output_folder=output_folder,
        state=lab_state,
        code=code("overview"),
    script:
        "../scripts/overview.py"


if internals.is_dry_run(workflow):

    rule index:
        """Stands for the planning that a dry run leaves unwritten."""
        output:
            BIRD_WORK / "{planned,catalog.json|days/[^/]+/(recordings.json|rows.parquet)}",
        log:
            LOGS / "birds/{bird}/index/{planned}.log",
        shell:
            "false"
