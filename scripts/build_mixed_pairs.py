"""Step 1 of rebuilding the mixed models: align and parse their parallel text, once."""

import argparse
import json
import random
import re
import sys
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from cmtrees import Models, SentencePair, parse_tree, read_pairs
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.formats.files import open_output
from cmtrees.core.languages import load_language
from cmtrees.pipeline.annotate import annotate, as_items, batches

# The most pairs to take from each corpus. Short, spoken text is the most like real mixing.
SIZES = {
    "hi": {"tatoeba": 5000, "cocoa": 2000, "geneval": 1500, "tico": 600, "long": 500},
    "es": {"tatoeba": 4500, "cocoa": 2000, "geneval": 400, "tico": 200, "long": 500},
}
# Bounds on the English side's words. "long" draws on MT-GenEval and TICO-19 again.
WORDS = {
    "tatoeba": (1, 22),
    "cocoa": (1, 30),
    "geneval": (1, 22),
    "tico": (1, 22),
    "long": (23, 36),
}

_SENTENCE_GAP = re.compile(r"(?<=[^\W\d][^\s.]{2}[.?!])\s+|(?<=[।?!])\s+")


def _lines(english: Path, translation: Path) -> list[tuple[str, str]]:
    sides = (path.read_text("utf-8").rstrip("\n").split("\n") for path in (english, translation))
    return list(zip(*sides, strict=True))


def _tatoeba(data: Path, code: str) -> Iterator[tuple[str, str]]:
    folder = data / "tatoeba-challenge" / f"en-{code}"
    english, other = sorted(folder.glob("tatoeba-test-*"))
    return iter(_lines(english, other))


def _cocoa(data: Path, code: str) -> Iterator[tuple[str, str]]:
    """Formal and informal translations by turns, a sentence at a time where the sides agree."""
    for formal in sorted((data / "cocoa-mt").glob(f"*.en-{code}.formal*")):
        stem = str(formal).partition(".formal")[0]
        english = Path(f"{stem}.en" if ".train." in formal.name else stem)
        informal = formal.with_name(formal.name.replace(".formal", ".informal"))
        for number, both in enumerate(
            zip(_lines(english, formal), _lines(english, informal), strict=True)
        ):
            sides = [_SENTENCE_GAP.split(side.strip()) for side in both[number % 2]]
            if len(sides[0]) == len(sides[1]):
                yield from zip(*sides, strict=True)


def _geneval(data: Path, code: str) -> Iterator[tuple[str, str]]:
    """One of each pair of near twins, and the sentences that come with a context."""
    folder = data / "mt-geneval"
    for split in ("dev", "test"):
        twins = (
            _lines(*(folder / f"geneval-sentences-{g}-{split}.en_{code}.{c}" for c in ("en", code)))
            for g in ("feminine", "masculine")
        )
        yield from (both[n % 2] for n, both in enumerate(zip(*twins, strict=True)))
        stem = f"geneval-context-wikiprofessions-{{}}-{split}.en_{code}.{{}}"
        files = folder / stem.format("2to1", "en"), folder / stem.format("original", code)
        yield from ((a.rpartition("<sep>")[2], b) for a, b in _lines(*files))


def _tico(data: Path, code: str) -> Iterator[tuple[str, str]]:
    with (
        zipfile.ZipFile(next((data / "tico19").glob(f"all.en-{code}*.zip"))) as archive,
        TemporaryDirectory() as folder,
    ):
        name = next(name for name in archive.namelist() if name.endswith(".tmx"))
        for pair in read_pairs(archive.extract(name, folder), pair=f"en-{code}"):
            if isinstance(pair, SentencePair):
                yield " ".join(pair.english), " ".join(pair.translation)


def _written(data: Path, code: str) -> Iterator[tuple[str, str]]:
    return chain(_geneval(data, code), _tico(data, code))


_READERS = {
    "tatoeba": _tatoeba,
    "cocoa": _cocoa,
    "geneval": _geneval,
    "tico": _tico,
    "long": _written,
}


def chosen_pairs(data: Path, code: str, corpus: str) -> list[tuple[str, str]]:
    fewest, most = WORDS[corpus]
    distinct = dict.fromkeys(_READERS[corpus](data, code))
    pairs = [pair for pair in distinct if fewest <= len(pair[0].split()) <= most]
    random.Random(0).shuffle(pairs)
    return pairs[: SIZES[code][corpus]]


def _to_json(pair: SentencePair) -> str:
    assert pair.dependencies is not None
    arcs = [(word.upos, word.head, word.deprel) for word in pair.dependencies.words]
    row = [pair.english, pair.translation, str(pair.tree), pair.links, arcs]
    return json.dumps(row, ensure_ascii=False)


def read_annotated(path: Path) -> Iterator[SentencePair]:
    for line, text in enumerate(path.read_text("utf-8").rstrip("\n").split("\n"), 1):
        english, translation, tree, links, arcs = json.loads(text)
        words = [
            Word(form, upos=upos, head=head, deprel=relation)
            for form, (upos, head, relation) in zip(english, arcs, strict=True)
        ]
        yield SentencePair(
            tuple(english),
            tuple(translation),
            parse_tree(tree),
            tuple(map(tuple, links)),
            DependencyTree(tuple(words)),
            line,
        )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds the parallel corpora")
    options.add_argument("output", type=Path)
    given = options.parse_args()
    given.output.mkdir(parents=True, exist_ok=True)
    for corpus in _READERS:
        for code in SIZES:
            if (path := given.output / f"{code}-{corpus}.jsonl").exists():
                continue
            language, pairs = load_language(code), chosen_pairs(given.data, code, corpus)
            print(f"Annotating {len(pairs):,} pairs for {path.name}.", file=sys.stderr)
            with open_output(path) as file:
                for batch in batches(as_items(pairs, language)):
                    for item in annotate(batch, language, Models(), dependencies=True):
                        if isinstance(item, SentencePair):
                            print(_to_json(item), file=file)


if __name__ == "__main__":
    main()
