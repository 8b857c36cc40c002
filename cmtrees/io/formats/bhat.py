"""The Hindi-English treebank of Bhat et al. (2018), as JSON or in its makers' ten columns.

Both become ordinary sentences: FORM is the word as typed, and MISC has `Lang=` and `Norm=`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.word_languages import language_code
from cmtrees.io.files import whole_json

_NEEDED_LISTS = ("tweet", "pos", "parent", "drel", "lid")
_LISTS = (*_NEEDED_LISTS, "norm", "cpos")
_JSON_CURE = "Map each tweet's id to lists of one length: " + ", ".join(_NEEDED_LISTS)


def is_masked(sentence: DependencyTree) -> bool:
    """Whether the words were withheld: cut to their first letters, or all written `_`."""
    forms = sentence.forms()
    return sentence.comment_value("masked") == "yes" or (len(forms) > 1 and set(forms) == {"_"})


def normalise(sentence: DependencyTree) -> DependencyTree:
    """The sentence with each word in its normalised form, where it has one."""
    forms = [(w.misc_value("Norm") or "").replace("\\p", "|") or w.form for w in sentence.words]
    if tuple(forms) == sentence.forms():
        return sentence
    words = sentence.with_forms(forms).words
    comments = tuple(c for c in sentence.comments if not c.startswith("# text ="))
    return replace(sentence, words=words, comments=(*comments, _text_comment(words)))


def has_bhat_columns(sentence: DependencyTree) -> bool:
    """Column 9 holds a language, which is never a value of CoNLL-U's DEPS or CoNLL-X's PHEAD."""
    return any(word.deps.isalpha() for word in sentence.words)


def from_bhat_columns(sentence: DependencyTree) -> DependencyTree:
    words = tuple(
        Word(w.form, "_", w.upos, w.xpos, "_", w.head, w.deprel, "_", _misc(w.deps, w.lemma))
        for w in sentence.words
    )
    text = () if sentence.comment_value("text") else (_text_comment(words),)
    return replace(sentence, words=words, comments=sentence.comments + text)


def parse_bhat_json(lines: Iterable[tuple[int, str]], path: PathLike) -> Iterator[DependencyTree]:
    for tweet_id, tweet in whole_json(lines, path).items():
        try:
            yield _sentence(tweet_id, tweet)
        except ValueError as error:
            raise InputError(path, None, f"tweet {tweet_id[:40]!r} {error}", _JSON_CURE) from None


def _sentence(tweet_id: str, tweet: object) -> DependencyTree:
    if not isinstance(tweet, dict):
        raise ValueError("is not an object")
    for key in _NEEDED_LISTS:
        if not isinstance(tweet.get(key), list) or not tweet[key]:
            raise ValueError(f"has no list {key!r}")
    length = len(tweet["tweet"])
    columns = [tweet.get(key, ["_"] * length) for key in _LISTS]
    for key, column in zip(_LISTS, columns, strict=True):
        if not isinstance(column, list) or len(column) != length:
            raise ValueError(f"has {length} words but not as many values in {key!r}")
    words = []
    for row in zip(*columns, strict=True):
        form, upos, head, deprel, label, norm, xpos = map(_cell, row)
        if not (head.isdecimal() and len(head) < 10 and int(head) <= length):
            raise ValueError(f"has the head {head[:40]!r}, out of range for {length} words")
        words.append(Word(form, "_", upos, xpos, "_", int(head), deprel, "_", _misc(label, norm)))
    comments = [f"# sent_id = {_cell(tweet_id)}", _text_comment(words)]
    # The makers give whole words only for deleted tweets, but users may have filled in the rest.
    if tweet.get("deleted") is False and not any(w.form[1:] and w.form.isalpha() for w in words):
        comments.append("# masked = yes")
    return DependencyTree(tuple(words), tuple(comments))


def _cell(value: object) -> str:
    """JSON can hold what a CoNLL-U column cannot: tabs, line breaks and half an emoji."""
    text = "" if value is None else str(value)
    return " ".join(text.encode(errors="replace").decode().split()) or "_"


def _misc(label: str, norm: str) -> str:
    language = language_code(label)
    items = [f"Lang={language}"] if language else []
    if norm != "_":
        items.append("Norm=" + norm.replace("|", "\\p"))
    return "|".join(items) or "_"


def _text_comment(words: Iterable[Word]) -> str:
    return "# text = " + " ".join(word.form for word in words)
