"""Building a lexicon: from people's rewritings, and from the sure senses of parallel text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from lemminflect import getAllLemmas

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.language import Language
from cmtrees.core.pairs import Link
from cmtrees.generators.preference.cues import HOST, word_key
from cmtrees.generators.preference.features import english_key
from cmtrees.generators.preference.lexicon import (
    ANY_KIND,
    CLAUSE_OPENERS,
    LONGEST_PHRASE,
    OPENER,
    replaceable_kinds,
)
from cmtrees.generators.preference.swapped import MODIFIER_RELATIONS
from cmtrees.generators.preference.training.examples import Rewritten, Spoken
from cmtrees.generators.preference.training.word_links import Sides, link_words
from cmtrees.generators.romanization import sounds_like

Entries = dict[str, dict[str, list[tuple[str, str, float]]]]
LinkedPair = tuple[Sides, Sequence[Link]]
Contexts = dict[tuple[str, str], str]
"""A word's English sense, by the words before and after it."""

_OFTEN_ALONE = 5
_MOST_OPTIONS = 3
_LEAST_SHARE_OF_BEST = 0.25
# Counted as one more sighting of something else, so that a single sighting is not certain.
_DOUBT = 0.5
_SURE_SHARE = 0.7
_GRAMMATICAL = frozenset({"ADP", "AUX", "PART", "PRON", "PUNCT", "SYM"})


class EnglishWords:
    """Which words are English, and their usual parts of speech and capitals, from a treebank."""

    def __init__(self, trees: Iterable[DependencyTree]) -> None:
        self._tags: dict[str, Counter[str]] = defaultdict(Counter)
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        for tree in trees:
            for place, word in enumerate(tree.words):
                self._tags[word.form.lower()][word.upos] += 1
                if place:
                    self._forms[word.form.lower()][word.form] += 1

    def tags(self, word: str) -> list[str]:
        """The usual one first. A word that is not English has none."""
        seen = self._tags.get(word, Counter())
        tags = [tag for tag, n in seen.most_common() if n >= 0.15 * seen.total() and tag != "X"]
        if seen.total() < 5:
            tags = [tag for tag in tags if tag != "PROPN"] + _listed_tags(word) + tags
        return list(dict.fromkeys(tags))

    def is_verb(self, word: str) -> bool:
        """Whether it is seldom anything but a verb. A participle may also be an adjective."""
        return self.tags(word) == ["VERB"] and not word.endswith(("ed", "ing", "en"))

    def spelled(self, word: str) -> str:
        """With a capital only if it always has one, as Monday does."""
        forms = self._forms.get(word, Counter())
        if forms.total() >= 3 and forms[word] <= 0.1 * forms.total():
            form = forms.most_common(1)[0][0]
            return form if self.tags(word)[:1] != ["NOUN"] or form.isupper() else word
        return word


@cache
def _listed_tags(word: str) -> list[str]:
    return list(getAllLemmas(word))


