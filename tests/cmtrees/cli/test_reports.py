import base64
import json
import re
import zlib
from xml.etree import ElementTree

import pytest

GOLD = (
    "(S (NP (DT_e the) (NN_h chai)) (VP (VB_e cooled) (PRT (RP_e off))) (. .))\n"
    "(S (NN_e </script><script>x) (VP (VB_e &) (NN_e <!--)))\n"
)
PREDICTED = GOLD.replace("(NP", "(PP").replace("PRT", "ADVP").replace("VB_e cooled", "NN_e cooled")


def report(cli, *arguments):
    run = cli(*arguments, "--report", "-")
    assert run.status == 0, run.err
    return run.out


def listed(page):
    """Each sentence's figures, and the boxed labels of its two trees."""
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    packs = [json.loads(zlib.decompress(base64.b64decode(pack))) for pack in data["packs"]]
    boxes = [list(map(boxed, one.get("trees", []))) for pack in packs for one in pack]
    return [row["figures"] for row in data["rows"]], boxes


def boxed(svg):
    elements = list(ElementTree.fromstring(svg).iter())
    return [elements[i + 1].text for i, one in enumerate(elements) if one.get("class") == "marked"]


def bars(page):
    return re.findall(r'title="([^"]*: [\d.]+)"', page)


@pytest.fixture
def files(write):
    return write("gold<i>.trees", GOLD), write("predicted.trees", PREDICTED)


def test_trees(cli, files):
    page = report(cli, "evaluate", *files)
    figures, boxes = listed(page)
    assert figures == [[1, 5, 2, 75, 100, 75], [2, 3, 0, 100, 100, 100]]
    assert boxes == [[["NP", "VB_e"], ["PP", "NN_e"]], [[], []]]
    assert {"Labelled F1, 1-10: 83.3", "Labelled F1, 2: 75.0"} <= set(bars(page))
    assert "<td>NP</td><td>PP</td>" in page
    assert (page.count("<script"), page.count("</script"), page.count("<!--")) == (2, 2, 0)
    assert "gold&lt;i&gt;.trees" in page
    assert not re.search(r"\b(src|href)=.[^#]|url\(|@import", page)


def test_unlabelled_marks_no_label(cli, files):
    assert listed(report(cli, "evaluate", *files, "--unlabelled"))[1][0] == [["VB_e"], ["NN_e"]]


def test_evalb_rules(cli, write):
    gold = write("g", "(TOP (S (NP-SBJ (NN a)) (VB b)))\n" * 3)
    predicted = write("p", "(TOP (S (NP (NN a)) (VB b)))\n\n(S (NN z))\n")
    page = report(cli, "evaluate", gold, predicted, "--params", write("a.prm", "LABELED 1\n"))
    figures, boxes = listed(page)
    assert ([row[3] for row in figures], boxes) == ([100, None, None], [[[], []], [], []])


def test_dependencies(cli, write):
    rows = "1\tla\t_\t{}\t_\t_\t2\t{}\t_\tLang=es\n2\tapp\t_\tNOUN\t_\t_\t0\troot\t_\tLang=en\n"
    files = write("g", rows.format("DET", "det")), write("p", rows.format("PRON", "obj"))
    page = report(cli, "evaluate", *files)
    assert listed(page) == ([[1, 2, 1, 50, 100, 50]], [[["det", "DET"], ["obj", "PRON"]]])
    assert "LAS, 0-3: 50.0" in bars(page)


def test_a_large_set_is_thinned_from_worst_to_best(cli, write, monkeypatch):
    monkeypatch.setattr("cmtrees.drawing.reports.sentences.MAX_REPORT_SENTENCES", 30)
    gold = write("g", GOLD * 50)
    page = report(cli, "evaluate", gold, write("p", GOLD * 49 + PREDICTED))
    figures, boxes = listed(page)
    assert (len(figures), "30 of the 100" in page) == (30, True)
    assert [row[0] for row, pair in zip(figures, boxes, strict=True) if any(pair)] == [99]


