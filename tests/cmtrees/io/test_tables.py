"""Tables as people and spreadsheets save them: no row is lost, moved or misread."""

import csv
import io
import json
import random

import pytest

from cmtrees import InputError, read_pairs
from cmtrees.core.pairs import SentencePair
from cmtrees.io.result_tables import open_results, plan_table

ENGLISH = [f"Well, room {n} is on the left." for n in range(12)]
SPANISH = [f"Bueno, la sala {n} está a la izquierda." for n in range(12)]
ROWS = list(zip(ENGLISH, SPANISH, strict=True))


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def sides(read):
    return [("".join(one.english), "".join(one.translation)) for one in read]


def squeezed(rows):
    return [tuple(side.replace(" ", "") for side in row) for row in rows]


@pytest.fixture
def savers(workbook):
    return {
        "a.csv": delimited,
        "semicolons.csv": lambda rows: delimited(rows, ";").encode("utf-8-sig"),
        "quoted.csv": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
        "a.tsv": lambda rows: "".join("\t".join(row) + "\n" for row in rows),
        "unicode.tsv": lambda rows: delimited(rows, "\t").encode("utf-16"),
        "a.xlsx": workbook,
        "a.jsonl": lambda rows: "\n".join(
            json.dumps({n: c for n, c in zip(rows[0], row, strict=True) if c}) for row in rows[1:]
        ),
    }


@pytest.mark.parametrize("seed", range(25))
def test_empty_cells_anywhere_keep_every_row_in_its_place(write, posts, savers, seed):
    rng = random.Random(seed)
    chance = rng.choice([0.1, 0.3, 0.6])
    whole = [{"id": f"r{n}", "en": a, "es": b, "note": "seen"} for n, (a, b) in enumerate(ROWS)]
    rows = [{n: c if rng.random() > chance else "" for n, c in row.items()} for row in whole]
    rows[-1] = whole[-1]

    def saved(names, prefix=""):
        name = rng.choice(list(savers))
        table = [names, *([row[n] for n in names] for row in rows)]
        return write(prefix + name, savers[name](table))

    def check(read, kept):
        found = {one.line: sides([one])[0] for one in read if isinstance(one, SentencePair)}
        places = {n: (r["en"], r["es"]) for n, r in enumerate(kept, 1) if r["en"] and r["es"]}
        assert found == dict(zip(places, squeezed(places.values()), strict=True))
        assert len(read) == len(kept)

    path = saved(rng.sample(list(whole[0]), 4))
    kept = [row for row in rows if any(row.values()) or path.suffix == ".jsonl"]
    check(list(read_pairs(path, pair="en-es")), kept)
    read = posts(path.read_bytes(), path.name, "en-es", columns="es")
    assert [{n: one.row.get(n) or "" for n in whole[0]} for one in read] == kept

    english = saved(rng.choice([["en"], ["en", "id"]]), "en-")
    spanish = saved(rng.choice([["es"], ["id", "es"], ["es", "note"]]), "es-")
    check(list(read_pairs(english, spanish, pair="en-es")), rows)


@pytest.mark.parametrize("name", ["a.csv", "piped"])
def test_a_last_column_that_is_often_empty_is_a_column(posts, name):
    text = "id,text,note\n1,aaj office band hai,\n2,lunch ready hai,ok\n3,bus miss ho gayi,\n"
    assert [one.fields for one in posts(text, name)] == [
        {"id": "1", "note": ""},
        {"id": "2", "note": "ok"},
        {"id": "3", "note": ""},
    ]


@pytest.mark.parametrize("first", ["{}", "(S (NN a))", "a/hi b/en", "@Begin", "WEBVTT now"])
def test_a_name_outranks_the_looks(posts, notes, first):
    assert len(posts(f"{first}\n" * 2, "a.csv")) == 2
    assert notes.table


def test_empty_cells_do_not_make_a_column_of_words_into_sentences(posts):
    read = posts("text\nhaan\nnahi\n\nokay\nchalo\n\n", "a.csv")
    assert [one.row["text"] for one in read] == ["haan", "nahi", "", "okay", "chalo"]


@pytest.mark.parametrize("above", ["", "sep=;\n", "# saved on Monday\n# by Ria\n"])
def test_one_column_may_have_remarks_above_it_and_commas_in_it(posts, above):
    texts = ["haan, theek hai", "#monday phir aa gaya", "kal milte hain", "chalo bye"]
    assert [one.row for one in posts("\n".join([f"{above}text", *texts]), "a.csv")] == [
        {"text": text} for text in texts
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "```\ntext\nkal milte hain\n```\n"),
        ("piped", "\n```csv\ntext\nkal milte hain\n```"),
        ("a.jsonl", '```json\n{"text": "kal milte hain"}\n```\n'),
        ("a.txt", "```text\nkal milte hain\n```\n"),
    ],
)
def test_a_markdown_fence_is_no_row(posts, name, text):
    assert [one.row for one in posts(text, name)] == [{"text": "kal milte hain"}]


