"""Training sentences: those that people rewrote as mixed, and those that they spoke mixed.

A word's English counterpart must not betray its label. It therefore comes from parallel text, or
from what people did in other sentences, and never from the sentence's own rewriting.
"""

import random
import zlib
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import log
from typing import NamedTuple

from cmtrees.core.dependencies import Word
from cmtrees.generators.preference.cues import (
    Cue,
    Cues,
    dependency_cues,
    dependency_gaps,
    word_key,
    word_kinds,
)
from cmtrees.generators.preference.features import english_key
from cmtrees.generators.preference.rewrites import Rewrite
from cmtrees.generators.preference.training.crf import Example
from cmtrees.generators.preference.training.word_links import Translations
from cmtrees.languages import load_language
from cmtrees.languages.language import Language, Role

_FOLDS = 5
_DRAWS = 4
_BANDS = (1, 2, 4, 10, 30)
_COMMON_BANDS = (2, 8, 40)
_FUNCTION_TAGS = frozenset({"PRON", "DET", "ADP", "AUX", "PART", "SCONJ", "CCONJ"})
_PRIOR_RUNS = 2.0


class Rewritten(NamedTuple):
    """A parsed sentence, and what each person made of it."""

    words: Sequence[Word]
    rewrites: Sequence[Rewrite]

    def runs(self) -> list[tuple[Sequence[str], str]]:
        """Each English run, with the UPOS of the word after it."""
        tags = [*(word.upos for word in self.words), ""]
        return [(run, tags[end]) for one in self.rewrites for _, end, run in one.swaps]


class Spoken(NamedTuple):
    """A parsed mixed sentence, with the code of each word's language."""

    words: Sequence[Word]
    languages: Sequence[str | None]

    def runs(self) -> list[tuple[Sequence[str], str]]:
        spoken = [(w, code) for w, code in zip(self.words, self.languages, strict=True) if code]
        groups = [list(group) for _, group in groupby(spoken, lambda item: item[1] == "en")]
        return [
            ([word.form.lower() for word, _ in group], after[0][0].upos if after else "")
            for group, after in zip(groups, [*groups[1:], []], strict=False)
            if group[0][1] == "en"
        ]


Sentence = Rewritten | Spoken


def fold_of(words: Sequence[Word], folds: int, salt: str = "") -> int:
    return zlib.crc32(" ".join([salt, *(word.form for word in words)]).encode()) % folds


def english_usage(sentences: Iterable[Sentence], translations: Translations) -> dict[str, str]:
    """Two digits for each English word: how many sentences switch to it, and how common it is."""
    used = Counter(
        key
        for sentence in sentences
        for key in {english_key(word) for run, _ in sentence.runs() for word in run}
    )
    common: Counter[str] = Counter()
    for word, linked in translations.of_english.items():
        common[english_key(word)] += linked.total()
    bands = {
        word: f"{bisect(_BANDS, used[word])}{bisect(_COMMON_BANDS, common[word])}"
        for word in sorted(used | common)
        if word.isalpha()
    }
    return {word: band for word, band in bands.items() if band != "00"}


def openings(
    sentences: Iterable[Sentence], translations: Translations
) -> dict[str, dict[str, float]]:
    """How much more seldom a function word opens a run than English text would have it.

    The labels already weigh a word that has a counterpart, so it counts only as far as it has none.
    """
    closed = load_language("en").function_words
    in_text = Counter({word: linked.total() for word, linked in translations.of_english.items()})
    open_in_text = sum(n for word, n in in_text.items() if word.isalpha() and word not in closed)
    firsts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for run, tag in sentence.runs():
            firsts[tag][run[0]] += 1
            firsts["any"][run[0]] += 1
    open_runs = {
        tag: sum(n for word, n in counts.items() if word not in closed)
        for tag, counts in sorted(firsts.items())
    }
    table = {}
    for word in sorted(closed.keys() & in_text.keys()):
        expected = {tag: n * in_text[word] / max(open_in_text, 1) for tag, n in open_runs.items()}
        usual = (firsts["any"][word] + _PRIOR_RUNS) / (expected["any"] + _PRIOR_RUNS)
        unlinked = translations.of_english[word][""] / in_text[word]
        weights = {}
        for tag, n in expected.items():
            ratio = (firsts[tag][word] + _PRIOR_RUNS) / (n + _PRIOR_RUNS / usual)
            weights[tag] = round(min(0, unlinked * log(usual if tag == "any" else ratio)), 1)
        if min(weights.values()) < -0.2:
            table[word] = {t: w for t, w in weights.items() if t == "any" or w != weights["any"]}
    return table


