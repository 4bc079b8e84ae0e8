"""The papers' tables, the baselines, the benchmarks and the recipes of the bundled models."""
