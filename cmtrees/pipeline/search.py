"""Searching corpus files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.pairs import Fields
from cmtrees.core.sentences import Sentence
from cmtrees.core.tagsets import UPOS_TAGS, split_label
from cmtrees.core.validation import check_name
from cmtrees.core.word_languages import NO_LANGUAGE, language_code
from cmtrees.corpora.searching import Alternatives, Query, WordTest, features_of, find, lemma_of
from cmtrees.corpora.verdicts import CLAIMS, Claim
from cmtrees.io.entries import Notes, Reading
from cmtrees.io.mixed_text import WORD_LANGUAGES_CURE, read_corpus, speaker_of
from cmtrees.languages import load_language
from cmtrees.pipeline.reading import ColumnNames, known_orders, make_reading
from cmtrees.pipeline.stats import ANALYSIS_CURE, DEPENDENCIES_CURE, missing_orders

Values = str | Sequence[str] | None
"""A list, or one string with commas between its values."""

SEARCHED = "sentences searched"

# What a corpus may lack, and the cure.
_LACKS = {
    "relation": ("dependency trees", DEPENDENCIES_CURE),
    "phrase": ("bracketed trees", "Give some, or search a dependency tree by --relation"),
    "UPOS tag": ("UPOS tags", "Tag it with `cmtrees parse`, or search by --word"),
    "lemma": ("lemmas", ANALYSIS_CURE),
    "feature": ("features", ANALYSIS_CURE),
    "language": ("word languages", WORD_LANGUAGES_CURE),
    "speaker": ("speakers", "Name them in a column or a comment called speaker"),
}


class Match(NamedTuple):
    """The words of `sentence` from `start` up to `end`, counted from 0. An arc has a `head`.

    `label` is a word's UPOS, an arc's relation or a phrase's category. `direction` gives the
    languages: of the word before a switch and the word after it, of a head and its dependent, or
    of a phrase's words as they first appear. `number` counts the sentences read from the file.
    """

    path: PathLike
    line: int
    number: int
    sentence: Sentence
    fields: Fields
    speaker: str | None
    start: int
    end: int
    head: int | None
    label: str | None
    direction: str

    @property
    def words(self) -> tuple[str, ...]:
        return self.sentence.tokens[self.start : self.end]


def search(
    *files: PathLike,
    word: Values = None,
    lemma: Values = None,
    feature: Values = None,
    upos: Values = None,
    language: Values = None,
    relation: Values = None,
    head_word: Values = None,
    head_lemma: Values = None,
    head_feature: Values = None,
    head_upos: Values = None,
    head_language: Values = None,
    matrix: Values = None,
    phrase: Values = None,
    speaker: Values = None,
    switched: bool = False,
    breaks: Claim | None = None,
    pair: str | None = None,
    columns: ColumnNames = None,
    notes: Notes | None = None,
) -> Iterator[Match]:
    """The words, arcs or phrases that meet every condition, in the files' order.

    A malformed sentence raises `InputError`. With `notes`, it is noted there and passed over.
    """
    reading = make_reading(pair, columns, notes)
    if breaks is not None:
        check_name(breaks, CLAIMS, "claim")
    query = Query(
        own=_word_test(word, lemma, feature, upos, language, reading),
        head=_word_test(head_word, head_lemma, head_feature, head_upos, head_language, reading),
        relation=_names(relation),
        matrix=_codes(matrix, reading),
        phrase=_names(phrase),
        speaker=_names(speaker),
        switched=switched,
        breaks=breaks,
    )
    return (match for path in files for match in _matches(path, query, reading))


def _matches(path: PathLike, query: Query, reading: Reading) -> Iterator[Match]:
    orders, needs = known_orders(reading), _needs(query)
    tokenize = (reading.language or load_language("en")).tokenize
    seen: dict[str, set[str | None]] = defaultdict(set)
    sentences = read_corpus(path, reading, tokenize)
    for number, sentence in enumerate(sentences, 1):
        reading.notes.counts[SEARCHED] += 1
        for what in needs:
            seen[what].update(_labels(what, sentence))
        if query.speaker.allow(speaker := speaker_of(sentence)):
            for found in find(query, sentence, orders):
                yield Match(path, sentence.line, number, sentence, sentence.fields, speaker, *found)
    for what, values in needs.items():
        if not (labels := sorted(filter(None, seen[what]))):
            raise InputError(path, None, f"it has no {_LACKS[what][0]}", _LACKS[what][1])
        reading.notes.warnings += [
            f"{path} has no {what} {value!r}. It has {', '.join(labels[:40])}."
            for value in values
            if value != NO_LANGUAGE and not Alternatives([value]).allow(*labels)
        ]
    if query.breaks not in (None, "matrix-words"):
        reading.notes.warnings += missing_orders(path, filter(None, seen["language"]), orders)


def _needs(query: Query) -> dict[str, list[str]]:
    """What the corpus must have, with the values that are asked for."""
    own, head = query.own, query.head
    wanted = {
        "relation": ((query.relation,), query.is_for_arcs or query.matrix),
        "phrase": ((query.phrase,), False),
        "UPOS tag": ((own.upos, head.upos), False),
        # Lemmas are too many to list, and one that is absent is no likelier a slip than a word.
        "lemma": ((), own.lemma or head.lemma),
        "feature": ((own.feature, head.feature), False),
        "language": ((own.language, head.language, query.matrix), query.switched or query.breaks),
        "speaker": ((query.speaker,), False),
    }
    return {
        what: [part for one in conditions for value in one.values for part in value.split("|")]
        for what, (conditions, is_implied) in wanted.items()
        if any(conditions) or is_implied
    }


def _labels(what: str, sentence: Sentence) -> Sequence[str | None]:
    if what == "relation":
        attached = (word for word in sentence.words if word.head is not None)
        return [label for word in attached for label in (word.deprel, word.relation)]
    if what == "phrase":
        full = [label for _, _, label in sentence.tree.spans()[:-1]] if sentence.tree else []
        return [*full, *(split_label(label)[0] for label in full)]
    if what == "lemma":
        return ["lemma"] * any(map(lemma_of, sentence.words))
    if what == "feature":
        return [one for word in sentence.words for one in features_of(word)]
    if what == "speaker":
        return [speaker_of(sentence)]
    return sentence.languages if what == "language" else sentence.upos


def _names(given: Values) -> Alternatives:
    parts = given.split(",") if isinstance(given, str) else given or ()
    values = [part.strip() for part in parts if part.strip()]
    if given is not None and not values:
        raise CmtreesError("a condition is empty. Give it a value, or leave it out.")
    return Alternatives(values)


def _forms(given: Values) -> Alternatives:
    """A comma may be the word itself, and between digits it parts nothing."""
    if isinstance(given, str):
        given = re.split(r"(?<!\d),|,(?!\d)", given) if given.strip(", ") else [given]
    return _names(given)


def _word_test(
    word: Values, lemma: Values, feature: Values, upos: Values, language: Values, reading: Reading
) -> WordTest:
    features, tags = _names(feature), _names(upos)
    for part in (part for value in features.values for part in value.split("|")):
        if "=" not in part:
            raise CmtreesError(f"{part!r} is no feature. Give Tense=Past, say, or Tense=*.")
    for tag in tags.values:
        if "*" not in tag:
            check_name(tag.upper(), UPOS_TAGS, "UPOS tag")
    return WordTest(_forms(word), _forms(lemma), features, tags, _codes(language, reading))


def _codes(given: Values, reading: Reading) -> Alternatives:
    """A language may be given by its name, or by any label that corpora have for it."""
    codes = {
        name.lower(): one.code
        for one in filter(None, (*reading.known, reading.language))
        for name in (one.code, one.name, *one.other_names)
    }
    names = (name.lower() for name in _names(given).values)
    return Alternatives([codes.get(name) or language_code(name) or NO_LANGUAGE for name in names])
