"""What a picture shows, whatever it is drawn with: words, nodes, arcs and their colours."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import Link
from cmtrees.core.tagsets import split_label
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import MIXED, SHORT_TAGS, language_of_tag
from cmtrees.drawing.text import visible
from cmtrees.io.formats.links import range_fault


class Colour(NamedTuple):
    name: str
    hex: str
    ansi: str


# Dark enough to read on white. Blue and orange stay apart for colour-blind readers.
COLOURS = BLUE, ORANGE, GREEN, PURPLE = (
    Colour("blue", "#0b62b0", "38;5;33"),
    Colour("orange", "#c24e00", "38;5;166"),
    Colour("green", "#00795a", "38;5;35"),
    Colour("purple", "#9636a8", "38;5;134"),
)
# The other languages with a short tag are each mixed with English, so they can share a colour.
_USUAL_COLOURS = dict.fromkeys(SHORT_TAGS, ORANGE) | {"en": BLUE, MIXED: PURPLE}

Palette = Mapping[str | None, Colour]


class Leaf(NamedTuple):
    """`switch` says that the last word before it that has a language has another."""

    word: str
    tag: str
    language: str | None
    colour: Colour | None
    switch: bool


@dataclass(slots=True)
class FigureNode:
    """A phrase over the words from `start` up to `end`, or a preterminal, which has no children."""

    label: str
    depth: int
    start: int
    end: int
    colour: Colour | None = None
    children: list[int] = field(default_factory=list)


class TreeFigure(NamedTuple):
    """Parents come before their children, whom they name by their places in `nodes`."""

    nodes: list[FigureNode]
    leaves: list[Leaf]


class Arc(NamedTuple):
    """Between 0-based words. A root's head is None."""

    head: int | None
    dependent: int
    label: str

    def ends(self) -> tuple[int, int]:
        head = self.dependent if self.head is None else self.head
        return min(head, self.dependent), max(head, self.dependent)


ArcFigure = tuple[list[Leaf], list[Arc]]


def pair_palette(first: str, second: str) -> Palette:
    return {first: BLUE, second: ORANGE, MIXED: PURPLE}


def tree_figure(
    tree: Tree, palette: Palette | None = None, *, colour: Colour | None = None
) -> TreeFigure:
    """With `colour`, the whole tree has it, and no word has a language of its own."""
    nodes: list[FigureNode] = []
    words: list[tuple[str, str, str | None]] = []

    def visit(subtree: Tree, depth: int) -> None:
        node = FigureNode(visible(subtree.label), depth, len(words), len(words))
        nodes.append(node)
        if subtree.word is not None:
            words.append((subtree.word, node.label, None if colour else _language(node.label)))
        for child in subtree.children:
            place = len(nodes)
            visit(child, depth + 1)
            if nodes[place].start < len(words):
                node.children.append(place)
            else:
                del nodes[place:]  # An empty phrase has no place over the words.
        node.end = len(words)

    visit(tree, 0)
    colours = _colours((_language(node.label) for node in nodes), palette)
    for node in nodes:
        node.colour = colour or colours.get(_language(node.label))
    return TreeFigure(nodes, _leaves(words, {None: colour} if colour else colours))


def paired_figures(
    english: Tree, translation: Tree, links: Sequence[Link]
) -> tuple[TreeFigure, TreeFigure]:
    above, below = tree_figure(english, colour=BLUE), tree_figure(translation, colour=ORANGE)
    if any(min(link) < 0 for link in links):
        raise CmtreesError("a link has a negative position. Count the words from 0.")
    if fault := range_fault(links, len(above.leaves), len(below.leaves), path="links", line=1):
        raise CmtreesError(f"{fault.cause}. {fault.cure}.")
    return above, below


def dependency_figure(sentence: DependencyTree, palette: Palette | None = None) -> ArcFigure:
    """The heads need not make a tree. A word without a head gets no arc."""
    if any(not 0 <= (head or 0) <= len(sentence.words) for head in sentence.heads()):
        raise CmtreesError(f"a head is out of range. Give heads from 0 to {len(sentence.words)}.")
    words = [
        (
            word.form,
            visible(word.upos),
            MIXED if word.misc_value("CSID") == "MIXED" else word.language,
        )
        for word in sentence.words
    ]
    arcs = [
        Arc(word.head - 1 if word.head else None, place, visible(word.deprel))
        for place, word in enumerate(sentence.words)
        if word.head is not None
    ]
    return _leaves(words, _colours((language for _, _, language in words), palette)), arcs


def _language(label: str) -> str | None:
    tag = split_label(label)[1]
    return tag if tag in (None, MIXED) else language_of_tag(tag)


def _colours(languages: Iterable[str | None], palette: Palette | None) -> Palette:
    """A language keeps its colour from sentence to sentence, unless another here has taken it."""
    colours = dict(palette or {})
    for code in sorted(set(filter(None, languages)), key=lambda c: (c not in _USUAL_COLOURS, c)):
        wish = _USUAL_COLOURS.get(code) or COLOURS[1 + crc32(ascii(code).encode()) % 3]
        free = (colour for colour in (wish, *COLOURS[1:]) if colour not in colours.values())
        colours.setdefault(code, next(free, wish))
    return colours


def _leaves(words: Sequence[tuple[str, str, str | None]], colours: Palette) -> list[Leaf]:
    if not words:
        raise CmtreesError("the tree has no words. Give it some to draw.")
    if len(words) > MAX_SENTENCE_WORDS:
        cause = f"its {len(words):,} words are over the limit of {MAX_SENTENCE_WORDS:,}"
        raise CmtreesError(f"{cause}. Split the sentence.")
    leaves, last = [], None
    for word, tag, language in words:
        spoken = None if language == MIXED else language
        switch = bool(spoken and last and spoken != last)
        code = language and visible(language)
        leaves.append(Leaf(visible(word), tag, code, colours.get(language), switch))
        last = spoken or last
    return leaves
