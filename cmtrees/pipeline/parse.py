"""Parsing a stream of sentences into trees, flat trees or dependency trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from cmtrees.converters import flatten
from cmtrees.core.dependencies import KEPT_COMMENT, DependencyTree
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import without_language
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.languages import load_pair
from cmtrees.neural.small_files import Size
from cmtrees.parsers.interface import Parser
from cmtrees.parsers.sentences import InputSentence, Tokenize, find_language, mixed_tokenizer
from cmtrees.parsers.settings import Cycles
from cmtrees.pipeline.models import sized

OutputFormat = Literal["trees", "flat", "conllu"]
FileFormat = Literal[OutputFormat, "tagged", "conll", "jsonl", "table"]
"""The last four hold words and fields too, with whichever tree the model gives."""

# Enough sentences to sort into full batches, and few enough that results flow.
_CHUNK_WORDS = 20_000


class Parsed(NamedTuple):
    """What became of a sentence. It has no `tree` if its line is blank or it has a `fault`."""

    sentence: InputSentence
    tree: Tree | DependencyTree | None = None
    confidence: float | None = None
    fault: InputError | None = None


def default_model(
    output_format: FileFormat | None, *, mixed: bool = False, size: Size | None = None
) -> str:
    kind = "pat" if output_format in ("flat", "conllu", "tagged", "conll") else "span"
    return sized(f"{'mixed' if mixed else 'english'}-{kind}", size)


def choose_tokenizer(*, pair: str | None, language: str | None, tokenized: bool) -> Tokenize | None:
    if pair and language:
        raise CmtreesError("--pair chooses the tokeniser for mixed text. Leave out --language.")
    split = mixed_tokenizer(load_pair(pair)) if pair else find_language(language or "en").tokenize
    return None if tokenized else split


def choose_format(parser: Parser[Any], wanted: FileFormat | None) -> OutputFormat:
    """The wanted kind of tree if the parser can give it, or with none wanted the parser's own."""
    if hasattr(parser, "annotate"):
        if wanted == "trees":
            raise CmtreesError("this model gives dependencies. Choose --format conllu or flat.")
        return "flat" if wanted == "flat" else "conllu"
    if wanted in ("flat", "conllu"):
        raise CmtreesError(
            f"--format {wanted} needs a PaT model, and this one gives trees in the style of its "
            "training. Choose --format trees, or a model from `cmtrees train pat`."
        )
    return "trees"


def parse_sentences(
    parser: Any,
    sentences: Iterable[InputSentence],
    *,
    output_format: OutputFormat | None = None,
    cycles: Cycles = "cle",
    use_upos: bool = True,
    path: PathLike = "-",
) -> Iterator[Parsed]:
    """One result for each sentence, in order. `path` only serves the messages."""
    chosen = choose_format(parser, output_format)
    if cycles != "cle" and chosen != "conllu":
        raise CmtreesError(f"--cycles {cycles} may give no tree, so it needs --format conllu.")
    for chunk in _chunks(sentences):
        contents = [sentence.content for sentence in chunk if sentence.content]
        if chosen != "trees":
            parses = iter(parser.annotate(contents, cycles=cycles, use_upos=use_upos))
        else:
            parses = _parse_words(parser, [content.forms() for content in contents])
        for sentence in chunk:
            if sentence.content is None:
                yield Parsed(sentence, fault=sentence.fault)
                continue
            tree, confidence = next(parses)
            try:
                if chosen == "flat":
                    tree = flatten(tree, language_tags=parser.knows_languages)
                elif chosen == "conllu":
                    tree = _naming_the_kept(tree, sentence.content, use_upos)
            except CmtreesError as error:
                fault = InputError(path, sentence.line, str(error), "Choose --format conllu")
                yield Parsed(sentence, fault=fault)
            else:
                yield Parsed(sentence, tree, confidence)


def without_languages(sentence: InputSentence) -> InputSentence:
    tree = sentence.content
    content = tree and replace(tree, words=tuple(map(without_language, tree.words)))
    return sentence._replace(content=content, languages=())


def _naming_the_kept(tree: DependencyTree, given: DependencyTree, use_upos: bool) -> DependencyTree:
    kept = {
        "upos": use_upos and any(word.upos != "_" for word in given.words),
        "languages": any(word.language for word in given.words),
    }
    opening = f"# {KEPT_COMMENT} = "
    comments = [one for one in tree.comments if not one.startswith(opening)]
    if names := [name for name in kept if kept[name]]:
        comments.append(opening + " ".join(names))
    return replace(tree, comments=tuple(comments))


def _parse_words(parser: Any, sentences: Sequence[Sequence[str]]) -> Iterator[Any]:
    if hasattr(parser, "parse_with_confidence"):
        return iter(parser.parse_with_confidence(sentences))
    return ((tree, None) for tree in parser.parse(sentences))


def _chunks(sentences: Iterable[InputSentence]) -> Iterator[list[InputSentence]]:
    chunk, size = [], 0
    for sentence in sentences:
        chunk.append(sentence)
        size += len(sentence.content.words) if sentence.content else 1
        if size >= _CHUNK_WORDS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def format_parsed(result: Parsed, output_format: OutputFormat) -> str:
    """A missing tree leaves a blank line; in CoNLL-U, `sent_id` keeps the others' places."""
    if isinstance(result.tree, DependencyTree):
        return format_conllu(result.tree)
    if result.tree is None:
        return "" if output_format == "conllu" else "\n"
    return f"{result.tree}\n"
