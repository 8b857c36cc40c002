"""The steps that prepare what a preference model learns from: mixed sentences and word links."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.experiments.steps import Notes, Work
from cmtrees.generators.preference.cues import word_key
from cmtrees.generators.preference.rewrites import Rewrite, compare
from cmtrees.generators.preference.training.examples import Rewritten, Sentence, Spoken
from cmtrees.generators.preference.training.held_out import HeldOut
from cmtrees.generators.preference.training.word_links import LinkedPair, Sides, link_words
from cmtrees.io.files import format_suffix, read_lines
from cmtrees.io.formats.conllu import format_conllu, read_conllu
from cmtrees.io.output import open_output, write_text
from cmtrees.languages import load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.pipeline.models import Models

Forms = tuple[str, ...]
Files = Mapping[str, Sequence[Path]]
"""The files of each key of a recipe's section that names corpora."""

_TREES, _LABELS, _LINKS = "trees.conllu", "labels.json", "links.json"
_LONGEST_PAIR = 40
# A transcript brackets the sounds that a speaker left out, and joins a name with _.
_UNSAID_SOUNDS = str.maketrans("_", " ", "()")


def sentences_of(path: Path) -> list[str]:
    if format_suffix(path) == ".conllu":
        return [" ".join(tree.forms()) for tree in read_conllu(path)]
    return [line for _, line in read_lines(path)]


def side_by_side(first: Path, second: Path) -> Iterator[tuple[str, str]]:
    sides = sentences_of(first), sentences_of(second)
    if len(sides[0]) != len(sides[1]):
        cause = f"it has {len(sides[1]):,} lines, and {first} has {len(sides[0]):,}"
        raise InputError(second, None, cause, "Give two files with a line for each sentence")
    return zip(*sides, strict=True)


def held_out(files: Files) -> HeldOut:
    """A treebank's text counts too, as its words may have been corrected since."""
    paths = (*files["held_out"], *files["test"])
    trees = (t for path in paths if format_suffix(path) == ".conllu" for t in read_conllu(path))
    texts = [tree.comment_value("text") or "" for tree in trees]
    return HeldOut(chain(texts, *map(sentences_of, paths)))


def make_sentences(pair: str, files: Files, models: Models, work: Work) -> Notes:
    banned, mixed = held_out(files), files["mixed"]
    labelled: Mapping[Forms, object]
    if len(mixed) == 2:
        labelled, left_out = _rewritten(side_by_side(*mixed), banned, load_pair(pair))
    else:
        labelled, left_out = _spoken(mixed[0], banned)
    if not labelled:
        raise CmtreesError("no mixed sentence is left to learn from. Check mixed and held_out.")
    trees = replace(models, device=work.device).parse_dependencies(list(labelled))
    with open_output(work.folder / _TREES) as stream:
        stream.writelines(map(format_conllu, trees))
    write_text(work.folder / _LABELS, json.dumps([len(mixed) == 2, [*labelled.values()]]))
    return {"trees": len(trees), "left_out": {"held out": left_out}}


def _rewritten(
    lines: Iterator[tuple[str, str]], banned: HeldOut, language: Language
) -> tuple[dict[Forms, list[Rewrite]], int]:
    """One held-out version takes every version of its original with it."""
    pairs = [(language.tokenize(original), original, mixed) for original, mixed in lines]
    copies = {words for words, *texts in pairs if any(text in banned for text in texts)}
    rewrites: dict[Forms, list[Rewrite]] = defaultdict(list)
    for words, _, mixed in pairs:
        if words and words not in copies and (theirs := language.tokenize(mixed)):
            rewrites[words].append(compare(words, theirs, language))
    return rewrites, len(copies)


def _spoken(path: Path, banned: HeldOut) -> tuple[dict[Forms, list[str | None]], int]:
    english, labelled, left_out = load_language("en"), {}, 0
    for tree in read_conllu(path):
        parts = [
            (form, word.language)
            for word in tree.words
            for form in english.tokenize(word.form.translate(_UNSAID_SOUNDS))
        ]
        if " ".join(tree.forms()) in banned:
            left_out += 1
        elif parts:
            codes = [code if any(map(str.isalpha, form)) else None for form, code in parts]
            labelled[tuple(form for form, _ in parts)] = codes
    return labelled, left_out


def stored_sentences(folder: Path) -> list[Sentence]:
    is_rewritten, labels = json.loads((folder / _LABELS).read_bytes())
    rows = zip(read_conllu(folder / _TREES), labels, strict=True)
    if not is_rewritten:
        return [Spoken(tree.words, codes) for tree, codes in rows]
    return [Rewritten(tree.words, [Rewrite(*one) for one in each]) for tree, each in rows]


def make_links(pair: str, files: Files, diagonal: float, work: Work) -> Notes:
    languages, banned = (load_language("en"), load_pair(pair)), held_out(files)
    pairs: list[Sides] = []
    corpora, left_out = [], {"held out": 0, "empty or too long": 0}
    for number in range(0, len(files["parallel"]), 2):
        for lines in side_by_side(*files["parallel"][number : number + 2]):
            english, own = (
                [word_key(word).replace("’", "'") for word in language.tokenize(line)]
                for language, line in zip(languages, lines, strict=True)
            )
            if any(line in banned for line in lines):
                left_out["held out"] += 1
            elif not (0 < len(english) <= _LONGEST_PAIR and 0 < len(own) <= _LONGEST_PAIR):
                left_out["empty or too long"] += 1
            else:
                pairs.append((english, own))
                corpora.append(number)
    if not pairs:
        raise CmtreesError("no pair is left to learn from. Check parallel and held_out.")
    write_text(work.folder / _LINKS, json.dumps([pairs, link_words(pairs, diagonal), corpora]))
    return {"pairs": len(pairs), "left_out": left_out}


def stored_links(folder: Path) -> list[list[LinkedPair]]:
    """The pairs of each corpus, in lower case."""
    corpora: dict[int, list[LinkedPair]] = defaultdict(list)
    for pair, links, number in zip(*json.loads((folder / _LINKS).read_bytes()), strict=True):
        corpora[number].append((pair, links))
    return list(corpora.values())
