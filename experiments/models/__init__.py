"""The recipes of the bundled models: `python -m experiments.models`."""
