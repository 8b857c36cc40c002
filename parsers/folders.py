"""Where models lie, and what their files are called. Nothing here needs torch."""

from pathlib import Path

from cmtrees.core.errors import PathLike
from cmtrees.neural.small_files import SMALL_FOLDER

SHIPPED_FOLDER = Path(__file__).parent / "models"
DESCRIPTION_FILE = "parser.json"
WEIGHTS_FILE = "weights.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"
TRAINING_FILES = (DESCRIPTION_FILE, WEIGHTS_FILE, CHECKPOINT_FILE)
BACK_ENDS = ("stanza", "benepar")

# Those of our models, of encoders and translators, and of the back ends.
_MODEL_FILES = "*.json *.safetensors *.bin *.model *.spm vocab.txt merges.txt *.pt */*/*.pt".split()


def shipped_models() -> dict[str, Path]:
    found = [sorted(root.glob(f"*/{DESCRIPTION_FILE}")) for root in (SHIPPED_FOLDER, SMALL_FOLDER)]
    return {path.parent.name: path.parent for some in found for path in some}


def model_folder(name: PathLike) -> Path:
    """A `Path`, or a name such as `./english-span`, never means a shipped model."""
    return shipped_models().get(name) or Path(name).expanduser()  # type: ignore[arg-type]


def model_files(name: PathLike) -> list[Path]:
    """The files that a named model is loaded from, and not the others that share its folder."""
    back_end, colon, own = str(name).partition(":")
    folder = model_folder(own if colon and back_end in BACK_ENDS else name)
    return [file for pattern in _MODEL_FILES for file in folder.glob(pattern)]


def model_stamps(name: PathLike) -> tuple[tuple[str, int, int], ...]:
    """What changes when a model is trained again."""
    files = sorted(model_files(name))
    return tuple((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
