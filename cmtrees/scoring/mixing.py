"""Measures of language mixing, over each word's language. A word whose language is None is
passed over: it is no switch, and does not part two words of one language.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

Languages = Sequence[str | None]


def language_spans(languages: Languages) -> list[int]:
    """The lengths of the runs of words in one language."""
    return [len(list(run)) for _, run in groupby(filter(None, languages))]


def count_switches(languages: Languages) -> int:
    return sum(left != right for left, right in pairwise(filter(None, languages)))


def switch_point_fraction(languages: Languages) -> float:
    """switches / (n - 1) for one sentence, and 0 if it has fewer than two words."""
    words = sum(map(bool, languages))
    return count_switches(languages) / (words - 1) if words > 1 else 0.0


def code_mixing_index(languages: Languages) -> float:
    """100 * (1 - words of the commonest language / n) for one sentence."""
    counts = Counter(filter(None, languages))
    return 100 * (1 - max(counts.values()) / counts.total()) if counts else 0.0


class Mixing:
    """A corpus's measures, gathered a sentence at a time. One that is undefined is None.

    The last five are those of Guzmán et al. (2017). Spans end with their sentence.
    """

    def __init__(self, sentences: Iterable[Languages] = ()) -> None:
        self.words: Counter[str] = Counter()
        self.span_lengths: Counter[int] = Counter()
        self.sentences_by_switches: Counter[int] = Counter()
        self._neighbouring_spans: Counter[tuple[int, int]] = Counter()
        self._fraction_sum = self._index_sum = 0.0
        for languages in sentences:
            self.add(languages)

    def add(self, languages: Languages) -> None:
        """A sentence in which no word has a language counts for nothing."""
        if spans := language_spans(languages):
            self.words.update(filter(None, languages))
            self.span_lengths.update(spans)
            self.sentences_by_switches[len(spans) - 1] += 1
            self._neighbouring_spans.update(pairwise(spans))
            self._fraction_sum += switch_point_fraction(languages)
            self._index_sum += code_mixing_index(languages)

    @property
    def sentences(self) -> int:
        return self.sentences_by_switches.total()

    @property
    def switches(self) -> int:
        return self._neighbouring_spans.total()

    @property
    def switch_point_fraction(self) -> float | None:
        return _ratio(self._fraction_sum, self.sentences)

    @property
    def code_mixing_index(self) -> float | None:
        return _ratio(self._index_sum, self.sentences)

    @property
    def m_index(self) -> float | None:
        return _m_index(list(self.words.values()))

    @property
    def m_index_of_two(self) -> float | None:
        """That of the two commonest languages, if there are more: one stray word halves it."""
        main = [count for _, count in self.words.most_common(2)]
        return _m_index(main) if len(self.words) > 2 else None

    @property
    def i_index(self) -> float | None:
        return _ratio(self.switches, self.words.total() - self.sentences)

    @property
    def burstiness(self) -> float | None:
        if self.span_lengths.total() < 2:
            return None
        mean, deviation = mean_and_deviation(self.span_lengths)
        return (deviation - mean) / (deviation + mean)

    @property
    def span_entropy(self) -> float | None:
        total, counts = self.span_lengths.total(), self.span_lengths.values()
        return _ratio(sum(count * math.log2(total / count) for count in counts), total)

    @property
    def memory(self) -> float | None:
        """The correlation between the length of a span and that of the next."""
        pairs = self._neighbouring_spans.items()

        def moment(first: int, second: int) -> int:
            return sum(count * x**first * y**second for (x, y), count in pairs)

        n, x, y = moment(0, 0), moment(1, 0), moment(0, 1)
        spread = math.sqrt((n * moment(2, 0) - x * x) * (n * moment(0, 2) - y * y))
        return _ratio(n * moment(1, 1) - x * y, spread)


def _m_index(counts: Sequence[int]) -> float | None:
    if len(counts) < 2:
        return 0.0 if counts else None
    squares = sum(count**2 for count in counts) / sum(counts) ** 2
    return (1 - squares) / ((len(counts) - 1) * squares)


def mean_and_deviation(histogram: Counter[int]) -> tuple[float, float]:
    """The mean and sample standard deviation of one value or more."""
    total = histogram.total()
    mean = sum(value * count for value, count in histogram.items()) / total
    squares = sum(count * (value - mean) ** 2 for value, count in histogram.items())
    return mean, math.sqrt(squares / max(total - 1, 1))


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
