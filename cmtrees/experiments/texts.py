"""The step that chooses a split's sentence pairs and annotates them."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.corpora.splits import Split, sentence_key, split_of
from cmtrees.experiments.annotations import annotated, pair_from_json, pair_to_json
from cmtrees.experiments.steps import Notes, Work, digest
from cmtrees.io.files import read_lines
from cmtrees.io.output import open_output
from cmtrees.languages import load_pair
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.reading import read_pairs

_PAIRS_FILE = "pairs.jsonl"
_SENTENCE_ENDS = (".", "?", "!", "।")
_LONG_TURN = 25


@dataclass(frozen=True)
class Text:
    """One corpus's files. With a `split`, only that split's sentences are taken from them."""

    files: tuple[Path, ...]
    split: Split | None = None


@dataclass(frozen=True, kw_only=True)
class Selection:
    pair: str
    size: int | None
    max_words: int | None
    tokenized: bool
    translate: bool
    split_turns: bool = False


def choose_pairs(
    texts: Sequence[Text], held_out: Sequence[Text], selection: Selection
) -> tuple[list[SentencePair], Counter[str]]:
    """Pairs from each text by turns, and the reasons for those left out.

    A text's pairs come in the order of their hashes, so a smaller size is part of a larger one.
    """
    left_out: Counter[str] = Counter()
    banned = {_key(pair) for text in held_out for pair in _read(text, selection, Counter())}
    seen: set[str] = set()

    def usable(text: Text) -> Iterator[tuple[str, SentencePair]]:
        for pair in _read(text, selection, left_out):
            rank = digest([pair.english, pair.translation])[:16]
            if _key(pair) in banned:
                left_out["held out"] += 1
            elif selection.max_words and len(pair.english) > selection.max_words:
                left_out["past max_words"] += 1
            elif rank in seen:
                left_out["duplicate"] += 1
            else:
                seen.add(rank)
                yield rank, pair

    size = selection.size
    ranked = [heapq.nsmallest(size, usable(one)) if size else sorted(usable(one)) for one in texts]
    by_turns = filter(None, chain.from_iterable(zip_longest(*ranked)))
    return [pair for _, pair in islice(by_turns, size)], left_out


def _key(pair: SentencePair) -> str:
    return sentence_key("".join(pair.english))


def _read(text: Text, selection: Selection, left_out: Counter[str]) -> Iterable[SentencePair]:
    for item in read_pairs(
        *text.files,
        pair=selection.pair,
        tokenized=selection.tokenized,
        english_only=selection.translate,
    ):
        if isinstance(item, Skipped):
            left_out[item.reason] += 1
        elif text.split in (None, split_of("".join(item.english))):
            yield from _sentences(item) if selection.split_turns else [item]


def _sentences(pair: SentencePair) -> list[SentencePair]:
    """A long turn of conversation a sentence at a time, if the two sides have as many."""
    sides = []
    for words in (pair.english, pair.translation):
        ends = [place for place, word in enumerate(words[:-1], 1) if word in _SENTENCE_ENDS]
        sides.append([words[a:b] for a, b in pairwise([0, *ends, len(words)])])
    if len(pair.english) <= _LONG_TURN or len(sides[0]) != len(sides[1]):
        return [pair]
    return list(map(SentencePair, *sides))


def make_pairs(
    texts: Sequence[Text],
    held_out: Sequence[Text],
    selection: Selection,
    models: Models,
    signature: str,
    work: Work,
) -> Notes:
    pairs, left_out = choose_pairs(texts, held_out, selection)
    results = annotated(
        pairs,
        load_pair(selection.pair),
        replace(models, device=work.device or models.device),
        signature=signature,
        translate=selection.translate,
        report=work.report,
    )
    count = 0
    with open_output(work.folder / _PAIRS_FILE) as stream:
        for result in results:
            if isinstance(result, Skipped):
                left_out[result.reason] += 1
            else:
                count += 1
                stream.write(f"{pair_to_json(result)}\n")
        if not count:
            raise CmtreesError(
                "no pair falls in this split; dev and test each get 5% of the text. "
                "Give more text, or name a corpus for the split."
            )
    return {"pairs": count, "left_out": left_out}


def stored_pairs(folder: Path) -> Iterator[SentencePair]:
    return (pair_from_json(text, line) for line, text in read_lines(folder / _PAIRS_FILE))
