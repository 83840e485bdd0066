include: "ca_inputs.smk"


rule ca_rules:
    """Choose the automaton's rules for each width, once for all birds and tables."""
    output:
        lists=expand(SHARED / "ca_rules/n{width}.csv", width=WIDTHS),
    log:
        LOGS / "ca_rules.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=500,
        runtime=30,
    params:
        ca=ca_settings("l1", "l2"),
        code=code("ca_rules"),
    script:
        "../scripts/ca_rules.py"


rule encode_table:
    """Turn a table's rows into bits."""
    output:
        bits=TABLE_WORK / "bits.npy",
        space=TABLE_WORK / "space.npy",
        truth=TABLE_WORK / "truth.npy",
        rows=TABLE_WORK / "ca_rows.parquet",
        about=TABLE_WORK / "encoding.json",
    log:
        LOGS / "tables/{table}/encode.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        paths=table_paths,
        content=table_content,
        ca=ca_settings("drop", "keep", "classes", "scaling"),
        code=code("encode_table"),
    script:
        "../scripts/encode_table.py"


rule encode_bird:
    """Turn one day's syllables into bits."""
    input:
        syllables=each_day(DAY / "syllables.parquet"),
        scaled=each_day(rules.scale.output.scaled),
        clusters=each_day(rules.nnc.output.clusters),
        sources=table_rows,
    output:
        bits=BIRD_WORK / "bits.npy",
        space=BIRD_WORK / "space.npy",
        rows=BIRD_WORK / "ca_rows.parquet",
        about=BIRD_WORK / "encoding.json",
    log:
        LOGS / "birds/{bird}/encode.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=memory(600, per_day_million=1500),
        runtime=30,
    params:
        day=setting("ca.day"),
        days=bird_days,
        content=bird_content,
        code=code("encode_bird"),
    script:
        "../scripts/encode_bird.py"


rule ca_cluster_table:
    """Search for a split width and two rules, and cluster the rows with them."""
    input:
        lists=rules.ca_rules.output.lists,
        bits=rules.encode_table.output.bits,
        space=rules.encode_table.output.space,
        rows=rules.encode_table.output.rows,
        about=rules.encode_table.output.about,
    output:
        labels=TABLE_WORK / "ca_labels.npy",
        labels_csv=TABLE / "labels.csv",
        summary=TABLE_WORK / "ca.json",
    log:
        LOGS / "tables/{table}/ca_cluster.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        ca=ca_settings("k", "split_bits", "rules", "max_pairs", "l1", "l2"),
        code=code("ca_cluster"),
    script:
        "../scripts/ca_cluster.py"


use rule ca_cluster_table as ca_cluster_bird with:
    input:
        lists=rules.ca_rules.output.lists,
        bits=rules.encode_bird.output.bits,
        space=rules.encode_bird.output.space,
        rows=rules.encode_bird.output.rows,
        about=rules.encode_bird.output.about,
    output:
        labels=BIRD_WORK / "ca_labels.npy",
        labels_csv=BIRD / "ca_labels.csv",
        summary=BIRD_WORK / "ca.json",
    log:
        LOGS / "birds/{bird}/ca_cluster.log",
