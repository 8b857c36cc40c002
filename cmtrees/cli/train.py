"""`cmtrees train span` and `cmtrees train pat`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer
from typer import Option

from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS, READS_MODEL, WRITES_MODEL
from cmtrees.core.errors import CmtreesError
from cmtrees.parsers.settings import (
    PAT_PRESETS,
    Ablation,
    Inputs,
    Precision,
    Preset,
    SpanSettings,
    Training,
    Tuning,
    ablate,
)

train = typer.Typer(no_args_is_help=True, help="Train a parser.")

Settings = TypeVar("Settings", Inputs, SpanSettings, Training)

Dev = Annotated[
    Path, READS_CORPUS, Option(help="The trees that choose the best model and stop the training.")
]
Output = Annotated[Path, WRITES_MODEL, Option("--output", "-o", help="The folder for the model.")]
Revision = Annotated[str | None, Option(help="The encoder's commit, branch or tag.")]
EncoderLayers = Annotated[int | None, Option(min=1, help="Use only the encoder's first layers.")]
Tune = Annotated[
    Tuning | None, Option(help="Keep the encoder frozen, train adapters in it, or train it all.")
]
AdapterRank = Annotated[int | None, Option(min=1, help="The adapters' rank; 16 by default.")]
Epochs = Annotated[int | None, Option(min=1, help="The most passes over the training set.")]
MaxMinutes = Annotated[float | None, Option(help="Fit the training into this time.")]
MaxSteps = Annotated[int | None, Option(min=1, help="Fit the training into this many batches.")]
Patience = Annotated[int | None, Option(min=1, help="Stop after this many checks without a gain.")]
Checks = Annotated[int | None, Option(min=1, help="Dev scores and checkpoints in each epoch.")]
BatchWords = Annotated[int | None, Option(min=1, help="The most words in a device's batch.")]
Rate = Annotated[float | None, Option(help="The highest learning rate.")]
EncoderRate = Annotated[float | None, Option(help="The same, for the encoder or its adapters.")]
Precise = Annotated[
    Precision,
    Option(help="bf16 is faster on recent CPUs and GPUs, and int8 on some others."),
]
Bits = Annotated[Literal["8", "16"], Option(help="The size of a saved weight.")]
Seed = Annotated[int, Option(min=0)]
Device = Annotated[str | None, Option(help="cpu, cuda, cuda:N or mps.")]
Resume = Annotated[bool, Option("--resume", help="Carry on from the folder's checkpoint.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the folder's model.")]


def _changed(settings: Settings, **values: Any) -> Settings:
    return replace(settings, **{name: value for name, value in values.items() if value is not None})


def _report_best(measure: str, score: float, folder: Path) -> None:
    from cmtrees.parsers.progress import is_first_process

    if is_first_process():
        console.print(f"The model in {folder} has a dev {measure} of {score:.2f}.")


@train.command()
def span(
    trees: Annotated[Path, READS_CORPUS, typer.Argument(metavar="TRAIN", help="Bracketed trees.")],
    dev: Dev,
    output: Output,
    encoder: Annotated[
        str | None,
        READS_MODEL,
        Option(help="A hub encoder or its folder. By default, word embeddings."),
    ] = None,
    revision: Revision = None,
    encoder_layers: EncoderLayers = None,
    tuning: Tune = None,
    adapter_rank: AdapterRank = None,
    attention_layers: Annotated[
        int | None, Option(min=0, help="Self-attention layers above the input; 2 by default.")
    ] = None,
    epochs: Epochs = None,
    max_minutes: MaxMinutes = None,
    max_steps: MaxSteps = None,
    patience: Patience = None,
    checks_per_epoch: Checks = None,
    batch_words: BatchWords = None,
    learning_rate: Rate = None,
    encoder_learning_rate: EncoderRate = None,
    precision: Precise = "fp32",
    bits: Bits = "16",
    seed: Seed = 0,
    device: Device = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
) -> None:
    """Train the span parser on constituency trees with any labels."""
    from cmtrees.parsers.treebanks import training_trees

    if not encoder and (revision or encoder_layers or tuning or adapter_rank):
        raise CmtreesError("an option for the encoder is given, but no encoder. Add --encoder.")
    inputs = _changed(
        Inputs(encoder=encoder) if encoder else SpanSettings().inputs,
        revision=revision,
        encoder_layers=encoder_layers,
        tuning=tuning,
        adapter_rank=adapter_rank,
    )
    training = _changed(
        Training(precision=precision, bits=int(bits), seed=seed),
        epochs=epochs,
        max_minutes=max_minutes,
        max_steps=max_steps,
        patience=patience,
        checks_per_epoch=checks_per_epoch,
        batch_words=batch_words,
        learning_rate=learning_rate,
        encoder_learning_rate=encoder_learning_rate,
    )
    treebanks = training_trees(trees, console.print), training_trees(dev, console.print)
    from cmtrees.parsers.span_training import train_span

    score = train_span(
        *treebanks,
        output,
        settings=_changed(SpanSettings(inputs=inputs), attention_layers=attention_layers),
        training=training,
        device=device,
        resume=resume,
        overwrite=overwrite,
        report=console.print,
    )
    _report_best("F1", score, output)


@train.command()
def pat(
    trees: Annotated[Path, READS_CORPUS, typer.Argument(metavar="TRAIN", help="Dependency trees.")],
    dev: Dev,
    output: Output,
    preset: Annotated[
        Preset, Option(help="The published settings, or smaller ones for two cores.")
    ] = "published",
    language: Annotated[
        str | None, Option(help="With en, the encoder is English BERT, not multilingual BERT.")
    ] = None,
    encoder: Annotated[
        str | None, READS_MODEL, Option(help="Another hub encoder, or its folder.")
    ] = None,
    revision: Revision = None,
    encoder_layers: EncoderLayers = None,
    tuning: Tune = None,
    adapter_rank: AdapterRank = None,
    without: Annotated[
        list[Ablation] | None, Option(help="Leave out a part. May be given again.")
    ] = None,
    compare_heads: Annotated[
        bool,
        Option("--compare-heads", help="Score an offset by the word there too. Learns faster."),
    ] = False,
    hide_upos: Annotated[
        float | None,
        Option(min=0, max=1, help="The share of sentences learnt without their UPOS."),
    ] = None,
    epochs: Epochs = None,
    max_minutes: MaxMinutes = None,
    max_steps: MaxSteps = None,
    patience: Patience = None,
    checks_per_epoch: Checks = None,
    batch_words: BatchWords = None,
    learning_rate: Rate = None,
    encoder_learning_rate: EncoderRate = None,
    precision: Precise = "fp32",
    bits: Bits = "16",
    seed: Seed = 0,
    device: Device = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
) -> None:
    """Train PaT, which parses dependencies by tagging each word with its head's offset."""
    from cmtrees.parsers.treebanks import training_dependencies

    settings, training = PAT_PRESETS[preset]
    is_english = (language or "").lower() in ("en", "eng", "english")
    inputs = _changed(
        settings.inputs,
        encoder=encoder or ("google-bert/bert-base-uncased" if is_english else None),
        revision=revision,
        encoder_layers=encoder_layers,
        tuning=tuning,
        adapter_rank=adapter_rank,
    )
    settings = replace(
        settings,
        inputs=inputs,
        head_size=256 if compare_heads else 0,
        hide_upos=settings.hide_upos if hide_upos is None else hide_upos,
    )
    training = _changed(
        replace(training, precision=precision, bits=int(bits), seed=seed),
        epochs=epochs,
        max_minutes=max_minutes,
        max_steps=max_steps,
        patience=patience,
        checks_per_epoch=checks_per_epoch,
        batch_words=batch_words,
        learning_rate=learning_rate,
        encoder_learning_rate=encoder_learning_rate,
    )
    treebanks = [training_dependencies(path, console.print) for path in (trees, dev)]
    from cmtrees.parsers.pat_training import train_pat

    score = train_pat(
        treebanks[0],
        treebanks[1],
        output,
        settings=ablate(settings, without or ()),
        training=training,
        device=device,
        resume=resume,
        overwrite=overwrite,
        report=console.print,
    )
    _report_best("UAS", score, output)
