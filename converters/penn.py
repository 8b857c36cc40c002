"""Labelled trees in the style of the Penn Treebank, and of `generate`."""

from collections.abc import Iterable
from functools import cache

from cmtrees.converters.analysis import Analysis
from cmtrees.converters.clauses import Clause
from cmtrees.converters.language_tags import Tagger
from cmtrees.converters.lifting import check_depth
from cmtrees.converters.nominals import Nominal
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.trees import ROOT, Tree
from cmtrees.languages import built_in_languages
from cmtrees.languages.word_order import WordOrder, word_orders


def label_phrases(
    sentence: DependencyTree, *, language_tags: bool = False, languages: Iterable[str] = ()
) -> Tree:
    """Penn-style phrases (S, NP, VP, PP and so on) and Penn tags, for a UD tree of any language.

    With `language_tags`, a phrase is tagged where its order is that of only one of the
    sentence's languages and `languages`, which are codes such as `("en", "hi")`. Non-projective
    arcs are lifted. Raises `CmtreesError` if the heads are not one tree.
    """
    words, orders = Analysis(sentence), None
    if language_tags:
        codes = {*languages, *(word.language for word in sentence.words)}
        orders = {code: order for code, order in _built_in_orders().items() if code in codes}
    tagger = Tagger(words, orders)
    built: dict[int, Tree] = {}
    for word in words.bottom_up():
        phrase = (Clause if words.is_clause(word) else Nominal)(word, words, built, tagger)
        built[word] = _finished(phrase)
    return check_depth(Tree(ROOT, (built[word],)))


def _finished(phrase: Nominal) -> Tree:
    """What stands in parentheses is wrapped in PRN, and a false start in EDITED."""
    is_aside = phrase.words.is_in_parentheses(phrase.head)
    brackets = [[side.pop()] if is_aside else [] for side in phrase.sides]
    if phrase.waiting() or not is_aside:
        phrase.grow()
    if is_aside or phrase.role == "reparandum":
        phrase.sides = brackets[0], brackets[1]
        phrase.open("PRN" if is_aside else "EDITED")
        phrase.take()
    phrase.open("")
    return phrase.nodes[0]


@cache
def _built_in_orders() -> dict[str, WordOrder]:
    return word_orders(built_in_languages())
