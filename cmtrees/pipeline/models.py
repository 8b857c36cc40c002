"""The models that fill in a pair: ours by name, or a caller's own objects."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import index
from pathlib import Path
from reprlib import repr as brief
from typing import Any, Protocol, get_args

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import Link, ScoredLink, UnrelatedLinks, scored_link
from cmtrees.core.trees import Tree
from cmtrees.corpora.fetching import cache_folder
from cmtrees.generators.translation.chat_servers import ChatTranslator, check_server
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.neural.small_files import SHIPPED_LANGUAGES, SMALL, Size
from cmtrees.parsers import Parser, load_parser
from cmtrees.parsers.folders import BACK_ENDS, shipped_models
from cmtrees.parsers.interface import BaseParser
from cmtrees.parsers.known_languages import shipped_marks, unknown_languages
from cmtrees.parsers.lemmas import Lemmatizer

ModelName = str | Path
Words = tuple[str, ...]

PROJECTION = "projection"
"""In the place of a translation's parser, it asks for the English tree to be projected."""

_METHODS = {
    "parser": "parse",
    "dependency_parser": "parse",
    "translation_parser": "parse",
    "aligner": "align",
    "translator": "translate",
}
_ALIGNER_NAMES = ("best", "light", "simalign", SMALL)
_MODELS_IN_USE = threading.RLock()


class LinksWords(Protocol):
    def align(self, pairs: Sequence[tuple[Words, Words]], /) -> Iterable[Iterable[Sequence[Any]]]:
        """The links of each (English words, translation's words): `(i, j)` or `(i, j, score)`."""


class Translates(Protocol):
    def translate(self, sentences: Sequence[str], /) -> Iterable[str]:
        """Each sentence's translation, or an empty string."""


@dataclass(frozen=True, kw_only=True)
class Models:
    """Each is a name, a folder or an object. A named one is loaded only when some pair needs it."""

    parser: ModelName | Parser[Tree] = "english-span"
    dependency_parser: ModelName | Parser[DependencyTree] = "english-pat"
    translation_parser: ModelName | Parser[DependencyTree] | None = None
    """By default `mixed-pat`, if it knows the language and another named model is in use."""
    aligner: ModelName | LinksWords = "best"
    translator: ModelName | Translates | None = None
    translator_model: str | None = None
    """The model to ask for, if `translator` is a chat-completions server's address."""
    device: str | None = None

    def __post_init__(self) -> None:
        check_server(self.translator, self.translator_model)
        for role, method in _METHODS.items():
            model = getattr(self, role)
            has_method = callable(getattr(model, method, None)) and not isinstance(model, type)
            if not (_is_name(model) or has_method):
                raise CmtreesError(
                    f"Models({role}=...) was given {brief(model)}. Give a model's name, its "
                    f"folder, or an object with the method `{method}`."
                )

    @classmethod
    def of_size(cls, size: Size | None, **named: Any) -> "Models":
        """The `small` models, which need no download, or the `large` ones, but for those named."""
        if size not in (None, *get_args(Size)):
            raise CmtreesError(f"there are no {size!r} models. Choose small or large.")
        own: dict[str, Any] = {
            "parser": sized("english-span", size),
            "dependency_parser": sized("english-pat", size),
            "aligner": SMALL if size == SMALL else "best",
        }
        return cls(**own | {role: model for role, model in named.items() if model is not None})

    def check_language(self, language: Language) -> None:
        if self.aligner == SMALL and language.code not in SHIPPED_LANGUAGES:
            raise CmtreesError(f"the small models know no {language.name}. Give --models large.")

    def folders(self) -> dict[str, Path]:
        """Those that are named by a folder, with its full path."""
        names = {role: getattr(self, role) for role in _METHODS}
        built_in = (*shipped_models(), *BACK_ENDS, *_ALIGNER_NAMES, PROJECTION)
        return {
            role: Path(name).resolve()
            for role, name in names.items()
            if _is_name(name) and name and name not in built_in and Path(name).is_dir()
        }

    def with_full_paths(self) -> "Models":
        folders: dict[str, Any] = self.folders()
        return replace(self, **folders)

    def loads(self, role: str) -> bool:
        return _is_name(getattr(self, role))

    def for_translation(self, language: Language) -> "Models":
        """With its `translation_parser` settled."""
        if self.translation_parser is not None:
            return self
        english = self.parser, self.dependency_parser, self.aligner
        is_small = any(str(one).partition("-")[0] == SMALL for one in english)
        name = sized("mixed-pat", "small" if is_small else None)
        return replace(self, translation_parser=name if _knows(name, language) else PROJECTION)

    def parse(self, sentences: Sequence[Words]) -> list[Tree]:
        return self._trees("parser", list(map(bare, sentences)), Tree)

    def parse_dependencies(self, sentences: Sequence[Words]) -> list[DependencyTree]:
        return self.complete("dependency_parser", list(map(bare, sentences)))

    def complete(self, role: str, sentences: Sequence[DependencyTree]) -> list[DependencyTree]:
        """With their heads. Our own parsers keep the tags, lemmas and languages that they have."""
        return self._trees(role, sentences, DependencyTree)

    def lemmatizer(self, role: str) -> Lemmatizer | None:
        model = getattr(self, role)
        model = _parser(model, self.device) if _is_name(model) else model
        return model.lemmatizer if isinstance(model, BaseParser) else None

    def align(self, pairs: Sequence[tuple[Words, Words]]) -> list[tuple[Link, ...]]:
        return [self._links(links) for links in self._run("aligner", pairs)]

    def translate(
        self, sentences: Sequence[str], language: Language, *, into_english: bool = False
    ) -> list[str]:
        translations = self._run(
            "translator", sentences, language, into_english, self.translator_model
        )
        for text in translations:
            if not isinstance(text, str):
                raise self._wrong("translator", brief(text), "a string for each sentence")
        return translations

    def _trees(self, role: str, sentences: Sequence[DependencyTree], kind: type) -> list[Any]:
        distinct = list(dict.fromkeys(sentences))
        trees = dict(zip(distinct, self._run(role, distinct), strict=True))
        for tree in trees.values():
            if isinstance(tree, kind):
                continue
            if _is_name(name := getattr(self, role)):
                raise CmtreesError(
                    f"the model {str(name)!r} gives the wrong kind of tree. "
                    f"Name one that `cmtrees train {'span' if kind is Tree else 'pat'}` wrote."
                )
            makers = ", as `parse_tree` and `Tree.from_nltk` make" if kind is Tree else ""
            found = f"a {type(tree).__module__}.{type(tree).__name__}".replace("builtins.", "")
            raise self._wrong(role, found, f"a cmtrees.{kind.__name__} for each sentence{makers}")
        return [trees[one] for one in sentences]

    def _links(self, links: Any) -> tuple[Link, ...]:
        if isinstance(links, UnrelatedLinks):
            return links
        try:
            if not isinstance(links, str):
                return tuple(sorted(set(map(_as_link, links))))
        except (TypeError, ValueError):
            pass
        wanted = "each pair's links as (i, j), or as (i, j, score) with a score from 0 to 1"
        raise self._wrong("aligner", brief(links), wanted)

    def _run(self, role: str, inputs: Sequence[Any], *direction: Any) -> list[Any]:
        if not inputs:
            return []
        model = getattr(self, role)
        with _one_thread(needs_torch=_is_name(model)):
            if _is_name(model):
                model = _load(role, model, self.device, direction)
            results = _call(model, _METHODS[role], inputs)
            wanted = "a list with one result for each input, in order"
            if isinstance(results, str) or not isinstance(results, Iterable):
                raise self._wrong(role, brief(results), wanted)
            results = list(results)
        if len(results) != len(inputs):
            raise self._wrong(role, f"{len(results)} results for {len(inputs)} inputs", wanted)
        return results

    def _wrong(self, role: str, found: str, wanted: str) -> CmtreesError:
        method = f"{type(getattr(self, role)).__name__}.{_METHODS[role]}"
        return CmtreesError(
            f"the {role.replace('_', ' ')} gave {found}. Make `{method}` return {wanted}."
        )


