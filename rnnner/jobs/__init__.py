"""Tagging at scale: over processes, over many files, over machines."""
