"""Cutting a post into sentences, with the tokeniser's knowledge of abbreviations and links."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import regex

from cmtrees.languages.language import Language
from cmtrees.languages.tokenizers import Tokenizer

_END = regex.compile(r"[!?]+|[|\p{Sentence_Terminal}]")
_WORD = regex.compile(r"(?!https?:|www\.)[\p{L}\p{N}]")
_OPENER = regex.compile(r"[¿¡@\p{Ps}\p{Pi}]")
_QUOTES = ('"', "'")


def split_sentences(text: str, *languages: Language) -> list[str]:
    """At line breaks and end marks. Emoji, hashtags and links stay with the sentence before."""
    tokenizer = _tokenizer(languages)
    return [
        line[start:end].strip()
        for line in text.splitlines()
        if line.strip()
        for start, end in pairwise((0, *_starts(line, tokenizer), len(line)))
    ]


@cache
def _tokenizer(languages: tuple[Language, ...]) -> Tokenizer:
    return Tokenizer(abbreviations=sum((one.tokenize.abbreviations for one in languages), ()))


def _starts(line: str, tokenizer: Tokenizer) -> Iterator[int]:
    has_words = has_ended = is_quoted = False
    opening = None
    for match in tokenizer.pattern.finditer(line):
        token, start = match[0], match.start()
        is_spaced = line[start - 1 : start].isspace()
        if _END.fullmatch(token):
            has_ended, is_quoted, opening = has_words, False, None
        elif _WORD.match(token):
            # In `"Really?" she said`, the sentence goes on.
            if has_ended and not (is_quoted and token.islower()):
                yield opening or start
                has_words = False
            # The number of a list's item is no sentence.
            has_words, has_ended = has_words or not token.isdecimal(), False
        elif has_ended and (_OPENER.match(token) or (token in _QUOTES and is_spaced)):
            opening = opening or start
        elif has_ended:
            is_quoted = is_quoted or token in (*_QUOTES, "”", "’", "»", ")")
