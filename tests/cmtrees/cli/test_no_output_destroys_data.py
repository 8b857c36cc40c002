"""No command replaces an input, or a good output with a bad one."""

import inspect
import os
import re
import stat
import subprocess
import sys
from itertools import permutations, product
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import cmtrees
from cmtrees.cli import paths
from cmtrees.cli.main import app

TREE = "(S (NP (NN cat) (NN food)) (NP (NN dog) (NN house)))\n"
PAIRS = f"tree\thi\tlinks\n{TREE.strip()}\tबिल्ली खाना कुत्ता घर\t0-0 1-1 2-2 3-3\n"
UNLINKED = PAIRS.replace(" 1-1 2-2 3-3", "")
BROKEN = "1\tcat\t_\tNOUN\t_\t_\t1\troot\t_\t_\n\n"
GENERATE = "generate", "--pair", "en-hi"


def commands(group=app):
    yield from (command.callback for command in group.registered_commands)
    for inner in group.registered_groups:
        yield from commands(inner.typer_instance)


def takes(hint, kind):
    return hint is kind or any(takes(inner, kind) for inner in get_args(hint))


def is_list(hint):
    return "list[" in str(hint)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shell(line):
    """Run a line in which `cmtrees` is the command, for the sake of real redirections."""
    script = f'cmtrees() {{ "$0" -m cmtrees "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)


@pytest.mark.parametrize("command", list(commands()), ids=lambda command: command.__name__)
def test_every_path_says_whether_it_is_read_or_written(command):
    hints = get_type_hints(command)
    assert inspect.unwrap(command) is not command, "register it before the commands are guarded"
    assert {name for name in hints if takes(hints[name], Path)} <= set(paths.uses(command))


def other_name(path, way):
    alias = path.with_name("alias")
    alias.unlink(missing_ok=True)
    if way == "symbolic":
        alias.symlink_to(path.name)
    elif way == "hard":
        alias.hardlink_to(path)
    return path.absolute() if way == "absolute" else alias


@pytest.mark.parametrize("way", ["absolute", "symbolic", "hard"])
@pytest.mark.parametrize("command", list(commands()), ids=lambda command: command.__name__)
def test_no_output_may_be_an_input_or_another_output(command, way, tmp_path):
    """Every output of every command, against each of its other paths."""
    uses, hints = paths.uses(command), get_type_hints(command)
    Path("model").mkdir()
    (file := Path("model/parser.json")).write_text("data")
    (profile := Path("profile.toml")).write_text("data")
    for written, other in permutations(uses, 2):
        if not uses[written].writes or paths.WRITES_RESULTS in (uses[written], uses[other]):
            continue
        shared = profile if uses[other] is paths.READS_PROFILE else file
        value = Path("model") if uses[other] in (paths.READS_MODEL, paths.WRITES_MODEL) else shared
        value = value if takes(hints[other], Path) else str(value)
        output = other_name(shared, way)
        if uses[written] is paths.WRITES_MODEL:
            (output := Path(f"{written}-{other}")).mkdir()
            (output / "weights.safetensors").symlink_to(other_name(shared, way).absolute())
        given = dict.fromkeys(inspect.signature(command).parameters)
        given |= {written: output, other: [value] if is_list(hints[other]) else value}
        before = contents(tmp_path)
        with pytest.raises(cmtrees.CmtreesError, match=r"would replace an input|the same file"):
            command(**given)
        assert contents(tmp_path) == before


def test_files_are_written_by_the_one_writer():
    root = Path(cmtrees.__file__).parents[1]
    folders = "cmtrees", "generators", "converters", "parsers", "corpora"
    writing = re.compile(r"\.write_(text|bytes)\(|open\([^)]*\"[wax]b?\"|save_file\(")
    sources = [path for folder in folders for path in (root / folder).rglob("*.py")]
    found = {
        path.relative_to(root).as_posix() for path in sources if writing.search(path.read_text())
    }
    # These two write only to temporary files of their own.
    scratch = {"cmtrees/server/parsing.py", "cmtrees/io/formats/workbooks.py"}
    assert found - scratch == {"cmtrees/io/output.py"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*GENERATE, "x.tsv", "--skipped", "x.tsv"), "--skipped x.tsv would replace an input"),
        ((*GENERATE, "x.tsv", "-o", "new", "--skipped", "./new"), "name the same file"),
        ((*GENERATE, "x.tsv", "--skipped", "-"), "name the same file"),
        (("stats", "--pcfg", "a.trees", "b.trees"), "holds no grammar"),
        (("stats", "--report", "a.trees", "b.trees"), "would replace this file"),
        (("stats", "a.trees", "--pcfg", "-", "--report", "-"), "name the same file"),
    ],
)
def test_a_slip_on_the_command_line_is_refused(cli, write, tmp_path, arguments, message):
    write("x.tsv", PAIRS), write("a.trees", TREE), write("b.trees", TREE)
    before = contents(tmp_path)
    run = cli(*arguments)
    assert (run.status, message in run.err, contents(tmp_path)) == (1, True, before)


