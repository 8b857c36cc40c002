"""`cmtrees serve`: a local page for trying pairs and parsing mixed text."""

from importlib.util import find_spec
from typing import Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.core.errors import CmtreesError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(help="The address to listen on. By default, only this machine.")
    ] = "127.0.0.1",
    pair: Annotated[
        str,
        typer.Option(
            help="The pair offered first: en-hi, en-es, or a language's folder or profile."
        ),
    ] = "en-hi",
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="For pasted text: a folder from `train`. Give it twice for a span parser and PaT.",
            show_default="the shipped mixed parsers",
            rich_help_panel="Models",
        ),
    ] = None,
    size: options.ModelSize = None,
    parser: options.ParserName = None,
    dependency_parser: options.DependencyParserName = None,
    translation_parser: options.TranslationParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """Serve a local page: correct a pair's links, browse its variants, parse mixed text."""
    if find_spec("flask") is None:
        raise CmtreesError("the page needs Flask. Install it: pip install 'cmtrees[serve]'")
    if not host.strip():
        raise CmtreesError("--host is empty. Give an address, or leave the option out.")

    from cmtrees.pipeline.models import Models
    from cmtrees.server.app import create_app, is_loopback, listen

    models = Models.of_size(
        size,
        parser=parser,
        dependency_parser=dependency_parser,
        translation_parser=translation_parser,
        aligner=aligner,
        device=device,
    )
    app = create_app(host=host, pair=pair, models=models, size=size, parsers=model or ())
    server = listen(app, host, port)
    if not is_loopback(host):
        warning = "warning: the page has no password. Anyone who can reach this address can use it."
        console.print(warning, style="yellow")
    name = f"[{host}]" if ":" in host else host
    console.print(f"Open http://{name}:{server.port}/ in a browser. Ctrl+C stops the server.")
    server.serve_forever()
