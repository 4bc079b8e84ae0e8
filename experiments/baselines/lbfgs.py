"""L-BFGS with the baselines' stopping rule."""

from collections.abc import Callable

import numpy as np
from scipy import optimize

PERIOD = 10
TOLERANCE = 5e-3


def minimise(loss_and_gradient: Callable[[np.ndarray], tuple], size: int) -> np.ndarray:
    """Start from zero; stop when PERIOD steps lower the loss by under TOLERANCE of itself."""
    losses = []

    def stop_when_flat(intermediate_result: optimize.OptimizeResult) -> None:
        losses.append(intermediate_result.fun)
        if len(losses) > PERIOD and losses[-1 - PERIOD] - losses[-1] < TOLERANCE * losses[-1]:
            raise StopIteration

    return optimize.minimize(
        loss_and_gradient,
        np.zeros(size),
        jac=True,
        method="L-BFGS-B",
        callback=stop_when_flat,
        options={"maxcor": 6},
    ).x
