"""Primitives tuned to the processor. The tests hold each to plain NumPy.

Nothing here needs to be read to follow the layers: `docs/course/speed.md` is the guided tour.
"""
