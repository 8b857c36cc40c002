"""Filling in what a pair lacks: its translation, its English trees, its links."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.core.language import Language
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.spacing import join_tokens
from cmtrees.core.trees import Tree
from cmtrees.languages import load_language
from cmtrees.parsers import load_parser

if TYPE_CHECKING:
    from cmtrees.generators.alignment import Aligner
    from cmtrees.generators.translation import Translator

Item = SentencePair | Skipped
PairLike = Item | tuple[str, str]
ModelName = str | Path

# Output depends on where batches begin, so this must not vary with the machine or the job.
BATCH_PAIRS = 256

_BUILT_IN_NAMES = "english-span english-pat stanza benepar best light simalign".split()
_MODELS_IN_USE = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Models:
    """The models that fill in a pair. Each is loaded only when some pair needs it."""

    parser: ModelName = "english-span"
    dependency_parser: ModelName = "english-pat"
    aligner: ModelName = "best"
    translator: ModelName | None = None
    device: str | None = None

    def folders(self) -> dict[str, Path]:
        """Those that are named by a folder, with its full path."""
        names = {role: name for role, name in vars(self).items() if name and role != "device"}
        return {
            role: Path(name).resolve()
            for role, name in names.items()
            if name not in _BUILT_IN_NAMES and Path(name).is_dir()
        }

    def with_full_paths(self) -> "Models":
        folders: dict[str, Any] = self.folders()
        return replace(self, **folders)


def as_items(pairs: Iterable[PairLike], language: Language) -> Iterator[Item]:
    """Tokenise those pairs that are two strings, and number them by their place."""
    english = load_language("en")
    for line, pair in enumerate(pairs, 1):
        if isinstance(pair, SentencePair | Skipped):
            yield pair
        elif isinstance(pair, str) or len(pair) != 2:
            raise CmtreesError(f"pair {line} is not (English, translation). Give two strings.")
        else:
            yield SentencePair(english.tokenize(pair[0]), language.tokenize(pair[1]), line=line)


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Lists of `BATCH_PAIRS` pairs, with the skipped lines that stand among them."""
    batch: list[Item] = []
    pairs = 0
    for item in items:
        batch.append(item)
        pairs += isinstance(item, SentencePair)
        if pairs == BATCH_PAIRS or len(batch) == 16 * BATCH_PAIRS:
            yield batch
            batch, pairs = [], 0
    if batch:
        yield batch


def annotate(
    batch: Sequence[Item],
    language: Language,
    models: Models,
    *,
    translate: bool = False,
    dependencies: bool = False,
) -> list[Item]:
    """The same batch, with a tree and links in every pair, and if asked a dependency tree."""
    items = _translated(batch, language, models) if translate else batch
    checked = [_checked(item) for item in items]
    pairs = {n: item for n, item in enumerate(checked) if isinstance(item, SentencePair)}
    if unparsed := [n for n, pair in pairs.items() if pair.tree is None]:
        trees = _parse(models.parser, models, Tree, [pairs[n].english for n in unparsed])
        pairs.update({n: replace(pairs[n], tree=trees[pairs[n].english]) for n in unparsed})
    if unparsed := [n for n, pair in pairs.items() if dependencies and pair.dependencies is None]:
        sentences = [pairs[n].english for n in unparsed]
        parses = _parse(models.dependency_parser, models, DependencyTree, sentences)
        pairs.update(
            {n: replace(pairs[n], dependencies=parses[pairs[n].english]) for n in unparsed}
        )
    if unlinked := [n for n, pair in pairs.items() if pair.links is None]:
        with _one_thread():
            aligner = _aligner(models.aligner, models.device)
            links = aligner.align([(pairs[n].english, pairs[n].translation) for n in unlinked])
        pairs.update(
            {n: replace(pairs[n], links=one) for n, one in zip(unlinked, links, strict=True)}
        )
    return [pairs.get(n, item) for n, item in enumerate(checked)]


def _checked(item: Item) -> Item:
    if isinstance(item, SentencePair):
        if not item.english or not item.translation:
            return Skipped(item.line, "empty side", f"pair {item.line} has an empty side.", True)
        if max(len(item.english), len(item.translation)) > MAX_SENTENCE_WORDS:
            detail = f"pair {item.line} is past the limit of {MAX_SENTENCE_WORDS:,} words a side."
            return Skipped(item.line, "too long", detail, True)
    return item


def _parse(
    name: ModelName, models: Models, kind: type, sentences: Sequence[tuple[str, ...]]
) -> dict[tuple[str, ...], Any]:
    distinct = list(dict.fromkeys(sentences))
    with _one_thread():
        trees = _parser(name, models.device).parse(distinct)
    if not isinstance(trees[0], kind):
        wanted = "span" if kind is Tree else "pat"
        raise CmtreesError(
            f"the model {str(name)!r} gives the wrong kind of tree. "
            f"Name one that `cmtrees train {wanted}` wrote."
        )
    return dict(zip(distinct, trees, strict=True))


def _translated(batch: Sequence[Item], language: Language, models: Models) -> Iterator[Item]:
    sentences = [join_tokens(item.english) for item in batch if isinstance(item, SentencePair)]
    with _one_thread():
        translator = _translator(language, models.translator, models.device)
        translations = iter(list(translator.translate(sentences)))
    for item in batch:
        if isinstance(item, Skipped):
            yield item
        elif words := language.tokenize(next(translations)):
            yield replace(item, translation=words)
        else:
            yield Skipped(item.line, "not translated", "the model gave no whole translation")


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads split a model's sums, so their number would change its rounding, and the output.

    The lock is for callers with threads of their own, such as a Dask worker.
    """
    import torch

    with _MODELS_IN_USE:
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield
        finally:
            torch.set_num_threads(threads)


_parser = lru_cache(maxsize=4)(lambda name, device: load_parser(name, device=device))


@lru_cache(maxsize=1)
def _aligner(name: ModelName, device: str | None) -> "Aligner":
    from cmtrees.generators.alignment import load_aligner

    return load_aligner(name, device=device)


@lru_cache(maxsize=1)
def _translator(language: Language, name: ModelName | None, device: str | None) -> "Translator":
    from cmtrees.generators.translation import load_translator

    return load_translator(language, name, device=device)
