"""The steps that build a language's preference model and lexicon, and that score them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.experiments.building import preference_data as data
from cmtrees.experiments.recipe import Cell, PreferenceSetup, Recipe
from cmtrees.experiments.rewriting import measure_rewriting
from cmtrees.experiments.steps import Notes, Step, Work, identity
from cmtrees.generators.normalization.restoring import NORMALIZER_FILE
from cmtrees.generators.normalization.training import build_normalizer
from cmtrees.generators.preference.model import FORMAT
from cmtrees.generators.preference.training.crf import Penalties
from cmtrees.generators.preference.training.english_words import EnglishWords
from cmtrees.generators.preference.training.examples import Sentence, training_examples
from cmtrees.generators.preference.training.lexicons import build_lexicon
from cmtrees.generators.preference.training.weights import held_out_loss, train, train_fallback
from cmtrees.generators.preference.training.word_links import Translations
from cmtrees.generators.romanization.lexicon import read_lexicon
from cmtrees.io.formats.conllu import read_conllu
from cmtrees.io.output import write_text
from cmtrees.languages import language_files, load_pair
from cmtrees.languages.language import Language
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.monolingual import with_mixed_parser

_CORPUS_KEYS = ("mixed", "parallel", "english", "spellings", "held_out", "test")


class PreferencePlanner:
    """`files_of` gives the files of a corpus for a pair."""

    def __init__(
        self,
        recipe: Recipe,
        files_of: Callable[[str, str | None], tuple[Path, ...]],
        hash_file: Callable[[Path], str],
    ) -> None:
        self._setups, self._files_of, self._hash = recipe.preference, files_of, hash_file
        self._models = with_mixed_parser(recipe.models)

    def steps(self, cell: Cell) -> list[Step]:
        if cell.measure == "fallback_weights":
            pairs = {name: setup.pair for name, setup in self._setups.items()}
            needs = {role: step for name in pairs for role, step in self._data(name).items()}
            make = partial(_make_fallback, pairs)
            return [Step("fallback", "for any other language", {"pairs": pairs}, make, needs)]
        name, setup = cell.data, self._setups[cell.data]
        files, needs = self._files(name), self._data(name)
        if cell.measure == "normalizer_words":
            keys = self._hashes(files, "mixed", "parallel", "spellings", "held_out", "test")
            return [
                Step("normalizer", name, keys, partial(_make_normalizer, setup.pair, files), {})
            ]
        penalties = {"penalties": _penalties(setup)}
        if cell.measure == "held_out_loss":
            make = partial(_make_loss, name, setup)
            return [Step("scores", f"train {name} without a tenth", penalties, make, needs)]
        language = self.language(name)
        if cell.measure in ("weights", "lexicon_entries"):
            return [language.needs["weights"] if cell.measure == "weights" else language]
        if not files["test"]:
            return []
        make = partial(_make_scores, files, self._models)
        return [Step("scores", f"mix {name}'s test sentences", {}, make, {"language": language})]

    def language(self, name: str) -> Step:
        setup, files, needs = self._setups[name], self._files(name), self._data(name)
        penalties = {"penalties": _penalties(setup)}
        weights = Step("preference", name, penalties, partial(_make_weights, name, setup), needs)
        hashes = self._hashes(files, "english", "spellings")
        return Step(
            "language",
            f"{name} with its lexicon",
            {"lexicon": [setup.eagerness, setup.plurals], **hashes},
            partial(_make_language, name, setup, files),
            {**needs, "weights": weights},
        )

    def _files(self, name: str) -> data.Files:
        setup = self._setups[name]
        files = {
            key: [path for one in getattr(setup, key) for path in self._files_of(one, setup.pair)]
            for key in _CORPUS_KEYS
        }
        mixed, parallel, test = (len(files[key]) for key in ("mixed", "parallel", "test"))
        if mixed > 2 or parallel % 2 or test not in (0, 2):
            raise CmtreesError(
                f"preference.{name} has a wrong number of files. Give mixed one or two, test two, "
                "and each corpus of parallel two."
            )
        return files

    def _hashes(self, files: data.Files, *keys: str) -> dict[str, list[str]]:
        return {key: [*map(self._hash, files[key])] for key in keys}

    def _data(self, name: str) -> dict[str, Step]:
        setup, files = self._setups[name], self._files(name)
        shared = {
            "release": version("cmtrees"),
            "pair": [*map(self._hash, language_files(setup.pair))] or setup.pair,
            **self._hashes(files, "held_out", "test"),
        }
        parser = identity(self._models.dependency_parser, self._hash)
        return {
            f"{name} sentences": Step(
                "sentences",
                f"{name} as people mixed it",
                shared | self._hashes(files, "mixed") | {"parser": parser},
                partial(data.make_sentences, setup.pair, files, self._models),
            ),
            f"{name} links": Step(
                "links",
                f"{name} beside English",
                shared | self._hashes(files, "parallel") | {"diagonal": setup.diagonal},
                partial(data.make_links, setup.pair, files, setup.diagonal),
            ),
        }


def _penalties(setup: PreferenceSetup) -> Penalties:
    return Penalties(setup.squares_penalty, setup.sizes_penalty)


def _stored(name: str, pair: str, work: Work) -> tuple[list[Sentence], Translations, Language]:
    pairs, links = zip(*chain(*data.stored_links(work.inputs[f"{name} links"])), strict=True)
    sentences = data.stored_sentences(work.inputs[f"{name} sentences"])
    return sentences, Translations(pairs, links), load_pair(pair)


def _save(content: Mapping[str, Any], path: Path) -> None:
    text = json.dumps({"format": FORMAT, **content}, ensure_ascii=False, separators=(",", ":"))
    write_text(path, text)


def _size(weights: Mapping[str, Any]) -> int:
    return len(weights["words"]) + sum(map(bool, chain(*weights["gaps"].values())))


def _make_weights(name: str, setup: PreferenceSetup, work: Work) -> Notes:
    weights = train(*_stored(name, setup.pair, work), _penalties(setup))
    _save(weights, work.folder / "preference.json")
    return {"weights": _size(weights)}


def _make_loss(name: str, setup: PreferenceSetup, work: Work) -> Notes:
    return {"held_out_loss": held_out_loss(*_stored(name, setup.pair, work), _penalties(setup))}


def _make_fallback(pairs: Mapping[str, str], work: Work) -> Notes:
    weights = train_fallback([training_examples(*_stored(*one, work)) for one in pairs.items()])
    _save(weights, work.folder / "fallback.json")
    return {"fallback_weights": _size(weights)}


def _make_language(name: str, setup: PreferenceSetup, files: data.Files, work: Work) -> Notes:
    """A whole language folder, which `--pair` takes."""
    language = load_pair(setup.pair)
    if language.folder is None:
        raise CmtreesError(f"{setup.pair} is a lone profile. Give its folder as the pair.")
    lines = (line.split("\t") for path in files["spellings"] for line in data.sentences_of(path))
    lexicon = build_lexicon(
        data.stored_sentences(work.inputs[f"{name} sentences"]),
        data.stored_links(work.inputs[f"{name} links"]),
        [(cells[0], cells[1]) for cells in lines if len(cells) > 1],
        EnglishWords(tree for path in files["english"] for tree in read_conllu(path)),
        language,
        [ending.partition("=")[::2] for ending in setup.plurals],
    )
    _save({"eagerness": setup.eagerness, **lexicon}, work.folder / "lexicon.json")
    for path in (*language.folder.glob("*.toml"), work.inputs["weights"] / "preference.json"):
        write_text(work.folder / path.name, path.read_text(encoding="utf-8"))
    return {"lexicon_entries": len(lexicon["entries"])}


def _make_normalizer(pair: str, files: data.Files, work: Work) -> Notes:
    language, banned = load_pair(pair), data.held_out(files)
    paths = (*files["mixed"], *files["parallel"][1::2])
    lines = dict.fromkeys(line for path in paths for line in data.sentences_of(path))
    lexicon = {word: own for path in files["spellings"] for word, own in read_lexicon(path).items()}
    sentences = (language.tokenize(line) for line in lines if line not in banned)
    model = build_normalizer(sentences, lexicon, language)
    _save(model, work.folder / NORMALIZER_FILE)
    return {"normalizer_words": len(model["spellings"])}


def _make_scores(files: data.Files, models: Models, work: Work) -> Notes:
    lines, models = list(data.side_by_side(*files["test"])), replace(models, device=work.device)
    return measure_rewriting(lines, pair=str(work.inputs["language"]), models=models)
