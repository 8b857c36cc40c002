"""The picture that a notebook shows of a tree. The package sets `drawer` when it is imported."""

from collections.abc import Callable
from typing import Any

drawer: Callable[[Any], str]
