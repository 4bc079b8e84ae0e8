"""Primitives tuned to the processor. Each has a plain NumPy twin, and is tested against it.

Nothing here needs to be read to follow the layers: `docs/course/speed.md` is the guided tour.
"""
