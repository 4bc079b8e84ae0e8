"""Formats made of rows and columns."""