@pytest.mark.parametrize("text", ["ruko; abhi aaya", "chalo ab;", "ek\tdo teen"])
def test_one_column_may_hold_any_other_separator(posts, text):
    texts = ["haan, theek hai", text, "kal milte hain", "chalo bye"]
    read = posts(delimited([one] for one in ["text", *texts]), "a.csv")
    assert [(one.row, one.fault) for one in read] == [({"text": one}, None) for one in texts]


def test_nan_in_json_is_a_missing_cell(posts):
    rows = [{"text": "kal milte hain"}, {"text": float("nan")}]
    read = posts("\n".join(map(json.dumps, rows)), "a.jsonl")
    assert [one.tokens for one in read] == [("kal", "milte", "hain"), ()]


def test_a_workbook_under_another_name_is_told_from_text(posts, workbook):
    with pytest.raises(InputError, match="it is a workbook or a zip archive"):
        posts(workbook([["text"], ["kal milte hain"]]), "a.csv")


def test_a_header_alone_is_no_word_with_its_language(posts):
    with pytest.raises(InputError, match="it holds no sentences"):
        posts("id\ten\tes\n", "a.tsv")


def test_a_mixed_column_does_not_stand_in_for_english(pairs):
    with pytest.raises(InputError, match="'mixed' is already mixed"):
        pairs(f"es\tmixed\n{SPANISH[0]}\tBueno, the room is there.\n")


@pytest.mark.parametrize("place", range(3))
def test_a_tab_after_a_line_break_stays_in_its_cell(posts, place):
    rows = [["text", "a", "b"], *([f"post number {n}", "x", "y"] for n in range(4))]
    rows[2][place] = "pehli line\ndusri\tline"
    assert [list(one.row.values()) for one in posts(delimited(rows, "\t"), "a.tsv")] == rows[1:]


def test_a_quotation_over_two_rows_of_tsv_joins_none(pairs):
    read = pairs('"Sit down.\t"Siéntate.\nEat it."\tCómelo."\n' * 2)
    assert [one.english[-1] for one in read] == [".", '"'] * 2


def test_no_column_stands_in_for_one_that_starts_empty(pairs):
    rows = [("en", "es", "remark"), *[(ENGLISH[0], "", "still to do")] * 250, (*ROWS[1], "")]
    *skipped, last = pairs(delimited(rows), "a.csv")
    assert ({one.reason for one in skipped}, sides([last])) == ({"empty side"}, squeezed(ROWS[1:2]))


def test_a_blank_first_row_holds_its_place_too(write, workbook):
    english = write("a.xlsx", workbook([[""], *([text] for text in ENGLISH[1:])]))
    spanish = write("b.csv", delimited([text] for text in SPANISH))
    skipped, *rest = read_pairs(english, spanish, pair="en-es")
    assert (skipped.reason, sides(rest)) == ("empty side", squeezed(ROWS[1:]))


def numbered(write, name, ids, texts):
    return write(f"{name}.tsv", delimited([("ID", name), *zip(ids, texts, strict=False)], "\t"))


@pytest.mark.parametrize("ids", [[0, 1, 3, 2], [0, 2, 3, 4], [0, 1, 2, 7]])
def test_two_tables_whose_ids_are_out_of_step_are_refused_at_once(write, ids):
    english = numbered(write, "en", [*range(10, 310), *range(4)], ENGLISH * 30)
    spanish = numbered(write, "es", [*range(10, 310), *ids], SPANISH * 30)
    with pytest.raises(InputError, match=r"its id '\d' meets '\d', on line 30\d"):
        read_pairs(english, spanish, pair="en-es")


def test_each_table_may_have_ids_of_its_own(write):
    files = numbered(write, "en", range(12), ENGLISH), numbered(write, "es", range(50, 62), SPANISH)
    assert sides(read_pairs(*files, pair="en-es")) == squeezed(ROWS)


@pytest.mark.parametrize("missing", ["NA", "", "n/a", "#N/A", "-"])
def test_a_missing_score_does_not_make_a_header(pairs, missing):
    rows = [(*row, n or missing) for n, row in enumerate(ROWS)]
    assert sides(pairs(delimited(rows, "\t"))) == squeezed(ROWS)


@pytest.mark.parametrize(
    "first", [("What was said", "Lo que dijo", "stars"), ("Frase", "Versión", "")]
)
def test_a_row_that_may_be_a_header_is_asked_about(pairs, first):
    text = delimited([first, *((*row, n) for n, row in enumerate(ROWS))], "\t")
    with pytest.raises(InputError, match=r"line 1: it is not clear whether this row is a header"):
        pairs(text)
    assert sides(pairs(text, columns=first[:2])) == squeezed(ROWS)
    assert sides(pairs(text, columns="1,2")) == squeezed([first[:2], *ROWS])


