"""Step 1 of rebuilding the mixed models: align and parse their parallel text, once."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from cmtrees import Models, SentencePair
from cmtrees.core.formats.files import open_output, read_lines
from cmtrees.core.languages import load_pair
from cmtrees.pipeline.corpus import corpus_files
from cmtrees.pipeline.experiments.annotations import annotated, models_signature, pair_from_json
from cmtrees.pipeline.experiments.texts import Selection, Text, choose_pairs

# The most pairs to take from each part. Short, spoken text is the most like real mixing.
SIZES = {
    "hi": {
        "tatoeba": 4000,
        "cocoa": 1500,
        "turns": 1000,
        "geneval": 1450,
        "tico": 1450,
        "long": 450,
    },
    "es": {
        "tatoeba": 2500,
        "cocoa": 1500,
        "turns": 1000,
        "geneval": 1450,
        "tico": 1450,
        "long": 450,
    },
}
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


def chosen_pairs(pair: str, part: str) -> list[SentencePair]:
    """From the corpora's training splits, and with no English sentence of NTREX."""

    def text(name: str) -> Text:
        return Text(tuple(corpus_files(name, pair=pair)))

    limit = {"turns": None, "long": _LONG}.get(part, _SHORT)
    selection = Selection(pair=pair, size=None, max_words=limit, tokenized=False, translate=False)
    texts = [text(f"{name}:train") for name in _CORPORA[part]]
    pairs, _ = choose_pairs(texts, [text("ntrex")], selection)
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
            results = annotated(
                chosen_pairs(pair, part)[:size],
                load_pair(pair),
                Models(),
                signature=models_signature(pair, Models(), translate=False),
                translate=False,
                report=partial(print, code, part, file=sys.stderr),
            )
            with open_output(given.output / f"{code}-{part}.jsonl") as file:
                file.writelines(f"{one}\n" for one in results if isinstance(one, str))


if __name__ == "__main__":
    main()
