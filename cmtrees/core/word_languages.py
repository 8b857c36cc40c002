"""The language of a word, from the labels that corpora use for it."""

import re
from functools import lru_cache

from cmtrees.core.dependencies import Word
from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS
from cmtrees.languages import built_in_languages

NO_LANGUAGE = "other"

# Punctuation, names, acronyms, and words of two languages at once, in Bhat's treebank,
# the LinCE and FIRE shared tasks, SAGT (qtd) and ISO 639.
_NO_LANGUAGE_LABELS = frozenset({
    "", "_", "o", "x", NO_LANGUAGE, "none", "rest", "univ", "punct", "ne", "acro", "mix", "mixed",
    "amb", "ambiguous", "fw", "unk", "undef", "qtd", "mul", "und", "zxx",
})  # fmt: skip
_CODE = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})?|lang[0-9]")
_CODES = {
    "eng": "en", "hin": "hi", "spa": "es", "deu": "de", "ger": "de", "fra": "fr", "tur": "tr",
    "english": "en", "hindi": "hi", "spanish": "es",
}  # fmt: skip


@lru_cache(maxsize=1024)
def language_code(label: str) -> str | None:
    """`hi` for `HI` or `hin`; None for a label such as `univ`, `ne` or `eng&spa`."""
    label = label.strip().lower()
    if label in _NO_LANGUAGE_LABELS or label.startswith(("ne_", "ne-")) or set(label) & set("&+"):
        return None
    return _CODES.get(label, label)


@lru_cache(maxsize=1024)
def is_language_label(label: str) -> bool:
    """Whether this could label a word's language, as `hi`, `lang1` and `univ` do."""
    code = language_code(label)
    if code is None:
        return True
    return bool(_CODE.fullmatch(code)) and label not in PENN_TO_UPOS and label not in UPOS_TAGS


def word_language(word: Word) -> str | None:
    """The language in MISC: `Lang=hi`, or a bare `hi` as in the HIENCS treebank."""
    for item in word.misc.split("|"):
        name, has_value, value = item.partition("=")
        if has_value and name.lower() == "lang":
            return language_code(value)
    bare = word.misc.partition("|")[0]
    return language_code(bare) if is_language_label(bare) else None


@lru_cache(maxsize=1024)
def tag_of_language(code: str) -> str:
    """The tag for a tree's labels. A language without a profile is tagged with its code."""
    tags = {language.code: language.tag for language in built_in_languages()}
    return tags.get(code) or "".join(filter(str.isalnum, code))


@lru_cache(maxsize=1024)
def language_of_tag(tag: str) -> str | None:
    codes = {language.tag: language.code for language in built_in_languages()}
    return codes.get(tag) or language_code(tag)
