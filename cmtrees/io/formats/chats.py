"""Conversations: CHAT transcripts, such as Bangor's, and the messages that a phone exports."""

import re
from collections.abc import Iterable, Iterator

from cmtrees.core.errors import PathLike
from cmtrees.core.sentences import Sentence
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.io.entries import Content, Entries, Notes
from cmtrees.io.files import Line, Record

EXPORTED_MESSAGE = re.compile(
    r"\u200e?\[?(?P<time>[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},? [0-9]{1,2}[:.][0-9:.]{2,5}"
    r"(?:\s?[AaPp]\.?\s?[Mm]\.?)?)(?:\] | - )(?:(?P<sender>[^:]{1,80}): )?(?P<text>.*)"
)
_NOTICE = re.compile(r"<[^<>]*>|\u200e.*|This message was deleted|You deleted this message")

_SWITCH = re.compile(r"(?:@[a-z]+)??@s(?::([a-z&+]+))?(?:\$\S+)?(?![\w:])")
_UTTERANCE_LANGUAGE = re.compile(r"\[- ?([a-z]+)\]")
# pylangacq drops a word's language with its other markup, so it crosses as a letter and a number.
_MARK = "ǂ"
_REPLACED = re.compile(rf"({_MARK}[0-9]+)(\s*\[::? )([^\]]*)")
# Marks of pitch, voice, overlap and address, and the colon that draws out a sound.
_PROSODY = re.compile(r"[↑↓⇗↗→↘⇘∞≈≋≡∙⌈⌉⌊⌋∆∇⁎⁇◉▁▔☺♋∬∮§‡„≠ˈˌ]|(?<![0-9])°|(?<![0-9]):|:(?![0-9])")
_UNINTELLIGIBLE = ("xxx", "yyy", "www", "")


def exported_entries(path: PathLike, lines: Iterable[Line], notes: Notes) -> Entries:
    """An entry for each line that someone typed, with its time and sender."""
    notes.choose(path, "the messages of an exported chat, with their time and sender as fields")
    fields: dict[str, str] = {}
    for number, text in lines:
        if match := EXPORTED_MESSAGE.match(text):
            fields, text = {"time": match["time"], "sender": match["sender"]}, match["text"]
        if not fields.get("sender") or _NOTICE.fullmatch(text.strip()):
            notes.counts["notices and attachments passed over"] += bool(text.strip())
        elif text.strip():
            yield Sentence(path, number, {Content.TEXT: text}, {**fields, "text": text}, fields)


def transcript_entries(path: PathLike, lines: Iterable[Line], notes: Notes) -> Entries:
    """An entry for each utterance, with its speaker and its dependent tiers as fields."""
    languages = [NO_LANGUAGE]
    for number, tiers in _utterances(path, lines):
        name, text = next(iter(tiers.items()))
        if name == "@Languages":
            languages = text.replace(",", " ").split() or languages
        elif name.startswith("*"):
            words, labels = _words(text, languages)
            if not any(map(str.isalnum, "".join(words))):
                notes.counts["utterances without words passed over"] += 1
                continue
            fields = {"speaker": name[1:]} | {n[1:]: t for n, t in tiers.items() if n != name}
            parts = {Content.TEXT: words, Content.LANGUAGES: labels}
            yield Sentence(path, number, parts, {**fields, "text": " ".join(words)}, fields)


def _utterances(path: PathLike, lines: Iterable[Line]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each header or utterance, as its tiers by name. A tier may run over several lines."""
    start, name, record = 0, "", Record(path)
    tiers: dict[str, str] = {}
    for number, line in lines:
        if line.startswith(("@", "*")):
            if tiers:
                yield start, tiers
            start, tiers, record = number, {}, Record(path)
        record.add(number, line)
        if line.startswith(("@", "*", "%")):
            name, _, line = line.partition(":")
        if line.strip():
            tiers[name] = f"{tiers.get(name, '')} {line.strip()}".lstrip()
    if tiers:
        yield start, tiers


def _words(text: str, languages: list[str]) -> tuple[list[str], list[str]]:
    import pylangacq

    main = match[1] if (match := _UTTERANCE_LANGUAGE.search(text)) else languages[0]
    # A bare @s means the transcript's other language.
    labels = [main, next((code for code in languages if code != main), NO_LANGUAGE)]

    def mark(switch: re.Match[str]) -> str:
        labels.append(switch[1] or labels[1])
        return f"{_MARK}{len(labels) - 1}"

    # Editors lose the control characters round a time, and any byte that is not UTF-8 stays out.
    text = re.sub(r"\x15[^\x15]*\x15|\b[0-9]+_[0-9]+\s*$", "", text.replace(_MARK, ""))
    line = f"*ANY:\t{_REPLACED.sub(_inherit, _SWITCH.sub(mark, text))}\n".encode(
        errors="replace"
    ).decode()
    words, found = [], []
    for token in pylangacq.CHAT.from_strs([line], strict=False, parallel=False).words():
        word, _, place = _PROSODY.sub("", token).partition(_MARK)
        if word.startswith("+"):
            word = "..." if word == "+..." else word[-1]
        if word not in _UNINTELLIGIBLE:
            words.append(word)
            label = labels[int(place)] if place.isdecimal() and int(place) < len(labels) else main
            found.append(label if any(map(str.isalpha, word)) else NO_LANGUAGE)
    return words, found


def _inherit(replaced: re.Match[str]) -> str:
    """In `hablo@s [: hablé]`, the words that were meant are in the language of the one said."""
    mark, opening, meant = replaced.groups()
    return mark + opening + " ".join(w if _MARK in w else w + mark for w in meant.split())
