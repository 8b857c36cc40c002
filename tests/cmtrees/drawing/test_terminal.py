import re

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.drawing import dependency_text, paired_text, tree_text
from cmtrees.drawing.text import cell_width
from cmtrees.io.formats.brackets import parse_tree

MIXED = parse_tree("(S (NP (PRP_h हमें)) (VP (NN_h किताबें) (VB_e like)))")


@pytest.mark.parametrize(
    ("text", "cells"), [("कि", 2), ("के", 1), ("प्रस्तुत", 5), ("e\u0301", 1), ("😀", 2), ("ñ", 1)]
)
def test_cell_widths(text, cells):
    assert cell_width(text) == cells


def test_top_down():
    assert tree_text(parse_tree("(S (A_h कि) (B_e tea) (C_e cup))")).splitlines() == [
        "       ROOT",
        "         S",
        "   ┌─────┼──────┐",
        "  A_h   B_e    C_e",
        "  कि  ‖ tea    cup",
    ]


def test_on_its_side():
    assert tree_text(MIXED, width=10).splitlines() == [
        "ROOT ─ S",
        "├─ NP ─ PRP_h ·   हमें",
        "└─ VP",
        "   ├─ NN_h ····   किताबें",
        "   └─ VB_e ···· ‖ like",
    ]


def centres(line):
    return [
        cell_width(line[: match.start()]) + cell_width(match[0]) // 2
        for match in re.finditer(r"[^ ‖]+", line)
    ]


def test_words_stand_under_their_tags(trees):
    for tree in trees:
        *_, tags, words = tree_text(tree, width=10_000).splitlines()
        assert tuple(words.replace("‖", " ").split()) == tree.words()
        assert centres(words) == centres(tags)


def test_colour_changes_nothing_else():
    coloured = tree_text(MIXED, colour=True)
    assert "\x1b[38;5;33mlike\x1b[0m" in coloured
    assert re.sub("\x1b[^m]*m", "", coloured) == tree_text(MIXED)


def test_arcs():
    rows = [("la", 2, "det", "es"), ("meeting", 3, "nsubj", "en"), ("acabó", 0, "root", "es")]
    words = (Word(w, upos="X", head=h, deprel=r, misc=f"Lang={code}") for w, h, r, code in rows)
    assert dependency_text(DependencyTree(tuple(words))).splitlines() == [
        "  ┌>─ 1 ←2 det   X es   la",
        "┌>┴── 2 ←3 nsubj X en ‖ meeting",
        "└──── 3 ←0 root  X es ‖ acabó",
    ]


def test_every_word_with_a_head_has_an_arrow(graphs):
    for graph in graphs:
        lines = dependency_text(graph).splitlines()
        assert [">" in line.partition("←")[0] for line in lines] == list(map(bool, graph.heads()))


def test_pairs_show_their_links():
    english, spanish = parse_tree("(NP (JJ red) (NN car))"), parse_tree("(NP (NN coche) (JJ rojo))")
    pair = english, spanish, [(0, 1), (1, 0)]
    middle = [line.split() for line in paired_text(*pair).splitlines()[4:9]]
    assert middle == [["red", "car"], ["0", "1"], [], ["1", "0"], ["coche", "rojo"]]
    glosses = re.findall(r"(\w+) += (\w+)", paired_text(*pair, width=5))
    assert glosses == [("red", "rojo"), ("car", "coche"), ("coche", "car"), ("rojo", "red")]
