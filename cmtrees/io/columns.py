"""Which columns of a table to read: those named, or those that leave no doubt."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import regex

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.word_languages import is_language_label, is_usual_label, language_code
from cmtrees.io.entries import Content, Reading
from cmtrees.io.formats.brackets import TREE_START, tree_spells
from cmtrees.io.formats.links import LINK
from cmtrees.io.formats.slots import BIO_TAG, brackets_spell, hold_brackets
from cmtrees.languages.language import Language

_TEXT_NAMES = frozenset(
    "text texts sentence sentences sent utterance utt query tweet post message comment review "
    "content body".split()
)
_TOKEN_NAMES = frozenset({"tokens", "words"})
_MIXED_NAME = re.compile(r"cs|cm|mixed|codemixed|codeswitched|(?!en)\w+glish")
_SOURCE_NAMES = frozenset({"source", "src", "original"})
_TARGET_NAMES = frozenset("target tgt trg translation translated reference ref".split())
_LINK_NAMES = frozenset("links link alignment alignments align".split())
_OTHER_NAMES = frozenset("id index label labels tree trees parse sentiment intent".split())
_ENTITIES = ("per", "loc", "org", "gpe")
NUMBER = re.compile(r"\s*-?[0-9]+([.,][0-9]+)?\s*")
_IDENTIFIER = re.compile(r"\S*[0-9]\S*(?<![.?!।])|https?://\S+|[-0-9:/.+TZ ]+( ?[AP]M)?")
SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}\s*$")
_LIKE_A_SENTENCE = regex.compile(r"\S\s+\S|\p{Sentence_Terminal}\s*$|\p{Ideographic}")

Rows = Sequence[Mapping[str, Any]]


class Wanted(NamedTuple):
    """A column of text, in `language` or, for None, mixed. Other `names` count for less."""

    title: str
    language: Language | None
    names: frozenset[str]


def pair_columns(languages: Sequence[Language]) -> list[Wanted]:
    """The source's, and for a second language the translation's."""
    names = _SOURCE_NAMES | _TEXT_NAMES | _TOKEN_NAMES, _TARGET_NAMES
    return [Wanted(one.name, one, own) for one, own in zip(languages, names, strict=False)]


def text_column(language: Language | None = None) -> Wanted:
    return Wanted("the text", language, _TEXT_NAMES | _TOKEN_NAMES)


def is_tagged(text: str) -> bool:
    """Whether most tokens are written `word/hi`."""
    tokens = text.split()
    labels = [token.rpartition("/")[2] for token in tokens if "/" in token[1:-1]]
    return 2 * sum(bool(label) and is_language_label(label) for label in labels) > len(tokens)


def are_languages(cells: Sequence[str]) -> bool:
    """Whether tokens' labels name languages. `Other` alone does not, nor do `PER` and `LOC`."""
    labels = [cell for cell in cells if cell and is_language_label(cell)]
    codes = set(map(language_code, labels)) - {None, *_ENTITIES}
    return bool(codes) and 2 * len(labels) >= sum(map(bool, cells))


def is_known_name(name: str, reading: Reading) -> bool:
    """As `text`, `English sentence` and `en_query` are, but not `In English` or `Es español`."""
    common = _TEXT_NAMES | _TOKEN_NAMES | _SOURCE_NAMES | _TARGET_NAMES | _LINK_NAMES | _OTHER_NAMES
    known = filter(None, (reading.english, reading.language, *reading.known))
    languages = {own for language in known for own in _names(language)}
    words = [] if SENTENCE_END.search(name) else _words(name)
    others = [word for word in words if word not in common]
    named = [word for word in others if word in languages or _MIXED_NAME.fullmatch(word)]
    if "_" in name and " " not in name.strip():
        return len(others) < len(words) or bool(named)
    return bool(words) and others == named[:1]


