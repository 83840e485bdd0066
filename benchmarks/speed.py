"""Every speed benchmark, as one Markdown table. Run it on a machine that does nothing else."""

import subprocess
import sys

if __name__ == "__main__":
    print("| Job | songtrace | Beside | Ratio | Target | Note |\n" + "|---" * 6 + "|", flush=True)
    for part in ("ca", "features", "nnc", "review", "workflow"):
        subprocess.run([sys.executable, "-m", f"benchmarks.speed_{part}"], check=True)
