"""Reading any corpus as words with their languages."""

from collections.abc import Iterator
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import SHOWN_FAULTS
from cmtrees.core.spacing import join_tokens
from cmtrees.core.tagsets import UPOS_TAGS, split_label
from cmtrees.core.trees import Tree
from cmtrees.core.universal_tags import universal_tags
from cmtrees.core.word_languages import language_of_tag, word_language
from cmtrees.io.columns import text_column
from cmtrees.io.entries import Entry, Reading
from cmtrees.io.formats.tables import cell_text
from cmtrees.io.reader import read_entries
from cmtrees.io.sentences import ReadSentence, Tokenize, read_all
from cmtrees.io.sources import DESCRIPTIONS, open_source

WORD_LANGUAGES_CURE = (
    "Give trees with language tags (NN_h), CoNLL-U with Lang= in MISC, one of Bhat's files, CHAT, "
    "jsonl, word/hi text, or a word, a tab and its language on each line"
)
_SPEAKER_FIELDS = ("speaker", "speaker_id", "sender")


class CorpusSentence(NamedTuple):
    """A language code and a UPOS tag for each word, or None; and the tree, if the corpus has it."""

    words: tuple[str, ...]
    languages: tuple[str | None, ...]
    upos: tuple[str | None, ...]
    tree: Tree | None = None
    dependencies: DependencyTree | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        return self.words

    @property
    def text(self) -> str:
        if self.dependencies and self.dependencies.other_rows:
            return self.dependencies.text
        return join_tokens(self.words)

    @staticmethod
    def from_tree(tree: Tree) -> "CorpusSentence":
        tags = [split_label(label)[1] for label in tree.tags()]
        languages = tuple([tag and language_of_tag(tag) for tag in tags])
        return CorpusSentence(tree.words(), languages, universal_tags(tree), tree)

    @staticmethod
    def from_dependencies(sentence: DependencyTree) -> "CorpusSentence":
        languages = tuple(map(word_language, sentence.words))
        upos = tuple([word.upos if word.upos in UPOS_TAGS else None for word in sentence.words])
        return CorpusSentence(sentence.forms(), languages, upos, None, sentence)


def read_mixed(
    path: PathLike,
    *,
    need_languages: bool = True,
    reading: Reading | None = None,
    lenient: bool = False,
) -> Iterator[CorpusSentence]:
    """The sentences of a corpus in any format that can give word languages.

    A malformed one raises `InputError`, unless `lenient` lets it be noted and passed over.
    With `need_languages`, so does reaching the end without a word that has a language.
    """
    found = False
    for _, sentence in read_corpus(path, reading or Reading(), lenient=lenient):
        found = found or any(sentence.languages)
        yield sentence
    if need_languages and not found:
        raise InputError(path, None, "none of its words has a language", WORD_LANGUAGES_CURE)


def read_corpus(
    path: PathLike, reading: Reading, *, lenient: bool, tokenize: Tokenize | None = None
) -> Iterator[tuple[Entry, CorpusSentence]]:
    """Each sentence with its entry. Only with `tokenize` is plain text a corpus too."""
    source = open_source(path, reading)
    if source.format in ("text", "export") and tokenize is None:
        cause = f"it holds {DESCRIPTIONS[source.format]}, so its words have no languages"
        raise InputError(path, None, cause, WORD_LANGUAGES_CURE)
    entries, notes = filter(None, read_entries(source, [text_column()], reading)), reading.notes
    is_empty = True
    for one in read_all(entries, tokenize, reading):
        if one.words and not one.fault:
            is_empty = False
            yield one.entry, _corpus_sentence(one)
            continue
        fault = one.fault or InputError(path, one.entry.line, "it has no words", "Remove the row")
        if not lenient:
            raise fault
        notes.counts["malformed sentences passed over"] += 1
        if len(notes.faults) < SHOWN_FAULTS:
            notes.faults.append(fault)
    if is_empty:
        raise next(iter(notes.faults), InputError(path, None, "it has no sentences", "Check it"))


def speaker_of(entry: Entry) -> str | None:
    """The first of the fields in which transcripts, treebanks and chats name one."""
    named = {name.strip().lower(): value for name, value in entry.fields.items()}
    # In Miami's treebank, the next comment often runs on: `# speaker = CAR# labels = checked`.
    values = (cell_text(named.get(name)).split("# ")[0].strip() for name in _SPEAKER_FIELDS)
    return next(filter(None, values), None)


def _corpus_sentence(one: ReadSentence) -> CorpusSentence:
    nothing = (None,) * len(one.words)
    if one.dependencies:
        tags = [word.upos for word in one.dependencies.words]
    elif one.tree:
        return CorpusSentence(one.words, one.languages, universal_tags(one.tree), one.tree)
    else:
        columns = one.tags.columns if one.tags else ()
        tags = list(max(columns, key=lambda c: sum(tag in UPOS_TAGS for tag in c), default=()))
    upos = tuple([tag if tag in UPOS_TAGS else None for tag in tags]) or nothing
    return CorpusSentence(one.words, one.languages or nothing, upos, None, one.dependencies)
