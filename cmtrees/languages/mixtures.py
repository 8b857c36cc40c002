"""The languages of text that is to be parsed, and the tokeniser that serves them all."""

from cmtrees.core.errors import CmtreesError
from cmtrees.languages.language import Language
from cmtrees.languages.loading import built_in_languages, language_files, load_language, load_pair
from cmtrees.languages.tokenizers import Tokenizer


def find_language(language: str) -> Language:
    """A built-in language by its code, or any other by its path."""
    known = {own.code: own for own in built_in_languages()}
    if language.lower() in known:
        return known[language.lower()]
    if language_files(language):
        return load_pair(language)
    raise CmtreesError(
        f"unknown language {language!r}. Choose one of {', '.join(known)}, give the path of a "
        "language's folder or profile, or give --tokenized text."
    )


def load_mixture(pair: str) -> tuple[Language, Language]:
    return load_language("en"), load_pair(pair)


def mixed_tokenizer(first: Language, second: Language) -> Tokenizer:
    return second.tokenize.mixed_with(first.tokenize)
