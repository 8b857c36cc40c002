"""What switches: by part of speech, by phrase and by dependency relation."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.sentences import Sentence
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.scoring.counts import percent
from cmtrees.scoring.mixing import Languages

Tallies = defaultdict[str, Counter[str]]


class Switching:
    """A word is embedded when it is not in its sentence's commonest language.

    Of two languages that are equally common, the one that comes first is the commonest.
    """

    def __init__(self) -> None:
        self._upos: Tallies = defaultdict(Counter)
        self._upos_languages: Tallies = defaultdict(Counter)
        self._phrases: Tallies = defaultdict(Counter)
        self._relations: Tallies = defaultdict(Counter)

    def add(self, sentence: Sentence) -> None:
        counts = Counter(filter(None, sentence.languages))
        if not counts:
            return
        main = counts.most_common(1)[0][0]
        self._add_words(sentence, main)
        if sentence.tree:
            self._add_phrases(sentence.tree, sentence.languages, main)
        if sentence.dependencies:
            self._add_arcs(sentence.dependencies, sentence.languages)

    def summary(self) -> dict[str, dict[str, dict[str, Any]]]:
        """For each label, commonest first: its count, and percentages of that count."""
        by_upos = _rates(self._upos, ("switched", "embedded"))
        for upos, rates in by_upos.items():
            rates["languages"] = shares(self._upos_languages[upos])
        return {
            "by_upos": by_upos,
            "by_phrase": _rates(self._phrases, ("mixed", "embedded")),
            "by_relation": _rates(self._relations, ("switched",)),
        }

    def _add_words(self, sentence: Sentence, main: str) -> None:
        previous = None
        for language, upos in zip(sentence.languages, sentence.upos, strict=True):
            if language and upos:
                tally = self._upos[upos]
                tally["count"] += 1
                tally["switched"] += previous not in (None, language)
                tally["embedded"] += language != main
                self._upos_languages[upos][language] += 1
            previous = language or previous

    def _add_phrases(self, tree: Tree, languages: Languages, main: str) -> None:
        for start, end, label in tree.spans()[:-1]:
            if inside := set(languages[start:end]) - {None}:
                tally = self._phrases[split_label(label)[0]]
                tally["count"] += 1
                tally["mixed"] += len(inside) > 1
                tally["embedded"] += len(inside) == 1 and main not in inside

    def _add_arcs(self, sentence: DependencyTree, languages: Languages) -> None:
        for word, language in zip(sentence.words, languages, strict=True):
            if language and word.head and languages[word.head - 1]:
                tally = self._relations[word.relation]
                tally["count"] += 1
                tally["switched"] += language != languages[word.head - 1]


def shares(counts: Counter[str]) -> dict[str, float]:
    return {key: percent(count, counts.total()) for key, count in counts.most_common()}


def _rates(tallies: Tallies, events: Sequence[str]) -> dict[str, dict[str, Any]]:
    return {
        label: {"count": tally["count"]} | {e: percent(tally[e], tally["count"]) for e in events}
        for label, tally in sorted(tallies.items(), key=lambda item: (-item[1]["count"], item[0]))
    }
