"""Lemmas by look-up, and for a new word by analogy with the known words that end like it.

An entry is `LANGUAGE UPOS`, the word backwards, and its lemma, with tabs between. Sorted, the
words of one ending stand together, so the list that is saved needs no index.
"""

import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product, takewhile

import regex

from cmtrees.core.dependencies import Word
from cmtrees.languages import load_language
from cmtrees.languages.loading import built_in_codes
from cmtrees.languages.scripts import starts_in_roman

_INFLECTABLE = regex.compile(r"[\p{L}\p{M}'’-]{2,40}")
_VOTERS, _LONGEST_ENDING, _SHORTEST_STEM = 40, 6, 3
# Treebanks draw the line between these in different places.
_TWINS = {"AUX": "VERB", "VERB": "AUX", "DET": "PRON", "PRON": "DET"}


def _key(form: str, upos: str, language: str) -> str:
    return f"{language} {upos}\t{form.lower()[::-1]}"


class LemmaCounts:
    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, word: Word) -> None:
        if word.lemma != "_" and _INFLECTABLE.fullmatch(word.form + "-"):
            self._counts[_key(word.form, word.upos, word.language or "")][word.lemma] += 1

    def entries(self, earlier: Sequence[str] = ()) -> list[str]:
        """Each word's commonest lemma. The `earlier` entries stay for words that were not added."""
        lemmas = dict(entry.rsplit("\t", 1) for entry in earlier)
        lemmas |= {key: own.most_common(1)[0][0] for key, own in self._counts.items()}
        return sorted(f"{key}\t{lemma}" for key, lemma in lemmas.items())


class Lemmatizer:
    def __init__(self, entries: Sequence[str]) -> None:
        self._entries = entries
        self.lemma = lru_cache(maxsize=1 << 16)(self._find)
        self._rules = lru_cache(maxsize=1 << 16)(self._vote)
        self._lemma_endings = lru_cache(self._usual_endings)

    def _starting(self, prefix: str, most: int = _VOTERS) -> Sequence[str]:
        """An even sample of the entries that start so."""
        start = bisect_left(self._entries, prefix)
        end = bisect_left(self._entries, prefix + "\U0010ffff", start)
        return self._entries[start : end : (end - start) // most + 1]

    def _known(self, form: str, upos: str, language: str) -> str:
        """The lemma of a word that training had, or else nothing."""
        known = self._starting(_key(form, upos, language) + "\t")
        return known[0].rpartition("\t")[2] if known else ""

    def _find(self, form: str, upos: str, language: str) -> str:
        lemma = self._nearest(form, upos, language)
        endings = self._lemma_endings(language) if upos in ("VERB", "AUX") else []
        if endings and lemma[-2:] not in endings:
            # It may be only another form of the verb, as puede is of puedes.
            lemma = self._known(lemma, upos, language) or lemma
        # A new ending may start with a mark that joins the stem's last letter.
        return unicodedata.normalize("NFC", lemma)

    def _nearest(self, form: str, upos: str, language: str) -> str:
        for tag, code in product((upos, _TWINS.get(upos, upos)), (language, "")):
            known = self._known(form, tag, code)
            # A name that has no language keeps its own letters.
            if known and (code or starts_in_roman(known) == starts_in_roman(form)):
                return known
        upos = "VERB" if upos == "AUX" else upos
        if not _INFLECTABLE.fullmatch(form):
            return form
        is_profiled = upos == "VERB" and language in built_in_codes()
        if is_profiled and (lemma := load_language(language).verb_lemmas.get(form.lower())):
            return lemma
        guesses = self._guesses(form, upos, language) or self._guesses(form, upos, "") or [form]
        found = next((one for one in guesses if self._known(one, upos, language) == one), None)
        if found is None and upos == "VERB":
            found = self._by_stem(form.lower(), guesses[0], language)
        return found or guesses[0]

    def _by_stem(self, form: str, guess: str, language: str) -> str | None:
        """A known verb with the same stem, for an ending that the treebanks seldom had."""
        endings = self._lemma_endings(language)
        shortest = len(guess) - 2 if guess[-2:] in endings else len(form) - _LONGEST_ENDING
        for size in range(len(form) - 1, max(shortest, _SHORTEST_STEM) - 1, -1) if endings else ():
            for ending in (*endings, ""):
                if (lemma := self._known(form[:size] + ending, "VERB", language))[-2:] in endings:
                    return lemma
        return None

    def _usual_endings(self, language: str) -> list[str]:
        """The last two letters of its verbs' lemmas, if a few such endings serve nearly all."""
        found = Counter(one[-2:] for one in self._starting(_key("", "VERB", language), 500))
        usual = [(one, count) for one, count in found.most_common() if count > found.total() / 20]
        return [one for one, _ in usual] * (sum(count for _, count in usual) > 0.8 * found.total())

    def _guesses(self, form: str, upos: str, language: str) -> list[str]:
        """Those of the longest shared ending come first, and of them the commonest."""
        guesses: dict[str, None] = {}
        for shared in range(min(len(form) - 1, _LONGEST_ENDING), -1, -1):
            for cut, ending, is_titled in self._rules(
                form[len(form) - shared :].lower(), upos, language
            ):
                guess = form[: len(form) - cut] + ending
                guesses[guess[0].upper() + guess[1:] if is_titled else guess.lower()] = None
        return list(guesses)[:4]

    def _vote(self, shared: str, upos: str, language: str) -> list[tuple[int, str, bool]]:
        """How many letters the words with this ending lose, what they gain, and their case."""
        votes: Counter[tuple[int, str, bool]] = Counter()
        for entry in self._starting(_key(shared, upos, language)):
            _, backwards, lemma = entry.split("\t")
            kept = sum(takewhile(bool, map(str.__eq__, backwards[::-1], lemma.lower())))
            cut, ending = len(backwards) - kept, lemma[kept:].lower()
            # A word that shares no ending may be in another script.
            if kept and cut <= len(shared) and (shared or not ending):
                votes[cut, ending, lemma[0].isupper()] += 1
        # One odd word is no rule.
        return [rule for rule, _ in votes.most_common(2) if votes.total() > 1 or len(shared) > 3]
