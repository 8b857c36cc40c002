"""`cmtrees train span` and `cmtrees train pat`.

An option that is named after a field of the settings needs no other code: see `_with_options`.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import typer

from cmtrees.cli import options
from cmtrees.cli import train_options as own
from cmtrees.cli.console import console
from cmtrees.core.errors import CmtreesError
from cmtrees.parsers.settings import (
    PAT_PRESETS,
    Inputs,
    PatSettings,
    SpanSettings,
    Training,
    ablate,
)

train = typer.Typer(no_args_is_help=True, help="Train a parser.")

Settings = TypeVar("Settings", Inputs, SpanSettings, PatSettings, Training)


@train.command()
def span(
    context: typer.Context,
    trees: own.Trees,
    dev: own.Dev,
    output: own.Output,
    encoder: own.SpanEncoder = None,
    revision: own.Revision = None,
    encoder_layers: own.EncoderLayers = None,
    tuning: own.Tune = None,
    adapter_rank: own.AdapterRank = None,
    attention_layers: own.AttentionLayers = None,
    epochs: own.Epochs = None,
    max_minutes: own.MaxMinutes = None,
    max_steps: own.MaxSteps = None,
    patience: own.Patience = None,
    checks_per_epoch: own.Checks = None,
    batch_words: own.BatchWords = None,
    learning_rate: own.Rate = None,
    encoder_learning_rate: own.EncoderRate = None,
    precision: own.Precise = "fp32",
    bits: own.Bits = "16",
    seed: own.Seed = 0,
    device: options.Device = None,
    resume: own.Resume = False,
    overwrite: own.Overwrite = False,
) -> None:
    """Train the span parser on constituency trees with any labels."""
    from cmtrees.parsers.treebanks import training_trees

    if not encoder and (revision or encoder_layers or tuning or adapter_rank):
        raise CmtreesError("an option for the encoder is given, but no encoder. Add --encoder.")
    inputs = _with_options(Inputs() if encoder else SpanSettings().inputs, context)
    settings = _with_options(SpanSettings(inputs=inputs), context)
    training = _with_options(Training(), context)
    treebanks = [training_trees(path, console.print) for path in (trees, dev)]
    from cmtrees.parsers.span_training import train_span

    _run(train_span, treebanks, output, settings, training, context, measure="F1")


@train.command()
def pat(
    context: typer.Context,
    trees: own.Dependencies,
    dev: own.Dev,
    output: own.Output,
    preset: own.PatPreset = "published",
    language: own.PatLanguage = None,
    encoder: own.PatEncoder = None,
    revision: own.Revision = None,
    encoder_layers: own.EncoderLayers = None,
    tuning: own.Tune = None,
    adapter_rank: own.AdapterRank = None,
    without: own.Without = None,
    compare_heads: own.CompareHeads = False,
    hide_upos: own.HideUpos = None,
    epochs: own.Epochs = None,
    max_minutes: own.MaxMinutes = None,
    max_steps: own.MaxSteps = None,
    patience: own.Patience = None,
    checks_per_epoch: own.Checks = None,
    batch_words: own.BatchWords = None,
    learning_rate: own.Rate = None,
    encoder_learning_rate: own.EncoderRate = None,
    precision: own.Precise = "fp32",
    bits: own.Bits = "16",
    seed: own.Seed = 0,
    device: options.Device = None,
    resume: own.Resume = False,
    overwrite: own.Overwrite = False,
) -> None:
    """Train PaT, which parses dependencies by tagging each word with its head's offset."""
    from cmtrees.parsers.treebanks import training_dependencies

    settings, training = PAT_PRESETS[preset]
    settings, training = _with_options(settings, context), _with_options(training, context)
    inputs = _with_options(settings.inputs, context)
    if not encoder and (language or "").lower() in ("en", "eng", "english"):
        inputs = replace(inputs, encoder="google-bert/bert-base-uncased")
    settings = replace(settings, inputs=inputs, head_size=256 if compare_heads else 0)
    settings = ablate(settings, without or ())
    treebanks = [training_dependencies(path, console.print) for path in (trees, dev)]
    from cmtrees.parsers.pat_training import train_pat

    _run(train_pat, treebanks, output, settings, training, context, measure="UAS")


def _with_options(settings: Settings, context: typer.Context) -> Settings:
    """The same settings, but for the fields that an option of the same name gives."""
    given: dict[str, Any] = context.params | {"bits": int(context.params["bits"])}
    names = [field.name for field in fields(settings) if given.get(field.name) not in (None, "")]
    return replace(settings, **{name: given[name] for name in names})


def _run(
    train_model: Callable[..., float],
    treebanks: list[Any],
    folder: Path,
    settings: SpanSettings | PatSettings,
    training: Training,
    context: typer.Context,
    *,
    measure: str,
) -> None:
    from cmtrees.parsers.progress import is_first_process

    flags = {name: context.params[name] for name in ("device", "resume", "overwrite")}
    score = train_model(
        *treebanks, folder, settings=settings, training=training, report=console.print, **flags
    )
    if is_first_process():
        console.print(f"The model in {folder} has a dev {measure} of {score:.2f}.")
