import gzip
import io
import os
import random
import sys
import zipfile

import pytest

from cmtrees import read_pairs
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped

HINDI, SPANISH = "en-hi", "en-es"
EN, HI = "Yes, I left\nWe ate rice\n", "हाँ, मैं गया\nहमने खाया\n"
PAIRS = [
    SentencePair(("Yes", ",", "I", "left"), ("हाँ", ",", "मैं", "गया"), line=1),
    SentencePair(("We", "ate", "rice"), ("हमने", "खाया"), line=2),
]
TSV = "Yes, I left\tहाँ, मैं गया\nWe ate rice\tहमने खाया\n"
CSV = '"Yes, I left","हाँ, मैं गया"\nWe ate rice,हमने खाया\n'
TMX = """<?xml version="1.0"?><tmx><body>
<tu><tuv xml:lang="EN-us"><seg>Yes, <bpt>&lt;b></bpt><hi>I</hi> left</seg></tuv>
<tuv xml:lang="fr"><seg>Oui</seg></tuv><tuv xml:lang="hi"><seg>हाँ, मैं गया</seg></tuv></tu>
<tu><tuv lang="hi_IN"><seg>हमने
खाया</seg></tuv><tuv lang="en"><note>x</note><seg>We ate rice</seg></tuv></tu></body></tmx>"""
FIRST_TREE = "(ROOT (S (UH Yes) (, ,) (NP (PRP I)) (VP (VBD left))))"
SECOND_TREE = "(ROOT (S (NP (PRP We)) (VP (VBD ate) (NP (NN rice)))))"
TREES = f"{FIRST_TREE}\n{SECOND_TREE}\n"


def conllu(*sentences, head=lambda i: i - 1):
    return "".join(
        "".join(f"{i}\t{w}\t_\tX\t_\t_\t{head(i)}\tdep\t_\t_\n" for i, w in enumerate(words, 1))
        + "\n"
        for words in sentences
    )


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("inner.tmx"), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


@pytest.fixture
def read(write):
    def read_files(*contents, names=("en.txt", "hi.txt"), links=None, language=HINDI, **options):
        paths = [write(name, content) for name, content in zip(names, contents, strict=False)]
        links = None if links is None else write("links", links)
        return list(read_pairs(*paths, pair=language, alignments=links, **options))

    return read_files


@pytest.fixture
def pipe():
    if not os.path.isdir("/dev/fd"):  # noqa: PTH112
        pytest.skip("this system has no /dev/fd")
    opened = []

    def make(text):
        reading, writing = os.pipe()
        os.write(writing, text.encode())
        os.close(writing)
        opened.append(reading)
        return f"/dev/fd/{reading}"

    yield make
    for descriptor in opened:
        os.close(descriptor)


ONE_FILE = {
    "plain.tsv": TSV,
    "windows.txt": "\ufeff\r\n" + TSV.replace("\n", "\r\n\t\r\n"),
    "header.tsv": "My corpus\n\nEnglish\tHindi\n" + TSV,
    "joined.tsv": "en\thi\n" + TSV.replace("\n", "\nen\thi\n", 1),
    "named.tsv": "ID\thindi_sentence\tEnglish text\n"
    "7\tहाँ, मैं गया\tYes, I left\n8\tहमने खाया\tWe ate rice",
    "numbered.tsv": "1\tYes, I left\t51\tहाँ, मैं गया\n2\tWe ate rice\t52\tहमने खाया\n",
    "credited.tsv": TSV.replace("\n", "\tby a friend\n"),
    "quoted.tsv": '"Yes, I left"\t"हाँ, मैं गया"\n"We ate rice"\t"हमने खाया"\n',
    "plain.csv": CSV,
    "unnamed": CSV,
    "header.CSV": "source,target\n" + CSV + ",\n",
    "broken-line.csv": CSV.replace("I left", "I\nleft"),
    "semicolons.csv": "sep=;\n" + TSV.replace("\t", ";"),
    "bars.txt": TSV.replace("\t", " ||| "),
    "tight-bars.txt": TSV.replace("\t", "|||").replace(" I", "\tI"),
    "separators.tsv": TSV.replace(" I ", "\u2028I\u00a0").replace(" ate ", "\x85ate\x0c"),
    "plain.tsv.gz": gzip.compress(TSV.encode(), mtime=0),
    "plain.tmx": TMX,
    "unicode.txt": TSV.encode("utf-16"),
    "wide.xml": TMX.replace('"1.0"', '"1.0" encoding="UTF-16"').encode("utf-16"),
    "wide.tmx": TMX.encode("utf-16"),
    "memory.xml": TMX,
    "plain.tmx.gz": gzip.compress(TMX.encode(), mtime=0),
    "plain.tmx.zip": zipped(TMX),
}


