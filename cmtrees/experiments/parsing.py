"""The steps that train a parser and score it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cmtrees.converters import flatten, label_phrases
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.experiments.recipe import ParserSetup
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.treebanks import constituency_trees, dependency_trees, treebank_file
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.io.output import open_output
from cmtrees.parsers import load_parser
from cmtrees.parsers.folders import CHECKPOINT_FILE
from cmtrees.parsers.settings import Cycles
from cmtrees.scoring.attachment import DISTANCE_BANDS, count_attachments, score_by_distance
from cmtrees.scoring.brackets import count_trees
from cmtrees.scoring.counts import Counts
from cmtrees.scoring.phrases import count_phrases

BRACKETS, PHRASES, ATTACHMENTS = "brackets", "phrases", "attachments"
CONVERTED = "converted trees"
# Raised when more is counted, so that scores are made again and models are not.
COUNTS_VERSION = 3

_COUNTS_FILE = "counts.json"


def trees_for(setup: ParserSetup, folder: Path) -> Iterator[Any]:
    return {"pat": dependency_trees, "span": constituency_trees}[setup.kind](folder)


def make_model(setup: ParserSetup, work: Work) -> Notes:
    from cmtrees.parsers.kinds import KINDS

    has_checkpoint = (work.folder / CHECKPOINT_FILE).exists()
    score = KINDS[setup.kind].train(
        trees_for(setup, work.inputs["train"]),
        trees_for(setup, work.inputs["dev"]),
        work.folder,
        settings=setup.settings,
        start_from=work.inputs.get("start", setup.start_from),
        training=setup.training,
        device=work.device,
        resume=has_checkpoint,
        overwrite=not has_checkpoint,
        report=work.report,
    )
    # It is several times the model's size, and a finished step never resumes.
    (work.folder / CHECKPOINT_FILE).unlink(missing_ok=True)
    return {"dev_score": score}


@lru_cache(maxsize=1)
def _parser(folder: Path, pair: str | None, device: str | None) -> Any:
    return load_parser(folder, pair=pair, device=device)


def make_span_scores(pair: str | None, work: Work) -> Notes:
    gold = list(constituency_trees(work.inputs["test"]))
    parser = _parser(work.inputs["model"], pair, work.device)
    predicted = parser.parse([tree.words() for tree in gold])
    with open_output(work.folder / "predicted.trees") as stream:
        stream.writelines(f"{tree}\n" for tree in predicted)
    counts: dict[str, Sequence[Counts]] = {BRACKETS: count_trees(gold, predicted)}
    if treebank_file(work.inputs["test"]).suffix == ".conllu":
        sentences = list(dependency_trees(work.inputs["test"]))
        counts[PHRASES] = list(map(count_phrases, sentences, predicted))
        counts[CONVERTED] = count_trees(list(map(label_phrases, sentences)), predicted)
    return _save(work, counts)


def make_one_bracket_scores(work: Work) -> Notes:
    """Every row of bracket counts has the one-bracket tree's too, whatever was predicted."""
    gold = list(constituency_trees(work.inputs["test"]))
    return _save(work, {BRACKETS: count_trees(gold, gold)})


def make_pat_scores(pair: str | None, work: Work, *, cycles: Cycles, gold_upos: bool) -> Notes:
    gold = list(dependency_trees(work.inputs["test"]))
    parser = _parser(work.inputs["model"], pair, work.device)
    unlabelled = [replace(t, words=tuple(replace(w, misc="_") for w in t.words)) for t in gold]
    parses = parser.annotate(unlabelled, cycles=cycles, use_upos=gold_upos)
    predicted: list[DependencyTree] = [parse.tree for parse in parses]
    with open_output(work.folder / "predicted.conllu") as stream:
        stream.writelines(map(format_conllu, predicted))
    bands = [score_by_distance([a], [b]) for a, b in zip(gold, predicted, strict=True)]
    counts: dict[str, Sequence[Counts]] = {
        ATTACHMENTS: list(map(count_attachments, gold, predicted)),
        **{band: [one[band] for one in bands] for band in DISTANCE_BANDS},
    }
    if cycles == "cle" and all(None not in tree.heads() for tree in gold):
        flat = list(map(flatten, predicted))
        counts[BRACKETS] = count_trees(list(map(flatten, gold)), flat)
        counts[PHRASES] = list(map(count_phrases, gold, flat))
    return _save(work, counts)


def _save(work: Work, counts: dict[str, Sequence[Counts]]) -> Notes:
    rows = {name: [one.row() for one in each] for name, each in counts.items()}
    with open_output(work.folder / _COUNTS_FILE) as stream:
        json.dump(rows, stream)
    return {"sentences": len(next(iter(rows.values())))}


def stored_counts(folder: Path, name: str) -> list[list[int]]:
    """A row for each sentence. `name` is one of those above, or a band of distance."""
    counts = json.loads((folder / _COUNTS_FILE).read_bytes())
    if name not in counts:
        needs = "a span parser and " * (name == CONVERTED) + "a test of dependency trees"
        raise CmtreesError(f"{name} are scored only with {needs}. Choose another measure.")
    return counts[name]
