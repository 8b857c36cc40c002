import bz2
import json
import lzma
import random
import tracemalloc
from collections import deque
from contextlib import suppress

import pytest

from cmtrees import CmtreesError, InputError, parse_tree, read_pairs, read_trees
from cmtrees.core.pairs import Bracket, format_brackets
from cmtrees.io.formats.slots import parse_brackets
from cmtrees.io.mixed_text import read_mixed
from cmtrees.pipeline.reading import make_reading
from cmtrees.pipeline.sentences import TextInput

ROWS = [
    ("We need a bigger table.", "Hace falta una mesa mayor."),
    ("It rains.", "Hoy llueve."),
    ("He is my uncle.", "Es mi tío."),
]
PAIRS = [tuple(side.replace(".", " .") for side in row) for row in ROWS]
ESCAPES = "Moses, Penn or HTML escapes undone"


def table(template, header=""):
    return header + "".join(template.format(*row, n=n) + "\n" for n, row in enumerate(ROWS))


def sides(pairs):
    return [(" ".join(one.english), " ".join(one.translation)) for one in pairs]


def words(sentences):
    return [" ".join(one.tokens) for one in sentences]


TABLES = {
    "codes.tsv": (table("en\tes\t{}\t{}"), {"1": "en", "2": "es"}),
    "counts.csv": (
        table("7,8,{},{}", "en_words,es_words,en,es\n"),
        {"en_words": "7", "es_words": "8"},
    ),
    "frame.csv": (table("{n},{},{}", ",0,1\n"), {"": "0"}),
    "unknown-names.csv": (table("{n},{},{}", "row,left,right\n"), {"row": "0"}),
    "origin.csv": (table("web,{1},{0}", "source,Español,English\n"), {"source": "web"}),
    "titled.csv": (table("{},{}", "My pairs, second draft\n\nen,es\n"), {}),
    "nested.jsonl": (
        table('{{"id": {n}, "translation": {{"es": "{1}", "en": "{0}"}}}}'),
        {"id": 0},
    ),
    "flat": (table('{{"src": "{}", "tgt": "{}", "meta": {{"a": [1]}}}}'), {"meta": {"a": [1]}}),
    "list.json": (json.dumps([{"en": a, "es": b} for a, b in ROWS], indent=1), {}),
    "a.tsv.xz": (lzma.compress(table("{}\t{}").encode()), {}),
    "a.csv.bz2": (bz2.compress(table("{},{}").encode()), {}),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_pair_is_found_and_other_columns_are_fields(pairs, name):
    read = pairs(TABLES[name][0], name)
    assert (sides(read), read[0].fields) == (PAIRS, TABLES[name][1])


@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_row_that_mentions_the_languages_is_a_pair(pairs, place):
    lines = table("{}\t{}").splitlines()
    lines.insert(place, "Speak English\tEs español")
    assert sides(pairs("\n".join(lines)))[place] == ("Speak English", "Es español")


def test_the_header_of_a_joined_file_is_counted_and_its_order_followed(pairs, notes):
    assert sides(pairs(table("{}\t{}") + table("{}\t{}", "english\tspanish\n"))) == PAIRS * 2
    assert sides(pairs(table("{}\t{}", "en\tes\n") + table("{1}\t{0}", "es\ten\n"))) == PAIRS * 2
    assert notes.counts["repeated headers passed over"] == 2


def test_a_quoted_cell_of_tsv_may_have_several_lines(pairs):
    first, *rest = pairs('"Sit down.\nEat."\t"Siéntate.\nCome."\n' + table("{}\t{}"))
    assert (first.row["1"], first.english[-2:]) == ("Sit down.\nEat.", ("Eat", "."))
    assert sides(rest) == PAIRS


def test_doubt_lists_the_columns_and_columns_settles_it(pairs, notes):
    text = table("{n},{0},Any remark.,{1}", "id,first,note,second\n")
    with pytest.raises(InputError, match=r"--columns NAME,NAME.*1 'id', 2 'first', 3 'note'"):
        pairs(text, "a.csv")
    for columns in ("FIRST,second", "2,4", [2, "second"]):
        assert sides(pairs(text, "a.csv", columns=columns)) == PAIRS
    assert "English from column 'first', Spanish from column 'second'" in notes.choices[-1]
    with pytest.raises(InputError, match="no column 'third'"):
        pairs(text, "a.csv", columns="first,third")


def test_a_label_is_no_translation(pairs):
    text = table("a{n},{},very good", "id,text,label\n")
    with pytest.raises(InputError, match="--translate"):
        pairs(text, "a.csv")
    first = pairs(text, "a.csv", english_only=True)[0]
    assert (sides([first])[0][0], first.fields) == (PAIRS[0][0], {"id": "a0", "label": "very good"})


def test_two_tables_give_a_side_each(write):
    english = write("a.csv", table("{n},{0},x{n}", "id,text,label\n"))
    spanish = write("b.jsonl", table('{{"text": "{1}"}}'))
    read = list(read_pairs(english, spanish, pair="en-es"))
    assert sides(read) == PAIRS
    assert read[1].row == {"id": "1", "text": ROWS[1][0], "label": "x1", "text.1": ROWS[1][1]}


@pytest.mark.parametrize("tokenized", [False, True])
def test_escapes_are_undone_and_counted(pairs, notes, tokenized):
    english = "Ann &apos;s cat -LRB- a &quot; he &quot; -RRB- isn &apos;t well @-@ fed &amp;amp; it"
    (read,) = pairs(f"{english}\tEl gato &#91; no &#93; &foo;\n", tokenized=tokenized)
    assert " ".join(read.english) == "Ann 's cat ( a \" he \" ) is n't well - fed & it"
    assert "".join(read.translation) == "Elgato[no]&foo;"
    assert notes.counts[ESCAPES] == 10


def test_tmx_takes_three_letter_codes_and_parts_words_at_a_break(pairs):
    (read,) = pairs(
        '<tmx><body><tu tuid="4"><tuv xml:lang="spa"><seg>una<br/>mesa</seg></tuv>'
        '<tuv xml:lang="eng"><seg>a<ph type="lb">&lt;br></ph>t<bpt>b</bpt>able</seg></tuv>'
        "</tu></body></tmx>",
        "a.tmx",
    )
    assert (sides([read]), read.fields) == ([("a table", "una mesa")], {"tuid": "4"})


SLOTS = "[IN:CALL Call [SL:WHO [IN:FIND my aunt's ] nurse ] now ]"
SPANS = (Bracket(0, 6, "IN:CALL"), Bracket(1, 5, "SL:WHO"), Bracket(1, 4, "IN:FIND"))
REQUESTS = f"en_query\tcs_query\ten_parse\nCall my aunt's nurse now\tnurse ko call karo\t{SLOTS}\n"


@pytest.mark.parametrize("text", [SLOTS, REQUESTS, f"id\tparse\n1\t{SLOTS}\n2\t{SLOTS}"])
def test_brackets_become_spans(pairs, text):
    read = pairs(text, "a.txt", english_only=True)[0]
    assert (read.english, read.tags.spans) == (("Call", "my", "aunt", "'s", "nurse", "now"), SPANS)


def test_brackets_are_written_as_they_were_read():
    for text in (SLOTS, "[IN:A [SL:B ] a [SL:C b ] [SL:C c ] ]", "a [SL:B b ] c"):
        assert format_brackets(*parse_brackets(text, str.split)) == text


def test_a_second_column_that_is_mixed_is_for_parse(pairs, posts):
    with pytest.raises(InputError, match=r"already mixed.*cmtrees parse"):
        pairs(REQUESTS, pair="en-hi")
    assert words(posts(REQUESTS, "a.tsv")) == ["nurse ko call karo"]


TAGGED = {
    "numbered.conll": "# text = Wake Ann\n# intent = alarm\n"
    "1\tWake\talarm\tO\n2\tAnn\talarm\tB-who\n",
    "spaces.txt": "-DOCSTART- O\n\n# intent = alarm\nWake O\nAnn B-who\n",
    "lists.jsonl": '{"intent": "alarm", "tokens": ["Wake", "Ann"], "ner_tags": ["O", "B-who"]}',
    "cells.tsv": "utterance\tslots\tintent\nWake Ann\tO B-who\talarm\n",
}


@pytest.mark.parametrize("name", TAGGED)
def test_bio_tags_are_read(pairs, name):
    (read,) = pairs(TAGGED[name], name, english_only=True)
    assert (read.english, read.tags.columns) == (("Wake", "Ann"), (("O", "B-who"),))
    assert read.fields == {"intent": "alarm"}


def test_a_comment_is_told_from_the_word_that_is_a_hash(pairs):
    text = "# genre = R&B + soul\nPlay VB O\n# SYM B-rank\n1 CD I-rank\nnow RB O\n"
    (read,) = pairs(text, "a.conll", english_only=True)
    assert (read.english, read.fields) == (("Play", "#", "1", "now"), {"genre": "R&B + soul"})


WORDS = ["pásame el remote .", "the tele is off"]
LANGUAGES = [("es", "es", "en", None), ("en", "es", "en", "en")]


def word_lines(template, english, spanish, none, start=""):
    labels = {"en": english, "es": spanish, None: none}
    return "".join(
        start.format(n=n)
        + "".join(template.format(w, labels[c], n=n) for w, c in zip(s.split(), codes, strict=True))
        + "\n"
        for n, (s, codes) in enumerate(zip(WORDS, LANGUAGES, strict=True), 1)
    )


CORPORA = {
    "lince": (
        word_lines("{}\t{}\n", "lang1", "lang2", "other", "# sent_enum = {n}\n"),
        "sent_enum",
    ),
    "reversed": (word_lines("{}\t{}\n", "lang2", "lang1", "ne"), None),
    "spaces": (word_lines("{}\t{}\n", "en", "es", "univ").replace("el\t", "el   "), None),
    "sentimix": (
        word_lines("{}\t{}\n", "Eng", "Spa", "EMT", "meta\t{n}\tneutral\n"),
        "id sentiment",
    ),
    "unlabelled word": (word_lines("{}\t{}\n", "Eng", "Spa", ""), None),
    "icon": (word_lines("{}\t{}\tG_N\n", "en", "es", "univ").replace("G_N", "G_V", 1), None),
    "word table": (
        "utterance_id\tsurface\tspeaker\tlangid\n"
        + word_lines("{n}\t{}\tEVA\t{}\n", "eng", "spa", "999").replace("\n\n", "\n")
        + "(8 rows)\n",
        "utterance_id speaker",
    ),
    "chat": (
        "@Begin\n@Languages:\teng, spa\n*EVA:\t[- spa] &eh <pásame la> [//] pásame el\n"
        "\tremote@s:eng . \x1510_90\x15\n%com:\tloud\n*TOM:\txxx .\n"
        "*TOM:\tthe (.) tele@s is o:ff\n@End\n",
        "speaker com",
    ),
}


@pytest.mark.parametrize("name", CORPORA)
def test_the_fields_own_files_give_the_same_words_and_languages(write, posts, name):
    text, fields = CORPORA[name]
    read = posts(text, pair="en-es")
    assert (words(read), [one.languages for one in read]) == (WORDS, LANGUAGES)
    assert list(read[0].fields) == (fields or "").split()
    corpus = read_mixed(write("b", text), reading=make_reading())
    assert [one.languages for one in corpus] == LANGUAGES


def test_the_summary_says_which_label_is_english(posts, notes):
    posts(CORPORA["reversed"][0], pair="en-es")
    assert notes.choices[-1].endswith("lang2 was taken for English, and lang1 for Spanish")


@pytest.mark.parametrize("name", ["a.conll", "a.txt"])
def test_words_without_labels_make_a_sentence_of_each_block(posts, name):
    assert words(posts(word_lines("{}\n", "", "", ""), name)) == WORDS


@pytest.mark.parametrize(
    "text",
    ["kya hai\nok bro\nsay hi\n", "I see you\nI got you\n", "yes, ok\nno, never\n", "and/or\n"],
)
@pytest.mark.parametrize("copies", [1, 20])
def test_short_lines_of_text_stay_text(posts, text, copies):
    read = [one.text for one in posts(text * copies)]
    assert read == text.splitlines() * copies


POSTS = {
    "a.csv": 'id,Post,Gloss\n3,"chai, phir kaam &amp; more","tea, then work"\n',
    "piped": 'id,Post,Gloss\n3,"chai, phir kaam &amp; more","tea, then work"\n',
    "one-column.csv": 'text\n"chai, phir kaam &amp; more"\n',
    "a.jsonl": '{"n": 3, "wording": "chai, phir kaam &amp; more", "mood": "calm"}\n',
    "android.txt": "1/9/24, 8:05 pm - Messages are encrypted\n"
    "1/9/24, 8:05 pm - Ria: <Media omitted>\n"
    "1/9/24, 8:06 pm - Ria: chai, phir kaam & more\n",
    "iphone.txt": "[01.09.24, 20:06:11] Ria S: chai, phir kaam & more\n",
}


@pytest.mark.parametrize("name", POSTS)
def test_only_the_text_of_a_post_is_parsed(posts, name):
    assert words(posts(POSTS[name], name)) == ["chai , phir kaam & more"]


def test_several_columns_of_text_are_listed(posts):
    text = "premise,hypothesis,label\nchai bana do,make some tea,1\n"
    with pytest.raises(InputError, match=r"--columns NAME, .*1 'premise', 2 'hypothesis'"):
        posts(text, "a.csv")
    assert words(posts(text, "a.csv", columns="premise")) == ["chai bana do"]


def test_a_broken_row_keeps_its_place(posts):
    good = '{"text": "chai bana do"}\n'
    read = posts(good + '{"text": \n[1]\n{"text": "a \\ud83d"}\n' + good, "a.jsonl")
    assert [one.fault and one.fault.line for one in read] == [None, 2, 3, 4, None]


def test_trees_of_codemixed_text_generator(write):
    path = write("a", "[CM]हम will go\n[TREE](ROOT (S_e (PRP_h हम) (MD+VB_e will go)))\n" * 2)
    assert list(map(str, read_trees(path))) == ["(ROOT (S_e (PRP_h हम) (MD_e will) (VB_e go)))"] * 2
    assert [one.languages for one in read_mixed(path)] == [("hi", "en", "en")] * 2


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        (r"(S (SYM ;\)) (UH ok))", (";)", "ok")),
        (r"(S (SYM :\() (NN \))", (":(", "\\")),
        (r"(S (SYM \() (NN a) (SYM \)))", ("(", "a", ")")),
        (r"(S (NN \) (SYM :\)))", ("\\", ":)")),
    ],
)
def test_brackets_that_nltk_escapes(write, text, leaves):
    assert parse_tree(text).words() == leaves
    assert [tree.words() for tree in read_trees(write("a", f"{text}\n{text}"))] == [leaves] * 2


