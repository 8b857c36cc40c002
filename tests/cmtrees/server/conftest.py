"""Stand-in models, so that the page can be tried in seconds."""

from dataclasses import replace

import pytest

from cmtrees import Tree, Word, parse_tree
from cmtrees.parsers import Parse
from cmtrees.parsers.interface import BaseParser, OwnParser
from cmtrees.pipeline import models
from cmtrees.server import mixing, parsing
from cmtrees.server.app import create_app

PAPER = parse_tree(
    "(S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper)) (NP (NN today)))))"
)


class Span:
    def __init__(self, tag):
        self.tag = tag

    def parse(self, sentences):
        return [
            PAPER if tuple(words) == PAPER.words() else self._flat(words) for words in sentences
        ]

    def _flat(self, words):
        return Tree("ROOT", (Tree("S", tuple(Tree(self.tag(word), (), word) for word in words)),))


class Pat(BaseParser):
    """Every word depends on the first."""

    gives_dependencies = knows_languages = True

    def annotate(self, trees, **_):
        return [Parse(replace(tree, words=tuple(self._words(tree))), 0.5) for tree in trees]

    def _words(self, tree):
        for place, form in enumerate(tree.forms()):
            head, deprel = (1, "dep") if place else (0, "root")
            misc = "Lang=en|Conf=0.31" if form.isascii() else "Lang=hi|Conf=0.9"
            yield Word(
                form, form.lower(), "NOUN", "_", "Case=Nom|Number=Sing", head, deprel, misc=misc
            )


class Aligner:
    """Links words in their order, and is unsure of "milk"."""

    def align(self, pairs):
        return [
            ((0, 0), (1, 5), (2, 4), (3, 2), (4, 3), (5, 1))
            if english == PAPER.words()
            else [
                (n, n, 0.1 if word == "milk" else 1)
                for n, word in enumerate(english[: len(translation)])
            ]
            for english, translation in pairs
        ]


def load_parser(name, device=None, pair=None):
    if name.endswith("pat"):
        return Pat()
    if name.endswith("english-span"):
        return OwnParser(Span(lambda word: "NN"))
    return OwnParser(Span(lambda word: "NOUN_e" if word.isascii() else "NOUN_h"))


@pytest.fixture(scope="module")
def make_app():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(models, "_parser", load_parser)
        patch.setattr(models, "_aligner", lambda name, device: Aligner())
        # The stand-in's trees would say nothing true of a translation.
        patch.setattr(models, "_knows", lambda name, language: False)
        patch.setattr(parsing, "load_parser", load_parser)
        mixing._annotated.cache_clear()
        yield create_app
    mixing._annotated.cache_clear()
