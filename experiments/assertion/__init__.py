"""Measure the rules for assertions and contexts: `python -m experiments.assertion`."""
