"""The language of a word, from the labels that corpora and our own formats use for it.

A few labels have two meanings: `ne` is a name in LinCE, and it is also Nepali's code. A tree's
tag and `Lang=ne` are always the language. In a file of labels, `codes_in_use` decides.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS

NO_LANGUAGE = "other"
MIXED = "mixed"
"""The label of an English word with the other language's affixes."""

_LABELS = tomllib.loads(Path(__file__).with_name("language_labels.toml").read_text("utf-8"))
_NO_LANGUAGE_LABELS = frozenset(_LABELS["no_language"])
_CODES: dict[str, str] = _LABELS["codes"]
SHORT_TAGS: dict[str, str] = _LABELS["tags"]
# A code that is spelled like one of the short tags needs another tag.
_TAGS = SHORT_TAGS | {tag: f"{tag}0" for tag in SHORT_TAGS.values()}
_CODES_OF_TAGS = {tag: code for code, tag in _TAGS.items()}

_CODE = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})?|lang[0-9]")
# `fy-nl` names two languages, but `pt-BR` and `sr-Latn` one. SAGT writes `qtd`.
_MIXED = re.compile(r"(?i:mix|mixed|qtd|mul|\w+\+[\w+]+)|(?!ne-)[a-z]{2,3}-[a-z]{2,3}")
_PROFILE_CODE = re.compile("[a-z]{1,3}")
_ALSO_CODES = frozenset(filter(_PROFILE_CODE.fullmatch, _NO_LANGUAGE_LABELS))
# UD takes the values of Lang= from ISO 639-1. Treebanks use the other labels for no language.
_ISO_CODES = frozenset({"ne"})
_IS_A_CODE = "LangIsCode=Yes"


@lru_cache(maxsize=1024)
def language_code(label: str, codes: frozenset[str] = frozenset()) -> str | None:
    """`de` for `DE` or `deu`; None for `univ`, `ne`, `deu&tur` and the like, if not in `codes`."""
    if label in codes:
        return label
    if is_mixed_label(label):
        return None
    label = label.strip().lower()
    if label in _NO_LANGUAGE_LABELS or label.startswith(("ne_", "ne-")) or set(label) & set("&+"):
        return None
    return _CODES.get(label, label)


@lru_cache(maxsize=1024)
def is_mixed_label(label: str) -> bool:
    """Whether it marks one word made of two languages, as `mixed`, `deu+tur` and `fy-nl` do."""
    return bool(_MIXED.fullmatch(label.strip()))


def codes_in_use(sentences: Iterable[Collection[tuple[str, str]]]) -> frozenset[str]:
    """The labels, such as `ne`, that are languages in a file that starts with these (word, label)s.

    We write only codes and `other`, and mix a language with one other. So a label keeps its usual
    meaning beside another scheme's labels, beside two languages, or on names and marks alone.
    """
    partners: dict[str, set[str]] = {}
    on_plain_words = set()
    for sentence in sentences:
        labels = {label for _, label in sentence} - {NO_LANGUAGE, MIXED}
        if not all(map(_PROFILE_CODE.fullmatch, labels)):
            return frozenset()
        for label in labels & _ALSO_CODES:
            partners.setdefault(label, set()).update(labels - {label})
        on_plain_words |= {label for word, label in sentence if _is_plain(word)}
    return frozenset(
        label for label in partners.keys() & on_plain_words if len(partners[label]) < 2
    )


def _is_plain(word: str) -> bool:
    return word[:1].isalpha() and not word[0].isupper()


@lru_cache(maxsize=1024)
def is_language_label(label: str) -> bool:
    """Whether this could label a word's language, as `de`, `lang1` and `univ` do."""
    code = language_code(label)
    if code is None:
        return True
    return bool(_CODE.fullmatch(code)) and label not in PENN_TO_UPOS and label not in UPOS_TAGS


def is_usual_label(label: str) -> bool:
    """Whether corpora are known to use it. Any short word might be some language's code."""
    code = language_code(label)
    return code is None or code in _CODES.values() or code in ("lang1", "lang2")


def language_misc(code: str | None) -> str:
    """The MISC from which `language_in_misc` reads this code."""
    if code is None:
        return "_"
    return f"Lang={code}|{_IS_A_CODE}" if code in _ALSO_CODES - _ISO_CODES else f"Lang={code}"


def mixed_misc(code: str, form: str, parts: Sequence[str]) -> str:
    """As in UD's code-switching treebanks: the affixes' language, and § where it changes."""
    if form != "".join(parts):
        # Romanising has respelled the affixes.
        stem = next(part for part in parts if part.isascii() and part[0].isalpha())
        start = form.lower().find(stem.lower())
        parts = [form[:start], form[start : start + len(stem)], form[start + len(stem) :]]
    return f"{language_misc(code)}|CSID=MIXED|CSPoint={'§'.join(filter(None, parts))}"


@lru_cache(maxsize=1024)
def language_in_misc(misc: str) -> str | None:
    """`Lang=de`, or a bare code as in the HIENCS treebank."""
    items = misc.split("|")
    for item in items:
        name, has_value, value = item.partition("=")
        if has_value and name.lower() == "lang":
            return language_code(value, _ALSO_CODES if _IS_A_CODE in items else _ISO_CODES)
    return language_code(items[0]) if is_language_label(items[0]) else None


def misc_without_language(misc: str) -> str:
    items = misc.split("|")
    rest = items[1:] if is_language_label(items[0]) else items
    kept = [one for one in rest if one != _IS_A_CODE and not one.lower().startswith("lang=")]
    return "|".join(kept) or "_"


@lru_cache(maxsize=1024)
def tag_of_language(code: str, wish: str = "") -> str:
    """The tag for a tree's labels: a short tag, or else the code.

    A profile's `wish` is granted unless it would read back as another language, or would hide
    a code that other formats take for no language.
    """
    read = language_of_tag(wish)
    is_taken = read != code and (read in _TAGS or read in _CODES.values())
    if wish and not is_taken and code not in _ALSO_CODES:
        return wish
    return _TAGS.get(code) or "".join(filter(str.isalnum, code))


@lru_cache(maxsize=1024)
def language_of_tag(tag: str) -> str | None:
    return _CODES_OF_TAGS.get(tag) or language_code(tag, _ALSO_CODES)
