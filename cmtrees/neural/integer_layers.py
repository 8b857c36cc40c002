"""Frozen linear layers that multiply in 8-bit integers, forwards and backwards.

Each row of both factors has its own scale, as in SwitchBack (Wortsman et al. 2023), so its result
does not depend on the other rows. An encoder has a few huge columns, which would leave the rest few
bits. Both factors are therefore turned by a Hadamard matrix, as in QuaRot (Ashkboos et al. 2024).
"""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from cmtrees.neural.compiling import compiled

_LARGEST = 127
_MIXED_COLUMNS = 16


def is_supported(device: torch.device) -> bool:
    """Without VNNI instructions, torch's integer product is far slower than its usual one."""
    return device.type == "cpu" and torch.cpu._is_vnni_supported()


# In torch, rounding and rescaling take several passes each, and longer than the product.
@compiled(fastmath=True)
def _round_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    whole, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    width = rows.shape[1]
    turned, mixed = np.empty(width, np.float32), math.gcd(width, _MIXED_COLUMNS)
    # Without its sign bit, a float orders as an integer does, and that maximum is vectorised.
    bits, tops = turned.view(np.int32), scales.view(np.int32)
    for row in range(len(rows)):
        for column in range(width):
            turned[column] = rows[row, column]
        half = width // 2
        while half >= width // mixed:
            for start in range(0, width, 2 * half):
                left, right = turned[start:], turned[start + half :]
                for n in range(half):
                    left[n], right[n] = left[n] + right[n], left[n] - right[n]
            half //= 2
        top = np.int32(0)
        for column in range(width):
            top = max(top, np.int32(bits[column] & 0x7FFFFFFF))
        tops[row] = top
        scales[row] /= _LARGEST
        factor = np.float32(1 / max(scales[row], 1e-30))
        for column in range(width):
            whole[row, column] = np.int8(np.rint(turned[column] * factor))
    return whole, scales / np.float32(math.sqrt(mixed))


@compiled(fastmath=True)
def _rescale(
    sums: np.ndarray, by_row: np.ndarray, by_column: np.ndarray, bias: np.ndarray
) -> np.ndarray:
    output = np.empty(sums.shape, np.float32)
    for row in range(len(sums)):
        for column in range(sums.shape[1]):
            scale = by_row[row] * by_column[column]
            output[row, column] = np.float32(sums[row, column]) * scale + bias[column]
    return output


class IntegerMatrix(nn.Module):
    """Called on `rows`, it gives nearly `rows @ weight.T + bias`, with no gradient."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        whole, self.scales = _round_rows(weight.detach().contiguous().numpy())
        self.whole = torch.from_numpy(whole).T.contiguous()
        self.bias = (torch.zeros(len(weight)) if bias is None else bias.detach()).numpy()

    def forward(self, rows: Tensor) -> Tensor:
        whole, scales = _round_rows(rows.detach().contiguous().numpy())
        sums = torch._int_mm(torch.from_numpy(whole), self.whole).numpy()
        return torch.from_numpy(_rescale(sums, scales, self.scales, self.bias))


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, matrix: nn.Module, transposed: nn.Module) -> Tensor:
        context.transposed = transposed
        return matrix(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed(gradients[0]), None, None


class IntegerLinear(nn.Module):
    """It takes a matrix of rows. The layer's own weights are kept as they are."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias
        self._matrices = IntegerMatrix(layer.weight, layer.bias), IntegerMatrix(layer.weight.T)

    def forward(self, rows: Tensor) -> Tensor:
        return _Product.apply(rows, *self._matrices)
