"""The page as people use it, with stand-in models."""

import re
import threading
from contextlib import contextmanager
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


@pytest.fixture(scope="module")
def address(make_app):
    with serving(make_app(size="small")) as own:
        yield own


@contextmanager
def serving(app):
    server = listen(app, "127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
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
        "cmtrees parse text.txt --pair en-es --models small --format conllu --split-sentences"
    )


def visit(page, address, **fields):
    page.goto(f"{address}#mix?{urlencode(fields)}")
    expect(page.locator("#found")).not_to_be_empty()


def test_a_switched_determiner_is_the_word_that_is_boxed(mixed):
    mixed.get_by_label("Matrix Language").check()
    mixed.locator("#frame").select_option("en")
    mixed.locator("#mixed").fill("We will present एक paper today")
    press(mixed, "Check")
    verdict = mixed.locator(".verdict[open]")
    expect(verdict).to_contain_text("“a” would fit here")
    expect(verdict.locator(".marked + text")).to_have_text("DT_h")


def test_a_faulty_tree_is_marked_until_it_is_edited(mixed):
    mixed.get_by_text("Correct the English tree").click()
    for old, new in ("(NP", "("), ("(NN paper)", "(NNpaper)"), ("(NN paper)", "(NOM paper)"):
        mixed.locator("#tree").fill(OWN_TREE.replace(old, new))
        expect(mixed.locator("#tree-status")).to_be_empty()
        expect(mixed.locator("#tree-fault")).to_be_hidden()
        press(mixed, "Use this tree")
        expect(mixed.locator("#tree-fault mark")).to_have_text(new)
    expect(mixed.locator("#found")).to_have_text("Showing 10 of 14 found.")


def test_an_error_goes_with_its_text(mixed):
    mixed.get_by_text("Edit the links as text").click()
    for field, status, text in (
        ("#links", "#links-status", "9-9"),
        ("#english", "#pair-status", "a " * 201),
        ("#text", "#parse-status", "a " * 201),
    ):
        if field == "#text":
            mixed.get_by_role("link", name="Parse mixed text").click()
        mixed.locator(field).fill(text)
        mixed.locator(field).evaluate("field => field.form.requestSubmit()")
        expect(mixed.locator(f"{status}.error")).to_be_visible()
        mixed.locator(field).clear()
        expect(mixed.locator(status)).to_be_empty()


def test_a_doubtful_link_that_is_put_back_lets_nothing_in(page, address):
    visit(page, address, english="We want milk", translation="हम चाहते दूध", theory="matrix")
    listed = page.locator("#variants summary").all_inner_texts()
    for links in "0-0 1-1", "0-0 1-1 2-2":
        with page.expect_response("**/api/variants*"):
            for word in "milk", "दूध":
                page.locator("#link-editor").get_by_text(word).click()
        expect(page.locator("#links")).to_have_value(links)
    expect(page.locator("#variants")).not_to_have_class(re.compile("waiting"))
    assert page.locator("#variants summary").all_inner_texts() == listed
    expect(page.locator("#restore-links")).to_be_disabled()


def test_in_roman_letters_no_sentence_is_listed_twice_and_its_score_holds(page, address):
    visit(page, address, **PAIR, theory="ec", roman="yes")
    items = page.locator("#variants li")
    texts = [
        re.sub("[aeiou]", "", "".join(one.locator("bdi").all_inner_texts())) for one in items.all()
    ]
    assert len(set(texts)) == len(texts)
    loan = items.filter(has=page.locator("bdi.other", has_text="paper")).first
    loan.locator("details").evaluate("one => one.open = true")
    loan.get_by_role("button", name="Edit and check").click()
    score = loan.locator("summary .note").inner_text().partition(", ")[2]
    expect(page.locator(".verdict[open] summary .note")).to_have_text(score)


def test_a_second_download_does_not_cancel_the_first(mixed):
    held, names = [], []
    mixed.on("download", lambda download: names.append(download.suggested_filename))
    mixed.route("**/api/download*format=conllu", held.append)
    press(mixed, "CoNLL-U")
    downloaded(mixed, mixed.get_by_role("button", name="Text", exact=True))
    with mixed.expect_download():
        held[0].continue_()
    assert names == ["mixed.txt", "mixed.conllu"]


def test_after_a_lost_connection_mix_works_and_keeps_the_corrections(corrected):
    page = corrected
    page.route("**/api/*", lambda route: route.abort())
    page.get_by_label("Natural").check()
    expect(page.locator("#variants-status")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    press(page, "Mix")
    expect(page.locator("#found")).to_contain_text("Showing")
    expect(page.locator("#variants-status")).to_be_empty()
    expect_corrections(page)

    page.route("**/api/*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#page-status")).to_contain_text("does not answer")
    page.unroute("**/api/*")
    press(page, "Try again")
    expect_corrections(page)


