"""Time cmtrees beside its peers, in one run. docs/benchmark.md explains each figure."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import benchmark_generation as generation
import benchmark_models as models
import benchmark_raw as raw
from benchmark_tools import BenchmarkPairs, read_corpus

from cmtrees import CmtreesError
from cmtrees.neural.process import limit_kernel_caches

PARTS: dict[str, Callable[[BenchmarkPairs], None]] = {
    "raw": raw.raw_pairs,
    "peers": models.against_peers,
    "posts": raw.posts,
    "start": raw.one_sentence,
    "generate": generation.against_nltk,
    "long-pair": generation.long_pair,
    "jobs": generation.two_jobs,
    "memory": generation.memory,
}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("files", nargs="*", type=Path, help="any input of `cmtrees generate`")
    options.add_argument("--pair", required=True)
    options.add_argument("--alignments", type=Path)
    options.add_argument("--release", type=Path, help="a folder with an earlier cmtrees in it")
    options.add_argument("--posts", type=Path, help="mixed text, a post a line")
    options.add_argument("--only", action="append", choices=PARTS, help="may be given again")
    given = options.parse_args()
    # Every figure is for one thread a process; torch reads this when it is imported.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as folder:
        try:
            corpus = read_corpus(given.files, given.pair, given.alignments, Path(folder))
            corpus = corpus._replace(release=given.release, posts=given.posts)
            print(f"{len(corpus.pairs):,} pairs, {given.pair}", flush=True)
            for name in given.only or PARTS:
                PARTS[name](corpus)
        except CmtreesError as error:
            options.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    limit_kernel_caches()
    main()
