"""`cmtrees profile`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cmtrees.cli.console import console
from cmtrees.cli.paths import READS_CORPUS, WRITES_RESULTS
from cmtrees.core.errors import CmtreesError, InputError

Treebank = Annotated[
    Path | None, READS_CORPUS, Option("--from", help="A UD treebank of the language.")
]
Folder = Annotated[
    Path | None, WRITES_RESULTS, Option("--output", "-o", help="By default, my-CODE.")
]
Code = Annotated[str | None, Option(help="Its ISO 639 code. By default, from the file's name.")]
Name = Annotated[str | None, Option(help="Its name in messages. By default, the code.")]
Show = Annotated[bool, Option("--show", help="Print a folder's files, with each key explained.")]
File = Annotated[str | None, Argument(help="With --show, only this file, such as mixing.toml.")]


def profile(
    file: File = None,
    treebank: Treebank = None,
    output: Folder = None,
    code: Code = None,
    name: Name = None,
    show: Show = False,
) -> None:
    """Draft the folder of a new language from a treebank, for use with --pair."""
    if show and not (treebank or output):
        _show(file)
    elif show or file or treebank is None:
        raise CmtreesError(
            "profile drafts a folder or explains one. Give --from TREEBANK or --show."
        )
    else:
        _draft(treebank, output, code, name)


def _show(name: str | None) -> None:
    from cmtrees.core.validation import check_name
    from cmtrees.io.output import write_text
    from cmtrees.languages.loading import EXPLAINED

    paths = sorted(EXPLAINED.glob("*.toml"), key=lambda path: (path.stem != "profile", path.stem))
    texts = {path.stem: path.read_text("utf-8") for path in paths}
    if name := name and name.lower().removesuffix(".toml"):
        check_name(name, texts, "file")
    write_text(None, texts[name] if name else "\n\n".join(texts.values()))


def _draft(treebank: Path, output: Path | None, code: str | None, name: str | None) -> None:
    from cmtrees.corpora.drafting import draft_folder
    from cmtrees.io.output import naming_failures, write_text
    from cmtrees.parsers.treebanks import training_dependencies

    # UD names its files as in de_pud-ud-test.conllu.
    code = (code or "".join(re.findall(r"^([a-z]{2,3})_", treebank.name))).lower()
    if not re.fullmatch("[a-z]{2,3}", code) or code == "en":
        raise CmtreesError("the language needs a code of its own. Give one, such as --code fr.")
    folder = output or Path(f"my-{code}")
    if any(folder.glob("*.toml")):
        raise InputError(folder, None, "it holds a language already", "Name another folder with -o")
    trees = list(training_dependencies(treebank, console.print))
    if not any(word.upos in ("ADP", "AUX", "DET", "PRON") for t in trees for word in t.words):
        raise InputError(treebank, None, "it tags no function word", "Give a treebank with UPOS")
    files = draft_folder(trees, code, name or code)
    with naming_failures(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        write_text(folder / file, text)
    console.print(f"Wrote {', '.join(files)} from {len(trees):,} sentences. Use --pair {folder}.")
