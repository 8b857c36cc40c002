import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cmtrees import CmtreesError, parse_tree, read_dependencies
from cmtrees.core.limits import (
    MAX_PAGE_SENTENCES,
    MAX_PAGE_VARIANTS,
    MAX_PAGE_WORDS,
    MAX_REQUEST_BYTES,
)

PAPER = {
    "language": "hi",
    "english": "We will present a paper today",
    "translation": "हम आज एक पेपर प्रस्तुत करेंगे",
    "theory": "ec",
}
GERMAN = str(Path(__file__).parents[3] / "examples" / "de.toml")


@pytest.fixture
def client(make_app):
    return make_app().test_client()


@pytest.fixture
def ask(client):
    def post(action, *, status=200, **fields):
        body = json.dumps(PAPER | fields)
        reply = client.post(f"/api/{action}", data=body, content_type="application/json")
        assert reply.status_code == status, reply.json
        return reply.json

    return post


def texts(reply):
    return [" ".join(one["tokens"]) for one in reply["sentences"]]


def drawn(svg):
    return list(ElementTree.fromstring(svg).itertext())


def boxed(svg):
    return re.findall(r'<rect class="marked"[^>]*/><text[^>]*>([^<]*)', svg)


def test_the_papers_pair_pages_through_its_14_sentences_and_downloads_them(ask):
    shown = texts(ask("variants")) + texts(ask("variants", start=10))
    assert len(set(shown)) == ask("variants")["found"] == 14
    assert "हम will present एक पेपर today" in shown
    trees = ask("download", format="trees")["file"].splitlines()
    assert [" ".join(parse_tree(tree).words()) for tree in trees] == shown
    records = map(json.loads, ask("download", format="jsonl")["file"].splitlines())
    assert [" ".join(record["tokens"]) for record in records] == shown


@pytest.mark.parametrize("romanize", [False, True])
def test_conllu_holds_the_sentences_on_show(ask, write, romanize):
    options = {"theory": "matrix", "romanize": romanize}
    path = write("mixed.conllu", ask("download", format="conllu", **options)["file"])
    shown = texts(ask("variants", **options))
    written = [" ".join(tree.forms()).lower() for tree in read_dependencies(path)]
    assert written[:10] == [text.lower() for text in shown]
    assert "".join(shown).isascii() == romanize


def test_the_frame_sets_the_word_order(ask):
    assert all(one.startswith("We") for one in texts(ask("variants", theory="matrix", frame="en")))
    assert all(one.startswith("हम") for one in texts(ask("variants", theory="matrix", frame="hi")))


def test_the_natural_theory_lists_the_likeliest_first(ask):
    reply = ask("variants", theory="natural")
    scores = [one["score"] for one in reply["sentences"]]
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] < scores[0] < 1
    assert "हम आज एक paper present करेंगे" in texts(reply)


def test_a_long_pair_gives_a_sample(ask):
    reply = ask("variants", english="cat dog " * 30, translation="बिल्ली कुत्ता " * 30)
    assert (reply["found"], reply["at_limit"]) == (MAX_PAGE_VARIANTS, True)


def test_corrected_links_and_trees_replace_the_models(ask):
    assert ask("project", links="0-0 4-3")["links"] == [[0, 0], [4, 3]]
    assert "fewer than two words" in ask("variants", links="")["reason"]
    assert "no sentence" in ask("download", links="", format="text", status=400)["error"]
    flat = "(ROOT (FRAG (PRP We) (MD will) (VB present) (DT a) (NN paper) (NN today)))"
    assert ask("project", tree=flat)["trees"].splitlines()[0] == flat


def test_a_link_that_is_put_back_is_as_doubtful_as_it_was(ask):
    pair = {"english": "We want milk", "translation": "हम चाहते दूध"}
    listed = texts(ask("variants", theory="matrix", **pair))
    assert listed and not any("milk" in one for one in listed)
    assert texts(ask("variants", theory="matrix", links="0-0 1-1 2-2", **pair)) == listed
    assert ask("project", links="0-0 1-1 2-2", **pair)["corrections"]["links"] is None
    vouched = "0-0 1-1 2-2:1"
    assert ask("project", links=vouched, **pair)["corrections"]["links"] == vouched
    assert "हम चाहते milk" in texts(ask("variants", theory="matrix", links=vouched, **pair))


