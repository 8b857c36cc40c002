"""One tokeniser for every language, steered by its profile."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import regex

from cmtrees.core.errors import CmtreesError
from cmtrees.core.spacing import Tokens

# Marks and joiners belong to the word: Indic vowel signs, virama and nukta are all marks.
_LETTER = r"[\p{L}\p{M}\p{N}_\u200c\u200d\u00ad]"
# Tried first, for speed.
_PLAIN_WORD = r"\p{L}[\p{L}\p{M}]*+(?=\s)"
# A URL ends with a bracket only if it opened that bracket itself.
_URL_OPENING = r"(?:https?://|www\.)\S{1,500}\([^\s()]{1,200}"
_URL = (
    r"(?:https?://|www\.)[^\s<>\"“”]*"
    rf"(?:(?<={_URL_OPENING})\)|[^\s<>\"“”'’.,;:!?)\]।])"
)
_EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# None is a word that could follow a full stop typed without its space.
_ENDINGS = (
    r"(?:(?:com|org|gov|gob|co|ac|nic)\.(?:uk|in|mx|au|ar|es|tr|bd|cn)|com|org|net|edu|gov|io|ly|"
    r"pdf|docx?|xlsx?|pptx?|html?|jpe?g|png|gif|svg|txt|[ct]sv|jsonl?|xml|zip|exe|apk|mp[34]|py|js)"
)
_DOMAIN = (
    rf"(?:[A-Za-z0-9_-]{{1,63}}\.){{1,5}}(?:{_ENDINGS}\b|[a-z]{{2}}(?=/\w))"
    r"(?:/(?:[\w/%=&#~+-]|[.?](?=[a-z0-9]))*)?"
)
_HANDLE_OR_HASHTAG = rf"[@#](?!\d+\b){_LETTER}+"
_EMOTICON = r"(?:(?<!\d)[:;=]['-]?(?:\)+|\(+|[DPpO/])|<3)(?![\w/])"
_EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|[0-9#*]\ufe0f?\u20e3)\X"
# U.S. and Ph.D., then B.Tech and U.S.A, then J. Smith, then each half of p. m.
_INITIALS = (
    r"(?:\p{Lu}[A-Za-z]?\.|\p{Ll}\.){2,9}(?!\p{L})|(?:(?!I)\p{Lu}\.|Ph\.){1,9}\p{Lu}\p{Latin}*|"
    r"(?<!\S)(?!I)\p{Lu}\.(?=\s\p{Lu})|"
    r"(?<![^\s(])\p{LC}\.(?=\s\p{LC}\.)|(?<=(?<![^\s(])\p{LC}\.\s)\p{LC}\.(?!\s*$)"
)
# Scripts without case spell initials by the letters' names, of a syllable or two: यू.एस.
_LETTER_NAME = r"(?:\p{Lo}\p{M}*+){1,2}"
_SPELLED_INITIALS = rf"(?:{_LETTER_NAME}[.॰]){{2,9}}(?:{_LETTER_NAME})?(?!{_LETTER})"
_NUMBER = rf"\d+(?:[.,:/]\d+)+{_LETTER}*|(?:\d+|[Nn])\.[ºª°]|No\.(?= ?\d)|['’]\d0s\b"
_ORDINAL = r"(?:\d{1,3}|[IVX]{1,5})\.(?=[,/–-]|\s+[\p{L}\d])"
_SIGNED_LETTER = r"[A-Z](?:\+\+|#)(?!\w)"
_TELEPHONE = r"(?:\d{3}-)?\d{3}-\d{4}\b"
_DOUBLE_DANDA = regex.compile(r"[|।]{2}")
_SPACE = regex.compile(r"[^\S\t]")
_HAN = regex.compile(r"\p{Han}+")
_CLOSERS = frozenset("\"'”’»)]")
_REPEATED = r"\.{2,}|-{2,}|[!?]+|``|''|\*+|=+"
_INVISIBLE = regex.compile(r"[\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufe0f\u00ad]+")
_GIVEN_TOKEN = regex.compile(r"(?:[^\s\x1c-\x1f]|[\u00a0\u202f])+")
_SEPARATORS = regex.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\p{Cc}]")


@dataclass(frozen=True)
class Tokenizer:
    """The `[tokenizer]` table of a profile."""

    name: Literal["rules", "spaces", "jieba"] = "rules"
    enclitics: tuple[str, ...] = ()
    proclitics: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    final_abbreviations: tuple[str, ...] = ()
    dotted_ordinals: bool = False
    split_hyphens: bool = False
    hyphen_prefixes: tuple[str, ...] = ()
    fused_words: tuple[str, ...] = ()
    full_stop: str = "."

    def mixed_with(self, other: "Tokenizer") -> "Tokenizer":
        """For mixed text: it also knows the other's words, and leaves a full stop as typed."""
        return replace(
            self,
            enclitics=self.enclitics + other.enclitics,
            abbreviations=self.abbreviations + other.abbreviations,
            final_abbreviations=self.final_abbreviations + other.final_abbreviations,
            dotted_ordinals=self.dotted_ordinals or other.dotted_ordinals,
            fused_words=self.fused_words + other.fused_words,
            full_stop=".",
        )

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        joiner = "['’&]" if self.split_hyphens else "['’&-]"
        word = rf"{_LETTER}+(?:(?:{joiner}|(?<=\d)\.(?=\d)){_LETTER}+)*"
        listed = self.abbreviations + self.final_abbreviations
        short = {form for one in listed for form in (one, one.upper(), one[:1].upper() + one[1:])}
        patterns = [
            _PLAIN_WORD,
            _URL,
            _EMAIL,
            _DOMAIN,
            _HANDLE_OR_HASHTAG,
            _EMOJI,
            _EMOTICON,
            rf"(?i:{any_of(one for one in listed if '.' in one)})\b(?:\.(?!\s*$))?(?!\.)",
            _INITIALS,
            _SPELLED_INITIALS,
            rf"{any_of(short)}[.॰](?!\s*$)",
            _SIGNED_LETTER,
            _TELEPHONE,
            _NUMBER,
            _ORDINAL if self.dotted_ordinals else "(?!)",
            rf"(?i:{any_of(self.hyphen_prefixes)}-(?=\w))?{word}",
            rf"(?<=\S)(?i:{any_of(self.enclitics)})(?!{_LETTER})",
            _REPEATED,
            r"\S",
        ]
        return regex.compile("|".join(patterns))

    @cached_property
    def _clitics(self) -> regex.Pattern[str]:
        before, after = any_of(self.proclitics), any_of(self.enclitics)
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
            # No tab is left in the text, so one marks a cut where no space was written.
            text = _HAN.sub(lambda run: "\t".join(["", *_segment(run[0]), ""]), text)
        tokens: list[str] = []
        joined: list[bool] = []
        end = 0
        for match in self.pattern.finditer(text):
            if parts := self._parts(match[0]):
                tokens += parts
                joined += [not _SPACE.search(text, end, match.start())]
                joined += [True] * (len(parts) - 1)
                end = match.end()
        if self.full_stop != ".":
            tokens = [self.full_stop if token == "|" else token for token in tokens]
            last = len(tokens) - 1
            while last > 0 and tokens[last] in _CLOSERS:
                last -= 1
            if tokens and tokens[last] == ".":
                tokens[last] = self.full_stop
        return Tokens.spaced(tokens, joined[1:])

    def _parts(self, token: str) -> list[str]:
        if cut := self._fused.get(token.lower()):
            return [token[:cut], token[cut:]]
        if ("'" in token or "’" in token) and (parts := self._clitics.fullmatch(token)):
            return list(filter(None, parts.groups()))
        return [] if _INVISIBLE.fullmatch(token) else [token]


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


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, with either apostrophe; it never matches if there is none."""
    escaped = (regex.escape(word) for word in sorted(words, key=lambda one: (-len(one), one)))
    return "(?:" + ("|".join(escaped).replace("'", "['’]") or "(?!)") + ")"
