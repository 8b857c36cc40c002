"""Results that pandas and Hugging Face's datasets take as the rows of a table."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

_SHOWN_CHARACTERS = 70


class ResultRow(Mapping[str, Any]):
    """A value that is also a read-only dict of plain cells: the input's fields, then the results.

    All the rows of a job have the same keys, since `Dataset.from_list` asks only the first.
    """

    @abstractmethod
    def _cells(self) -> dict[str, Any]: ...

    @cached_property
    def _row(self) -> dict[str, Any]:
        return self._cells()

    def __getitem__(self, key: str) -> Any:
        return self._row[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._row)

    def __len__(self) -> int:
        return len(self._row)

    def __bool__(self) -> bool:
        return True


def row_cells(fields: Mapping[str, object], results: Mapping[str, object]) -> dict[str, Any]:
    """A field that has the name of a result gets `source_` before it."""
    cells: dict[str, Any] = {}
    for name, cell in fields.items():
        own = name
        while own in results or (own != name and own in fields):
            own = f"source_{own}"
        cells[own] = cell
    return cells | {name: _listed(result) for name, result in results.items()}


def _listed(result: object) -> object:
    return list(map(_listed, result)) if isinstance(result, tuple | list) else result


def short_repr(value: object, text: str) -> str:
    shown = text if len(text) <= _SHOWN_CHARACTERS else f"{text[: _SHOWN_CHARACTERS - 1]}…"
    return f"<{type(value).__name__} {shown!r}>"
