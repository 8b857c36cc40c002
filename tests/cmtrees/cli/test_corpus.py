"""A made-up catalogue, served from loopback. No test here can reach another host."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from cmtrees.corpora import catalogue as module
from cmtrees.corpora.catalogue import Corpus, Pin, catalogue

TREE = (
    "1\tbig\t_\tADJ\t_\t_\t2\tamod\t_\tLang=en\n2\t{}\t_\tNOUN\t_\t_\t0\troot\t_\tLang=hi\n\n"
).format
FILES = {
    "a train.conllu": TREE("ghar"),
    "a test.conllu": TREE("kamra"),
    "text.en": "".join(f"Before. <sep> I have {n} cats.\r\n" for n in range(100)),
    "text.spa": "".join(f"Tengo {n} gatos.\r\n" for n in range(100)),
}


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    site = SimpleNamespace(
        asked=[], files={f"/o/r/c/{n.replace(' ', '%20')}": t for n, t in FILES.items()}
    )

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.asked.append(self.path)
            self.send_response(200 if self.path in site.files else 404)
            self.end_headers()
            self.wfile.write(site.files.get(self.path, "").encode())

        def log_message(self, *arguments):
            pass

    pins = {
        f"toy/{name}": Pin("o/r", "c", name, hashlib.sha256(text.encode()).hexdigest())
        for name, text in FILES.items()
    }
    facts = {"about": "Toys.", "makers": "A. Maker", "licence": "CC0", "folder": "toy"}
    parts = {"train": "*train.conllu", "test": "*test.conllu"}
    for corpus in (
        Corpus(name="bank", kind="dependency trees", files="*.conllu", parts=parts, **facts),
        Corpus(
            name="cats", kind="parallel text", languages={"es": "spa"}, context_mark="<sep>",
            sides=[["text.en", "text.{name}"]], **facts,
        ),
    ):  # fmt: skip
        monkeypatch.setitem(catalogue(), corpus.name, corpus)
    real_pins = module._pins()
    monkeypatch.setattr(module, "_pins", lambda: real_pins | pins)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CMTREES_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CMTREES_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("CMTREES_DATA", raising=False)
        monkeypatch.chdir(tmp_path)
        yield site
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(cli, site, tmp_path):
    path = tmp_path / "cache/downloads/toy/a test.conllu"
    first = cli("corpus", "get", "bank:test")
    assert first.out == cli("corpus", "get", "Bank:TEST").out == f"{path}\n"
    assert "A. Maker; CC0" in first.err
    assert site.asked == ["/o/r/c/a%20test.conllu"]
    path.write_text("cut short")
    assert cli("corpus", "get", "bank:test").status == 0
    assert path.read_text() == TREE("kamra")


@pytest.mark.parametrize(("files", "cause"), [({}, "404"), (None, "not have the pinned hash")])
def test_a_failed_download_leaves_nothing(cli, site, tmp_path, files, cause):
    site.files = dict.fromkeys(site.files, "other text") if files is None else files
    run = cli("corpus", "get", "bank:test")
    assert run.status == 1
    assert cause in run.err and len(site.asked) == 3
    assert "CMTREES_DATA" in run.err
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_a_data_folder_stands_in_and_is_checked(cli, site, tmp_path, monkeypatch):
    (tmp_path / "data/toy").mkdir(parents=True)
    path = tmp_path / "data/toy/a test.conllu"
    path.write_bytes(TREE("kamra").encode())
    assert cli("corpus", "get", "bank:test", "--data", tmp_path / "data").out == f"{path}\n"
    monkeypatch.setenv("CMTREES_DATA", str(tmp_path / "data"))
    assert "kamra" in cli("convert-deps", "bank:test").out
    assert "lacks it" in cli("convert-deps", "bank:train").err
    path.write_text(TREE("ghar"))
    assert "not the pinned file" in cli("convert-deps", "bank:test").err
    assert "no such folder" in cli("corpus", "get", "bank", "--data", "nowhere").err
    assert not site.asked


def test_commands_take_names(cli, write):
    assert cli("convert-deps", "bank").out.count("(ROOT") == 2
    assert json.loads(cli("stats", "bank:train", "--json").out)[0]["sentences"] == 1
    assert json.loads(cli("evaluate", "bank:test", "bank:test", "--json").out)["las"] == 100
    assert "not bracketed trees" in cli("train", "span", "bank", "--dev", "bank", "-o", "m").err
    assert "root" in cli("draw", "bank:test").out
    assert "there is no model" in cli("parse", "bank:test", "--model", "none").err
    links = write("links", "0-0\n")
    for command in (
        ["generate", "--like", "bank", "--alignments"],
        ["project", "--alignments"],
        ["align", "--gold"],
    ):
        assert "100" in cli(*command, links, "cats", "--pair", "en-es").err.split("error:")[1]


def test_a_file_wins_over_a_name_but_a_folder_does_not(cli, write, site, tmp_path):
    write("bank", TREE("darwaza"))
    assert "darwaza" in cli("convert-deps", "bank").out
    assert not site.asked
    (tmp_path / "cats").mkdir()
    assert "--pair en-es" in cli("stats", "cats").err


def test_parallel_splits_keep_the_sides_in_step(cli, tmp_path):
    numbers = []
    for split in ("train", "dev", "test"):
        paths = cli("corpus", "get", f"cats:{split}", "--pair", "en-es").out.splitlines()
        english, spanish = ((tmp_path / path).read_text().splitlines() for path in paths)
        own = [int(line.split()[1]) for line in spanish]
        assert english == [f"I have {n} cats." for n in own]
        numbers += own
    assert sorted(numbers) == list(range(100))


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["tatoeba"], "Did you mean tatoeba-challenge?"),
        (["bank:dev"], "Choose bank, bank:train, bank:test"),
        (["cats", "--pair", "en-hi"], "--pair en-es"),
        (["pud"], "pud:en, pud:hi, pud:es"),
        (["miami-es-en"], "no fixed version to download"),
    ],
)
def test_a_bad_request_gets_its_cure(cli, site, arguments, cure):
    run = cli("corpus", "get", *arguments)
    assert (run.status, site.asked) == (1, [])
    assert cure in run.err


def test_the_catalogue_gives_licences_and_development_sets(cli):
    entries = json.loads(cli("corpus", "list", "--json").out)
    development = {entry["name"] for entry in entries if entry["development"]}
    names = "all-cs-valid bhat-hi-en butr-tr-en es-coser hi-hdtb hinglid mctb miami-es-en ntrex pud"
    assert development == {*names.split(), "xl-wa-es"}
    listed = " ".join(cli("corpus", "list").out.split())
    assert "MIT (a development set)" in listed
    for entry in entries:
        assert all(entry[fact] in listed for fact in ("name", "about", "makers", "licence"))
        assert ", ".join(entry["parts"]) in listed
    assert "MicrosoftTranslator/NTREX@8561f6a" in cli("corpus", "show", "ntrex").out
