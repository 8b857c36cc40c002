"""Write down what a release offers, in `recorded/`. The tests hold later code to it.

Run it only with the release itself installed, never to make a failing test pass:

    PYTHONPATH=RELEASE python tests/release/record.py RELEASE_SOURCE/docs/api.md
"""

import contextlib
import dataclasses
import inspect
import json
import re
import shutil
import string
import subprocess
import sys
from enum import EnumType
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, get_args, get_origin

import typer

INPUTS = Path(__file__).resolve().parent / "inputs"
RECORDED = INPUTS.with_name("recorded")

HINDI = ["english.trees", "hindi.txt", "--alignments", "hindi.links", "--pair", "en-hi"]
FRENCH = ["english.trees", "french.txt", "--alignments", "french.links", "--pair", "french.toml"]
JSONL_RUNS = {
    "generate": ["generate", *HINDI, "--all", "--format", "jsonl"],
    "project": ["project", *HINDI, "--format", "jsonl"],
    "project-with-profile": ["project", *FRENCH, "--format", "jsonl"],
}
METHODS = (
    *(f"cmtrees:Tree.{name}" for name in "words tags spans subtrees to_nltk from_nltk".split()),
    "cmtrees.experiments:Experiment.run",
)
SENTENCES = [
    "the cat sees billi .".split(),
    "hum read a bada paper".split(),
    "we sees the kutta , naya tea piyenge .".split(),
]
SOUNDS = [["क", "ा", "म"], ["प", "ा", "न", "ी"]]

# Choices of the flags that are declared as plain text.
_WORDS = {
    "--aligner": "best light simalign word",
    "--device": "cpu cuda:0",
    "--drop": "all untranslated script ratio duplicates",
    "--frame": "en hi",
    "--keep": "all untranslated script ratio duplicates",
    "--pair": "en-hi en-es word.toml",
    "--sentences": "1 1-2",
    "--size": "quick word",
    "--theory": "ec matrix",
}


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text("utf-8"))


def commands(command=None, name="cmtrees"):
    """Every command, by the words that call it."""
    if command is None:
        from cmtrees.cli.main import app

        command = typer.main.get_command(app)
    if not hasattr(command, "list_commands"):
        return {name: command}
    found, context = {}, typer.Context(command)
    for word in command.list_commands(context):
        found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


def accepts(command, line):
    """Whether the command's parser takes these arguments. Nothing is run."""
    try:
        command.make_context(command.name, line.split())
    except Exception as error:
        if getattr(error, "exit_code", None) != 2:
            raise
        return False
    return True


def _choices(annotation):
    if isinstance(annotation, EnumType):
        return [one.value for one in annotation]
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def _describe_command(command):
    """The least that it needs, each thing that may be added to that, and the flags that repeat."""
    needed, additions = [], []
    for flag in command.params:
        choices = _choices(flag.type_descriptor.annotation)
        capitals = [one.upper() for one in choices if one.islower()]
        kinds = flag.type_descriptor.annotation, *get_args(flag.type_descriptor.annotation)
        any_value = "1" if int in kinds else "0.5" if float in kinds else "word"
        values = choices + capitals or _WORDS.get(flag.opts[0], any_value).split()
        if flag.param_type_name == "argument":
            uses = ["word", "word word"] if flag.nargs == -1 else ["word"]
        elif flag.is_flag:
            uses = [*flag.opts, *flag.secondary_opts]
        else:
            uses = [f"{name} {value}" for name in flag.opts for value in values]
        needed += uses[:1] if flag.required else []
        additions += uses
    least = " ".join(needed)
    assert not command.params or accepts(command, least)
    return {
        "least": least,
        "additions": [one for one in additions if accepts(command, f"{least} {one}")],
        "repeated": [flag.opts[0] for flag in command.params if flag.multiple],
    }


def describe_name(value):
    """How a function or class is called, and the fields that a value has."""
    is_error = inspect.isclass(value) and value.__init__ is Exception.__init__
    parameters = [] if is_error else inspect.signature(value).parameters.values()
    fields = getattr(value, "_fields", ())
    if dataclasses.is_dataclass(value):
        fields = [field.name for field in dataclasses.fields(value)]
    return {
        "parameters": {
            one.name: one.kind.name.lower() + ("" if one.default is one.empty else ", optional")
            for one in parameters
        },
        "fields": list(fields),
    }


def shape(value):
    """JSON with each value replaced by its type. A list of objects becomes the union of them."""
    if isinstance(value, dict):
        return {key: shape(one) for key, one in value.items() if one is not None}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [{key: kind for one in value for key, kind in shape(one).items()}]
    return type(value).__name__


def server_requests():
    pair = {
        "language": "hi",
        "english": "We will present a paper today",
        "translation": (INPUTS / "hindi.txt").read_text("utf-8").strip(),
        "tree": (INPUTS / "english.trees").read_text().strip(),
        "links": (INPUTS / "hindi.links").read_text().strip(),
    }
    unlinked = pair | {"links": ""}
    mixing = {"theory": "matrix", "frame": "hi", "romanize": True}
    requests = [
        ("languages", None),
        ("project", pair),
        ("project", pair | {"english": ""}),
        ("variants", pair | {"theory": "ec", "start": 10}),
        ("variants", pair | mixing),
        ("variants", unlinked | {"theory": "ec"}),
        ("explain", pair | {"mixed": "हम will present एक पेपर आज"}),
    ]
    for name in ("trees", "text", "tagged", "jsonl", "conllu"):
        requests.append(("download", pair | {"theory": "ec", "format": name}))
    for name in ("trees", "flat", "conllu"):
        requests.append(("parse", {"language": "hi", "text": "hum read a paper", "format": name}))
    return [(f"/api/{action}", body) for action, body in requests]


