from itertools import combinations
from xml.etree import ElementTree

import pytest

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.core.trees import Tree
from cmtrees.drawing import dependency_svg, paired_svg, tree_latex, tree_svg, tree_text
from cmtrees.drawing.figures import BLUE, ORANGE, PURPLE
from cmtrees.drawing.text import pixel_width
from cmtrees.io.formats.brackets import parse_tree

MIXED = parse_tree("(S (NP_h (PRP_h हम)) (, ,) (VP_e (MD_e will) (NP (DT_h एक) (NN_h पेपर))))")


def texts(svg):
    """(text, x, y, font size, fill) of each piece of text."""

    def visit(element, size):
        size = int(element.get("font-size", size))
        if element.tag.endswith("}text"):
            x, y = int(element.get("x")), int(element.get("y"))
            yield element.text, x, y, size, element.get("fill")
        for child in element:
            yield from visit(child, size)

    return list(visit(ElementTree.fromstring(svg), 0))


def words(svg):
    return tuple(text for text, _, _, size, _ in texts(svg) if size == 17)


def assert_nothing_overlaps(svg):
    boxes = [(x, y, pixel_width(text, size) / 2) for text, x, y, size, _ in texts(svg)]
    width = int(ElementTree.fromstring(svg).get("width"))
    assert all(half <= x <= width - half for x, _, half in boxes)
    for (x, y, half), (other_x, other_y, other_half) in combinations(boxes, 2):
        assert abs(y - other_y) > 14 or abs(x - other_x) >= half + other_half


def test_trees_keep_their_words_as_text_and_apart(trees):
    for tree in trees:
        svg = tree_svg(tree)
        assert words(svg) == tree.words()
        assert_nothing_overlaps(svg)


def test_any_heads_are_drawn(graphs):
    for graph in graphs:
        svg = dependency_svg(graph)
        assert words(svg) == graph.forms()
        assert svg.count("l-4-8h8z") == sum(head is not None for head in graph.heads())
        assert_nothing_overlaps(svg)


def test_links_join_their_words(trees):
    english, translation, links = trees[4], trees[25], [(0, 25), (4, 0), (4, 1)]
    svg = paired_svg(english, translation, links)
    assert words(svg) == english.words() + translation.words()
    assert_nothing_overlaps(svg)
    places = [x for _, x, _, size, _ in texts(svg) if size == 17]
    steps = ElementTree.fromstring(svg).find(".//{*}path").get("d").split("M")[1:]
    ends = [tuple(int(point.split()[0]) for point in step.split("L")) for step in steps]
    assert ends == [(places[i], places[5 + j]) for i, j in links]


@pytest.mark.parametrize("link", [(5, 0), (0, -1)])
def test_a_link_outside_the_words_is_refused(link):
    with pytest.raises(CmtreesError, match="link"):
        paired_svg(MIXED, MIXED, [link])


def test_languages_show_with_and_without_colour():
    svg = tree_svg(MIXED)
    fills = {text: fill for text, _, _, _, fill in texts(svg)}
    assert [fills[text] for text in ("हम", "NP_h", "will", ",", "NP")] == [
        *(ORANGE.hex, ORANGE.hex, BLUE.hex, None, None)
    ]
    assert [text for text, _, _, size, _ in texts(svg) if size == 11] == ["hi", "en", "hi"]
    assert svg.count('class="switch"') == 2


@pytest.mark.parametrize(
    ("span", "label"),
    [((0, 1), "NP_h"), ((0, 1, "PRP_h"), "PRP_h"), ((0, 5), "S"), ((3, 5), "NP"), ((1, 3), None)],
)
def test_highlight(span, label):
    elements = list(ElementTree.fromstring(tree_svg(MIXED, highlight=span)).iter())
    kinds = [element.get("class") for element in elements]
    boxed = [elements[i + 1].text for i, kind in enumerate(kinds) if kind == "marked"]
    assert (boxed, kinds.count("shaded")) == ([label] if label else [], 1)


def test_a_highlight_outside_the_words_is_refused():
    with pytest.raises(CmtreesError, match="5 words"):
        tree_svg(MIXED, highlight=(2, 6))


def test_unshowable_characters_are_spelled_out():
    forms = "a\x1b[2J", "\u200b", "x\u202ey", "\ud83d", "क्\u200dष"
    spelled = "a<U+001B>[2J", "<U+200B>", "x<U+202E>y", "<U+D83D>", "क्\u200dष"
    assert words(tree_svg(Tree("S", tuple(Tree("X", word=form) for form in forms)))) == spelled


def test_empty_phrases_are_left_out():
    assert tree_svg(parse_tree("(S (HYPH ) (X a))", clean=False)) == tree_svg(
        parse_tree("(S (X a))", clean=False)
    )


@pytest.mark.parametrize("draw", [tree_svg, tree_text, tree_latex])
def test_the_deepest_tree(draw):
    assert "end" in draw(
        parse_tree("(S (X a) " * MAX_TREE_DEPTH + "(X end)" + ")" * MAX_TREE_DEPTH)
    )


def test_notebooks_get_pictures():
    assert words(MIXED._repr_svg_()) == MIXED.words()
    assert words(DependencyTree((Word("hola", head=0),))._repr_svg_()) == ("hola",)
    assert Tree("ROOT")._repr_svg_() is DependencyTree(())._repr_svg_() is None


def test_a_word_of_two_languages_has_its_own_colour_and_is_no_switch():
    tree = parse_tree("(S (PRP_tr Biz) (NN_mixed cityde) (VB_tr yaşıyoruz))")
    words = Word("Biz", misc="Lang=tr"), Word("cityde", misc="Lang=tr|CSID=MIXED")
    for svg in tree_svg(tree), dependency_svg(DependencyTree(words)):
        assert f'fill="{PURPLE.hex}">cityde<' in svg and f'fill="{PURPLE.hex}">Biz<' not in svg
        assert 'class="switch"' not in svg
