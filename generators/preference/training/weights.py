"""The content of a preference model's file, and how well it foresees unseen sentences."""

import random
from collections.abc import Sequence
from typing import Any

from cmtrees.generators.preference.model import Preference
from cmtrees.generators.preference.training.crf import Example, Penalties, fit
from cmtrees.generators.preference.training.examples import (
    Exemplifier,
    Rewritten,
    Sentence,
    english_usage,
    fold_of,
    openings,
    training_examples,
)
from cmtrees.generators.preference.training.word_links import Translations
from cmtrees.languages.language import Language

_WORDLESS = ("any", "content", "length", "kind", "gap", "left kind", "right kind")
_FALLBACK_PENALTIES = Penalties(3.0, 0.3)


def train(
    sentences: Sequence[Sentence], known: Translations, language: Language, penalties: Penalties
) -> dict[str, Any]:
    # Speech does not show how its English words would have been spelled in the other language.
    spelling = isinstance(sentences[0], Rewritten)
    return {
        "spelling": spelling,
        **fit(training_examples(sentences, known, language), penalties, spelling=spelling),
        "usage": english_usage(sentences, known),
        "openings": openings(sentences, known),
    }


def train_fallback(languages: Sequence[Sequence[Example]]) -> dict[str, Any]:
    """Each language counts as much as the smallest, and only what needs no word is learned."""
    sizes = [sum(one.weight * len(one.labellings) ** 0.5 for one in each) for each in languages]
    examples = [
        one._replace(weight=one.weight * min(sizes) / size)
        for each, size in zip(languages, sizes, strict=True)
        for one in each
    ]
    weights = fit(
        examples,
        _FALLBACK_PENALTIES,
        spelling=False,
        wanted=lambda name: name.startswith(_WORDLESS),
    )
    return {"spelling": False, **weights, "usage": {}, "openings": {}}


def held_out_loss(
    sentences: Sequence[Sentence], known: Translations, language: Language, penalties: Penalties
) -> float:
    """Nats a word on a tenth of the sentences, for a model trained on the rest."""
    unseen, seen = (
        [one for one in sentences if (fold_of(one.words, 10, "held out") == 0) == wanted]
        for wanted in (True, False)
    )
    model = Preference("held out", train(seen, known, language, penalties))
    maker, rng = Exemplifier(seen, known, language), random.Random(0)
    loss = words = 0.0
    for cues, labellings, _, weight in (e for one in unseen for e in maker.examples(one, rng)):
        length = len(cues.words)
        odds = model.odds_of(cues._replace(positions=list(range(length))), length)
        loss += weight * sum(odds.total - odds.weight(labels) for labels in labellings)
        words += weight * length * len(labellings)
    return loss / max(words, 1)
