"""The words of a pair as people type them: in Roman letters, or without accents and nuktas."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import regex

from cmtrees.generators.explaining.matching import Letters, letters_of, spelled
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.romanization import load_romanizer, romanize_sentence
from cmtrees.generators.romanization.lexicon import divide_spelling
from cmtrees.generators.romanization.sounds import folded, split_sounds

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d\u00ad]"
_CHUNK = regex.compile(rf"{_LETTER}(?:\S*{_LETTER})?")
_PIECE = regex.compile(rf"[\p{{Latin}}0-9]+|(?:(?![\p{{Latin}}0-9]){_LETTER})+")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_MOST_JOINED = 3
_MOST_SPELLINGS = 256


class TypedWord(NamedTuple):
    """`start` and `end` are among the sentence's letters. It may stand for any of `words`.

    One that `is_joined` was typed as one with the word before it, and has the `text` of both.
    """

    text: str
    start: int
    end: int
    words: Sequence[Token]
    is_joined: bool = False


class TypedSentence:
    """`others` are the words that a theory may say though the pair lacks them, as a bare verb."""

    def __init__(self, text: str, paired: PairedTree, others: Iterable[Token]) -> None:
        self._paired = paired
        self._letters = ""
        self._known = [w for w in (*paired.words[0], *paired.words[1], *others) if spelled([w])]
        self._by_spelling: dict[str, list[Token]] = {}
        self._foreign = [word for word in self._known if self._can_romanize(word.form)]
        usual = self._usual_spellings()
        for word in self._known:
            for spelling in {word.form, *usual.get(word.form, ())}:
                self._by_spelling.setdefault(_plain(spelling), []).append(word)
        self._longest = max(map(len, self._by_spelling), default=0)
        self.words: list[TypedWord] = []
        for chunk in _CHUNK.findall(text):
            if not self._add(chunk):
                for piece in _PIECE.findall(chunk):
                    if letters_of(piece) and not self._add(piece):
                        self._append(piece, letters_of(piece), self._sounding_like(piece))
        self.letters = self._with_aliases()

    def _with_aliases(self) -> Letters:
        # Only among Roman letters may "to" or "paper" be a word of the translation.
        is_english = self._letters == spelled(self._paired.words[ENGLISH])
        is_literal = is_english or not self._letters.isascii()
        aliases: dict[tuple[int, str], int] = {}
        for typed in self.words:
            own = self._letters[typed.start : typed.end]
            sides = {word.side for word in typed.words if spelled([word]) == own}
            # One who has typed the marks means the word that has them.
            if not (sides and own != _plain(own)) and not (is_literal and ENGLISH in sides):
                aliases |= {(typed.start, spelled([word])): typed.end for word in typed.words}
        return Letters(self._letters, aliases)

    def quote(self, start: int, end: int) -> str:
        """The typed words that hold some letters. Those that were typed as one count once."""
        inside = [word for word in self.words if word.start < end and start < word.end]
        texts = [word.text for word in inside if word is inside[0] or not word.is_joined]
        return f"“{' '.join(texts)}”"

    def _add(self, text: str) -> bool:
        parts = self._split(letters_of(text), None, _MOST_JOINED)
        for number, (letters, words) in enumerate(parts):
            self._append(text, letters, words, is_joined=number > 0)
        return bool(parts)

    def _append(
        self, text: str, letters: str, words: Sequence[Token], *, is_joined: bool = False
    ) -> None:
        start = len(self._letters)
        self._letters += letters
        self.words.append(TypedWord(text, start, len(self._letters), words, is_joined))

    def _split(
        self, letters: str, before: Sequence[Token] | None, most: int
    ) -> list[tuple[str, list[Token]]]:
        """The letters as one word, or as neighbours that were typed as one: don't, keliye."""
        for cut in range(min(len(letters), 2 * self._longest), 0, -1) if most else ():
            words = self._by_spelling.get(_plain(letters[:cut]), [])
            if before is not None:
                places = {(word.side, word.position + 1) for word in before}
                words = [word for word in words if (word.side, word.position) in places]
            rest = self._split(letters[cut:], words, most - 1) if words else []
            if words and (rest or cut == len(letters)):
                return [(letters[:cut], words), *rest]
        return []

    def _can_romanize(self, text: str) -> bool:
        language = self._paired.languages[TRANSLATION]
        return language.romanizer is not None and language.is_in_script(text)

    def _usual_spellings(self) -> dict[str, set[str]]:
        """All that the romaniser may write for each word that is in another script."""
        if not self._foreign:
            return {}
        pair, language = self._paired.pair, self._paired.languages[TRANSLATION]
        romanizer = load_romanizer(language)
        spellings: dict[str, set[str]] = {}
        for word in self._foreign:
            linked = [i for i, j in pair.links or () if j == word.position]

            def options(text: str, linked: list[int] = linked) -> Iterator[str]:
                for links in ([], *([(i, 0)] for i in linked), [(i, 0) for i in linked]):
                    yield from romanize_sentence(
                        [text], language, english=pair.english, links=links
                    )
                if language.is_in_script(text) and _PIECE.fullmatch(text):
                    yield from (spelling for spelling, _ in romanizer.spellings(text))

            parts = [sorted(set(options(part))) for part in _PIECE.findall(word.form)]
            found = {*options(word.form), *map("".join, islice(product(*parts), _MOST_SPELLINGS))}
            spellings[word.form] = found | spellings.get(word.form, set())
        return spellings

    def _sounding_like(self, text: str) -> list[Token]:
        """For a spelling that is not listed: the words whose sounds it could spell."""
        if self._can_romanize(text):
            (usual,) = romanize_sentence([text], self._paired.languages[TRANSLATION])
            return [w for w in self._by_spelling.get(_plain(usual), ()) if w.side == TRANSLATION]
        letters = _plain(text)
        return [w for w in self._foreign if divide_spelling(split_sounds(w.form), letters)]


def _plain(text: str) -> str:
    return folded(_ACCENTS.sub("", unicodedata.normalize("NFD", letters_of(text))))
