"""The page as people use it, with stand-in models."""

import re
import threading
from urllib.parse import urlencode

import pytest

from cmtrees.server.app import listen

MARKUP = "<script>alert(1)</script> <img src=x onerror=alert(1)> R&D \\input"
PAIR = {"english": "We will present a paper today", "translation": "हम आज एक पेपर प्रस्तुत करेंगे"}
OWN_TREE = "(FRAG (PRP We) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper)) (NN today))))"
DRAFT = "(ROOT (FRAG (PRP We)"
FEWER_LINKS = "0-0 1-5 2-4 3-2 4-3"
SPANISH = "Mi hermana no sabe que el carro está en la casa de los abuelos"

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture
def address(make_app):
    server = listen(make_app(), "127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()
    thread.join()


@pytest.fixture
def mixed(page, address):
    """The page with the results of the first sample."""
    page.goto(f"{address}#mix?{urlencode(PAIR)}")
    expect(page.locator("#found")).to_have_text("Showing 10 of 14 found.")
    return page


@pytest.fixture
def corrected(page, address):
    """The same, with a corrected tree and a link less."""
    page.goto(f"{address}#mix?{urlencode(PAIR | {'tree': OWN_TREE, 'links': FEWER_LINKS})}")
    expect_corrections(page)
    return page


@pytest.fixture
def parsing(page, address):
    page.goto(f"{address}#parse")
    expect(page.locator("#other-tag")).to_have_text("_h")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def use_tree(page, text):
    page.get_by_text("Correct the English tree").click()
    page.locator("#tree").fill(text)
    press(page, "Use this tree")


def unlink_today(page):
    for word in ("today", "आज"):
        page.locator("#link-editor").get_by_text(word).click()


def expect_corrections(page):
    expect(page.locator("#links")).to_have_value(FEWER_LINKS)
    expect(page.locator("#paired")).to_contain_text("FRAG")
    expect(page.locator("#paired")).to_be_visible()
    expect(page.locator("#language")).to_have_value("hi")


def parse(page, text):
    page.locator("#text").fill(text)
    press(page, "Parse")


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_first_visit(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)

    expect(page.locator("#english")).to_have_value("We will present a paper today")
    page.get_by_role("button", name="Mix", exact=True).click()
    expect(page.locator("#found")).to_have_text("Showing 10 of 14 found.")
    page.get_by_role("button", name="More variants").click()
    expect(page.locator("#variants li")).to_have_count(14)
    assert downloaded(page, page.get_by_role("button", name="CoNLL-U")).count("# sent_id") == 14
    assert downloaded(page, page.locator("#paired").get_by_text("Download SVG")).startswith("<svg")

    page.locator("#mixed").fill("हम will present एक पेपर")
    page.locator("#palette").get_by_text("आज").click()
    page.get_by_role("button", name="Check", exact=True).click()
    verdict = page.locator(".verdict").first
    expect(verdict).to_contain_text("NP_h would stand under VP_e")
    expect(verdict.locator(".marked + text")).to_have_text("NP_h")
    expect(verdict.locator(".marked")).to_be_visible()

    # The mouse takes a link away, and the keyboard puts it back.
    board = page.locator("#link-editor")
    board.get_by_text("today").click()
    board.get_by_text("आज").click()
    expect(page.locator("#links")).to_have_value("0-0 1-5 2-4 3-2 4-3")
    expect(board.locator("line")).to_have_count(5)
    expect(page.locator("#found")).not_to_contain_text("of 14 ")
    expect(verdict).not_to_contain_text("NP_h would stand under VP_e")
    for key in ("Enter", "ArrowUp", "Home", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#found")).to_have_text("Showing 10 of 14 found.")

    page.get_by_label("Matrix Language").check()
    page.get_by_label("Roman letters").check()
    expect(page.locator("#variants summary").first).to_contain_text(re.compile("h[au]m ", re.I))

    page.locator("#english").fill(f"cats {MARKUP}")
    page.locator("#english").press("Enter")
    expect(board.locator(".english")).to_contain_text("cats<script>alert(1)</script>")
    page.locator("#english").fill("a" * 200_000)
    page.locator("#english").press("Enter")
    expect(page.locator("#pair-status")).to_contain_text("over the limit of 100 kB")

    page.get_by_role("link", name="Parse mixed text").click()
    parse(page, f"मेरा phone\n{MARKUP}")
    expect(page.locator("#parses li svg")).to_have_count(2)
    assert MARKUP in downloaded(page, page.locator("#download-parses"))

    expect(page.locator("body script, body img")).to_have_count(0)
    assert [url for url in requests if not url.startswith(address)] == []


def test_corrections_outlast_a_reload_and_back_and_can_be_shared(mixed, address):
    page = mixed
    use_tree(page, OWN_TREE)
    unlink_today(page)
    expect_corrections(page)
    page.get_by_label("Matrix Language").check()
    page.locator("#mixed").fill("हम will")
    page.reload()
    expect_corrections(page)
    page.goto(f"{address}static/icon.svg")
    page.go_back()
    expect_corrections(page)
    page.get_by_role("link", name="Parse mixed text").click()
    page.go_back()
    expect_corrections(page)

    friend = page.context.browser.new_page()
    friend.goto(page.url)
    expect_corrections(friend)
    expect(friend.get_by_label("Matrix Language")).to_be_checked()
    expect(friend.locator("#mixed")).to_have_value("हम will")
    friend.close()


def test_spanish_text_keeps_its_language_over_a_reload(mixed):
    mixed.locator("#language").select_option("es")
    mixed.locator("#english").fill("red cars")
    mixed.locator("#translation").fill("carros rojos")
    mixed.reload()
    expect(mixed.locator("#translation")).to_have_value("carros rojos")
    expect(mixed.locator("#language")).to_have_value("es")


def test_a_sample_a_language_and_a_new_pair_can_be_undone(corrected):
    page = corrected
    page.locator("#sample").select_option("1")
    expect(page.locator("#link-editor")).not_to_contain_text("paper")
    press(page, "Undo the sample")
    expect_corrections(page)

    page.locator("#language").select_option("es")
    press(page, "Undo the change of language")
    expect_corrections(page)

    page.locator("#english").fill("red cars")
    page.locator("#english").press("Enter")
    expect(page.locator("#link-editor")).to_contain_text("cars")
    press(page, "Undo the new pair")
    expect_corrections(page)


def test_enter_and_a_click_on_a_link_keep_corrections_and_the_draft(corrected):
    page = corrected
    page.locator("#tree").fill(DRAFT)
    page.locator("#english").press("Enter")
    expect_corrections(page)
    unlink_today(page)
    expect(page.locator("#links")).to_have_value(f"{FEWER_LINKS} 5-1")
    expect(page.locator("#tree")).to_have_value(DRAFT)
    page.reload()
    expect(page.locator("#link-editor line")).to_have_count(6)
    expect(page.locator("#tree")).to_have_value(DRAFT)


def test_restoring_the_tree_or_the_links_can_be_undone(corrected):
    for button, undo in (("Restore the parser’s tree", "tree"), ("Restore links", "links")):
        press(corrected, button)
        press(corrected, f"Undo restoring the {undo}")
        expect_corrections(corrected)


def test_a_listed_sentence_in_roman_letters_is_allowed(mixed):
    mixed.get_by_label("Roman letters").check()
    expect(mixed.locator("#variants")).not_to_contain_text(re.compile("[क-ह]"))
    mixed.get_by_role("button", name="Edit and check").first.click()
    expect(mixed.locator(".verdict .badge").first).to_have_text("Allowed")

    mixed.locator("#mixed").fill("hum will present a banana today")
    press(mixed, "Check")
    expect(mixed.locator("#explain-status")).to_contain_text("“banana” is in neither sentence")
    expect(mixed.locator(".verdict")).to_have_count(0)


def test_conllu_says_that_it_does_not_follow_a_corrected_tree(mixed):
    expect(mixed.locator("#arcs-note")).to_be_hidden()
    use_tree(mixed, OWN_TREE)
    expect(mixed.locator("#arcs-note")).to_be_visible()
    text = downloaded(mixed, mixed.get_by_role("button", name="CoNLL-U"))
    assert text.count("ignore the corrected tree") == text.count("# sent_id") > 0


def test_a_missing_bracket_is_marked_in_a_long_tree(mixed):
    phrases = [f"(NP (DT the) (JJ big) (NN cat{number}))" for number in range(15)]
    mixed.locator("#english").fill(" ".join(f"the big cat{number}" for number in range(15)))
    press(mixed, "Mix")
    expect(mixed.locator("#link-editor")).to_contain_text("cat14")
    tree = f"(ROOT (S {' '.join(phrases)}))"
    use_tree(mixed, tree)
    expect(mixed.locator("#tree")).to_have_value(re.compile(r"\n    \(NP \(DT the\)"))

    mixed.locator("#tree").fill(tree.replace("cat7))", "cat7)"))
    press(mixed, "Use this tree")
    expect(mixed.locator("#tree-status")).to_contain_text("Line 10 of the tree: it lacks 1 ')'")
    expect(mixed.locator("#tree-fault mark")).to_have_text("(NN cat7)")
    assert max(map(len, mixed.locator("#tree").input_value().splitlines())) < 60


def test_the_natural_theory_has_scores_and_the_page_a_key(mixed):
    mixed.get_by_label("Natural").check()
    expect(mixed.locator("#variants")).to_contain_text("हम आज एक paper present करेंगे")
    notes = mixed.locator("#variants summary .note").all_inner_texts()
    scores = [float(note.partition("score ")[2]) for note in notes]
    assert scores == sorted(scores, reverse=True) and scores[0] > scores[-1]
    expect(mixed.locator("#key")).to_contain_text("Hindi, tagged _h")


def test_a_paragraph_gets_a_dependency_tree_for_each_sentence(parsing):
    parse(parsing, "Dr. Rao आए। मेरा phone कहाँ है? I don't know.")
    expect(parsing.locator("#parses li svg")).to_have_count(3)
    assert downloaded(parsing, parsing.get_by_text("Download CoNLL-U")).count("\troot\t") == 3


def test_the_example_is_parsed_and_gives_the_draft_back(parsing):
    parsing.locator("#text").fill("my draft")
    press(parsing, "Try an example")
    expect(parsing.locator("#parses li svg")).to_have_count(2)
    parsing.reload()
    expect(parsing.locator("#parses li svg")).to_have_count(2)
    press(parsing, "Undo the example")
    expect(parsing.locator("#text")).to_have_value("my draft")


def test_spanish_under_the_hindi_menu_gets_a_hint_in_both_views(mixed):
    mixed.locator("#translation").fill(SPANISH)
    press(mixed, "Mix")
    expect(mixed.locator("#pair-status")).to_contain_text("This looks like Spanish")
    mixed.get_by_role("link", name="Parse mixed text").click()
    parse(mixed, SPANISH)
    press(mixed, "Use English and Spanish")
    expect(mixed.locator("#language")).to_have_value("es")
    expect(mixed.locator("#parse-status")).to_be_empty()


def test_results_are_stale_once_their_text_is_edited_or_emptied(mixed):
    mixed.locator("#translation").fill("मेरा laptop")
    expect(mixed.locator("#pair-changed")).to_be_visible()
    expect(mixed.locator("#results")).to_have_css("opacity", "0.45")

    mixed.get_by_role("link", name="Parse mixed text").click()
    parse(mixed, "मेरा phone")
    expect(mixed.locator("#parsed")).to_be_visible()
    mixed.locator("#text").clear()
    expect(mixed.locator("#text-changed")).to_be_visible()
    expect(mixed.locator("#parsed")).to_have_css("opacity", "0.45")
    mixed.locator("#text").fill("मेरा phone")
    expect(mixed.locator("#text-changed")).to_be_hidden()


def test_too_many_lines_get_the_whole_command(parsing):
    parsing.locator("#language").select_option("es")
    parse(parsing, "mi laptop\n" * 101)
    expect(parsing.locator("#parse-status code")).to_have_text(
        "cmtrees parse text.txt --pair en-es --format conllu --split-sentences"
    )
