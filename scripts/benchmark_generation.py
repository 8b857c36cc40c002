"""The parts of the benchmark that generate from given trees and links."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, cycle, islice

from benchmark_tools import BenchmarkPairs, cpu_seconds, measure_python, show

from cmtrees import MixedSentence, SentencePair, Tree, generate
from cmtrees.cli.console import console
from cmtrees.cli.main import app
from cmtrees.neural.process import collect_garbage_seldom

_LONG_PAIR_WORDS = 120
_PAIRS_FOR_JOBS = 7_168
_PAPER_TREES = 421_710
_LOAD_FOR_TRAINING = """
import sys
from cmtrees.parsers.span_training import span_examples
from cmtrees.parsers.treebanks import training_trees
span_examples(training_trees(sys.argv[1], print))
"""


def _run_here(command: list[str]) -> None:
    collect_garbage_seldom()
    with console.capture():
        app(command, standalone_mode=False)


def against_nltk(corpus: BenchmarkPairs) -> None:
    import nltk

    command = corpus.command(corpus.pairs)

    def read_and_print() -> None:
        with (
            (corpus.folder / "en.trees").open(encoding="utf-8") as lines,
            (corpus.folder / "nltk.trees").open("w", encoding="utf-8") as output,
        ):
            for tree in map(nltk.Tree.fromstring, lines):
                for _ in range(5):
                    print(tree.pformat(margin=10**9), file=output)

    ours, theirs = cpu_seconds(lambda: _run_here(command), read_and_print)
    pairs = len(corpus.pairs)
    speeds = f"{pairs / ours:,.0f} pairs a second, NLTK {pairs / theirs:,.0f}"
    show("generate", f"{speeds}: {ours / theirs:.1f} times its CPU time")


def long_pair(corpus: BenchmarkPairs) -> None:
    pairs = cycle(corpus.pairs)
    joined = [_joined(pairs) for _ in range(20)]
    results = []

    def sample(pair: SentencePair) -> None:
        outcomes = generate([pair], pair=corpus.name, k=10)
        results.append(sum(isinstance(one, MixedSentence) for one in outcomes))

    slowest = max(cpu_seconds(lambda pair=pair: sample(pair), rounds=1)[0] for pair in joined)
    lengths = [len(pair.english) for pair in joined]
    size = f"20 pairs of {min(lengths)} to {max(lengths)} words gave {sum(results)} samples"
    show("long-pair", f"{size}; the slowest ten took {slowest:.3f} s")


def _joined(pairs: Iterator[SentencePair]) -> SentencePair:
    """The next pairs as the clauses of one."""
    english: tuple[str, ...] = ()
    translation: tuple[str, ...] = ()
    clauses: list[Tree] = []
    links = []
    while len(english) < _LONG_PAIR_WORDS:
        pair = next(pairs)
        links += [(i + len(english), j + len(translation)) for i, j in pair.links or ()]
        english, translation = english + pair.english, translation + pair.translation
        clauses += pair.tree.children if pair.tree else ()
    tree = Tree("ROOT", (Tree("S", tuple(clauses)),))
    return SentencePair(english, translation, tree, tuple(links))


def two_jobs(corpus: BenchmarkPairs) -> None:
    pairs = list(islice(cycle(corpus.pairs), _PAIRS_FOR_JOBS))
    command = corpus.command(pairs)
    one = measure_python("-m", "cmtrees", *command)
    expected = corpus.output.read_bytes()
    two = measure_python("-m", "cmtrees", *command, "--jobs", "2")
    same = "the same" if corpus.output.read_bytes() == expected else "DIFFERENT"
    show(
        "jobs",
        f"one {one.seconds:.1f} s, two {two.seconds:.1f} s: {one.seconds / two.seconds:.2f} times "
        f"as fast, with {two.cpu_seconds / one.cpu_seconds:.2f} times the CPU and {same} bytes",
    )
    halves = []
    for start in range(2):
        (folder := corpus.folder / f"half-{start}").mkdir()
        halves.append(corpus._replace(folder=folder).command(pairs[start::2]))
    with ThreadPoolExecutor() as threads:
        runs = threads.map(lambda half: measure_python("-m", "cmtrees", *half), halves)
        apart = max(run.seconds for run in runs)
    show("jobs", f"two separate commands on half each are {one.seconds / apart:.2f} times as fast")


def memory(corpus: BenchmarkPairs) -> None:
    _run_here(corpus.command(corpus.pairs))
    # A little over, because a pair's yield varies with its words.
    needed = 1.005 * _PAPER_TREES * len(corpus.pairs) / max(corpus.sentences_written(), 1)
    peaks = []
    for pairs in (math.ceil(needed / 10), math.ceil(needed)):
        command = corpus.command(islice(_with_new_words(corpus.pairs), pairs))
        used = measure_python("-m", "cmtrees", *command)
        peaks.append(used.peak_megabytes)
        size = f"{corpus.sentences_written():,} trees in {used.cpu_seconds:.0f} s of CPU"
        show("memory", f"{size} peak at {peaks[-1]:.1f} MB, {peaks[-1] / peaks[0]:.2f} of a tenth")
    used = measure_python("-c", _LOAD_FOR_TRAINING, str(corpus.output))
    cost = f"{used.cpu_seconds:.0f} s of CPU and peaks at {used.peak_megabytes:,.0f} MB"
    show("memory", f"loading them for training takes {cost}")


def _with_new_words(pairs: Sequence[SentencePair]) -> Iterator[SentencePair]:
    """The pairs again and again, each time with a third of their rarest words respelled.

    A real corpus never stops bringing new words, and mere copies would hide what caches take.
    """
    counts = Counter(word for pair in pairs for word in (*pair.english, *pair.translation))
    rare = [word for word, times in counts.items() if times == 1 and len(word) > 4]
    for copy in count():
        mark = "".join(chr(ord("a") + int(digit)) for digit in str(copy))
        new = {word: word[:2] + mark + word[2:] for word in rare[copy % 3 :: 3]}

        def respell(tree: Tree, new: dict[str, str] = new) -> Tree:
            word = tree.word and new.get(tree.word, tree.word)
            return Tree(tree.label, tuple(map(respell, tree.children)), word)

        for pair in pairs:
            translation = tuple(new.get(word, word) for word in pair.translation)
            yield replace(pair, tree=pair.tree and respell(pair.tree), translation=translation)
