"""Translation memories (TMX): plain, gzipped or zipped."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from cmtrees.core.errors import InputError
from cmtrees.core.formats.entries import ENGLISH, TRANSLATION, Entries, Entry
from cmtrees.core.formats.files import PathLike, format_suffix, open_bytes
from cmtrees.core.language import Language

TMX_SUFFIXES = frozenset({".tmx", ".zip"})

# These hold the formatting codes of the document that a segment came from, not its words.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})
_CHUNK_BYTES = 1 << 16


def read_tmx(path: PathLike, language: Language) -> Entries:
    chunks = _zipped_chunks(path) if format_suffix(path) == ".zip" else _chunks(path)
    return tmx_entries(path, chunks, language)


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


def tmx_entries(path: PathLike, chunks: Iterable[bytes], language: Language) -> Entries:
    """An entry for each translation unit. Sides go by their language codes, in any order."""
    units = _Units(path, language)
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
    for code in ("en", language.code):
        if code not in units.codes:
            found = ", ".join(sorted(units.codes)) or "none"
            cause = f"it has no segment in the language {code!r} (its languages: {found})"
            raise InputError(path, None, cause, "Check the pair, and that the file is TMX")


class _Units:
    """Collects units from expat, which unlike ElementTree knows each one's line."""

    def __init__(self, path: PathLike, language: Language) -> None:
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.codes: set[str] = set()
        self._path = path
        self._roles = {"en": ENGLISH, language.code: TRANSLATION}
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
            self._unit = Entry(self._path, self.parser.CurrentLineNumber, {})
        elif tag == "tuv":
            names = {name.lower(): value for name, value in attributes.items()}
            code = names.get("xml:lang") or names.get("lang", "")
            self._code = re.split("[-_]", code.strip().lower())[0]
            self.codes.add(self._code)
        elif tag == "seg":
            self._segment = []
        elif tag in _CODES:
            self._open_codes += 1

    def _text(self, text: str) -> None:
        if self._segment is not None and not self._open_codes:
            self._segment.append(text)

    def _end(self, tag: str) -> None:
        tag = tag.lower()
        if tag == "tu":
            self._done.append(self._unit)
        elif tag == "seg":
            if role := self._roles.get(self._code):
                self._unit.fields.setdefault(role, "".join(self._segment or ()))
            self._segment = None
        elif tag in _CODES:
            self._open_codes -= 1
