"""Translation memories (TMX): plain, compressed or zipped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.parsers import expat

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.limits import MAX_RECORD_CHARACTERS
from cmtrees.core.sentences import Sentence
from cmtrees.core.word_languages import language_code
from cmtrees.io.entries import Content, Entries
from cmtrees.io.files import Line, format_suffix, open_archive, open_bytes
from cmtrees.languages.language import Language

# These hold the formatting codes of the document that a segment came from, not its words.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})
_BREAK = re.compile(r"(x-)?([lpc]b|br|tab)|\s+|<br\W*>|\\(n|t|par|line|tab)\s*", re.I)
_CHUNK_BYTES = 1 << 16


def read_tmx(
    path: PathLike, languages: Sequence[Language], lines: Iterable[Line] | None = None
) -> Entries:
    """An entry for each translation unit. Sides go by their language codes, in any order."""
    units = _Units(path, languages, None if lines is None else "utf-8")
    chunks = _chunks(path)
    if lines is not None:
        chunks = (f"{line}\n".encode(errors="surrogateescape") for _, line in lines)
    size = 0
    try:
        for chunk in chunks:
            yield from units.feed(chunk)
            if (size := size + len(chunk)) - units.last_end > MAX_RECORD_CHARACTERS:
                cause = f"the unit is longer than the limit of {MAX_RECORD_CHARACTERS:,} bytes"
                raise units.unit.error(cause, "Split it into sentences")
        yield from units.feed(b"")
    except (expat.ExpatError, LookupError, ValueError) as error:
        cause = f"the XML is malformed ({str(error).partition(': line')[0]})"
        line = units.parser.ErrorLineNumber
        raise InputError(path, line, cause, "Mend it or export it again") from None
    if missing := [one.code for one in languages if one.code not in units.codes]:
        found = ", ".join(sorted(units.codes)) or "none"
        cause = f"it has no segment in the language {missing[0]!r} (its languages: {found})"
        raise InputError(path, None, cause, "Check the pair, and that the file is TMX")


def _chunks(path: PathLike) -> Iterator[bytes]:
    if format_suffix(path) != ".zip":
        with open_bytes(path) as stream:
            yield from iter(lambda: stream.read(_CHUNK_BYTES), b"")
        return
    with open_archive(path, "a whole zip archive") as (_, archive):
        names = [name for name in archive.namelist() if format_suffix(name) == ".tmx"]
        names = [name for name in names if not name.startswith("__MACOSX/")]
        if len(names) != 1:
            cause = f"the archive holds {len(names)} TMX files, not one"
            raise InputError(path, None, cause, "Unpack it and name the files to read")
        with archive.open(names[0]) as member:
            yield from iter(lambda: member.read(_CHUNK_BYTES), b"")


class _Units:
    """Collects units from expat, which unlike ElementTree knows each one's line."""

    def __init__(self, path: PathLike, languages: Sequence[Language], encoding: str | None) -> None:
        self.parser = expat.ParserCreate(encoding)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.codes: set[str] = set()
        self._codes = {name: one.code for one in languages for name in one.other_names}
        sides = zip(languages, (Content.TEXT, Content.TRANSLATION), strict=False)
        self._sides = {language.code: content for language, content in sides}
        self._done: list[Sentence] = []
        self.unit = Sentence(path, 1, {})
        self._code = ""
        self._segment: list[str] | None = None
        self._open_codes: list[tuple[dict[str, str], list[str]]] = []
        self.last_end = 0

    def feed(self, chunk: bytes) -> list[Sentence]:
        """The units that this chunk completes. An empty one ends the file."""
        self.parser.Parse(chunk, not chunk)
        done, self._done = self._done, []
        return done

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.lower()
        if tag == "tu":
            fields = {"tuid": attributes["tuid"]} if "tuid" in attributes else {}
            self.unit = Sentence(self.unit.path, self.parser.CurrentLineNumber, {}, fields=fields)
        elif tag == "tuv":
            names = {name.lower(): value for name, value in attributes.items()}
            code = names.get("xml:lang") or names.get("lang", "")
            code = re.split("[-_]", code.strip().lower())[0]
            self._code = self._codes.get(code) or language_code(code) or code
            self.codes.add(self._code)
        elif tag == "seg":
            self._segment = []
        elif tag in _CODES:
            self._open_codes.append((attributes, []))
        elif tag in ("br", "lb"):
            self._text(" ")

    def _text(self, text: str) -> None:
        if self._segment is not None:
            (self._open_codes[-1][1] if self._open_codes else self._segment).append(text)

    def _end(self, tag: str) -> None:
        tag = tag.lower()
        if tag == "tu":
            row = {code: self.unit.parts.get(side, "") for code, side in self._sides.items()}
            self._done.append(self.unit._replace(row={**self.unit.fields, **row}))
            self.last_end = self.parser.CurrentByteIndex
        elif tag == "seg":
            if side := self._sides.get(self._code):
                self.unit.parts.setdefault(side, "".join(self._segment or ()))
            self._segment = None
        elif tag in _CODES:
            attributes, pieces = self._open_codes.pop()
            if tag == "ph":
                self._text(_placeholder("".join(pieces), attributes))


def _placeholder(code: str, attributes: dict[str, str]) -> str:
    """A break is a space, and `%s` or `{name}` stays. What has no such spelling becomes `{1}`."""
    if _BREAK.fullmatch(code) or _BREAK.fullmatch(attributes.get("type", "")):
        return " "
    return code if code and not code.startswith("<") else f" {{{attributes.get('x', '1')}}} "