def sized(name: str, size: Size | None) -> str:
    """A shipped parser's name at this size."""
    return f"{SMALL}-{name}" if size == SMALL else name


def bare(words: Words) -> DependencyTree:
    return DependencyTree(tuple(map(Word, words)))


@lru_cache(maxsize=16)
def _knows(name: str, language: Language) -> bool:
    return not unknown_languages(shipped_marks(name), [language])


def _call(model: Any, method: str, inputs: Sequence[Any]) -> Any:
    if method != "parse":
        return getattr(model, method)(inputs)
    if isinstance(model, BaseParser):
        return [parse.tree for parse in model.annotate(inputs)]
    return model.parse([one.forms() for one in inputs])


def _is_name(model: object) -> bool:
    return model is None or isinstance(model, str | os.PathLike)


def _as_link(link: Any) -> Link:
    if isinstance(link, ScoredLink):
        return link
    if len(link) == 3 and 0 <= link[2] <= 1:
        return scored_link(index(link[0]), index(link[1]), float(link[2]))
    english, translation = link
    return index(english), index(translation)


@contextmanager
def _one_thread(*, needs_torch: bool) -> Iterator[None]:
    """Threads split a model's sums, so their number would change its rounding, and the output.

    The lock is for callers with threads of their own, such as a Dask worker.
    """
    with _MODELS_IN_USE:
        if needs_torch or "torch" in sys.modules:
            from cmtrees.neural.devices import keeping_threads

            with keeping_threads(meanwhile=1):
                yield
        else:
            yield


def _load(role: str, name: Any, device: str | None, direction: Sequence[Any]) -> Any:
    if role == "aligner":
        return _aligner(name, device)
    return _translator(name, device, *direction) if role == "translator" else _parser(name, device)


_parser = lru_cache(maxsize=4)(lambda name, device: load_parser(name, device=device))


@lru_cache(maxsize=1)
def _aligner(name: ModelName, device: str | None) -> LinksWords:
    from cmtrees.generators.alignment import load_aligner

    return load_aligner(name, device=device)


@lru_cache(maxsize=1)
def _translator(
    name: Any, device: str | None, language: Language, into_english: bool, model: str | None
) -> Translates:
    from cmtrees.generators.translation.translators import load_translator

    if model:
        english = load_language("en")
        source, target = (language, english) if into_english else (english, language)
        return ChatTranslator(name, model, source, target, cache_folder() / "translations.sqlite")
    return load_translator(language, name, device=device, into_english=into_english)
