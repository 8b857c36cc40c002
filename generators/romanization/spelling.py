"""A language's `spelling.toml`: its common words in Roman letters, and its writers' habits."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cmtrees.core.validation import SettingError

SPELLING_FILE = "spelling.toml"

_NOTHING = re.compile("(?!)")


@dataclass(frozen=True)
class Habit:
    """A leaning towards or away from some letters. `shares` has one for each kind of writer."""

    name: str
    shares: tuple[float, ...]
    prefers: re.Pattern[str] = _NOTHING
    avoids: re.Pattern[str] = _NOTHING

    def marks(self, spelling: str) -> int:
        """How strongly a spelling shows the habit."""
        return len(self.prefers.findall(spelling)) - len(self.avoids.findall(spelling))


@dataclass(frozen=True)
class SpellingData:
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    loans: dict[str, tuple[str, ...]] = field(default_factory=dict)
    never_loan: re.Pattern[str] = _NOTHING
    loan_endings: dict[str, str] = field(default_factory=dict)
    writers: tuple[float, ...] = (1.0,)
    habits: tuple[Habit, ...] = ()

    def __post_init__(self) -> None:
        if not sum(self.writers):
            raise SettingError("no share is above 0", "Give one, such as 1", ("writers",))
        for number, habit in enumerate(self.habits):
            if len(habit.shares) != len(self.writers):
                cause = f"there are {len(self.writers)} kinds of writer"
                raise SettingError(cause, "Give a share for each", ("habits", number, "shares"))
        for key, table in (("words", self.words), ("loans", self.loans)):
            for word, spellings in table.items():
                if not spellings or any(text.split() != [text] for text in spellings):
                    cure = 'Give a list of single words, such as ["hai", "h"]'
                    raise SettingError(f"it is {list(spellings)}", cure, (key, word))


class Writer:
    """One person, whose habits are drawn once and who always spells a word the same way."""

    def __init__(self, data: SpellingData, rng: random.Random) -> None:
        (kind,) = rng.choices(range(len(data.writers)), data.writers)
        self._habits = [(habit, rng.random() < habit.shares[kind]) for habit in data.habits]
        self._rng = rng
        self._chosen: dict[str, str] = {}

    def choose(self, word: str, spellings: Sequence[tuple[str, float]]) -> str:
        """One of the word's weighted spellings, of which the usual one comes first."""
        if word not in self._chosen:
            self._chosen[word] = self._draw(dict(spellings))
        return self._chosen[word]

    def _draw(self, weights: dict[str, float]) -> str:
        left = list(weights)
        for habit, has_it in self._habits:
            if len(left) == 1:
                break
            marks = {text: habit.marks(text) for text in left}
            if has_it:
                left = [text for text in left if marks[text] == max(marks.values())]
            else:
                left = [text for text in left if marks[text] <= marks[left[0]]]
        # Squared, so that most of the variation is left to the habits.
        return self._rng.choices(left, [weights[text] ** 2 for text in left])[0]
