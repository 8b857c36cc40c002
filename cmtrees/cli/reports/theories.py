"""The tables that `stats --theories` prints, with the corpora side by side."""

from collections.abc import Iterator, Sequence

from cmtrees.cli.reports.tables import format_table
from cmtrees.drawing.reports.statistics import column_names
from cmtrees.drawing.text import visible
from cmtrees.scoring.summaries import Summary

_CLAUSES = {"clauses": "Clauses", "mixed_clauses": "Mixed clauses"}
_COUNTS = {
    "sentences_without_matrix": "Sentences without a matrix language",
    "switched_arcs": "Arcs between languages",
    "grammatical_words_in_islands": "Grammatical words in embedded islands",
}
_CLAIMS = {
    "equivalence": "A switched arc's order is possible in both languages.",
    "loose-equivalence": "Its order is possible in both, or a noun fills the other's slot.",
    "matrix-order": "A switched arc's order is possible in the matrix language.",
    "matrix-words": "A mixed clause's grammatical word is the matrix language's, or in an island.",
}
_PARTS = {"by_matrix": "Matrix", "by_relation": "Relation", "by_speaker": "Speaker"}


def format_theories(corpora: Sequence[Summary]) -> str:
    names, results = column_names(corpora), [corpus["theories"] for corpus in corpora]
    blocks = [format_table([["", *names], *_count_rows(results)])]
    for claim, wording in _CLAIMS.items():
        rows = _claim_rows([result["claims"][claim] for result in results])
        blocks.append(
            f"{wording}\nTo see where it is not: cmtrees search FILE --breaks {claim}\n"
            + format_table([["True in % [95% interval] (of)", *names], *rows])
        )
    return "\n\n".join(blocks)


def _count_rows(results: Sequence[Summary]) -> Iterator[list[object]]:
    for key, title in _CLAUSES.items():
        for code in dict.fromkeys(code for result in results for code in result[key]):
            yield [f"{title} with matrix {code}", *(one[key].get(code, 0) for one in results)]
    for key, title in _COUNTS.items():
        yield [title, *(result[key] for result in results)]


def _claim_rows(claims: Sequence[Summary]) -> Iterator[list[object]]:
    yield ["All", *map(_share, claims)]
    yield ["A shuffled copy", *(_share(claim["shuffled"]) for claim in claims)]
    for key, title in _PARTS.items():
        for label in dict.fromkeys(label for claim in claims for label in claim[key]):
            yield [f"{title} {visible(label)}", *(_share(one[key].get(label)) for one in claims)]


def _share(figures: Summary | None) -> str | None:
    if not figures or not figures["count"]:
        return None
    low, high = figures["interval"]
    return f"{figures['holds']:.1f} [{low:5.1f}, {high:5.1f}] " + f"({figures['count']})".rjust(6)
