"""What people put in a word's place when they say it in English."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cmtrees.core.dependencies import Word
from cmtrees.core.errors import CmtreesError
from cmtrees.generators.preference.cues import HOST, word_key, word_kinds
from cmtrees.generators.preference.model import read_model, trained_file
from cmtrees.generators.preference.unlisted import LoanFinder
from cmtrees.languages.language import Language, Role

ANY_KIND = "any"
OPENER = "opener"
"""The kind of an adverb or interjection that begins its sentence."""
LONGEST_PHRASE = 4
CLAUSE_OPENERS = frozenset({Role.CONJUNCTION, Role.SUBORDINATOR})

# The other words carry the sentence's grammar, which a bare English word would lose.
_REPLACEABLE = {
    "NOUN",
    "PROPN",
    "ADJ",
    "ADV",
    "NUM",
    "INTJ",
    HOST,
    Role.QUANTIFIER,
} | CLAUSE_OPENERS


Entries = dict[str, dict[str, list[tuple[str, str, float]]]]
"""For a word or phrase, and its kind: the English, its tags and its share, likeliest first."""


class Swap(NamedTuple):
    """English words for those from `start` to `end`, and their share of what people put there.

    `tags` has their UPOS; X marks a name that is only spelled in Roman letters.
    """

    start: int
    end: int
    forms: tuple[str, ...]
    tags: tuple[str, ...]
    share: float


@dataclass(frozen=True)
class Lexicon:
    entries: Entries
    idioms: frozenset[str]
    """Two neighbours, with a * on the one that does not have its usual sense there."""
    eagerness: float
    """Added to each English word's log-weight, as a lexicon lacks many of people's switches."""
    loans: LoanFinder

    def swaps(self, words: Sequence[Word], language: Language) -> Iterator[Swap]:
        keys = [word_key(word.form) for word in words]
        kinds = replaceable_kinds(words, language)
        padded = ["", *keys, ""]
        for start, key in enumerate(keys):
            neighbours = f"{padded[start]} *{key}", f"*{key} {padded[start + 2]}"
            if not kinds[start] or not self.idioms.isdisjoint(neighbours):
                continue
            for end in range(start + 1, min(start + LONGEST_PHRASE, len(keys)) + 1):
                entry = self.entries.get(" ".join(keys[start:end]), {}) if kinds[end - 1] else {}
                opens = end == 1 and words[0].upos in ("ADV", "INTJ") and OPENER in entry
                options = entry.get(OPENER if opens else kinds[end - 1], entry.get(ANY_KIND, []))
                if end == start + 1 and not options and (loan := self.loans.find(key)):
                    options = [(*loan, 1.0)]
                for text, tags, share in options:
                    yield Swap(start, end, tuple(text.split()), tuple(tags.split()), share)


def replaceable_kinds(words: Sequence[Word], language: Language) -> list[str]:
    """Each word's kind, or "" if no English word can simply take its place."""
    lowers = [word.form.lower() for word in words]
    kinds = word_kinds(lowers, [word.upos for word in words], language)
    in_phrase = {
        place
        for start in range(len(words))
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(words)) + 1)
        if " ".join(lowers[start:end]) in language.function_words
        for place in range(start, end)
    }
    for place, word in enumerate(words):
        carried = word.head and lowers[word.head - 1] in language.light_verb_forms
        if carried and word.deprel.startswith("compound") and kinds[place].isupper():
            kinds[place] = HOST
        # Parsers take a noun before a light verb for the verb, which the profile's list rules out.
        elif word.upos == kinds[place] == "VERB" and language.verbs:
            kinds[place] = "VERB" if lowers[place] in language.verb_forms else HOST
        if kinds[place] == HOST and place and lowers[place - 1] in language.genitives:
            kinds[place] = "NOUN"  # की घोषणा की takes "announcement", and घोषणा की "announce"
        is_verb = word.upos in ("VERB", "AUX") and (
            kinds[place] == "NUM" or lowers[place] in language.verb_forms
        )
        if is_verb or place in in_phrase or kinds[place] not in _REPLACEABLE:
            kinds[place] = ""
    return kinds


@cache
def load_lexicon(language: Language) -> Lexicon:
    path = trained_file(language, "lexicon.json")
    if path is None:
        raise CmtreesError(
            f"{language.name} has no lexicon of the words that people switch. "
            "Add --translate, or give parallel text and leave out --from."
        )
    content = read_model(path)
    loans = LoanFinder(content["english"], content["native"], language)
    return Lexicon(content["entries"], frozenset(content["idioms"]), content["eagerness"], loans)
