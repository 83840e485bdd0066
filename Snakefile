from snakemake.utils import min_version

min_version("9.27")

if Path("config.yaml").exists():

    configfile: "config.yaml"


include: "rules/common.smk"
include: "rules/features.smk"
include: "rules/conditions.smk"
include: "rules/nnc.smk"
include: "rules/tracking.smk"
include: "rules/results.smk"
include: "rules/measures.smk"
include: "rules/acoustics.smk"
include: "rules/export.smk"
include: "rules/ca.smk"
include: "rules/metrics.smk"
include: "rules/notices.smk"
include: "rules/report.smk"
include: "rules/publish.smk"


rule all:
    default_target: True
    input:
        targets,


onsuccess:
    after_success(config, PLAN)


onerror:
    after_failure(config, PLAN, OUT)