def from_rewritings(
    sentences: Sequence[Rewritten], english: EnglishWords, language: Language
) -> Entries:
    """What people wrote for each word and phrase. They vouch for the sense."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    whole: Counter[str] = Counter()
    swaps = []
    for sentence in sentences:
        keys = [word_key(word.form) for word in sentence.words]
        kinds = replaceable_kinds(sentence.words, language)
        for rewrite in sentence.rewrites:
            swaps += [(run, keys[start:end], kinds[start:end]) for start, end, run in rewrite.swaps]
    for (run, keys, kinds), links in zip(
        swaps, link_words([one[:2] for one in swaps], 2), strict=True
    ):
        whole.update(" ".join(keys[i:j]) for j in range(len(keys) + 1) for i in range(j - 1))
        if len(keys) > 1:
            for i, j in links:
                if kinds[j] and sum(j == other for _, other in links) == 1:
                    counts[keys[j]][kinds[j]][run[i]] += 1
        inner = zip(keys[1:-1], kinds[1:-1], strict=True)
        is_phrase = all(kind or key in language.genitives for key, kind in inner)
        if kinds[0] and kinds[-1] and is_phrase and max(len(keys), len(run)) <= LONGEST_PHRASE:
            counts[" ".join(keys)][kinds[-1]][" ".join(run)] += 1

    entries: Entries = {}
    for source in sorted(counts, key=lambda source: source.count(" ")):
        by_kind = counts[source]
        overall = sum(by_kind.values(), Counter[str]())
        is_name = 2 * by_kind.get("PROPN", Counter()).total() > overall.total()
        tagged = {
            text: tags
            for text, n in overall.items()
            if (tags := _tags(source, text, n, is_name, english, language))
            and not _is_word_for_word(source, text, entries)
        }
        total = max(sum(overall[text] for text in tagged), whole[source]) + _DOUBT
        shares = {text: overall[text] / total for text in tagged}
        # Only a light verb can carry a bare English verb: "know है" is no Hindi.
        verbless = {text: share for text, share in shares.items() if not english.is_verb(text)}
        entry = {ANY_KIND: _options(source, verbless, overall, tagged, english)}
        for kind in sorted({*by_kind, HOST, "PROPN"}):
            seen, fitting = by_kind.get(kind, Counter()), shares if kind == HOST else verbless
            if kind in (HOST, "PROPN"):
                # गंभीर as a name is not "serious", nor is याद before a light verb "memory".
                fitting = {
                    text: share
                    for text, share in fitting.items()
                    if seen[text]
                    or sounds_like(source, text.title())
                    or _can_be(kind, text, english)
                }
            own = {text: (seen[text] + fitting[text]) / (seen.total() + 1) for text in fitting}
            options = _options(source, own, overall, tagged, english)
            if [one[0] for one in options] != [one[0] for one in entry[ANY_KIND]]:
                entry[kind] = options
        if any(entry.values()):
            entries[source] = entry
    return entries


def _can_be(kind: str, text: str, english: EnglishWords) -> bool:
    if kind == HOST:
        return not {"VERB", "ADJ"}.isdisjoint(english.tags(text))
    return " " in text or "PROPN" in english.tags(text)


def _tags(
    source: str, text: str, count: int, is_name: bool, english: EnglishWords, language: Language
) -> list[str] | None:
    """The tags of English that can stand for the source, or None if it cannot."""
    words = text.split()
    if not all(word.isalpha() for word in words) or (count < 2 and " " in source + text):
        return None
    if len(text) < 3 and count < 3 and not sounds_like(source, text.upper()):
        return None
    tags = [next(iter(english.tags(word)), "X") for word in words]
    if is_name:
        tags = [
            "X" if tag == "PROPN" and english.spelled(w) == w else tag
            for w, tag in zip(words, tags, strict=True)
        ]
    elif "X" in tags:
        # One person's unknown word is most often a slip of the hand.
        if count < 2 and not sounds_like(source, text):
            return None
        tags = ["NOUN" if tag == "X" else tag for tag in tags]
    roles = language.function_words.get(source, ())
    if roles and roles[0] in CLAUSE_OPENERS:
        return ["CCONJ"] if len(words) == 1 and count >= 3 else None
    is_grammar = tags[-1] in _GRAMMATICAL or (tags[-1] in ("DET", "CCONJ", "SCONJ") and count < 3)
    if (is_grammar and not sounds_like(source, text)) or text in ("a", "an", "the"):
        return None
    return tags if all(tag in MODIFIER_RELATIONS for tag in tags[:-1]) else None


def _is_word_for_word(source: str, text: str, entries: Entries) -> bool:
    sources, words = source.split(), text.split()
    return len(sources) == len(words) > 1 and all(
        [best[0].lower() for best in entries.get(one, {}).get(ANY_KIND, ())[:1]] == [word]
        for one, word in zip(sources, words, strict=True)
    )


def _options(
    source: str,
    shares: Mapping[str, float],
    counts: Mapping[str, int],
    tagged: Mapping[str, list[str]],
    english: EnglishWords,
) -> list[tuple[str, str, float]]:
    ranked = sorted(shares, key=lambda text: (-shares[text], len(text), text))
    ranked[1:] = [
        text
        for text in ranked[1:_MOST_OPTIONS]
        if counts[text] >= 2 and shares[text] >= _LEAST_SHARE_OF_BEST * shares[ranked[0]]
    ]
    return [
        (
            " ".join(
                _spelled(source, word, tag, english)
                for word, tag in zip(text.split(), tagged[text], strict=True)
            ),
            " ".join(tagged[text]),
            round(shares[text], 2),
        )
        for text in ranked
        if shares[text] >= 0.1
    ]


def _spelled(source: str, word: str, tag: str, english: EnglishWords) -> str:
    if sounds_like(source, word.upper()) and not sounds_like(source, word.title()):
        return word.upper()
    return word.title() if tag == "X" else english.spelled(word)


def from_loans(spellings: Iterable[tuple[str, str]], english: EnglishWords) -> Entries:
    """The words that sound like an English word which people typed or translated them as."""
    entries: Entries = {}
    for word, typed in spellings:
        tags = english.tags(typed)
        is_open = tags and tags[0] in ("NOUN", "ADJ", "VERB", "ADV", "PROPN")
        if is_open and len(typed) > 4 and sounds_like(word, english.spelled(typed)):
            kind = HOST if english.is_verb(typed) else "PROPN" if tags[0] == "PROPN" else ANY_KIND
            entries.setdefault(word_key(word), {kind: [(english.spelled(typed), tags[0], 0.9)]})
    return entries


def from_parallel_text(
    corpora: Sequence[Sequence[LinkedPair]],
    speech: Sequence[Spoken],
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
        if not (word.isalpha() and best.isalpha()) or best == word:
            continue
        if opener := _opener(by_corpus, alone, english):
            entries[word] = {OPENER: [opener]}
        same = [[english_key(s) == english_key(best) for s in one.values()] for one in by_corpus]
        share = sum(map(sum, same)) / seen.total()
        in_one_sense = all(2 * sum(each) >= len(each) for each in same if len(each) >= 3)
        if share < _SURE_SHARE or not in_one_sense or count < 3 - (english_key(best) in spoken):
            continue
        if kinds := _kinds(word, best, english.tags(best), alone[best] >= _OFTEN_ALONE, language):
            option = english.spelled(best), round(share * count / (count + _DOUBT), 2)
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
        if not before.isalpha()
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
