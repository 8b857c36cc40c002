"""From a recipe's TOML to checked values, so that a slip is found before hours of work."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cmtrees.core.errors import CmtreesError
from cmtrees.core.validation import (
    SettingError,
    check_keys,
    check_name,
    convert,
    convert_fields,
    field_names,
    within,
)
from cmtrees.experiments.recipe import (
    ONE_BRACKET,
    Blend,
    Cell,
    Data,
    ParserSetup,
    Recipe,
    Row,
    Sections,
    Table,
)
from cmtrees.generators.safeguards.guards import SAFEGUARDS
from cmtrees.languages import load_pair
from cmtrees.parsers.configs import configured, passed_on, saved_settings
from cmtrees.parsers.settings import PAT_PRESETS, Preset, SpanSettings, Training
from cmtrees.pipeline.corpus import find_corpus, is_corpus_name
from cmtrees.pipeline.models import Models

Values = dict[str, Any]

_ModelRole = Literal[
    "parser", "dependency_parser", "translation_parser", "aligner", "translator",
    "translator_model", "device",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class _Top(Sections):
    models: dict[_ModelRole, str] = field(default_factory=dict)
    parsers: dict[str, Values] = field(default_factory=dict)
    tables: dict[str, Values] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 1 <= self.repeats <= 100:
            raise SettingError(f"it is {self.repeats}", "Give a number from 1 to 100", ("repeats",))


@dataclass(frozen=True, kw_only=True)
class _TableHead:
    columns: tuple[Values, ...]
    rows: tuple[Values, ...]
    title: str = ""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class _ColumnHead:
    name: str


@dataclass(frozen=True, kw_only=True)
class _RowHead:
    name: str
    published: tuple[Any, ...] = ()
    difference: tuple[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class _ParserHead:
    kind: Literal["span", "pat"]
    preset: Preset = "published"
    data: str | None = None
    start_from: str | None = None


def build_recipe(name: str, size: str | None, settings: Values) -> Recipe:
    top = convert(settings, _Top)
    data, tables = top.data, []
    parsers: dict[str, ParserSetup] = {}
    for key, source in data.items():
        with within("data", key):
            _check_data(source.pair, source.train or source.text)
    for key, setup in top.preference.items():
        with within("preference", key):
            _check_data(setup.pair, setup.mixed + setup.parallel + setup.english + setup.spellings)
    for key, values in top.parsers.items():
        with within("parsers", key):
            parsers[key] = own = _parser(values, parsers)
            if own.data is not None:
                check_name(own.data, [*data, *top.blends], "data")
            if own.start_from in parsers and not parsers[own.start_from].data:
                raise CmtreesError(f"{own.start_from} has no data to learn from. Give it some.")
    for key, blend in top.blends.items():
        with within("blends", key):
            _check_blend(blend, top)
    for number, one in enumerate(top.student.sources if top.student else ()):
        with within("student", "sources", number):
            check_name(one.data, [*data, *top.blends], "data")
            for parser in one.parsers:
                check_name(parser, [n for n in parsers if parsers[n].data], "parser with data")
    for key, values in top.tables.items():
        with within("tables", key):
            tables.append(_table(key, values, top, parsers))
    built = {"models": Models(**top.models), "parsers": parsers, "tables": tuple(tables)}
    parts: Values = vars(top) | built | {"title": top.title or name}
    return Recipe(name=name, size=size, settings=settings, **parts)


def _own(kind: type, values: Values) -> Values:
    return {name: values[name] for name in field_names(kind) if name in values}


def _head(kind: type, values: Values) -> tuple[Any, Values]:
    """What a table, row or column says of itself, and the settings that it gives its cells."""
    check_keys(values, [*field_names(kind), *field_names(Cell)])
    return convert(_own(kind, values), kind), convert_fields(_own(Cell, values), Cell)


def _check_data(pair: str | None, training: tuple[str, ...]) -> None:
    if pair is not None:
        with within("pair"):
            load_pair(pair)
    for source in filter(is_corpus_name, training):
        if find_corpus(source)[0].development:
            raise CmtreesError(f"{source} is a development set. Train on another corpus.")


def _parser(values: Values, earlier: dict[str, ParserSetup]) -> ParserSetup:
    """One that starts from another of its kind takes that one's settings."""
    head = convert(_own(_ParserHead, values), _ParserHead)
    settings: Any
    settings, training = PAT_PRESETS[head.preset]
    if head.kind == "span":
        settings, training = SpanSettings(), Training()
    if (name := head.start_from) is not None:
        start = earlier[name].settings if name in earlier else saved_settings(name)
        settings, training = passed_on(start, type(settings)), Training()
    if "seed" in values:
        raise CmtreesError("the seed comes from `repeats`. Leave it out.")
    settings, training = configured(settings, training, values, (*field_names(_ParserHead),))
    return ParserSetup(head.kind, settings, training, head.data, head.start_from)


