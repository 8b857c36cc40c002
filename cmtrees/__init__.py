"""Generate, parse and score syntax trees of code-mixed language.

The names in `__all__` are the public API; docs/api.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cmtrees.core import notebook as _notebook

if TYPE_CHECKING:
    from cmtrees.converters import flatten, label_phrases
    from cmtrees.core.dependencies import DependencyTree, Word
    from cmtrees.core.errors import CmtreesError, InputError
    from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
    from cmtrees.core.trees import Tree
    from cmtrees.generators.explaining.explanation import Explanation
    from cmtrees.io.dependency_files import read_dependencies
    from cmtrees.io.formats.brackets import parse_tree, read_trees
    from cmtrees.io.formats.generated import format_sentence
    from cmtrees.parsers import load_parser
    from cmtrees.pipeline.explain import explain
    from cmtrees.pipeline.filters import filter_pairs
    from cmtrees.pipeline.generate import generate
    from cmtrees.pipeline.models import Models
    from cmtrees.pipeline.parse_data import ParsedSentence, parse, tokenize
    from cmtrees.pipeline.project import Projection, project
    from cmtrees.pipeline.reading import read_pairs
    from cmtrees.pipeline.search import Match, search
    from cmtrees.scoring.attachment import score_dependencies
    from cmtrees.scoring.brackets import score_trees
    from cmtrees.scoring.phrases import score_phrases

__all__ = [
    "CmtreesError",
    "DependencyTree",
    "Explanation",
    "InputError",
    "Match",
    "MixedSentence",
    "Models",
    "ParsedSentence",
    "Projection",
    "SentencePair",
    "Skipped",
    "Tree",
    "Word",
    "explain",
    "filter_pairs",
    "flatten",
    "format_sentence",
    "generate",
    "label_phrases",
    "load_parser",
    "parse",
    "parse_tree",
    "project",
    "read_dependencies",
    "read_pairs",
    "read_trees",
    "score_dependencies",
    "score_phrases",
    "score_trees",
    "search",
    "tokenize",
]

# Loaded on first use, so that a command starts without importing the others' code.
_NAMES_BY_MODULE = {
    "converters": "flatten label_phrases",
    "core.dependencies": "DependencyTree Word",
    "core.errors": "CmtreesError InputError",
    "io.formats.brackets": "parse_tree read_trees",
    "io.dependency_files": "read_dependencies",
    "io.formats.generated": "format_sentence",
    "core.pairs": "MixedSentence SentencePair Skipped",
    "core.trees": "Tree",
    "generators.explaining.explanation": "Explanation",
    "parsers": "load_parser",
    "pipeline.models": "Models",
    "pipeline.explain": "explain",
    "pipeline.filters": "filter_pairs",
    "pipeline.generate": "generate",
    "pipeline.parse_data": "ParsedSentence parse tokenize",
    "pipeline.project": "Projection project",
    "pipeline.reading": "read_pairs",
    "pipeline.search": "Match search",
    "scoring.attachment": "score_dependencies",
    "scoring.brackets": "score_trees",
    "scoring.phrases": "score_phrases",
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names.split():
            return getattr(import_module(f"cmtrees.{module}"), name)
    raise AttributeError(f"module 'cmtrees' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _draw(tree: "Tree | DependencyTree") -> str:
    from cmtrees.core.trees import Tree
    from cmtrees.drawing import dependency_svg, tree_svg

    return tree_svg(tree) if isinstance(tree, Tree) else dependency_svg(tree)


# Handed down, so that core need not import drawing.
_notebook.drawer = _draw
