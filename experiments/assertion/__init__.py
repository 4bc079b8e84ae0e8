"""Measure the assertion rules: `python -m experiments.assertion accuracy`, or `cost`."""
