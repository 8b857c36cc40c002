"""Xia and Palmer's (2001) Algorithm 2: the flattest tree that keeps every head's phrase."""

from cmtrees.converters.lifting import check_depth, projective
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.tagsets import join_label
from cmtrees.core.trees import FLAT_PHRASE, ROOT, Tree, escape_word
from cmtrees.core.word_languages import tag_of_language


def flatten(sentence: DependencyTree, *, language_tags: bool = False) -> Tree:
    """A `D` over each word that has dependents, with UPOS tags (`NOUN`, or `NOUN_h`) below.

    Non-projective arcs are lifted. Raises `CmtreesError` if the heads are not one tree.
    """
    sentence = projective(sentence)
    dependents, top_down = sentence.dependents(), sentence.top_down()
    built: dict[int, Tree] = {}
    for head in reversed(top_down):
        word = sentence.words[head]
        language = word.language if language_tags else None
        label = join_label(escape_word(word.upos), language and tag_of_language(language))
        built[head] = Tree(label, word=word.form)
        if dependents[head]:
            members = sorted([head, *dependents[head]])
            built[head] = Tree(FLAT_PHRASE, tuple([built[one] for one in members]))
    return check_depth(Tree(ROOT, (built[top_down[0]],)))
