"""What shapes a model and its training. Plain values, saved as JSON beside the weights."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, get_args

from cmtrees.core.errors import CmtreesError

Tuning = Literal["frozen", "adapters", "full"]
Precision = Literal["fp32", "bf16", "fp16", "int8", "fastest"]
Cycles = Literal["none", "greedy", "cle"]
Preset = Literal["published", "cpu"]

_ABOVE_ZERO = (
    "epochs", "max_minutes", "max_steps", "patience", "checks_per_epoch", "batch_words",
    "batch_sentences", "learning_rate", "encoder_learning_rate",
)  # fmt: skip


def _check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise CmtreesError(f"{name} is {value!r}. Choose one of {', '.join(map(str, choices))}.")


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """What a word's vector is made of. A size of 0, or no encoder, leaves that part out."""

    encoder: str | None = None
    revision: str | None = None
    encoder_layers: int | None = None
    last_layers: int = 1
    subwords: Literal["first", "ends"] = "ends"
    tuning: Tuning = "adapters"
    adapter_rank: int = 16
    word_size: int = 0
    upos_size: int = 0
    character_filters: int = 0

    def __post_init__(self) -> None:
        _check_choice("tuning", self.tuning, get_args(Tuning))


@dataclass(frozen=True, kw_only=True)
class SpanSettings:
    inputs: Inputs = Inputs(word_size=256)
    width: int = 256
    attention_layers: int = 2
    dropout: float = 0.1
    # Above 0, the tree is made of the brackets that are at least so probable, not the best whole.
    bracket_threshold: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.bracket_threshold < 1:
            cause = f"bracket threshold is {self.bracket_threshold}"
            raise CmtreesError(f"{cause}. Give a probability under 1, such as 0.35.")


@dataclass(frozen=True, kw_only=True)
class PatSettings:
    """The defaults are the published settings. Those from `hide_upos` on are our additions."""

    inputs: Inputs = Inputs(
        encoder="google-bert/bert-base-multilingual-cased",
        last_layers=4,
        subwords="first",
        tuning="frozen",
        word_size=100,
        upos_size=40,
        character_filters=50,
    )
    lstm_layers: int = 3
    lstm_size: int = 600
    dropout: float = 0.3
    mlp_sizes: tuple[int, int] = (500, 150)
    mlp_dropout: float = 0.6
    # The share of training sentences whose UPOS is hidden, so that raw text can be parsed.
    hide_upos: float = 0.25
    # Above 0, an offset's score also compares the word with the one that it points at.
    head_size: int = 0
    # Above 0, a relation is scored by a hidden layer over the word, its head and their product.
    relation_size: int = 0
    # The published model drops nothing before its first LSTM layer, and starts from Xavier's.
    published_start: bool = False
    # Whether a parse is mended until UD's validator passes it. It suits only a model of UD v2.
    valid_ud: bool = False


@dataclass(frozen=True, kw_only=True)
class Training:
    epochs: int = 10
    max_minutes: float | None = None
    max_steps: int | None = None
    patience: int = 3
    checks_per_epoch: int = 1
    batch_words: int = 500
    batch_sentences: int | None = None
    learning_rate: float = 1e-3
    # By default it suits the encoder's tuning.
    encoder_learning_rate: float | None = None
    # Whether the rates warm up and then fall to 0 by the last epoch, minute or step.
    decay: bool = True
    betas: tuple[float, float] = (0.9, 0.98)
    weight_decay: float = 0.0
    precision: Precision = "fp32"
    bits: int = 16
    seed: int = 0

    def __post_init__(self) -> None:
        _check_choice("precision", self.precision, get_args(Precision))
        _check_choice("bits", self.bits, (8, 16))
        for name in _ABOVE_ZERO:
            if (value := getattr(self, name)) is not None and not value > 0:
                raise CmtreesError(f"{name.replace('_', ' ')} is {value}. Give a number above 0.")


PAT_PRESETS: dict[Preset, tuple[PatSettings, Training]] = {
    "published": (
        PatSettings(published_start=True),
        Training(
            epochs=100,
            batch_words=10_000,
            batch_sentences=64,
            learning_rate=2e-3,
            decay=False,
            betas=(0.7, 0.99),
            weight_decay=1e-5,
        ),
    ),
    "cpu": (
        PatSettings(lstm_layers=2, lstm_size=256, dropout=0.2, mlp_dropout=0.2),
        Training(epochs=20, patience=5, learning_rate=3e-3),
    ),
}


class Ablation(StrEnum):
    """A part that PaT can do without."""

    ENCODER = "encoder"
    WORDS = "words"
    CHARACTERS = "characters"
    UPOS = "upos"
    LSTM = "lstm"


def ablate(settings: PatSettings, parts: Collection[Ablation]) -> PatSettings:
    inputs = settings.inputs
    inputs = replace(
        inputs,
        encoder=None if Ablation.ENCODER in parts else inputs.encoder,
        word_size=0 if Ablation.WORDS in parts else inputs.word_size,
        character_filters=0 if Ablation.CHARACTERS in parts else inputs.character_filters,
        upos_size=0 if Ablation.UPOS in parts else inputs.upos_size,
    )
    layers = 0 if Ablation.LSTM in parts else settings.lstm_layers
    return replace(settings, inputs=inputs, lstm_layers=layers)
