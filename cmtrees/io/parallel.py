"""Parallel text as a stream of sentence pairs."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, starmap

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.sentences import Sentence
from cmtrees.io.columns import Wanted, pair_columns, text_column
from cmtrees.io.entries import Content, Entries, Notes, Reading
from cmtrees.io.files import format_suffix, read_lines
from cmtrees.io.formats.links import LINK, parse_links, range_fault
from cmtrees.io.formats.slots import has_brackets, without_brackets
from cmtrees.io.formats.tables import even_rows, find_separator, unique_names
from cmtrees.io.lining_up import DROP, KEEP, TRIM_TOP, Blanks, EntryFile, line_up
from cmtrees.io.pair_checks import check_languages, check_links, script_warnings, stray_sides
from cmtrees.io.reader import TABLE_FORMATS, line_entries, read_entries
from cmtrees.io.sentences import cell_words, read_sentence, whole_row
from cmtrees.io.sources import Source, open_source
from cmtrees.languages.identifying import language_name
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import given_multiwords

_CHECKED_PAIRS = 200

PairAsRead = tuple[SentencePair | None, SentencePair | Skipped]
"""A pair as read, for the checks of the whole input, beside what the caller gets."""


def read_pairs(
    paths: Sequence[PathLike],
    languages: Sequence[Language],
    reading: Reading,
    *,
    alignments: PathLike | None = None,
    tokenized: bool = False,
) -> Iterator[SentencePair | Skipped]:
    """The pairs of one file with both sides, or of a file for each of the `languages`.

    With one language, its sentences are each pair's first side, and the second is empty.
    A fault in one pair gives a `Skipped` in its place. A fault of the whole input raises
    `InputError` from this call, except that a pipe's length is known only at its end.
    """
    if len(paths) not in (1, len(languages)):
        raise CmtreesError(
            f"got {len(paths)} files. Give one with both sides, or English and its translation."
        )
    if [str(path) for path in (*paths, alignments)].count("-") > 1:
        raise CmtreesError("only one file can be standard input. Name the others.")
    files = _open_files(paths, languages, reading)
    if alignments is not None:
        files.append(_open_links(alignments))

    def read(place: int, row: Sequence[Sentence | None]) -> PairAsRead:
        if not any(row):
            return None, Skipped(place, "blank line")
        entries = [one or Sentence(f.path, place, {}) for one, f in zip(row, files, strict=True)]
        return read_pair(place, entries, len(paths), languages, tokenized, reading.notes)

    results = starmap(read, enumerate(line_up(files), 1))
    return checked_pairs(results, paths, files[-1].path, languages, reading)


def checked_pairs(
    results: Iterator[PairAsRead],
    paths: Sequence[PathLike],
    links_path: PathLike,
    languages: Sequence[Language],
    reading: Reading,
) -> Iterator[SentencePair | Skipped]:
    """The outcomes, unless the first pairs give away a fault of the whole input."""
    head = list(islice(results, _CHECKED_PAIRS))
    if not head:
        raise InputError(paths[0], None, "it holds no sentences", "Give a file of sentences")
    sample = [pair for pair, _ in head if pair is not None]
    if len(sample) > 1:
        check_languages(sample, languages, paths=paths)
    check_links(sample, path=links_path)
    reading.notes.warnings += script_warnings(sample, languages[-1])
    return (outcome for _, outcome in chain(head, results))


def _open_files(
    paths: Sequence[PathLike], languages: Sequence[Language], reading: Reading
) -> list[EntryFile]:
    wanted = pair_columns(languages)
    if len(paths) == 1:
        return [_entry_file(_open(paths[0], len(wanted), reading), wanted, reading)]
    if len(reading.columns) > 2:
        raise CmtreesError("two files have one column of text each. Give --columns one or two.")
    wanted[1] = wanted[1]._replace(names=wanted[1].names | text_column().names)
    readings = [
        replace(reading, columns=own) for own in (reading.columns[:1], reading.columns[-1:])
    ]
    sources = [_open(path, 1, own) for path, own in zip(paths, readings, strict=True)]
    if sources[1].format == "trees":
        cause = "it holds trees, so the languages look to be in the wrong order"
        raise InputError(paths[1], None, cause, "Give English first, and the translation as text")
    files = [_entry_file(sources[side], [wanted[side]], readings[side]) for side in (0, 1)]
    # Beside another file, a table's blank row is an empty cell, which holds a pair's place.
    return [one._replace(blanks=(KEEP,)) if one.unit == "row" else one for one in files]


def _open(path: PathLike, sides: int, reading: Reading) -> Source:
    source = open_source(path, reading, doubt="table" if sides == 2 else "text")
    filled = [line for _, line in source.head if line.strip()]
    pieces = [piece for line in filled for piece in line.split()[:20]]
    if len(pieces) > len(filled) and all(map(LINK.fullmatch, pieces)):
        raise InputError(path, None, "it holds links, not sentences", "Give it with --alignments")
    if sides == 2 and not _has_two_sides(source, reading):
        cause = "it seems to hold one side only, with no tab, ||| or CSV column for the other"
        cure = "Give the translation as a second file or column, or add --translate"
        raise InputError(path, source.head[0][0], cause, cure)
    return source


def _entry_file(source: Source, wanted: Sequence[Wanted], reading: Reading) -> EntryFile:
    def reread() -> Entries:
        unheard = replace(reading, notes=Notes())
        return read_entries(_open(source.path, len(wanted), unheard), wanted, unheard)

    entries = read_entries(source, wanted, reading)
    return EntryFile(source.path, entries, reread, *_meanings_of_blanks(source))


def _has_two_sides(source: Source, reading: Reading) -> bool:
    if source.format != "table":
        return source.format in (*TABLE_FORMATS, "tmx")
    suffix = format_suffix(source.path)
    separator = find_separator(source.path, source.head)
    lines = [line for _, line in source.head if line.strip()]
    # Prose has commas too, so a file that is not named CSV must have them on nearly every line.
    if separator in ",;" and suffix != ".csv" and not reading.columns and len(lines) > 1:
        return any(len(cells) > 1 for cells in even_rows(source.path, source.head)[1])
    return any(separator in line for line in lines)


def _meanings_of_blanks(source: Source) -> tuple[tuple[Blanks, ...], str]:
    if source.format in ("text", "tagged"):
        starts_blank = source.head and source.head[0][0] > 1
        return (KEEP, TRIM_TOP) if starts_blank else (KEEP,), "line"
    if source.format in TABLE_FORMATS:
        return (DROP, KEEP), "row"
    if source.format in ("srt", "vtt"):
        return (KEEP,), "cue"
    if source.format != "trees":
        return (DROP,), "sentence"
    filled = [line for _, line in source.head if line.strip()]
    # Among trees of one line each, a rare blank line is a sentence that a parser gave up on.
    if not all(line.startswith(("(", "#", "*")) for line in filled):
        return (DROP,), "tree"
    is_spaced = 3 * len(filled) <= 2 * len(source.head)
    return (DROP, KEEP) if is_spaced else (KEEP, DROP), "tree"


def _open_links(path: PathLike) -> EntryFile:
    def read() -> Entries:
        return line_entries(path, read_lines(path, lenient=True), Content.LINKS)

    return EntryFile(path, read(), read, (KEEP, TRIM_TOP), "line")


def read_pair(
    place: int,
    entries: Sequence[Sentence],
    texts: int,
    languages: Sequence[Language],
    tokenized: bool,
    notes: Notes,
) -> PairAsRead:
    """The first `texts` entries hold text, and any other links."""
    last, pair = entries[-1], None
    has_links = len(entries) > texts or Content.LINKS in last.parts
    try:
        pair = _pair(place, entries[:texts], languages, tokenized or has_links, notes)
        if has_links:
            cell = last.parts.get(Content.LINKS) or ""
            pair = replace(pair, links=parse_links(cell, path=last.path, line=last.line))
            lengths = len(pair.english), len(pair.translation)
            if fault := range_fault(pair.links or (), *lengths, path=last.path, line=last.line):
                raise fault
        _check_sides(pair, entries[:texts], languages)
    except InputError as error:
        return pair, Skipped(place, error.reason, str(error), True, entries[0].fields)
    return pair, pair


def _pair(
    place: int,
    entries: Sequence[Sentence],
    languages: Sequence[Language],
    tokenized: bool,
    notes: Notes,
) -> SentencePair:
    first, second = _composed(entries[0]), _composed(entries[-1])
    tokenizers = [None if tokenized else language.tokenize for language in languages]
    english = read_sentence(first, tokenizers[0], notes)
    _check_length(first, english.tokens, languages[0])
    translation: tuple[str, ...] = ()
    analysis = None
    row, fields = whole_row(english, languages[0].code), first.fields
    multiwords = [given_multiwords(english.dependencies)]
    if len(entries) == 2:
        _check_times(first, second)
        other = read_sentence(second, tokenizers[1], notes)
        translation, analysis = other.spaced_tokens(), _sound(second, other.dependencies)
        multiwords.append(given_multiwords(other.dependencies))
        own = {k: v for k, v in whole_row(other, languages[1].code).items() if row.get(k) != v}
        row = {**row, **dict(zip(unique_names(own, row), own.values(), strict=True))}
        fields = {**fields, **{k: v for k, v in second.fields.items() if k not in fields}}
    elif len(languages) == 2:
        cell = first.parts.get(Content.TRANSLATION)
        cell = without_brackets(cell) if isinstance(cell, str) and has_brackets(cell) else cell
        translation, _ = cell_words(cell, tokenizers[1], notes)
    if len(languages) == 2:
        _check_length(second, translation, languages[1])
    return SentencePair(
        english.spaced_tokens(),
        translation,
        tree=english.tree,
        dependencies=_sound(first, english.dependencies),
        line=place,
        fields=fields,
        tags=english.tags,
        row=row,
        multiwords=tuple(multiwords),
        translation_dependencies=analysis,
    )


def _composed(entry: Sentence) -> Sentence:
    """With CoNLL-U's words in the form NFC, as all other words are."""
    if not isinstance(block := entry.parts.get(Content.DEPENDENCIES), list):
        return entry
    lines = [(number, unicodedata.normalize("NFC", line)) for number, line in block]
    return entry._replace(parts={Content.DEPENDENCIES: lines})


