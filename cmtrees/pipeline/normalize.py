"""Normalising mixed text: the parser tells each word's language, and then it is respelled."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.sentences import Sentence
from cmtrees.core.word_languages import language_misc
from cmtrees.generators.normalization.normalizer import normal_forms
from cmtrees.generators.normalization.restoring import load_restorer
from cmtrees.io.formats.generated import format_json
from cmtrees.io.result_tables import ResultTable
from cmtrees.languages.language import Language
from cmtrees.parsers.lemmas import Lemmatizer

NORMALIZED_RESULTS = ("tokens", "normalized")


def _normal_forms(tree: DependencyTree, languages: Sequence[Language]) -> tuple[str, ...]:
    """`normal_forms` sees to English, beside each other language."""
    found = [normal_forms(tree, one) for one in languages if one.code != "en"]
    columns = zip(tree.forms(), *found, strict=True)
    return tuple(next((new for new in own if new != form), form) for form, *own in columns)


def with_norms(tree: DependencyTree, languages: Sequence[Language]) -> DependencyTree:
    """With `Norm=` on each word that changes. One that the input gave is kept."""
    words = (
        replace(word, misc=f"{word.misc}|Norm={form}".removeprefix("_|"))
        if form != word.form and word.misc_value("Norm") is None
        else word
        for word, form in zip(tree.words, _normal_forms(tree, languages), strict=True)
    )
    return replace(tree, words=tuple(words))


def with_native_lemmas(
    tree: DependencyTree, language: Language, lemmatizer: Lemmatizer, kept: Collection[int] = ()
) -> DependencyTree:
    """A word typed in Roman letters, and new to the parser, gets the lemma of its standard form.

    The words at the `kept` places have the input's own lemmas, which stay.
    """

    def native(word: Word) -> Word:
        is_new = word.lemma.isascii() and word.lemma.lower() == word.form.lower()
        if not (is_new and word.language == language.code):
            return word
        form = _restored(word.form, word.upos, language)
        return replace(word, lemma=lemmatizer.lemma(form, word.upos, language.code))

    words = (word if place in kept else native(word) for place, word in enumerate(tree.words))
    return replace(tree, words=tuple(words)) if language.romanizer else tree


@lru_cache(maxsize=1 << 16)
def _restored(form: str, upos: str, language: Language) -> str:
    restorer = load_restorer(language)
    word = Word(form, upos=upos, misc=language_misc(language.code))
    return restorer.restore([word])[0] if restorer else form


def format_normalized(
    sentence: Sentence, layout: str | ResultTable, languages: Sequence[Language]
) -> str:
    """A sentence without a parse keeps its line, or its row."""
    forms = _normal_forms(DependencyTree(sentence.words), languages) if sentence.words else ()
    found = dict(zip(NORMALIZED_RESULTS, (sentence.tokens, forms), strict=True))
    if isinstance(layout, ResultTable):
        return layout.row(sentence.row, found) if sentence.row else ""
    if layout == "jsonl":
        return format_json({"line": sentence.line, **found, "fields": dict(sentence.fields)})
    return " ".join(forms) + "\n"
