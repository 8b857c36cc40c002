import re
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts" / "benchmark.py"


def test_the_quick_parts_report_their_figures(write):
    row = "(S (NP (NN cat)) (VP (VBZ sees) (NP (NN dog))))\tgato ve perro\t0-0 1-1 2-2\n"
    table = write("pairs.tsv", "tree\tes\tlinks\n" + row * 50)
    parts = ["--only", "generate", "--only", "long-pair"]
    run = subprocess.run(
        [sys.executable, SCRIPT, "--pair", "en-es", table, *parts], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert re.search(r"NLTK [\d,]+: \d+\.\d times its CPU time", run.stdout)
    assert "20 pairs of 120 to 120 words gave 200 samples" in run.stdout
