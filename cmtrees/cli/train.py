"""`cmtrees train span` and `cmtrees train pat`.

An option that is named after a field of the settings needs no other code: see `_chosen`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from cmtrees.cli import options
from cmtrees.cli import train_options as own
from cmtrees.cli.console import console
from cmtrees.core.errors import CmtreesError
from cmtrees.neural.process import keep_kernels_for_training
from cmtrees.parsers.configs import Shape, configured, passed_on, saved_settings, with_config
from cmtrees.parsers.folders import model_folder
from cmtrees.parsers.settings import PAT_PRESETS, PatSettings, SpanSettings, Training, ablate

train = typer.Typer(
    no_args_is_help=True, help="Train a parser.", callback=keep_kernels_for_training
)


@train.command()
def span(
    context: typer.Context,
    trees: own.Trees,
    dev: own.Dev,
    output: own.Output,
    start_from: own.StartFrom = None,
    config: own.Config = None,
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
    precision: own.Precise = None,
    bits: own.Bits = None,
    seed: own.Seed = None,
    device: options.Device = None,
    resume: own.Resume = False,
    overwrite: own.Overwrite = False,
) -> None:
    """Train the span parser on constituency trees with any labels."""
    from cmtrees.parsers.treebanks import training_trees

    settings, training = _chosen(SpanSettings(), Training(), context.params)
    if not settings.inputs.encoder and (revision or encoder_layers or tuning or adapter_rank):
        raise CmtreesError("an option for the encoder is given, but no encoder. Add --encoder.")
    treebanks = [training_trees(path, console.print) for path in (trees, dev)]
    from cmtrees.parsers.span_training import train_span

    _run(train_span, treebanks, output, settings, training, context, measure="F1")


@train.command()
def pat(
    context: typer.Context,
    trees: own.Dependencies,
    dev: own.Dev,
    output: own.Output,
    start_from: own.StartFrom = None,
    config: own.Config = None,
    preset: own.PatPreset = None,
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
    precision: own.Precise = None,
    bits: own.Bits = None,
    seed: own.Seed = None,
    device: options.Device = None,
    resume: own.Resume = False,
    overwrite: own.Overwrite = False,
) -> None:
    """Train PaT, which parses dependencies by tagging each word with its head's offset."""
    from cmtrees.parsers.treebanks import training_dependencies

    settings, training = PAT_PRESETS[preset or "published"]
    if not preset and (start_from or (config and model_folder(config).is_dir())):
        training = Training()
    if (language or "").lower() in ("en", "eng", "english"):
        settings, _ = configured(settings, training, {"encoder": "google-bert/bert-base-uncased"})
    given = context.params | ({"head_size": 256} if compare_heads else {})
    settings, training = _chosen(settings, training, given)
    settings = ablate(settings, without or ())
    treebanks = [training_dependencies(path, console.print) for path in (trees, dev)]
    from cmtrees.parsers.pat_training import train_pat

    measure = "LAS" if start_from else "UAS"
    _run(train_pat, treebanks, output, settings, training, context, measure=measure)


def _chosen(settings: Shape, training: Training, params: dict[str, Any]) -> tuple[Shape, Training]:
    """Each overrules the last: these settings, the earlier model's, the config, the options."""
    if params["start_from"]:
        settings = passed_on(saved_settings(params["start_from"]), type(settings))
    if params["config"]:
        settings, training = with_config(settings, training, params["config"])
    given = {name: value for name, value in params.items() if value not in (None, "")}
    if "bits" in given:
        given["bits"] = int(given["bits"])
    return configured(settings, training, given, tuple(given))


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

    flags = {name: context.params[name] for name in ("start_from", "device", "resume", "overwrite")}
    score = train_model(
        *treebanks, folder, settings=settings, training=training, report=console.print, **flags
    )
    if is_first_process():
        console.print(f"The model in {folder} has a dev {measure} of {score:.2f}.")
