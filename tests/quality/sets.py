"""The stored pairs and labels, which README.md describes, and what their tests share."""

from pathlib import Path

from cmtrees import DependencyTree, SentencePair, Word, parse_tree, score_dependencies
from cmtrees.io.formats.links import parse_links

CODES = ("hi", "es")


def _lines(name):
    return (Path(__file__).parent / name).read_text("utf-8").splitlines()


def _word(form, upos, head, relation, language=None):
    misc = f"Lang={language}" if language else "_"
    return Word(form, upos=upos, head=int(head), deprel=relation, misc=misc)


def _dependencies(line):
    return DependencyTree(tuple(_word(*one.split("/")) for one in line.split()))


def pairs(code):
    found = []
    for number, line in enumerate(_lines(f"pairs/{code}.tsv"), 1):
        brackets, translation, links, dependencies = line.split("\t")
        tree = parse_tree(brackets)
        analyses = tree, parse_links(links), _dependencies(dependencies)
        found.append(SentencePair(tree.words(), tuple(translation.split()), *analyses, number))
    return found


def labelled_dependencies(name):
    return list(map(_dependencies, _lines(f"labelled/{name}.txt")))


def labelled_trees(name):
    return list(map(parse_tree, _lines(f"labelled/{name}.trees")))


def labelled_links(code):
    return list(map(parse_links, _lines(f"labelled/links-{code}.txt")))


def labelled_spellings(code):
    return {
        word: typed for word, *typed in map(str.split, _lines(f"labelled/spellings-{code}.tsv"))
    }


def arc_scores(gold, predicted):
    counts = score_dependencies(gold, predicted)
    return {
        "UAS": counts.uas_without_punctuation,
        "LAS": counts.las_without_punctuation,
        "UPOS": counts.upos_without_punctuation,
    }


def below(floors, scores):
    """The scores that miss their floors."""
    print(", ".join(f"{name} {scores[name]:.1f} (floor {floors[name]})" for name in floors))
    return {name: scores[name] for name in floors if scores[name] < floors[name]}
