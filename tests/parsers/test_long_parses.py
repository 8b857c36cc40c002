"""`parse` on workers, killed and resumed: always the bytes of one unbroken process."""

import os
import random
import subprocess
import sys

import pytest

from cmtrees.jobs import drafts
from cmtrees.parsers import load_parser, network
from cmtrees.pipeline import parse

CHUNK_WORDS = 100
# The command, frozen once its first chunk is saved.
FREEZING = f"""
import os, signal
from cmtrees.cli.main import main
from cmtrees.jobs.drafts import Drafts
from cmtrees.pipeline import parse

def advance_and_freeze(self, items, advance=Drafts.advance):
    advance(self, items)
    os.kill(os.getpid(), signal.SIGSTOP)

Drafts.advance, parse._CHUNK_WORDS = advance_and_freeze, {CHUNK_WORDS}
main()
"""


@pytest.fixture
def job(tmp_path, write, pat_model, monkeypatch):
    """`job(...)` gives the arguments of a run, and `job.files()` takes away what it wrote."""
    monkeypatch.setattr(parse, "_CHUNK_WORDS", CHUNK_WORDS)
    draw, words = random.Random(0), "the big cat dog billi sees".split()
    texts = [" ".join(draw.choices(words, k=draw.randrange(9))) for _ in range(120)]
    texts[3] = texts[90] = "the " * 2001
    source = write("posts.csv", "id,text\n" + "".join(f"{n},{t}\n" for n, t in enumerate(texts)))
    (folder := tmp_path / "out").mkdir()

    def arguments(name, *options):
        outputs = "-o", folder / name, "--confidence", folder / "sure"
        given = "parse", source, "--pair", "en-hi", "--model", pat_model, *outputs, *options
        return list(map(str, given))

    def files():
        found = {path.name: path.read_bytes() for path in folder.iterdir()}
        for name in found:
            (folder / name).unlink()
        return found

    arguments.files = files
    return arguments


def test_jobs_give_the_bytes_of_one_process(cli, job):
    alone, expected = cli(*job("a.csv.gz", "--format", "table")), job.files()
    assert (alone.status, expected["sure"].count(b"\n")) == (0, 120)
    assert (cli(*job("a.csv.gz", "--format", "table", "-j", 2)), job.files()) == (alone, expected)


def test_threads_give_the_parses_of_one(pat_model, toy, monkeypatch):
    from cmtrees.neural.devices import keeping_threads

    monkeypatch.setattr(network, "_BATCH_WORDS", 20)
    parser, found = load_parser(pat_model, device="cpu"), []
    for threads in 1, 3:
        with keeping_threads(meanwhile=threads):
            found.append(parser.annotate(toy.train_dependencies))
    assert found[0] == found[1]


def test_a_killed_run_holds_its_output_until_then_and_resumes(cli, job):
    arguments = job("a.csv", "--format", "table")
    whole, expected = cli(*arguments), job.files()
    command = [sys.executable, "-c", FREEZING, *arguments]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            assert "another run is writing it" in cli(*arguments).err
        finally:
            process.kill()
    assert "--predict-upos changed" in cli(*arguments, "--resume", "--predict-upos").err
    said, rest = cli(*arguments, "--resume").err.split("\n", 1)
    assert said.startswith("Resuming after ") and rest == whole.err
    assert job.files() == expected


def test_a_stopped_run_leaves_nothing_once_it_is_run_again(cli, job, monkeypatch):
    def stop(self, items, advance=drafts.Drafts.advance):
        advance(self, items)
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(drafts.Drafts, "advance", stop)
        assert "Add --resume" in cli(*job("a.conllu")).err
    assert "Starting again" in cli(*job("a.conllu")).err
    assert set(job.files()) == {"a.conllu", "sure"}
