"""Telling a translation from whatever else a model may write."""

import regex

from cmtrees.languages.identifying import is_built_in, stray_language
from cmtrees.languages.language import Language
from cmtrees.languages.splitting import split_sentences

_THOUGHTS = regex.compile(r"\A.*</think>", regex.DOTALL)
_WRAPPED = regex.compile(r"""["“«„「]([^"“”«»„「」]*)["”»“」]|\*\*([^*]*)\*\*""")
# What sets a remark apart: "Translation: …", "… (informal)", or Markdown.
_ASIDES = tuple(map(regex.compile, (r"(?<!\d)[:：]", "[(（]", r"\[", "[*`]")))
_QUESTION_MARKS = ("?", "？", "؟")
_MOST_GROWTH, _SPARE_CHARACTERS = 2, 30


class NoTranslation(str):
    """An empty translation that says why it is empty."""

    reason: str


def no_translation(reason: str) -> NoTranslation:
    empty = NoTranslation()
    empty.reason = reason
    return empty


def in_language(text: str, sentence: str, target: Language) -> str:
    """The text, unless it is empty, a copy of its sentence, or plainly in another language."""
    if not text:
        return no_translation("not translated")
    stray = stray_language(target.tokenize(text), [target])
    is_stray = stray is not None and (stray.sure or is_built_in(stray.code))
    is_copy = text.casefold() == sentence.casefold()
    if any(map(str.isalpha, text)) and (is_stray or is_copy or not target.is_in_script(text)):
        return no_translation("translation in the wrong language")
    return text


def from_chat(reply: str, sentence: str, source: Language, target: Language) -> str:
    """The translation that a language model's whole reply is, if it is nothing more."""
    text = _THOUGHTS.sub("", reply).strip()
    if (wrapped := _WRAPPED.fullmatch(text)) and not _WRAPPED.fullmatch(sentence):
        text = wrapped[wrapped.lastindex or 1].strip()
    if (
        len(text.splitlines()) > 1
        or any(aside.search(text) and not aside.search(sentence) for aside in _ASIDES)
        or len(split_sentences(text, target)) > len(split_sentences(sentence, source))
        or len(text) > _MOST_GROWTH * len(sentence.encode()) + _SPARE_CHARACTERS
    ):
        return no_translation("chatty translation")
    # The answer to a question shares enough of its words to pass for a translation.
    if text and sentence.endswith(_QUESTION_MARKS) and not any(map(text.count, _QUESTION_MARKS)):
        return no_translation("answered, not translated")
    return in_language(text, sentence, target)
