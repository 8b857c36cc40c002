"""Workers, kills and resuming: always the bytes and the summary of one unbroken process."""

import gzip
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psutil
import pytest

from cmtrees.jobs import drafts, writing

NOUNS = {"cat": "बिल्ली", "dog": "कुत्ता", "book": "किताब", "house": "घर", "tree": "पेड़", "car": "गाड़ी"}
# The command, frozen once its first batch is saved, so that a test never races with its end.
FREEZING = """
import os, signal
from cmtrees.cli.main import main
from cmtrees.jobs.drafts import Drafts

def advance_and_freeze(self, items, advance=Drafts.advance):
    advance(self, items)
    if self.done == items:
        os.kill(os.getpid(), signal.SIGSTOP)

Drafts.advance = advance_and_freeze
main()
"""


def corpus(folder, pairs):
    """A table with trees and links, and some faulty, noisy and repeated rows."""
    draw, rows = random.Random(0), ["tree\thi\tlinks"]
    for number in range(pairs):
        words = draw.sample(list(NOUNS), 4)
        tree = "(S (NP (NN {}) (NN {})) (NP (NN {}) (NN {})))".format(*words)
        hindi = " ".join(words if number % 41 == 40 else map(NOUNS.get, words))
        rows.append(f"{tree[: -1 if number % 97 == 96 else None]}\t{hindi}\t0-0 1-1 2-2 3-3")
    (path := folder / "pairs.tsv").write_text("\n".join(rows) + "\n")
    return path


