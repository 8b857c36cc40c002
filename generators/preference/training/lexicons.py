"""Building a lexicon from all that there is: rewritings, parallel text and typed spellings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from lemminflect import getAllInflections

from cmtrees.generators.preference.cues import HOST, word_key
from cmtrees.generators.preference.lexicon import ANY_KIND, Entries
from cmtrees.generators.preference.training.english_words import EnglishWords
from cmtrees.generators.preference.training.examples import Rewritten, Sentence
from cmtrees.generators.preference.training.replacements import from_rewritings
from cmtrees.generators.preference.training.senses import from_parallel_text
from cmtrees.generators.preference.training.word_links import LinkedPair
from cmtrees.generators.preference.unlisted import LoanFinder
from cmtrees.generators.romanization import sounds_like
from cmtrees.languages.language import Language

_OPEN_TAGS = ("NOUN", "ADJ", "VERB", "ADV", "PROPN")
# Shorter words sound like a native one by chance.
_LEAST_LOAN_LETTERS = 4


def build_lexicon(
    sentences: Sequence[Sentence],
    corpora: Sequence[Sequence[LinkedPair]],
    spellings: Sequence[tuple[str, str]],
    english: EnglishWords,
    language: Language,
    plurals: Sequence[tuple[str, str]],
) -> dict[str, Any]:
    """The content of `lexicon.json`. `plurals` holds a plural's ending, and its singular's."""
    entries, idioms = from_parallel_text(corpora, sentences, english, language)
    rewritten = [one for one in sentences if isinstance(one, Rewritten)]
    pairs = list(chain(*corpora))
    linked = sorted({(own[j], words[i]) for (words, own), links in pairs for i, j in links})
    spellings = [(word_key(word), typed) for word, typed in (*spellings, *linked)]
    theirs = from_rewritings(rewritten, english, language) if rewritten else {}
    loans = _from_loans(spellings, english)
    for source, entry in chain(loans.items(), theirs.items()):
        # People vouch for the sense, unless they left a loan no English at all.
        is_emptied = source in loans and not entry.get(ANY_KIND)
        entries[source] = entry | loans[source] if is_emptied else entry
    idioms = [pair for pair in idioms if pair.partition("*")[2].split()[0] not in theirs]

    seen = Counter(word_key(word.form) for one in rewritten for word in one.words)
    known = {word for word, _ in spellings} | {word for word, count in seen.items() if count > 2}
    entries |= _plurals(sorted({*known, *seen} - entries.keys()), entries, plurals, english)
    vocabulary = _vocabulary(sentences, pairs, english) if language.romanizer else {}
    finder, pairings = LoanFinder(vocabulary, (), language), set(spellings)
    native = [
        word
        for word in sorted(known | entries.keys())
        if " " not in word and (loan := finder.find(word))
        if (word, loan[0].lower()) not in pairings
    ]
    return {"entries": entries, "idioms": idioms, "english": vocabulary, "native": native}


def _from_loans(spellings: Iterable[tuple[str, str]], english: EnglishWords) -> Entries:
    """The words that sound like an English word which people typed or translated them as."""
    entries: Entries = {}
    for word, typed in spellings:
        tags = english.tags(typed)
        is_open = tags and tags[0] in _OPEN_TAGS
        if is_open and len(typed) > 4 and sounds_like(word, english.spelled(typed)):
            kind = HOST if english.is_verb(typed) else "PROPN" if tags[0] == "PROPN" else ANY_KIND
            entries.setdefault(word, {kind: [(english.spelled(typed), tags[0], 0.9)]})
    return entries


def _plurals(
    words: Iterable[str],
    entries: Entries,
    endings: Sequence[tuple[str, str]],
    english: EnglishWords,
) -> Entries:
    """The plurals of listed nouns. The treebank must have them, which bars "informations"."""
    found: Entries = {}
    counts = english.counts()
    for word in words:
        singulars = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
        for entry in (entries[one] for one in singulars if len(one) > 2 and one in entries):
            for text, tags, share in entry.get("NOUN", entry.get(ANY_KIND, []))[:1]:
                forms = getAllInflections(text, "NOUN").get("NNS", ())
                if tags == "NOUN" and forms and counts[forms[0]]:
                    found.setdefault(word, {"NOUN": [(forms[0], tags, share)]})
    return found


def _vocabulary(
    sentences: Iterable[Sentence], pairs: Iterable[LinkedPair], english: EnglishWords
) -> dict[str, str]:
    """The words that a loan may be, with their usual tags: first those that people mix in."""
    mixed_in = Counter(word for one in sentences for run, _ in one.runs() for word in run)
    counts = english.counts() + Counter(word for (words, _), _ in pairs for word in words)
    vocabulary = {}
    for word in sorted(counts | mixed_in, key=lambda word: (-mixed_in[word], -counts[word], word)):
        tags = english.tags(word)
        is_word = word.isascii() and word.isalpha() and len(word) >= _LEAST_LOAN_LETTERS
        if is_word and tags and tags[0] in _OPEN_TAGS:
            if tags[0] != "PROPN":
                vocabulary[english.spelled(word)] = tags[0]
            elif counts[word] > 2:
                vocabulary[word.title()] = tags[0]
    return vocabulary
