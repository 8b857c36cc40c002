"""Steps, named by all that they depend on: one that has a result is never done again."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any

from filelock import FileLock

from cmtrees.core.validation import within
from cmtrees.io.output import open_output
from cmtrees.parsers.folders import model_folder

Notes = dict[str, Any]
Report = Callable[[str], None]

# Raised when a step's files or meaning change, so that older results are not taken for new ones.
_FORMAT_VERSION = 1
_DONE_FILE = "done.json"


def digest(value: object) -> str:
    """Of plain data and dataclasses."""
    text = json.dumps(value, sort_keys=True, default=asdict)
    return hashlib.sha256(text.encode()).hexdigest()


def identity(name: Any, hash_file: Callable[[Path], str]) -> Any:
    """A hub name, or the hashes of a local model or profile, so that a new one is noticed."""
    if not name:
        return name
    path = model_folder(name)
    if path.is_dir():
        files = [path.glob(pattern) for pattern in ("*.json", "*.safetensors", "*.bin", "*.toml")]
        return sorted(hash_file(file) for some in files for file in some)
    return hash_file(path) if path.is_file() else name


def write_json(path: Path, value: object) -> None:
    with open_output(path) as stream:
        stream.write(json.dumps(value, indent=1, ensure_ascii=False, default=asdict) + "\n")


@dataclass(frozen=True)
class Work:
    """What a step is given: its own folder, and those of the steps that it needs."""

    folder: Path
    inputs: Mapping[str, Path]
    device: str | None
    report: Report


@dataclass(frozen=True, eq=False)
class Step:
    """`settings` and `needs` hold everything that decides the result; `title` is for people."""

    kind: str
    title: str
    settings: Mapping[str, Any]
    make: Callable[[Work], Notes]
    needs: Mapping[str, "Step"] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        needs = {role: step.name for role, step in self.needs.items()}
        return f"{self.kind}-{digest([_FORMAT_VERSION, self.settings, needs])[:12]}"


def in_order(steps: Iterable[Step]) -> list[Step]:
    """Each step once, after those that it needs."""
    ordered: dict[str, Step] = {}

    def add(step: Step) -> None:
        if step.name not in ordered:
            for need in step.needs.values():
                add(need)
            ordered[step.name] = step

    for step in steps:
        add(step)
    return list(ordered.values())


class Store:
    """A folder for each step. A step is finished once its `done.json` is there."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, step: Step) -> Path:
        return self.root / step.name

    def notes(self, step: Step) -> Notes | None:
        """What a finished step said of its result, or None."""
        try:
            return json.loads((self.folder(step) / _DONE_FILE).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def is_done(self, step: Step) -> bool:
        return self.notes(step) is not None

    def run_all(
        self, steps: Iterable[Step], among: list[Step], device: str | None, report: Report
    ) -> None:
        """Those that are not done, counted `among` all that are to be done."""
        for step in filterfalse(self.is_done, steps):
            report(f"[{sum(map(self.is_done, among)) + 1}/{len(among)}] {step.kind}: {step.title}")
            with within(f"{step.kind} {step.title}"):
                self.run(step, device, report)

    def run(self, step: Step, device: str | None, report: Report) -> None:
        folder = self.folder(step)
        folder.mkdir(parents=True, exist_ok=True)
        # Two runs may share the folder: the second waits, and then finds the step done.
        with FileLock(self.root / f".{step.name}.lock"):
            if self.is_done(step):
                return
            for draft in folder.glob(".*.part"):
                draft.unlink()
            inputs = {role: self.folder(need) for role, need in step.needs.items()}
            started = time.monotonic()
            notes = step.make(Work(folder, inputs, device, report))
            seconds = round(time.monotonic() - started, 1)
            write_json(folder / _DONE_FILE, {**notes, "seconds": seconds})