@pytest.mark.parametrize("name", ONE_FILE)
def test_every_form_of_one_file_gives_the_same_pairs(read, name):
    assert read(ONE_FILE[name], names=[name]) == PAIRS


@pytest.mark.parametrize("english", [EN, "\ufeff\n" + EN, EN + "\n\n", EN.rstrip()])
def test_two_files(read, english):
    assert read(english, HI) == PAIRS


@pytest.mark.parametrize("text", [TSV, CSV, TMX])
def test_standard_input(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert list(read_pairs("-", pair=HINDI)) == PAIRS


def test_pipes_are_read_once_and_told_by_their_content(pipe):
    pairs = list(read_pairs(pipe(TREES), pipe(HI), pair=HINDI, alignments=pipe("0-0\n1-1\n")))
    assert [(str(p.tree), p.links) for p in pairs] == [
        (FIRST_TREE, ((0, 0),)),
        (SECOND_TREE, ((1, 1),)),
    ]
    with pytest.raises(InputError, match="unequal length: it ends before pair 3"):
        list(read_pairs(pipe(EN + "More\n"), pipe(HI), pair=HINDI))


@pytest.mark.parametrize(
    "trees",
    [
        TREES,
        TREES.replace("\n", "\n\n"),
        TREES.replace("(ROOT ", "( ").replace(" (VP", "\n\n  (NP-SBJ-1 (-NONE- *))\n  (VP-TMP"),
    ],
)
def test_trees(read, trees):
    pairs = read(trees, HI, names=["en.mrg", "hi.txt"])
    assert [str(pair.tree) for pair in pairs] == [FIRST_TREE, SECOND_TREE]
    assert [pair.english for pair in pairs] == [pair.english for pair in PAIRS]


def test_conllu_gives_words_and_english_dependencies(read):
    sides = conllu(*(p.english for p in PAIRS)), conllu(*(p.translation for p in PAIRS))
    pairs = read(*sides, names=["en.conllu", "hi.conllu"])
    assert [pair.translation for pair in pairs] == [pair.translation for pair in PAIRS]
    assert pairs[1].dependencies.heads() == (0, 1, 2)
    assert pairs[1].translation_dependencies.forms() == PAIRS[1].translation
    tagged = conllu(*(p.english for p in PAIRS), head=lambda i: "_")
    assert [pair.dependencies.words[0].upos for pair in read(tagged, HI)] == ["X", "X"]
    assert read(tagged.replace("\tX\t", "\t_\t"), HI) == PAIRS


def test_links_imply_given_tokens_and_may_be_possible_or_absent(read):
    first, second = read(EN, HI, links="2p2 0-0 1?1 0-0\n\n")
    assert (first.english, first.links) == (("Yes,", "I", "left"), ((0, 0), (1, 1), (2, 2)))
    assert second.links == ()


def test_columns_of_links_and_trees(read):
    text = f"We ate rice\tहमने खाया\t{SECOND_TREE}\t1-1\nWe ate it\tहमने खाया\t{SECOND_TREE}\n"
    good, bad = read(text)
    assert (str(good.tree), good.links) == (SECOND_TREE, ((1, 1),))
    assert "line 2: the tokens differ from the tree's words: word 3 is 'it'" in bad.detail
    assert str(read(f"{SECOND_TREE}\tहमने खाया")[0].tree) == SECOND_TREE


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
def test_a_stray_quote_swallows_nothing(read, name):
    text = '"Go\tजाओ\n"Stay"\t"रुको"\nEat\tखाओ\n'.replace("\t", "\t" if "tsv" in name else ",")
    first, second, third = read(text, names=[name])
    assert (first.english, third.english, third.line) == (('"', "Go"), ("Eat",), 3)
    assert second.english == (('"', "Stay", '"') if "tsv" in name else ("Stay",))


def test_a_danda_typed_as_a_bar_may_touch_the_separator(read):
    assert read("Go ||| जाओ||||0-0")[0].translation == ("जाओ|",)


@pytest.mark.parametrize(
    ("middle", "links", "reason", "message"),
    [
        (b"", "0-0", "empty side", "en.txt, line 2: the English side is empty"),
        (b"caf\xe9", "0-0", "not UTF-8", "en.txt, line 2: the text is not UTF-8"),
        (b"1 " * (MAX_SENTENCE_WORDS + 1), "0-0", "too long", "past the limit of 2,000"),
        (b"Go", "0-9", "link out of range", "links, line 2: the link 0-9 is out of range"),
        (b"Go", "1-1", "link out of range", "the links look 1-based"),
        (b"Go", "0:0", "malformed links", "links, line 2: '0:0' is not a link"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_pair_is_skipped_in_its_place(read, middle, links, reason, message):
    english = "I léft\n".encode() + middle + b"\nWe ate rice\n"
    _, bad, last = read(english, "मैं गया\nजाओ\nहमने खाया\n", links=f"0-0\n{links}\n0-0 2-1\n")
    assert (bad.line, bad.reason, bad.faulty) == (2, reason, True)
    assert message in bad.detail
    assert (last.line, last.translation, last.links) == (3, ("हमने", "खाया"), ((0, 0), (2, 1)))


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        ([f"{FIRST_TREE}\n(ROOT (S (VB Go)\n{SECOND_TREE}\n"], "malformed tree"),
        ([f"{FIRST_TREE}\n(ROOT (S (VB Go))))\n{SECOND_TREE}\n"], "malformed tree"),
        ([f"{FIRST_TREE}\n\n{SECOND_TREE}\n"], "empty side"),
        ([conllu("a"), conllu("b", head=lambda i: i), conllu(PAIRS[1].english)], "malformed tree"),
        ([conllu("a"), "1\tb\t_\n\n", conllu(PAIRS[1].english)], "malformed CoNLL-U"),
    ],
)
def test_a_faulty_analysis_is_skipped_in_its_place(read, contents, reason):
    _, bad, last = read("".join(contents), HI.replace("\n", "\nजाओ\n", 1))
    assert (bad.line, bad.reason, last.english) == (2, reason, PAIRS[1].english)


def test_a_tab_inside_a_tsv_sentence_is_reported(read):
    first, *rest = read("Go\thome\tघर जाओ\n" + TSV)
    assert "line 1: the row has 3 columns, not 2" in first.detail
    assert [pair.english for pair in rest] == [pair.english for pair in PAIRS]


def test_a_line_that_is_blank_in_both_files_keeps_its_place(read):
    results = read(EN.replace("\n", "\n\n"), HI.replace("\n", "\n\n"))
    assert (results[1], results[2].line, len(results)) == (Skipped(2, "blank line"), 3, 3)


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        ([EN * 300 + "More\n", HI * 300], {}, "unequal length: it has 601 lines, but .* 600"),
        ([EN.replace("\n", "\n\n", 1), HI], {}, "Remove the blank lines"),
        ([EN, HI], {"links": "0-0\n"}, "links has 1 line"),
        ([HI, EN], {}, "wrong order"),
        ([HI, TREES], {}, "wrong order"),
        (
            ["el gato de la casa\n" * 2, "the cat of the house\n" * 2],
            {"language": SPANISH},
            "wrong order",
        ),
        (["the cat of the house\n" * 2, "el gato de la casa\n" * 2], {}, "Use the pair en-es"),
        ([EN, HI], {"links": "1-1 3-3\n1-1 2-2\n"}, "links, line 1: the links look 1-based"),
        ([EN, HI], {"links": "0-0\n0-0 1-2\n"}, "links, line 2: the links look swapped"),
        ([EN * 3, HI * 3], {"links": "0-0 8-8\n" * 6}, "do not fit the words"),
        ([TSV, "0-0 1-1\n0-0\n"], {}, "Give it with --alignments"),
        ([EN], {}, "one side only"),
        ([""], {}, "empty"),
        ([TSV.encode("utf-16-le")], {}, "not UTF-8"),
        (
            [TMX],
            {"language": SPANISH},
            r"no segment in the language 'es' \(its languages: en, fr, hi",
        ),
        ([TMX[:-20]], {}, "line 5: the XML is malformed"),
        ([zipped(TMX)[:-30]], {"names": ["a.zip"]}, "not a whole zip"),
        (["Yes, I left,मैं गया\n"], {"names": ["a.csv"]}, "not clear which columns"),
    ],
)
def test_a_fault_of_the_whole_input_is_raised_by_the_call(write, contents, options, message):
    names = options.get("names", ["a", "b"])
    paths = [write(name, content) for name, content in zip(names, contents, strict=False)]
    links = write("links", options["links"]) if "links" in options else None
    with pytest.raises(InputError, match=message):
        read_pairs(*paths, pair=options.get("language", HINDI), alignments=links)


