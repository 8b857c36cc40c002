"""A parser's settings as flat keys, the form that a recipe and `train --config` share."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.validation import TomlFile, check_keys, convert_fields, field_names
from cmtrees.parsers.folders import DESCRIPTION_FILE, model_folder, shipped_models
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training

Shape = TypeVar("Shape", SpanSettings, PatSettings)
SHAPES: dict[str, Any] = {"span": SpanSettings, "pat": PatSettings}


def read_settings(description: Mapping[str, Any]) -> Any:
    shape, settings = SHAPES[description["kind"]], description["settings"]
    return shape(**settings | {"inputs": Inputs(**settings["inputs"])})


def saved_settings(name: PathLike) -> Any:
    """Those of a shipped model or a folder, without loading torch."""
    path = model_folder(name) / DESCRIPTION_FILE
    try:
        return read_settings(json.loads(path.read_bytes()))
    except (OSError, KeyError, TypeError, ValueError):
        cure = f"Name a folder that `train` wrote, or one of {', '.join(shipped_models())}"
        raise InputError(name, None, "it is no model that this release can read", cure) from None


def passed_on(earlier: SpanSettings | PatSettings, shape: type[Shape]) -> Shape:
    """The settings of a parser that starts from another. The other kind gives only its encoder."""
    if isinstance(earlier, shape):
        return earlier
    if not earlier.inputs.encoder:
        raise CmtreesError(
            "the earlier model is of the other kind, and has no encoder. Name another."
        )
    return shape(inputs=replace(earlier.inputs, word_size=0, upos_size=0, character_filters=0))


def configured(
    settings: Shape, training: Training, values: Mapping[str, Any], others: tuple[str, ...] = ()
) -> tuple[Shape, Training]:
    """The same settings but for `values`, in which only the keys `others` may be unknown."""
    kinds: tuple[type, ...] = Inputs, type(settings), Training
    check_keys(
        values, [*others, *(n for kind in kinds for n in field_names(kind) if n != "inputs")]
    )

    def changed(section: Any) -> Any:
        own = {name: values[name] for name in field_names(section) if name in values}
        return replace(section, **convert_fields(own, type(section)))

    inputs = settings.inputs
    if values.get("encoder", inputs.encoder) != inputs.encoder:
        # A span parser's word embeddings stand in for an encoder, and a revision is its own.
        is_span = isinstance(settings, SpanSettings) and not inputs.encoder
        inputs = replace(inputs, revision=None, word_size=0 if is_span else inputs.word_size)
    return replace(changed(settings), inputs=changed(inputs)), changed(training)


def with_config(settings: Shape, training: Training, name: str) -> tuple[Shape, Training]:
    """`name` is a TOML file of flat keys, or a model, which gives its shape and no weights."""
    if model_folder(name).is_dir():
        return passed_on(saved_settings(name), type(settings)), training
    file = TomlFile(name)
    with file.blamed():
        return configured(settings, training, file.settings)
