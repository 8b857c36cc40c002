"""Keeping the sentences of development sets, and their near copies, out of training."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import regex

from cmtrees.generators.preference.cues import word_key

# A transcript brackets the sounds that a speaker left out.
_UNSPOKEN = regex.compile(r"[()\u200c\u200d]")
_WORD = regex.compile(r"[\p{L}\p{M}]+")


class HeldOut:
    """A copy has the same letters, or shares half of the two sentences' runs of three words."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._letters: set[str] = set()
        self._sizes: list[int] = []
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, sentence in enumerate(sentences):
            letters, runs = _read(sentence)
            self._letters.add(letters)
            self._sizes.append(len(runs))
            for run in runs:
                self._holders[run].append(number)

    def __contains__(self, sentence: str) -> bool:
        letters, runs = _read(sentence)
        shared = Counter(number for run in runs for number in self._holders.get(run, ()))
        return letters in self._letters or any(
            4 * count >= len(runs) + self._sizes[number] for number, count in shared.items()
        )


def _read(sentence: str) -> tuple[str, set[tuple[str, ...]]]:
    words = _WORD.findall(_UNSPOKEN.sub("", word_key(sentence)))
    return "".join(words), set(zip(words, words[1:], words[2:], strict=False))
