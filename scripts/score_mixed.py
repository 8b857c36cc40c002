"""Score PaT models on real mixed text, from the words alone, as a Markdown table.

Each model after the first is also compared with the first.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cmtrees import CmtreesError, DependencyTree, Word, flatten, load_parser
from cmtrees.core.formats.mixed_text import read_mixed
from cmtrees.core.process import limit_kernel_caches
from cmtrees.core.word_languages import language_misc
from cmtrees.languages import load_pair
from cmtrees.pipeline.convert import convert_dependencies
from cmtrees.pipeline.corpus import corpus_files
from cmtrees.scoring.attachment import count_attachments
from cmtrees.scoring.brackets import count_brackets
from cmtrees.scoring.counts import Counts
from cmtrees.scoring.resampling import confidence_intervals, paired_test


def real_sets() -> Iterator[tuple[str, str, list[DependencyTree]]]:
    def sound(name: str, *, normalised: bool = False) -> list[DependencyTree]:
        results = convert_dependencies(corpus_files(name), normalised=normalised)
        return [one.sentence for one in results if one.tree is not None]

    yield "Bhat, normalised", "en-hi", sound("bhat-hi-en", normalised=True)
    yield "Bhat, as typed", "en-hi", sound("bhat-hi-en")
    yield "Miami", "en-es", sound("miami-es-en")


def cell(counts: Sequence[Counts], score: str) -> str:
    low, high = confidence_intervals(counts, [score])[score]
    return f"{getattr(type(counts[0]).total(counts), score):.1f} ({low:.1f}–{high:.1f})"


def other_tweets(model: str) -> str:
    """The accuracy of word languages on every twelfth tweet of HingLID."""
    tweets = list(read_mixed(*corpus_files("hinglid")))[::12]
    parses = load_parser(model, pair="en-hi").parse([tweet.words for tweet in tweets])
    counts = []
    for tweet, parse in zip(tweets, parses, strict=True):
        labelled = zip(tweet.words, map(language_misc, tweet.languages), strict=True)
        gold = DependencyTree(tuple(Word(word, misc=misc) for word, misc in labelled))
        counts.append(count_attachments(gold, parse))
    return f"Word languages in {len(tweets)} tweets of HingLID: {cell(counts, 'language_accuracy')}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("models", nargs="+")
    given = options.parse_args()
    rows: dict[str, list[str]] = {}
    first = {}
    sets = list(real_sets())
    for model in given.models:
        parser = load_parser(model)
        for name, pair, gold in sets:
            with suppress(CmtreesError):  # a control may know English alone
                parser.keep_to(load_pair(pair))
            parses = parser.parse([tree.forms() for tree in gold])
            brackets = list(map(count_brackets, map(flatten, gold), map(flatten, parses)))
            arcs = list(map(count_attachments, gold, parses))
            cells = [
                cell(brackets, "unlabelled_f1"),
                *(cell(arcs, s) for s in ("upos", "uas", "las", "language_accuracy")),
            ]
            if name not in first:
                first[name] = brackets
                rows[name] = [f"One bracket | {cell(brackets, 'one_bracket_f1')} | | | | |"]
                cells.append("")
            else:
                (lead,) = paired_test(first[name], brackets, ["unlabelled_f1"]).values()
                cells.append("{:+.1f} ({:+.1f} to {:+.1f})".format(lead.difference, *lead.interval))
            rows[name].append(" | ".join([Path(model).name, *cells]))
    for name, own in rows.items():
        print(f"| {name} | F1 | UPOS | UAS | LAS | Language | The first's lead in F1 |")
        print("|---" * 7 + "|", *(f"| {row} |" for row in own), "", sep="\n")
    print(other_tweets(given.models[0]))


if __name__ == "__main__":
    limit_kernel_caches()
    main()
