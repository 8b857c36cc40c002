"""Splits that follow the English sentence, so that all its variants land in the same one."""

import hashlib
import unicodedata
from collections.abc import Iterable
from typing import Literal, get_args

Split = Literal["train", "dev", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)

_BUCKETS = 20


def sentence_key(english: str) -> str:
    """The sentence's letters and digits, which case, punctuation and tokenising leave alone."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", english).casefold()))


def split_of(english: str) -> Split:
    """90% of sentences are `train`, 5% `dev` and 5% `test`, the same ones in every corpus."""
    digest = hashlib.sha256(sentence_key(english).encode()).digest()
    bucket = int.from_bytes(digest[:8]) % _BUCKETS
    return "test" if bucket == 0 else "dev" if bucket == 1 else "train"


class Splitter:
    """`split_of`, except that twins, and twins of twins, all go where one of them goes."""

    def __init__(self, twins: Iterable[tuple[str, str]] = ()) -> None:
        self._follows: dict[str, str] = {}
        for pair in twins:
            first, second = sorted(map(self._leader, pair))
            if first != second:
                self._follows[second] = first

    def _leader(self, english: str) -> str:
        key = sentence_key(english)
        while key in self._follows:
            key = self._follows[key]
        return key

    def split_of(self, english: str) -> Split:
        return split_of(self._leader(english))
