"""Filling in what a pair lacks: its translation, its English trees, its links."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from cmtrees.core.dependencies import has_heads, written_text
from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.spacing import join_tokens
from cmtrees.generators.translation.replies import NoTranslation
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import given_multiwords
from cmtrees.pipeline.analyses import with_analyses
from cmtrees.pipeline.models import Models, bare

Item = SentencePair | Skipped
Outcome = TypeVar("Outcome")

# Output depends on where batches begin, so this must not vary with the machine or the job.
BATCH_PAIRS = 256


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


def with_fields(outcomes: Iterable[Outcome], batch: Sequence[Item]) -> Iterator[Outcome | Skipped]:
    """The same outcomes, with its pair's fields in each `Skipped`."""
    fields = {item.line: item.fields for item in batch}
    for one in outcomes:
        yield replace(one, fields=fields[one.line]) if isinstance(one, Skipped) else one


def annotate(
    batch: Sequence[Item],
    language: Language,
    models: Models,
    *,
    translate: bool = False,
    dependencies: bool = False,
) -> list[Item]:
    """The same batch, with a tree and links in every pair, and if asked a dependency tree.

    A translation gets an analysis of its own, wherever the input or a parser has one.
    """
    items = _translated(batch, language, models) if translate else batch
    checked = [_checked(item) for item in items]
    pairs = {n: item for n, item in enumerate(checked) if isinstance(item, SentencePair)}
    unparsed = [n for n, pair in pairs.items() if pair.tree is None]
    for n, tree in zip(unparsed, models.parse([pairs[n].english for n in unparsed]), strict=True):
        pairs[n] = replace(pairs[n], tree=tree)
    headless = [n for n, pair in pairs.items() if dependencies and not has_heads(pair.dependencies)]
    given = [pairs[n].dependencies or bare(pairs[n].english) for n in headless]
    for n, parse in zip(headless, models.complete("dependency_parser", given), strict=True):
        pairs[n] = replace(pairs[n], dependencies=parse)
    unlinked = [n for n, pair in pairs.items() if pair.links is None]
    if unlinked:
        models.check_language(language)
    found = models.align([(pairs[n].english, pairs[n].translation) for n in unlinked])
    for n, links in zip(unlinked, found, strict=True):
        pairs[n] = replace(pairs[n], links=links)
    roles = {"parser": unparsed, "dependency_parser": headless, "aligner": unlinked}
    loaded = {role: set(served) for role, served in roles.items() if models.loads(role)}
    in_use = [{role for role in loaded if n in loaded[role]} for n in pairs]
    analysed = with_analyses(list(pairs.values()), language, models, in_use)
    pairs = dict(zip(pairs, analysed, strict=True))
    return [pairs.get(n, item) for n, item in enumerate(checked)]


def _checked(item: Item) -> Item:
    if isinstance(item, SentencePair):
        if not item.english or not item.translation:
            return Skipped(item.line, "empty side", f"pair {item.line} has an empty side.", True)
        if max(len(item.english), len(item.translation)) > MAX_SENTENCE_WORDS:
            detail = f"pair {item.line} is past the limit of {MAX_SENTENCE_WORDS:,} words a side."
            return Skipped(item.line, "too long", detail, True)
    return item


def checked_alone(item: Item) -> Item:
    """The same item if it is a sentence with no English side, of a length that can be mixed."""
    if isinstance(item, SentencePair) and item.english:
        raise CmtreesError(
            f"pair {item.line} has an English side. Read the file with from_language too, or "
            "leave that out here."
        )
    if isinstance(item, SentencePair) and not 0 < len(item.translation) <= MAX_SENTENCE_WORDS:
        detail = f"sentence {item.line} must have 1 to {MAX_SENTENCE_WORDS:,} words."
        return Skipped(item.line, "too long" if item.translation else "empty side", detail, True)
    return item


def with_english(batch: Sequence[Item], language: Language, models: Models) -> list[Item]:
    """Sentences of the other language as pairs. Their own trees become the translation's."""
    items = list(map(checked_alone, batch))
    pairs = {n: item for n, item in enumerate(items) if isinstance(item, SentencePair)}
    texts = [_written(pair) for pair in pairs.values()]
    translations = models.translate(texts, language, into_english=True)
    for (n, pair), english in zip(pairs.items(), translations, strict=True):
        if words := load_language("en").tokenize(english):
            own = pair.dependencies
            tags = pair.tags and pair.tags._replace(of_translation=True)
            pair = replace(pair, english=words, dependencies=None, translation_dependencies=own)
            multiwords = given_multiwords(own) or tuple(chain(*pair.multiwords))
            items[n] = replace(pair, tags=tags, multiwords=((), multiwords))
        else:
            items[n] = _untranslated(pair, english)
    return items


def _written(pair: SentencePair) -> str:
    return written_text(pair.dependencies) if pair.dependencies else join_tokens(pair.translation)


def _translated(batch: Sequence[Item], language: Language, models: Models) -> Iterator[Item]:
    sentences = [join_tokens(item.english) for item in batch if isinstance(item, SentencePair)]
    translations = iter(models.translate(sentences, language))
    for item in batch:
        if isinstance(item, Skipped):
            yield item
        elif words := language.tokenize(text := next(translations)):
            yield replace(item, translation=words)
        else:
            yield _untranslated(item, text)


def _untranslated(pair: SentencePair, text: str) -> Skipped:
    reason = text.reason if isinstance(text, NoTranslation) else "not translated"
    return Skipped(pair.line, reason, "the model gave no translation that can be used")
