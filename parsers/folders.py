"""Where models lie, and what their files are called. Nothing here needs torch."""

from pathlib import Path

from cmtrees.core.formats.files import PathLike

SHIPPED_FOLDER = Path(__file__).parent / "models"
DESCRIPTION_FILE = "parser.json"
WEIGHTS_FILE = "weights.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"
TRAINING_FILES = (DESCRIPTION_FILE, WEIGHTS_FILE, CHECKPOINT_FILE)
BACK_ENDS = ("stanza", "benepar")

# Those of our models, of encoders and translators, and of the back ends.
_MODEL_FILES = "*.json *.safetensors *.bin *.model *.spm vocab.txt merges.txt *.pt */*/*.pt".split()


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED_FOLDER.glob(f"*/{DESCRIPTION_FILE}"))


def model_folder(name: PathLike) -> Path:
    """A `Path`, or a name such as `./english-span`, never means a shipped model."""
    return SHIPPED_FOLDER / name if name in shipped_models() else Path(name).expanduser()


def model_files(name: PathLike) -> list[Path]:
    """The files that a named model is loaded from, and not the others that share its folder."""
    back_end, colon, own = str(name).partition(":")
    folder = model_folder(own if colon and back_end in BACK_ENDS else name)
    return [file for pattern in _MODEL_FILES for file in folder.glob(pattern)]
