"""Training the span parser."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from torch import Tensor

from cmtrees.core.errors import CmtreesError
from cmtrees.core.formats.files import PathLike
from cmtrees.core.trees import Tree
from cmtrees.parsers.embedder import input_vocabularies
from cmtrees.parsers.jobs import TrainingRun
from cmtrees.parsers.labelled_spans import tree_to_spans
from cmtrees.parsers.loop import Scores
from cmtrees.parsers.settings import SpanSettings, Training
from cmtrees.parsers.span import SpanExample, SpanParser
from cmtrees.parsers.storage import read_model, read_settings
from cmtrees.parsers.vocabulary import Vocabulary
from cmtrees.scoring.brackets import score_trees


def span_examples(
    trees: Iterable[Tree], *, known_tags: Iterable[str] = (), known_labels: Iterable[str] = ()
) -> tuple[list[SpanExample], dict[str, Vocabulary]]:
    """Compact examples and their tags and labels. No tree is held longer than it is read."""
    tags, labels = Vocabulary(known_tags), Vocabulary(known_labels)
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

    With `start_from`, a span model's folder, training begins at its weights and has its settings.
    A PaT model's folder gives only its encoder, as that model tuned it.
    """
    job = TrainingRun(Path(folder), training or Training(), device, resume, overwrite, report)
    shape = settings or SpanSettings()
    known: dict[str, list[str]] = {}
    weights: dict[str, Tensor] = {}
    if start_from is not None:
        description, weights = read_model(Path(start_from))
        earlier = read_settings(description)
        if settings:
            raise CmtreesError("start_from brings its own settings. Leave out `settings`.")
        if description["kind"] == SpanParser.kind:
            shape, known = earlier, description["vocabularies"]
        else:
            inputs = replace(earlier.inputs, word_size=0, upos_size=0, character_filters=0)
            shape = SpanSettings(inputs=inputs)
            weights = {n: w for n, w in weights.items() if n.startswith("embedder.encoder.")}
    gold = list(dev)
    sentences = [tree.words() for tree in gold]
    examples, vocabularies = span_examples(
        train, known_tags=known.get("tags", ()), known_labels=known.get("labels", ())
    )
    vocabularies |= input_vocabularies(shape.inputs, [example.words for example in examples])
    vocabularies |= {n: Vocabulary(own) for n, own in known.items() if n not in ("tags", "labels")}

    def build() -> SpanParser:
        parser = SpanParser(shape, vocabularies)
        for name, weight in weights.items():
            # New tags and labels have the rows after the known ones.
            parser.get_parameter(name).data[: len(weight)] = weight
        return parser

    def evaluate(parser: SpanParser) -> Scores:
        counts = score_trees(gold, parser.parse(sentences))
        return {"F1": counts.f1, "tagging": counts.tagging}

    return job.run(build, examples, sentences, evaluate)
