"""The worked guides, run block by block as a reader would."""

import csv
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cmtrees

ROOT = Path(__file__).parents[1]


def code_blocks(page, heading=""):
    text = (ROOT / page).read_text()
    section = text.partition(f"## {heading}\n")[2].partition("\n## ")[0] if heading else text
    return re.findall(r"```(sh|python)\n(.*?)```", section, re.S)


def shell(script, folder):
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-eo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def follow(cli, tmp_path, monkeypatch, capsys):
    """Run a guide in a scratch folder. Give the names that its Python leaves, and all it prints."""

    def run(heading):
        (tmp_path / "examples").symlink_to(ROOT / "examples")
        monkeypatch.chdir(tmp_path)
        names, printed = {}, []
        for kind, code in code_blocks("docs/guides.md", heading):
            if kind == "python":
                exec(code, names)
                printed.append(capsys.readouterr().out)
            elif code.startswith("cmtrees"):
                for line in code.splitlines():
                    result = cli(*shlex.split(line)[1:])
                    assert result.status == 0, result.err
                    printed.append(result.out + result.err)
            else:
                printed.append(shell(code, tmp_path))
        return names, printed

    return run


def rows(name, separator):
    return list(csv.DictReader(Path(name).read_text().splitlines(), delimiter=separator))


def slots(tags):
    for before, tag in zip(["O", *tags], tags, strict=False):
        assert not tag.startswith("I-") or before[2:] == tag[2:]
    return sorted(tag for tag in tags if tag.startswith("B-"))


def blocks(name):
    for block in Path(name).read_text().strip().split("\n\n"):
        fields = dict(re.findall(r"^# (\w+) = (.*)", block, re.M))
        words = [line.split("\t") for line in block.splitlines() if "\t" in line]
        yield fields | {"languages": [w[1] for w in words], "tags": [w[2] for w in words]}


def test_making_a_labelled_dataset_code_mixed(follow, tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    names, _ = follow("Make a labelled dataset code-mixed")
    given = {row["id"]: row for row in rows("examples/requests.tsv", "\t")}
    table = [
        row | {name: row[name].split() for name in ("tags", "languages")}
        for row in rows("mixed.tsv", "\t")
    ]
    for sentences in (blocks("mixed.conll"), blocks("german.conll"), table, names["mixed"]):
        sentences = list(sentences)
        assert len({one["id"] for one in sentences}) >= 4
        for one in sentences:
            assert one["intent"] == given[one["id"]]["intent"]
            assert slots(one["tags"]) == slots(given[one["id"]]["slots"].split())
            assert len(set(one["languages"]) - {"other"}) == 2
    assert next(blocks("hindi.conll"))["tags"] == ["B-time", "I-time", "O", "O", "O", "O"]


def test_from_posts_to_a_treebank_to_a_parser(follow):
    pytest.importorskip("udtools")
    _, printed = follow("From posts to a treebank to your own parser")
    _, doubtful, _, training, _, _, scores = printed
    posts = list(cmtrees.read_dependencies("posts.conllu"))
    assert {post.comment_value("id") for post in posts} == {"p1", "p2", "p4", "p5"}
    least_sure = min(posts, key=lambda post: float(post.comment_value("confidence")))
    assert doubtful.startswith(f"{least_sure.comment_value('sent_id')} ") and "['" in doubtful
    assert "start" in training.lower() and "LAS" in scores
    gold = list(cmtrees.read_dependencies("examples/treebank/test.conllu"))
    before, after = (
        cmtrees.score_dependencies(gold, list(cmtrees.read_dependencies(f"{name}.conllu"))).las
        for name in ("before", "after")
    )
    assert after >= max(before - 10, 70)


def test_the_tutorial(tmp_path):
    printed = shell("".join(code for _, code in code_blocks("docs/tutorial.md")), tmp_path)
    assert "बच्चे garden में खेल रहे हैं।" in printed and "LAS" in printed


def test_the_first_command_of_the_readme_prints_a_few_sentences(tmp_path):
    _, command = code_blocks("README.md")[0][1].splitlines()
    lines = shell(command, tmp_path).splitlines()
    assert len(lines) == 4 and all(line.isascii() and len(line) < 80 for line in lines)
    assert "garden" in lines[-1]


def test_the_example_of_the_single_steps(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    runpy.run_path("examples/steps.py")
    assert "/es" in capsys.readouterr().out
