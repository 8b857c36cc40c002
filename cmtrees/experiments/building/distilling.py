"""The step that teaches the small models, from treebanks and from what the large ones wrote."""

import json
import random
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from statistics import fmean
from typing import Any

from cmtrees.core.trees import Tree
from cmtrees.experiments.parsing import trees_for
from cmtrees.experiments.recipe import ParserSetup, Schooling, StudentSetup
from cmtrees.experiments.steps import Notes, Work, write_json
from cmtrees.experiments.texts import stored_pairs
from cmtrees.experiments.treebanks import dependency_trees, write_treebank
from cmtrees.parsers import load_parser
from cmtrees.parsers.folders import CHECKPOINT_FILE, DESCRIPTION_FILE

Setups = Mapping[str, ParserSetup]

_CHECKED_SENTENCES = 200
_LONGEST = 70


def _words(tree: Any) -> tuple[str, ...]:
    return tree.words() if isinstance(tree, Tree) else tree.forms()


def make_parsed(teacher: str, work: Work) -> Notes:
    """A dependency treebank's sentences, as a span parser reads them."""
    sentences = [tree.forms() for tree in dependency_trees(work.inputs["treebank"])]
    trees = load_parser(teacher, device=work.device).parse(sentences)
    return write_treebank(trees, work.folder, None, Counter())


def _material(number: int, source: Schooling, parsers: Setups, work: Work) -> Iterator[Any]:
    """For each sentence, its tree for each parser, and its translation and links if it has any."""
    if folder := work.inputs.get(f"pairs {number}"):
        for pair in stored_pairs(folder):
            given = {"pat": pair.dependencies, "span": pair.tree}
            trees = {name: given[parsers[name].kind] for name in source.parsers}
            yield trees, pair.english, pair.translation, [tuple(link) for link in pair.links or ()]
        return
    columns = [trees_for(parsers[name], work.inputs[f"{name} {number}"]) for name in source.parsers]
    for row in zip(*columns, strict=True):
        yield dict(zip(source.parsers, row, strict=True)), _words(row[0]), (), ()


def make_student(setup: StudentSetup, parsers: Setups, work: Work) -> Notes:
    import torch

    from cmtrees.parsers.embedder import input_vocabularies
    from cmtrees.parsers.kinds import KINDS
    from cmtrees.parsers.loop import accelerate_on, settled
    from cmtrees.parsers.shrinking import shrink_encoder
    from cmtrees.parsers.student import Lesson, Student, StudentTrainer

    rows, draw = [], random.Random(0)
    for number, source in enumerate(setup.sources):
        own = [row for row in _material(number, source, parsers, work) if len(row[1]) <= _LONGEST]
        whole, part = divmod(source.passes, 1)
        rows += own * int(whole) + draw.sample(own, round(part * len(own)))
    words = (word for _, sentence, translation, _ in rows for word in (*sentence, *translation))
    encoder = shrink_encoder(setup.encoder, setup.encoder_layers, setup.subwords, words)
    torch.manual_seed(0)
    networks: dict[str, Any] = {}
    examples: dict[str, Iterator[Any]] = {}
    for name, one in parsers.items():
        network, read, *_ = KINDS[one.kind]
        found, vocabularies = read(trees[name] for trees, *_ in rows if name in trees)
        vocabularies |= input_vocabularies(one.settings.inputs, [each.words for each in found])
        networks[name], examples[name] = network(one.settings, vocabularies, encoder), iter(found)
    lessons = [
        Lesson(sentence, {name: next(examples[name]) for name in trees}, *pair)
        for trees, sentence, *pair in rows
    ]
    del rows
    gold = {
        name: list(islice(trees_for(one, work.inputs[f"{name} dev"]), _CHECKED_SENTENCES))
        for name, one in parsers.items()
    }

    def evaluate() -> dict[str, float]:
        scores = {}
        for name, trees in gold.items():
            parses = networks[name].parse(list(map(_words, trees)))
            scores[name] = KINDS[parsers[name].kind].score(trees, parses)
        encoder.forget()
        return {"mean": fmean(scores.values()), **scores}

    training = settled(setup.training, work.device, adapters=False)
    with accelerate_on(work.device, training) as accelerator:
        student: Any = Student(encoder, networks)
        shared: Any = {"folder": work.folder, "training": training, "report": work.report}
        trainer = StudentTrainer(student, lessons, evaluate, accelerator=accelerator, **shared)
        work.report(f"Teaching with {sum(len(one.words) for one in lessons):,} words.")
        if (work.folder / CHECKPOINT_FILE).exists():
            trainer.resume()
        score = trainer.run()
    (work.folder / CHECKPOINT_FILE).unlink()
    return {"dev_mean": score}


def make_pupil(name: str, work: Work) -> Notes:
    """One of the student's parsers, told where its encoder lies so that it can be scored."""
    student = work.inputs["student"].resolve()
    shutil.copytree(student / name, work.folder, dirs_exist_ok=True)
    description = json.loads((work.folder / DESCRIPTION_FILE).read_bytes())
    description["settings"]["inputs"]["encoder"] = str(student)
    write_json(work.folder / DESCRIPTION_FILE, description)
    return {}
