"""How close mixing from one language alone comes to what people made of the same sentences."""

from collections.abc import Sequence

from cmtrees.core.pairs import MixedSentence
from cmtrees.languages import load_pair
from cmtrees.pipeline.generate import generate
from cmtrees.pipeline.models import Models
from cmtrees.scoring.bleu import bleu

Words = Sequence[str]


def score_rewritings(rows: Sequence[tuple[Words, Words, Words]]) -> dict[str, float]:
    """From 0 to 100, over rows of (original, ours, a person's).

    A word is switched if the new sentence lacks it. `copy_bleu` is that of changing nothing.
    """
    agreed = switched = 0
    for original, ours, theirs in rows:
        gone = [set(original).difference(words) for words in (ours, theirs)]
        agreed += len(gone[0] & gone[1])
        switched += len(gone[0]) + len(gone[1])
    return {
        "bleu": bleu((ours, theirs) for _, ours, theirs in rows),
        "replaced_f1": 200 * agreed / max(switched, 1),
        "copy_bleu": bleu((original, theirs) for original, _, theirs in rows),
        "sentences": len(rows),
    }


def measure_rewriting(
    lines: Sequence[tuple[str, str]], *, pair: str, models: Models | None = None
) -> dict[str, float]:
    """Score `generate --from --likeliest -k 1` on originals, each with a person's mixed version.

    A sentence that gives nothing counts as copied.
    """
    language = load_pair(pair)
    originals = [original for original, _ in lines]
    outcomes = generate(
        originals, pair=pair, from_language=language.code, k=1, likeliest=True, models=models
    )
    rows = []
    for (original, theirs), outcome in zip(lines, outcomes, strict=True):
        words = language.tokenize(original.lower())
        ours = outcome.tokens if isinstance(outcome, MixedSentence) else words
        rows.append((words, [word.lower() for word in ours], language.tokenize(theirs.lower())))
    return score_rewritings(rows)
