from songtrace.workflow.record import recorded
from songtrace.workflow.snakefile import after_failure, after_success

# A page waits for BIRD_RESULTS, but not for these.
OTHER_RESULTS = [
    BIRD / "syllables.csv",
    BIRD / "report.html",
    BIRD / "figures",
    BIRD / "metrics.csv",
    BIRD / "ca_labels.csv",
]


def targets(wildcards):
    if not (BIRDS or TABLES or PLAN.failures):
        return []
    # Snakemake makes a missing file again only if it is a target, or a job that must run needs it.
    files = [overview_receipt(OUT), *(folders.receipt for folders in PLAN.folders(OUT))]
    files += [OUT / path for path in PLAN.retries]
    return [file.as_posix() for file in files]


def exports(wildcards):
    wanted = CONFIG.birds[wildcards.bird]["export"]["formats"]
    return [filled(BIRD / "export", bird=wildcards.bird)] if wanted else []


def output_folder(wildcards):
    return OUT.as_posix()


def run_state(wildcards):
    """All that goes into the record of a bird or table, apart from its results."""
    state = [settings_of(wildcards), CONFIG.shared, VERSIONS]
    if "bird" in wildcards.keys():
        state.append(PLAN.birds[wildcards.bird].location)
    return digest(state)


def lab_state(wildcards):
    """Publishing a bird, or noting its failure, has the overview drawn again in any case."""
    names = {(folders.group, folders.name) for folders in [*recorded(OUT), *PLAN.folders(OUT)]}
    return digest([sorted(names), CONFIG.shared, VERSIONS])
