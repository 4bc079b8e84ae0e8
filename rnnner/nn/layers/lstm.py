"""The long short-term memory cell (equation 4). `recurrent.py` says what a cell is given.

i = σ(x U_i + b_i + h_prev W_i)         input gate
f = σ(x U_f + b_f + h_prev W_f)         forget gate
o = σ(x U_o + b_o + h_prev W_o)         output gate
g = tanh(x U_g + b_g + h_prev W_g)      candidate
c = c_prev * f + g * i                  memory
h = tanh(c) * o
"""

from typing import Any

from rnnner.nn import sigmoid, tanh

GATES, STATES = 4, 2
SHOWN = "input", "forget", "output", "candidate", "memory"  # `explain`'s names for what is kept


def forward(xU: Any, hW: Any, prev: Any) -> Any:
    xU_i, xU_f, xU_o, xU_g = xU
    hW_i, hW_f, hW_o, hW_g = hW
    _, c_prev = prev
    i = sigmoid(xU_i + hW_i)
    f = sigmoid(xU_f + hW_f)
    o = sigmoid(xU_o + hW_o)
    g = tanh(xU_g + hW_g)
    c = c_prev * f + g * i
    tanh_c = tanh(c)
    h = tanh_c * o
    return (h, c), (i, f, o, g, tanh_c)


def backward(dstate: Any, prev: Any, kept: Any) -> Any:
    dh, dc = dstate
    _, c_prev = prev
    i, f, o, g, tanh_c = kept
    dc = dc + dh * o * (1 - tanh_c * tanh_c)  # c reaches the loss through the next c, and through h
    # da_k is the gradient by what went into k's σ or tanh:  σ' = σ (1 - σ),  tanh' = 1 - tanh²
    da_i = dc * g * i * (1 - i)
    da_f = dc * c_prev * f * (1 - f)
    da_o = dh * tanh_c * o * (1 - o)
    da_g = dc * i * (1 - g * g)
    da = da_i, da_f, da_o, da_g
    return da, da, (0, dc * f)  # h_prev acts only through W
