"""What a person changed in a sentence when they mixed it."""

from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from cmtrees.generators.preference.cues import word_key
from cmtrees.languages.language import Language


class Rewrite(NamedTuple):
    """`english` tells of each word whether it went into English.

    `swaps` holds the stretches that English words alone replaced: start, end and those words.
    """

    english: list[bool]
    swaps: list[tuple[int, int, tuple[str, ...]]]


def compare(original: Sequence[str], mixed: Sequence[str], language: Language) -> Rewrite:
    """For a language with a script of its own. A word that moved or was respelled is kept."""
    before, after = list(map(word_key, original)), list(map(word_key, mixed))
    is_english = [word.isascii() and any(map(str.isalpha, word)) for word in after]
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    changes = [block[1:] for block in blocks if block[0] != "equal"]
    spare = [after[j] for _, _, start, end in changes for j in range(start, end)]
    english_moved = any(i == j and any(is_english[k:m]) for i, j, k, m in changes)
    rewrite = Rewrite([False] * len(before), [])
    for start, end, new_start, new_end in changes:
        new = is_english[new_start:new_end]
        for place in range(start, end):
            if twins := get_close_matches(before[place], spare, 1, 0.7):
                spare.remove(twins[0])
            elif any(new) or (english_moved and not new):
                rewrite.english[place] = language.is_in_script(before[place])
        if new and all(new) and end > start and all(rewrite.english[start:end]):
            rewrite.swaps.append((start, end, tuple(after[new_start:new_end])))
    return rewrite
