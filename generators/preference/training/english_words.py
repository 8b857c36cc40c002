"""What a lexicon must know of English words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from lemminflect import getAllLemmas

from cmtrees.core.dependencies import DependencyTree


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

    def counts(self) -> Counter[str]:
        return Counter({word: tags.total() for word, tags in self._tags.items()})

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
