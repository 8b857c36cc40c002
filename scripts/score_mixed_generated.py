"""Score the mixed parsers on sentences generated from NTREX, as Markdown tables.

The first table is labelled F1. The second tells how well a parse's confidence separates
generated sentences from ones that break the Equivalence Constraint.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from build_mixed_pairs import annotated_pairs, choose
from score_mixed import cell

import cmtrees
from cmtrees import MixedSentence, Projection, SentencePair, Tree
from cmtrees.core.process import limit_kernel_caches
from cmtrees.experiments.annotations import pair_from_json
from cmtrees.parsers import Parse
from cmtrees.scoring.brackets import count_brackets
from cmtrees.scoring.mixing import switch_point_fraction

_TRIES = 12
_RESAMPLES = 1000


def switched_once(
    sentence: MixedSentence, code: str, rng: random.Random
) -> list[tuple[list[str], list[str]]]:
    """Copies, with their languages, in each of which one word has become its only link."""
    uses = Counter(end for i, j in sentence.links for end in (("en", i), (code, j)))
    others = {}
    for i, j in sentence.links:
        if uses["en", i] == uses[code, j] == 1:
            others["en", i] = sentence.translation[j], code
            others[code, j] = sentence.english[i], "en"
    copies = []
    for place, origin in enumerate(sentence.origins):
        if origin in others and sentence.languages[place] != "other":
            words, languages = list(sentence.tokens), list(sentence.languages)
            words[place], languages[place] = others[origin]
            copies.append((words, languages))
    return rng.sample(copies, min(len(copies), _TRIES))


def kind_of(pair: SentencePair, words: Sequence[str], code: str) -> str:
    def allows(**theory: str) -> bool:
        return cmtrees.explain(pair, " ".join(words), pair=f"en-{code}", **theory).allowed

    if allows(theory="ec"):
        return "is still allowed"
    if allows(theory="matrix") or allows(theory="matrix", frame="en"):
        return "breaks it, but fits a matrix frame"
    return "breaks both theories"


def area_under_curve(good: np.ndarray, bad: np.ndarray) -> float:
    """How often a good sentence scores above any bad one; a tie counts half."""
    return 50 + 50 * float(np.sign(good[:, None] - bad[None, :]).mean())


def wins(good: np.ndarray, bad: np.ndarray) -> float:
    """How often a good sentence scores above its own bad copy."""
    return 50 + 50 * float(np.sign(good - bad).mean())


def separation(good: Sequence[float], bad: Sequence[float]) -> list[str]:
    ours, theirs = np.array(good), np.array(bad)
    draws = np.random.default_rng(0).integers(len(ours), size=(_RESAMPLES, len(ours)))
    cells = []
    for measure in (area_under_curve, wins):
        low, high = np.percentile([measure(ours[d], theirs[d]) for d in draws], [2.5, 97.5])
        cells.append(f"{measure(ours, theirs):.0f} ({low:.0f}–{high:.0f})")
    return cells


def _smoothness(languages: Sequence[str]) -> float:
    return -switch_point_fraction([None if one == "other" else one for one in languages])


def show_scores(
    pair: str, sentences: Sequence[MixedSentence], parses: Sequence[Parse[Tree]]
) -> None:
    counts = [count_brackets(s.tree, p.tree) for s, p in zip(sentences, parses, strict=True)]
    ranked = sorted(range(len(counts)), key=lambda n: -parses[n].confidence)
    groups = {
        "All": ranked,
        "Up to 20 words": [n for n in ranked if len(sentences[n].tokens) <= 20],
        "The more confident half": ranked[: len(ranked) // 2],
        "The less confident half": ranked[len(ranked) // 2 :],
    }
    scores = ("f1", "f1_without_language", "unlabelled_f1", "one_bracket_f1", "tagging")
    print(f"| {pair} | Trees | Labelled F1 | No language | Unlabelled | One bracket | Tagging |")
    print("|---" * 7 + "|")
    for name, numbers in groups.items():
        own = [counts[n] for n in sorted(numbers)]
        print("|", " | ".join([name, str(len(own)), *(cell(own, s) for s in scores)]), "|")
    print()


def show_aligner_agreement(pair: str, pairs: Sequence[SentencePair]) -> None:
    """How much of a projected tree is an accident of its links, which no parser can see."""
    unlinked = [replace(one, links=None) for one in pairs]
    best = cmtrees.project(pairs, pair=pair)
    light = cmtrees.project(unlinked, pair=pair, models=cmtrees.Models(aligner="light"))
    counts = [
        count_brackets(a.translation.tree, b.translation.tree)
        for a, b in zip(best, light, strict=True)
        if isinstance(a, Projection) and isinstance(b, Projection)
    ]
    print(f"The translations' trees under two aligners agree at {cell(counts, 'f1')} F1.\n")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("pair")
    options.add_argument("--model", default="mixed-span")
    options.add_argument("--pairs", type=int, default=400, help="how many of NTREX's")
    given = options.parse_args()
    code, rng = given.pair.removeprefix("en-"), random.Random(0)
    chosen = annotated_pairs(given.pair, choose(given.pair, ["ntrex"])[: given.pairs])
    pairs = {line: pair_from_json(text, line) for line, text in enumerate(chosen, 1)}
    outcomes = cmtrees.generate(pairs.values(), pair=given.pair, k=1)
    sentences = [one for one in outcomes if isinstance(one, MixedSentence)]
    parser = cmtrees.load_parser(given.model, pair=given.pair)
    parses = parser.parse_with_confidence([one.tokens for one in sentences])

    show_scores(given.pair, sentences, parses)
    show_aligner_agreement(given.pair, list(pairs.values()))

    copies: dict[str, dict[int, tuple[list[str], list[str]]]] = {}
    for number, sentence in enumerate(sentences):
        for copy in switched_once(sentence, code, rng):
            kind = kind_of(pairs[sentence.line], copy[0], code)
            copies.setdefault(kind, {}).setdefault(number, copy)
    print("| Pair | The copy | Copies | AUC | Wins | AUC of fewer switches | Their wins |")
    print("|---" * 7 + "|")
    for kind, own in sorted(copies.items()):
        changed = parser.parse_with_confidence([words for words, _ in own.values()])
        cells = separation([parses[n].confidence for n in own], [p.confidence for p in changed])
        cells += separation(
            [_smoothness(sentences[n].languages) for n in own],
            [_smoothness(languages) for _, languages in own.values()],
        )
        print("|", " | ".join([given.pair, kind, str(len(own)), *cells]), "|")


if __name__ == "__main__":
    limit_kernel_caches()
    main()