def _check_sides(
    pair: SentencePair, entries: Sequence[Sentence], languages: Sequence[Language]
) -> None:
    for side, stray in enumerate(stray_sides(pair, languages)):
        if stray and stray.sure:
            cause = f"the {languages[side].name} side looks like {language_name(stray.code)}"
            raise entries[-side].error(cause, "Mend or remove it", "wrong language")


def _check_times(first: Sentence, second: Sentence) -> None:
    """Two cues that are never on the screen together are no pair. Times compare as text."""
    own, other = first.parts.get(Content.TIMES), second.parts.get(Content.TIMES)
    if own and other and own != other and max(own[0], other[0]) >= min(own[1], other[1]):
        cause = (
            f"its cue at {own[0]} meets one at {other[0]}, on line {second.line} of {second.path}"
        )
        cure = "Give both files the same cues at the same times"
        raise first.error(cause, cure, "cues at other times")


def _check_length(entry: Sentence, words: Sequence[str], language: Language) -> None:
    side = f"the {language.name} side"
    if not words:
        raise entry.error(f"{side} is empty", "Fill it in, or remove the whole pair", "empty side")
    if len(words) > MAX_SENTENCE_WORDS:
        cause = f"{side} has {len(words):,} words, past the limit of {MAX_SENTENCE_WORDS:,}"
        raise entry.error(cause, "Split it into sentences", "too long")


def _sound(entry: Sentence, sentence: DependencyTree | None) -> DependencyTree | None:
    """The sentence if its heads form a tree or it has none, and None if it has only words."""
    if sentence is None:
        return None
    if all(head is None for head in sentence.heads()):
        return sentence if any((w.upos, w.lemma) != ("_", "_") for w in sentence.words) else None
    if cause := tree_fault(sentence.heads()):
        raise entry.error(cause, "Mend the heads in column 7", "malformed tree")
    return sentence
