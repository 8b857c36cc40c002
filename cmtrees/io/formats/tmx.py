"""Translation memories (TMX): plain, compressed or zipped."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from xml.parsers import expat

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.word_languages import language_code
from cmtrees.io.entries import Content, Entries, Entry
from cmtrees.io.files import Line, format_suffix, open_bytes
from cmtrees.languages.language import Language

# These hold the formatting codes of the document that a segment came from, not its words.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})
_BREAKS = frozenset({"ph", "br", "lb"})
_CHUNK_BYTES = 1 << 16


def read_tmx(
    path: PathLike, languages: Sequence[Language], lines: Iterable[Line] | None = None
) -> Entries:
    """An entry for each translation unit. Sides go by their language codes, in any order."""
    chunks = _zipped_chunks(path) if format_suffix(path) == ".zip" else _chunks(path)
    if lines is not None:
        chunks = (f"{line}\n".encode(errors="surrogateescape") for _, line in lines)
    return _entries(path, chunks, languages)


def _chunks(path: PathLike) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        yield from iter(lambda: stream.read(_CHUNK_BYTES), b"")


def _zipped_chunks(path: PathLike) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        try:
            archive = zipfile.ZipFile(stream)
            names = [name for name in archive.namelist() if format_suffix(name) == ".tmx"]
            names = [name for name in names if not name.startswith("__MACOSX/")]
            if len(names) != 1:
                cause = f"the archive holds {len(names)} TMX files, not one"
                raise InputError(path, None, cause, "Unpack it and name the files to read")
            with archive.open(names[0]) as member:
                yield from iter(lambda: member.read(_CHUNK_BYTES), b"")
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            cause = f"cannot unpack it ({error})"
            raise InputError(path, None, cause, "Fetch it again, or unpack it first") from None


def _entries(path: PathLike, chunks: Iterable[bytes], languages: Sequence[Language]) -> Entries:
    units = _Units(path, languages)
    try:
        for chunk in chunks:
            units.parser.Parse(chunk)
            yield from units.take()
        units.parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        cause = f"the XML is malformed ({str(error).partition(': line')[0]})"
        line = units.parser.ErrorLineNumber
        raise InputError(path, line, cause, "Mend it or export it again") from None
    yield from units.take()
    for code in (language.code for language in languages):
        if code not in units.codes:
            found = ", ".join(sorted(units.codes)) or "none"
            cause = f"it has no segment in the language {code!r} (its languages: {found})"
            raise InputError(path, None, cause, "Check the pair, and that the file is TMX")


class _Units:
    """Collects units from expat, which unlike ElementTree knows each one's line."""

    def __init__(self, path: PathLike, languages: Sequence[Language]) -> None:
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.codes: set[str] = set()
        self._path = path
        self._codes = {name: one.code for one in languages for name in one.other_names}
        sides = zip(languages, (Content.TEXT, Content.TRANSLATION), strict=False)
        self._sides = {language.code: content for language, content in sides}
        self._done: list[Entry] = []
        self._unit = Entry(path, 1, {})
        self._code = ""
        self._segment: list[str] | None = None
        self._open_codes = 0

    def take(self) -> list[Entry]:
        done, self._done = self._done, []
        return done

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.lower()
        if tag == "tu":
            fields = {"tuid": attributes["tuid"]} if "tuid" in attributes else {}
            self._unit = Entry(self._path, self.parser.CurrentLineNumber, {}, fields=fields)
        elif tag == "tuv":
            names = {name.lower(): value for name, value in attributes.items()}
            code = names.get("xml:lang") or names.get("lang", "")
            code = re.split("[-_]", code.strip().lower())[0]
            self._code = self._codes.get(code) or language_code(code) or code
            self.codes.add(self._code)
        elif tag == "seg":
            self._segment = []
        elif tag in _CODES:
            self._open_codes += 1
        # An isolated code stands for a break, a tab or a picture. Only paired ones may part a word.
        if self._segment is not None and tag in _BREAKS:
            self._segment.append(" ")

    def _text(self, text: str) -> None:
        if self._segment is not None and not self._open_codes:
            self._segment.append(text)

    def _end(self, tag: str) -> None:
        tag = tag.lower()
        if tag == "tu":
            row = {code: self._unit.parts.get(side, "") for code, side in self._sides.items()}
            self._done.append(self._unit._replace(row={**self._unit.fields, **row}))
        elif tag == "seg":
            if side := self._sides.get(self._code):
                self._unit.parts.setdefault(side, "".join(self._segment or ()))
            self._segment = None
        elif tag in _CODES:
            self._open_codes -= 1
