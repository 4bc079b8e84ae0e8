"""The tags that a model scores, and what each says about spans."""

from collections.abc import Sequence

import numpy as np

from rnnner.nn.layers.crf import Rules


class TagSet:
    def __init__(self, types: Sequence[str], scheme: str) -> None:
        self.types, self.scheme = tuple(types), scheme
        prefixes = scheme.upper().replace("O", "")
        self.names = ["O"] + [f"{prefix}-{name}" for name in types for prefix in prefixes]
        self.ids = {name: k for k, name in enumerate(self.names)}
        self.kind = (np.arange(len(self.names)) - 1) // len(prefixes)  # each tag's type; O's is -1
        opens = np.array([name[0] in "BI" for name in self.names])
        follows = np.array([name[0] in "IE" for name in self.names])
        # Whether tag j, after tag i, goes on with the same span
        self.joins = np.outer(opens, follows) & (self.kind[:, None] == self.kind)
        self.rules = None  # with BIO, as in the paper, the transitions are left to learning
        if scheme == "bioes":
            allowed = ~follows, self.joins | np.outer(~opens, ~follows), ~opens
            self.rules = Rules(*(np.where(a, 0, -np.inf) for a in allowed))
