"""A profile's verbs: their stems, endings and light verbs, and the forms that these make."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from cmtrees.core.validation import SettingError, WordList, WordSet


@dataclass(frozen=True, kw_only=True)
class LightVerb:
    """A verb such as "do", which carries the inflection when a verb is borrowed.

    It stands in for the verbs whose `stems` it lists. `endings` gives its form for each of their
    endings. A bare stem comes only before a word of `after_stem`.
    """

    forms: WordSet
    stems: WordSet
    endings: WordList
    after_stem: WordSet
    doubtful_stems: WordSet = WordSet()
    lemma: str = ""

    def __post_init__(self) -> None:
        for entry in self.endings:
            if not re.fullmatch("[^=]*=[^=]+", entry):
                raise SettingError(f"it has {entry!r}", "Write each as -ending=form", ("endings",))

    @cached_property
    def all_stems(self) -> frozenset[str]:
        return self.stems | self.doubtful_stems

    @cached_property
    def by_ending(self) -> dict[str, str]:
        return dict(entry.removeprefix("-").split("=") for entry in self.endings)


@dataclass(frozen=True, kw_only=True)
class VerbTable:
    stems: WordSet = WordSet()
    lemma_ending: str | None = None
    endings: WordList = WordList()
    after_consonant: WordList = WordList()
    after_vowel: WordList = WordList()
    vowels: WordList = WordList()
    irregular: dict[str, WordSet] = field(default_factory=dict)

    def forms(self, light_verbs: Iterable[LightVerb]) -> dict[str, frozenset[str]]:
        """The forms of each verb, by its stem."""
        listed = dict.fromkeys(self.stems, frozenset[str]()) | self.irregular
        for table in light_verbs:
            listed = dict.fromkeys(table.stems, frozenset[str]()) | listed
            if stem := table.by_ending.get(""):
                listed[stem] = table.forms.union(listed.get(stem, ()))
        return {stem: forms | self._regular(stem) for stem, forms in listed.items()}

    def _regular(self, stem: str) -> set[str]:
        others = self.after_vowel if stem.endswith(self.vowels) else self.after_consonant
        return {stem + ending for ending in ("", *self.endings, *others)}
