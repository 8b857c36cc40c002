"""Training the span parser."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from cmtrees.core.errors import PathLike
from cmtrees.core.trees import Tree
from cmtrees.parsers.embedder import input_vocabularies
from cmtrees.parsers.fine_tuning import Start, read_start
from cmtrees.parsers.jobs import TrainingRun
from cmtrees.parsers.labelled_spans import tree_to_spans
from cmtrees.parsers.loop import Scores
from cmtrees.parsers.settings import SpanSettings, Training
from cmtrees.parsers.span import SpanExample, SpanParser
from cmtrees.parsers.vocabulary import Vocabulary
from cmtrees.scoring.brackets import BracketCounts, count_trees


def span_examples(
    trees: Iterable[Tree], start: Start | None = None
) -> tuple[list[SpanExample], dict[str, Vocabulary]]:
    """Compact examples and their tags and labels. No tree is held longer than it is read."""
    tags, labels = map((start or Start()).known, ("tags", "labels"))
    examples = []
    for tree in trees:
        leaves = [(node.word, node.label) for node in tree.subtrees() if node.word is not None]
        spans = [(start, end, labels.add(chain)) for start, end, chain in tree_to_spans(tree)]
        examples.append(
            SpanExample(
                tuple([sys.intern(word) for word, _ in leaves]),
                np.array([tags.add(tag) for _, tag in leaves], dtype=np.int32),
                np.array(spans, dtype=np.int32).reshape(-1, 3),
            )
        )
    # Trees with no phrase under the root still need a label to choose from.
    return examples, {"tags": tags, "labels": labels or Vocabulary(["X"])}


def train_span(
    train: Iterable[Tree],
    dev: Iterable[Tree],
    folder: PathLike,
    *,
    settings: SpanSettings | None = None,
    start_from: PathLike | None = None,
    training: Training | None = None,
    device: str | None = None,
    resume: bool = False,
    overwrite: bool = False,
    report: Callable[[str], None] | None = None,
) -> float:
    """Save in `folder` the model with the best labelled F1 on `dev`, and give that score.

    With `start_from`, a shipped model or a folder, training begins at its weights and has its
    settings. A PaT model gives only its encoder, as that model tuned it.
    """
    job = TrainingRun(Path(folder), training or Training(), device, resume, overwrite, report)
    start = read_start(start_from, SpanParser.kind)
    shape = settings or start.settings or SpanSettings()
    gold = list(dev)
    sentences = [tree.words() for tree in gold]
    examples, vocabularies = span_examples(train, start)
    vocabularies |= start.grown(input_vocabularies(shape.inputs, [one.words for one in examples]))

    def evaluate(parser: SpanParser) -> Scores:
        counts = BracketCounts.total(count_trees(gold, parser.parse(sentences)))
        return {"F1": counts.f1, "tagging": counts.tagging}

    build = partial(SpanParser, shape, vocabularies)
    return job.run(build, examples, sentences, evaluate, start, shape.inputs)
