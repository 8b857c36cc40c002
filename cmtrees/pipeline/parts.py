"""Lemmas and features for the words that are cut from a multiword token after parsing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree, Word, multiword_ranges
from cmtrees.core.sentences import Sentence
from cmtrees.core.word_languages import language_misc
from cmtrees.parsers.interface import BaseParser


def with_parts_described(sentences: Sequence[Sentence], parser: BaseParser) -> list[Sentence]:
    """The parser saw "del", so it is asked about "de el", once for all these sentences."""
    asked = list(dict.fromkeys(parts for one in sentences for _, parts in _parts(one)))
    found = dict(zip(asked, parser.annotate(asked), strict=True)) if asked else {}

    def described(one: Sentence) -> Sentence:
        if not (one.dependencies and (cut := list(_parts(one)))):
            return one
        words = list(one.dependencies.words)
        for places, parts in cut:
            for place, new in zip(places, found[parts].tree.words, strict=True):
                # A verb keeps the features that it was given in its sentence.
                feats = new.feats if words[place].feats == "_" else words[place].feats
                words[place] = replace(words[place], lemma=new.lemma, feats=feats)
        return one._replace(dependencies=replace(one.dependencies, words=tuple(words)))

    return list(map(described, sentences))


def _parts(one: Sentence) -> Iterator[tuple[range, DependencyTree]]:
    """Each token that we cut, if the parser gives lemmas, with its words as a sentence."""
    tree = one.dependencies
    if tree and one.raw_text and any(word.lemma != "_" for word in one.words):
        for places, _ in multiword_ranges(tree):
            words = tree.words[places.start : places.stop]
            bare = (Word(w.form, upos=w.upos, misc=language_misc(w.language)) for w in words)
            yield places, DependencyTree(tuple(bare))