class Exemplifier:
    """Turns sentences into examples, with the knowledge that the `known` sentences give."""

    def __init__(
        self, known: Sequence[Sentence], translations: Translations, language: Language
    ) -> None:
        self.translations, self.language = translations, language
        self.usage = english_usage(known, translations)
        self.swapped: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in known:
            for rewrite in sentence.rewrites if isinstance(sentence, Rewritten) else ():
                for start, end, run in rewrite.swaps:
                    if end - start == len(run):
                        for word, english in zip(sentence.words[start:end], run, strict=True):
                            self.swapped[word_key(word.form)][english] += 1

    def examples(self, sentence: Sentence, rng: random.Random) -> list[Example]:
        if isinstance(sentence, Rewritten):
            english = [self._counterpart(word, rng) for word in sentence.words]
            cues = dependency_cues(sentence.words, english, self.language)
            labels = [[one.english[i] for i in cues.positions] for one in sentence.rewrites]
            drawn = [(cues, labels)]
        else:
            drawn = [self._translated(sentence, rng) for _ in range(_DRAWS)]
        return [
            Example(cues, mixed, self.usage, 1 / len(drawn))
            for cues, labels in drawn
            if (mixed := [one for one in labels if any(one) and not all(one)])
        ]

    def _counterpart(self, word: Word, rng: random.Random) -> str:
        key = word_key(word.form)
        linked: Mapping[str, int] = self.translations.into_english.get(key, {})
        if word.form.lower() in self.language.function_words:
            return _draw(linked, rng)
        return _draw(_without_blank(linked), rng) or _draw(self.swapped.get(key, {}), rng)

    def _translated(self, sentence: Spoken, rng: random.Random) -> tuple[Cues, list[list[bool]]]:
        """The sentence as it might be without English, word for word."""
        rows: list[tuple[str, str, str, bool]] = []
        gaps = []
        places = zip(
            sentence.words, sentence.languages, dependency_gaps(sentence.words), strict=False
        )
        before, held_gap = "", None
        for word, code, gap in places:
            lower = word.form.lower()
            if code == "en":
                row = self._in_other_language(before, lower, word.upos, rng), word.upos, lower, True
            else:
                row = word_key(lower), word.upos, self._counterpart(word, rng), False
            before = lower if code == "en" else ""
            if code and (row[0] or not _is_function_word(lower, word.upos)):
                rows.append(row)
                gaps.append(held_gap or gap)
                held_gap = None
            else:
                held_gap = held_gap or gap
        kinds = word_kinds([row[0] for row in rows], [row[1] for row in rows], self.language)
        # Guessed words are seldom the ones that people use, which would betray the label. So a
        # content word is known only by its English, and a function word only by its own form.
        cues = [
            Cue("", kind, english) if kind.isupper() else Cue(word, kind)
            for (word, _, english, _), kind in zip(rows, kinds, strict=True)
        ]
        return Cues(cues, list(range(len(rows))), gaps), [[row[3] for row in rows]]

    def _in_other_language(self, before: str, word: str, tag: str, rng: random.Random) -> str:
        linked = self.translations.of_english.get(word, Counter())
        in_context = self.translations.of_english_after.get((before, word), Counter())
        if in_context.total() >= 5:
            linked = in_context
        if not _is_function_word(word, tag):
            return _draw(_without_blank(linked), rng)
        drawn = _draw(linked, rng)
        # "I" is linked to the verb that holds it, and that verb has an English word of its own.
        roles = self.language.function_words.get(drawn, (Role.CONTENT,))
        return "" if tag == "PRON" and roles[0] in (Role.CONTENT, Role.AUXILIARY) else drawn


def training_examples(
    sentences: Sequence[Sentence], translations: Translations, language: Language
) -> list[Example]:
    rng = random.Random(0)
    examples = []
    folds = [fold_of(sentence.words, _FOLDS) for sentence in sentences]
    for fold in range(_FOLDS):
        others = [one for one, its in zip(sentences, folds, strict=True) if its != fold]
        maker = Exemplifier(others, translations, language)
        for sentence, its in zip(sentences, folds, strict=True):
            if its == fold:
                examples += maker.examples(sentence, rng)
    return examples


def _is_function_word(english: str, tag: str) -> bool:
    return tag in _FUNCTION_TAGS or english in load_language("en").function_words


def _without_blank(counts: Mapping[str, int]) -> dict[str, int]:
    return {word: n for word, n in counts.items() if word}


def _draw(counts: Mapping[str, int], rng: random.Random) -> str:
    return rng.choices(list(counts), list(counts.values()))[0] if counts else ""
