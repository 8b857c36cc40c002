"""A corpus's size, the shape of its trees, and how it mixes."""

from collections import Counter, defaultdict
from typing import Any

from cmtrees.core.sentences import Sentence
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.corpora.searching import features_of, lemma_of
from cmtrees.corpora.switching import Switching, shares
from cmtrees.corpora.theory_statistics import TheoryStatistics
from cmtrees.scoring.counts import percent
from cmtrees.scoring.mixing import Mixing, mean_and_deviation

_MIXING_MEASURES = (
    "code_mixing_index", "switch_point_fraction", "m_index", "m_index_of_two", "i_index",
    "burstiness", "span_entropy", "memory",
)  # fmt: skip


class CorpusStatistics:
    """Histograms gathered a sentence at a time, so memory does not grow with the corpus."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lengths: Counter[int] = Counter()
        self.heights: Counter[int] = Counter()
        self.rhs_lengths: Counter[int] = Counter()
        self.mixed_words = 0
        self.mixing = Mixing()
        self.switching = Switching()
        self.theories: TheoryStatistics | None = None
        # For "lemmas" and "features", if they are asked for: the counts in each language.
        self.analyses: dict[str, defaultdict[str, Counter[str]]] = {}

    def add_sentence(self, sentence: Sentence) -> None:
        self.lengths[len(sentence.words)] += 1
        self.mixing.add(sentence.languages)
        self.switching.add(sentence)
        for kind, counts in self.analyses.items():
            for word, language in zip(sentence.words, sentence.languages, strict=True):
                for item in features_of(word) if kind == "features" else [lemma_of(word)]:
                    if item and word.upos != "PUNCT":
                        counts[language or NO_LANGUAGE][f"{item} {word.upos}"] += 1

    def add_tree(self, tree: Tree) -> None:
        self.heights[tree.height()] += 1
        self.rhs_lengths.update([len(node.children) for node in tree.subtrees() if node.children])

    def m_index_warning(self, name: str) -> str:
        """A few words of a third language pull the M-index far down."""
        if (of_two := self.mixing.m_index_of_two) is None:
            return ""
        first, second, *others = (code for code, _ in self.mixing.words.most_common())
        return (
            f"{name} also has words in {', '.join(others[:10])}, which make its M-index "
            f"{self.mixing.m_index:.2f}. For {first} and {second} it is {of_two:.2f}."
        )

    def summary(self) -> dict[str, Any]:
        """Plain data, as `stats --json` prints it. What the corpus cannot tell is None."""
        mixing = self.mixing
        mixed = mixing.sentences - mixing.sentences_by_switches[0]
        return {
            "corpus": self.name,
            "sentences": self.lengths.total(),
            "words": sum(length * count for length, count in self.lengths.items()),
            "trees": self.heights.total(),
            "length": _spread(self.lengths),
            "height": _spread(self.heights),
            "rhs_length": _spread(self.rhs_lengths),
            "languages": shares(mixing.words),
            "mixed_sentences": percent(mixed, self.lengths.total()) if mixing.words else None,
            "mixed_words": self.mixed_words if mixing.words else None,
            "switches": mixing.switches if mixing.words else None,
            "span_length": _spread(mixing.span_lengths),
            **{measure: getattr(mixing, measure) for measure in _MIXING_MEASURES},
            **self.switching.summary(),
            **({"theories": self.theories.summary()} if self.theories else {}),
            **{
                kind: {code: dict(counts.most_common()) for code, counts in by_language.items()}
                for kind, by_language in self.analyses.items()
            },
        }


def _spread(histogram: Counter[int]) -> dict[str, float] | None:
    if not histogram:
        return None
    mean, deviation = mean_and_deviation(histogram)
    return {"mean": mean, "sd": deviation}
