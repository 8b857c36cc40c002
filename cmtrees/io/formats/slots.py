"""Spans as datasets write them: BIO tags, and brackets: `[SL:TIME at nine ]`, `[time : nine]`."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from cmtrees.core.pairs import Bracket, Tags, format_brackets

BIO_TAG = re.compile(r"O|Other|OTHER|[BI]|[BIESLU]-\S+")

_CHUNKS = frozenset("NP VP PP ADJP ADVP SBAR PRT INTJ CONJP LST UCP".split())
_OUTSIDE = ("O", "Other", "OTHER", "other")
_OPENING = re.compile(r"\[(?:[A-Z]{2,}:[^\s\[\]]+|[a-z][a-z_]+ :(?= ))")
_BRACKET = re.compile(rf"({_OPENING.pattern}|\])")


def column_spans(column: Sequence[str]) -> list[Bracket] | None:
    """The spans of BIO, IOB1, BIOES or BILOU tags, or None for tags of another kind.

    As in conlleval, an `I-` that continues nothing begins a span. Among such tags, a run of one
    bare label (`O PER PER O`) is a span too. `_` is a missing tag.
    """
    given = set(column) - {"_"}
    bare = {tag for tag in given if not (BIO_TAG.fullmatch(tag) or tag in _OUTSIDE)}
    # Some tagsets have a letter for each part of speech, O among them.
    if bare == given or any(len(tag) < 2 for tag in bare):
        return None
    spans: list[Bracket] = []
    marked = [f"I-{tag}" if tag in bare else tag for tag in column]
    for place, (before, tag) in enumerate(pairwise(("O", *marked))):
        if tag[0] in "IEL" and before[0] in "BI" and before[1:] == tag[1:]:
            spans[-1] = spans[-1]._replace(end=place + 1)
        elif tag not in (*_OUTSIDE, "_"):
            spans.append(Bracket(place, place + 1, tag[2:]))
    return spans


def span_column(spans: Iterable[Bracket], length: int, like: Sequence[str] = ()) -> tuple[str, ...]:
    """The tags of spans that do not overlap: BIO, or BIOES or BILOU if the tags `like` are."""
    used = {tag[0] for tag in like if tag[1:2] == "-"}
    last, only = tuple(next((ends for ends in ("ES", "LU") if used.intersection(ends)), "IB"))
    column = [next((tag for tag in _OUTSIDE if tag in like), "O")] * length
    for start, end, label in spans:
        marks = only if end - start == 1 else f"B{'I' * (end - start - 2)}{last}"
        tags = [label if label in like else f"{mark}-{label}" if label else mark for mark in marks]
        column[start:end] = tags[: end - start]
    return tuple(column)


def repaired(column: Sequence[str]) -> tuple[str, ...]:
    """The same tags, and if they mark spans, well formed."""
    spans = column_spans(column)
    return tuple(column) if spans is None else span_column(spans, len(column), column)


def is_chunking(column: Sequence[str]) -> bool:
    """Whether its spans are phrases of the grammar, as in CoNLL-2000, which mixing may part."""
    labels = {span.label for span in column_spans(column) or ()}
    return bool(labels) and labels <= _CHUNKS


def slot_column(spans: Sequence[Bracket], length: int) -> tuple[str, ...]:
    """Brackets as BIO tags: the outermost, but for an intent that is round them all."""
    slots: list[Bracket] = []
    for span in spans[bool(spans) and spans[0].label.startswith("IN:") :]:
        if not slots or span.start >= slots[-1].end:
            slots.append(span)
    return span_column(slots, length)


def count_spans(tags: Tags | None) -> int:
    return len(tags.spans) + sum(len(column_spans(c) or ()) for c in tags.columns) if tags else 0


def has_brackets(text: str) -> bool:
    return bool(_OPENING.search(text)) and text.count("[") == text.count("]")


def hold_brackets(texts: Sequence[str]) -> bool:
    """Many requests have no slot, so a fifth of them is enough."""
    return 5 * sum(map(has_brackets, texts)) > len(texts)


def without_brackets(text: str) -> str:
    return _BRACKET.sub("", text)


def brackets_spell(brackets: str, text: str) -> bool:
    """Whether the words inside the brackets are the text, but for spacing and letter case."""
    return "".join(without_brackets(brackets).lower().split()) == "".join(text.lower().split())


def parse_brackets(
    text: str, tokenize: Callable[[str], Sequence[str]]
) -> tuple[tuple[str, ...], tuple[Bracket, ...]]:
    """The tokens and their spans, parents first. Unbalanced brackets raise `ValueError`."""
    tokens: list[str] = []
    spans: list[Bracket] = []
    unclosed: list[int] = []
    for place, piece in enumerate(_BRACKET.split(text)):
        if place % 2 == 0:
            tokens += tokenize(piece)
        elif piece != "]":
            unclosed.append(len(spans))
            spans.append(Bracket(len(tokens), len(tokens), piece[1:].removesuffix(" :")))
        elif unclosed:
            last = unclosed.pop()
            spans[last] = spans[last]._replace(end=len(tokens))
        else:
            raise ValueError("there is a ']' too many")
    if unclosed:
        raise ValueError(f"[{spans[unclosed[-1]].label} is never closed")
    return tuple(tokens), tuple(spans)


def tag_columns(tags: Tags | None, tokens: Sequence[str] = ()) -> dict[str, object]:
    """The cells that a table gets for a sentence's tags."""
    if tags is None:
        return {}
    names = ["tags"] if len(tags.names) == 1 else [f"tags_{name}" for name in tags.names]
    cells: dict[str, object] = dict(zip(names, tags.columns, strict=True))
    return cells | ({"brackets": format_brackets(tokens, tags.spans)} if tags.spans else {})
