"""The entries of a lexicon that the sure senses of parallel text give."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import regex
from lemminflect import getAllLemmas

from cmtrees.generators.preference.features import english_key
from cmtrees.generators.preference.lexicon import (
    CLAUSE_OPENERS,
    OPENER,
    Entries,
)
from cmtrees.generators.preference.training.english_words import EnglishWords
from cmtrees.generators.preference.training.examples import Sentence
from cmtrees.generators.preference.training.word_links import LinkedPair
from cmtrees.languages.language import Language

Contexts = dict[tuple[str, str], str]
"""A word's English sense, by the words before and after it."""

_OFTEN_ALONE = 5
_SURE_SHARE = 0.7
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def from_parallel_text(
    corpora: Sequence[Sequence[LinkedPair]],
    speech: Sequence[Sentence],
    english: EnglishWords,
    language: Language,
) -> tuple[Entries, list[str]]:
    """The words that have one sense in every corpus, and the neighbours that take it away."""
    runs = [run for sentence in speech for run, _ in sentence.runs()]
    spoken = {english_key(word) for run in runs for word in run}
    alone = Counter(run[0] for run in runs if len(run) == 1)
    # A word counts once for each pair of neighbours, as corpora repeat sentences nearly whole.
    senses: dict[str, list[Contexts]] = defaultdict(lambda: [{} for _ in corpora])
    for number, corpus in enumerate(corpora):
        for (words, translation), links in corpus:
            # Half of "self-isolation" is no translation.
            linked = {j: words[i] for i, j in links if "-" not in words[max(i - 1, 0) : i + 2]}
            padded = ["", *translation, ""]
            for j, word in enumerate(translation):
                if f"{word} {padded[j + 2]}" in language.function_words:
                    continue
                senses[word][number].setdefault((padded[j], padded[j + 2]), linked.get(j, ""))

    entries: Entries = {}
    idioms = []
    for word, by_corpus in sorted(senses.items()):
        seen = Counter(sense for contexts in by_corpus for sense in contexts.values())
        best, count = max(seen.items(), key=lambda item: (item[0] != "", item[1]))
        if not (_LETTERS.fullmatch(word) and best.isalpha()) or best == word:
            continue
        if opener := _opener(by_corpus, alone, english):
            entries[word] = {OPENER: [opener]}
        same = [[english_key(s) == english_key(best) for s in one.values()] for one in by_corpus]
        share = sum(map(sum, same)) / seen.total()
        in_one_sense = all(2 * sum(each) >= len(each) for each in same if len(each) >= 3)
        if share < _SURE_SHARE or not in_one_sense or count < 3 - (english_key(best) in spoken):
            continue
        if kinds := _kinds(word, best, english.tags(best), alone[best] >= _OFTEN_ALONE, language):
            option = english.spelled(best), round(share * count / (count + 0.5), 2)
            options = {kind: [(option[0], tag, option[1])] for kind, tag in kinds.items()}
            entries[word] = entries.get(word, {}) | options
            idioms += _idioms(word, best, by_corpus)
    return entries, idioms


def _opener(
    by_corpus: Sequence[Contexts], alone: Mapping[str, int], english: EnglishWords
) -> tuple[str, str, float] | None:
    """A discourse word that speakers often say alone, if this word opens sentences in its sense."""
    seen = Counter(
        sense
        for contexts in by_corpus
        for (before, _), sense in contexts.items()
        if not _LETTERS.fullmatch(before)
    )
    for sense, count in seen.most_common(2):
        is_marker = (
            alone[sense] >= _OFTEN_ALONE
            and {"INTJ", "ADV"} & {*english.tags(sense)}
            and len(sense) > 1
        )
        if is_marker and count >= max(3, seen.total() / 5):
            return sense, "INTJ", round(count / seen.total(), 2)
    return None


def _kinds(
    word: str, sense: str, tags: list[str], switches_alone: bool, language: Language
) -> dict[str, str]:
    """The kinds of word that the sense can replace, each with its English tag."""
    if roles := language.function_words.get(word):
        return {roles[0]: "CCONJ"} if roles[0] in CLAUSE_OPENERS and switches_alone else {}
    is_plural = sense not in getAllLemmas(sense).get("NOUN", (sense,))
    same_number = not language.plural_endings or is_plural == word.endswith(language.plural_endings)
    allowed = {
        "NOUN": same_number,
        "ADJ": not sense.endswith(("er", "est")) or sense in getAllLemmas(sense).get("ADJ", ()),
        "ADV": switches_alone or word.endswith(language.endings.get("ADV", ())),
        "INTJ": switches_alone,
    }
    return {tag: tag for tag in tags if allowed.get(tag)}


def _idioms(word: str, sense: str, by_corpus: Sequence[Contexts]) -> list[str]:
    balance: Counter[str] = Counter()
    for contexts in by_corpus:
        for (before, after), other in contexts.items():
            for pair in (f"{before} *{word}", f"*{word} {after}"):
                balance[pair] += -1 if english_key(other) == english_key(sense) else 1
    return sorted(pair for pair, n in balance.items() if n >= 2)