@pytest.mark.parametrize(
    ("english", "translation", "links", "tree"),
    [
        ("a b c", "क ख ग", "0-2 2-0", "(FRAG (DT a) (NP (JJ b) (NN c)))"),
        ("a b d .", "क ख ग", "0-2 2-0", "(FRAG (DT a) (NP (JJ b) (NN d)) (. .))"),
        ("a c .", "क ग ।", "0-1 1-0", "(FRAG (DT a) (NP (NN c)) (. .))"),
        ("a b x c .", "क ख ग ।", "0-2 2-2 3-0", "(FRAG (DT a) (NP (JJ b) (NN x) (NN c)) (. .))"),
        ("x a b c .", "क ख ग ।", "0-0 1-2 3-0", "(FRAG (NN x) (DT a) (NP (JJ b) (NN c)) (. .))"),
        ("p q r", "च छ ज", None, None),
    ],
)
def test_corrections_follow_the_words_that_an_edit_keeps(ask, english, translation, links, tree):
    earlier = {
        "english": "a b c .",
        "translation": "क ख ग ।",
        "links": "0-2 2-0",
        "tree": "(FRAG (DT a) (NP (JJ b) (NN c)) (. .))",
    }
    reply = ask("project", english=english, translation=translation, earlier=earlier)
    assert reply["corrections"] == {"links": links, "tree": tree and f"(ROOT {tree})"}


@pytest.mark.parametrize(
    ("old", "new", "marked", "cause"),
    [
        ("(NP (DT a)", "( (DT a)", "(", "has no label"),
        ("(NP (DT a)", "(NPP (DT a)", "(NPP", "“NPP” is not known"),
        ("(NP (DT a)", "(NN (DT a)", "(NN", "label of a phrase"),
        ("(NN paper)", "(NNpaper)", "(NNpaper)", "(TAG word)"),
        ("(NN paper)", "(paper)", "(paper)", "(TAG word)"),
        ("(NN paper)", "(NN paper) ()", "()", "(TAG word)"),
        ("(NN paper)", "(N paper)", "(N paper)", "tag of a word"),
        ("(NN paper)", "(nn paper)", "(nn paper)", "tag of a word"),
    ],
)
def test_a_faulty_bracket_is_marked(ask, old, new, marked, cause):
    tree = ask("project")["tree"].replace(old, new).replace("(ROOT", "(")
    reply = ask("project", tree=tree, status=400)
    assert cause in reply["error"] and reply["marked"][1].strip() == marked
    assert "present" in reply["marked"][0] and "today" in reply["marked"][2]


@pytest.mark.parametrize("theory", ["ec", "matrix", "natural"])
def test_in_roman_letters_a_sentence_is_listed_once_and_checked_with_its_score(ask, theory):
    options = {"theory": theory, "romanize": True}
    plain = map(json.loads, ask("download", format="jsonl", theory=theory)["file"].splitlines())
    distinct = {one["text"].replace("पेपर", "paper") for one in plain} - {PAPER["english"]}
    reply = ask("variants", **options)
    assert reply["found"] == len(distinct)
    for one in reply["sentences"]:
        verdicts = ask("explain", mixed=" ".join(one["tokens"]), **options)["verdicts"]
        assert next(v["score"] for v in verdicts if v["theory"] == theory) == one["score"]


def test_figure_1d_is_refused_with_its_node_marked(ask):
    verdict = ask("explain", mixed="हम will present एक पेपर आज")["verdicts"][0]
    assert (verdict["theory"], verdict["allowed"]) == ("ec", False)
    assert "NP_h would stand under VP_e" in verdict["rule"]
    assert boxed(verdict["svg"]) == ["NP_h"]


def test_each_theory_and_frame_has_its_own_verdict(ask):
    verdicts = ask("explain", mixed="हम आज एक paper present करेंगे")["verdicts"]
    assert [(one["frame"], one["allowed"]) for one in verdicts] == [
        (None, False),
        ("hi", True),
        ("en", False),
        (None, True),
    ]
    assert boxed(verdicts[1]["svg"]) == []
    # The pronoun is at fault, not the NP that covers the same word.
    verdicts = ask("explain", mixed="हम will present a paper today")["verdicts"]
    assert boxed(verdicts[2]["svg"]) == ["PRP_h"]


