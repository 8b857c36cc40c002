"""Which languages a model knows, by its own vocabularies. Nothing here needs torch."""

import json
from collections.abc import Iterable, Mapping, Sequence

from cmtrees.core.tagsets import split_label
from cmtrees.languages.language import Language
from cmtrees.parsers.folders import DESCRIPTION_FILE, model_folder

Marks = dict[str, list[set[str]]]
"""For each item of the vocabularies that can tell a language, the codes or tags in it."""


def language_marks(vocabularies: Mapping[str, Sequence[str]]) -> Marks:
    marks = {"languages": [{code} - {""} for code in vocabularies.get("languages", ())]}
    for name in ("tags", "labels"):
        chains = (map(split_label, item.split()) for item in vocabularies.get(name, ()))
        marks[name] = [{tag for _, tag in chain if tag} for chain in chains]
    return marks


def shipped_marks(name: str) -> Marks:
    description = json.loads((model_folder(name) / DESCRIPTION_FILE).read_bytes())
    return language_marks(description["vocabularies"])


def unknown_languages(marks: Marks, languages: Iterable[Language]) -> str:
    """Their names, or "". A treebank may leave English unmarked, so that is never among them."""
    known = {"en"}.union(*(own for some in marks.values() for own in some))
    return " or ".join(one.name for one in languages if not known & {one.code, one.tag})
