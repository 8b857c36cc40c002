"""Projecting an English tree onto the translation, across the word links."""

import itertools

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_TREE_DEPTH
from cmtrees.core.pairs import SentencePair, Skipped, link_score
from cmtrees.core.trees import ROOT, Tree
from cmtrees.generators.projection.english import Phrase, analyse, make_words
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.placement import place_unlinked
from cmtrees.generators.projection.pruning import Span, prune
from cmtrees.generators.projection.roles import assign_roles, assign_tags, has_universal_tags
from cmtrees.generators.projection.syntax import Syntax
from cmtrees.generators.projection.units import Unit, Units, believable_links
from cmtrees.generators.words.affixes import affixes
from cmtrees.languages import load_language
from cmtrees.languages.language import Language, Role


def project_pair(pair: SentencePair, language: Language) -> PairedTree:
    """The paired tree of a pair that has its English tree and its links."""
    tree, links = _checked(pair)
    languages = load_language("en"), language
    english, top = analyse(tree, pair.english, languages[ENGLISH])
    translation = make_words(pair.translation, TRANSLATION)

    own = pair.translation_dependencies
    syntax = Syntax(translation, own, pair.translation_tree) if own and not pair.arcs_only else None

    word_links = [(english[i], translation[j]) for i, j in links]
    sources: list[list[Token]] = [[] for _ in translation]
    for source, word in word_links:
        sources[word.position].append(source)
    fixed = assign_roles(translation, sources, language)
    believable = believable_links(word_links, fixed, languages)
    scores = {link: link_score(link) for link in links}
    for source, word in believable:
        # A fixed phrase is linked whole, so some of its links are ours.
        score = scores.get((source.position, word.position), source.link_score)
        source.link_score = max(source.link_score, score)
        word.link_score = max(word.link_score, score)
    phrases = top.phrases()
    found = Units(believable, phrases, language)
    matches = [(unit.english, unit.translation) for unit in found.units]
    for match in matches:
        for word in (*match[ENGLISH], *match[TRANSLATION]):
            word.match = match
    units, broken = prune(found.units, phrases, syntax)

    (root,) = _build(top, {unit.english[0]: unit for unit in units}, broken, language)
    root.side = BOTH
    only_child = root.children[0] if len(root.children) == 1 else root
    sentence = only_child if only_child.children else root
    sentence.side = BOTH
    linked = {word for unit in units for word in unit.translation}
    unlinked = [word for word in translation if word not in linked]
    place_unlinked(translation, unlinked, sentence, syntax)
    assign_tags(translation, language, universal=has_universal_tags(english))
    _untag_foreign(english, *languages)
    _untag_foreign(translation, *reversed(languages))
    nodes: list[Node] = []
    _arrange(root, nodes)
    for number, word in enumerate((*english, *translation)):
        word.bit, word.is_linked = 1 << number, word.leaf.side == BOTH
        word.is_loose = not word.match and word.has_language and word.role is Role.CONTENT
    for node in reversed(nodes):
        node.path = (*node.parent.path, node) if node.parent else (node,)
    if max([len(node.path) for node in nodes]) - 1 > MAX_TREE_DEPTH:
        raise CmtreesError(
            f"pair {pair.line}: its tree would be deeper than the limit of {MAX_TREE_DEPTH} "
            "levels. Split the sentence or flatten its tree."
        )

    implied = {pronoun: verb for pronoun, verb in found.implied if verb.is_linked}
    if language.drops_subjects:
        implied = dict(_dropped_subjects(english)) | implied
    implied = {pronoun: verb for pronoun, verb in implied.items() if pronoun.leaf.side == ENGLISH}
    kept = [link for unit in units for link in unit.links if link[0].leaf is link[1].leaf]
    return PairedTree(
        pair=pair,
        languages=languages,
        words=(english, translation),
        root=root,
        nodes=nodes,
        links=tuple(sorted((a.position, b.position) for a, b in (*kept, *implied.items()))),
        implied=list(implied.items()),
        doubts=found.doubts,
        matches=matches,
        syntax=syntax,
    )


def paired_or_skipped(item: SentencePair | Skipped, language: Language) -> PairedTree | Skipped:
    try:
        return item if isinstance(item, Skipped) else project_pair(item, language)
    except CmtreesError as error:
        return Skipped(item.line, "cannot be projected", str(error), faulty=True)


def _checked(pair: SentencePair) -> tuple[Tree, list[tuple[int, int]]]:
    if pair.tree is None or pair.links is None or not pair.translation:
        raise CmtreesError(f"pair {pair.line} needs a translation, an English tree and links.")
    if pair.tree.words() != tuple(pair.english):
        raise CmtreesError(
            f"pair {pair.line}: the English tokens differ from the tree's words. "
            "Take the tokens from the tree."
        )
    for i, j in pair.links:
        if not (0 <= i < len(pair.english) and 0 <= j < len(pair.translation)):
            raise CmtreesError(
                f"pair {pair.line}: the link {i}-{j} is out of range. "
                "Links count from 0, English first."
            )
    is_rooted = pair.tree.label == ROOT and pair.tree.word is None
    return pair.tree if is_rooted else Tree(ROOT, (pair.tree,)), sorted(set(pair.links))


