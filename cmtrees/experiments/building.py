"""From a recipe's TOML to checked values, so that a slip is found before hours of work."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cmtrees.core.errors import CmtreesError
from cmtrees.experiments.recipe import (
    ONE_BRACKET,
    Cell,
    Data,
    ParserSetup,
    Published,
    Recipe,
    Row,
    Table,
)
from cmtrees.experiments.sections import (
    as_type,
    build,
    check_name,
    checked,
    field_names,
    within,
)
from cmtrees.languages import load_pair
from cmtrees.parsers.settings import PAT_PRESETS, Inputs, Preset, SpanSettings, Training
from cmtrees.pipeline.annotate import Models
from cmtrees.pipeline.corpus import find_corpus, is_corpus_name

Values = dict[str, Any]

_MAX_REPEATS = 100


@dataclass(frozen=True, kw_only=True)
class _Top:
    tables: Values
    data: Values
    title: str = ""
    note: str = ""
    repeats: int = 1
    models: Values = field(default_factory=dict)
    parsers: Values = field(default_factory=dict)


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


def build_recipe(name: str, size: str | None, settings: Values) -> Recipe:
    top = build(_Top, settings)
    if not 1 <= top.repeats <= _MAX_REPEATS:
        raise CmtreesError(f"repeats is {top.repeats}. Give a number from 1 to {_MAX_REPEATS}.")
    with within("models"):
        models = build(Models, top.models)
    data, parsers, tables = {}, {}, []
    for key, values in top.data.items():
        with within(f"data.{key}"):
            data[key] = _data(as_type(key, values, dict))
    for key, values in top.parsers.items():
        with within(f"parsers.{key}"):
            parsers[key] = _parser(as_type(key, values, dict))
    for key, values in top.tables.items():
        with within(f"tables.{key}"):
            tables.append(_table(key, as_type(key, values, dict), data, parsers))
    return Recipe(
        name=name,
        size=size,
        title=top.title or name,
        note=top.note,
        repeats=top.repeats,
        models=models,
        data=data,
        parsers=parsers,
        tables=tuple(tables),
        settings=settings,
    )


def _own(kind: type, values: Values) -> Values:
    return {name: values[name] for name in field_names(kind) if name in values}


def _head(kind: type, values: Values) -> tuple[Any, Values]:
    """What a table, row or column says of itself, and the settings that it gives its cells."""
    for name in values:
        check_name(name, [*field_names(kind), *field_names(Cell)], "setting")
    return build(kind, _own(kind, values)), _own(Cell, values)


def _data(values: Values) -> Data:
    data = build(Data, values)
    if data.pair is not None:
        load_pair(data.pair)
    for source in filter(is_corpus_name, data.train or data.text):
        if find_corpus(source)[0].development:
            raise CmtreesError(f"{source} is a development set. Train on another corpus.")
    return data


def _parser(values: Values) -> ParserSetup:
    head = build(_ParserHead, _own(_ParserHead, values))
    settings: Any
    if head.kind == "pat":
        settings, training = PAT_PRESETS[head.preset]
    else:
        settings = SpanSettings(inputs=Inputs()) if values.get("encoder") else SpanSettings()
        training = Training()
    kinds = _ParserHead, Inputs, type(settings), Training
    # The seed comes from `repeats`, and the inputs' settings stand beside the others.
    known = [name for kind in kinds for name in field_names(kind) if name not in ("seed", "inputs")]
    for name in values:
        check_name(name, known, "setting")

    def changed(section: Any) -> Any:
        return replace(section, **checked(type(section), _own(type(section), values)))

    return ParserSetup(
        replace(changed(settings), inputs=changed(settings.inputs)), changed(training)
    )


def _table(
    name: str, values: Values, data: dict[str, Data], parsers: dict[str, ParserSetup]
) -> Table:
    head, shared = _head(_TableHead, values)
    if not head.columns or not head.rows:
        raise CmtreesError("it is empty. Give it a column and a row.")
    columns = [_head(_ColumnHead, column) for column in head.columns]
    rows: dict[str, Row] = {}
    for number, row_values in enumerate(head.rows, 1):
        with within(f"row {number}"):
            row, own = _head(_RowHead, row_values)
            if row.name in rows:
                raise CmtreesError(f"another row is named {row.name!r}. Rename one.")
            cells = [] if row.difference else [shared | column | own for _, column in columns]
            rows[row.name] = Row(
                row.name,
                tuple(_cell(cell, data, parsers) for cell in cells),
                _published(row.published, len(columns)),
                row.difference or (),
            )
            if row.difference:
                _check_difference(row.difference, rows)
    names = tuple(column.name for column, _ in columns)
    return Table(name, head.title or name, head.note, names, tuple(rows.values()))


def _cell(values: Values, data: dict[str, Data], parsers: dict[str, ParserSetup]) -> Cell:
    cell = build(Cell, values)
    check_name(cell.data, data, "data")
    if cell.test is not None:
        check_name(cell.test, [name for name in data if not data[name].pair], "treebank")
    if cell.is_statistic:
        return replace(cell, parser=None)
    check_name(cell.parser, [*parsers, ONE_BRACKET], "parser")
    if cell.split == "train" and cell.test is None:
        raise CmtreesError("a parser is not scored on its training split. Choose dev or test.")
    if cell.parser == ONE_BRACKET:
        return cell
    if parsers[cell.parser or ""].is_pat:
        if cell.cycles != "cle" and not cell.is_attachment:
            raise CmtreesError(f"{cell.measure} needs whole trees. Choose cycles = 'cle'.")
        return replace(cell, style="flat")
    if cell.is_attachment or cell.without:
        wish = cell.measure if cell.is_attachment else "without"
        raise CmtreesError(f"{wish} is for PaT, and {cell.parser} is a span parser. Change one.")
    return cell


def _check_difference(names: tuple[str, str], rows: dict[str, Row]) -> None:
    for name in names:
        check_name(name, [row.name for row in rows.values() if row.cells], "earlier row")
    for first, second in zip(*(rows[name].cells for name in names), strict=True):
        tested = {(cell.test, cell.split, cell.measure, cell.distance) for cell in (first, second)}
        if len(tested) > 1 or first.test is None or first.is_statistic:
            raise CmtreesError("a difference is of one score on one treebank. Give both one test.")
        if ONE_BRACKET in (first.parser, second.parser):
            raise CmtreesError("a difference is between trained parsers. Name two such rows.")


def _published(figures: tuple[Any, ...], columns: int) -> tuple[Published | None, ...]:
    if len(figures) > columns:
        raise CmtreesError(f"published has {len(figures)} figures. Give at most {columns}.")
    padded = *figures, *["-"] * (columns - len(figures))
    return tuple(None if figure == "-" else _figure(figure) for figure in padded)


def _figure(figure: Any) -> Published:
    hint = tuple[float, float] if isinstance(figure, list) else tuple[float]
    return Published(*as_type("published", figure, hint))
