"""Dropping the noise of mined corpora, before any model spends time on it."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from typing import Any

import regex

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.languages import load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import Item
from cmtrees.pipeline.reading import as_items

REASONS = {
    "untranslated": "untranslated",
    "script": "wrong script",
    "ratio": "length ratio",
    "duplicates": "duplicate",
}
"""Each filter's name and the reason that it gives, in the order in which they are tried."""

DEFAULT_FILTERS = ("untranslated", "script", "ratio")

_MAX_RATIO = 3
# Short sentences vary most: "Cheers!" is "आपकी सेहत के नाम!".
_SPARE_WORDS = 5
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
_LETTER = regex.compile(r"[^\P{L}\p{Script=Common}]")
_ADDRESS = regex.compile(r"[@#]|https?://|www\.")

Check = Callable[[SentencePair], str | None]
"""What is wrong with a pair, or None."""


def filter_pairs(
    pairs: Iterable[Any], *, pair: str, drop: Collection[str] = DEFAULT_FILTERS
) -> Iterator[SentencePair | Skipped]:
    """The same stream, with a `Skipped` in the place of each noisy pair.

    `drop` names the filters: "untranslated", "script", "ratio", "duplicates", or "all".
    """
    language, chosen = load_pair(pair), _names(drop)
    checks: dict[str, Check] = {
        "untranslated": _untranslated,
        "script": partial(_wrong_script, (load_language("en"), language)),
        "ratio": _absurd_ratio,
        "duplicates": _DuplicateCheck(),
    }
    in_use = {REASONS[name]: checks[name] for name in REASONS if name in chosen}
    return (_filtered(item, in_use) for item in as_items(pairs, language))


def choose_filters(*, drop: Collection[str], keep: Collection[str]) -> list[str]:
    """The default filters, with more and without some. A filter's own name outranks "all"."""
    dropped, kept = ({name.lower() for name in names} for names in (drop, keep))
    if both := dropped & kept:
        raise CmtreesError(f"--drop and --keep both name {min(both)}. Give one of them.")
    chosen = ({*DEFAULT_FILTERS} | _names(drop)) - _names(keep) | dropped
    return [name for name in REASONS if name in chosen]


def _names(names: Collection[str]) -> set[str]:
    named = {name.lower() for name in ([names] if isinstance(names, str) else names)}
    if unknown := named - {*REASONS, "all"}:
        raise CmtreesError(
            f"there is no filter {min(unknown)!r}. Choose {', '.join(REASONS)} or all."
        )
    return set(REASONS) if "all" in named else named


def _filtered(item: Item, checks: dict[str, Check]) -> Item:
    if isinstance(item, SentencePair):
        for reason, check in checks.items():
            if detail := check(item):
                return Skipped(item.line, reason, detail, fields=item.fields)
    return item


def _untranslated(pair: SentencePair) -> str | None:
    english, translation = (
        _NOT_LETTERS.sub("", "".join(side)).casefold() for side in (pair.english, pair.translation)
    )
    return "both sides have the same words" if english and english == translation else None


def _absurd_ratio(pair: SentencePair) -> str | None:
    lengths = len(pair.english), len(pair.translation)
    # An empty side is a fault with its own report, or is still to be translated.
    if min(lengths) and max(lengths) > _MAX_RATIO * min(lengths) + _SPARE_WORDS:
        return "English has {:,} words and the translation {:,}".format(*lengths)
    return None


def _wrong_script(languages: Sequence[Language], pair: SentencePair) -> str | None:
    """A side that is mostly in another script, not counting what both sides spell alike."""
    sides = pair.english, pair.translation
    for words, other_side, language in zip(sides, sides[::-1], languages, strict=True):
        others = [word for word in words if not language.is_in_script(word)]
        foreign = [word for word in others if _LETTER.search(word) and not _ADDRESS.match(word)]
        own, copied = len(words) - len(others), "".join(other_side).casefold()
        if foreign and (not own or sum(word.casefold() not in copied for word in foreign) > own):
            return f"the {language.name} side is mostly not in {language.script} script"
    return None


class _DuplicateCheck:
    """Remembers each pair in 12 bytes: a 64-bit hash, and where it was first seen.

    A set would take eight times as much. Many short sorted arrays keep insertion cheap.
    """

    def __init__(self) -> None:
        self._hashes: dict[int, array[int]] = defaultdict(partial(array, "Q"))
        self._lines: dict[int, array[int]] = defaultdict(partial(array, "I"))

    def __call__(self, pair: SentencePair) -> str | None:
        text = f"{' '.join(pair.english)}\n{' '.join(pair.translation)}".casefold()
        key = int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())
        hashes, lines = self._hashes[key % 1024], self._lines[key % 1024]
        index = bisect_left(hashes, key)
        if index < len(hashes) and hashes[index] == key:
            return f"it repeats pair {lines[index]}"
        hashes.insert(index, key)
        lines.insert(index, pair.line)
        return None
