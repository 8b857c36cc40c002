"""A sheet of sentences for a blind judge, and the marks that come back, kept by sentence id."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cmtrees.core.errors import InputError
from cmtrees.experiments.naturalness import stored_measures
from cmtrees.experiments.recipe import Cell
from cmtrees.experiments.steps import digest
from cmtrees.io.files import read_lines
from cmtrees.io.output import open_output

Marks = dict[str, dict[str, bool]]
"""By a sentence's id, the judge's answer to each question."""

_QUESTIONS = ("grammatical", "would_say")
_ANSWERS = {"1": True, "y": True, "yes": True, "0": False, "n": False, "no": False}


class ToJudge(NamedTuple):
    """The id depends only on the words, so it tells nothing of who wrote them."""

    id: str
    english: str
    translation: str
    sentence: str


def sentences_to_judge(cell: Cell, folder: Path) -> list[ToJudge]:
    """One sentence from each of the first pairs that have one, after those passed over."""
    kind = "people" if cell.sentences == "people" else "mixed"
    found = [one for one in stored_measures(folder)[cell.judged_after :] if one[kind]][
        : cell.judged
    ]
    texts = [(one["english"], one["translation"], one[kind]) for one in found]
    return [ToJudge(digest(three)[:10], *three) for three in texts]


def write_sheet(path: Path, sentences: Iterable[ToJudge]) -> None:
    """In the order of their ids, which shuffles them. Each text is led by a space to stay text."""
    with open_output(path) as stream:
        stream.write("\t".join(("id", *_QUESTIONS, "english", "translation", "sentence")) + "\n")
        for one in sorted(set(sentences)):
            stream.write("\t ".join((f"s{one.id}\t\t", *one[1:])) + "\n")


def read_marks(paths: Iterable[Path]) -> Marks:
    """From the first three columns of filled sheets. A row that is left empty has no marks."""
    marks: Marks = {}
    for path in paths:
        for line, text in read_lines(path):
            cells = text.lower().replace(",", "\t").replace(";", "\t").split("\t")
            name, *answers = [cell.strip(' "') for cell in cells[:3]]
            if name == "id" or not any(answers):
                continue
            if len(answers) < len(_QUESTIONS) or set(answers) - set(_ANSWERS):
                cure = "Write the id, then 1 or 0 for grammatical and for would_say"
                raise InputError(path, line, f"the marks of {name[:20]!r} cannot be read", cure)
            marks[name[1:]] = {q: _ANSWERS[a] for q, a in zip(_QUESTIONS, answers, strict=True)}
    return marks