def test_english_alone(write):
    first, blank, last = read_pairs(
        write("en.txt", "Don't go\n\nStay\n"), pair=HINDI, english_only=True
    )
    assert (first, blank.line) == (SentencePair(("Do", "n't", "go"), (), line=1), 2)
    assert (last.english, last.line) == (("Stay",), 3)


def damage(rng, content):
    data = bytearray(content if isinstance(content, bytes) else content.encode())
    pieces = [*'\t\n\r",;()<>&-0 \x00\ufeff', "|||", "99", "\n\n"]
    for _ in range(rng.randint(0, 4)):
        start = rng.randrange(len(data) + 1)
        new = (
            rng.choice(pieces).encode() if rng.random() < 0.7 else rng.randbytes(rng.randint(0, 2))
        )
        data[start : start + rng.choice([0, 0, 1, 30])] = new
    return bytes(data)


@pytest.mark.filterwarnings("ignore:the (first|second) side")
def test_damaged_files_never_crash_or_give_an_unsound_pair(read):
    rng = random.Random(0)
    inputs = [{name: content} for name, content in ONE_FILE.items()]
    inputs += [{"a": f"We ate rice\tहमने खाया\t{SECOND_TREE}\t1-1\n" * 2}]
    inputs += [{"a": side, "b": HI} for side in (EN, TREES, conllu("abc", "de"))] * 3
    pairs = 0
    for files in rng.choices(inputs, k=int(os.environ.get("CMTREES_FUZZ_RUNS", 1000))):
        links = damage(rng, "0-0 1-1\n0-0\n") if rng.random() < 0.3 else None
        try:
            results = read(*(damage(rng, c) for c in files.values()), names=files, links=links)
        except CmtreesError:
            continue
        assert [result.line for result in results] == list(range(1, len(results) + 1))
        for pair in (result for result in results if isinstance(result, SentencePair)):
            pairs += 1
            assert pair.english and pair.translation
            assert pair.tree is None or pair.tree.words() == pair.english
            assert all(
                i < len(pair.english) and j < len(pair.translation) for i, j in pair.links or ()
            )
    assert pairs > 300


def test_public_corpora_are_read_whole(shared_data):
    pairs = list(read_pairs(shared_data / "parallel/tico19/all.en-es-LA.tmx.zip", pair=SPANISH))
    assert sum(isinstance(pair, SentencePair) for pair in pairs) == 3071
