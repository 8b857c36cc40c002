import re
import shutil
import threading

import pytest

from cmtrees.server.app import listen

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
MARKUP = "<script>alert(1)</script> <img src=x onerror=alert(1)> R&D \\input"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not installed")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)


@pytest.fixture
def address(make_app):
    server = listen(make_app(), "127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()
    thread.join()


@pytest.fixture
def page():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser.new_page()
        browser.close()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_first_visit(page, address):
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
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
    page.locator("#text").fill(f"मेरा phone\n{MARKUP}")
    page.get_by_label("Dependencies").check()
    expect(page.locator("#parses li svg")).to_have_count(2)
    assert MARKUP in downloaded(page, page.locator("#download-parses"))

    expect(page.locator("body script, body img")).to_have_count(0)
    assert faults == []
    assert [url for url in requests if not url.startswith(address)] == []
