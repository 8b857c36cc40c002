"""The case and plural endings, and any prefixed article, that a language writes onto its nouns."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from cmtrees.core.validation import WordList, WordSet
from cmtrees.languages import folder_settings
from cmtrees.languages.language import Language

Rules = tuple[tuple[re.Pattern[str], str], ...]
Chain = tuple[str, ...]
"""Suffixes in their order, as the file spells them."""

_ANYWHERE = re.compile("")


class Inflection(NamedTuple):
    """A noun's affixes. It has several `chains` if its ending can be read in several ways."""

    prefix: str = ""
    chains: tuple[Chain, ...] = ((),)


@dataclass(frozen=True, eq=False, kw_only=True)
class Affixes:
    """`cmtrees profile --show` explains each key."""

    joiner: str = ""
    prefixes: WordList = WordList()
    slots: tuple[tuple[str, ...], ...] = ()
    plural: tuple[str, ...] = ()
    always_marks_plural: bool = False
    telling: WordList = WordList()
    compound_marks: tuple[str, ...] = ()
    sounds: dict[str, Rules] = field(default_factory=dict)
    english_sounds: Rules = ()
    after_joiner: dict[str, str] = field(default_factory=dict)
    stem_changes: dict[str, str] = field(default_factory=dict)
    stems: WordSet = WordSet()

    def _rules(self, letter: str) -> Rules:
        return self.sounds.get(letter, ((_ANYWHERE, letter),))

    def _spelled(self, chain: Chain, stem: str) -> str:
        word = stem
        for letter in "".join(chain):
            word += next((sound for where, sound in self._rules(letter) if where.search(word)), "")
        return word[len(stem) :]

    @cached_property
    def _by_spelling(self) -> dict[str, list[Chain]]:
        """Every way to spell each chain, whatever the stem."""
        found = defaultdict(list)
        for chosen in product(*[("", *slot) for slot in self.slots]):
            chain = tuple(filter(None, chosen))
            letters = [{sound for _, sound in self._rules(letter)} for letter in "".join(chain)]
            for spelling in {"".join(one) for one in product(*letters)} if chain else ():
                found[spelling].append(chain)
        return found

    def _is_listed(self, stem: str) -> bool:
        changed = (stem[: -len(a)] + b for a, b in self.stem_changes.items() if stem.endswith(a))
        return stem in self.stems or not self.stems.isdisjoint(changed)

    @lru_cache(maxsize=1 << 14)  # noqa: B019 - there is one for each language
    def read(self, word: str) -> Inflection | None:
        """The affixes of a noun in lower case, or None if they cannot be told from its stem."""
        if word in self.stems:
            return Inflection()
        prefix = max((one for one in self.prefixes if word.startswith(one)), key=len, default="")
        word = word.removeprefix(prefix)
        if word in self.stems:
            return Inflection(prefix)
        # A name's ending follows its sound, which its spelling may not show.
        _, joiner, ending = word.rpartition(self.joiner) if self.joiner else ("", "", "")
        for plain, written in self.after_joiner.items():
            ending = plain + ending[len(written) :] if ending.startswith(written) else ending
        if joiner and ending in self._by_spelling:
            return Inflection(prefix, _simplest(self._by_spelling[ending]))
        readings = []
        for cut in range(len(word) - 1, 0, -1):
            stem, ending = word[:cut], word[cut:]
            possible = self._by_spelling.get(ending, ())
            if chains := [one for one in possible if self._spelled(one, stem) == ending]:
                if self._is_listed(stem):
                    return Inflection(prefix, _simplest(chains))
                readings.append((ending, chains))
        if not readings:
            return Inflection(prefix)
        ending, chains = readings[-1]
        return Inflection(prefix, _simplest(chains)) if ending.startswith(self.telling) else None

    def marks_grammar(self, word: str) -> bool:
        """Whether a noun may have any affix but the plural."""
        found = self.read(word)
        return not found or bool(found.prefix) or not {*self.plural} >= {*sum(found.chains, ())}

    def ending(self, english: str, inflection: Inflection) -> str | None:
        """What follows an English word, with the joiner, or None if the readings disagree."""
        sound = english.lower()
        for pattern, replacement in self.english_sounds:
            sound = pattern.sub(replacement, sound)
        endings = {self._spelled(chain, sound) for chain in inflection.chains}
        if len(endings) > 1:
            return None
        if not (ending := endings.pop()):
            return ""
        return self.joiner + self.after_joiner.get(ending[0], ending[0]) + ending[1:]


def _simplest(chains: list[Chain]) -> tuple[Chain, ...]:
    fewest = min(map(len, chains))
    return tuple(chain for chain in chains if len(chain) == fewest)


@cache
def affixes(language: Language) -> Affixes | None:
    return folder_settings(language, "affixes.toml", Affixes)