def test_corpora(cli, write):
    tagged, bare = write("<b>.txt", "a/hi b/en c/hi\na/hi b/hi\n"), write("bare", "(S (X a))")
    page = report(cli, "stats", tagged, bare)
    assert {"&lt;b&gt;.txt, 2: 50.0", "bare, ≤3: 100.0"} <= set(bars(page))
    assert "No word has a language in bare" in page
    assert "<script" not in page


def test_the_tables_are_still_printed(cli, files, tmp_path):
    for command in ("evaluate", "stats"):
        path = tmp_path / "report.html"
        assert cli(command, *files, "--report", path).out == cli(command, *files).out
        assert path.read_text(encoding="utf-8") == report(cli, command, *files)


def test_a_report_never_replaces_a_corpus(cli, files):
    assert "would replace" in cli("stats", "--report", *files).err
    assert files[0].read_text() == GOLD


def test_a_browser_lists_the_worst_sentence_first(cli, write, page):
    gold, predicted = ("\n".join(reversed(text.splitlines())) for text in (GOLD, PREDICTED))
    html = report(cli, "evaluate", write("g", gold), write("p", predicted))
    page.goto(write("a.html", html).as_uri())
    assert page.locator("td.words").all_inner_texts() == [
        "the chai cooled off .",
        "</script><script>x & <!--",
    ]


def test_a_sentence_is_found_by_its_id_or_as_it_was_written(cli, write, page):
    def conllu(name, *forms, comment=""):
        rows = [f"{n}\t{form}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, form in enumerate(forms, 1)]
        return f"# sent_id = {name}\n{comment}{''.join(rows)}\n"

    parsed = conllu("talk-7", "hola", "there") + conllu("<b>talk-9", "I", "do", "n't")
    gold = conllu("masked", "a", "b", comment="# masked = yes\n") + parsed
    html = report(cli, "evaluate", write("g.conllu", gold), write("p.conllu", parsed))
    page.goto(write("a.html", html).as_uri())
    for wanted in ("talk-9", "don't", "DON’T", "do n't"):
        page.get_by_label("Find words or a sent_id").fill(wanted)
        assert page.locator(".sentence .note").all_inner_texts() == ["<b>talk-9"]
    assert page.locator(".sentence td").first.inner_text() == "5"
    assert page.locator(".pair figcaption").first.inner_text() == "Gold, from line 10"


def test_a_third_language_gets_the_terminals_warning_and_the_figure_for_two(cli, write, page):
    corpus = write("a.txt", "a/hi b/en c/hi d/en\n" * 20 + "e/bn\n")
    warning = re.search(r"also has words in bn.*", " ".join(cli("stats", corpus).err.split()))[0]
    page.goto(write("a.html", report(cli, "stats", corpus)).as_uri())
    assert warning in page.locator(".warning").inner_text()
    assert page.locator(".measure", has_text="two main languages").inner_text().endswith("1.00")


@pytest.mark.parametrize("command", ["stats", "evaluate"])
def test_a_phone_shows_every_bar_and_figure(cli, write, page, command):
    tags = "NN VB JJ RB IN DT PRP CC CD UH NNP MD"
    leaves = " ".join(f"({tag}_{'eh'[n % 2]} word)" for n, tag in enumerate(tags.split()))
    first, second = (write(f"{top}-corpus.trees", f"({top} {leaves})\n" * 5) for top in ("S", "VP"))
    options = ["--compare", first] if command == "evaluate" else []
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(write("a.html", report(cli, command, first, second, *options)).as_uri())
    edges = page.locator(".chart span, .figure, .tiles b").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert len(edges) > 40 and max(edges) < 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_link_leads_to_the_worst_sentences(cli, files, write, page):
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto(write("a.html", report(cli, "evaluate", *files)).as_uri())
    assert page.locator(".sentence").first.bounding_box()["y"] > 600
    page.get_by_role("link", name="worst sentences").click()
    assert page.locator(".sentence").first.bounding_box()["y"] < 600