def test_damaged_files_give_sentences_or_a_message(posts, pairs):
    rng = random.Random(0)
    texts = {**POSTS, **TAGGED, **{n: t for n, (t, _) in CORPORA.items()}, "b.tsv": REQUESTS}
    texts |= {name: text for name, (text, _) in TABLES.items() if isinstance(text, str)}
    pieces = [*'\t\n",;:[]{}@*%# <>', "", "\n\n", "null", "0", "[]", "\\ud83d"]
    found = 0
    for name, text in rng.choices(list(texts.items()), k=600):
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text) + 1)
            text = text[:place] + rng.choice(pieces) + text[place + rng.choice((0, 1, 9)) :]
        with suppress(CmtreesError):
            for one in filter(lambda one: one.words, posts(text, name)):
                found += 1
                assert all(one.tokens) and json.dumps(one.row, ensure_ascii=False).encode()
                assert len(one.languages) in (0, len(one.words))
        with suppress(CmtreesError):
            pairs(text, name, english_only=rng.random() < 0.5)
    assert found > 400


@pytest.mark.parametrize("name", ["frame.csv", "nested.jsonl"])
def test_memory_does_not_grow_with_the_rows(write, name):
    def peak(copies):
        header, *rows = TABLES[name][0].splitlines(keepends=True)
        path = write(name, header + "".join(rows) * copies)
        tracemalloc.start()
        deque(read_pairs(path, pair="en-es", tokenized=True), maxlen=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Holding the further rows would take megabytes. Python's own free lists vary by 200 kB.
    assert peak(250) + 400_000 > peak(1500)


def test_brackets_come_from_the_column_that_spells_the_chosen_text(write):
    rows = [("stop", "stop"), ("stop it", "isko roko")]
    text = "".join(f"{a}\t{b}\t[IN:STOP {a} ]\t[IN:HALT {b} ]\n" for a, b in rows)
    path = write("top.tsv", f"en_query\tcs_query\ten_parse\tcs_parse\n{text}")
    found = TextInput(pair="en-hi", columns="cs_query", tokenized=True).read(path)
    assert [one.tags.spans[0].label for one in found] == ["IN:HALT"] * 2


def test_a_tree_may_be_indented_with_no_break_spaces():
    assert parse_tree("(S\n\xa0\xa0(NN tea) \xa0 (CD 1\xa0000))").words() == ("tea", "1\xa0000")
