"""Undoing what Moses, the Penn Treebank and web pages do to punctuation."""

import html
import re
from collections.abc import Sequence
from html.entities import html5

from cmtrees.io.entries import Notes

PENN_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "-BSL-": "\\",
}  # fmt: skip

_COUNT = "Moses, Penn or HTML escapes undone"
# Scraped text is often escaped twice: `&amp;quot;`.
_ENTITY = r"&(?:amp;)*(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});"
_ESCAPE = re.compile(
    rf"{_ENTITY}|-(?:[LR][RSC]B|BSL)-|(?<!\S)-[lr][rsc]b-(?!\S)|(?<!\S)@[-,.]@(?!\S)"
)
# Moses also puts spaces round these, which the tokeniser would take for the ends of words.
_SPACED = re.compile(r"(?<=\w) (?:(&apos;)(?=(?:s|t|m|d|ll|re|ve)\b)|(@[-,.]@) )", re.I)


def unescape_text(text: str, notes: Notes) -> str:
    if not _ESCAPE.search(text):
        return text
    text = _SPACED.sub(lambda match: _plain(match[1] or match[2], notes), text)
    return _ESCAPE.sub(lambda match: _plain(match[0], notes), text)


def unescape_tokens(tokens: Sequence[str], notes: Notes) -> tuple[str, ...]:
    """As many tokens as were given, so that links and tags still fit."""
    if not _ESCAPE.search(" ".join(tokens)):
        return tuple(tokens)
    plain = [_ESCAPE.sub(lambda m: _plain(m[0], notes), token).strip() or token for token in tokens]
    for place, token in enumerate(tokens[1:], 1):
        # Moses cuts don't as `don 't`, and treebanks as `do n't`.
        if token.lower() == "&apos;t" and (verb := plain[place - 1])[1:].lower().endswith("n"):
            plain[place - 1 : place + 1] = verb[:-1], verb[-1] + plain[place]
    return tuple(plain)


def _plain(escape: str, notes: Notes) -> str:
    if escape[0] == "&":
        name = re.sub("^&(amp;)+(?=.)", "&", escape)
        # html.unescape would also take the start of an unknown name, as in `&copyleft;`.
        plain = html.unescape(name) if name[1] == "#" else html5.get(name[1:], name)
    else:
        plain = PENN_SPELLINGS.get(escape.upper(), escape[1])
    notes.counts[_COUNT] += plain != escape
    return plain
