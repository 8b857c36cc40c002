"""The tables that `stats` prints, with the corpora side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cmtrees.cli.reports.tables import format_table
from cmtrees.drawing.reports.statistics import BREAKDOWNS, column_names
from cmtrees.drawing.text import visible
from cmtrees.scoring.summaries import Summary

_MEASURES = {
    "sentences": "Sentences",
    "words": "Words",
    "trees": "Trees",
    "length": "Sentence length (sd)",
    "height": "Tree height (sd)",
    "rhs_length": "RHS length (sd)",
    "mixed_sentences": "Mixed sentences, %",
    "mixed_words": "Words of two languages",
    "switches": "Switches",
    "code_mixing_index": "Code-mixing index",
    "switch_point_fraction": "Switch-point fraction",
    "m_index": "M-index",
    "m_index_of_two": "M-index, two main languages",
    "i_index": "I-index",
    "span_length": "Span length (sd)",
    "burstiness": "Burstiness",
    "span_entropy": "Span entropy, bits",
    "memory": "Memory",
}
_MOST_ANALYSES = 40


def format_statistics(corpora: Sequence[Summary]) -> str:
    names = column_names(corpora)
    rows: list[list[object]] = [["", *names]]
    for key, title in _MEASURES.items():
        if any(corpus[key] is not None for corpus in corpora):
            rows.append([title, *(_figure(corpus[key]) for corpus in corpora)])
    for code in dict.fromkeys(code for corpus in corpora for code in corpus["languages"]):
        rows.append([f"Words in {code}, %", *(corpus["languages"].get(code) for corpus in corpora)])
    for key, event, title, _ in BREAKDOWNS:
        counts: Counter[str] = Counter()
        for corpus in corpora:
            counts.update({label: rates["count"] for label, rates in corpus[key].items()})
        if counts:
            rows += [[""], [f"{title}, % (of)", *names]]
        for label, _ in counts.most_common():
            rows.append([label, *(_rate(corpus[key].get(label), event) for corpus in corpora)])
    return format_table(rows)


def format_analyses(corpora: Sequence[Summary]) -> Iterator[str]:
    """A table for each language's lemmas, and for its features, where they were counted."""
    for kind in filter(corpora[0].__contains__, ("lemmas", "features")):
        for code in dict.fromkeys(code for corpus in corpora for code in corpus[kind]):
            own = [Counter(corpus[kind].get(code)) for corpus in corpora]
            total = sum(own, Counter[str]())
            shown = total.most_common(_MOST_ANALYSES)
            rows = [[visible(item), *(counts[item] for counts in own)] for item, _ in shown]
            more = [[f"and {len(total) - len(shown)} more, in --json"]] * (len(total) > len(shown))
            yield format_table(
                [[f"{kind.title()} in {code}", *column_names(corpora)], *rows, *more]
            )


def _figure(value: object) -> object:
    return f"{value['mean']:.2f} ({value['sd']:.2f})" if isinstance(value, dict) else value


def _rate(rates: Summary | None, event: str) -> str | None:
    return f"{rates[event]:.1f} ({rates['count']})" if rates else None
