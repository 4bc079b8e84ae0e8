"""Span metrics, error analysis, agreement and corpus statistics."""

from rnnner.scoring.metrics import Counts, Scores, evaluate

__all__ = ["Counts", "Scores", "evaluate"]
