"""Step 2 of rebuilding the mixed models: generate their training trees from annotated pairs."""

import argparse
import random
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import build_mixed_noise as noise
from build_mixed_grammar import is_fit
from build_mixed_pairs import read_annotated
from build_mixed_spelling import respell

import cmtrees
from cmtrees import DependencyTree, MixedSentence, Projection, SentencePair, Tree
from cmtrees.core.formats.conllu import format_conllu, read_conllu
from cmtrees.core.output import open_output
from cmtrees.core.tagsets import join_label, split_label
from cmtrees.generators.dependencies.conventions.tokens import EditableTree, from_tree, to_tree
from cmtrees.generators.romanization import load_romanizer
from cmtrees.languages import load_language
from cmtrees.pipeline.corpus import corpus_files

# Each source's share of the sentences drawn. All but "full" are controls.
RECIPES = {
    "full": {"hi-mixed": 46, "hi": 8, "es-mixed": 13, "es": 9, "ewt": 24},
    "generated": {"hi-mixed": 70, "es-mixed": 30},
    "unmixed": {"hi": 38, "es": 18, "en": 20, "ewt": 24},
    "english": {"en": 50, "ewt": 50},
}
# To stand beside controls that are trained for less long.
RECIPES["short"] = RECIPES["full"]
_THEORIES = (
    {"theories": ["matrix"]},
    {"theories": ["ec"]},
    {"theories": ["matrix"], "frame": "en"},
)
_HELD_OUT = 40
_ROMAN_SHARE = 0.62


class PooledTree(NamedTuple):
    """A tree, and the English spellings of the loans that its Hindi has."""

    tree: DependencyTree
    loans: Mapping[str, str]


Pools = Mapping[str, Sequence[PooledTree]]


def read_pairs(folder: Path, code: str, *, held_out: bool) -> list[SentencePair]:
    """The split goes by the English sentence, so it is the same for both languages."""
    pairs = (p for path in sorted(folder.glob(f"{code}-*.jsonl")) for p in read_annotated(path))
    return [
        pair
        for pair in pairs
        if (zlib.crc32(" ".join(pair.english).encode()) % _HELD_OUT == 0) == held_out
    ]


@cache
def _loans(english: tuple[str, ...], translation: tuple[str, ...]) -> dict[str, str]:
    # A loan with a Hindi plural ending is a Hindi word.
    words = [w for w in translation if "\u0900" <= w[0] < "\u0964" and w[-2:] not in ("ों", "ें")]
    loan_spelling = load_romanizer(load_language("hi")).loan_spelling
    return {w: spelled for w in words for e in english if (spelled := loan_spelling(w, e))}


def _generated(
    pairs: list[SentencePair], code: str, counts: Sequence[int], **options: bool
) -> Iterator[MixedSentence]:
    for theory, k in zip(_THEORIES, counts, strict=True):
        for outcome in cmtrees.generate(pairs, pair=f"en-{code}", k=k, **theory, **options):
            if isinstance(outcome, MixedSentence):
                yield outcome


def dependency_pools(folder: Path, *, held_out: bool) -> Pools:
    pools: dict[str, list[PooledTree]] = defaultdict(list)

    def add(name: str, sentence: MixedSentence) -> None:
        assert sentence.dependencies is not None
        if is_fit(from_tree(sentence.dependencies)):
            loans = _loans(sentence.english, sentence.translation)
            pools[name].append(PooledTree(sentence.dependencies, loans))

    for code in ("hi", "es"):
        pairs = read_pairs(folder, code, held_out=held_out)
        # Projection errs more in long sentences, and tweets and utterances are short.
        pairs = [pair for pair in pairs if len(pair.english) <= 25]
        for sentence in _generated(pairs, code, (3, 2, 1), dependencies=True):
            add(f"{code}-mixed", sentence)
        for sides in cmtrees.project(pairs, pair=f"en-{code}", dependencies=True):
            if isinstance(sides, Projection):
                add("en", sides.english)
                add(code, sides.translation)
    for tree in read_conllu(*corpus_files(f"en-ewt:{'dev' if held_out else 'train'}")):
        if 3 <= len(tree.words) <= 28:
            for token in (tokens := from_tree(tree)):
                token.language = "en" if token.form.replace("'", "").isalpha() else None
            pools["ewt"].append(PooledTree(to_tree(tokens), {}))
    return pools