@pytest.mark.parametrize("above", [["Where", "", "", "", "Marks"], ["", "", "Text", "", ""]])
def test_the_lower_of_two_header_rows_names_the_columns(pairs, above):
    rows = [(f"00{n}", "2021-06-01", *row, n / 2) for n, row in enumerate(ROWS)]
    read = pairs(delimited([above, ["id", "day", "en", "es", "2021"], *rows], "\t"))
    assert (sides(read), list(read[0].fields)) == (squeezed(ROWS), ["id", "day", "2021"])


@pytest.mark.parametrize("plain_rows", [1, 500])
def test_a_windows_file_is_refused_whole_however_late_it_shows(pairs, posts, plain_rows):
    text = ("en;es\n" + "It is a cat.;Es un gato.\n" * plain_rows + "Yes.;Sí.\n").encode("cp1252")
    for read in (pairs, posts):
        with pytest.raises(InputError, match=rf"line {plain_rows + 2}: .*not UTF-8.*CSV UTF-8"):
            read(text, "a.csv", columns="en,es" if read is pairs else "es")


def test_excel_quotes_a_tab_separated_cell_for_its_comma(pairs):
    text = 'I see.\tYa veo.\n"Yes, of course."\t"Sí, claro."\n"Stop."\t"Para."\n'
    assert sides(pairs(text))[1:] == [("Yes,ofcourse.", "Sí,claro."), ('"Stop."', '"Para."')]
    # Where commas stand unquoted, no spreadsheet wrote the file.
    assert sides(pairs(text.replace("I see", "Oh, I see")))[1][0] == '"Yes,ofcourse."'


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("cell", ["ek aur line\n" * 450, "x" * 140_000], ids=["lines", "letters"])
def test_a_long_cell_is_one_cell(posts, separator, cell):
    rows = [("text", "note"), ("pehla post", "a"), ("dusra post", cell + '"'), ("teesra post", "b")]
    read = posts(delimited(rows, separator), "a.csv" if separator == "," else "a.tsv")
    assert [tuple(one.row.values()) for one in read] == rows[1:]


def test_a_long_sentence_in_a_cell_is_refused_for_its_words(pairs):
    _, long = pairs(delimited([("en", "es"), ROWS[0], ("a, b " * 30_000, "sí")]), "a.csv")
    assert long.reason == "too long"


def test_json_that_is_too_deep_is_skipped_and_named(pairs):
    deep = '{"en": "a cat", "es": "un gato", "x": ' + "[" * 800 + "]" * 800 + "}\n"
    skipped, pair = pairs(deep + json.dumps({"en": ENGLISH[0], "es": SPANISH[0]}), "a.jsonl")
    assert "line 1: the row is nested deeper than the limit of 100" in skipped.detail
    assert (pair.line, sides([pair])) == (2, squeezed(ROWS[:1]))


@pytest.fixture
def rewritten(posts, notes, tmp_path):
    """The bytes of the table that is written for an input, with each text's words added."""

    def rewrite(content, name, output):
        path = tmp_path / output
        table, read = plan_table(posts(content, name), ["words"], path, notes)
        with open_results(path, "table") as stream:
            stream.write(table.header())
            for one in read:
                stream.write(table.row(one.row, {"words": one.row.get("text")}))
        return path.read_bytes()

    return rewrite


def test_a_column_that_comes_late_is_kept(rewritten):
    rows = [{"text": "sab theek hai"}] * 300 + [{"text": "bas itna hi", "mood": "calm"}]
    lines = rewritten("\n".join(map(json.dumps, rows)), "a.jsonl", "b.csv").decode().splitlines()
    assert (lines[0], lines[-1]) == ("text,mood,words", "bas itna hi,calm,bas itna hi")


def test_a_faulty_row_keeps_its_place_in_the_table(rewritten):
    text = b"id,text\n1,caf\xc3\xa9 chalo\n2,haan,bhai\n3,caf\xe9 band\n4,theek hai\n"
    lines = rewritten(text, "a.csv", "b.csv").decode().splitlines()
    assert [line[:1] for line in lines] == ["i", "1", "2", "3", "4"]


@pytest.mark.parametrize("text", ["=2*3 hota hai", "@ria dekho", "- ek baat", "+ aur ek"])
def test_only_a_cell_that_was_a_formula_in_csv_stays_one(rewritten, text):
    assert (
        rewritten(f"n,text\n-1,{text}\n", "a.csv", "b.csv")
        .decode()
        .endswith(f"\n-1,{text}, {text}\n")
    )
    given = json.dumps({"n": "-1", "text": text})
    assert rewritten(given, "a.jsonl", "b.csv").decode().endswith(f"\n-1, {text}, {text}\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_output_has_a_byte_order_mark_if_the_input_had(rewritten, encoding):
    written = rewritten("text\nचलो घर\n".encode(encoding), "a.csv", "b.csv")
    expected = "text,words\nचलो घर,चलो घर\n"
    assert written == expected.encode("utf-8" if encoding == "utf-8" else "utf-8-sig")