def test_a_sentence_with_a_foreign_word_has_a_reason_but_no_tree(ask):
    verdict = ask("explain", mixed="हम will present a banana")["verdicts"][0]
    assert "“banana”" in verdict["rule"]
    assert verdict["svg"] is None


@pytest.mark.parametrize(
    ("output_format", "model", "part"),
    [
        ("trees", "mixed-span", "(S (NOUN_h मेरा) (NOUN_e phone)))\n\n(ROOT"),
        ("flat", "mixed-pat", "(NOUN_h मेरा) (NOUN_e phone)))\n\n(ROOT"),
        ("conllu", "mixed-pat", "# sent_id = 3-1\n"),
    ],
)
def test_pasted_lines_keep_their_places(ask, output_format, model, part):
    reply = ask("parse", text="\ufeffमेरा phone\r\n\r\nनया है\u2028ok", format=output_format)
    assert [(one["line"], one["tokens"], one["languages"]) for one in reply["sentences"]] == [
        (1, ["मेरा", "phone"], ["hi", "en"]),
        (3, ["नया", "है"], ["hi", "hi"]),
        (3, ["ok"], ["en"]),
    ]
    assert reply["model"] == model
    assert part in reply["file"]


def test_pasted_text_is_split_by_the_rules_of_both_languages(ask):
    reply = ask("parse", text="yaar I don't know.\nDr. Rao आए.", format="trees")
    assert texts(reply) == ["yaar I do n't know .", "Dr. Rao आए ."]


@pytest.mark.parametrize(
    ("language", "text", "likelier"),
    [
        ("hi", "Vamos a tener un meeting mañana", "es"),
        ("hi", "no sabe que el carro es nuevo", "es"),
        ("es", "mujhe ye movie bahut boring lagi", "hi"),
        ("hi", "café mein milte hain", None),
        ("hi", "We will present a paper today", None),
    ],
)
def test_text_of_another_pair_is_noticed(ask, language, text, likelier):
    assert ask("parse", language=language, text=text, format="conllu")["likelier"] == likelier


def test_a_bad_line_is_named_and_the_rest_are_parsed(ask):
    good, bad = ask("parse", text="मेरा phone\na\x00b", format="trees")["sentences"]
    assert (good["line"], bad["line"]) == (1, 2)
    assert bad["fault"]


def test_a_users_parser_replaces_the_shipped_one_of_its_kind(make_app):
    client = make_app(parsers=["runs/my-pat"]).test_client()
    request = {"language": "hi", "text": "मेरा phone"}
    replies = [client.post("/api/parse", json=request | {"format": f}) for f in ("flat", "trees")]
    assert [reply.json["model"] for reply in replies] == ["my-pat", "mixed-span"]
    with pytest.raises(CmtreesError, match="same kind"):
        make_app(parsers=["one-pat", "another-pat"])


def test_a_profile_adds_its_language_to_the_built_in_ones(make_app):
    client = make_app(pair=GERMAN).test_client()
    languages = client.get("/api/languages").json["languages"]
    assert [one["code"] for one in languages if one["mixes"]] == [
        "de",
        "es",
        "hi",
        "bn",
        "tr",
        "zh",
    ]
    assert languages[2]["samples"][0] == [PAPER["english"], PAPER["translation"]]
    request = PAPER | {"language": "de", "english": "red cars", "translation": "rote Autos"}
    assert "rote cars" in texts(client.post("/api/variants", json=request).json)


def test_a_users_parser_brings_the_pairs_that_it_knows(make_app, tmp_path):
    (folder := tmp_path / "my-pat").mkdir()
    (folder / "parser.json").write_text('{"vocabularies": {"languages": ["", "de", "tr"]}}')
    client = make_app(size="small", parsers=[str(folder)]).test_client()
    offers = {one["code"]: one for one in client.get("/api/languages").json["languages"]}
    assert [(offers[code]["mixes"], offers[code]["formats"]) for code in ("hi", "de-tr", "bn")] == [
        (True, ["trees"]),
        (False, ["flat", "conllu"]),
        (False, []),
    ]


