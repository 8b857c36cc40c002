"""Finding a place in the paired tree for the translation's unlinked words."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from cmtrees.generators.projection.paired import BOTH, TRANSLATION, Node, Token
from cmtrees.generators.projection.syntax import Syntax
from cmtrees.languages.language import Role

NOMINAL = frozenset({"NP", "NML", "NX", "WHNP", "QP", "ADJP", "D"})
_ADPOSITIONAL = frozenset({"PP", "WHPP"})
_CLAUSAL = frozenset({"S", "SBAR", "SQ", "SINV", "SBARQ"})
_WITH_VERBS = frozenset({
    Role.AUXILIARY, Role.LIGHT_VERB, Role.NEGATION, Role.CLITIC, Role.REFLEXIVE,
})  # fmt: skip
_WITH_NOUNS = frozenset({Role.DETERMINER, Role.POSSESSIVE, Role.QUANTIFIER})

_Level = Callable[[Token, list[Node], bool], int | None]
"""The index in a path of the node that should take a word; past the end, or None, for the node
above them all. The flag says whether the path lies to the word's left."""


def place_unlinked(
    words: list[Token], unlinked: list[Token], top: Node, syntax: Syntax | None
) -> None:
    """Give each unlinked word a leaf. It keeps its place in the sentence, so it joins either a
    phrase that ends just before it, or one that starts just after it, or the node over both."""
    level = _by_syntax(syntax, words, unlinked) if syntax and syntax.phrases else _by_role
    for _, numbered in groupby(enumerate(unlinked), key=lambda item: item[1].position - item[0]):
        gap = [word for _, word in numbered]
        before, after = gap[0].position - 1, gap[-1].position + 1
        left = _path(words[before].leaf) if before >= 0 else []
        right = _path(words[after].leaf) if after < len(words) else []
        middle = top
        while left and right and left[-1] is right[-1]:
            middle = left.pop()
            right.pop()
        if middle is top:
            left, right = _below(left, top), _below(right, top)
        for word in gap:
            word.leaf = Node(word.form, TRANSLATION, None, [], ((), (word,)))
        rest = gap[_attach(gap, left, level, leaning_left=True) :]
        for word in rest[: len(rest) - _attach(rest[::-1], right, level, leaning_left=False)]:
            _adopt(middle, word.leaf)


def _path(leaf: Node) -> list[Node]:
    path = [leaf]
    while parent := path[-1].parent:
        path.append(parent)
    return path


def _below(path: list[Node], top: Node) -> list[Node]:
    return path[: path.index(top)] if top in path else path


def _adopt(parent: Node, child: Node) -> None:
    parent.children.append(child)
    child.parent = parent


def _attach(gap: list[Token], path: list[Node], find: _Level, *, leaning_left: bool) -> int:
    """Attach words, nearest first, to the nodes of a path up from a leaf. Says how many fit."""
    taken = 0
    for count, word in enumerate(gap):
        if not path or (wanted := find(word, path, leaning_left)) is None:
            return count
        level = max(taken, wanted)
        word.leaf.host = path[min(level, len(path)) - 1]
        if word.role is Role.ADPOSITION and level > taken:
            level = _make_room(path, level)
        if level >= len(path):
            return count
        _adopt(path[level], word.leaf)
        taken = level
    return len(gap)


def _by_syntax(syntax: Syntax, words: list[Token], unlinked: list[Token]) -> _Level:
    """A word goes with the linked words of the smallest phrase of its own that has any."""
    held: dict[Node, int] = defaultdict(int)
    for word in set(words).difference(unlinked):
        for node in _path(word.leaf):
            held[node] |= 1 << word.position & syntax.spoken
    linked = max(held.values(), default=0)

    def level(word: Token, path: list[Node], _: bool) -> int | None:
        phrase = syntax.phrase_of[word.position]
        while phrase and not phrase.mask & linked:
            phrase = phrase.parent
        if not phrase or not (wanted := phrase.mask & linked) & held[path[0]]:
            return None
        exact = [n for n, node in enumerate(path) if n and held[node] == wanted]
        if named := [n for n in exact if path[n].label == phrase.label]:
            is_beside = syntax.phrase_of[wanted.bit_length() - 1] is phrase
            return named[0] if is_beside or word.role is not Role.ADPOSITION else named[-1] + 1
        if exact and syntax.phrase_of[held[path[0]].bit_length() - 1] is phrase:
            return exact[0]
        outer = (n for n, node in enumerate(path) if n and held[node] & ~wanted)
        return next(outer, len(path))

    return level


def _by_role(word: Token, path: list[Node], leaning_left: bool) -> int | None:
    if word.leans_left != leaning_left and word.role is not Role.CONTENT:
        return None
    role, labels = word.role, [node.label for node in path]
    levels = range(1, len(path))
    if role is Role.ADPOSITION:
        head = path[0].head
        passable = NOMINAL | {"VP", "S"} if head is not None and head.is_verb else NOMINAL
        return next((level for level in levels if labels[level] not in passable), len(path))
    if role in _WITH_VERBS:
        return next((level for level in levels if labels[level] == "VP"), len(path))
    if role in _WITH_NOUNS:
        nominal = (level for level in levels if labels[level] in ("NP", "WHNP", "D"))
        return next(nominal, len(path))
    if role in (Role.SUBORDINATOR, Role.RELATIVE):
        return next((level for level in reversed(levels) if labels[level] in _CLAUSAL), None)
    if role is Role.PRONOUN:
        return next((level for level in levels if labels[level] in _CLAUSAL), None)
    if role is Role.PARTICLE:
        return 1
    if role is Role.CONTENT and not word.is_verb and len(path) > 1 and labels[1] in NOMINAL:
        return 1 if not leaning_left or word.upos == "ADJ" else None
    return None


def _make_room(path: list[Node], level: int) -> int:
    """Wrap the phrase that an adposition marks, so that the two can differ in language."""
    marked = path[min(level, len(path)) - 1]
    if marked.added:
        return path.index(marked)
    parent = marked.parent
    in_place = level < len(path) and (path[level].label in _ADPOSITIONAL or path[level].added)
    if in_place or parent is None or not marked.children:
        return level
    wrapper = Node(marked.label, BOTH, marked.head, [], parent=parent, added=True)
    parent.children[parent.children.index(marked)] = wrapper
    _adopt(wrapper, marked)
    path.insert(level, wrapper)
    return level