@pytest.fixture
def job(tmp_path):
    """`job(...)` gives the arguments of a run, and `job.files()` takes away what it wrote."""
    source, folder = corpus(tmp_path, 1400), tmp_path / "out"
    folder.mkdir()

    def arguments(*options, ending=""):
        outputs = "-o", folder / f"mixed{ending}", "--skipped", folder / f"skipped{ending}"
        return [*map(str, ["generate", "--pair", "en-hi", source, *outputs, *options])]

    def files():
        found = {path.name: path.read_bytes() for path in folder.iterdir()}
        for name in found:
            (folder / name).unlink()
        return found

    arguments.files, arguments.source, arguments.folder = files, source, folder
    return arguments


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def frozen_run(arguments):
    command = [sys.executable, "-c", FREEZING, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            yield process
        finally:
            process.kill()


def thaw(process):
    process.send_signal(signal.SIGCONT)
    return process.stderr.read(), process.wait()


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def stop_after(monkeypatch, pieces):
    """Make the run stop like Ctrl-C just after it has written some pieces, saving at each part."""
    write, written = drafts.Drafts.write, []

    def write_and_stop(self, piece):
        write(self, piece)
        written.append(piece)
        if len(written) == pieces:
            raise KeyboardInterrupt

    monkeypatch.setattr(drafts, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(drafts.Drafts, "write", write_and_stop)


@pytest.mark.parametrize(
    "options", [["--all", "--drop", "duplicates"], ["--switch-rate", "0.5", "-k", "2"]]
)
def test_jobs_give_the_bytes_of_one_process(cli, job, options):
    alone, expected = cli(*job(*options, ending=".gz")), job.files()
    assert gzip.decompress(expected["mixed.gz"]).count(b"\n") > 2000
    assert cli(*job(*options, "--jobs", 2, ending=".gz")) == alone
    assert job.files() == expected


def test_a_killed_worker_is_replaced(cli, job):
    alone, expected = cli(*job()), job.files()
    with frozen_run(job("--jobs", 2)) as process:
        for worker in (victims := workers_of(process)):
            worker.kill()
        assert (len(victims), *thaw(process)) == (2, alone.err, 0)
    assert job.files() == expected


@pytest.mark.parametrize(("ending", "jobs"), [("", 1), (".gz", 2)])
def test_a_killed_run_resumes(cli, job, ending, jobs):
    whole, expected = cli(*job(ending=ending)), job.files()
    with frozen_run(job("--jobs", jobs, ending=ending)) as process:
        workers = workers_of(process)
        assert "another run is writing it" in cli(*job("--resume", ending=ending)).err
    wait_until(lambda: not any(map(is_alive, workers)))
    assert all(path.name.startswith(".") for path in job.folder.iterdir())
    for draft in job.folder.glob(".*.part"):
        with draft.open("ab") as stream:
            stream.write(b"\x1f\x8b(ROOT (torn")
    resumed = cli(*job("--resume", ending=ending))
    assert resumed.err.startswith("Resuming after ")
    assert resumed.err.split("\n", 1)[1] == whole.err
    assert job.files() == expected


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("options", "pieces"),
    [(["--all"], 40), (["--switch-rate", "0.5", "-k", "1"], 3), (["-k", "1"], 1)],
)
def test_a_run_resumes_from_any_part(cli, job, monkeypatch, options, pieces):
    corpus(job.source.parent, 600)
    options = [*options, "--drop", "duplicates"] if "--all" in options else options
    whole, expected = cli(*job(*options)), job.files()
    stop_after(monkeypatch, pieces)
    assert ("Add --resume" in cli(*job(*options)).err) == (pieces > 1)
    assert cli(*job(*options, "--resume")).err.split("\n", 1)[1] == whole.err
    assert job.files() == expected


def test_resume_refuses_another_job_and_keeps_the_work(cli, job, monkeypatch):
    stop_after(monkeypatch, 2)
    (job.folder / "mixed").write_text("earlier\n")
    cli(*job("-k", 1))
    before = {path: path.read_bytes() for path in job.folder.iterdir()}
    assert before[job.folder / "mixed"] == b"earlier\n"
    changes = {
        "--seed": ["--seed", 1],
        "-k or --all": ["-k", 2],
        "--format": ["--format", "text"],
        "--drop or --keep": ["--keep", "all"],
        "--like or a rate": ["--english-share", 0.5],
        "--aligner": ["--aligner", "light"],
        "--skipped": ["--skipped", job.folder / "other"],
        "input file 1": [],
    }
    for name, options in changes.items():
        if not options:
            job.source.write_text(job.source.read_text()[:-2] + "2\n")
        run = cli(*job("-k", 1, "--resume", *options))
        assert (run.status, f"because {name} changed" in run.err) == (1, True)
        assert {path: path.read_bytes() for path in job.folder.iterdir()} == before
    assert "Starting again" in cli(*job("-k", 1, "--skipped", job.folder / "other")).err
    assert set(job.files()) == {"mixed", "other"}


def test_a_lost_draft_is_made_again(cli, job, monkeypatch):
    cli(*job("-k", 1))
    expected = job.files()
    stop_after(monkeypatch, 2)
    cli(*job("-k", 1))
    (job.folder / ".skipped.part").unlink()
    assert "nothing to resume" in cli(*job("-k", 1, "--resume")).err
    assert job.files() == expected


def test_requests_that_cannot_be_met(cli, job):
    for arguments, message in [
        (job("--resume", "-o", "-"), "--resume needs files"),
        ([*job("--resume")[:3], "-", *job("--resume")[4:]], "--resume needs files"),
        (job("--skipped", job.folder / "mixed"), "name the same file"),
        (job("--skipped", job.folder / "no" / "such"), "a folder that exists"),
        (job("--jobs", 2, "--scheduler", ""), "not both"),
    ]:
        run = cli(*arguments, stdin=job.source.read_text())
        assert (run.status, message in run.err, job.files()) == (1, True, {})


def test_an_empty_gzip_file_is_whole(cli, job):
    corpus(job.source.parent, 3)
    cli(*job(ending=".gz"))
    listing = job.files()["skipped.gz"]
    assert (listing[:2], gzip.decompress(listing)) == (b"\x1f\x8b", b"")


@pytest.mark.parametrize("most_bytes", [1, 1 << 20])
def test_huge_parts_are_packed_or_left_to_the_caller(cli, job, monkeypatch, most_bytes):
    from cmtrees.jobs import running
    from cmtrees.jobs.workers import run_call

    corpus(job.source.parent, 50)
    here = SimpleNamespace(submit=lambda *call: lambda: run_call(*call), count=lambda: 1)
    here.close = lambda: None
    monkeypatch.setattr(running, "LocalWorkers", lambda jobs: here)
    alone, expected = cli(*job("--all")), job.files()
    monkeypatch.setattr(writing, "_CHARACTERS_HELD", 500)
    monkeypatch.setattr(writing, "_MAX_RESULT_BYTES", most_bytes)
    assert (cli(*job("--all", "--jobs", 2)), job.files()) == (alone, expected)


def test_a_cluster_outlives_a_killed_worker(cli, job):
    distributed = pytest.importorskip("distributed")
    alone, expected = cli(*job()), job.files()
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        frozen_run(job("--scheduler", cluster.scheduler_address)) as process,
    ):
        states = list(cluster.scheduler.workers.values())
        victim = max(states, key=lambda state: len(state.processing) + len(state.has_what))
        assert victim.processing or victim.has_what
        os.kill(victim.pid, signal.SIGKILL)
        assert thaw(process) == (alone.err, 0)
    assert job.files() == expected


def test_a_scheduler_that_does_not_answer(cli, job, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("cmtrees.jobs.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = cli(*job("--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"))
    assert (run.status, "no Dask scheduler answers" in run.err, job.files()) == (1, True, {})
