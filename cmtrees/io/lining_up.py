"""How the files of one input line up."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import dropwhile, product, zip_longest
from typing import NamedTuple

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.io.entries import Entries
from cmtrees.io.files import is_stream
from cmtrees.io.formats.tables import cell_text

# A first column without a name counts too. An annotator's or a speaker's id does not.
_ID_NAME = re.compile(
    r"(sent(ence)?|seg(ment)?|row|pair|string|text|utt(erance)?|tu)?[ _]?(id|key|index|no)|1|", re.I
)
_REMEMBERED_IDS = 100_000
_SAME_PLACE = "Give each pair the same place in every file"


Blanks = Callable[[Entries], Entries]
"""What a file's blank lines mean: each holds a pair's place, but for those that this removes."""

KEEP: Blanks = iter
TRIM_TOP: Blanks = partial(dropwhile, lambda entry: entry is None)
DROP: Blanks = partial(filter, None)

Rows = Iterator[Sequence[Sentence | None]]


class EntryFile(NamedTuple):
    """An open file. `reread` starts it afresh, and `blanks` has the likeliest meaning first."""

    path: PathLike
    entries: Entries
    reread: Callable[[], Entries]
    blanks: tuple[Blanks, ...]
    unit: str


class _EndsEarlyError(InputError):
    pass


def line_up(files: Sequence[EntryFile]) -> Rows:
    """The entries of each pair. Files that can be read twice are tried before any is given."""
    choices = (one.blanks[:1] if is_stream(one.path) else one.blanks for one in files)
    for meanings in product(*choices):
        meant = list(zip(files, meanings, strict=True))
        trial = [(one.path, own(one.reread())) for one, own in meant if not is_stream(one.path)]
        with suppress(_EndsEarlyError):
            deque(_with_same_ids(_zip(trial)), maxlen=0)
            return _with_same_ids(_zip([(one.path, own(one.entries)) for one, own in meant]))
    raise _unequal([one for one in files if not is_stream(one.path)])


def _id(entry: Sentence) -> str:
    named = (cell for name, cell in entry.fields.items() if _ID_NAME.fullmatch(name.strip()))
    return cell_text(next(named, None)).strip()


def _with_same_ids(rows: Rows) -> Rows:
    """Two files may each have ids of their own. If they share any, they must agree throughout."""
    firsts, seconds = set[str](), set[str]()
    is_shared, fault = False, None
    for row in rows:
        if row[1:] and row[0] and row[1] and (own := _id(row[0])) and (other := _id(row[1])):
            is_shared = is_shared or own == other or own in seconds or other in firsts
            if own != other and len(firsts) < _REMEMBERED_IDS:
                firsts.add(own)
                seconds.add(other)
                cause = f"its id {own!r} meets {other!r}, on line {row[1].line} of {row[1].path}"
                cure = "Sort both files by their ids, or join them into one table"
                fault = fault or row[0].error(cause, cure)
            if is_shared and fault:
                raise fault
        yield row


def _unequal(files: Sequence[EntryFile]) -> InputError:
    sizes, filled = [], set()
    for one in files:
        has_entry = Counter(entry is not None for entry in one.blanks[0](one.reread()))
        sizes.append(f"{has_entry.total()} {one.unit}{'' if has_entry.total() == 1 else 's'}")
        filled.add(has_entry[True])
    others = (f"{one.path} has {size}" for one, size in zip(files[1:], sizes[1:], strict=True))
    cause = f"the files are of unequal length: it has {sizes[0]}, but {' and '.join(others)}"
    cure = "Remove the blank lines that only one file has" if len(filled) == 1 else _SAME_PLACE
    return InputError(files[0].path, None, cause, cure)


def _zip(files: Sequence[tuple[PathLike, Entries]]) -> Rows:
    """Blank lines at the very end are no pairs."""
    ended = Sentence("", 0, {})
    streams = [entries for _, entries in files]
    blank_rows = 0
    for place, row in enumerate(zip_longest(*streams, fillvalue=ended), 1):
        present = [entry for entry in row if entry is not None and entry is not ended]
        if not present:
            blank_rows += 1
            continue
        if any(entry is ended for entry in row):
            cause = (
                f"the files are of unequal length: it ends before pair {place}, "
                f"which is on line {present[0].line} of {present[0].path}"
            )
            raise _EndsEarlyError(files[row.index(ended)][0], None, cause, _SAME_PLACE)
        for _ in range(blank_rows):
            yield [None] * len(files)
        blank_rows = 0
        yield row
