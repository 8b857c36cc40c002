"""One tokeniser for every language, steered by its profile."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import regex

from cmtrees.core.errors import CmtreesError

# Marks and joiners belong to the word: Indic vowel signs, virama and nukta are all marks.
_LETTER = r"[\p{L}\p{M}\p{N}_\u200c\u200d\u00ad]"
# A URL ends with a bracket only if it opened that bracket itself.
_URL_OPENING = r"(?:https?://|www\.)\S{1,500}\([^\s()]{1,200}"
_URL = (
    r"(?:https?://|www\.)[^\s<>\"“”]*"
    rf"(?:(?<={_URL_OPENING})\)|[^\s<>\"“”'’.,;:!?)\]।])"
)
_EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_ENDINGS = r"(?:(?:com|org|gov|co)\.(?:uk|in|mx|au|ar)|com|org|net|edu|gov|pdf|docx?|html?|jpg)"
_DOMAIN = rf"(?:[A-Za-z0-9-]{{1,63}}\.){{1,5}}{_ENDINGS}\b(?:/[\w/%-]*)?"
_HANDLE_OR_HASHTAG = rf"[@#](?!\d+\b){_LETTER}+"
_EMOTICON = r"(?:(?<!\d)[:;=]['-]?(?:\)+|\(+|[DPpO/])|<3)(?![\w/])"
_EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|[0-9#*]\ufe0f?\u20e3)\X"
_INITIALS = r"(?:[A-Z][A-Za-z]?\.|[a-z]\.){2,9}(?!\p{L})|(?<!\S)[A-HJ-Z]\.(?=\s\p{Lu})"
# Scripts without case spell initials by the letters' names, of a syllable or two: यू.एस.
_LETTER_NAME = r"(?:\p{Lo}\p{M}*+){1,2}"
_SPELLED_INITIALS = rf"(?:{_LETTER_NAME}[.॰]){{2,9}}(?:{_LETTER_NAME})?(?!{_LETTER})"
_NUMBER = rf"\d+(?:[.,:/]\d+)+{_LETTER}*|(?:\d+|[Nn])\.[ºª°]|No\.(?= ?\d)|['’]\d0s\b"
_TELEPHONE = r"(?:\d{3}-)?\d{3}-\d{4}\b"
_DOUBLE_DANDA = regex.compile(r"[|।]{2}")
_HAN = regex.compile(r"\p{Han}+")
_CLOSERS = frozenset("\"'”’»)]")
_REPEATED = r"\.{2,}|-{2,}|[!?]+|``|''|\*+|=+"
_INVISIBLE = regex.compile(r"[\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufe0f\u00ad]+")
_GIVEN_TOKEN = regex.compile(r"(?:[^\s\x1c-\x1f]|[\u00a0\u202f])+")
_SEPARATORS = regex.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\p{Cc}]")


@dataclass(frozen=True)
class Tokenizer:
    """The `[tokenizer]` table of a profile.

    The tokeniser named `spaces` is for text that another tool has split, and `jieba` also cuts
    runs of Han characters into words. For `rules`,
    `enclitics` split from the end of a word (n't) and `proclitics` from its start (l').
    `abbreviations` keep their full stop. With `split_hyphens` a hyphen is a token, except after
    one of `hyphen_prefixes`. `full_stop` replaces a final `.` and any `|`.
    """

    name: Literal["rules", "spaces", "jieba"] = "rules"
    enclitics: tuple[str, ...] = ()
    proclitics: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    split_hyphens: bool = False
    hyphen_prefixes: tuple[str, ...] = ()
    fused_words: tuple[str, ...] = ()
    full_stop: str = "."

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        joiner = "['’&]" if self.split_hyphens else "['’&-]"
        word = rf"{_LETTER}+(?:{joiner}{_LETTER}+)*"
        patterns = [
            _URL,
            _EMAIL,
            _DOMAIN,
            _HANDLE_OR_HASHTAG,
            _EMOJI,
            _EMOTICON,
            _INITIALS,
            _SPELLED_INITIALS,
            rf"{_any_of(self.abbreviations)}[.॰](?!\s*$)",
            _TELEPHONE,
            _NUMBER,
            rf"(?i:{_any_of(self.hyphen_prefixes)}-(?=\w))?{word}",
            rf"(?<=\S)(?i:{_any_of(self.enclitics)})(?!{_LETTER})",
            _REPEATED,
            r"\S",
        ]
        return regex.compile("|".join(patterns))

    @cached_property
    def _clitics(self) -> regex.Pattern[str]:
        before, after = _any_of(self.proclitics), _any_of(self.enclitics)
        return regex.compile(rf"(?i)({before})?([\w'’&-]+?)({after})?({after})?")

    @cached_property
    def _fused(self) -> dict[str, int]:
        return {word.replace(" ", ""): word.index(" ") for word in self.fused_words}

    def __call__(self, text: str) -> tuple[str, ...]:
        text = _SEPARATORS.sub(" ", unicodedata.normalize("NFC", text))
        if self.name == "spaces":
            return split_tokens(text)
        if self.full_stop == "।":
            text = _DOUBLE_DANDA.sub("॥", text)
        if self.name == "jieba":
            text = _HAN.sub(lambda run: f" {' '.join(_segment(run[0]))} ", text)
        tokens: list[str] = []
        for token in self.pattern.findall(text):
            if cut := self._fused.get(token.lower()):
                tokens += (token[:cut], token[cut:])
            elif ("'" in token or "’" in token) and (parts := self._clitics.fullmatch(token)):
                tokens += filter(None, parts.groups())
            elif not _INVISIBLE.fullmatch(token):
                tokens.append(token)
        if self.full_stop != ".":
            tokens = [self.full_stop if token == "|" else token for token in tokens]
            last = len(tokens) - 1
            while last > 0 and tokens[last] in _CLOSERS:
                last -= 1
            if tokens and tokens[last] == ".":
                tokens[last] = self.full_stop
        return tuple(tokens)


def _segment(text: str) -> list[str]:
    try:
        import rjieba
    except ImportError:
        raise CmtreesError(
            "this language has no spaces between its words, and the segmenter is not installed. "
            "Install it with pip install 'cmtrees[zh]', or give --tokenized text."
        ) from None
    return rjieba.cut(text)


def split_tokens(text: str) -> tuple[str, ...]:
    """The tokens of text that is tokenised already. A no-break space does not separate two."""
    text = unicodedata.normalize("NFC", text).strip()
    has_no_break = "\u00a0" in text or "\u202f" in text
    return tuple(_GIVEN_TOKEN.findall(text) if has_no_break else text.split())


def _any_of(words: tuple[str, ...]) -> str:
    """A pattern for any of the words, with either apostrophe; it never matches if there is none."""
    escaped = (regex.escape(word) for word in sorted(words, key=len, reverse=True))
    return "(?:" + ("|".join(escaped).replace("'", "['’]") or "(?!)") + ")"
