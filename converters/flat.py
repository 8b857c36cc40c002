"""Xia and Palmer's (2001) Algorithm 2: the flattest tree that keeps every head's phrase."""

from cmtrees.converters.lifting import lift_arcs
from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS, MAX_TREE_DEPTH
from cmtrees.core.tagsets import PENN_TO_UPOS, join_label, to_upos
from cmtrees.core.trees import FLAT_PHRASE, ROOT, Tree, escape_word
from cmtrees.core.word_languages import tag_of_language


def flatten(sentence: DependencyTree, *, language_tags: bool = False) -> Tree:
    """A `D` over each word that has dependents, with UPOS tags (`NOUN`, or `NOUN_h`) below.

    Non-projective arcs are lifted. Raises `CmtreesError` if the heads are not one tree.
    """
    return flatten_and_count(sentence, language_tags=language_tags)[0]


def flatten_and_count(sentence: DependencyTree, *, language_tags: bool = False) -> tuple[Tree, int]:
    """The flat tree, and the number of arcs that were lifted to make it."""
    if len(sentence.words) > MAX_SENTENCE_WORDS:
        raise CmtreesError(f"it is longer than the limit of {MAX_SENTENCE_WORDS:,} words")
    if fault := tree_fault(sentence.heads()):
        raise CmtreesError(fault)
    heads = [word.head or 0 for word in sentence.words]
    lifted = lift_arcs(heads)
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word_id, head in enumerate(lifted, 1):
        dependents[head].append(word_id)

    def phrase(head: int, depth: int) -> Tree:
        leaf = _preterminal(sentence.words[head - 1], language_tags)
        if not dependents[head]:
            return leaf
        if depth >= MAX_TREE_DEPTH:
            raise CmtreesError(f"its tree is deeper than the limit of {MAX_TREE_DEPTH} levels")
        members = sorted([head, *dependents[head]])
        parts = [leaf if i == head else phrase(i, depth + 1) for i in members]
        return Tree(FLAT_PHRASE, tuple(parts))

    moved = sum(before != after for before, after in zip(heads, lifted, strict=True))
    return Tree(ROOT, (phrase(dependents[0][0], 1),)), moved


def _preterminal(word: Word, language_tags: bool) -> Tree:
    language = word.language if language_tags else None
    # CoNLL-X files often have Penn tags, in either of their two columns.
    tag = to_upos(word.xpos) if word.upos == "_" else PENN_TO_UPOS.get(word.upos, word.upos)
    tag = escape_word(tag)
    return Tree(join_label(tag, language and tag_of_language(language)), word=word.form)