class Composer:
    """Draws sentences from the pools by a recipe, and makes them like tweets or speech."""

    def __init__(self, pools: Pools, recipe: str, seed: int) -> None:
        self.pools, self.shares, self.rng = pools, RECIPES[recipe], random.Random(seed)
        self.mixes = "hi-mixed" in self.shares
        self.decks: dict[str, list[PooledTree]] = defaultdict(list)
        words = defaultdict(set)
        for name in self.shares:
            for word in (word for source in pools[name] for word in source.tree.words):
                if (language := word.misc_value("Lang")) and len(word.form) > 2:
                    form = word.form if word.upos == "PROPN" else word.form.lower()
                    words[language, word.upos].add(form)
        self.lexicon = {key: sorted(forms) for key, forms in words.items()}
        self.lexicon["es", "PROPN"] = self.lexicon["en", "PROPN"]

    def _draw(self, name: str, roman: bool) -> EditableTree:
        if not (deck := self.decks[name]):
            deck += self.rng.sample(self.pools[name], len(self.pools[name]))
        tree, loans = deck.pop()
        sentence = from_tree(tree)
        if roman or (self.mixes and self.rng.random() < 0.7):
            for token in sentence:
                if token.form in loans:
                    token.form, token.language = loans[token.form], "en"
        if name.startswith("hi"):
            noise.speak_hindi(sentence, self.rng)
        elif name.startswith("es") and self.rng.random() < 0.6:
            noise.split_spanish(sentence)
        return sentence

    def sentence(self) -> DependencyTree:
        rng = self.rng
        (name,) = rng.choices(list(self.shares), list(self.shares.values()))
        is_english = name in ("en", "ewt")
        code = rng.choice(["hi", "hi", "es"]) if is_english else name[:2]
        spoken, roman = (
            code == "es" and rng.random() < 0.8,
            code == "hi" and rng.random() < _ROMAN_SHARE,
        )
        languages = ["en", code] if self.mixes else ["en" if is_english else code]
        partners = [name]
        if self.mixes:
            partners = [n for n in self.shares if n.startswith(code) or n == "ewt"]
        sentence = self._draw(name, roman)
        if self.mixes and is_english and rng.random() < 0.45:
            noise.graft(sentence, self._draw(rng.choice(partners[:2]), roman), rng)
        elif rng.random() < 0.07:
            noise.graft(sentence, self._draw(rng.choice(partners), roman), rng)
        if len(sentence) < 12 and rng.random() < 0.25:
            other = self._draw(rng.choice(partners), roman)
            noise.join(sentence, other, rng, rng.choice(languages))
        if rng.random() < 0.5 and (self.mixes or is_english):
            noise.swap_words(sentence, rng, self.lexicon, languages[-1], 0.3)
        if rng.random() < (0.35 if spoken else 0.15):
            noise.add_filler(sentence, rng, rng.choice(languages))
        if spoken and rng.random() < 0.35:
            noise.hesitate(sentence, rng, rng.choice(languages))
        noise.repunctuate(sentence, rng, spoken=spoken)
        if not spoken:
            noise.add_tweet_marks(sentence, rng, self.lexicon)
        forms = respell(
            [t.form for t in sentence], [t.language for t in sentence], rng, roman=roman
        )
        for token, form in zip(sentence, forms, strict=True):
            token.form = form
            # In Roman letters a name is spelled alike in both languages.
            if token.upos == "PROPN" and form[0] < "\u0900":
                token.language = None
        return to_tree(sentence)

    def sentences(self, words: int) -> Iterator[DependencyTree]:
        while words > 0:
            yield (tree := self.sentence())
            words -= len(tree.words)


def _rewritten(tree: Tree, leaves: Iterator[tuple[str, bool]]) -> Tree:
    """With new words. A loan's preterminal turns English, as does a chain of only children."""
    if tree.word is not None:
        word, is_loan = next(leaves)
        label = join_label(split_label(tree.label)[0], "e") if is_loan else tree.label
        return Tree(label, (), word)
    children = tuple(_rewritten(child, leaves) for child in tree.children)
    category, tag = split_label(tree.label)
    if tag and len(children) == 1:
        tag = split_label(children[0].label)[1]
    return Tree(join_label(category, tag), children)


def typed_tree(sentence: MixedSentence, rng: random.Random, *, roman: bool) -> Tree:
    loans = _loans(sentence.english, sentence.translation) if roman else {}
    words = [loans.get(word, word) for word in sentence.tokens]
    is_loan = [word in loans for word in sentence.tokens]
    languages = [
        "en" if loan else None if language == "other" else language
        for language, loan in zip(sentence.languages, is_loan, strict=True)
    ]
    forms = respell(words, languages, rng, roman=roman)
    tree = _rewritten(sentence.tree, zip(forms, is_loan, strict=True))
    (top, *others) = tree.children
    # A phrase left with one child would take its language, so only longer ones lose their stop.
    if not others and top.children[2:] and top.children[-1].label == "." and rng.random() < 0.5:
        return Tree(tree.label, (Tree(top.label, top.children[:-1]),))
    return tree


def tagged_trees(folder: Path, words: int, *, held_out: bool) -> list[Tree]:
    """Trees of both theories, a few of them unmixed, half of them respelled."""
    rng, found = random.Random(0), []
    for code, share in (("hi", 0.58), ("es", 0.42)):
        pairs = read_pairs(folder, code, held_out=held_out)
        sentences = list(_generated(pairs, code, (2, 4, 1)))
        for sides in cmtrees.project(pairs[::3], pair=f"en-{code}"):
            if isinstance(sides, Projection):
                sentences += (sides.english, sides.translation)
        rng.shuffle(sentences)
        left = words * share
        for sentence in sentences:
            if (left := left - len(sentence.tokens)) < 0:
                break
            roman = code == "hi" and rng.random() < 0.45
            is_typed = roman or rng.random() < 0.25
            found.append(typed_tree(sentence, rng, roman=roman) if is_typed else sentence.tree)
    return found


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("pairs", type=Path, help="the folder that step 1 wrote")
    options.add_argument("output", type=Path)
    options.add_argument(
        "sets", nargs="+", metavar="NAME=WORDS", help=f"span, {', '.join(RECIPES)}"
    )
    given = options.parse_args()
    given.output.mkdir(parents=True, exist_ok=True)
    pools = cache(lambda held_out: dependency_pools(given.pairs, held_out=held_out))
    for name, _, size in (one.partition("=") for one in given.sets):
        for split, words in (("dev", 4000), ("train", int(size))):
            held_out = split == "dev"
            if name == "span":
                texts = (f"{t}\n" for t in tagged_trees(given.pairs, words, held_out=held_out))
            else:
                trees = Composer(pools(held_out), name, 0).sentences(words)
                texts = (format_conllu(tree) for tree in trees)
            path = given.output / f"{name}-{split}.{'trees' if name == 'span' else 'conllu'}"
            with open_output(path) as file:
                file.writelines(texts)
            print(f"Wrote {path}.", file=sys.stderr)


if __name__ == "__main__":
    main()
