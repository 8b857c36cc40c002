"""Training PaT."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.validity import with_external_tag
from cmtrees.parsers.embedder import input_vocabularies
from cmtrees.parsers.fine_tuning import Start, read_start
from cmtrees.parsers.jobs import TrainingRun
from cmtrees.parsers.lemmas import LemmaCounts
from cmtrees.parsers.loop import Scores
from cmtrees.parsers.pat import NOT_GIVEN, PatExample, PatParser
from cmtrees.parsers.settings import PAT_PRESETS, PatSettings, Training
from cmtrees.parsers.vocabulary import Vocabulary
from cmtrees.scoring.attachment import score_dependencies


def _feature_sets(tree: DependencyTree) -> list[str | None]:
    """None where they are not annotated: in a sentence that has none, or a word with no lemma."""
    has_features = any(word.feats != "_" for word in tree.words)
    has_lemmas = any(word.lemma != "_" for word in tree.words)
    return [
        f"{word.upos} {with_external_tag(word.feats, None)}"
        if has_features and word.upos != "_" and (word.lemma != "_" or not has_lemmas)
        else None
        for word in tree.words
    ]


def pat_examples(
    trees: Iterable[DependencyTree], start: Start | None = None
) -> tuple[list[PatExample], dict[str, Vocabulary]]:
    """A word with `Scheme=` in MISC follows other conventions than those that the parser writes."""
    known = (start or Start()).known
    tags, relations, languages = map(known, ("tags", "relations", "languages"))
    features, schemes, usage = map(known, ("features", "schemes", "usage"))
    schemes.add("")
    examples, lemmas, marks_languages = [], LemmaCounts(), False
    for number, tree in enumerate(trees, 1):
        if None in tree.heads():
            raise CmtreesError(f"training sentence {number} has a word with no head. Remove it.")
        spoken = [word.misc_value("Lang") or "" for word in tree.words]
        marked = [schemes.add(word.misc_value("Scheme") or "") for word in tree.words]
        columns = (
            [NOT_GIVEN if word.upos == "_" else tags.add(word.upos) for word in tree.words],
            tree.heads(),
            [relations.add(word.deprel) for word in tree.words],
            list(map(languages.add, spoken)),
            [features.add(one) if one else NOT_GIVEN for one in _feature_sets(tree)],
            marked,
        )
        for word, language, scheme in zip(tree.words, spoken, marked, strict=True):
            lemmas.add(word)
            if ":" in word.deprel and not scheme:
                usage.add(f"{language} {word.deprel}")
            for feature in word.feats.split("|") if word.feats != "_" else ():
                usage.add(f"{language} {word.upos} {feature}")
        marks_languages |= any(spoken)
        words = tuple(map(sys.intern, tree.forms()))
        examples.append(PatExample(words, *(np.array(own, dtype=np.int32) for own in columns)))
    if any(languages.items) and not marks_languages:
        # Else an earlier model would learn that words have no language.
        for example in examples:
            example.languages[:] = NOT_GIVEN
    entries = Vocabulary(lemmas.entries(known("lemmas").items))
    optional = {"features": features, "schemes": schemes, "usage": usage, "lemmas": entries}
    return examples, {
        "tags": tags or Vocabulary(["X"]),
        "relations": relations,
        "languages": languages if any(languages.items) else Vocabulary(),
        **{name: own for name, own in optional.items() if any(own.items)},
    }


def train_pat(
    train: Iterable[DependencyTree],
    dev: Iterable[DependencyTree],
    folder: PathLike,
    *,
    settings: PatSettings | None = None,
    start_from: PathLike | None = None,
    training: Training | None = None,
    device: str | None = None,
    resume: bool = False,
    overwrite: bool = False,
    report: Callable[[str], None] | None = None,
) -> float:
    """Save in `folder` the model with the best UAS on `dev`, or with `start_from` the best LAS.

    That score is returned. It is taken without punctuation and with `dev`'s UPOS. The defaults are
    the published ones, or with `start_from`, a shipped model or a folder, that model's settings.
    """
    published, published_training = PAT_PRESETS["published"]
    training = training or (published_training if start_from is None else Training())
    job = TrainingRun(Path(folder), training, device, resume, overwrite, report)
    start = read_start(start_from, PatParser.kind)
    shape = settings or start.settings or published
    gold = list(dev)
    examples, vocabularies = pat_examples(train, start)
    vocabularies |= start.grown(input_vocabularies(shape.inputs, [one.words for one in examples]))

    def evaluate(parser: PatParser) -> Scores:
        parses = parser.annotate(gold, use_upos=shape.hide_upos < 1)
        counts = score_dependencies(gold, [parse.tree for parse in parses])
        scores = [("UAS", counts.uas_without_punctuation), ("LAS", counts.las_without_punctuation)]
        return dict(scores if start_from is None else scores[::-1])

    sentences = [tree.forms() for tree in gold]
    build = partial(PatParser, shape, vocabularies)
    return job.run(build, examples, sentences, evaluate, start, shape.inputs)