def choose_columns(
    path: PathLike, rows: Rows, wanted: Sequence[Wanted], reading: Reading, *, header: bool
) -> dict[str, Content]:
    """What each column that is read holds, judged on the first rows. The others are fields."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    cells = {name: [row[name] for row in rows if is_filled(row.get(name))] for name in names}
    kinds = {name: _kind(name, cells[name], header) for name in names}
    if reading.columns:
        if len(reading.columns) != len(wanted):
            cause = f"--columns names {len(reading.columns)}, where {len(wanted)} can be read"
            raise InputError(path, None, cause, _cure(wanted, names))
        texts = [find_column(path, name, names) for name in reading.columns]
        if len(set(texts)) < len(texts):
            raise InputError(path, None, "--columns names one column twice", _cure(wanted, names))
    else:
        texts = _undoubted(path, cells, kinds, wanted, reading, header)
    chosen = dict(zip(texts, (Content.TEXT, Content.TRANSLATION), strict=False))
    if (own := kinds[texts[0]]) in (Content.TREE, Content.BRACKETS, Content.TAGGED):
        chosen[texts[0]] = own
    filled = [row for row in rows if is_filled(row.get(texts[0]))]
    beside = {
        name: [(row[texts[0]], row[name]) for row in filled if is_filled(row.get(name))]
        for name in names
        if name not in chosen
    }
    # Each language's text may have its own brackets, and a few rows may be alike in both.
    spelled = {name: _rows_spelled(kinds[name], both) for name, both in beside.items()}
    for name in sorted(beside, key=lambda name: -spelled[name]):
        kind = kinds[name]
        if not spelled[name]:
            kind = _companion(name, kind, beside[name], len(wanted))
        if kind is Content.TAGS or (kind and kind not in chosen.values()):
            chosen[name] = kind
    if len(names) > len(texts) or header:
        said = (
            f"{one.title} from column {name!r}" for one, name in zip(wanted, texts, strict=True)
        )
        others = (f"{kind.name.lower()} from {n!r}" for n, kind in chosen.items() if n not in texts)
        reading.notes.choose(path, ", ".join([*said, *others]))
    return chosen


def find_column(path: PathLike, given: str, names: Sequence[str]) -> str:
    """The column of this name, in any letter case, or of this number, counted from 1."""
    if given in names:
        return given
    if given.isdecimal() and len(given) < 6 and 1 <= int(given) <= len(names):
        return names[int(given) - 1]
    for name in names:
        if name.strip().lower() == given.lower():
            return name
    cure = f"Give --columns a name or a number among: {_listed(names)}"
    raise InputError(path, None, f"it has no column {given!r}", cure)


def _undoubted(
    path: PathLike,
    cells: Mapping[str, list[Any]],
    kinds: Mapping[str, Content | None],
    wanted: Sequence[Wanted],
    reading: Reading,
    header: bool,
) -> list[str]:
    texts = [name for name, kind in kinds.items() if kind in (Content.TEXT, Content.TAGGED)]
    # The first rows may all lack the text, and then no other column must stand in for it.
    own = {"text"}.union(*(_names(one.language) for one in wanted if one.language))
    own.update(*(one.names for one in wanted if len(texts) < len(wanted)))
    texts += [name for name in kinds if not cells[name] and name.strip().lower() in own]
    sentences = [name for name in texts if _mostly(cells[name], is_sentence, share=1 / 3)]
    named: list[str | None] = []
    what = "columns hold the pair" if wanted[1:] else "column holds the text"
    cure = _cure(wanted, list(kinds)) + ". For English alone, add --translate" * (len(wanted) - 1)
    doubt = InputError(path, None, f"it is not clear which {what}", cure)
    for one in wanted:
        ranks = {
            n: _rank(n, one, n in sentences, cells[n]) for n in texts if header and n not in named
        }
        best = [name for name, rank in ranks.items() if rank and rank == max(ranks.values())]
        if len(best) > 1:
            raise doubt
        named.append(best[0] if best else None)
    missing = named.count(None)
    free = [n for n in texts if n not in named and not _OTHER_NAMES.intersection(_words(n))]
    # A comma that was not quoted makes a column too, so in such a file every column is a rival.
    if header or reading.notes.table not in (",", ";"):
        likelier = [name for name in free if name in sentences]
        free = likelier if len(likelier) >= missing or (header and sentences) else free
        free = free[:2] if not header and missing == 2 else free
    if len(free) < missing and named[0] is None:
        trees = [name for name, kind in kinds.items() if kind in (Content.TREE, Content.BRACKETS)]
        free = trees[:1] + free
    if len(free) < missing and len(kinds) == len(wanted) and not (header and wanted[1:]):
        free = [name for name in kinds if name not in named]
    if missing and len(free) != missing:
        raise doubt
    chosen = [name or free.pop(0) for name in named]
    if wanted[1:] and (mixed := [n for n in chosen if any(map(_MIXED_NAME.fullmatch, _words(n)))]):
        cause = f"its column {mixed[0]!r} is already mixed, so it is no side of a pair"
        cure = "Give it to `cmtrees parse`, or name English and its translation with --columns"
        raise InputError(path, None, cause, cure)
    return chosen


def _rank(name: str, wanted: Wanted, has_sentences: bool, cells: Sequence[Any]) -> int:
    """How surely a name says that this is the column: 0 for not at all."""
    words = _words(name)
    own = _names(wanted.language) if wanted.language else frozenset()
    is_own = any(w in own if own else _MIXED_NAME.fullmatch(w) for w in words)
    if is_own and (has_sentences or len(words) == 1):
        return 4 if len(words) == 1 else 3
    if not (words and set(words) <= wanted.names | _TEXT_NAMES and set(words) & wanted.names):
        return 0
    if set(words) & _TOKEN_NAMES:
        # pandas writes a list into a CSV file as Python would print it.
        is_usable = has_sentences and not (isinstance(cells[0], str) and cells[0].startswith("['"))
        return is_usable * (2 if wanted.language else 5)
    # `source` may well say where a row came from.
    return int(has_sentences or len(set(map(str, cells))) == len(cells))


def _kind(name: str, cells: Sequence[Any], header: bool) -> Content | None:
    """What a column holds, or None for ids, numbers and labels."""
    may_link = bool(_LINK_NAMES.intersection(_words(name))) if header else int(name) > 2
    if may_link and (_mostly(cells, _is_links) or (header and not cells)):
        return Content.LINKS
    texts = [cell.strip() for cell in cells if isinstance(cell, str)]
    if _mostly(texts, TREE_START.match):
        return Content.TREE
    if hold_brackets(texts):
        return Content.BRACKETS
    if _mostly(texts, lambda text: " " in text and is_tagged(text)):
        return Content.TAGGED
    if _mostly(cells, lambda cell: all(map(BIO_TAG.fullmatch, tokens_of(cell)))):
        return Content.TAGS
    if all(isinstance(cell, list) for cell in cells):
        return Content.TEXT if cells and header and _words(name) != ["languages"] else None
    texts = [text for text in texts if not _IDENTIFIER.fullmatch(text)]
    is_label = not header and len(set(texts)) == 1 < len(texts) and not is_sentence(texts[0])
    return Content.TEXT if texts and not is_label else None


def _rows_spelled(kind: Content | None, both: Sequence[tuple[Any, Any]]) -> int:
    if kind not in (Content.TREE, Content.BRACKETS):
        return 0
    spells = tree_spells if kind is Content.TREE else brackets_spell
    return sum(spells(str(cell), " ".join(tokens_of(text))) for text, cell in both)


def _companion(
    name: str, kind: Content | None, both: Sequence[tuple[Any, Any]], sides: int
) -> Content | None:
    """What a column that does not spell the text adds to it, from rows with a cell of each."""
    if kind is Content.LINKS:
        return kind if sides == 2 else None
    if kind in (Content.TREE, Content.BRACKETS):
        return None
    if not _mostly(both, lambda pair: len(tokens_of(pair[0])) == len(tokens_of(pair[1]))):
        return None
    labels = [label for _, cell in both for label in tokens_of(cell)]
    if kind is Content.TAGS:
        return kind if set(labels) != {"O"} or len(labels) > len(both) else None
    is_list = all(isinstance(t, list) and isinstance(cell, list) for t, cell in both)
    is_named = {"languages", "langs", "lid", "langid"}.intersection(_words(name))
    if is_named or (_mostly(labels, is_usual_label, 0.8) and are_languages(labels)):
        # Beside single words, a column such as `lang` says nothing of tokens.
        return Content.LANGUAGES if is_list or len(labels) > len(both) else None
    return Content.TAGS if is_list and {"tags", "labels"}.intersection(_words(name)) else None


def tokens_of(cell: Any) -> list[str]:
    return [str(token) for token in cell] if isinstance(cell, list) else str(cell).split()


def is_filled(cell: Any) -> bool:
    return cell is not None and cell != [] and bool(str(cell).strip())


def is_sentence(cell: Any) -> bool:
    return isinstance(cell, list) or bool(_LIKE_A_SENTENCE.search(str(cell)))


def _is_links(cell: Any) -> bool:
    return isinstance(cell, list) or bool(LINK.match(str(cell).strip()))


def _mostly(items: Sequence[Any], test: Any, share: float = 0.5) -> bool:
    return sum(bool(test(item)) for item in items) > share * len(items)


def _words(name: str) -> list[str]:
    return regex.findall(r"[\p{L}\p{M}]+", regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", name).lower())


def _names(language: Language) -> frozenset[str]:
    name = language.name.lower()
    return frozenset((language.code, name, name[:3], *language.other_names))


def _listed(names: Sequence[str]) -> str:
    numbered = (str(n) if name == str(n) else f"{n} {name!r}" for n, name in enumerate(names, 1))
    return ", ".join(numbered)


def _cure(wanted: Sequence[Wanted], names: Sequence[str]) -> str:
    titles = " and then ".join(one.title for one in wanted)
    example = ",".join(["NAME"] * len(wanted))
    return f"Name {titles} with --columns {example}, by name or number: {_listed(names)}"
