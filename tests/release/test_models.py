"""Models that the release saved open whole, and give what they gave."""

import re
import shutil

import pytest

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


def test_a_stopped_training_resumes(tmp_path):
    folder, said = shutil.copytree(record.RECORDED / "stopped-span", tmp_path / "model"), []
    record.train("span", folder, epochs=3, resume=True, report=said.append)
    assert [line[:7] for line in said if line.startswith("Epoch")] == ["Epoch 3"]


def test_a_saved_speller_gives_the_same_spellings():
    from cmtrees.generators.romanization.speller import Speller

    speller = Speller(record.RECORDED / "speller.safetensors")
    for sounds, released in zip(record.SOUNDS, OUTPUTS["speller"], strict=True):
        assert dict(speller.spell(sounds)[:2]) == pytest.approx(released, abs=1e-3)
