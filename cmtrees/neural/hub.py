"""Loading a model from the Hugging Face hub or a folder. Only a call imports transformers."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from cmtrees.core.errors import CmtreesError

Loaded = TypeVar("Loaded")

LABSE = "sentence-transformers/LaBSE"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The encoders that are used without being named, so that a new upload cannot change the output.
PINNED = {
    LABSE: "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    MINILM: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
}


def from_hub(
    role: str, name: str, load: Callable[..., Loaded], revision: str | None = None
) -> Loaded:
    """Call `load` with the options for `from_pretrained`: on the cache first, then on the hub."""
    if _is_meant_as_folder(name) and not Path(name).is_dir():
        raise CmtreesError(f"there is no folder {name} for the {role}. Check its path.")
    from transformers.utils import logging

    options = {"revision": revision or PINNED.get(name), "trust_remote_code": False}
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        # A half-filled cache fails in as many ways as there are kinds of model.
        with suppress(OSError, ValueError, TypeError, AttributeError):
            return load(**options, local_files_only=True)
        return load(**options)
    except CmtreesError:
        raise
    except Exception as error:
        reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        if Path(name).is_dir():
            cure = "It must hold a whole model and its tokeniser, as transformers saves them"
            raise CmtreesError(f"cannot load the {role} in {name} ({reason}). {cure}.") from error
        cure = "Check the name and the network, or name a folder that holds the model"
        if role == "encoder":
            cure += ". For Hindi and Spanish, --models small needs no download"
        elif role == "translation model":
            cure += ". A server may translate instead: see --translator-model"
        raise CmtreesError(f"cannot download the {role} {name!r} ({reason}). {cure}.") from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def read_tokenizer(name: str, **options: Any) -> Any:
    """For use within `from_hub`. Lacking its files, transformers makes an empty or default one."""
    from huggingface_hub import try_to_load_from_cache
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name, **options)
    # An empty one has its special tokens, and at most a sign for the space.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 1:
        raise OSError("its tokeniser has no vocabulary")
    if not Path(name).is_dir() and (options.get("local_files_only") or name in PINNED):
        revision = options["revision"]
        if try_to_load_from_cache(name, "tokenizer_config.json", revision=revision) is None:
            raise OSError("its tokeniser's settings are missing")
    return tokenizer


def _is_meant_as_folder(name: str) -> bool:
    """A hub name is `model` or `owner/model`."""
    path = Path(name)
    return name.startswith((".", "~")) or path.is_absolute() or len(path.parts) > 2
