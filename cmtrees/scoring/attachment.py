"""Attachment scores: `score_dependencies(gold, predicted).las`.

As in the UD project's scorer, a relation's subtype is ignored (`acl:relcl` counts as `acl`), and
the scores are F1 scores, which equal accuracies when both sides have the same words. Any lemma
is right where the gold has none, and only the universal features count, all together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from cmtrees.core.dependencies import DependencyTree, Word, find_cycle
from cmtrees.scoring.brackets import PUNCTUATION_TAGS
from cmtrees.scoring.counts import Counts, Percent
from cmtrees.scoring.token_alignment import Aligned
from cmtrees.scoring.words import check_same_size, check_same_words

DISTANCE_BANDS = {"0-3": 3, "4-9": 9, "10-19": 19, "20+": float("inf")}
_MARKS = regex.compile(r"\p{Punctuation}+")
_UNIVERSAL_FEATURES = frozenset({
    "PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number",
    "Case", "Definite", "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident",
    "Polarity", "Person", "Polite",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class AttachmentCounts(Counts):
    """Counts for one sentence or many. The gold tag decides what is punctuation.

    The `conll_x` scores are those of eval.pl, which PaT's paper reports: it leaves out the words
    that are all punctuation marks, whatever their tag, and compares relations with their subtypes.
    """

    words: int = 0
    heads: int = 0
    labelled_heads: int = 0
    tags: int = 0
    words_without_punctuation: int = 0
    heads_without_punctuation: int = 0
    labelled_heads_without_punctuation: int = 0
    tags_without_punctuation: int = 0
    with_cycle: int = 0
    with_several_roots: int = 0
    unpaired_gold: int = 0
    unpaired_predicted: int = 0
    words_with_language: int = 0
    languages: int = 0
    switching_arcs: int = 0
    labelled_switching_arcs: int = 0
    unmixed_arcs: int = 0
    labelled_unmixed_arcs: int = 0
    right_lemmas: int = 0
    right_features: int = 0
    words_conll_x: int = 0
    heads_conll_x: int = 0
    labelled_heads_conll_x: int = 0

    uas = Percent("heads", "words", "predicted_words")
    las = Percent("labelled_heads", "words", "predicted_words")
    upos = Percent("tags", "words", "predicted_words")
    lemmas = Percent("right_lemmas", "words", "predicted_words")
    features = Percent("right_features", "words", "predicted_words")
    words_f1 = Percent("paired_words", "words", "predicted_words")
    """How well the text was cut into words."""
    language_accuracy = Percent("languages", "words_with_language")
    """Over the words that have a language in the gold."""
    las_across_switches = Percent("labelled_switching_arcs", "switching_arcs")
    """Over the gold arcs that join words of two languages."""
    las_within_languages = Percent("labelled_unmixed_arcs", "unmixed_arcs")
    """Over the gold arcs that join words of one language."""
    uas_without_punctuation = Percent("heads_without_punctuation", "words_without_punctuation")
    las_without_punctuation = Percent(
        "labelled_heads_without_punctuation", "words_without_punctuation"
    )
    upos_without_punctuation = Percent("tags_without_punctuation", "words_without_punctuation")
    uas_conll_x = Percent("heads_conll_x", "words_conll_x")
    las_conll_x = Percent("labelled_heads_conll_x", "words_conll_x")
    cycles = Percent("with_cycle", "sentences")
    """The percentage of predicted sentences that have a cycle."""
    several_roots = Percent("with_several_roots", "sentences")

    @property
    def paired_words(self) -> int:
        return self.words - self.unpaired_gold

    @property
    def predicted_words(self) -> int:
        return self.paired_words + self.unpaired_predicted

    @property
    def error_rate(self) -> float:
        return 100 - self.uas_without_punctuation

    @property
    def error_rate_conll_x(self) -> float:
        return 100 - self.uas_conll_x


def score_dependencies(
    gold: Sequence[DependencyTree], predicted: Sequence[DependencyTree]
) -> AttachmentCounts:
    """The summed counts of two lists of sentences with the same words."""
    check_same_size(gold, predicted)
    return AttachmentCounts.total(map(count_attachments, gold, predicted))


def count_attachments(gold: DependencyTree, predicted: DependencyTree) -> AttachmentCounts:
    """One sentence's counts. Raises `WordsDifferError`."""
    check_same_words(gold.forms(), predicted.forms())
    return count_aligned(gold, Aligned(predicted, [], [predicted]))