def server_client():
    """Call it in `RECORDED`, where the models look for their encoder."""
    from cmtrees import Models
    from cmtrees.server.app import create_app

    app = create_app(
        models=Models.of_size("small", dependency_parser="pat"), parsers=["span", "pat"]
    )
    return app.test_client()


def ask(client, route, body):
    return client.get(route) if body is None else client.post(route, json=body)


def train(kind, folder, *, encoder=None, epochs=40, bits=16, resume=False, report=None):
    from cmtrees import read_dependencies, read_trees
    from cmtrees.parsers.pat_training import train_pat
    from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training
    from cmtrees.parsers.span_training import train_span

    inputs = Inputs(encoder=encoder, adapter_rank=2, word_size=8)
    training = Training(epochs=epochs, patience=epochs, learning_rate=0.02, bits=bits)
    options = {"training": training, "resume": resume, "report": report, "device": "cpu"}
    if kind == "span":
        trees = list(read_trees(INPUTS / "mixed.trees"))
        settings = SpanSettings(
            inputs=inputs, width=32 if encoder else 16, attention_layers=int(bool(encoder))
        )
        return train_span(trees, trees, folder, settings=settings, **options)
    trees = list(read_dependencies(INPUTS / "mixed.conllu"))
    inputs = dataclasses.replace(inputs, tuning="frozen", upos_size=4, character_filters=2)
    settings = PatSettings(
        inputs=inputs, lstm_layers=1, lstm_size=6, mlp_sizes=(8, 8), mlp_dropout=0, dropout=0,
        hide_upos=0.5, head_size=4,
    )  # fmt: skip
    return train_pat(trees, trees, folder, settings=settings, **options)


def parses(model):
    from cmtrees import Tree, load_parser

    def written(tree):
        if isinstance(tree, Tree):
            return str(tree)
        text = " ".join(f"{w.form}/{w.upos}/{w.head}/{w.deprel}/{w.misc}" for w in tree.words)
        return re.sub(r"\|Conf=\S+", "", re.sub(r"/Conf=\S+", "/_", text))

    found = load_parser(model, device="cpu").parse_with_confidence(SENTENCES)
    return {written(tree): confidence for tree, confidence in found}


def _save_encoder(folder):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ","]
    pieces += [start + letter for letter in string.ascii_lowercase for start in ("", "##")]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocabulary, model_max_length=64).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 64}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, num_attention_heads=2, **sizes)
    BertModel(config).save_pretrained(folder)


def _save_speller(path):
    """Saved by the release's own trainer, with narrower layers to keep the file small."""
    from torch import nn

    from cmtrees.generators.romanization import speller, training

    class Narrow(training._Network):
        def __init__(self):
            nn.Module.__init__(self)
            self.sounds = nn.Embedding(len(speller.SOUND_IDS) + 1, 4)
            self.choices = nn.Embedding(len(speller.CHOICES), 2)
            self.context = nn.Linear((2 * speller.REACH + 9) * 4, 8)
            self.history = nn.Linear(speller.HISTORY * 2, 8, bias=False)
            self.hidden = nn.Linear(8, 8)
            self.output = nn.Linear(8, len(speller.CHOICES))

    training._Network = Narrow
    lexicon = {"काम": {"kaam": 2, "kam": 1}, "पानी": {"pani": 2, "paani": 1}}
    training.train_speller(lexicon, path, epochs=200)
    return [dict(speller.Speller(path).spell(sounds)[:2]) for sounds in SOUNDS]


def _documented_names(manual):
    import cmtrees

    paths = [f"cmtrees:{name}" for name in cmtrees.__all__]
    for module, names in re.findall(r"^\| `(cmtrees\.[\w.]+)` \| (.*?) \|", manual, re.M):
        paths += [f"{module}:{name}" for name in re.findall(r"\w+", names)]
    return [*paths, *METHODS]


def _save(name, entries):
    """An entry a line, which keeps the files short and their changes readable."""
    lines = [f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in entries.items()]
    (RECORDED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def record(manual):
    _save("commands", {name: _describe_command(one) for name, one in commands().items()})
    _save("names", {path: describe_name(resolve_name(path)) for path in _documented_names(manual)})
    for name, arguments in JSONL_RUNS.items():
        command = [sys.executable, "-m", "cmtrees", *arguments, "-o", RECORDED / f"{name}.jsonl"]
        subprocess.run(command, cwd=INPUTS, check=True)
    _save_encoder("encoder")
    for kind, bits in (("span", 8), ("pat", 16)):
        train(kind, kind, encoder="encoder", bits=bits)
        Path(kind, "checkpoint.safetensors").unlink()
    train("span", "stopped-span", epochs=2)
    train("pat", "small-pat", encoder="small")
    Path("small-pat", "checkpoint.safetensors").unlink()
    models = {name: parses(name) for name in ("small-pat", "span", "pat", "stopped-span")}
    _save("outputs", models | {"speller": _save_speller(Path("speller.safetensors"))})
    client, routes = server_client(), {}
    for number, (route, body) in enumerate(server_requests()):
        reply = ask(client, route, body)
        routes[f"{number} {route}"] = {"status": reply.status_code, "reply": shape(reply.json)}
    _save("routes", routes)


if __name__ == "__main__":
    api_page = Path(sys.argv[1]).read_text("utf-8")
    shutil.rmtree(RECORDED, ignore_errors=True)
    RECORDED.mkdir()
    with contextlib.chdir(RECORDED):
        record(api_page)
