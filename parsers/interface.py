"""What every parser offers its callers. Nothing here needs torch."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.languages.language import Language
from cmtrees.parsers.lemmas import Lemmatizer
from cmtrees.parsers.settings import Cycles

AnyTree = TypeVar("AnyTree")


class Parse(NamedTuple, Generic[AnyTree]):
    """A tree, and its probability to the power 1 / words: from 0 to 1 at any length."""

    tree: AnyTree
    confidence: float


class Parser(Protocol[AnyTree]):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[AnyTree]:
        """One tree for each list of words, in order."""


class BaseParser(ABC):
    """The verbs of every parser. Its trees are `DependencyTree`s if it `gives_dependencies`."""

    gives_dependencies = False
    gives_confidence = True
    knows_languages = False
    lemmatizer: Lemmatizer | None = None

    @abstractmethod
    def annotate(
        self, trees: Sequence[DependencyTree], *, cycles: Cycles = "cle", use_upos: bool = True
    ) -> list[Parse[Any]]:
        """A parse of each sentence, in order. The options bear on dependencies alone."""

    def parse(self, sentences: Sequence[Sequence[str]], *, cycles: Cycles = "cle") -> list[Any]:
        """One tree for each list of words, with the words unchanged."""
        return [parse.tree for parse in self.parse_with_confidence(sentences, cycles=cycles)]

    def parse_with_confidence(
        self, sentences: Sequence[Sequence[str]], *, cycles: Cycles = "cle"
    ) -> list[Parse[Any]]:
        check_sentences(sentences)
        bare = [DependencyTree(tuple(map(Word, words))) for words in sentences]
        return self.annotate(bare, cycles=cycles)

    def keep_to(self, *languages: Language) -> None:
        """Give no word or phrase a language but these."""
        raise CmtreesError("this model parses English only. Leave out --pair.")


class OwnParser(BaseParser):
    """Someone else's parser, which has only `parse`."""

    gives_confidence = False

    def __init__(self, parser: Parser[Any]) -> None:
        self._parser = parser

    def annotate(
        self, trees: Sequence[DependencyTree], *, cycles: Cycles = "cle", use_upos: bool = True
    ) -> list[Parse[Any]]:
        sentences = [tree.forms() for tree in trees]
        check_sentences(sentences)
        unknown: Any = None
        return [Parse(tree, unknown) for tree in self._parser.parse(sentences)] if trees else []


def sentence_fault(words: Sequence[str]) -> str | None:
    """Why this sentence cannot be parsed, or None if it can."""
    if isinstance(words, str):
        return "it is a string, not a list of words"
    if not words:
        return "it has no words"
    if len(words) > MAX_SENTENCE_WORDS:
        return f"it has {len(words):,} words, past the limit of {MAX_SENTENCE_WORDS:,}"
    if not all(words):
        return "one of its words is empty"
    return None


def check_sentences(sentences: Sequence[Sequence[str]]) -> None:
    for number, words in enumerate(sentences, 1):
        if fault := sentence_fault(words):
            raise CmtreesError(f"cannot parse sentence {number}: {fault}.")
