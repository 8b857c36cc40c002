import socket
import sys

from werkzeug.serving import BaseWSGIServer


def test_it_listens_on_loopback_and_prints_its_address(cli, monkeypatch):
    bound = []

    def note_and_stop(server):
        bound.append(server.socket.getsockname())
        server.server_close()

    monkeypatch.setattr(BaseWSGIServer, "serve_forever", note_and_stop)
    run = cli("serve", "--port", 0)
    ((host, port),) = bound
    assert (run.status, host) == (0, "127.0.0.1")
    assert f"http://127.0.0.1:{port}/" in run.err


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    run = cli("serve")
    assert run.status == 1
    assert "pip install 'cmtrees[serve]'" in run.err


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve", "--port", port)
    assert run.status == 1
    assert f"port {port}" in run.err
    assert "another --port" in run.err


def test_a_missing_model_is_refused_before_the_server_starts(cli, tmp_path):
    run = cli("serve", "--port", 0, "--model", tmp_path / "none")
    assert run.status == 1
    assert "there is no model" in run.err


def test_an_empty_host_is_not_taken_for_every_address(cli):
    run = cli("serve", "--port", 0, "--host", "")
    assert run.status == 1
    assert "--host is empty" in run.err
