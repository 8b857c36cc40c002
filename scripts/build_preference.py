"""Rebuild the preference models and lexicons: build_preference.py CACHE [--held-out]"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.formats.conllu import format_conllu, read_conllu
from cmtrees.core.formats.files import read_lines
from cmtrees.core.output import open_output
from cmtrees.core.process import limit_kernel_caches
from cmtrees.core.word_languages import word_language
from cmtrees.generators.preference.cues import word_key
from cmtrees.generators.preference.model import FALLBACK, FORMAT, Preference
from cmtrees.generators.preference.rewrites import Rewrite, compare
from cmtrees.generators.preference.training.crf import Example, Penalties, fit
from cmtrees.generators.preference.training.examples import (
    Exemplifier,
    Rewritten,
    Sentence,
    Spoken,
    english_usage,
    fold_of,
    openings,
    training_examples,
)
from cmtrees.generators.preference.training.lexicons import (
    EnglishWords,
    LinkedPair,
    from_loans,
    from_parallel_text,
    from_rewritings,
)
from cmtrees.generators.preference.training.word_links import Translations, link_words
from cmtrees.languages import load_language
from cmtrees.parsers import load_parser
from cmtrees.pipeline.corpus import corpus_files

PARALLEL_TEXT = ("tatoeba-challenge", "tico19", "mt-geneval")
PENALTIES = {"hi": Penalties(4.0, 1.0), "es": Penalties(6.0, 0.7)}
EAGERNESS = {"hi": 0.5, "es": 0.0}
_DIAGONAL = {"hi": 0.5, "es": 4.0}
_LONGEST_PAIR = 40
# A transcript brackets the sounds that a speaker left out, and joins a name with _.
_UNSAID_SOUNDS = str.maketrans("_", " ", "()")

Forms = tuple[str, ...]


def _lines(name: str, pair: str | None = None) -> list[list[str]]:
    return [[line for _, line in read_lines(path)] for path in corpus_files(name, pair=pair)]


def _letters(words: Iterable[str]) -> str:
    return "".join(filter(str.isalpha, word_key("".join(words))))


@cache
def _development_text() -> set[str]:
    """The sentences of the development sets, which nothing is trained on."""
    texts = [*_lines("all-cs-valid:hi"), *_lines("all-cs-valid:mixed")]
    texts += [side for code in PENALTIES for side in _lines("ntrex", f"en-{code}")]
    treebanks = [corpus_files(name)[0] for name in ("miami-es-en", "pud:en", "pud:hi", "pud:es")]
    return {_letters(line) for lines in texts for line in lines} | {
        _letters(tree.forms()) for path in treebanks for tree in read_conllu(path)
    }


def _is_free(*sentences: Forms) -> bool:
    return all(words and _letters(words) not in _development_text() for words in sentences)


def _parsed(sentences: Sequence[Forms], path: Path) -> dict[Forms, DependencyTree]:
    trees = {tree.forms(): tree for tree in read_conllu(path)} if path.is_file() else {}
    if missing := [words for words in dict.fromkeys(sentences) if words not in trees]:
        trees.update(zip(missing, load_parser("mixed-pat").parse(missing), strict=True))
        with open_output(path) as stream:
            stream.writelines(map(format_conllu, trees.values()))
    return trees


def all_cs(folder: Path) -> list[Rewritten]:
    hindi = load_language("hi")
    rewrites: dict[Forms, list[Rewrite]] = defaultdict(list)
    for lines in zip(*_lines("all-cs:hi"), *_lines("all-cs:mixed"), strict=True):
        original, mixed = map(hindi.tokenize, lines)
        if _is_free(original, mixed):
            rewrites[original].append(compare(original, mixed, hindi))
    trees = _parsed(list(rewrites), folder / "all-cs.conllu")
    return [Rewritten(trees[words].words, each) for words, each in rewrites.items()]


def miami(folder: Path) -> list[Spoken]:
    english = load_language("en")
    labelled = {}
    for tree in read_conllu(corpus_files("miami-unchecked")[0]):
        parts = [
            (form, word_language(word))
            for word in tree.words
            for form in english.tokenize(word.form.translate(_UNSAID_SOUNDS))
        ]
        if _is_free(tree.forms()):
            codes = [code if any(map(str.isalpha, form)) else None for form, code in parts]
            labelled[tuple(form for form, _ in parts)] = codes
    trees = _parsed(list(labelled), folder / "miami.conllu")
    return [Spoken(trees[words].words, codes) for words, codes in labelled.items()]


def linked_text(code: str, folder: Path) -> list[list[Any]]:
    """Parallel sentences in lower case, their links, and the corpus of each."""
    path = folder / f"links-{code}.json"
    if not path.is_file():
        languages = load_language("en"), load_language(code)
        pairs, names = [], []
        for name in PARALLEL_TEXT:
            for lines in zip(*_lines(name, f"en-{code}"), strict=True):
                sides = [one.tokenize(line) for one, line in zip(languages, lines, strict=True)]
                if _is_free(*sides) and max(map(len, sides)) <= _LONGEST_PAIR:
                    pairs.append([[word_key(w).replace("’", "'") for w in side] for side in sides])
                    names.append(name)
        path.write_text(json.dumps([pairs, link_words(pairs, _DIAGONAL[code]), names]))
    return json.loads(path.read_text())


def train(
    code: str, sentences: Sequence[Sentence], translations: Translations
) -> tuple[dict[str, Any], list[Example]]:
    examples = training_examples(sentences, translations, load_language(code))
    # Speech does not show how its English words would have been spelled in the other language.
    spelling = isinstance(sentences[0], Rewritten)
    return {
        "spelling": spelling,
        **fit(examples, PENALTIES[code], spelling=spelling),
        "usage": english_usage(sentences, translations),
        "openings": openings(sentences, translations),
    }, examples


def train_fallback(models: Sequence[tuple[dict[str, Any], list[Example]]]) -> dict[str, Any]:
    """Each language counts as much as the smallest, and only what needs no word is learned."""
    sizes = [sum(one.weight * len(one.labellings) ** 0.5 for one in each) for _, each in models]
    examples = [
        one._replace(weight=one.weight * min(sizes) / size)
        for (_, each), size in zip(models, sizes, strict=True)
        for one in each
    ]
    general = ("any", "content", "length", "kind", "gap", "left kind", "right kind")
    weights = fit(
        examples, Penalties(3.0, 0.3), spelling=False, wanted=lambda name: name.startswith(general)
    )
    return {"spelling": False, **weights, "usage": {}, "openings": {}}


def lexicon(code: str, sentences: Sequence[Any], folder: Path) -> dict[str, Any]:
    language = load_language(code)
    english = EnglishWords(read_conllu(corpus_files("en-ewt:train")[0]))
    corpora: dict[str, list[LinkedPair]] = defaultdict(list)
    for pair, links, name in zip(*linked_text(code, folder), strict=True):
        corpora[name].append((pair, links))
    if isinstance(sentences[0], Spoken):
        entries, idioms = from_parallel_text([*corpora.values()], sentences, english, language)
    else:
        typed = [line.split("\t")[:2] for line in _lines("dakshina-hi")[0]]
        pairs = chain(*corpora.values())
        linked = sorted({(own[j], words[i]) for (words, own), links in pairs for i, j in links})
        entries = from_loans([*typed, *linked], english)
        entries, idioms = entries | from_rewritings(sentences, english, language), []
    return {"eagerness": EAGERNESS[code], "entries": entries, "idioms": idioms}


def scores(weights: dict[str, Any], examples: Sequence[Example]) -> str:
    model = Preference("held out", weights)
    loss = words = 0.0
    for cues, labellings, _, weight in examples:
        odds = model.odds_of(cues._replace(positions=list(range(len(cues.words)))), len(cues.words))
        loss += weight * sum(odds.total - odds.weight(labels) for labels in labellings)
        words += weight * len(cues.words) * len(labellings)
    return f"{loss / words:.4f} nats a word"


def held_out_examples(
    code: str, sentences: Sequence[Sentence], known: Sequence[Sentence], translations: Translations
) -> list[Example]:
    maker, rng = Exemplifier(known, translations, load_language(code)), random.Random(0)
    return [example for sentence in sentences for example in maker.examples(sentence, rng)]


def is_held_out(sentence: Sentence) -> bool:
    return fold_of(sentence.words, 10, "held out") == 0


def save(content: dict[str, Any], path: Path) -> None:
    with open_output(path) as stream:
        json.dump({"format": FORMAT, **content}, stream, ensure_ascii=False, separators=",:")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for the parses and the links")
    parser.add_argument("--held-out", action="store_true", help="score a tenth, and save nothing")
    options = parser.parse_args()
    limit_kernel_caches()
    options.cache.mkdir(parents=True, exist_ok=True)
    models, tests = {}, {}
    for code, read in (("hi", all_cs), ("es", miami)):
        sentences = read(options.cache)
        translations = Translations(*linked_text(code, options.cache)[:2])
        known = [one for one in sentences if not (options.held_out and is_held_out(one))]
        models[code] = train(code, known, translations)
        if options.held_out:
            unseen = list(filter(is_held_out, sentences))
            tests[code] = held_out_examples(code, unseen, known, translations)
        else:
            folder = load_language(code).folder
            save(models[code][0], folder / "preference.json")
            save(lexicon(code, known, options.cache), folder / "lexicon.json")
    fallback = train_fallback(list(models.values()))
    for code, examples in tests.items():
        print(code, scores(models[code][0], examples), "; fallback", scores(fallback, examples))
    if not options.held_out:
        save(fallback, FALLBACK)


if __name__ == "__main__":
    main()
