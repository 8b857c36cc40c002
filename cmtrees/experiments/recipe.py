"""What a recipe says: its data, its parsers, and the cells of its tables."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from cmtrees.core.errors import CmtreesError
from cmtrees.corpora.splits import Split
from cmtrees.generators.styles.manners import Style
from cmtrees.generators.styles.restyling import Talk
from cmtrees.parsers.settings import Cycles, PatSettings, SpanSettings, Training
from cmtrees.pipeline.models import Models

ONE_BRACKET = "one-bracket"
STUDENT = "student"

Statistic = Literal["trees", "height", "rhs_length"]
BracketMeasure = Literal["f1", "f1_without_language", "unlabelled_f1", "tagging", "converted_f1"]
PhraseMeasure = Literal["phrases_found", "crossing"]
AttachmentMeasure = Literal[
    "uas", "las", "upos", "uas_without_punctuation", "las_without_punctuation",
    "cycles", "error_rate", "words_without_punctuation", "language_accuracy",
    "las_across_switches", "las_within_languages", "lemmas", "features",
    "uas_conll_x", "las_conll_x", "error_rate_conll_x", "words_conll_x",
]  # fmt: skip
MixingMeasure = Literal[
    "allowed", "in_five", "switched_f1", "spoilt_refused", "yield", "article_runs", "price",
    "stopped",
]  # fmt: skip
JudgedMeasure = Literal["grammatical", "would_say"]
PreferenceMeasure = Literal[
    "weights", "fallback_weights", "held_out_loss", "lexicon_entries", "normalizer_words",
    "bleu", "replaced_f1", "copy_bleu",
]  # fmt: skip
Sentences = Literal["mixed", "english", "projected-english", "unmixed", "people"]


@dataclass(frozen=True, kw_only=True)
class Data:
    """Parallel text if it has a `pair`, and otherwise a treebank.

    `text` is split by English sentence; `train`, `dev` and `test` replace one split of it.
    """

    pair: str | None = None
    text: tuple[str, ...] = ()
    train: tuple[str, ...] = ()
    dev: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    train_size: int | None = None
    dev_size: int | None = None
    test_size: int | None = None
    max_words: int | None = None
    k: int = 5
    max_trees: int | None = None
    tokenized: bool = False
    translate: bool = False
    projection: bool = False
    normalised: bool = False
    language: str | None = None
    columns: tuple[str, ...] = ()
    split_turns: bool = False
    restyle: bool = False
    relabel: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.pair is None and (self.text or self.translate):
            raise CmtreesError("parallel text needs a pair. Add one, such as pair = 'en-hi'.")
        for name in ("train_size", "dev_size", "test_size", "max_words", "k", "max_trees"):
            if getattr(self, name) == 0:
                raise CmtreesError(f"{name} is 0. Give a number above 0.")

    def size(self, split: Split) -> int | None:
        return {"train": self.train_size, "dev": self.dev_size, "test": self.test_size}[split]

    def named(self, split: Split) -> tuple[str, ...]:
        return {"train": self.train, "dev": self.dev, "test": self.test}[split]


@dataclass(frozen=True, kw_only=True)
class PreferenceSetup:
    """What a language's preference model and lexicon learn from."""

    pair: str
    mixed: tuple[str, ...]
    parallel: tuple[str, ...]
    english: tuple[str, ...] = ("en-ewt:train",)
    spellings: tuple[str, ...] = ()
    held_out: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    squares_penalty: float = 4.0
    sizes_penalty: float = 1.0
    diagonal: float = 1.0
    eagerness: float = 0.0
    plurals: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (self.mixed and self.parallel and self.squares_penalty):
            raise CmtreesError("mixed, parallel or squares_penalty is empty or 0. Give it a value.")


@dataclass(frozen=True, kw_only=True)
class Choice:
    """Which sentences a source of a blend gives. recipes/keys.toml explains each key."""

    sentences: Literal["mixed", "translation", "english", "swapped", "rebuilt", "given"] = "given"
    theories: tuple[Literal["ec", "matrix", "natural"], ...] = ("natural",)
    frame: str | None = None
    k: int = 5
    teacher: str | None = None
    normalize: bool = False
    keep: float = 1.0
    words_from: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ingredient(Choice):
    data: str
    share: float
    pair: str | None = None
    styles: tuple[Style, ...] = ("plain",)
    romanize: float = 0.0
    edited: float = 1.0
    own_scheme: bool = False


@dataclass(frozen=True, kw_only=True)
class Edits(Talk):
    """The chance of each edit that varies a blend's sentences, besides those of talk."""

    graft: float = 0.07
    graft_into_other: float = 0.4
    join: float = 0.25
    join_below: int = 12
    run_on: float = 0.0
    run_on_words: int = 100
    swap: float = 0.3
    restore_loans: float = 0.5
    split_multiwords: float = 0.6


@dataclass(frozen=True, kw_only=True)
class Blend:
    """A training set of so many `words`. With `across`, its edits may mix the languages."""

    words: int
    sources: tuple[Ingredient, ...]
    across: bool = False
    edits: Edits = field(default_factory=Edits)


