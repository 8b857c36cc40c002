"""The parts of the benchmark that time whole commands on raw text, as a user waits for them."""

from collections.abc import Sequence
from pathlib import Path

from benchmark_tools import BenchmarkPairs, Spending, measure_python, show

from cmtrees.core.spacing import join_tokens

# With -P, a checkout in the working directory cannot stand in for the release.
_RELEASE = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); from cmtrees.cli.main import main; main()"
)


def _compare(part: str, corpus: BenchmarkPairs, arguments: Sequence[object]) -> None:
    command = [*map(str, arguments), "--pair", corpus.name, "-o", str(corpus.output)]
    runs: dict[str, Spending] = {}
    if corpus.release:
        runs["release"] = measure_python("-P", "-c", _RELEASE, str(corpus.release), *command)
    for size in ("large", "small"):
        runs[size] = measure_python("-m", "cmtrees", *command, "--models", size)
    for name, (_, seconds, megabytes) in runs.items():
        gain = (
            f", {runs['release'].cpu_seconds / seconds:.1f} times as fast" if corpus.release else ""
        )
        show(part, f"{name}: {seconds:.1f} s of CPU time, {megabytes:,.0f} MB{gain}")


def raw_pairs(corpus: BenchmarkPairs) -> None:
    files = corpus.folder / "en", corpus.folder / "other"
    _write(files[0], [join_tokens(pair.english) for pair in corpus.pairs])
    _write(files[1], [join_tokens(pair.translation) for pair in corpus.pairs])
    _compare("raw", corpus, ["generate", *files])


def posts(corpus: BenchmarkPairs) -> None:
    if corpus.posts is None:
        show("posts", "skipped, because no --posts are given")
    else:
        _compare("posts", corpus, ["parse", corpus.posts, "--format", "conllu"])


def one_sentence(corpus: BenchmarkPairs) -> None:
    _write(file := corpus.folder / "one.txt", [join_tokens(corpus.pairs[0].translation)])
    _compare("start", corpus, ["parse", file, "--format", "conllu"])


def _write(path: Path, lines: Sequence[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
