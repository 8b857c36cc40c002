"""The two kinds of parser that can be trained, under the same verbs."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cmtrees.parsers.pat import PatParser
from cmtrees.parsers.pat_training import pat_examples, train_pat
from cmtrees.parsers.span import SpanParser
from cmtrees.parsers.span_training import span_examples, train_span
from cmtrees.scoring.attachment import score_dependencies
from cmtrees.scoring.brackets import score_trees


class ParserKind(NamedTuple):
    network: Any
    examples: Callable[..., Any]
    train: Callable[..., float]
    score: Callable[[Any, Any], float]


KINDS = {
    "span": ParserKind(SpanParser, span_examples, train_span, lambda *both: score_trees(*both).f1),
    "pat": ParserKind(
        PatParser, pat_examples, train_pat, lambda *both: score_dependencies(*both).las
    ),
}
