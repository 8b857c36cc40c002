"""The input of a job on parallel text, as a value that can be read and signed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cmtrees.core.errors import PathLike
from cmtrees.io.entries import Notes
from cmtrees.pipeline.annotate import Item
from cmtrees.pipeline.filters import filter_pairs
from cmtrees.pipeline.reading import read_pairs


@dataclass(frozen=True, kw_only=True)
class PairInput:
    """The files, and the options that say how to read them."""

    pair: str
    files: Sequence[PathLike] = ()
    alignments: PathLike | None = None
    tokenized: bool = False
    columns: str | None = None
    translate: bool = False
    from_language: str | None = None
    filters: Sequence[str] = ()

    def read(self, notes: Notes | None = None) -> Iterator[Item]:
        items = read_pairs(
            *self.files,
            pair=self.pair,
            alignments=self.alignments,
            tokenized=self.tokenized,
            english_only=self.translate and self.from_language is None,
            from_language=self.from_language,
            columns=self.columns,
            notes=notes,
        )
        return filter_pairs(items, pair=self.pair, drop=self.filters)
