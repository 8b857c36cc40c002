"""Spans as datasets write them: BIO tags, and brackets such as `[SL:DATE_TIME at nine ]`."""

import re
from collections.abc import Callable, Sequence

from cmtrees.core.pairs import Bracket, Tags, format_brackets

BIO_TAG = re.compile(r"O|[BI]|[BIESLU]-\S+")

_OPENING = re.compile(r"\[[A-Z]{2,}:[^\s\[\]]+")
_BRACKET = re.compile(rf"({_OPENING.pattern}|\])")


def has_brackets(text: str) -> bool:
    return bool(_OPENING.search(text)) and text.count("[") == text.count("]")


def brackets_spell(brackets: str, text: str) -> bool:
    """Whether the words inside the brackets are the text, but for spacing and letter case."""
    return "".join(_BRACKET.sub("", brackets).lower().split()) == "".join(text.lower().split())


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
            spans.append(Bracket(len(tokens), len(tokens), piece[1:]))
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
