"""Parsing the mixed text that is pasted into the page."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_PAGE_SENTENCES
from cmtrees.core.sentences import Sentence
from cmtrees.drawing import dependency_svg, tree_svg
from cmtrees.drawing.figures import dependency_figure, tree_figure
from cmtrees.languages.language import Language
from cmtrees.neural.small_files import Size
from cmtrees.parsers import load_parser
from cmtrees.parsers.interface import BaseParser
from cmtrees.pipeline.parse import OutputFormat, ParseJob
from cmtrees.pipeline.parse_output import format_parsed
from cmtrees.pipeline.sentences import TextInput
from cmtrees.server.fields import Fields, Reply, check_length
from cmtrees.server.hints import likelier_language


class TextParser:
    """The user's own `models` load at once; a shipped one fills in when it is first needed."""

    def __init__(
        self, models: Sequence[str] = (), *, device: str | None = None, size: Size | None = None
    ) -> None:
        self._size = size
        self._shipped = cache(lambda name, pair: load_parser(name, pair=pair, device=device))
        # By whether it gives dependencies.
        self._own: dict[bool, tuple[str, BaseParser]] = {}
        for name in models:
            parser = load_parser(name, device=device)
            if (kind := parser.gives_dependencies) in self._own:
                raise CmtreesError(
                    f"{self._own[kind][0]} and {name} give the same kind of tree. "
                    "Name at most one span parser and one PaT."
                )
            self._own[kind] = name, parser

    def parse(self, fields: Fields, language: Language, pair: str) -> Reply:
        """`pair` is the language as `--pair` takes it."""
        output_format = fields.choice("format", get_args(OutputFormat))
        # The page shows its hint beside the trees.
        text = TextInput(
            pair=pair, input_format="text", split_sentences=True, checks_language=False
        )
        sentences = _read(fields.text("text"), text)
        if (count := sum(bool(one.words or one.fault) for one in sentences)) > MAX_PAGE_SENTENCES:
            raise CmtreesError(
                f"the text has {count:,} sentences, past the page's limit of "
                f"{MAX_PAGE_SENTENCES}. {self.cure_for_much_text(pair, output_format)}"
            )
        model, parser = self._own.get(output_format != "trees", (None, None))
        job = ParseJob(text=text, model=parser, size=self._size, output_format=output_format)
        job, _ = job.settled()
        if model is None:
            model = str(job.model)
            job = replace(job, model=self._shipped(model, pair))
        results = list(job.parse(sentences))
        return {
            "model": Path(model).name or model,
            "likelier": likelier_language([one.tokens for one in sentences], language),
            "sentences": [_shown(one, output_format) for one in results if one.words or one.fault],
            "file": "".join(format_parsed(one, output_format) for one in results),
        }

    def cure_for_much_text(self, pair: str, output_format: OutputFormat) -> str:
        own = self._own.get(output_format != "trees")
        options = ["--pair", pair, *(["--model", own[0]] if own else []), "--format", output_format]
        command = shlex.join(["cmtrees", "parse", "text.txt", *options, "--split-sentences"])
        return f"Paste less, or save it as text.txt and run this in a terminal: `{command}`"


def _read(pasted: str, text: TextInput) -> list[Sentence]:
    # Through a file, so that lines are read and numbered as `cmtrees parse` does it.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "pasted.txt"
        path.write_bytes(pasted.encode())
        sentences = list(text.read(path))
    if not any(one.words or one.fault for one in sentences):
        raise CmtreesError("there is no text to parse. Type or paste some.")
    for one in sentences:
        if one.words:
            check_length(one.tokens, f"line {one.line}")
    return sentences


def _shown(one: Sentence, output_format: OutputFormat) -> Reply:
    if output_format == "conllu" and one.dependencies:
        leaves, svg = dependency_figure(one.dependencies)[0], dependency_svg(one.dependencies)
    elif one.tree:
        leaves, svg = tree_figure(one.tree).leaves, tree_svg(one.tree)
    else:
        return {"line": one.line, "fault": one.fault and one.fault.cause}
    return {
        "line": one.line,
        "tokens": [leaf.word for leaf in leaves],
        "languages": [leaf.language for leaf in leaves],
        "confidence": one.confidence,
        "svg": svg,
    }