def test_what_destroys_nothing_is_allowed(cli, write):
    write("x.tsv", PAIRS), write("a.trees", TREE)
    Path("model").mkdir()
    for arguments, _ in product(
        [
            ("stats", "a.trees", "a.trees", "--pcfg", "grammar.txt"),
            (*GENERATE, "x.tsv", "-o", os.devnull, "--skipped", os.devnull),
            (*GENERATE, "x.tsv", "-o", "en-hi", "--skipped", "best"),
            (*GENERATE, "x.tsv", "--parser", "model", "-o", "model/mixed.trees"),
        ],
        range(2),
    ):
        assert cli(*arguments).status == 0


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((*GENERATE, "in.tsv", "-o"), UNLINKED),
        ((*GENERATE, "in.tsv", "--format", "text", "-j", 2, "-o"), UNLINKED),
        ((*GENERATE, "in.tsv", "-o"), ""),
        ((*GENERATE, "in.tsv", "--skipped"), "\n\n"),
        (("project", "--pair", "en-hi", "in.tsv", "-o"), PAIRS.replace("3-3", "3-9")),
        (("project", "--pair", "en-hi", "in.tsv", "--skipped"), ""),
        (("convert-deps", "in.conllu", "-o"), BROKEN),
        (("convert-deps", "in.conllu", "-o"), ""),
        (("draw", "in.trees", "-o"), "(S (NP\n"),
        (("draw", "in.trees", "-o"), ""),
        (("stats", "in.txt", "--pcfg"), "cat/en बिल्ली/hi\n"),
        (("stats", "in.trees", "--report"), ""),
        (("evaluate", "in.trees", "in.trees", "--report"), ""),
    ],
)
def test_a_run_that_yields_nothing_replaces_nothing(cli, write, tmp_path, arguments, text):
    write(next(one for one in arguments if str(one).startswith("in.")), text)
    good = write("good.html" if "--report" in arguments else "good.pcfg", "good")
    before = contents(tmp_path)
    run = cli(*arguments, good)
    assert (run.status, "error: " in run.err, contents(tmp_path)) == (1, True, before)


def test_a_run_with_no_sentence_says_so_and_lists_why(cli, write):
    write("x.tsv", UNLINKED), write("good", "good")
    run = cli(*GENERATE, "x.tsv", "-o", "good", "--skipped", "why")
    assert "no pair gave a sentence, so good is left as it was" in run.err
    assert Path("why").read_text().count("\n") == 1


def test_a_long_job_keeps_the_modes_of_its_files(cli, write):
    files = write("out", "old"), write("list", "old")
    files[0].chmod(0o600), files[1].chmod(0o664)
    assert cli(*GENERATE, write("x.tsv", PAIRS), "-o", "out", "--skipped", "list").status == 0
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o664]
    assert "old" not in [file.read_text() for file in files]


@pytest.mark.parametrize("line", ["draw -o a.trees < a.trees", "stats a.trees >> a.trees"])
def test_a_redirection_counts_as_a_file(write, line):
    trees = write("a.trees", TREE)
    run = shell(f"cmtrees {line}")
    assert (run.returncode, "replace an input" in run.stderr, trees.read_text()) == (1, True, TREE)


@pytest.mark.parametrize("command", ["generate", "project"])
def test_standard_output_by_its_name_appends(cli, write, command):
    write("x.tsv", PAIRS), write("log", "earlier\n")
    shell(f"cmtrees {command} --pair en-hi x.tsv -o /dev/stdout >> log; echo later >> log")
    assert Path("log").read_text() == f"earlier\n{cli(command, '--pair=en-hi', 'x.tsv').out}later\n"


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("generate --pair en-hi x.tsv -o good", "good"),
        ("project --pair en-hi x.tsv -o good", "good"),
        ("corpus list --json > new", "standard output"),
    ],
)
def test_a_failed_write_names_its_file(write, tmp_path, line, place):
    write("x.tsv", PAIRS + PAIRS.partition("\n")[2] * 400), write("good", "good"), write("new", "")
    names = set(tmp_path.iterdir())
    run = shell(f"export PYTHONDONTWRITEBYTECODE=1; ulimit -f 8; cmtrees {line}")
    assert run.returncode == 1
    assert run.stderr.splitlines()[-1].startswith(f"error: {place}: cannot write it")
    assert (Path("good").read_text(), set(tmp_path.iterdir())) == ("good", names)


def test_the_two_standard_streams_may_be_named_and_may_share_a_log(write):
    write("a.trees", TREE), write("x.tsv", PAIRS + UNLINKED.partition("\n")[2])
    assert shell("cmtrees stats a.trees --pcfg /dev/stdout").stdout.startswith("ROOT -> ")
    shell("cmtrees generate --pair en-hi x.tsv --skipped /dev/stderr > log 2>&1")
    assert re.search(r"^\(ROOT.*^2\t", Path("log").read_text(), re.M | re.S)


def test_a_reader_that_stops_early_is_no_error(write):
    write("x.tsv", PAIRS + PAIRS.partition("\n")[2] * 2000)
    # The one line says which columns were read.
    assert shell("cmtrees project --pair en-hi x.tsv | head -1").stderr.count("\n") == 1
