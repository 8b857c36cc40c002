"""Reading any corpus as words with their languages."""

from collections.abc import Iterator

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import SHOWN_FAULTS
from cmtrees.core.sentences import Sentence
from cmtrees.io.columns import text_column
from cmtrees.io.entries import Reading
from cmtrees.io.formats.tables import cell_text
from cmtrees.io.reader import read_entries
from cmtrees.io.sentences import Tokenize, read_all
from cmtrees.io.sources import DESCRIPTIONS, open_source

WORD_LANGUAGES_CURE = (
    "Give trees with language tags (NN_h), CoNLL-U with Lang= in MISC, one of Bhat's files, CHAT, "
    "jsonl, word/hi text, or a word, a tab and its language on each line"
)
_SPEAKER_FIELDS = ("speaker", "speaker_id", "sender")


def read_mixed(
    path: PathLike, *, need_languages: bool = True, reading: Reading | None = None
) -> Iterator[Sentence]:
    """The sentences of a corpus in any format that can give word languages.

    A malformed one raises `InputError`, unless the `reading` is lenient.
    With `need_languages`, so does reaching the end without a word that has a language.
    """
    found = False
    for sentence in read_corpus(path, reading or Reading()):
        found = found or any(sentence.languages)
        yield sentence
    if need_languages and not found:
        raise InputError(path, None, "none of its words has a language", WORD_LANGUAGES_CURE)


def read_corpus(
    path: PathLike, reading: Reading, tokenize: Tokenize | None = None
) -> Iterator[Sentence]:
    """Only with `tokenize` is plain text a corpus too."""
    source = open_source(path, reading)
    if source.format in ("text", "export") and tokenize is None:
        cause = f"it holds {DESCRIPTIONS[source.format]}, so its words have no languages"
        raise InputError(path, None, cause, WORD_LANGUAGES_CURE)
    entries, notes = filter(None, read_entries(source, [text_column()], reading)), reading.notes
    is_empty = True
    for one in read_all(entries, tokenize, reading):
        if one.words and not one.fault:
            is_empty = False
            yield one
            continue
        fault = one.fault or one.error("it has no words", "Remove the row")
        if not reading.lenient:
            raise fault
        notes.counts["malformed sentences passed over"] += 1
        if len(notes.faults) < SHOWN_FAULTS:
            notes.faults.append(fault)
    if is_empty:
        raise next(iter(notes.faults), InputError(path, None, "it has no sentences", "Check it"))


def speaker_of(sentence: Sentence) -> str | None:
    """The first of the fields in which transcripts, treebanks and chats name one."""
    named = {name.strip().lower(): value for name, value in sentence.fields.items()}
    # In Miami's treebank, the next comment often runs on: `# speaker = CAR# labels = checked`.
    values = (cell_text(named.get(name)).split("# ")[0].strip() for name in _SPEAKER_FIELDS)
    return next(filter(None, values), None)