def count_aligned(gold: DependencyTree, predicted: Aligned) -> AttachmentCounts:
    """One gold sentence's counts, however the prediction cut its text."""
    pairs = list(zip(gold.words, predicted.tree.words, strict=True))
    partners = [(ours, theirs) for ours, theirs in pairs if theirs.upos]
    heads = [sentence.heads() for sentence in predicted.sentences]
    languages = [word.language for word in gold.words]
    told = [(own, theirs) for own, (_, theirs) in zip(languages, pairs, strict=True) if own]
    # Whether each arc is right, by whether it joins two languages.
    arcs: dict[bool, list[bool]] = {True: [], False: []}
    for own, (ours, theirs) in zip(languages, pairs, strict=True):
        if own and ours.head and (above := languages[ours.head - 1]):
            arcs[own != above].append(is_labelled_alike(ours, theirs))
    return replace(
        _count(pairs),
        with_cycle=int(any(map(find_cycle, heads))),
        with_several_roots=int(any(own.count(0) > 1 for own in heads)),
        unpaired_gold=len(pairs) - len(partners),
        unpaired_predicted=len(predicted.unpaired),
        words_with_language=len(told),
        languages=sum(own == theirs.language for own, theirs in told),
        switching_arcs=len(arcs[True]),
        labelled_switching_arcs=sum(arcs[True]),
        unmixed_arcs=len(arcs[False]),
        labelled_unmixed_arcs=sum(arcs[False]),
        right_lemmas=sum(ours.lemma in ("_", theirs.lemma) for ours, theirs in partners),
        right_features=sum(universal_features(a) == universal_features(b) for a, b in partners),
    )


def universal_features(word: Word) -> set[str]:
    return {one for one in word.feats.split("|") if one.partition("=")[0] in _UNIVERSAL_FEATURES}


def score_by_distance(
    gold: Sequence[DependencyTree], predicted: Sequence[DependencyTree]
) -> dict[str, AttachmentCounts]:
    """Counts of words by how far away their gold head is; the root's distance is 0."""
    bands: dict[str, list[tuple[Word, Word]]] = {name: [] for name in DISTANCE_BANDS}
    for ours, theirs in zip(gold, predicted, strict=True):
        for word_id, pair in enumerate(zip(ours.words, theirs.words, strict=True), 1):
            distance = abs((pair[0].head or word_id) - word_id)
            band = next(name for name, most in DISTANCE_BANDS.items() if distance <= most)
            bands[band].append(pair)
    return {name: _count(pairs) for name, pairs in bands.items()}


def is_labelled_alike(ours: Word, theirs: Word) -> bool:
    """Whether LAS counts the second word as right."""
    return ours.head == theirs.head and ours.relation == theirs.relation


def _count(pairs: list[tuple[Word, Word]]) -> AttachmentCounts:
    without_punctuation = [pair for pair in pairs if pair[0].upos not in PUNCTUATION_TAGS]
    without_marks = [pair for pair in pairs if not _MARKS.fullmatch(pair[0].form)]
    attached = [(ours, theirs) for ours, theirs in without_marks if ours.head == theirs.head]
    return replace(
        AttachmentCounts(1, *_correct(pairs), *_correct(without_punctuation)),
        words_conll_x=len(without_marks),
        heads_conll_x=len(attached),
        labelled_heads_conll_x=sum(ours.deprel == theirs.deprel for ours, theirs in attached),
    )


def _correct(pairs: list[tuple[Word, Word]]) -> tuple[int, int, int, int]:
    attached = [(ours, theirs) for ours, theirs in pairs if ours.head == theirs.head]
    labelled = sum(ours.relation == theirs.relation for ours, theirs in attached)
    tagged = sum(ours.upos == theirs.upos for ours, theirs in pairs)
    return len(pairs), len(attached), labelled, tagged
