"""The languages of text that is to be parsed, and the tokeniser that serves them all."""

from pathlib import Path

from cmtrees.core.errors import CmtreesError
from cmtrees.languages.language import Language
from cmtrees.languages.loading import built_in_codes, language_files, load_language, load_pair
from cmtrees.languages.tokenizers import Tokenizer


def find_language(language: str) -> Language:
    """A built-in language by its code, or any other by its path."""
    known = built_in_codes()
    if language.lower() in known:
        return load_language(language.lower())
    if language_files(language):
        return load_pair(language)
    raise CmtreesError(
        f"unknown language {language!r}. Choose one of {', '.join(known)}, give the path of a "
        "language's folder or profile, or give --tokenized text."
    )


def load_mixture(pair: str) -> tuple[Language, Language]:
    """Any two built-in languages in either order, or English with one of the user's own."""
    known = built_in_codes()
    codes = sorted(str(pair).lower().replace("_", "-").split("-"), key=lambda c: (c != "en", c))
    if len(codes) == len(set(known) & set(codes)) == 2:
        return load_language(codes[0]), load_language(codes[1])
    if not (language_files(pair) or Path(pair).is_dir()):
        raise CmtreesError(
            f"unknown pair {pair!r}. Join two of {', '.join(known)}, as in en-hi or tr-de, or give "
            "the path of another language's folder or .toml profile."
        )
    return load_language("en"), load_pair(pair)


def mixed_tokenizer(first: Language, second: Language) -> Tokenizer:
    """One that needs a segmenter keeps it."""
    own, other = sorted((second.tokenize, first.tokenize), key=lambda one: one.name == "rules")
    return own.mixed_with(other)
