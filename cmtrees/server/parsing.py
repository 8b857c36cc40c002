"""Parsing the mixed text that is pasted into the page."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_PAGE_SENTENCES
from cmtrees.drawing import dependency_svg, tree_svg
from cmtrees.drawing.figures import dependency_figure, tree_figure
from cmtrees.io.entries import Reading
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.neural.small_files import SHIPPED_LANGUAGES, Size
from cmtrees.parsers import Parser, load_parser
from cmtrees.parsers.sentences import InputSentence, mixed_tokenizer, read_sentences
from cmtrees.pipeline.parse import (
    OutputFormat,
    Parsed,
    choose_format,
    default_model,
    format_parsed,
    parse_sentences,
)
from cmtrees.server.fields import Fields, Reply, check_length
from cmtrees.server.hints import likelier_language


class TextParser:
    """The user's own `models` load at once; a shipped one fills in when it is first needed."""

    def __init__(
        self, models: Sequence[str] = (), *, device: str | None = None, size: Size | None = None
    ) -> None:
        self._size = size
        self._device = device
        self._own: dict[str, tuple[str, Parser[Any]]] = {}
        self._shipped: dict[tuple[str, str], Parser[Any]] = {}
        for name in models:
            parser = load_parser(name, device=device)
            if (kind := choose_format(parser, None)) in self._own:
                raise CmtreesError(
                    f"{self._own[kind][0]} and {name} give the same kind of tree. "
                    "Name at most one span parser and one PaT."
                )
            self._own[kind] = name, parser

    def parse(self, fields: Fields, language: Language, pair: str) -> Reply:
        """`pair` is the language as `--pair` takes it."""
        output_format = fields.choice("format", get_args(OutputFormat))
        sentences = _read(fields.text("text"), language)
        if (count := sum(bool(one.content or one.fault) for one in sentences)) > MAX_PAGE_SENTENCES:
            raise CmtreesError(
                f"the text has {count:,} sentences, past the page's limit of "
                f"{MAX_PAGE_SENTENCES}. {self.cure_for_much_text(pair, output_format)}"
            )
        model, parser = self._parser(output_format, language)
        results = list(parse_sentences(parser, sentences, output_format=output_format))
        words = (word for one in sentences if one.content for word in one.content.forms())
        return {
            "model": Path(model).name or model,
            "likelier": likelier_language(words, language),
            "sentences": [_shown(one) for one in results if one.tree or one.fault],
            "file": "".join(format_parsed(one, output_format) for one in results),
        }

    def cure_for_much_text(self, pair: str, output_format: OutputFormat) -> str:
        own = self._own.get(_kind(output_format))
        options = ["--pair", pair, *(["--model", own[0]] if own else []), "--format", output_format]
        command = shlex.join(["cmtrees", "parse", "text.txt", *options, "--split-sentences"])
        return f"Paste less, or save it as text.txt and run this in a terminal: `{command}`"

    def _parser(self, output_format: OutputFormat, language: Language) -> tuple[str, Parser[Any]]:
        if own := self._own.get(_kind(output_format)):
            return own
        if language.code not in SHIPPED_LANGUAGES:
            raise CmtreesError(
                f"the shipped parsers know no {language.name}. Choose another pair under "
                "Languages, or start the page with your own parser: `cmtrees serve --model DIR`"
            )
        name, pair = (
            default_model(output_format, mixed=True, size=self._size),
            f"en-{language.code}",
        )
        if (name, pair) not in self._shipped:
            self._shipped[name, pair] = load_parser(name, pair=pair, device=self._device)
        return name, self._shipped[name, pair]


def _kind(output_format: OutputFormat) -> str:
    return "trees" if output_format == "trees" else "conllu"


def _read(text: str, language: Language) -> list[InputSentence]:
    # Through a file, so that lines are read and numbered as `cmtrees parse` does it.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "pasted.txt"
        path.write_bytes(text.encode())
        reading = Reading(english=load_language("en"), language=language, input_format="text")
        tokenize = mixed_tokenizer(language)
        sentences = list(read_sentences(path, reading, tokenize=tokenize, split=True))
    filled = [one for one in sentences if one.content or one.fault]
    if not filled:
        raise CmtreesError("there is no text to parse. Type or paste some.")
    for one in filled:
        if one.content:
            check_length(one.content.forms(), f"line {one.line}")
    return sentences


def _shown(result: Parsed) -> Reply:
    tree = result.tree
    if tree is None:
        return {"line": result.sentence.line, "fault": result.fault and result.fault.cause}
    if isinstance(tree, DependencyTree):
        leaves, svg = dependency_figure(tree)[0], dependency_svg(tree)
    else:
        leaves, svg = tree_figure(tree).leaves, tree_svg(tree)
    return {
        "line": result.sentence.line,
        "tokens": [leaf.word for leaf in leaves],
        "languages": [leaf.language for leaf in leaves],
        "confidence": result.confidence,
        "svg": svg,
    }
