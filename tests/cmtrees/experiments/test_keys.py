"""`experiment keys --show` is the only list of a recipe's keys, so it must have them all."""

import re
from dataclasses import replace
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from cmtrees.core.validation import TomlFile
from cmtrees.experiments import checking, load_recipes, recipe
from cmtrees.experiments.loading import recipe_path
from cmtrees.parsers import settings

PARSER = (checking._ParserHead, settings.Inputs, settings.Training)
# Where each kind of section stands. A star is any name or place.
KINDS = {
    "": [checking._Top],
    "data.*": [recipe.Data],
    "blends.*": [recipe.Blend],
    "blends.*.edits": [recipe.Edits],
    "blends.*.sources.*": [recipe.Ingredient],
    "parsers.*": [*PARSER, settings.PatSettings, settings.SpanSettings],
    "student": [recipe.StudentSetup],
    "student.sources.*": [recipe.Schooling],
    "preference.*": [recipe.PreferenceSetup],
    "tables.*": [checking._TableHead, recipe.Cell],
    "tables.*.columns.*": [checking._ColumnHead],
    "tables.*.rows.*": [checking._RowHead],
}
# A recipe takes neither: the inputs' keys stand among the parser's, and seeds come from `repeats`.
NOT_KEYS = {"inputs", "seed"}
FILE = TomlFile(recipe_path("keys"))
LINES = recipe_path("keys").read_text("utf-8").split("\n")


def sections(pattern, value=FILE.settings, above=()):
    first, _, rest = pattern.partition(".")
    if not first:
        yield above, value
        return
    named = dict(enumerate(value)) if isinstance(value, list) else value
    for name in (name for name in named if first in ("*", name)):
        yield from sections(rest, named[name], (*above, name))


def comment_on(key, pattern):
    """The comments straight above the key, wherever a section of this kind has it."""
    found = []
    for above in (above for above, section in sections(pattern) if key in section):
        number = FILE._line_of((*above, key)) - 2
        while LINES[number].startswith("#"):
            found.append(LINES[number])
            number -= 1
    return " ".join(found)


def choices(kind):
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [choice for part in get_args(kind) for choice in choices(part)]


@pytest.mark.parametrize("pattern", KINDS)
def test_every_key_is_shown_under_a_comment_that_names_its_choices(pattern):
    hints = {key: hint for kind in KINDS[pattern] for key, hint in get_type_hints(kind).items()}
    for key in hints.keys() - NOT_KEYS:
        inner = f"{pattern}.{key}".lstrip(".")
        if inner == "models":
            assert all(comment_on(role, inner) for role in choices(hints[key]))
        elif not KINDS.keys() & {inner, f"{inner}.*"}:
            comment = comment_on(key, pattern) or comment_on(key, f"{pattern}.columns.*")
            assert comment, inner
            for choice in choices(hints[key]):
                assert re.search(rf"(?<![\w-]){re.escape(choice)}(?![\w-])", comment), choice


def test_the_example_of_pat_has_the_published_values():
    shown = load_recipes(["keys"])[0].parsers["tagger"]
    published, training = settings.PAT_PRESETS["published"]
    unset = {"max_minutes": None, "max_steps": None, "encoder_learning_rate": None}
    inputs = replace(shown.settings.inputs, revision=None, encoder_layers=None)
    assert replace(shown.settings, inputs=inputs) == published
    assert replace(shown.training, **unset) == training
