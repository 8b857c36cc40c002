"""Parsing sentences: the one way for the commands, the Python call and the page."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from cmtrees.converters import flatten
from cmtrees.core.dependencies import KEPT_COMMENT, DependencyTree
from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.sentences import Sentence, languages_in
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import misc_without_language
from cmtrees.languages.multiwords import find_multiwords, with_multiwords
from cmtrees.languages.scripts import possible_language
from cmtrees.neural.small_files import Size
from cmtrees.parsers import Parse, Parser, load_parser
from cmtrees.parsers.folders import model_stamps, shipped_models
from cmtrees.parsers.interface import BaseParser, OwnParser
from cmtrees.parsers.known_languages import shipped_marks, unknown_languages
from cmtrees.parsers.settings import Cycles
from cmtrees.pipeline.models import sized
from cmtrees.pipeline.normalize import with_native_lemmas, with_norms
from cmtrees.pipeline.sentences import TextInput

OutputFormat = Literal["trees", "flat", "conllu"]
FileFormat = Literal[OutputFormat, "tagged", "conll", "jsonl", "table"]
"""The last four hold words and fields too, with whichever tree the model gives."""

_BY_PAT = ("flat", "conllu", "tagged", "conll")
# Enough sentences to sort into full batches, and few enough that results flow.
_CHUNK_WORDS = 20_000


@dataclass(frozen=True, kw_only=True)
class ParseJob:
    """All that decides a parse. A named model is loaded when it is first needed.

    One with no `model` must be `settled` before it parses.
    """

    text: TextInput
    model: PathLike | Parser[Any] | None = None
    size: Size | None = None
    device: str | None = None
    output_format: FileFormat | None = None
    cycles: Cycles = "cle"
    predict_upos: bool = False
    predict_languages: bool = False
    norm: bool = False

    def settled(self) -> "ParseJob":
        """With a shipped model if none is named."""
        kind = "pat" if self.output_format in _BY_PAT else "span"
        if self.model or not self.text.pair:
            return replace(self, model=self.model or sized(f"english-{kind}", self.size))

        def unknown(name: str) -> str:
            return unknown_languages(shipped_marks(name), self.text.languages)

        model = sized(f"mixed-{kind}", self.size)
        if names := unknown(model):
            if not unknown(f"mixed-{kind}"):
                raise CmtreesError(f"the small models know no {names}. Give --models large.")
            raise CmtreesError(
                f"the shipped parsers know no {names}. Name a model that does with --model."
            )
        return replace(self, model=model)

    @cached_property
    def parser(self) -> BaseParser:
        model: Any = self.model
        if isinstance(model, str | os.PathLike):
            model = model if isinstance(model, str) else Path(model)
            return _loaded(model, self.text.pair, self.device, model_stamps(model))
        return model if isinstance(model, BaseParser) else OwnParser(model)

    def tree_format(self) -> OutputFormat:
        """The wanted kind of tree if the parser can give it, or with none wanted its own."""
        wanted, has_arcs = self.output_format, self.parser.gives_dependencies
        if has_arcs and wanted == "trees":
            raise CmtreesError("this model gives dependencies. Choose --format conllu or flat.")
        if not has_arcs and wanted in ("flat", "conllu"):
            raise CmtreesError(
                f"--format {wanted} needs a PaT model, and this one gives trees in the style of "
                "its training. Choose --format trees, or a model from `cmtrees train pat`."
            )
        chosen: OutputFormat = "flat" if wanted == "flat" else "conllu" if has_arcs else "trees"
        if self.cycles != "cle" and chosen != "conllu":
            raise CmtreesError(
                f"--cycles {self.cycles} may give no tree, so it needs --format conllu."
            )
        return chosen

    def parse(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """The sentences of `text` in order, with their trees. One without words stays as it is."""
        self.tree_format()
        for chunk in chunks(map(self._given, sentences)):
            trees = [one.dependencies for one in chunk if one.dependencies]
            parses = iter(
                self.parser.annotate(trees, cycles=self.cycles, use_upos=not self.predict_upos)
            )
            parsed = [self._parsed(one, next(parses)) if one.words else one for one in chunk]
            yield from self._with_parts_parsed(parsed)

    def _with_parts_parsed(self, sentences: list[Sentence]) -> list[Sentence]:
        """The parser saw "del", so a sentence that now has "de el" is parsed again."""
        cut = {
            number: one.dependencies
            for number, one in enumerate(sentences)
            if one.dependencies and len(one.dependencies.words) > len(one.words)
            if self.output_format not in ("flat", "tagged", "conll")
        }
        parses = self.parser.annotate(list(cut.values()), cycles=self.cycles, use_upos=False)
        for number, parse in zip(cut, parses, strict=True):
            sure = f"{parse.confidence:.4f}" if self.parser.gives_confidence else ""
            tree = self._lemmatized(parse.tree).with_comment("confidence", sure)
            sentences[number] = sentences[number]._replace(
                dependencies=tree, confidence=parse.confidence
            )
        return sentences

    def _lemmatized(self, tree: DependencyTree, kept: Collection[int] = ()) -> DependencyTree:
        if lemmatizer := self.parser.lemmatizer:
            for language in self.text.languages:
                tree = with_native_lemmas(tree, language, lemmatizer, kept)
        return tree

    def _given(self, sentence: Sentence) -> Sentence:
        if not (self.predict_languages and sentence.dependencies):
            return sentence
        words = tuple(replace(w, misc=misc_without_language(w.misc)) for w in sentence.words)
        tree = replace(sentence.dependencies, words=words)
        return sentence._replace(words=words, labels=(), dependencies=tree)

    def _parsed(self, given: Sentence, parse: Parse[Any]) -> Sentence:
        languages = given.languages if given.labels else languages_in(parse.tree)
        if not (self.text.pair or any(languages)):
            own = self.text.languages
            languages = tuple(possible_language(w, own[0].code, own) for w in given.tokens)
        one = given._replace(languages=languages, confidence=parse.confidence)
        if isinstance(parse.tree, Tree):
            return one._replace(tree=parse.tree, dependencies=None)
        kept = {n for n, w in enumerate(given.words) if w.lemma != "_" and not self.predict_upos}
        arcs = self._lemmatized(self._commented(parse, given), kept)
        arcs = with_norms(arcs, self.text.languages) if self.norm else arcs
        one = one._replace(words=arcs.words, dependencies=self._split(arcs, one))
        has_tags = self.parser.knows_languages or self.output_format != "flat"
        try:
            return one._replace(tree=flatten(arcs, language_tags=has_tags))
        except CmtreesError as error:
            if self.output_format != "flat":
                return one
            fault = one.error(str(error), "Choose --format conllu")
            return given._replace(words=(), dependencies=None, fault=fault)

    def _commented(self, parse: Parse[DependencyTree], given: Sentence) -> DependencyTree:
        """Saying what was kept and how sure the rest is, in the place of an earlier parse's."""
        kept = {
            "upos": not self.predict_upos and any(word.upos != "_" for word in given.words),
            "lemmas": not self.predict_upos and any(word.lemma != "_" for word in given.words),
            "features": not self.predict_upos and any(word.feats != "_" for word in given.words),
            "languages": any(word.language for word in given.words),
        }
        tree = parse.tree.with_comment(KEPT_COMMENT, " ".join(name for name in kept if kept[name]))
        sure = f"{parse.confidence:.4f}" if self.parser.gives_confidence else ""
        return tree.with_comment("confidence", sure)

    def _split(self, tree: DependencyTree, sentence: Sentence) -> DependencyTree:
        """With UD's words for the multiword tokens of raw text. Given tokens stay as they are."""
        if not sentence.raw_text:
            return tree
        languages = self.text.languages
        found = (one for own in languages for one in find_multiwords(tree, sentence.languages, own))
        return with_multiwords(tree, sorted(found))


def has_known_language(model: object, pair: str | None, language: str | None) -> bool:
    """A user's own model may be of any language, unless they name it."""
    return bool(pair or language) or not model or model in list(shipped_models())


@lru_cache(maxsize=2)
def _loaded(model: str | Path, pair: str | None, device: str | None, stamps: object) -> BaseParser:
    return load_parser(model, pair=pair, device=device)


def chunks(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """Those that a model sees together. A parse depends on nothing outside its chunk."""
    chunk, size = [], 0
    for sentence in sentences:
        chunk.append(sentence)
        size += len(sentence.words) or 1
        if size >= _CHUNK_WORDS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
