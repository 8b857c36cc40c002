"""Finding words, arcs and phrases in one sentence."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import NamedTuple

from cmtrees.core.dependencies import Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.sentences import Sentence
from cmtrees.core.tagsets import split_label
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.corpora.verdicts import Claim, Orders, judge


class Alternatives:
    """Values of which any may match, in any letter case. `*` stands for any letters."""

    def __init__(self, values: Sequence[str] = ()) -> None:
        self.values = values
        # fnmatch does not backtrack without end, but to it ? and [ are wildcards too.
        self._patterns = [
            [re.compile(fnmatch.translate(re.sub(r"([?\[])", r"[\1]", word))) for word in words]
            for words in (_folded(value).split() for value in values)
        ]

    def __bool__(self) -> bool:
        return bool(self.values)

    def allow(self, *spellings: str | None) -> bool:
        """Whether one spelling matches. No values at all let anything through."""
        texts = [text for text in spellings if text]
        return not self or any(self._length(words, 0) == len(words) for words in map(_apart, texts))

    def allow_features(self, word: Word) -> bool:
        """Whether the word has all the features of one value, which has `|` between them."""
        own = features_of(word)
        return not self or any(
            all(_compiled(one).allow(*own) for one in value.split("|")) for value in self.values
        )

    def length_at(self, words: Sequence[Sequence[str]], start: int) -> int:
        """How many words match from `start`, at most. Each word is a list of its spellings."""
        return self._length(words, start) if self else 1

    def _length(self, words: Sequence[Sequence[str]], start: int) -> int:
        lengths = (
            len(patterns)
            for patterns in self._patterns
            if start + len(patterns) <= len(words)
            and all(
                any(pattern.match(_folded(spelling)) for spelling in words[place])
                for place, pattern in enumerate(patterns, start)
            )
        )
        return max(lengths, default=0)


@lru_cache(maxsize=256)
def _compiled(value: str) -> Alternatives:
    return Alternatives([value])


def features_of(word: Word) -> list[str]:
    """`PronType=Int,Rel` gives `PronType=Int` and `PronType=Rel`."""
    return [f"{name}={one}" for name, some in word.features().items() for one in some.split(",")]


def lemma_of(word: Word) -> str | None:
    return None if word.lemma == "_" else word.lemma


class WordTest(NamedTuple):
    """The conditions on one word."""

    word: Alternatives
    lemma: Alternatives
    feature: Alternatives
    upos: Alternatives
    language: Alternatives

    def __bool__(self) -> bool:
        return any(self)

    def allows_analysis(self, word: Word, upos: str | None) -> bool:
        has_lemma = self.lemma.allow(lemma_of(word))
        return has_lemma and self.upos.allow(upos) and self.feature.allow_features(word)


@dataclass(frozen=True, kw_only=True)
class Query:
    own: WordTest
    head: WordTest
    relation: Alternatives
    matrix: Alternatives
    phrase: Alternatives
    speaker: Alternatives
    switched: bool
    breaks: Claim | None

    def __post_init__(self) -> None:
        if not any(getattr(self, field.name) for field in fields(self)):
            raise CmtreesError(
                "there is nothing to search for. Give --word, --lemma, --feature, --upos, "
                "--language, --relation, --phrase or --switched."
            )
        if self.phrase and (self.is_for_arcs or self.matrix):
            raise CmtreesError(
                "--phrase searches bracketed trees, which have no arcs or clauses. "
                "Search for the phrase or for the arc."
            )

    @property
    def is_for_arcs(self) -> bool:
        return bool(self.relation or self.head or self.breaks)


class Found(NamedTuple):
    """The words from `start` up to `end`, counted from 0. Only an arc has a `head`."""

    start: int
    end: int
    head: int | None
    label: str | None
    direction: str


def find(query: Query, sentence: Sentence, orders: Orders) -> Iterator[Found]:
    """The matches from left to right, a phrase before those inside it."""
    arcs = sentence.dependencies.words if sentence.dependencies else ()
    spellings = [list(filter(None, (one.form, one.misc_value("Norm")))) for one in sentence.words]
    tags, own = sentence.upos, query.own
    lengths = [
        own.word.length_at(spellings, place) if own.allows_analysis(word, tags[place]) else 0
        for place, word in enumerate(sentence.words)
    ]
    if query.phrase:
        yield from _phrases(query, sentence, lengths)
        return
    if query.breaks or query.matrix:
        verdicts = judge(arcs, sentence.languages[: len(arcs)], orders)
        for place, matrix in enumerate(verdicts.matrix):
            is_excused = query.breaks and verdicts.holds[query.breaks][place] is not False
            lengths[place] *= not is_excused and query.matrix.allow(matrix or NO_LANGUAGE)

    def fits_head(head: int | None) -> bool:
        if head is None:
            return not query.head
        return (
            query.head.word.allow(*spellings[head])
            and query.head.allows_analysis(sentence.words[head], tags[head])
            and query.head.language.allow(sentence.languages[head] or NO_LANGUAGE)
        )

    previous = None
    for place, (length, language) in enumerate(zip(lengths, sentence.languages, strict=True)):
        source, head, label = previous, None, tags[place]
        previous = language or previous
        if not (length and own.language.allow(language or NO_LANGUAGE)):
            continue
        if query.is_for_arcs:
            if not arcs:
                return
            number, label = arcs[place].head, arcs[place].deprel
            head = number - 1 if number else None
            source = None if head is None else sentence.languages[head]
            is_named = query.relation.allow(label, arcs[place].relation)
            if not (is_named and fits_head(head)):
                continue
        is_switch = language is not None and source not in (None, language)
        if is_switch or not query.switched:
            sides = (source, language) if is_switch or head is not None else (language,)
            direction = "→".join(code or NO_LANGUAGE for code in sides)
            yield Found(place, place + length, head, label, direction)


def _phrases(query: Query, sentence: Sentence, lengths: Sequence[int]) -> Iterator[Found]:
    spans = sentence.tree.spans()[-2::-1] if sentence.tree else []
    for start, end, label in sorted(spans, key=lambda span: (span[0], -span[1])):
        category = split_label(label)[0]
        codes = list(dict.fromkeys(filter(None, sentence.languages[start:end]))) or [NO_LANGUAGE]
        # A mixed phrase is of the language in which it begins; any other, of its only one.
        if (
            query.phrase.allow(category, label)
            and query.own.language.allow(codes[0])
            and (len(codes) > 1 or not query.switched)
            and any(0 < lengths[place] <= end - place for place in range(start, end))
        ):
            yield Found(start, end, None, category, "→".join(codes))


def _apart(text: str) -> list[list[str]]:
    return [[word] for word in text.split()] or [[text]]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold()).replace("’", "'")
