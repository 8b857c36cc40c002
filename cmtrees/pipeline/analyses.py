"""A translation's own analysis: the input's, or else a parser's."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from cmtrees.converters import label_phrases
from cmtrees.core.dependencies import DependencyTree, has_heads, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair
from cmtrees.core.word_languages import language_misc
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import find_multiwords
from cmtrees.pipeline.models import PROJECTION, Models, bare
from cmtrees.pipeline.normalize import with_native_lemmas


def with_analyses(
    pairs: Sequence[SentencePair], language: Language, models: Models, in_use: Iterable[str]
) -> list[SentencePair]:
    """`in_use` has the roles of the other models that these pairs need."""
    if models.translation_parser == PROJECTION:
        return [_with_analysis(pair, None) for pair in pairs]
    trees = [pair.translation_dependencies for pair in pairs]
    headless = [n for n, tree in enumerate(trees) if not has_heads(tree)]
    models = models.for_translation(language, in_use if headless else ())
    if models.translation_parser != PROJECTION:
        given = [trees[n] or bare(pairs[n].translation) for n in headless]
        for n, tree in zip(headless, parsed(given, language, models), strict=True):
            trees[n] = tree
    return list(map(_with_analysis, pairs, trees))


def parsed(
    sentences: Sequence[DependencyTree], language: Language, models: Models
) -> list[DependencyTree]:
    """By the `translation_parser`. The user has said what language they are in."""
    trees = models.complete("translation_parser", [_named(one, language) for one in sentences])
    if not (lemmatizer := trees and models.lemmatizer("translation_parser")):
        return trees
    for number, (given, tree) in enumerate(zip(sentences, trees, strict=True)):
        kept = {place for place, word in enumerate(given.words) if word.lemma != "_"}
        words = list(with_native_lemmas(tree, language, lemmatizer, kept).words)
        for one in find_multiwords(tree, [word.language for word in words], language):
            if one.relations and one.start not in kept:
                # The lemma of "verlo" is that of its verb.
                lemma = lemmatizer.lemma(one.words[0], words[one.start].upos, language.code)
                words[one.start] = replace(words[one.start], lemma=lemma)
        trees[number] = replace(tree, words=tuple(words))
    return trees


def _named(tree: DependencyTree, language: Language) -> DependencyTree:
    own = language_misc(language.code)
    words = (
        replace(word, misc=f"{own}|{word.misc}".removesuffix("|_"))
        if language.is_in_script(word.form) and word.misc_value("Lang") is None
        else word
        for word in tree.words
    )
    return replace(tree, words=tuple(words))


def _with_analysis(pair: SentencePair, tree: DependencyTree | None) -> SentencePair:
    if tree is pair.translation_dependencies and (tree is None or pair.translation_tree):
        return pair
    if tree and tree.forms() != tuple(pair.translation):
        raise CmtreesError(
            f"pair {pair.line}: the translation's tokens differ from its dependency tree's words. "
            "Take the tokens from the tree."
        )
    tree, phrases = None if tree is None or tree_fault(tree.heads()) else tree, None
    # A tree past the limit of depth still gives its words their arcs.
    with suppress(CmtreesError):
        phrases = label_phrases(tree) if tree else None
    return replace(pair, translation_dependencies=tree, translation_tree=phrases)
