"""Roman letters back into a language's own script: a noisy channel under a model of word pairs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import filterfalse, islice
from math import log
from typing import Any

import regex

from cmtrees.core.dependencies import Word
from cmtrees.generators.normalization.slips import (
    distances,
    plain,
    skeleton,
    skeletons,
    with_final_e,
)
from cmtrees.generators.preference.model import read_model, trained_file
from cmtrees.generators.projection.roles import TAGS_OF_ROLE
from cmtrees.generators.romanization.loans import spells_out
from cmtrees.generators.romanization.sounds import read_letters
from cmtrees.languages.language import Language

NORMALIZER_FILE = "normalizer.json"
EDGE, FOREIGN = "<s>", "<en>"
"""What stands in the word pairs for a mark or a sentence's end, and for any other word."""

_TYPED = re.compile("[a-z]{1,30}")
_STRETCHED = re.compile(r"(.)\1{2,}")
# Corpora have mistyped words, in which a vowel sign or virama stands on no consonant.
_STRAY_SIGN = regex.compile(
    r"(?<![\p{InSC=Consonant}\p{InSC=Nukta}])[\p{InSC=Vowel_Dependent}\p{InSC=Virama}]"
)
_CANDIDATES = 8
_DISCOUNT = 0.8
# In nats: a word that no corpus had, and a function word that the parser tags otherwise.
_UNSEEN, _OTHER_UPOS = 7.0, 4.0
# The letters say more than the word pairs of a small corpus do.
_TRUST = 2.2
_RAREST = 0.1

_Option = tuple[str, float]


class Restorer:
    def __init__(self, model: Mapping[str, Any], language: Language) -> None:
        self._language = language
        self._counts: Mapping[str, float] = model["counts"]
        self._pairs: Mapping[str, Mapping[str, int]] = model["pairs"]
        self._total = sum(self._counts.values())
        self._kept = {
            word: sum(after.values()) - _DISCOUNT * len(after)
            for word, after in self._pairs.items()
        }
        self._index: dict[str, list[tuple[str, str, float, str]]] = defaultdict(list)
        rows = [(word, a, b) for word, own in model["spellings"].items() for a, b in own.items()]
        lines = plain("\n".join(row[1] for row in rows))
        for row, own, key in zip(
            rows, lines.split("\n"), skeleton(lines).split("\n"), strict=False
        ):
            self._index[key].append((*row, own))
        self._readings = lru_cache(1 << 16)(self._find_readings)

    def restore(self, words: Sequence[Word]) -> list[str]:
        """The likeliest sequence, by Viterbi's algorithm. An acronym stays as it was typed."""
        paths: dict[str, tuple[float, Any]] = {EDGE: (0.0, None)}
        for options in (*map(self._options, words), [(EDGE, 0.0)]):
            paths = {
                word: max(
                    (
                        (score + fit + self._log_chance(last, word), (path, word))
                        for last, (score, path) in paths.items()
                    ),
                    key=lambda entry: entry[0],
                )
                for word, fit in options
            }
        path, forms = paths[EDGE][1][0], []
        for word in reversed(words):
            path, chosen = path
            is_restored = self._is_typed(word) and not spells_out(chosen, word.form)
            forms.append(chosen if is_restored else word.form)
        return forms[::-1]

    def typed_as(self, typed: str) -> list[str]:
        """The words that have just this spelling listed."""
        typed = _STRETCHED.sub(r"\1", typed)
        return [word for word, own, *_ in self._index.get(skeletons(typed)[0], ()) if own == typed]

    def _is_typed(self, word: Word) -> bool:
        return word.language == self._language.code and bool(_TYPED.fullmatch(word.form.lower()))

    def _options(self, word: Word) -> list[_Option]:
        if not self._is_typed(word):
            return [(pair_token(word.form, self._language), 0.0)]
        readings = self._readings(_STRETCHED.sub(r"\1\1", word.form.lower()))
        return [(one, fit - _OTHER_UPOS * self._clashes(one, word.upos)) for one, fit in readings]

    def _clashes(self, reading: str, upos: str) -> bool:
        language = self._language
        roles = language.function_words.get(reading)
        if roles is None:
            return upos in ("ADP", "PRON", "SCONJ", "CCONJ", "PART")
        tags = {language.upos.get(role, TAGS_OF_ROLE[role][0]) for role in roles}
        return upos not in tags and not (upos in ("VERB", "AUX") and reading in language.verb_forms)

    def _find_readings(self, typed: str) -> list[_Option]:
        fits: dict[str, float] = {}
        rows = [row for key in skeletons(typed) for row in self._index.get(key, ())]
        costs = distances(typed, [row[3] for row in rows])
        for (word, spelling, share, _), cost in zip(rows, costs, strict=True):
            fit = _TRUST * (log(share) - cost * (typed != spelling))
            fits[word] = max(fit, fits.get(word, fit))
        best = sorted(fits, key=lambda word: -fits[word] - log(self._counts.get(word, _RAREST)))
        sound = islice(filterfalse(_STRAY_SIGN.search, best), _CANDIDATES)
        options = {word: fits[word] for word in sound}
        options.setdefault(read_letters(with_final_e(typed)), -_UNSEEN)
        return list(options.items())

    def _log_chance(self, last: str, word: str) -> float:
        alone = self._counts.get(word, _RAREST) / self._total
        if last not in self._pairs:
            return log(alone)
        seen = self._counts[last]
        together = max(self._pairs[last].get(word, 0) - _DISCOUNT, 0)
        return log((together + (seen - self._kept[last]) * alone) / seen)


def pair_token(form: str, language: Language) -> str:
    if not any(map(str.isalnum, form)):
        return EDGE
    return form if language.is_in_script(form) else FOREIGN


@cache
def load_restorer(language: Language) -> Restorer | None:
    path = trained_file(language, NORMALIZER_FILE)
    return Restorer(read_model(path), language) if path else None
