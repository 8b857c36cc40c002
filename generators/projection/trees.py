"""Reading a bracketed tree off a paired tree, over any choice of its words.

The brackets and their language tags are the paired tree's. Where the translation speaks, its own
phrases fill in the structure that English lacks, and name a phrase that is of another kind there.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from cmtrees.core.tagsets import join_label, split_label
from cmtrees.core.trees import FLAT_PHRASE, Tree
from cmtrees.core.word_languages import MIXED
from cmtrees.generators.projection.neighbours import FINITE_TAGS
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Token

_VERBAL = ("VB", "VP", "MD", "VERB", "AUX")
_USUAL_CHAINS = {("S", "VP"), ("SBAR", "S")}
_KINDS = {
    **dict.fromkeys("S SBAR SBARQ SINV SQ VP FRAG RRC".split(), "clause"),
    **dict.fromkeys("PP WHPP".split(), "adpositional"),
    **dict.fromkeys("NP NML NX QP WHNP".split(), "nominal"),
    **dict.fromkeys("ADJP WHADJP".split(), "adjectival"),
    **dict.fromkeys("ADVP WHADVP".split(), "adverbial"),
}


@dataclass(slots=True)
class _Part:
    """What one child gives. `suffix` is the tag that a node over it alone inherits."""

    trees: Sequence[Tree]
    suffix: str
    node: Node
    words: Sequence[Token]


class TreeReader:
    """Without `tagged`, the labels bear no language."""

    def __init__(self, paired: PairedTree, *, tagged: bool = True) -> None:
        self._root = paired.root
        self._suffixes = [f"_{language.tag}" * tagged for language in paired.languages]
        self._mixed = f"_{MIXED}" * tagged
        self._built: dict[tuple[Any, ...], _Part] = {}
        self._spoken = paired.syntax.spoken if paired.syntax else 0
        # The translation's labels of each stretch from the inside out, and each node's stretches.
        self._labels: dict[int, list[str]] = defaultdict(list)
        self._inside: dict[Node, list[int]] = defaultdict(list)
        words = paired.words[TRANSLATION]
        is_flat = any(node.label == FLAT_PHRASE for node in paired.nodes)
        for phrase in paired.syntax.phrases[:0:-1] if paired.syntax and not is_flat else ():
            if (mask := phrase.mask & self._spoken) and mask not in self._labels:
                first, last = (words[x.bit_length() - 1].leaf.path for x in (mask & -mask, mask))
                shared = [a for a, b in zip(first, last, strict=False) if a is b and a.children]
                self._inside[shared[-1]].append(mask)
            self._labels[mask].append(phrase.label)

    def tree(self, words: Sequence[Token]) -> Tree:
        parts = self._parts(self._root, words)
        return Tree(self._root.label, tuple([tree for part in parts for tree in part.trees]))

    def _parts(self, node: Node, words: Sequence[Token]) -> list[_Part]:
        parts, depth = [], len(node.path)
        for child, run in groupby(words, lambda word: word.leaf.path[depth]):
            key = (child, *run)
            if (part := self._built.get(key)) is None:
                build = self._phrase if child.children else self._leaf
                part = self._built[key] = build(child, key[1:])
            parts.append(part)
        return parts

    def _leaf(self, node: Node, words: Sequence[Token]) -> _Part:
        trees, shown = [], set()
        for w in words:
            suffix = self._mixed if w.parts else self._suffixes[w.side] if w.has_language else ""
            trees.append(Tree(w.tag + suffix, (), w.form))
            shown.add(suffix)
        shown.discard("")
        return _Part(trees, shown.pop() if len(shown) == 1 else "", node, words)

    def _phrase(self, node: Node, words: Sequence[Token]) -> _Part:
        parts = self._parts(node, words)
        suffix = parts[0].suffix if len(parts) == 1 else self._order_tag(node, parts)
        if node.added and len(parts) == 1:
            return replace(parts[0], node=node)
        label: str | None = node.label
        is_changed = self._labels and words != tuple(node.words[ENGLISH])
        if is_changed:
            label = self._label(node, words)
            if node in self._inside and not _is_in_english(node, parts):
                parts = self._grouped(node, parts)
        trees = [tree for part in parts for tree in part.trees]
        if label == "VP" and not _has_verb(trees) and words != tuple(node.words[ENGLISH]):
            label = self._verbless(node, trees)
        elif is_changed and _KINDS.get(label or "", "clause") != "clause" and _is_finite(trees):
            label = "VP"
        elif label and is_changed and len(trees) == 1 and trees[0].children:
            label = None if self._is_idle(node, label, trees[0]) else label
        elif is_changed and label == "S":
            trees = _with_verb_phrase(trees)
        return _Part([Tree(label + suffix, tuple(trees))] if label else trees, suffix, node, words)

    def _order_tag(self, node: Node, parts: Sequence[_Part]) -> str:
        return self._suffixes[_order_of(node, parts)] if node.reordered else ""

    def _mask(self, words: Sequence[Token]) -> int:
        """Of consecutive words of the translation."""
        return ((2 << words[-1].position) - (1 << words[0].position)) & self._spoken if words else 0

    def _own_labels(self, node: Node) -> Sequence[str]:
        """The translation's for the node's stretch. A parent with no more takes the outer one."""
        mask = self._mask(node.words[TRANSLATION])
        own = self._labels.get(mask, ())
        is_inner = node.parent and self._mask(node.parent.words[TRANSLATION]) == mask
        return own[: max(len(own) - 1, 1)] if is_inner and node.parent is not self._root else own

    def _label(self, node: Node, words: Sequence[Token]) -> str | None:
        own = self._own_labels(node)
        if node.label not in _KINDS or (own and own[-1] not in _KINDS):
            return node.label
        if node.added:
            return own[-1] if own else node.label
        # The English label holds while an English word of its own, or its head, is there.
        english = (word.leaf for word in words if word.side == ENGLISH)
        if any(leaf.parent is node or leaf.head is node.head for leaf in english):
            return node.label
        if not own and len(words) == 1:
            return "VP" if words[0].is_verb else None
        return node.label if not own or _KINDS[node.label] in map(_KINDS.get, own) else own[-1]

    def _is_idle(self, node: Node, label: str, child: Tree) -> bool:
        """Whether a bracket round one phrase says only what English had there."""
        own = self._labels.get(self._mask(node.words[TRANSLATION]), ())
        inner = split_label(child.label)[0]
        is_asked = label in own and label != "PP"
        return label == inner or not (is_asked or (label, inner) in _USUAL_CHAINS)

    def _verbless(self, node: Node, trees: Sequence[Tree]) -> str | None:
        """A label for what was a verb's phrase, or None if it needs no bracket."""
        if len(trees) == 1 and trees[0].children:
            return None
        if (own := self._own_labels(node)) and _KINDS.get(own[-1]) != "clause":
            return own[-1]
        # Its children may differ in language, which those of a tagged node may not.
        tags = {split_label(tree.label)[1] for tree in trees} - {None}
        is_held = len(tags) > 1 and not node.reordered and node.parent and node.parent.reordered
        return "FRAG" if is_held else None

    def _grouped(self, node: Node, parts: Sequence[_Part]) -> list[_Part]:
        """With a bracket round the parts that make up each phrase of the translation."""
        parts = [one for part in parts for one in _word_by_word(part)]
        masks = [self._mask(_stands_for(part)) for part in parts]
        has_frame = any(part.words[0].side and not part.node.children for part in parts)
        for mask in sorted(self._inside[node], key=int.bit_count):
            places = [place for place, own in enumerate(masks) if own & mask]
            if not places:
                continue
            start, end = places[0], places[-1] + 1
            members = parts[start:end]
            is_whole = not any(own & ~mask for own in masks[start:end])
            is_spoken = has_frame or any(word.side for part in members for word in part.words)
            is_new = len(members) > 1 or members[0].trees[0].word is not None
            is_all = not any(own & ~mask for own in masks)
            # The node's own bracket is round them all, but a clause may still lack its VP.
            labels = [
                x for x in self._labels[mask] if not is_all or (x, node.label[0]) == ("VP", "S")
            ]
            if is_whole and is_spoken and is_new and (group := self._group(node, members, labels)):
                parts[start:end], masks[start:end] = [group], [mask]
        return parts

    def _group(self, node: Node, members: Sequence[_Part], labels: Sequence[str]) -> _Part | None:
        trees = [tree for part in members for tree in part.trees]
        shown = {part.suffix for part in members} - {""}
        if len({part.node for part in members}) == 1:
            suffix = shown.pop() if len(shown) == 1 else ""
        else:
            suffix = self._order_tag(node, members) if _is_turned(node, members) else ""
        for label in labels:
            if label == "VP" and not _has_verb(trees):
                return None
            trees = [Tree(label + suffix, tuple(trees))]
        words = [word for part in members for word in part.words]
        linked = next((part.node for part in members if part.node.side == BOTH), members[0].node)
        return _Part(trees, suffix, linked, words) if labels else None


