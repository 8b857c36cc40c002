"""Models that the release saved open whole, and give what they gave."""

import hashlib
import re
import shutil

import pytest

from cmtrees.neural.small_files import ENCODER_FILE, SMALL_FOLDER, TOKENIZER_FILE

from . import record

OUTPUTS = record.recorded("outputs")


def without_language_of_commas(text):
    """The release let a model give a language to a word that has no letter."""
    return re.sub(r"(,/\S+/)Lang=\w+", r"\1_", re.sub(r"_[eh] ,\)", " ,)", text))


@pytest.mark.parametrize("model", ["span", "pat", "stopped-span"])
def test_a_saved_parser_gives_the_same_trees_and_confidence(monkeypatch, model):
    monkeypatch.chdir(record.RECORDED)
    released = {without_language_of_commas(text): own for text, own in OUTPUTS[model].items()}
    assert record.parses(model) == pytest.approx(released, abs=1e-3)


def test_a_parser_saved_on_the_small_encoder_gives_the_same_tree(monkeypatch):
    """Its other sentences are near ties, which another processor may round apart."""
    monkeypatch.chdir(record.RECORDED)
    released, now = (
        next(iter(one.items())) for one in (OUTPUTS["small-pat"], record.parses("small-pat"))
    )
    assert now == (released[0], pytest.approx(released[1], abs=0.03))


def test_the_small_encoder_is_the_one_that_saved_parsers_stand_on():
    content = b"".join(
        (SMALL_FOLDER / name).read_bytes() for name in (ENCODER_FILE, TOKENIZER_FILE)
    )
    assert hashlib.sha256(content).hexdigest().startswith("7a1e80e2b548c32f56f426642e7ead80")


def test_a_stopped_training_resumes(tmp_path):
    folder, said = shutil.copytree(record.RECORDED / "stopped-span", tmp_path / "model"), []
    record.train("span", folder, epochs=3, resume=True, report=said.append)
    assert [line[:7] for line in said if line.startswith("Epoch")] == ["Epoch 3"]


def test_a_saved_speller_gives_the_same_spellings():
    from cmtrees.generators.romanization.speller import Speller

    speller = Speller(record.RECORDED / "speller.safetensors")
    for sounds, released in zip(record.SOUNDS, OUTPUTS["speller"], strict=True):
        assert dict(speller.spell(sounds)[:2]) == pytest.approx(released, abs=1e-3)
