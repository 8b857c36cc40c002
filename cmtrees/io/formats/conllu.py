"""CoNLL-U, CoNLL-U Plus and CoNLL-X."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import InputError, PathLike
from cmtrees.io.files import Line, Record, read_lines
from cmtrees.io.formats.tables import cell_text

_NUMBER = re.compile(r"[0-9]{1,9}")
_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]+[-.][0-9]+")
_RESERVED = re.compile(r"(sent_id|text|parallel_id|confidence)$|newdoc|newpar|global\.")
_FIELD = re.compile(r"#\s*+(?!text\s*=|newdoc|newpar|global\.)([^=:]+)=(.*)")

PLUS_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
_ROW_CURE = "Separate columns by tabs, with _ for no value"

Block = Sequence[tuple[int, str]]
"""The numbered lines of one sentence."""


def split_sentences(lines: Iterable[Line], path: PathLike) -> Iterator[Block]:
    """Group lines into sentences. A new sentence may begin without a blank line before it."""
    block, has_words = Record(path), False
    for number, line in _in_ten_columns(lines, path):
        blank = not line.strip()
        if has_words and (blank or line.startswith(("1\t", "1-", "# sent_id"))):
            yield block
            block, has_words = Record(path), False
        if not blank:
            block.add(number, line)
            first = line.partition("\t")[0]
            has_words |= not line.startswith("#") and not _RANGE_OR_EMPTY_NODE.fullmatch(first)
    if has_words:
        yield block


def _in_ten_columns(lines: Iterable[Line], path: PathLike) -> Iterator[Line]:
    """CoNLL-U Plus names its columns. Those of its own go into MISC."""
    names, place = _COLUMNS, 0
    for number, line in lines:
        if line.startswith("#") and (named := PLUS_COLUMNS.match(line)):
            if (names := named[1].upper().split()) != _COLUMNS:
                continue
        elif names != _COLUMNS and line.strip() and not line.startswith("#"):
            if len(cells := line.rstrip().split("\t")) != len(names):
                cause = f"the row has {len(cells)} columns, but global.columns names {len(names)}"
                raise InputError(path, number, cause, _ROW_CURE)
            place += 1
            row = {"ID": str(place), **dict(zip(names, cells, strict=True))}
            *usual, misc = (row.pop(name, "_") for name in _COLUMNS)
            own = [f"{n}={x}".replace("|", "\\p") for n, x in row.items() if x not in ("_", "*")]
            line = "\t".join([*usual, "|".join([misc, *own]).removeprefix("_|")])
        else:
            place = 0
        yield number, line


def parse_sentence(block: Block, path: PathLike) -> DependencyTree:
    fault = partial(InputError, path, reason="malformed CoNLL-U")
    words: list[Word] = []
    word_lines: list[int] = []
    comments: list[str] = []
    other_rows: list[tuple[int, str]] = []
    for number, line in block:
        if line.startswith("#"):
            comments.append(line.rstrip())
            continue
        columns = line.rstrip().split("\t")
        if len(columns) != 10:
            cause = f"the row has {len(columns)} tab-separated columns, not 10"
            raise fault(number, cause, _ROW_CURE)
        if _RANGE_OR_EMPTY_NODE.fullmatch(columns[0]):
            other_rows.append((len(words), line.rstrip()))
            continue
        word_id, form, lemma, upos, xpos, feats, head, deprel, deps, misc = (
            column.strip(" ") or "_" for column in columns
        )
        if word_id != str(len(words) + 1):
            cause = f"the word's id is {word_id[:40]!r} where {len(words) + 1} is due"
            raise fault(number, cause, "Number each sentence's words from 1")
        if head != "_" and not _NUMBER.fullmatch(head):
            cause = f"the head {head[:40]!r} is not a word's number"
            raise fault(number, cause, "Put the head's id, or 0, in column 7")
        head_id = None if head == "_" else int(head)
        words.append(Word(form, lemma, upos, xpos, feats, head_id, deprel, deps, misc))
        word_lines.append(number)
    for number, word in zip(word_lines, words, strict=True):
        if word.head is not None and word.head > len(words):
            cause = f"the head {word.head} is out of range in a sentence of {len(words)} words"
            raise fault(number, cause, f"Give a head from 0 to {len(words)}")
    return DependencyTree(tuple(words), tuple(comments), tuple(other_rows), block[0][0])


def comment_fields(lines: Iterable[str]) -> dict[str, str]:
    """What `# name = value` comments say of a sentence, besides its text and its document."""
    found = (_FIELD.fullmatch(line) for line in lines if line.startswith("#"))
    return {match[1].strip(): match[2].strip() for match in found if match}


def field_comments(fields: Mapping[str, object]) -> list[str]:
    """A comment for each field. One whose name has another use gets `source_` before it."""
    comments = []
    for name, value in fields.items():
        name = " ".join(name.replace("=", "_").split()) or "_"
        name = f"source_{name}" if _RESERVED.match(name) else name
        comments.append(f"# {name} = {' '.join(cell_text(value).split())}".rstrip())
    return comments


def read_conllu(path: PathLike) -> Iterator[DependencyTree]:
    """The sentences of a file. The first malformed one raises `InputError`."""
    for block in split_sentences(read_lines(path), path):
        yield parse_sentence(block, path)


def format_conllu(tree: DependencyTree) -> str:
    """A sentence's lines, with the blank one that ends it."""
    rows = [(position, 0, row) for position, row in tree.other_rows]
    for position, word in enumerate(tree.words):
        head = "_" if word.head is None else str(word.head)
        columns = (str(position + 1), word.form, word.lemma, word.upos, word.xpos, word.feats)
        rows.append((position, 1, "\t".join((*columns, head, word.deprel, word.deps, word.misc))))
    rows.sort(key=lambda row: row[:2])
    return "\n".join((*tree.comments, *(row for _, _, row in rows))) + "\n\n"