@dataclass(frozen=True, kw_only=True)
class Schooling:
    """Some data, and the small parsers that learn from it. Parallel text also teaches links."""

    data: str
    parsers: tuple[str, ...]
    passes: float = 1.0


@dataclass(frozen=True, kw_only=True)
class StudentSetup:
    """The small encoder: what it is cut from, and what it learns."""

    encoder: str
    encoder_layers: int
    subwords: int
    sources: tuple[Schooling, ...]
    training: Training = field(default_factory=Training)

    @property
    def parsers(self) -> list[str]:
        return list(dict.fromkeys(name for source in self.sources for name in source.parsers))


@dataclass(frozen=True, kw_only=True)
class Material:
    """Which trees are made of some data."""

    sentences: Sentences = "mixed"
    style: Literal["penn", "flat"] = "penn"
    theories: tuple[Literal["ec", "matrix", "natural"], ...] = ("ec",)
    romanize: float = 0.0


@dataclass(frozen=True)
class ParserSetup:
    """`data` is what it learns from where no cell says, and `start_from` its first weights."""

    kind: str
    settings: SpanSettings | PatSettings
    training: Training
    data: str | None = None
    start_from: str | None = None

    @property
    def material(self) -> Material:
        """Flat trees are stored as the dependency trees that they are made from."""
        return Material(style="flat" if self.kind == "pat" else "penn")


@dataclass(frozen=True, kw_only=True)
class Cell(Material):
    """One figure. Its settings are its table's, then its column's, then its row's."""

    measure: Literal[
        Statistic,
        BracketMeasure,
        PhraseMeasure,
        AttachmentMeasure,
        MixingMeasure,
        JudgedMeasure,
        PreferenceMeasure,
    ]
    data: str
    parser: str | None = None
    without: tuple[Literal["encoder", "words", "characters", "upos", "lstm"], ...] = ()
    repeat: bool = False
    test: str | None = None
    split: Split = "test"
    cycles: Cycles = "cle"
    gold_upos: bool = False
    distance: Literal["0-3", "4-9", "10-19", "20+"] | None = None
    safeguard: str | None = None
    judged: int = 100
    judged_after: int = 0

    def __post_init__(self) -> None:
        if self.romanize > 1:
            raise CmtreesError(f"romanize is {self.romanize}. Give a share from 0 to 1.")
        if not self.theories:
            raise CmtreesError("theories is empty. Choose from ec, matrix, natural.")
        if self.sentences == "people" and not self.is_judged:
            raise CmtreesError("people's sentences can only be judged. Choose would_say.")
        of_safeguard = self.measure in ("price", "stopped")
        if of_safeguard != bool(self.safeguard) and not self.is_judged:
            raise CmtreesError("price and stopped are a safeguard's measures. Name both or none.")
        if self.parser is None and not (
            self.is_statistic or self.is_of_mixing or self.is_of_preference
        ):
            raise CmtreesError(f"{self.measure} is a parser's score. Name a parser.")
        if self.distance and (not self.is_attachment or self.measure == "cycles"):
            raise CmtreesError(f"{self.measure} is not scored by distance. Leave distance out.")

    @property
    def is_statistic(self) -> bool:
        return self.measure in get_args(Statistic)

    @property
    def is_judged(self) -> bool:
        return self.measure in get_args(JudgedMeasure)

    @property
    def is_of_mixing(self) -> bool:
        return self.is_judged or self.measure in get_args(MixingMeasure)

    @property
    def is_of_preference(self) -> bool:
        return self.measure in get_args(PreferenceMeasure)

    @property
    def is_of_phrases(self) -> bool:
        return self.measure in get_args(PhraseMeasure)

    @property
    def is_attachment(self) -> bool:
        return self.measure in get_args(AttachmentMeasure)


@dataclass(frozen=True)
class Row:
    """`difference` names two earlier rows; such a row has no cells of its own."""

    name: str
    cells: tuple[Cell, ...]
    published: tuple[dict[str, float | None] | None, ...]
    difference: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True, kw_only=True)
class Sections:
    """The parts of a recipe that its TOML gives just as they are used."""

    title: str = ""
    note: str = ""
    repeats: int = 1
    marks: tuple[str, ...] = ()
    data: dict[str, Data] = field(default_factory=dict)
    preference: dict[str, PreferenceSetup] = field(default_factory=dict)
    blends: dict[str, Blend] = field(default_factory=dict)
    student: StudentSetup | None = None


@dataclass(frozen=True, kw_only=True)
class Recipe(Sections):
    """A recipe at one size. `settings` is the TOML that it was built from, as plain data."""

    name: str
    size: str | None
    models: Models
    parsers: dict[str, ParserSetup]
    tables: tuple[Table, ...]
    settings: dict[str, Any]

    def cells(self, tables: Collection[str] | None = None) -> list[Cell]:
        """Of these tables, or of all."""
        wanted = (table for table in self.tables if tables is None or table.name in tables)
        return [cell for table in wanted for row in table.rows for cell in row.cells]

    @property
    def targets(self) -> list[str]:
        """What it can build, besides its tables."""
        parsers = [name for name, setup in self.parsers.items() if setup.data]
        return [*parsers, *self.preference, *[STUDENT] * bool(self.student)]
