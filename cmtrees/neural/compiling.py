"""Compiling loops with numba."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, **options)(function)
        # numba finds no writable folder for its cache, as in many containers.
        except RuntimeError:
            return njit(**options)(function)

    return decorate