def test_undo_takes_back_one_change_at_a_time_and_redo_returns_it(page, address):
    visit(page, address, english="red cars", translation="लाल गाड़ियाँ")
    for side, text in PAIR.items():
        page.locator(f"#{side}").fill(text)
    press(page, "Mix")
    expect(page.locator("#undo")).to_have_text("Undo the new pair")
    use_tree(page, OWN_TREE)
    expect(page.locator("#undo")).to_have_text("Undo the change of tree")
    unlink_today(page)
    press(page, "Undo the change of links")
    expect(page.locator("#link-editor line")).to_have_count(6)
    expect(page.locator("#paired")).to_contain_text("FRAG")
    for step in "Undo the change of tree", "Undo the new pair":
        press(page, step)
    expect(page.locator("#english")).to_have_value("red cars")
    for step in "the new pair", "the change of tree", "the change of links":
        press(page, f"Redo {step}")
    expect_corrections(page)


def test_corrections_outlast_a_full_stop_that_comes_and_goes(corrected):
    for ending, words in (".", 14), ("", 12):
        for side, text in PAIR.items():
            corrected.locator(f"#{side}").fill(text + ending)
        press(corrected, "Mix")
        expect(corrected.locator("#link-editor button")).to_have_count(words)
        expect(corrected.locator("#links")).to_have_value(re.compile(f"^{FEWER_LINKS}( 6-6)?$"))
        expect(corrected.locator("#paired")).to_contain_text("FRAG")


def test_the_menus_have_only_what_the_models_know(mixed):
    def codes():
        return mixed.locator("#language option").evaluate_all("all => all.map(one => one.value)")

    assert codes() == ["hi", "es"]
    mixed.get_by_role("link", name="Parse mixed text").click()
    parse(mixed, "Yarın sabah çok önemli bir toplantı var ve ben hiç hazır değilim")
    expect(mixed.locator("#parse-status")).to_contain_text(
        "Turkish, which the loaded models do not"
    )
    assert codes() == ["hi", "es", "es-hi"]
    mixed.locator("#language").select_option("es-hi")
    expect(mixed.locator("#key")).to_contain_text(re.compile("Spanish.*Hindi", re.S))
    expect(mixed.locator("#parses")).to_be_visible()
    mixed.get_by_role("link", name="Mix a pair").click()
    expect(mixed.locator("#language")).to_have_value("hi")


def test_a_word_of_two_languages_has_its_own_colour_and_is_in_the_key(page, make_app):
    with serving(make_app(pair="en-tr")) as address:
        tree = "(S (NP (PRP We)) (VP (VBP live) (PP (IN in) (NP (DT the) (NN city)))))"
        pair = {"english": "We live in the city", "translation": "Biz şehirde yaşıyoruz"}
        visit(page, address, **pair, tree=tree, links="0-0 1-2 4-1", theory="matrix")
        word = page.locator("#variants bdi.mixed").first
        expect(word).to_contain_text("city")
        expect(word).to_have_css("color", "rgb(150, 54, 168)")
        drawn = page.locator("#variants svg text", has_text=word.inner_text()).first
        expect(drawn).to_have_attribute("fill", "#9636a8")
        expect(page.locator("#key-mixed")).to_be_visible()


def test_the_parse_screen_shows_lemmas_features_and_doubts_and_a_key_to_them(parsing):
    parsing.set_viewport_size({"width": 390, "height": 800})
    parse(parsing, "मेरा Phone")
    row = parsing.locator("#parses tr.unsure td")
    expect(row).to_have_text(["Phone", "phone", "NOUN", "Case=Nom Number=Sing", "0.31"])
    expect(parsing.locator("#parses .doubtful")).to_have_text("Phone")
    expect(parsing.locator("#parses .marked + text")).to_have_text("dep")
    key = parsing.locator("#key").inner_text()
    assert "Confidence" in key and "Doubtful" in key
    assert not re.search("Score|fault|tagged|phrase|Purple", key)
    assert parsing.evaluate("document.documentElement.scrollWidth") == 390

    parsing.get_by_label("Trees", exact=True).check()
    expect(parsing.locator("#parses table")).to_have_count(0)
    assert re.findall("tagged _h|Doubtful", parsing.locator("#key").inner_text()) == ["tagged _h"]


def test_the_key_follows_the_kind_of_tree_on_show(parsing):
    parse(parsing, "मेरा phone")
    for kind, said in [
        ("Dependencies", []),
        ("Trees", ["tagged _h", "a phrase"]),
        ("Flat trees", ["tagged _h"]),
        ("Dependencies", []),
    ]:
        parsing.get_by_label(kind, exact=True).check()
        shown = parsing.get_by_label(kind, exact=True).get_attribute("value")
        expect(parsing.locator("#parsed")).to_have_attribute("data-format", shown)
        assert re.findall("tagged _h|a phrase", parsing.locator("#key").inner_text()) == said
