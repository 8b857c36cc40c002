"""Other people's English constituency parsers, behind the same `parse`. Each needs its extra."""

import importlib
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import regex

from cmtrees.core.errors import CmtreesError
from cmtrees.core.trees import ROOT, Tree
from cmtrees.neural.devices import choose_device
from cmtrees.neural.encoders import length_batches, special_ids
from cmtrees.parsers.labelled_spans import spans_to_tree

_NO_SUBWORD = regex.compile(r"[\p{C}\s\ufe00-\ufe0f\ufffd]|^\p{M}+")
_MAX_CHARACTERS = 100


def _import_extra(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        cure = f"Install it with: pip install 'cmtrees[{name}]'"
        raise CmtreesError(f"{name} cannot be imported ({error}). {cure}") from None


def _readable(words: Sequence[str]) -> list[str]:
    """Both libraries fail on a word that yields no subword, or too many."""
    return [_NO_SUBWORD.sub("", word)[:_MAX_CHARACTERS] or "*" for word in words]


def _over_words(top: Any, words: Sequence[str]) -> Tree:
    """An NLTK or Stanza tree as ours, over the words as they were given."""
    tags: list[str] = []
    spans: list[list[Any]] = []
    # A node to enter, or the index of a span to close: their trees may be of any depth.
    stack = [top]
    while stack:
        node = stack.pop()
        if isinstance(node, int):
            spans[node][1] = len(tags)
            continue
        is_nltk = isinstance(node, list)
        label, children = (node.label(), node) if is_nltk else (node.label, node.children)
        if isinstance(children[0], str) if is_nltk else node.is_preterminal():
            tags.append(label)
            continue
        if node is not top or label not in (ROOT, "TOP"):
            stack.append(len(spans))
            spans.append([len(tags), None, label])
        stack.extend(reversed(children))
    return spans_to_tree(words, tags, [(start, end, label) for start, end, label in spans])


class StanzaParser:
    """Stanza's default English models, which it downloads, or those in a resources folder."""

    def __init__(self, folder: str | None = None, *, device: str | None = None) -> None:
        stanza, place = _import_extra("stanza"), choose_device(device)
        source = (
            {"dir": str(Path(folder).expanduser()), "download_method": None}
            if folder
            else {"download_method": "reuse_resources"}
        )
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors="tokenize,pos,constituency",
                tokenize_pretokenized=True,
                device=str(place),
                logging_level="ERROR",
                **source,
            )
        except Exception as error:
            raise CmtreesError(
                f"cannot load Stanza's English models ({error}). Check the network, or name the "
                "folder that `stanza.download` filled, as stanza:FOLDER."
            ) from error

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        document = self._pipeline([_readable(words) for words in sentences])
        pairs = zip(document.sentences, sentences, strict=True)
        return [_over_words(parsed.constituency, words) for parsed, words in pairs]


def adapt_transformers_for_benepar() -> None:
    """Restore the tokeniser method that benepar 0.2 calls and transformers 5 dropped."""
    from transformers import PreTrainedTokenizerFast

    def build_inputs_with_special_tokens(tokenizer: Any, ids: list[int]) -> list[int]:
        opening, closing = special_ids(tokenizer)
        return [*opening, *ids, *closing]

    if not hasattr(PreTrainedTokenizerFast, "build_inputs_with_special_tokens"):
        PreTrainedTokenizerFast.build_inputs_with_special_tokens = (  # type: ignore[attr-defined]
            build_inputs_with_special_tokens
        )


class BeneparParser:
    """A benepar model that `benepar.download` fetched, or one in a file or folder."""

    def __init__(self, model: str | None = None, *, device: str | None = None) -> None:
        benepar, place = _import_extra("benepar"), choose_device(device)
        name = model or "benepar_en3"
        adapt_transformers_for_benepar()
        try:
            self._parser = benepar.Parser(str(Path(name).expanduser()))
        except LookupError:
            raise CmtreesError(
                f"benepar has no model {name!r}. Name its folder as benepar:FOLDER, or fetch it "
                f"""with: python -c "import benepar; benepar.download('{name}')\""""
            ) from None
        except Exception as error:
            cure = "Fetch it again, or use transformers 4.57 to parse and give cmtrees the trees"
            raise CmtreesError(f"cannot load benepar's {name!r} ({error}). {cure}.") from error
        # benepar has no public way to choose a device.
        self._parser._parser.to(place)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        found: dict[int, Tree] = {}
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            for batch in length_batches([len(words) for words in sentences], max_tokens=1000):
                found.update(zip(batch, self._parse([sentences[i] for i in batch]), strict=True))
        return [found[index] for index in range(len(sentences))]

    def _parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        """A sentence past benepar's limit is parsed in halves, which stand side by side."""
        try:
            trees = list(self._parser.parse_sents([_readable(words) for words in sentences]))
        except ValueError as error:
            if "maximum supported length" not in str(error):
                raise
            if len(sentences) > 1:
                return [self._parse([words])[0] for words in sentences]
            words, middle = sentences[0], len(sentences[0]) // 2
            if not middle:
                return [Tree(ROOT, (Tree("XX", (), words[0]),))]
            left, right = self._parse([words[:middle], words[middle:]])
            return [Tree(ROOT, left.children + right.children)]
        return [_over_words(tree, words) for tree, words in zip(trees, sentences, strict=True)]
