"""The models that ship whole. Their floors are in tests/quality."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from cmtrees import Models, read_pairs
from cmtrees.neural.small_encoder import read_small

ROOT = Path(__file__).parents[1]
WITHOUT_THE_HUB = """
import sys
sys.modules["huggingface_hub"] = sys.modules["transformers"] = None
from cmtrees.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("generate --pair en-hi --theory natural --format conllu", "Lang=hi"),
        ("parse --pair en-es --format conllu", "Lang=es"),
        ("parse --pair en-es", "_s "),
    ],
)
def test_they_need_neither_the_hub_nor_its_libraries(arguments, expected, tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_HUB, *arguments.split(), "--models", "small"],
        input="I bought el libro ayer.\n" * arguments.startswith("parse"),
        env=os.environ | {"HF_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert expected in run.stdout


@pytest.mark.parametrize("pair", ["en-hi", "en-es"])
def test_a_pairs_trees_and_links_do_not_depend_on_its_neighbours(pair):
    models = Models.of_size("small")
    pairs = [(one.english, one.translation) for one in read_pairs(pair=pair)]

    def analyse(some):
        english = [words for words, _ in some]
        results = models.parse(english), models.parse_dependencies(english), models.align(some)
        return dict(zip(some, zip(*results, strict=True), strict=True))

    together = analyse(pairs)
    for one in random.Random(0).sample(pairs, 8):
        assert analyse([one]) == {one: together[one]}


def test_a_mixed_sentence_does_not_carry_the_confidence_of_its_source_s_parse(cli, write):
    options = "--from", "es", "--pair", "en-es", "--models", "small", "--format", "conllu"
    run = cli("generate", write("es.txt", "Compré un coche rojo, para Ana.\n"), *options)
    assert "Lang=en" in run.out and "Conf=" not in run.out


def test_the_compact_table_of_subwords_gives_the_same_vectors():
    sentences = [one.translation for one in read_pairs(pair="en-hi")][:5]
    plain, compact = (read_small("small", compact=way).embed(sentences) for way in (False, True))
    assert all(a.vectors.equal(b.vectors) for a, b in zip(plain, compact, strict=True))


def test_a_language_that_they_lack_is_refused(cli):
    run = cli("generate", "--pair", "en-de", "--models", "small")
    assert run.status == 1 and "know no German. Give --models large" in run.err


def test_all_the_shipped_weights_are_under_90_megabytes():
    folders = ("cmtrees/small", "parsers/models", "generators", "cmtrees/languages")
    files = [file for name in folders for file in (ROOT / name).rglob("*")]
    size = sum(one.stat().st_size for one in files if one.suffix in (".safetensors", ".json"))
    assert 50e6 < size < 90e6
