"""The page that compares corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from cmtrees.corpora.statistics import CorpusStatistics
from cmtrees.drawing.reports import page
from cmtrees.drawing.reports.charts import bar, column_chart, keys
from cmtrees.scoring.counts import percent
from cmtrees.scoring.summaries import Summary

# Each with its explanation and the scale of its bars, which grows if a value passes it.
_MEASURES = {
    "mixed_sentences": ("Mixed sentences, %", "Those with words of two languages", 0, 100),
    "code_mixing_index": ("Code-mixing index", "0 is one language, 50 an even mix of two", 0, 50),
    "switch_point_fraction": (
        "Switch-point fraction",
        "Switches per gap between words, by sentence",
        0,
        1,
    ),
    "i_index": ("I-index", "The same, over the whole corpus", 0, 1),
    "m_index": ("M-index", "1 if the languages have equal shares", 0, 1),
    "m_index_of_two": ("M-index, two main languages", "The same, without the rarer ones", 0, 1),
    "span_entropy": ("Span entropy, bits", "How much the lengths of runs vary", 0, 4),
    "burstiness": ("Burstiness", "−1 is regular switching, 1 is switching in bursts", -1, 1),
    "memory": ("Memory", "Above 0, long runs follow long runs", -1, 1),
}
BREAKDOWNS = (
    ("by_upos", "switched", "Words that follow a switch", "words of each kind"),
    ("by_upos", "embedded", "Embedded words", "words not in their sentence's commonest language"),
    ("by_phrase", "mixed", "Mixed phrases", "phrases that hold two languages"),
    ("by_phrase", "embedded", "Embedded phrases", "phrases wholly in an embedded language"),
    ("by_relation", "switched", "Arcs between languages", "arcs of each relation"),
)
_MOST_KINDS = 16
_FEWEST_CASES = 5


def column_names(corpora: Sequence[Summary]) -> list[str]:
    names = [Path(corpus["corpus"]).name for corpus in corpora]
    return names if len(set(names)) == len(names) else [corpus["corpus"] for corpus in corpora]


def statistics_report(corpora: Sequence[CorpusStatistics]) -> str:
    """An HTML page with a colour for each corpus."""
    summaries = [corpus.summary() for corpus in corpora]
    names = ["standard input" if name == "-" else name for name in column_names(summaries)]
    said = map(CorpusStatistics.m_index_warning, corpora, names)
    warnings = "".join(page.note(one, "warning") for one in said)
    sections = [
        page.section("Overview", [_sizes(names, summaries), _measures(names, summaries, warnings)]),
        page.section("Distributions", _distributions(names, corpora)),
        page.section("What switches", _rates(names, summaries)),
    ]
    return page.page("Corpus statistics", " · ".join(names), sections)


def _sizes(names: Sequence[str], corpora: Sequence[Summary]) -> str:
    rows = [[size.capitalize(), *(one[size] for one in corpora)] for size in ("sentences", "words")]
    for measure, title in (("length", "Mean length"), ("height", "Mean tree height")):
        rows.append([title, *(one[measure] and one[measure]["mean"] for one in corpora)])
    for code in dict.fromkeys(code for one in corpora for code in one["languages"]):
        rows.append([f"Words in {code}, %", *(one["languages"].get(code) for one in corpora)])
    without = [name for name, one in zip(names, corpora, strict=True) if not one["languages"]]
    warning = f"No word has a language in {', '.join(without)}, so mixing is not measured there."
    return page.card("Size", warning if without else "", page.table(["", *names], rows), wide=True)


def _measures(names: Sequence[str], corpora: Sequence[Summary], warnings: str) -> str:
    rows = []
    for measure, (title, explanation, low, high) in _MEASURES.items():
        values = [(i, one[measure]) for i, one in enumerate(corpora) if one[measure] is not None]
        if values:
            most = max(high, *(value for _, value in values))
            bars = "".join(
                f'<div title="{page.escape(names[i])}">{bar(i, value, low, most)}'
                f"<span>{value:.2f}</span></div>"
                for i, value in values
            )
            rows.append(f'<div class="measure"><b>{title}</b>{page.note(explanation)}{bars}</div>')
    markup = f'{warnings}{keys(enumerate(names))}<div class="measures">{"".join(rows)}</div>'
    explanation = "Over the words that have a language. A run is a stretch of one language."
    return page.card("Mixing", explanation, markup, wide=True) if rows else ""


def _distributions(names: Sequence[str], corpora: Sequence[CorpusStatistics]) -> Iterator[str]:
    switches = [corpus.mixing.sentences_by_switches for corpus in corpora]
    runs = [corpus.mixing.span_lengths for corpus in corpora]
    lengths, heights = [one.lengths for one in corpora], [one.heights for one in corpora]
    are_flat = all(max(histogram, default=0) <= 14 for histogram in heights)
    height_bands = range(3, 13) if are_flat else range(3, 22, 2)
    for title, explanation, histograms, starts in (
        ("Switches in a sentence", "% of sentences", switches, range(9)),
        ("Words in a run of one language", "% of runs", runs, range(1, 10)),
        ("Words in a sentence", "% of sentences", lengths, range(1, 42, 5)),
        ("Tree height", "% of trees. Dependency trees are flattened.", heights, height_bands),
    ):
        if any(histograms):
            bands = [f"{x}–{x + starts.step - 1}" if starts.step > 1 else str(x) for x in starts]
            if starts[0] > 1:
                bands[0] = f"≤{starts[1] - 1}"
            bands[-1] = f"{starts[-1]}+"
            series = [
                (n, _shares(h, starts, bands)) for n, h in zip(names, histograms, strict=True)
            ]
            yield page.card(title, explanation, column_chart(dict.fromkeys(bands, ""), series))


def _shares(histogram: Counter[int], starts: range, bands: Sequence[str]) -> dict[str, float]:
    counts = dict.fromkeys(bands if histogram else (), 0)
    for value, count in histogram.items():
        counts[bands[min(max(value - starts[0], 0) // starts.step, len(starts) - 1)]] += count
    return {band: percent(count, histogram.total()) for band, count in counts.items()}


def _rates(names: Sequence[str], corpora: Sequence[Summary]) -> Iterator[str]:
    for breakdown, event, title, explanation in BREAKDOWNS:
        tables = [
            {kind: one for kind, one in corpus[breakdown].items() if one["count"] >= _FEWEST_CASES}
            for corpus in corpora
        ]
        # Shares and not counts, so that a large corpus does not crowd out a small one's kinds.
        weights: dict[str, float] = defaultdict(float)
        for table in tables:
            total = sum(rates["count"] for rates in table.values())
            for kind, rates in table.items():
                weights[kind] += rates["count"] / total
        if kinds := sorted(weights, key=lambda kind: -weights[kind])[:_MOST_KINDS]:
            series = [
                (name, {kind: table[kind][event] for kind in kinds if kind in table})
                for name, table in zip(names, tables, strict=True)
            ]
            explanation = (
                f"% of {explanation}. The commonest kinds come first; "
                f"a corpus with under {_FEWEST_CASES} of a kind has no bar."
            )
            chart = column_chart(dict.fromkeys(kinds, ""), series)
            yield page.card(title, explanation, chart, wide=len(kinds) > 6)
