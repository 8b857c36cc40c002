"""The server takes the release's requests, and its replies keep their fields."""

import contextlib

import pytest

from . import record

ROUTES = record.recorded("routes")
REQUESTS = dict(zip(ROUTES, record.server_requests(), strict=True))


@pytest.fixture(scope="module")
def client():
    with contextlib.chdir(record.RECORDED):
        yield record.server_client()


def cut_to(released, now):
    """The shape `now` without the fields that were added since."""
    if isinstance(released, dict) and isinstance(now, dict):
        return {key: cut_to(released[key], now[key]) for key in released if key in now}
    if isinstance(released, list) and isinstance(now, list):
        return [cut_to(released[0], now[0])]
    return now


@pytest.mark.parametrize("name", ROUTES)
def test_a_reply_keeps_its_status_and_fields(client, name):
    reply, released = record.ask(client, *REQUESTS[name]), ROUTES[name]
    assert reply.status_code == released["status"], reply.json
    assert cut_to(released["reply"], record.shape(reply.json)) == released["reply"]


def test_the_verdicts_keep_their_places(client):
    (request,) = (one for one in REQUESTS.values() if one[0] == "/api/explain")
    verdicts = record.ask(client, *request).json["verdicts"]
    places = [(one["theory"], one["frame"]) for one in verdicts[:3]]
    assert places == [("ec", None), ("matrix", "hi"), ("matrix", "en")]
    assert verdicts[0]["allowed"] is False


def test_the_page_is_at_the_root(client):
    assert client.get("/").mimetype == "text/html"