def test_a_first_pair_that_no_model_knows_is_refused(make_app):
    with pytest.raises(CmtreesError, match="the small models know no Bengali"):
        make_app(pair="en-bn", size="small")


def test_markup_stays_text_in_the_pictures(ask):
    pair = {"english": "cats <b> R&D \\input", "translation": "बिल्ली <b> R&D \\input"}
    reply = ask("project", **pair)
    assert {"<", ">", "R&D", "\\"} <= set(drawn(reply["svg"]))
    tree = reply["tree"].replace("(S ", "(<script> ")
    assert ask("project", tree=tree, status=400, **pair)["marked"][1] == "(<script>"


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("project", {"english": " "}, "the English sentence is empty"),
        ("project", {"translation": "हम " * (MAX_PAGE_WORDS + 1)}, "Hindi sentence has 201 words"),
        ("project", {"english": PAPER["translation"], "translation": "We go"}, "wrong order"),
        ("project", {"language": "es"}, "Change Languages"),
        ("project", {"english": "half \ud83d"}, "half of a character"),
        ("project", {"english": ["We"]}, "english: it is ['We']. Give text"),
        ("project", {"language": GERMAN}, "Choose one of hi, es"),
        ("project", {"links": "1-1 6-6"}, "look 1-based"),
        ("project", {"links": "0:0"}, "'0:0' is not a link"),
        ("project", {"tree": "(S (PRP We)"}, "lacks 1 ')'"),
        ("project", {"tree": "(S (PRP We))"}, "the tree's words differ"),
        ("variants", {"theory": "mine"}, "Choose from ec, matrix"),
        ("variants", {"start": -1}, "0 or more"),
        ("variants", {"romanize": "yes"}, "Give true or false"),
        ("explain", {"mixed": ""}, "the mixed sentence is empty"),
        ("parse", {"format": "flat", "text": "\n \n"}, "no text to parse"),
        ("parse", {"format": "flat", "text": "a\n" * (MAX_PAGE_SENTENCES + 1)}, "101 sentences"),
        ("parse", {"format": "flat", "text": "a\n" + "a " * 201}, "line 2 has 201 words"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ask, action, fields, cause):
    error = ask(action, status=400, **fields)["error"]
    # An option may stand only in a whole command, which is between backticks.
    assert cause in error and "--" not in re.sub("`cmtrees .*`", "", error)


def test_an_over_long_request_is_refused_whether_or_not_it_states_its_length(ask, client):
    assert "limit of 100 kB" in ask("project", english="a" * MAX_REQUEST_BYTES, status=413)["error"]
    chunked = client.post(
        "/api/project",
        input_stream=io.BytesIO(b" " * 2 * MAX_REQUEST_BYTES),
        content_type="application/json",
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert chunked.status_code == 413


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        ("{", "application/json", 400),
        ("[]", "application/json", 400),
        ("[" * 50_000, "application/json", 400),
        (json.dumps(PAPER), "text/plain", 415),
    ],
    ids=["cut short", "list", "deep", "another site's form"],
)
def test_only_a_json_object_is_read(client, body, kind, status):
    reply = client.post("/api/project", data=body, content_type=kind)
    assert reply.status_code == status
    assert "JSON" in reply.json["error"]


@pytest.mark.parametrize(
    ("host", "header", "status"),
    [
        ("127.0.0.1", "127.0.0.1:8765", 200),
        ("127.0.0.1", "LocalHost:9000", 200),
        ("::1", "[::1]:8765", 200),
        ("::1", "[::1]", 200),
        ("127.0.0.1", "elsewhere.example:8765", 403),
        ("127.0.0.1", "localhost.elsewhere.example", 403),
        ("127.0.0.1", "192.0.2.1", 403),
        ("0.0.0.0", "192.0.2.1:8765", 200),
        ("0.0.0.0", "elsewhere.example", 403),
        ("lab.example", "lab.example:8765", 200),
    ],
)
def test_the_host_header_must_name_this_server(make_app, host, header, status):
    client = make_app(host=host).test_client()
    for path in ("/", "/api/languages", "/static/page.js"):
        assert client.get(path, headers={"Host": header}).status_code == status


def test_the_browser_may_load_from_this_server_alone(client):
    assert client.get("/").headers["Content-Security-Policy"].startswith("default-src 'self';")
