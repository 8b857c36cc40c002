"""Cutting a post into sentences, with the tokeniser's knowledge of abbreviations and links."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import pairwise

import regex

from cmtrees.languages.language import Language, Role
from cmtrees.languages.tokenizers import Tokenizer, any_of

_END = regex.compile(r"[!?]+|[|\p{Sentence_Terminal}]")
_TAG = regex.compile(r"#\w|https?:|www\.")
_WORD = regex.compile(r"(?!https?:|www\.)[\p{L}\p{N}]")
# Several marks open in one language and close in another, so their spaces decide.
_OPENER = regex.compile(r"""[¿¡@\p{Ps}\p{Sc}]|\p{Pi}[^\s,;)]|(?<=\s)(?:["'\p{Pi}\p{Pd}•]|[*»]\S)""")
_ENCLOSING = regex.compile(r"""["'\p{Pi}\p{Pf}\p{Pe}]""")
_PAUSE = regex.compile(r"[,;:，、；]")
_SYLLABLES = regex.compile(r"\X{1,2}")
_LONGEST_REPORT = 200

_Token = regex.Match[str]


def split_sentences(text: str, *languages: Language) -> list[str]:
    """At line breaks and end marks. Emoji, hashtags and links stay with the sentence before."""
    splitter = _splitter(languages)
    return [
        line[start:end].strip()
        for line in text.splitlines()
        if line.strip()
        for start, end in pairwise((0, *splitter.starts(line), len(line)))
    ]


class _Splitter:
    def __init__(self, languages: tuple[Language, ...]) -> None:
        self._languages = languages
        tokenizer = reduce(Tokenizer.mixed_with, (one.tokenize for one in languages), Tokenizer())
        self._tokens = tokenizer.pattern
        self._never_final = _ending_in(tokenizer.abbreviations)
        self._often_final = _ending_in(tokenizer.final_abbreviations)
        roles = [item for one in languages for item in one.function_words.items()]
        self._function_words = {word for word, _ in roles}
        self._dates = {word for one in languages for word in one.calendar_names}
        verbs = any_of([word for one in languages for word in one.speech_verbs])
        that = any_of([word for word, own in roles if Role.SUBORDINATOR in own])
        piece = r"""[^\s|:："“”«»\p{Sentence_Terminal}]"""
        self._report = regex.compile(
            rf"(?:{piece}|\s)*?(?:\b|(?<=\p{{Han}})){verbs}\b(?!\s+{that}\b)"
            rf"(?:\s+{piece}+){{0,3}}\s*(?:{_END.pattern}|$)"
        )

    def starts(self, line: str) -> Iterator[int]:
        has_words, last, marks = False, None, list[_Token]()
        for token in self._tokens.finditer(line):
            if not _WORD.match(token[0]):
                marks.append(token)
                continue
            if has_words and last and (start := self._start(last, marks, token)):
                yield start
                has_words = False
            # The number of a list's item is no sentence.
            has_words, last, marks = has_words or not token[0].rstrip(".").isdecimal(), token, []

    def _start(self, last: _Token, marks: list[_Token], word: _Token) -> int | None:
        """Where a sentence starts among the marks between two words, if one does."""
        ends = [place for place, mark in enumerate(marks) if _END.fullmatch(mark[0])]
        if not ends and not last[0].endswith("."):
            return None
        end, after = (marks[ends[-1]], marks[ends[-1] + 1 :]) if ends else (last, marks)
        opening = next((one for one in after if _OPENER.match(one.string, one.start())), word)
        closing = [mark[0] for mark in after if mark.start() < opening.start()]
        if any(map(_PAUSE.fullmatch, closing)):
            return None
        if end is last:
            ends_here = self._abbreviation_ends(last, after, word[0])
        elif any(map(_ENCLOSING.fullmatch, closing)) or (opening[0] in "—–" and end[0] != "."):
            ends_here = bool(_ENCLOSING.match(opening[0])) or not self._follows_quotation(word)
        else:
            ends_here = not self._is_shortened(last, end)
        if opening is word and after and _TAG.match(after[-1][0]):
            opening = word if self._opens(word[0], after[-1][0]) else after[-1]
        return opening.start() if ends_here else None

    def _abbreviation_ends(self, short: _Token, marks: list[_Token], word: str) -> bool:
        if self._never_final.match(short.string, 0, short.end()):
            return False
        if any(mark[0] in "¿¡" for mark in marks):
            return True
        is_name = word.lower() in self._dates or word.endswith(".")
        if self._often_final.match(short.string, 0, short.end()) and not is_name:
            return word[:2].istitle()
        return word.istitle() and word.lower() in self._function_words

    def _follows_quotation(self, word: _Token) -> bool:
        """Whether the sentence goes on, as in `"Really?" she said` and `"Really?" Tom said`."""
        leans_left = any(
            one.lean_left.intersection(one.function_words.get(word[0], ()))
            for one in self._languages
        )
        report = self._report.match(word.string, word.start(), word.start() + _LONGEST_REPORT)
        return word[0].islower() or leans_left or bool(report)

    def _is_shortened(self, word: _Token, end: _Token) -> bool:
        """One who ends sentences with another mark puts a dot only after an abbreviation."""
        return (end[0], end.start()) == (".", word.end()) and any(
            _SYLLABLES.fullmatch(word[0])
            and one.tokenize.full_stop != "."
            and one.is_in_script(word[0])
            and word[0] not in one.function_words
            and word[0] not in one.verb_forms
            and one.tokenize.full_stop in word.string[end.end() : end.end() + _LONGEST_REPORT]
            for one in self._languages
        )

    def _opens(self, word: str, tag: str) -> bool:
        """Whether a word opens its sentence. If not, the hashtag or link before it does."""
        return word[0].isupper() and (tag.islower() or word.lower() in self._function_words)


_splitter = cache(_Splitter)


def _ending_in(abbreviations: tuple[str, ...]) -> regex.Pattern[str]:
    """It matches backwards, with or without the space in `p. m.`"""
    return regex.compile(rf"(?ri)(?<![\w.]){any_of(abbreviations)}\.".replace(r"\.", r"\.\s?"))
