"""A translation's own analysis: the input's, or else a parser's."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace

from cmtrees.converters import label_phrases
from cmtrees.core.dependencies import DependencyTree, has_heads, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair
from cmtrees.core.word_languages import language_misc
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import find_multiwords, with_multiwords
from cmtrees.pipeline.models import PROJECTION, Models, bare
from cmtrees.pipeline.normalize import with_native_lemmas


def with_analyses(
    pairs: Sequence[SentencePair],
    language: Language,
    models: Models,
    in_use: Sequence[Set[str]] = (),
) -> list[SentencePair]:
    """Unless a parser is named, it reads only the pairs for which other models are `in_use`."""
    if models.translation_parser == PROJECTION:
        return [_with_analysis(pair, None) for pair in pairs]
    pairs, is_named = list(pairs), models.translation_parser is not None
    trees = [pair.translation_dependencies for pair in pairs]
    wanted = [n for n, tree in enumerate(trees) if not has_heads(tree) and (is_named or in_use[n])]
    if wanted and (models := models.for_translation(language)).translation_parser != PROJECTION:
        given = [trees[n] or bare(pairs[n].translation) for n in wanted]
        for n, tree in zip(wanted, parsed(given, language, models), strict=True):
            # Formats without dependencies load no parser for it, and all have the same sentences.
            arcs_only = not is_named and in_use[n] == {"dependency_parser"}
            trees[n], pairs[n] = tree, replace(pairs[n], arcs_only=arcs_only)
    return list(map(_with_analysis, pairs, trees))


def parsed(
    sentences: Sequence[DependencyTree], language: Language, models: Models
) -> list[DependencyTree]:
    """By the `translation_parser`. The user has said what language they are in."""
    trees = models.complete("translation_parser", [_named(one, language) for one in sentences])
    if not (lemmatizer := trees and models.lemmatizer("translation_parser")):
        return trees
    verbs = {}
    for number, (given, tree) in enumerate(zip(sentences, trees, strict=True)):
        kept = {place for place, word in enumerate(given.words) if word.lemma != "_"}
        trees[number] = with_native_lemmas(tree, language, lemmatizer, kept)
        found = find_multiwords(tree, [word.language for word in tree.words], language)
        if found := [one for one in found if one.relations and one.start not in kept]:
            verbs[number] = found
    # The lemma and features of "verlo" are those that "ver" has in "ver lo".
    split = [_named(bare(with_multiwords(trees[n], verbs[n]).forms()), language) for n in verbs]
    for number, again in zip(verbs, models.complete("translation_parser", split), strict=True):
        words, added = list(trees[number].words), 0
        for one in verbs[number]:
            verb = again.words[one.start + added]
            words[one.start] = replace(words[one.start], lemma=verb.lemma, feats=verb.feats)
            added += len(one.relations)
        trees[number] = replace(trees[number], words=tuple(words))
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
        phrases = label_phrases(tree) if tree and not pair.arcs_only else None
    return replace(pair, translation_dependencies=tree, translation_tree=phrases)
