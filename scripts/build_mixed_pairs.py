"""Step 1 of rebuilding the mixed models: align and parse their parallel text, once."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from cmtrees import Models, SentencePair
from cmtrees.core.formats.files import read_lines
from cmtrees.core.output import open_output
from cmtrees.core.process import limit_kernel_caches
from cmtrees.experiments.annotations import annotated, models_signature, pair_from_json
from cmtrees.experiments.texts import Selection, Text, choose_pairs
from cmtrees.languages import load_pair
from cmtrees.pipeline.corpus import corpus_files

# The most pairs to take from each part. Short, spoken text is the most like real mixing.
_BOTH = {"cocoa": 1500, "turns": 1000, "geneval": 1450, "tico": 1450, "long": 450}
SIZES = {"hi": {"tatoeba": 4000, **_BOTH}, "es": {"tatoeba": 2500, **_BOTH}}
_CORPORA = {
    "tatoeba": ["tatoeba-challenge"],
    "cocoa": ["cocoa-mt"],
    "turns": ["cocoa-mt"],
    "geneval": ["mt-geneval"],
    "tico": ["tico19"],
    "long": ["mt-geneval", "tico19"],
}
_SHORT, _LONG = 25, 42


def _sentences(words: Sequence[str]) -> list[tuple[str, ...]]:
    ends = [n for n, word in enumerate(words[:-1], 1) if word in (".", "?", "!", "।")]
    return [tuple(words[a:b]) for a, b in zip([0, *ends], [*ends, len(words)], strict=True)]


def _split_turns(pairs: Sequence[SentencePair]) -> Iterator[SentencePair]:
    """Long turns of conversation, a sentence at a time where the sides have as many."""
    for pair in pairs:
        english, translation = _sentences(pair.english), _sentences(pair.translation)
        if len(english) == len(translation):
            both = zip(english, translation, strict=True)
            yield from (SentencePair(a, b) for a, b in both if len(a) <= _SHORT)


def choose(
    pair: str, corpora: Sequence[str], held_out: Sequence[str] = (), max_words: int | None = None
) -> list[SentencePair]:
    """In the order that experiments take them, so that the two share their annotations."""
    own, others = (
        [Text(tuple(corpus_files(name, pair=pair))) for name in names]
        for names in (corpora, held_out)
    )
    how = Selection(pair=pair, size=None, max_words=max_words, tokenized=False, translate=False)
    return choose_pairs(own, others, how)[0]


def annotated_pairs(pair: str, pairs: Sequence[SentencePair]) -> Iterator[str]:
    """Each as a line of JSON."""
    results = annotated(
        pairs,
        load_pair(pair),
        Models(),
        signature=models_signature(pair, Models(), translate=False),
        translate=False,
        report=partial(print, file=sys.stderr),
    )
    return (one for one in results if isinstance(one, str))


def _training_pairs(pair: str, part: str) -> list[SentencePair]:
    limit = {"turns": None, "long": _LONG}.get(part, _SHORT)
    pairs = choose(pair, [f"{name}:train" for name in _CORPORA[part]], ["ntrex"], limit)
    if limit != _SHORT:
        pairs = list({one.english: one for one in pairs if len(one.english) > _SHORT}.values())
    return list(_split_turns(pairs)) if part == "turns" else pairs


def read_annotated(path: Path) -> Iterator[SentencePair]:
    return (pair_from_json(text, line) for line, text in read_lines(path))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("output", type=Path)
    options.add_argument("--language", choices=SIZES, action="append", help="by default, both")
    given = options.parse_args()
    given.output.mkdir(parents=True, exist_ok=True)
    for code in given.language or SIZES:
        pair = f"en-{code}"
        for part, size in SIZES[code].items():
            lines = annotated_pairs(pair, _training_pairs(pair, part)[:size])
            with open_output(given.output / f"{code}-{part}.jsonl") as file:
                file.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    limit_kernel_caches()
    main()
