def day_signatures(wildcards):
    return each_day(DAY / "signatures.npy")(wildcards) if is_recorded(wildcards) else []
