"""The worked guides, run block by block as a reader would."""

import csv
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def follow(cli, tmp_path, monkeypatch):
    """Run a guide in a scratch folder, and give the names that its Python leaves."""

    def run(name):
        (tmp_path / "examples").symlink_to(ROOT / "examples")
        monkeypatch.chdir(tmp_path)
        names = {}
        guide = (ROOT / "docs" / name).read_text()
        for kind, code in re.findall(r"```(sh|python)\n(.*?)```", guide, re.S):
            if kind == "python":
                exec(code, names)
            else:
                result = cli(*shlex.split(code)[1:])
                assert result.status == 0, result.err
        return names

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
    names = follow("guide-labelled-dataset.md")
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


def test_annotating_posts_from_pandas(follow):
    pytest.importorskip("pandas"), pytest.importorskip("spacy")
    names = follow("guide-posts.md")
    posts, parsed = names["posts"], names["parsed"]
    assert parsed[posts.columns].equals(posts)
    assert list(parsed.skipped.notna()) == list(posts.post.isna())
    assert {"meeting", "phone"} <= set(names["english_nouns"].tokens)
    assert "&" in parsed.tokens[3] and names["doc"].text == posts.post[0]
    written = [row["relations"].split() for row in rows("parsed.csv", ",")]
    assert written == [own or [] for own in parsed.relations]


def test_the_tutorial(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-eo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert "बच्चे garden में खेल रहे हैं।" in done.stdout.decode() and b"LAS" in done.stdout
