"""The old names of `Analysis`, until their last users have moved."""

from dataclasses import dataclass
from typing import Any

from rnnner.text.analysis import Analysis


@dataclass(eq=False, repr=False)
class Tokenised(Analysis):
    documents: Any
    known: Any = None
    fused_references: bool = False
    forms: Any = None

    def __post_init__(self) -> None:
        forms = self.forms
        Analysis.__init__(self, self.documents, self.known, self.fused_references)
        self.forms = forms or self.forms


tokenise = Tokenised
