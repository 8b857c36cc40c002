"""Python's own data as entries: DataFrames, Hugging Face datasets, dicts, strings and tokens.

Tables are known by their methods, so that neither library is imported.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from math import isnan
from typing import Any

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.rows import ResultRow
from cmtrees.core.sentences import Sentence
from cmtrees.io.columns import Wanted, choose_columns
from cmtrees.io.entries import Content, Reading
from cmtrees.io.formats.slots import has_brackets
from cmtrees.io.formats.tables import unique_names
from cmtrees.io.headers import SAMPLED_ROWS
from cmtrees.io.reader import unnested, with_parts

DATA = "the data"
"""What stands for a file's name in a message."""


def plain_cell(cell: Any) -> Any:
    """A list for an array or a tuple, and None for any missing value."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple):
        return list(map(plain_cell, cell))
    if isinstance(cell, dict):
        return {name: plain_cell(inner) for name, inner in cell.items()}
    is_missing = type(cell).__name__ in ("NAType", "NaTType")
    return None if is_missing or (isinstance(cell, float) and isnan(cell)) else cell


def is_record(item: object) -> bool:
    """Whether it is a row of the caller's. Our own results are mappings too."""
    return isinstance(item, Mapping) and not isinstance(item, ResultRow)


def is_one_row(data: Mapping[Any, Any]) -> bool:
    """Whether a dict is one row, such as `{"tokens": ["a", "b"]}`, and no dict of columns."""
    if any(hasattr(cell, "column_names") for cell in data.values()):
        raise CmtreesError(f"the dataset has splits: {', '.join(data)}. Give one of them.")
    cells = {str(name).lower(): plain_cell(cell) for name, cell in data.items()}
    if not all(isinstance(cell, list) for cell in cells.values()):
        return True
    tokens = cells.get("tokens") or cells.get("words") or [None]
    return all(isinstance(token, str) and " " not in token for token in tokens)


def records(data: Any) -> Iterable[Any]:
    """The rows of a table, as dicts. Anything else that can be iterated is given back."""
    if isinstance(data, Mapping):
        if is_one_row(data):
            return [data]
        if len(sizes := {len(column) for column in data.values()}) > 1:
            raise CmtreesError(f"the columns have {min(sizes)} to {max(sizes)} cells. Even them.")
        return [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
    if hasattr(data, "itertuples"):
        frame = data.reset_index(allow_duplicates=True) if any(data.index.names) else data
        is_numbered = list(frame.columns) == list(range(len(frame.columns)))
        names = unique_names(str(name + 1 if is_numbered else name) for name in frame.columns)
        rows = frame.itertuples(index=False, name=None)
        return [dict(zip(names, row, strict=True)) for row in rows]
    if hasattr(data, "with_format") and hasattr(data, "features"):
        rows = _with_tag_names(data.with_format(None), data.features or {})
        return list(rows) if hasattr(data, "num_rows") else rows
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise CmtreesError(
            f"the input is one {type(data).__name__}. Give a list or a table; `read_pairs` reads "
            "a file."
        )
    return data


def is_table(data: Any, rows: Iterable[Any]) -> bool:
    """Whether `data`, whose `records` are `rows`, is a whole table in memory."""
    return isinstance(rows, Sequence) and (rows is not data or any(map(is_record, rows)))


def _with_tag_names(
    rows: Iterable[dict[str, Any]], features: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    """A dataset keeps each token's tag as a number, which does not tell where a span begins."""
    inner: dict[str, Any] = {
        column: getattr(feature, "feature", None) for column, feature in features.items()
    }
    names = {
        column: dict(enumerate(feature.names))
        for column, feature in inner.items()
        if hasattr(feature, "names")
    }
    for row in rows:
        yield row | {c: [own.get(n, "_") for n in row[c]] for c, own in names.items() if row[c]}


def sentence_entry(line: int, *sides: Any) -> Sentence:
    """A sentence, perhaps with its translation. Each is text, a list of tokens, or missing."""
    cells = [_decoded(plain_cell(side)) for side in sides]
    is_bracketed = isinstance(cells[0], str) and has_brackets(cells[0])
    contents = Content.BRACKETS if is_bracketed else Content.TEXT, Content.TRANSLATION
    return Sentence(DATA, line, dict(zip(contents, cells, strict=False)))


def _decoded(cell: Any) -> Any:
    return cell.decode(errors="surrogateescape") if isinstance(cell, bytes) else cell


def row_entries(
    rows: Iterable[Any], wanted: Sequence[Wanted], reading: Reading
) -> Iterator[Sentence]:
    """An entry for each dict. Its columns are chosen as a file's are."""
    plain = map(_plain_row, rows)
    head = list(islice(plain, SAMPLED_ROWS))
    sample = [unnested(row) for row in head if row]
    try:
        has_header = not all(map(str.isdecimal, chain(*sample)))
        chosen = choose_columns(DATA, sample, wanted, reading, header=has_header)
    except InputError as error:
        raise InputError(DATA, None, _as_python(error.cause), _as_python(error.cure)) from None
    blank = dict.fromkeys(chain(*head))
    for line, row in enumerate(chain(head, plain), 1):
        yield with_parts(Sentence(DATA, line, {}, blank | row), chosen)


def _plain_row(row: Any) -> dict[str, Any]:
    if isinstance(row, Mapping):
        return {str(name): plain_cell(cell) for name, cell in row.items()}
    if plain_cell(row) is not None:
        raise CmtreesError(f"the rows are dicts, but one is a {type(row).__name__}. Give one kind.")
    return {}


def _as_python(message: str) -> str:
    message = re.sub(r"--columns ([NAME,]+)\b", r'columns="\1"', message)
    return message.replace("--columns", "columns=").replace("--translate", "translate=True")
