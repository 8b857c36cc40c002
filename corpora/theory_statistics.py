"""How far a treebank bears out each claim of the theories, beside a shuffled copy of itself."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cmtrees.core.dependencies import Word
from cmtrees.corpora.verdicts import CLAIMS, Orders, Verdicts, judge
from cmtrees.scoring.mixing import Languages
from cmtrees.scoring.shares import Share


class ClaimShares:
    def __init__(self) -> None:
        self.overall, self.shuffled = Share(), Share()
        self.by_relation: dict[str, Share] = defaultdict(Share)
        self.by_matrix: dict[str, Share] = defaultdict(Share)
        self.by_speaker: dict[str, Share] = defaultdict(Share)

    def summary(self) -> dict[str, Any]:
        parts = {
            name: {
                label: _figures(share)
                for label, share in sorted(getattr(self, name).items(), key=_commonest_first)
            }
            for name in ("by_relation", "by_matrix", "by_speaker")
        }
        return {**_figures(self.overall), "shuffled": _figures(self.shuffled), **parts}


class TheoryStatistics:
    """Gathered a sentence at a time. The same sentences always give the same shuffled copy."""

    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        self.arcs = 0
        self._random = random.Random(0)
        self._claims = {claim: ClaimShares() for claim in CLAIMS}
        self._clauses: Counter[str] = Counter()
        self._mixed_clauses: Counter[str] = Counter()
        self._counts = dict.fromkeys(
            ("switched_arcs", "sentences_without_matrix", "grammatical_words_in_islands"), 0
        )

    def add(self, words: Sequence[Word], languages: Languages, speaker: str | None) -> None:
        self.arcs += sum(bool(word.head) for word in words)
        verdicts = judge(words, languages, self.orders)
        self._count(words, languages, verdicts)
        # Order says nothing of which words are grammatical, so that claim has its own control.
        reordered = judge(*shuffle_order(words, languages, self._random), self.orders)
        relabelled = judge(words, shuffle_languages(languages, self._random), self.orders)
        for claim, shares in self._claims.items():
            holds = verdicts.holds[claim]
            control = relabelled if claim == "matrix-words" else reordered
            _add(shares.overall, holds)
            _add(shares.shuffled, control.holds[claim])
            _add_by(shares.by_relation, [word.relation for word in words], holds)
            _add_by(shares.by_matrix, verdicts.matrix, holds)
            _add_by(shares.by_speaker, [speaker] * len(words), holds)

    def summary(self) -> dict[str, Any]:
        return {
            "clauses": dict(self._clauses.most_common()),
            "mixed_clauses": dict(self._mixed_clauses.most_common()),
            **self._counts,
            "claims": {claim: shares.summary() for claim, shares in self._claims.items()},
        }

    def _count(self, words: Sequence[Word], languages: Languages, verdicts: Verdicts) -> None:
        verbs = sorted({verb for verb in verdicts.verbs if verb is not None})
        self._clauses.update(filter(None, (languages[verb] for verb in verbs)))
        self._mixed_clauses.update(
            filter(None, (languages[verb] for verb in verbs if verb in verdicts.mixed_clauses))
        )
        self._counts["sentences_without_matrix"] += not any(languages[verb] for verb in verbs)
        self._counts["grammatical_words_in_islands"] += verdicts.words_in_islands
        self._counts["switched_arcs"] += sum(
            languages[word.head - 1] not in (None, language)
            for word, language in zip(words, languages, strict=True)
            if word.head and language
        )


def shuffle_order(
    words: Sequence[Word], languages: Languages, draw: random.Random
) -> tuple[list[Word], Languages]:
    """The same words, languages and arcs, in any order."""
    order = draw.sample(range(len(words)), len(words))
    numbers: dict[int | None, int] = {old + 1: new for new, old in enumerate(order, 1)}
    moved = [words[old] for old in order]
    return (
        [replace(word, head=numbers.get(word.head, word.head)) for word in moved],
        [languages[old] for old in order],
    )


def shuffle_languages(languages: Languages, draw: random.Random) -> Languages:
    """The same languages, dealt out anew among the words that have one."""
    codes = list(filter(None, languages))
    draw.shuffle(codes)
    return [code and codes.pop() for code in languages]


def _add(share: Share, holds: Sequence[bool | None]) -> None:
    share.add(holds.count(True), len(holds) - holds.count(None))


def _add_by(
    shares: dict[str, Share], labels: Sequence[str | None], holds: Sequence[bool | None]
) -> None:
    groups = defaultdict(list)
    for label, verdict in zip(labels, holds, strict=True):
        if label and verdict is not None:
            groups[label].append(verdict)
    for label, group in groups.items():
        _add(shares[label], group)


def _commonest_first(item: tuple[str, Share]) -> tuple[int, str]:
    return -item[1].whole, item[0]


def _figures(share: Share) -> dict[str, Any]:
    return {
        "count": share.whole,
        "counter_examples": share.whole - share.part,
        "holds": share.percent,
        "interval": share.interval,
    }
