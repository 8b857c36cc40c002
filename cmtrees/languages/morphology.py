"""A profile's verbs: their stems, endings and light verbs, and the forms that these make."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from cmtrees.core.validation import SettingError, WordList, WordSet
from cmtrees.languages.language import LightVerb


@dataclass(frozen=True, kw_only=True)
class LightVerbTable:
    forms: WordSet
    stems: WordSet
    endings: WordList
    after_stem: WordSet
    doubtful_stems: WordSet = WordSet()

    def __post_init__(self) -> None:
        for entry in self.endings:
            if not re.fullmatch("[^=]*=[^=]+", entry):
                raise SettingError(f"it has {entry!r}", "Write each as -ending=form", ("endings",))

    def light_verb(self) -> LightVerb:
        endings = dict(entry.removeprefix("-").split("=") for entry in self.endings)
        return LightVerb(self.forms, self.stems | self.doubtful_stems, endings, self.after_stem)


@dataclass(frozen=True, kw_only=True)
class VerbTable:
    stems: WordSet = WordSet()
    endings: WordList = WordList()
    after_consonant: WordList = WordList()
    after_vowel: WordList = WordList()
    vowels: WordList = WordList()
    irregular: dict[str, WordSet] = field(default_factory=dict)

    def forms(self, light_verbs: Iterable[LightVerbTable]) -> dict[str, frozenset[str]]:
        """The forms of each verb, by its stem."""
        listed = dict.fromkeys(self.stems, frozenset[str]()) | self.irregular
        for table in light_verbs:
            listed = dict.fromkeys(table.stems, frozenset[str]()) | listed
            if stem := table.light_verb().endings.get(""):
                listed[stem] = table.forms.union(listed.get(stem, ()))
        return {stem: forms | self._regular(stem) for stem, forms in listed.items()}

    def _regular(self, stem: str) -> set[str]:
        others = self.after_vowel if stem.endswith(self.vowels) else self.after_consonant
        return {stem + ending for ending in ("", *self.endings, *others)}
