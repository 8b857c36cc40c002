"""Universal tags for the words of a tree, whichever tag set it has."""

from collections.abc import Iterable

from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS, split_label, to_upos
from cmtrees.core.trees import Tree

_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"})
_NEGATION = frozenset({"not", "n't", "nt"})


def tag_set(tags: Iterable[str]) -> str | None:
    """`"penn"` or `"upos"`, whichever has more of these tags, or None for neither."""
    categories = [split_label(tag)[0] for tag in tags]
    penn = sum(category in PENN_TO_UPOS for category in categories)
    upos = sum(category in UPOS_TAGS for category in categories)
    return None if penn == upos else "penn" if penn > upos else "upos"


def universal_tags(tree: Tree) -> tuple[str, ...]:
    """Where a Penn tag covers several Universal ones, the word and its sisters decide."""
    tags: list[str] = []

    def visit(node: Tree) -> None:
        phrase = split_label(node.label)[0]
        sisters = [split_label(child.label)[0] for child in node.children]
        kinds = set(sisters)
        for child, tag in zip(node.children, sisters, strict=True):
            if child.word is None:
                visit(child)
            else:
                tags.append(_in_context(tag, child.word, phrase, kinds))

    visit(Tree("", (tree,)))
    return tuple(tags)


def _in_context(tag: str, word: str, phrase: str, sisters: set[str]) -> str:
    word = word.lower().replace("’", "'")
    if tag.startswith("VB") and (word in _BE or ("VP" in sisters and "CC" not in sisters)):
        return "AUX"
    if tag == "IN" and (phrase == "SBAR" or "S" in sisters):
        return "SCONJ"
    if tag == "TO" and phrase == "PP":
        return "ADP"
    if tag == "RB" and word in _NEGATION:
        return "PART"
    if tag in ("DT", "WDT") and sisters == {tag}:
        return "PRON"
    return to_upos(tag)
