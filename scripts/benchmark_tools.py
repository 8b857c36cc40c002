"""The benchmark's input and its clocks."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cmtrees import CmtreesError, Models, SentencePair, read_pairs
from cmtrees.cli.paths import with_corpora
from cmtrees.core.trees import escape_word
from cmtrees.io.formats.links import format_links
from cmtrees.languages import load_pair
from cmtrees.pipeline.annotate import annotate, batches

# A process's peak counts that of its parent when it was started, so a small one stands between.
_MEASURE = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes]))
"""


class BenchmarkPairs(NamedTuple):
    """Pairs with their trees and links, and a folder for scratch files."""

    name: str
    pairs: list[SentencePair]
    folder: Path
    release: Path | None = None
    posts: Path | None = None

    def command(self, pairs: Iterable[SentencePair]) -> list[str]:
        """Write some pairs to files, and give the arguments that generate from them."""
        trees, text, links = (self.folder / name for name in ("en.trees", "other.txt", "links"))
        with (
            trees.open("w", encoding="utf-8") as tree_file,
            text.open("w", encoding="utf-8") as text_file,
            links.open("w", encoding="utf-8") as link_file,
        ):
            for pair in pairs:
                print(pair.tree, file=tree_file)
                print(*map(escape_word, pair.translation), file=text_file)
                print(format_links(pair.links or ()), file=link_file)
        arguments = ["--pair", self.name, trees, text, "--alignments", links, "-o", self.output]
        return ["generate", *map(str, arguments)]

    @property
    def output(self) -> Path:
        return self.folder / "mixed.trees"

    def sentences_written(self) -> int:
        with self.output.open("rb") as lines:
            return sum(1 for _ in lines)


def read_corpus(
    files: Sequence[Path], pair: str, alignments: Path | None, folder: Path
) -> BenchmarkPairs:
    """Missing trees and links are made here, before any clock starts."""
    items = read_pairs(*with_corpora(files or (), pair), pair=pair, alignments=alignments)
    whole = (one for batch in batches(items) for one in annotate(batch, load_pair(pair), Models()))
    return BenchmarkPairs(pair, [one for one in whole if isinstance(one, SentencePair)], folder)


def cpu_seconds(*runs: Callable[[], object], rounds: int = 3) -> list[float]:
    """The least CPU time of each. They take turns, so that a busy spell falls on all alike."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(rounds):
        for run, own in zip(runs, times, strict=True):
            start = time.process_time()
            run()
            own.append(time.process_time() - start)
    return [min(own) for own in times]


class Spending(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure_python(*arguments: str) -> Spending:
    """What a new Python process takes, from its start to its end."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise CmtreesError(f"a measured command failed:\n{run.stderr}")
    return Spending(*json.loads(run.stdout))


def show(part: str, text: str) -> None:
    print(f"{part:10} {text}", flush=True)