def _dropped_subjects(english: list[Token]) -> list[tuple[Token, Token]]:
    return [
        (word, verb.leaf.words[TRANSLATION][0])
        for word in english
        if word.role is Role.PRONOUN
        and (verb := word.governor) is not None
        and verb.is_verb
        and verb.position > word.position
        and verb.is_linked
    ]


def _build(
    phrase: Phrase, unit_at: dict[Token, Unit], broken: set[Span], language: Language
) -> list[Node]:
    """The node of a phrase, or its children if it dissolves."""
    children: list[Node] = []
    covered = 0
    for child in phrase.children:
        if isinstance(child, Phrase):
            children += _build(child, unit_at, broken, language)
        elif child.position >= covered:
            unit = unit_at.get(child)
            children.append(_unit_leaf(unit, language) if unit else _lone_leaf(child))
            covered = child.position + (len(unit.english) if unit else 1)
    if (phrase.start, phrase.end) in broken:
        return children
    node = Node(phrase.label, ENGLISH, phrase.head, children)
    for child_node in children:
        child_node.parent = node
        if child_node.side == BOTH:
            node.side = BOTH
    return [node]


def _lone_leaf(word: Token) -> Node:
    word.leaf = Node(word.tag, ENGLISH, word, [], ((word,), ()))
    return word.leaf


def _unit_leaf(unit: Unit, language: Language) -> Node:
    english, translation = unit.english, unit.translation
    head = [word for word in english if word.governor not in english][-1]
    leaf = Node(head.tag, BOTH, head, [], (english, translation))
    for word in (*english, *translation):
        word.leaf = leaf
    if head.upos == "PROPN" and all(word.upos == "PROPN" for word in english):
        _untag_shared_name(unit, language)
    return leaf


def _untag_foreign(words: list[Token], own: Language, other: Language) -> None:
    """A word that is quoted in the other side's script is not in this side's language."""
    if foreign := [word for word in words if word.has_language and not own.can_write(word.form)]:
        is_in_script = any(own.can_write(word.form) for word in words)
        for word in foreign:
            word.has_language = not (is_in_script and other.can_write(word.form))


def _untag_shared_name(unit: Unit, language: Language) -> None:
    """A name that both sides spell alike has no language, unless it has an ending: Trump'ın."""
    names = [word.lower for word in unit.translation]
    if affixes(language):
        names = [name.partition("'")[0] for name in names]
    if [word.lower for word in unit.english] == names:
        for word in (*unit.english, *unit.translation):
            if word.lower in names:
                word.has_language = False


def _start(node: Node) -> int:
    return node.words[TRANSLATION][0].position


def _arrange(node: Node, nodes: list[Node]) -> None:
    """Work out each node's bits, words and two orders."""
    if node.children:
        for child in node.children:
            _arrange(child, nodes)
        english = [child for child in node.children if child.side != TRANSLATION]
        translation = sorted([child for child in node.children if child.side], key=_start)
        shared = [child for child in english if child.side == BOTH]
        node.reordered = _is_reordered(shared)
        if node.reordered and not _is_reordered([x for x in shared if not _is_linked_mark(x)]):
            _unlink_punctuation(node, english, translation, nodes)
            node.reordered = False
        words: tuple[list[Token], list[Token]] = [], []
        for side, order in enumerate((english, translation)):
            for child in order:
                words[side].extend(child.words[side])
        node.words = words
        merged = _merge(english, translation, TRANSLATION)
        node.orders = merged, _merge(translation, english, ENGLISH) if node.reordered else merged
    _number(node, nodes)


def _number(node: Node, nodes: list[Node]) -> None:
    node.bit = 1 << len(nodes)
    node.mask |= node.bit
    nodes.append(node)
    if node.parent:
        node.parent.mask |= node.mask


def _is_linked_mark(node: Node) -> bool:
    head = node.head
    return node.side == BOTH and not node.children and bool(head and head.role is Role.PUNCTUATION)


def _is_reordered(shared: list[Node]) -> bool:
    return len(shared) > 1 and shared != sorted(shared, key=_start)


def _unlink_punctuation(
    node: Node, english: list[Node], translation: list[Node], nodes: list[Node]
) -> None:
    """A comma on the other side of a quote is no difference in word order."""
    for mark in filter(_is_linked_mark, english):
        twin = Node(mark.label, TRANSLATION, None, [], ((), mark.words[TRANSLATION]), parent=node)
        mark.words, mark.side = (mark.words[ENGLISH], ()), ENGLISH
        for word in twin.words[TRANSLATION]:
            word.leaf = twin
        translation[translation.index(mark)] = twin
        node.children.append(twin)
        _number(twin, nodes)


def _merge(order: list[Node], other: list[Node], side: int) -> list[Node]:
    """One side's order, with the children that only the other `side` has beside their hosts."""
    shared = [index for index, child in enumerate(other) if child.side == BOTH]
    if len(shared) == len(other):
        return order
    if not shared:
        return [*order, *other]
    before: dict[Node, list[Node]] = {}
    after: dict[Node, list[Node]] = {}
    for left, right in itertools.pairwise(shared):
        cut = left + 1
        while cut < right and other[cut].words[side][0].leans_left:
            cut += 1
        after[other[left]], before[other[right]] = other[left + 1 : cut], other[cut:right]
    merged = other[: shared[0]]
    for child in order:
        merged += (*before.get(child, ()), child, *after.get(child, ()))
    return merged + other[shared[-1] + 1 :]
