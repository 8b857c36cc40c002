"""The entries of a lexicon that people's own rewritings give."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from cmtrees.generators.preference.cues import HOST, word_key
from cmtrees.generators.preference.lexicon import (
    ANY_KIND,
    CLAUSE_OPENERS,
    LONGEST_PHRASE,
    Entries,
    replaceable_kinds,
)
from cmtrees.generators.preference.swapped import MODIFIER_RELATIONS
from cmtrees.generators.preference.training.english_words import EnglishWords
from cmtrees.generators.preference.training.examples import Rewritten
from cmtrees.generators.preference.training.word_links import link_words
from cmtrees.generators.romanization import sounds_like
from cmtrees.languages.language import Language

_MOST_OPTIONS = 3
_LEAST_SHARE_OF_BEST = 0.25
# Counted as one more sighting of something else, so that a single sighting is not certain.
_DOUBT = 0.5
_ALWAYS_FREE = frozenset({"NOUN", "PROPN", "ADJ", "NUM", HOST})
_GRAMMATICAL = frozenset({"ADP", "AUX", "PART", "PRON", "PUNCT", "SYM"})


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
        for i, j in links if len(keys) > 1 else ():
            # An adverb or a conjunction that went with its whole clause may never switch alone.
            stands_alone = kinds[j] in _ALWAYS_FREE or (kinds[j] and all(kinds))
            if stands_alone and sum(j == other for _, other in links) == 1:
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
        usual = max(by_kind, key=lambda kind: by_kind[kind].total())
        verbless = {
            text: share
            for text, share in shares.items()
            if not english.is_verb(text)
            and (overall[text] > 2 or _is_alike(usual, text, english) or sounds_like(source, text))
        }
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


def _is_alike(kind: str, text: str, english: EnglishWords) -> bool:
    """A person who wrote "excited" for a noun, or "top" for an adverb, changed more than it."""
    tags = english.tags(text.split()[-1])
    if kind == "NOUN":
        return not tags or text.endswith("ing") or not {"NOUN", "PROPN", "NUM"}.isdisjoint(tags)
    return kind not in ("ADJ", "ADV") or not {"NOUN", "PROPN"}.issuperset(tags)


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
