"""Parsing the mixed text that is pasted into the page."""

import shlex
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast, get_args

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_PAGE_SENTENCES
from cmtrees.core.sentences import Sentence
from cmtrees.core.validation import convert
from cmtrees.drawing.figures import Palette, dependency_figure, pair_palette, tree_figure
from cmtrees.drawing.svg_arcs import dependency_picture
from cmtrees.drawing.svg_trees import tree_picture
from cmtrees.languages.language import Language
from cmtrees.neural.small_files import Size
from cmtrees.parsers import load_parser
from cmtrees.parsers.folders import model_folder
from cmtrees.parsers.known_languages import Marks, shipped_marks, unknown_languages
from cmtrees.pipeline.models import sized
from cmtrees.pipeline.parse import OutputFormat, ParseJob
from cmtrees.pipeline.parse_output import format_parsed
from cmtrees.pipeline.sentences import TextInput
from cmtrees.pipeline.text_language import likelier_language
from cmtrees.server.fields import Fields, Reply, check_length

# Below this, the parser itself takes a word's head or relation to be more likely wrong than right.
_DOUBTFUL = 0.5


class TextParser:
    """The user's own `models` load at once; a shipped one fills in when it is first needed."""

    def __init__(
        self, models: Sequence[str] = (), *, device: str | None = None, size: Size | None = None
    ) -> None:
        self._load = lru_cache(4)(lambda name, pair: load_parser(name, pair=pair, device=device))
        # By whether it gives dependencies.
        own: dict[bool, str] = {}
        for name in models:
            if (kind := self._load(name, None).gives_dependencies) in own:
                raise CmtreesError(
                    f"{own[kind]} and {name} give the same kind of tree. "
                    "Name at most one span parser and one PaT."
                )
            own[kind] = name
        self._own, self._size, self._device = own, size, device
        self._names = {True: sized("mixed-pat", size), False: sized("mixed-span", size)} | own
        self._marks = {kind: _marks(name) for kind, name in self._names.items()}

    def formats(self, languages: Sequence[Language]) -> list[OutputFormat]:
        """Those whose parser knows the languages. One that tells none apart takes any text."""
        return [
            one
            for one in get_args(OutputFormat)
            if not ((marks := self._marks[one != "trees"]) and unknown_languages(marks, languages))
        ]

    def parse(self, fields: Fields, pair: str) -> Reply:
        """`pair` is as `--pair` takes it."""
        output_format = convert(fields.format, cast(Any, OutputFormat))
        # The page shows its hint beside the trees.
        text = TextInput(
            pair=pair, input_format="text", split_sentences=True, checks_language=False
        )
        sentences = _read(fields.text, text)
        if (count := sum(bool(one.words or one.fault) for one in sentences)) > MAX_PAGE_SENTENCES:
            raise CmtreesError(
                f"the text has {count:,} sentences, past the page's limit of "
                f"{MAX_PAGE_SENTENCES}. {self.cure_for_much_text(pair, output_format)}"
            )
        kind = output_format != "trees"
        parser = self._load(self._names[kind], pair if self._marks[kind] else None)
        job = ParseJob(text=text, model=parser, output_format=output_format)
        results = list(job.parse(sentences))
        first, second = text.languages
        shown = [one for one in results if one.words or one.fault]
        hint = likelier_language([one.tokens for one in sentences], second)
        return {
            "model": Path(self._names[kind]).name or self._names[kind],
            "likelier": hint if first.code == "en" else None,
            "sentences": [
                _shown(one, output_format, pair_palette(first.code, second.code)) for one in shown
            ],
            "file": "".join(format_parsed(one, output_format) for one in results),
        }

    def cure_for_much_text(self, pair: str, output_format: str) -> str:
        own = self._own.get(output_format != "trees")
        options = {
            "--pair": pair,
            "--model": own,
            "--models": None if own else self._size,
            "--device": self._device,
            "--format": output_format,
        }
        given = [word for option in options.items() if option[1] for word in option]
        command = shlex.join(
            map(str, ["cmtrees", "parse", "text.txt", *given, "--split-sentences"])
        )
        return f"Paste less, or save it as text.txt and run this in a terminal: `{command}`"


def _marks(name: str) -> Marks:
    marks = shipped_marks(name) if model_folder(name).is_dir() else {}
    return marks if any(map(any, marks.values())) else {}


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


def _shown(one: Sentence, output_format: OutputFormat, palette: Palette) -> Reply:
    arcs = one.dependencies if output_format == "conllu" else None
    # A tree has the tokens as they were typed, and CoNLL-U the words of those such as "del".
    words = arcs.words if arcs else one.words if one.dependencies else ()
    doubtful = [n for n, w in enumerate(words) if float(w.misc_value("Conf") or 1) < _DOUBTFUL]
    if arcs:
        figure = dependency_figure(arcs, palette)
        leaves, picture = figure[0], dependency_picture(figure, marked_arcs=doubtful)
    elif one.tree:
        drawn = tree_figure(one.tree, palette)
        leaves, picture = drawn.leaves, tree_picture(drawn)
    else:
        return {"line": one.line, "fault": one.fault and one.fault.cause}
    return {
        "line": one.line,
        "tokens": [leaf.word for leaf in leaves],
        "languages": [leaf.language for leaf in leaves],
        "confidence": one.confidence,
        "doubtful": doubtful,
        "words": [[w.form, w.lemma, w.upos, w.feats, w.misc_value("Conf") or "_"] for w in words],
        "svg": picture.svg(),
    }