def _check_blend(blend: Blend, top: _Top) -> None:
    for number, source in enumerate(blend.sources):
        with within("sources", number):
            check_name(source.data, top.data, "data")
            data = top.data[source.data]
            _check_data(None, source.words_from)
            if not (data.pair or data.language or source.sentences == "given"):
                raise CmtreesError(f"data.{source.data} has no pair or language. Give it one.")
            fits_any_data = source.sentences in ("mixed", "rebuilt")
            if (source.sentences == "given") == bool(data.pair) and not fits_any_data:
                kind = "parallel text" if data.pair else "not parallel text"
                raise CmtreesError(f"data.{source.data} is {kind}. Choose other sentences.")
            if source.teacher in top.parsers and "data" not in top.parsers[source.teacher]:
                raise CmtreesError(f"the teacher {source.teacher} has no data. Give it some.")


def _table(name: str, values: Values, top: _Top, parsers: dict[str, ParserSetup]) -> Table:
    head, shared = _head(_TableHead, values)
    if not head.columns or not head.rows:
        raise CmtreesError("it is empty. Give it a column and a row.")
    columns = []
    for number, column_values in enumerate(head.columns):
        with within("columns", number):
            columns.append(_head(_ColumnHead, column_values))
    rows: dict[str, Row] = {}
    for number, row_values in enumerate(head.rows):
        with within("rows", number):
            row, own = _head(_RowHead, row_values)
            if row.name in rows:
                raise CmtreesError(f"another row is named {row.name!r}. Rename one.")
            cells = [] if row.difference else [shared | column | own for _, column in columns]
            rows[row.name] = Row(
                row.name,
                tuple(_cell(cell, top, parsers) for cell in cells),
                _published(row.published, len(columns)),
                row.difference or (),
            )
            if row.difference:
                _check_difference(row.difference, rows, top.data)
    names = tuple(column.name for column, _ in columns)
    return Table(name, head.title or name, head.note, names, tuple(rows.values()))


def _cell(values: Values, top: _Top, parsers: dict[str, ParserSetup]) -> Cell:
    if "data" in (own := top.parsers.get(values.get("parser", ""), {})):
        values = {"data": own["data"]} | values
    cell, data = convert(values, Cell), top.data
    if cell.is_of_preference:
        check_name(cell.data, top.preference, "preference section")
        return replace(cell, parser=None)
    check_name(cell.data, [*data, *(() if cell.is_of_mixing else top.blends)], "data")
    if cell.test is not None:
        check_name(cell.test, data, "data")
    elif cell.data in top.blends and cell.split == "test":
        raise CmtreesError("a blend has no test split. Name a test, or choose split = 'dev'.")
    if cell.is_of_mixing and data[cell.data].pair is None:
        raise CmtreesError(f"{cell.measure} needs parallel text. Give data.{cell.data} a pair.")
    if cell.safeguard is not None:
        check_name(cell.safeguard, SAFEGUARDS, "safeguard")
    if cell.is_statistic or cell.is_of_mixing:
        return replace(cell, parser=None)
    check_name(cell.parser, [*parsers, ONE_BRACKET], "parser")
    if cell.split == "train" and cell.test is None:
        raise CmtreesError("a parser is not scored on its training split. Choose dev or test.")
    if cell.parser == ONE_BRACKET:
        return cell
    if parsers[cell.parser or ""].kind == "pat":
        if cell.cycles != "cle" and not cell.is_attachment:
            raise CmtreesError(f"{cell.measure} needs whole trees. Choose cycles = 'cle'.")
        return replace(cell, style="flat")
    if cell.is_attachment or cell.without:
        wish = cell.measure if cell.is_attachment else "without"
        raise CmtreesError(f"{wish} is for PaT, and {cell.parser} is a span parser. Change one.")
    return cell


def _check_difference(names: tuple[str, str], rows: dict[str, Row], data: dict[str, Data]) -> None:
    for name in names:
        check_name(name, [row.name for row in rows.values() if row.cells], "earlier row")
    for first, second in zip(*(rows[name].cells for name in names), strict=True):
        tested = {(cell.test, cell.split, cell.measure, cell.distance) for cell in (first, second)}
        if len(tested) > 1 or first.test is None or first.parser is None:
            raise CmtreesError("a difference is of one score on one treebank. Give both one test.")
        if data[first.test].pair:
            raise CmtreesError(f"there is no treebank {first.test!r} to compare on. Name one.")
        if ONE_BRACKET in (first.parser, second.parser):
            raise CmtreesError("a difference is between trained parsers. Name two such rows.")


def _published(figures: tuple[Any, ...], columns: int) -> tuple[Values | None, ...]:
    if len(figures) > columns:
        raise CmtreesError(f"published has {len(figures)} figures. Give at most {columns}.")
    padded = *figures, *["-"] * (columns - len(figures))
    return tuple(None if figure == "-" else _figure(figure) for figure in padded)


def _figure(figure: Any) -> Values:
    with within("published"):
        if isinstance(figure, list):
            return dict(zip(("value", "sd"), convert(figure, tuple[float, float]), strict=True))
        return {"value": convert(figure, float), "sd": None}
