"""Rebuild the shipped English span parser from GUM, MASC and CRAFT. See its model card."""

import argparse
import random
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from cmtrees.core.errors import InputError
from cmtrees.core.formats.brackets import parse_tree, split_trees
from cmtrees.core.formats.files import read_lines
from cmtrees.core.process import limit_kernel_caches
from cmtrees.core.trees import Tree
from cmtrees.parsers.settings import Inputs, SpanSettings, Training
from cmtrees.parsers.span_training import train_span

# The genres whose texts have a stated licence that allows commercial use.
GUM_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")
CRAFT_TREES = 1000
CRAFT_WORDS = 35
# GUM has none of these phrases, and a parser should learn one style.
DISSOLVED = {"NML", "TITLE", "HEADING", "CAPTION", "CIT", ""}
BRACKET_TAGS = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "-LCB-": "-LRB-", "-RCB-": "-RRB-"}

SETTINGS = SpanSettings(
    inputs=Inputs(
        encoder="FacebookAI/roberta-base",
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        encoder_layers=8,
    )
)
TRAINING = Training(epochs=3, batch_words=400, precision="bf16", bits=8)


def readable_trees(paths: Iterable[Path]) -> Iterator[Tree]:
    for path in sorted(paths):
        lines = ((number, line.replace("\xa0", " ")) for number, line in read_lines(path))
        for number, text in split_trees(lines):
            try:
                yield parse_tree(text, path=path, line=number)
            except InputError as error:
                print(f"Left out: {error}", file=sys.stderr)


def is_wh_phrase(node: Tree) -> bool:
    """GUM labels most relative pronouns NP, where the Penn style has WHNP."""
    return node.label == "NP" and node.tags()[0] in ("WDT", "WP", "WP$")


def restyled(node: Tree) -> tuple[Tree, ...]:
    """What stands for a node in the one style. MASC's CODE and SU words are mark-up."""
    if node.word is not None:
        tag = BRACKET_TAGS.get(node.label, node.label)
        return () if tag in ("CODE", "SU") else (node._replace(label=tag),)
    children = tuple(new for child in node.children for new in restyled(child))
    if node.label == "SBAR" and len(children) > 1 and is_wh_phrase(children[0]):
        children = (children[0]._replace(label="WHNP"), *children[1:])
    return children if node.label in DISSOLVED or not children else (Tree(node.label, children),)


def as_in_chat(node: Tree, last: Tree | None) -> tuple[Tree, ...]:
    """In lower case, and without the word `last`."""
    if node.word is not None:
        return () if node is last else (node._replace(word=node.word.lower()),)
    children = tuple(new for child in node.children for new in as_in_chat(child, last))
    return (Tree(node.label, children),) if children else ()


def prepared(trees: Iterable[Tree], draw: random.Random) -> Iterator[Tree]:
    for tree in trees:
        for clean in restyled(tree):
            last = list(clean.subtrees())[-1]
            if draw.random() < 0.1:
                yield from as_in_chat(clean, last if last.label == "." else None)
            else:
                yield clean


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds gum, masc, craft and mctb")
    options.add_argument("output", type=Path)
    given = options.parse_args()
    data, draw = given.data, random.Random(0)
    gum = readable_trees(p for genre in GUM_GENRES for p in data.glob(f"gum/const/GUM_{genre}_*"))
    masc = readable_trees(data.glob("masc/*.mrg*"))
    craft = [t for t in readable_trees(data.glob("craft/*.tree")) if len(t.words()) <= CRAFT_WORDS]
    train_span(
        prepared([*gum, *masc, *draw.sample(craft, CRAFT_TREES)], draw),
        readable_trees(data.glob("mctb/*.cleaned.txt")),
        given.output,
        settings=SETTINGS,
        training=TRAINING,
        resume=True,
        report=partial(print, file=sys.stderr),
    )


if __name__ == "__main__":
    limit_kernel_caches()
    main()
