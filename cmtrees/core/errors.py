"""Errors that a user can cure. The command line prints them without a traceback."""

import os

PathLike = str | os.PathLike[str]


class CmtreesError(Exception):
    """Something that the user asked for cannot be done; the message says what to change."""


class InputError(CmtreesError):
    """A fault in a file, with its place, its cause and its cure.

    Where it costs only one pair, the summary counts it by its `reason`.
    """

    def __init__(
        self, path: PathLike, line: int | None, cause: str, cure: str, reason: str = "malformed row"
    ) -> None:
        super().__init__(path, line, cause, cure)
        self.path = "standard input" if str(path) == "-" else str(path)
        self.line = line
        self.cause = cause
        self.cure = cure
        self.reason = reason

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.cause}. {self.cure}."


OUT_OF_MEMORY = (
    "the memory ran out. Give fewer --jobs, a smaller --batch-words, --models small, or on a GPU "
    "--device cpu."
)


def is_out_of_memory(error: Exception) -> bool:
    """torch raises a RuntimeError, in one wording for a GPU and another for a CPU."""
    wordings = "out of memory", "can't allocate memory"
    return isinstance(error, MemoryError) or any(one in str(error) for one in wordings)
