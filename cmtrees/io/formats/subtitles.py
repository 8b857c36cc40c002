"""Subtitles: SubRip (SRT) and WebVTT."""

import re
from collections.abc import Iterable, Iterator

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.io.entries import Content, Entries
from cmtrees.io.files import Line, Record

CUE_TIMES = re.compile(r"\s*[0-9:.,]+\s*-->")
_POSITION = re.compile(r"\{\\[^{}]*\}")


def subtitle_entries(path: PathLike, lines: Iterable[Line], kind: str) -> Entries:
    """An entry for each cue of an `srt` or `vtt` file, with its times and speaker as fields."""
    import webvtt

    # The library passes over a malformed cue in silence, so it is given one at a time.
    opening = ["1"] if kind == "srt" else ["WEBVTT", ""]
    for number, cue in _cues(path, lines):
        if not any(map(str.strip, cue[1:])):
            yield None
            continue
        try:
            caption = webvtt.from_buffer([*opening, *cue], format=kind)[0]
        except (IndexError, webvtt.errors.MalformedCaptionError):
            cure = "Write its times as the other cues have them, with its text just below"
            fault = InputError(path, number, "the cue is faulty", cure)
            yield Sentence(path, number, {}, fault=fault)
            continue
        text = " ".join(_POSITION.sub("", caption.text).split())
        fields = {"start": caption.start, "end": caption.end}
        fields |= {"speaker": caption.voice} if caption.voice else {}
        parts = {Content.TEXT: text, Content.TIMES: (caption.start, caption.end)}
        yield Sentence(path, number, parts, {**fields, "text": text}, fields)


def _cues(path: PathLike, lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
    """Each line of times with the lines below it, but for the number of the next cue."""
    cue = Record(path)
    for number, line in lines:
        if is_start := CUE_TIMES.match(line):
            if texts := cue.texts():
                yield cue[0][0], texts[:-1] if texts[-1].strip().isdecimal() else texts
            cue = Record(path)
        if is_start or cue:
            cue.add(number, line)
    if cue:
        yield cue[0][0], cue.texts()
