"""Measuring the finder of abbreviations' definitions."""
