import json
from dataclasses import replace

import pytest
import sentencepiece
from transformers import (
    M2M100Config,
    M2M100ForConditionalGeneration,
    M2M100Tokenizer,
    MarianConfig,
    MarianMTModel,
    MarianTokenizer,
    MBart50Tokenizer,
    NllbTokenizer,
)

from cmtrees import Models
from cmtrees.core.errors import CmtreesError
from cmtrees.generators.translation.translators import load_translator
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
    ids = {"</s>": 0, "<unk>": 1, "▁sí": 2, "<pad>": 3, "▁no": 4}
    vocabulary.write_text(json.dumps(ids))
    MarianTokenizer(pieces, pieces, str(vocabulary)).save_pretrained(tmp_path)
    sizes = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "vocab_size": 5}
    model = MarianMTModel(MarianConfig(**sizes, pad_token_id=3, decoder_start_token_id=3))
    model.final_logits_bias[0, ids["▁sí"]] = 50
    model.final_logits_bias[0, ids[favourite]] = 100
    model.generation_config.min_length = 2
    model.save_pretrained(tmp_path)
    translator = load_translator(load_language("es"), tmp_path)
    assert translator.translate(["yes", "yes yes"]) == [translation] * 2
    spanish = replace(load_language("es"), translator_into_english=str(tmp_path))
    assert Models().translate(["yes"], spanish, into_english=True) == [translation]


def many_languages(kind, folder):
    if kind is NllbTokenizer:
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", "y", "e", "s"]
        return kind(vocab={piece: number for number, piece in enumerate(pieces)}, merges=[])
    if kind is MBart50Tokenizer:
        return kind(vocab=[(piece, 0.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", "▁yes")])
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["yes"]), model_prefix=folder / "pieces", model_type="char"
    )
    (folder / "pieces.json").write_text(
        '{"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "y": 4, "s": 5}'
    )
    return kind(str(folder / "pieces.json"), str(folder / "pieces.model"))


@pytest.mark.parametrize(
    ("kind", "english", "hindi"),
    [
        (NllbTokenizer, "eng_Latn", "hin_Deva"),
        (MBart50Tokenizer, "en_XX", "hi_IN"),
        (M2M100Tokenizer, "__en__", "__hi__"),
    ],
)
def test_a_model_of_many_languages_is_told_both(tmp_path, monkeypatch, kind, english, hindi):
    tokenizer = many_languages(kind, tmp_path)
    tokenizer.save_pretrained(tmp_path)
    sizes = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "vocab_size": 300}
    M2M100ForConditionalGeneration(M2M100Config(**sizes)).save_pretrained(tmp_path)
    calls = []

    def generate(_, input_ids, forced_bos_token_id, **__):
        calls.append([input_ids[0, 0].item(), forced_bos_token_id])
        return input_ids

    monkeypatch.setattr(M2M100ForConditionalGeneration, "generate", generate)
    for backwards in (False, True):
        load_translator(load_language("hi"), tmp_path, into_english=backwards).translate(["yes"])
    both = tokenizer.convert_tokens_to_ids([english, hindi])
    assert calls == [both, both[::-1]] and both[0] != both[1]
    with pytest.raises(CmtreesError, match="no token for the language qq"):
        load_translator(replace(GERMAN, code="qq", flores_code=None), tmp_path)


def test_output_in_another_script_and_a_foreign_prompt_are_not_used(translator):
    prompted = replace(GERMAN, translator_prefix="translate English to German: ")
    assert load_translator(replace(prompted, script="Greek")).translate(["A red car."]) == [""]
    other = replace(prompted, code="fr", translator="someone/else")
    assert "voiture" in load_translator(other, MODEL).translate(["I have a red car."])[0]
