"""Time cmtrees beside its peers, in one run of about 25 minutes, with one thread a process.

A part that lacks its peer or its input is left out. The peers are the extras simalign and
benepar. For --release, install one with: pip install --no-deps --target FOLDER CLONE

raw, posts, start  The CPU time and peak memory of a whole command: generate on the pairs, and
                   parse on the posts and on one sentence.
peers      Trees and links for 150 pairs, with the models loaded beforehand. SimAlign has
           multilingual BERT. benepar is untrained, has the shape of english-span, and gets its
           sentences sorted by length.
generate   From given trees and links, all of generate -k 5 but Python's start-up, against NLTK
           reading each tree and printing it on one line five times. The best of three counts.
long-pair  The slowest of 20 pairs of 120 words or more, made by joining neighbours.
jobs       The wall time of two processes against one, on 7,168 pairs. It needs two idle cores,
           and checks that the bytes are the same.
memory     The largest resident size for as many trees as the paper's. Each copy of the input
           respells some rare words, since plain copies would hide the growth of caches.
"""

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
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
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
