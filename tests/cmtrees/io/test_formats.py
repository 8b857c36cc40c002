"""Subtitles, transcripts, translation memories and the field's other files."""

import json

import pytest

from cmtrees import InputError, read_dependencies, read_pairs
from cmtrees.core.pairs import Bracket, format_brackets
from cmtrees.io.formats.slots import column_spans, parse_brackets, repaired, slot_column

SRT = (
    "7\n00:01:02,500 --> 00:01:04,000\n{\\an8}train late\n<b>chal</b> rahi hai\n\n"
    "8\n00:01:05,000 --> 00:01:06,000\n42\n\n"
)
VTT = (
    "WEBVTT\n\nNOTE by hand\n\nfirst\n01:02.500 --> 01:04.000 align:start\n"
    "train late\n<c.loud>chal</c> rahi hai\n\nNOTE again\n\nsecond\n01:05.000 --> 01:06.000\n42\n"
)


def words(sentences):
    return [" ".join(one.tokens) for one in sentences]


@pytest.mark.parametrize(("text", "name"), [(SRT, "a.srt"), (SRT, "a"), (VTT, "a.vtt"), (VTT, "a")])
def test_a_cue_is_a_sentence_with_its_times(posts, text, name):
    read = posts(text, name)
    assert words(read) == ["train late chal rahi hai", "42"]
    assert read[0].fields == {"start": "00:01:02.500", "end": "00:01:04.000"}


def test_cues_are_a_pair_only_if_they_show_together(write):
    def cues(name, *timed):
        text = (f"1\n00:00:0{at},000 --> 00:00:0{at + 2},000\n{said}\n\n" for at, said in timed)
        return write(name, "".join(text))

    english = cues("en.srt", (0, "Sit down."), (3, "Eat it."))
    pair, skipped = read_pairs(english, cues("es.srt", (1, "Siéntate."), (5, "Ya.")), pair="en-es")
    assert pair.translation == ("Siéntate", ".")
    assert "line 6: its cue at 00:00:03.000 meets one at 00:00:05.000" in skipped.detail


def test_a_faulty_cue_is_named(posts):
    faulty, last = posts(SRT.replace("00:01:04,000", "soon"), "a.srt")
    assert (faulty.fault.line, words([last])) == (2, ["42"])


@pytest.mark.parametrize(
    "tags", ["Other B-City Other", "OTHER B-City OTHER", "other B-city other", "O LOC O"]
)
def test_entity_tags_are_no_languages(posts, tags):
    lines = map("\t".join, zip(["hum", "Pune", "gaye"], tags.split(), strict=True))
    (read,) = posts("\n".join(lines))
    assert (read.labels, read.tags.columns) == ((), (tuple(tags.split()),))
    assert [span[:2] for span in column_spans(tags.split())] == [(1, 2)]
    assert repaired(tags.split()) == tuple(tags.split())


REQUESTS = [
    ("wake me at [time : six thirty]", "despiértame a las [time : seis y media]"),
    ("turn it off", "apágalo"),
]


@pytest.mark.parametrize("files", [1, 2])
def test_slots_with_a_colon_become_spans(write, files):
    tables = [[{"a": a, "b": b} for a, b in REQUESTS]] * files
    paths = [write(f"{n}.jsonl", "\n".join(map(json.dumps, t))) for n, t in enumerate(tables)]
    first, second = read_pairs(*paths, pair="en-es", columns="a,b")
    assert " ".join(first.english) == "wake me at six thirty"
    assert " ".join(first.translation) == "despiértame a las seis y media"
    assert slot_column(first.tags.spans, 5) == ("O", "O", "O", "B-time", "I-time")
    assert (second.english, second.tags.spans) == (("turn", "it", "off"), ())
    written = format_brackets(first.english, first.tags.spans)
    assert parse_brackets(written, str.split) == (first.english, (Bracket(3, 5, "time"),))


@pytest.mark.parametrize("name", ["a.conllup", "piped"])
def test_conllu_plus_is_read_by_its_columns(write, name):
    sentence = "chai\t2\tobj\tNOUN\t1:LVC\nbanao\t0\troot\tVERB\t*\n\n"
    text = "# global.columns = FORM HEAD DEPREL UPOS PARSEME:MWE\n" + sentence * 2
    first, second = read_dependencies(write(name, text))
    assert (first.words, first.comments) == (second.words, ())
    assert [(w.form, w.upos, w.head, w.misc) for w in first.words] == [
        ("chai", "NOUN", 2, "PARSEME:MWE=1:LVC"),
        ("banao", "VERB", 0, "_"),
    ]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("she dijo@s:spa [: dice] so .", "she/en dice/es so/en ./None"),
        ("go pal@s [: para el] park .", "go/en para/es el/es park/en ./None"),
        ("at 9:15 we le:ft .", "at/en 9:15/None we/en left/en ./None"),
        ("Ana ‡ ↑come he↓re „ vale@s ?", "Ana/en come/en here/en vale/es ?/None"),
    ],
)
def test_chat_keeps_words_and_languages_and_drops_its_marks(posts, said, expected):
    (read,) = posts(f"@Languages:\teng, spa\n*EVA:\t{said}\n", "a.cha", pair="en-es")
    tagged = zip(read.tokens, read.languages, strict=True)
    assert " ".join(f"{word}/{code}" for word, code in tagged) == expected


@pytest.mark.parametrize(
    ("code", "kept"),
    [("<ph>%s</ph>", "%s"), ('<ph x="2"/>', "{2}"), ("<ph>&lt;img/></ph>", "{1}")],
)
def test_a_placeholder_keeps_its_place_in_tmx(pairs, code, kept):
    sides = f'<tuv lang="en"><seg>Open {code} now</seg></tuv><tuv lang="es"><seg>Abre</seg></tuv>'
    (read,) = pairs(f"<tmx><tu>{sides}</tu></tmx>", "a.tmx", tokenized=True)
    assert read.english == ("Open", kept, "now")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", ""),
        ("a.sdlxliff", ""),
        ("piped", '#: main.c:3\nmsgid "Open"\nmsgstr "Abrir"\n'),
        ("a.xml", '<?xml version="1.0"?>\n<xliff version="1.2"></xliff>'),
    ],
)
def test_a_catalogue_of_messages_is_named_as_the_cause(pairs, posts, name, text):
    for read in (pairs, posts):
        with pytest.raises(InputError, match="gettext or XLIFF"):
            read(text, name)
