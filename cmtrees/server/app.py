"""The web application: its routes, and what it refuses."""

import ipaddress
import json
import logging
import mimetypes
import os
import socket
import threading
from collections.abc import Sequence
from itertools import combinations

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import BaseWSGIServer, make_server

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.limits import MAX_REQUEST_BYTES
from cmtrees.core.validation import SettingError, check_name, convert
from cmtrees.corpora.sample import mixed_example, sample_path
from cmtrees.io.files import read_lines
from cmtrees.languages import built_in_languages, load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.languages.mixtures import load_mixture
from cmtrees.neural.small_files import SHIPPED_LANGUAGES, Size
from cmtrees.pipeline.models import Models
from cmtrees.server.fields import Fields, PageError, Reply
from cmtrees.server.mixing import Mixer
from cmtrees.server.parsing import TextParser

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    *,
    host: str = "127.0.0.1",
    pair: str = "en-hi",
    models: Models | None = None,
    size: Size | None = None,
    parsers: Sequence[str] = (),
) -> Flask:
    """`host` is where it will listen, `pair` is offered first, and `parsers` parse pasted text."""
    models = models or Models.of_size(size)
    text_parser = TextParser(parsers, device=models.device, size=size)
    # A request picks from these by code, so it can never name a profile's path.
    pairs = _pairs(pair)
    mixers = {
        code: Mixer(name, second, models)
        for code, (name, first, second) in pairs.items()
        if first.code == "en" and _can_align(models, second)
    }
    if not text_parser.formats([wanted := load_pair(pair)]):
        models.check_language(wanted)
    models_in_use = threading.Lock()

    # Windows may call scripts plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    # A chunked body is cut at the maximum without complaint; one byte more gives it away.
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES + 1

    @app.before_request
    def check_host() -> None:
        if not _is_own_name(request.headers.get("Host", ""), host):
            abort(403, "this server does not go by that name. Open the address that it printed.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/languages")
    def languages() -> Reply:
        offers = (
            _described(code, *own) | {"mixes": code in mixers, "formats": text_parser.formats(own)}
            for code, (_, *own) in pairs.items()
        )
        return {"languages": list(offers)}

    @app.post("/api/<any(project, variants, download, explain, parse):action>")
    def answer(action: str) -> Reply:
        fields = _read_request()
        check_name(fields.language, pairs if action == "parse" else mixers, "language")
        with models_in_use:
            if action == "parse":
                return text_parser.parse(fields, pairs[fields.language][0])
            return getattr(mixers[fields.language], action)(fields)

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> tuple[Reply, int]:
        cure = "Give one sentence at a time."
        if request.path.endswith("/parse"):
            # The body is not read, so the page names its language and format in the query too.
            name = pairs.get(request.args.get("language", ""), [pair])[0]
            cure = text_parser.cure_for_much_text(name, request.args.get("format", "conllu"))
        limit = f"the request is over the limit of {MAX_REQUEST_BYTES // 1000} kB."
        return {"error": f"{limit} {cure}"}, 413

    app.register_error_handler(CmtreesError, _input_refusal)
    app.register_error_handler(HTTPException, _request_refusal)
    return app


def _pairs(pair: str) -> dict[str, tuple[str, Language, Language]]:
    """By the code of the language beside English, or else by both: `--pair`, and the languages."""
    english, first = load_language("en"), load_pair(pair)
    others = sorted(built_in_languages(), key=lambda one: one.code not in SHIPPED_LANGUAGES)
    others.remove(english)
    pairs = {first.code: (pair, english, first)}
    for one in others:
        pairs.setdefault(one.code, (f"en-{one.code}", english, one))
    for name in (f"{one.code}-{other.code}" for one, other in combinations(others, 2)):
        pairs[name] = name, *load_mixture(name)
    return pairs


def _can_align(models: Models, language: Language) -> bool:
    try:
        models.check_language(language)
    except CmtreesError:
        return False
    return True


def listen(app: Flask, host: str, port: int) -> BaseWSGIServer:
    """A server that holds the port, and is ready for `serve_forever`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Bound here, as Werkzeug would end the process on a fault.
        bound = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CmtreesError(
            f"cannot listen on {host}, port {port} ({cause}). Choose another --port or --host."
        ) from None
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with bound:
        return make_server(host, port, app, threaded=True, fd=bound.fileno())


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or bool((address := _address(host)) and address.is_loopback)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_own_name(header: str, host: str) -> bool:
    """Another site could point its own name at this machine, and so read the replies."""
    name, _, port = header.lower().rpartition(":")
    name = (name if port.isdecimal() else header.lower()).removeprefix("[").removesuffix("]")
    if is_loopback(host):
        return is_loopback(name)
    own_names = ("localhost", host.lower(), socket.gethostname().lower())
    return name in own_names or _address(name) is not None


def _read_request() -> Fields:
    # Another site's page cannot send this type without a leave that is never given.
    if not request.is_json:
        abort(415, "the request is not JSON. Send it as application/json.")
    if len(body := request.get_data()) > MAX_REQUEST_BYTES:
        raise RequestEntityTooLarge
    try:
        json.dumps(values := json.loads(body), ensure_ascii=False).encode()
        return convert(values, Fields)
    except UnicodeEncodeError:
        raise CmtreesError("the text holds half of a character. Type it again.") from None
    except (ValueError, RecursionError):
        raise CmtreesError("the request is not valid JSON. Send one object.") from None
    except SettingError as error:
        raise CmtreesError(f"the request's JSON is faulty: {error}") from None


def _described(code: str, first: Language, second: Language) -> Reply:
    try:
        samples = [line.split("\t") for _, line in read_lines(sample_path(code))]
    except CmtreesError:  # A user's own language has none.
        samples = []
    return {
        "code": code,
        "first": {"code": first.code, "name": first.name, "tag": first.tag},
        **{key: getattr(second, key) for key in ("name", "script", "tag", "romanizer")},
        "samples": samples,
        "example": mixed_example(code),
    }


def _input_refusal(error: CmtreesError) -> tuple[Reply, int]:
    # What was typed has no file or line to name.
    message = f"{error.cause}. {error.cure}." if isinstance(error, InputError) else str(error)
    return {"error": message, **(error.details if isinstance(error, PageError) else {})}, 400


def _request_refusal(error: HTTPException) -> tuple[Reply, int]:
    status = error.code or 500
    own_fault = "the server met a fault of its own. Its terminal has the details."
    return {"error": own_fault if status == 500 else error.description}, status
