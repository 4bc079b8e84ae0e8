"""The gated recurrent unit (equation 5). `recurrent.py` says what a cell is given.

z = σ(x U_z + b_z + h_prev W_z)               update gate
r = σ(x U_r + b_r + h_prev W_r)               reset gate
g = tanh(x U_g + b_g + (h_prev W_g) * r)      candidate, the paper's h̃
h = z * g + (1 - z) * h_prev
"""

from typing import Any

from rnnner.nn import sigmoid, tanh

GATES, STATES = 3, 1
SHOWN = "update", "reset", "candidate"  # `explain`'s names for what is kept


def forward(xU: Any, hW: Any, prev: Any) -> Any:
    xU_z, xU_r, xU_g = xU
    hW_z, hW_r, hW_g = hW
    (h_prev,) = prev
    z = sigmoid(xU_z + hW_z)
    r = sigmoid(xU_r + hW_r)
    g = tanh(xU_g + hW_g * r)
    h = z * g + (1 - z) * h_prev
    return (h,), (z, r, g, hW_g)


def backward(dstate: Any, prev: Any, kept: Any) -> Any:
    (dh,), (h_prev,) = dstate, prev
    z, r, g, hW_g = kept
    # da_k is the gradient by what went into k's σ or tanh:  σ' = σ (1 - σ),  tanh' = 1 - tanh²
    da_z = dh * (g - h_prev) * z * (1 - z)
    da_g = dh * z * (1 - g * g)
    da_r = da_g * hW_g * r * (1 - r)
    dxU, dhW = (da_z, da_r, da_g), (da_z, da_r, da_g * r)  # r scales hW_g, but not xU_g
    return dxU, dhW, (dh * (1 - z),)