def _has_verb(trees: Sequence[Tree]) -> bool:
    return any(tree.label.startswith(_VERBAL) for tree in trees)


def _is_finite(trees: Sequence[Tree]) -> bool:
    return any(tree.label.startswith(FINITE_TAGS) for tree in trees)


def _is_in_english(node: Node, parts: Sequence[_Part]) -> bool:
    """Whether English orders a node's children, or inflects its verb."""
    if node.reordered and len(parts) > 1 and not _order_of(node, parts):
        return True
    words = (word for part in parts for word in part.words)
    return bool(node.head and node.head.is_verb and node.head in words)


def _with_verb_phrase(trees: Sequence[Tree]) -> list[Tree]:
    """A clause's verb keeps a phrase, even where English and the translation agree on none."""
    if any(tree.label.startswith("VP") for tree in trees):
        return list(trees)
    found: list[Tree] = []
    for is_verb, run in groupby(trees, lambda tree: tree.label.startswith(_VERBAL)):
        verbs = tuple(run)
        tag = split_label(verbs[0].label)[1] if len(verbs) == 1 else None
        found += [Tree(join_label("VP", tag), verbs)] if is_verb else verbs
    return found


def _word_by_word(part: _Part) -> list[_Part]:
    """A unit may have phrases inside it, as "fin de semana" has."""
    if part.node.children or len(part.words) == 1:
        return [part]
    return [
        _Part([tree], part.suffix * word.has_language, part.node, [word])
        for tree, word in zip(part.trees, part.words, strict=True)
    ]


def _stands_for(part: _Part) -> Sequence[Token]:
    word, own = part.words[0], part.node.words[TRANSLATION]
    return [word] if not part.node.children and word in own else own


def _is_turned(node: Node, parts: Sequence[_Part]) -> bool:
    """Whether the languages order these children of a node differently."""
    shared = {part.node for part in parts if part.node.side == BOTH}
    english, translation = ([one for one in order if one in shared] for order in node.orders)
    return english != translation


def _order_of(node: Node, parts: Sequence[_Part]) -> int:
    """The side whose order some children of a reordered node stand in."""
    shared = list({part.node: None for part in parts if part.node.side == BOTH})
    if len(shared) < 2:
        return parts[0].words[0].side
    return int(shared != [child for child in node.orders[ENGLISH] if child in shared])
