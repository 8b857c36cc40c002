"""The options of `cmtrees train`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cmtrees.cli.paths import READS, READS_CORPUS, READS_MODEL, WRITES_MODEL
from cmtrees.parsers.settings import Ablation, Precision, Preset, Tuning

Trees = Annotated[Path, READS_CORPUS, Argument(metavar="TRAIN", help="Bracketed trees.")]
Dependencies = Annotated[Path, READS_CORPUS, Argument(metavar="TRAIN", help="Dependency trees.")]
Dev = Annotated[
    Path, READS_CORPUS, Option(help="The trees that choose the best model and stop the training.")
]
Output = Annotated[Path, WRITES_MODEL, Option("--output", "-o", help="The folder for the model.")]
StartFrom = Annotated[
    str | None, READS_MODEL, Option(help="Fine-tune a shipped model, or one in a folder.")
]
Config = Annotated[
    str | None, READS, Option(help="A TOML file of settings, or a model whose settings to copy.")
]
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
    Precision | None,
    Option(help="fp32 by default. fastest takes int8 or bf16 where the machine gains by it."),
]
Bits = Annotated[Literal["8", "16"] | None, Option(help="A saved weight's size; 16 by default.")]
Seed = Annotated[int | None, Option(min=0, help="0 by default.")]
Resume = Annotated[bool, Option("--resume", help="Carry on from the folder's checkpoint.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the folder's model.")]

SpanEncoder = Annotated[
    str | None,
    READS_MODEL,
    Option(help="A hub encoder or its folder. By default, word embeddings."),
]
AttentionLayers = Annotated[
    int | None, Option(min=0, help="Self-attention layers above the input; 2 by default.")
]

PatPreset = Annotated[
    Preset | None, Option(help="published, the default, or a smaller one for two cores.")
]
PatLanguage = Annotated[
    str | None, Option(help="With en, the encoder is English BERT, not multilingual BERT.")
]
PatEncoder = Annotated[str | None, READS_MODEL, Option(help="Another hub encoder, or its folder.")]
Without = Annotated[list[Ablation] | None, Option(help="Leave out a part. May be given again.")]
CompareHeads = Annotated[
    bool, Option("--compare-heads", help="Score an offset by the word there too. Learns faster.")
]
HideUpos = Annotated[
    float | None, Option(min=0, max=1, help="The share of sentences learnt without their UPOS.")
]
