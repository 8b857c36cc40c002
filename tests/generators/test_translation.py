import json
from dataclasses import replace

import pytest
import sentencepiece
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from cmtrees import Models
from cmtrees.core.errors import CmtreesError
from cmtrees.generators.translation import load_translator
from cmtrees.languages import load_language

MODEL = "google-t5/t5-small"
GERMAN = replace(load_language("es"), code="de", name="German", translator=MODEL)


@pytest.fixture(scope="module")
def translator():
    try:
        return load_translator(replace(GERMAN, translator_prefix="translate English to German: "))
    except CmtreesError as error:
        pytest.skip(str(error))


def test_translations_keep_their_places(translator):
    sentences = ["The children play in the garden.", " ", "one " * 900, "I have a red car."]
    children, blank, too_long, car = translator.translate(sentences)
    assert (children, car) == ("Die Kinder spielen im Garten.", "Ich habe ein rotes Auto.")
    assert blank == too_long == ""


def test_t5_is_asked_for_the_right_language_or_refused(translator):
    french = load_translator(replace(GERMAN, code="fr", name="French"))
    assert "voiture" in french.translate(["I have a red car."])[0]
    with pytest.raises(CmtreesError, match="translates into de, fr, ro, not Hindi"):
        load_translator(load_language("hi"), MODEL)
    with pytest.raises(CmtreesError, match="from English, not into it"):
        load_translator(GERMAN, MODEL, into_english=True)


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(CmtreesError, match="cannot load the translation model"):
        load_translator(GERMAN, tmp_path)
    with pytest.raises(CmtreesError, match="names no translation model"):
        load_translator(replace(GERMAN, translator=None))


@pytest.mark.parametrize(("favourite", "translation"), [("▁sí", ""), ("</s>", "sí")])
def test_a_marian_folder_gives_only_translations_that_end(tmp_path, favourite, translation):
    pieces, vocabulary = str(tmp_path / "pieces.model"), tmp_path / "pieces.json"
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["yes sí"]), model_prefix=tmp_path / "pieces", model_type="char"
    )
    ids = {"</s>": 0, "<unk>": 1, "▁sí": 2, "<pad>": 3}
    vocabulary.write_text(json.dumps(ids))
    MarianTokenizer(pieces, pieces, str(vocabulary)).save_pretrained(tmp_path)
    sizes = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "vocab_size": 4}
    model = MarianMTModel(MarianConfig(**sizes, pad_token_id=3, decoder_start_token_id=3))
    model.final_logits_bias[0, ids["▁sí"]] = 50
    model.final_logits_bias[0, ids[favourite]] = 100
    model.generation_config.min_length = 2
    model.save_pretrained(tmp_path)
    translator = load_translator(load_language("es"), tmp_path)
    assert translator.translate(["yes", "yes yes"]) == [translation] * 2
    spanish = replace(load_language("es"), translator_into_english=str(tmp_path))
    assert Models().translate(["yes"], spanish, into_english=True) == [translation]
